use rowbits::Color::{Black, White};
use rowbits::go::{KoRule, Move, Rules};
use rowbits::records::go::ReplayOptions;

use crate::read;
use crate::support::at;

#[test]
fn each_pair_has_its_mover_to_move_and_the_history_since_the_setup() {
    let record = read("(;SZ[9]RE[W+R];B[aa];B[bb];W[];AB[cc]PL[B];W[dd];B[ee])");
    let mut pairs = record
        .pairs(ReplayOptions::new().rules(Rules::BASIC.with_ko(KoRule::Situational)))
        .unwrap();
    assert_eq!(pairs.len(), 5);
    let mut found = Vec::new();
    while let Some(pair) = pairs.next() {
        let (game, position) = (pairs.game(), pair.position());
        assert_eq!((game.position(), pair.outcome()), (position, record.outcome()));
        assert_eq!((pair.played().0, pair.move_number()), (position.to_move(), found.len() + 1));
        found.push((pair.played(), position.board().occupied().len(), game.positions().len()));
    }
    let stone = |name| Move::Play(at(name));
    let expected = [
        ((Black, stone("aa")), 0, 1),
        ((Black, stone("bb")), 1, 2),
        ((White, Move::Pass), 2, 3),
        ((White, stone("dd")), 3, 1),
        ((Black, stone("ee")), 4, 2),
    ];
    assert_eq!(found, expected);
    assert_eq!(record.pairs(ReplayOptions::new().stop_after(2)).unwrap().count(), 2);
}

#[test]
fn a_broken_game_gives_no_pairs() {
    assert!(read("(;B[aa];W[bb];B[aa])").pairs(ReplayOptions::new()).is_err());
}
