use proptest::prelude::*;
use rowbits::Color;
use rowbits::go::{Ending, Game, KoRule, Move, Position, Rules, Size, UnpackGameError};

use crate::rules::{all_rules, with_switches};
use crate::support::{agreed, mailbox, seeded};

pub fn any_rules(random: &mut fastrand::Rng) -> Rules {
    with_switches(rules_without_switches(random), random.u8(..8))
}

fn rules_without_switches(random: &mut fastrand::Rng) -> Rules {
    random.choice(all_rules()).unwrap().with_komi(f32::from(random.i8(-9..9)) / 2.0).unwrap()
}

/// Boards this small repeat all the time.
pub fn tiny_size(random: &mut fastrand::Rng) -> Size {
    Size::new(random.usize(2..=4), random.usize(1..=3)).unwrap()
}

/// A legal move, which is a pass about once in `passes` times.
pub fn any_move(game: &Game, passes: usize, random: &mut fastrand::Rng) -> Move {
    let point = game.legal_moves().pick(random.u64(..));
    point.filter(|_| random.usize(..passes) != 0).map_or(Move::Pass, Move::Play)
}

/// A game as a record may have it: with broken rules, changes of turn and play after an ending.
pub fn unruly_game(size: Size, moves: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::with_rules(Position::new(size), any_rules(random));
    for _ in 0..moves {
        unruly_step(&mut game, random);
    }
    game
}

pub fn unruly_step(game: &mut Game, random: &mut fastrand::Rng) {
    let (mv, anywhere) =
        (any_move(game, 12, random), game.position().board().empty().pick(random.u64(..)));
    match random.u8(..24) {
        0 => game.set_to_move(!game.position().to_move()),
        1 => _ = game.play_as(!game.position().to_move(), mv),
        2 | 3 => _ = game.play_unchecked(anywhere.map_or(mv, Move::Play)),
        4 | 5 => _ = game.undo(),
        _ => _ = game.play(mv).unwrap(),
    }
}

/// The definition, read off the whole game.
fn plain_ending(game: &Game) -> Option<Ending> {
    let (&(color, mv), earlier) = game.moves().split_last()?;
    let (now, simple) = (game.position(), game.ko_rule() == KoRule::Simple);
    let last_pass = earlier.iter().rposition(|&(_, mv)| mv == Move::Pass);
    if mv == Move::Pass {
        if last_pass.is_some_and(|index| index + 1 == earlier.len()) {
            return Some(Ending::TwoPasses);
        }
        let mut past = earlier.iter().zip(game.positions());
        let again = past.any(|(&played, on)| played == (color, mv) && on.board() == now.board());
        return (simple && again).then_some(Ending::RepeatedPass);
    }
    let since = game.positions()[last_pass.map_or(0, |index| index + 1)..].iter();
    let same = since.filter(|then| then.board() == now.board() && then.to_move() == !color);
    let earlier = same.count() - usize::from(now.to_move() == !color);
    (simple && earlier >= 2).then_some(Ending::NoResult)
}

#[test]
fn games_end_as_defined() {
    let (random, mut seen) = (&mut fastrand::Rng::with_seed(1), std::collections::HashSet::new());
    for _ in 0..crate::support::thinned(300, 300, 60) {
        let mut game =
            Game::with_rules(Position::new(tiny_size(random)), rules_without_switches(random));
        for _ in 0..60 {
            // Here a change of turn could rewrite the situation that an ending was judged on.
            let (mv, anywhere) = (any_move(&game, 12, random), game.position().board().empty());
            match random.u8(..8) {
                0 => _ = game.undo(),
                1 | 2 => {
                    _ = game.play_unchecked(anywhere.pick(random.u64(..)).map_or(mv, Move::Play))
                }
                3 => _ = game.play_as(!game.position().to_move(), mv),
                _ => _ = game.play(mv).unwrap(),
            }
            assert_eq!(game.ending(), plain_ending(&game), "{:?}", game.moves());
            seen.insert(game.ending());
        }
    }
    assert_eq!(seen.len(), 4);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_branch_goes_on_as_its_game_would(seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let trunk = unruly_game(tiny_size(random), random.usize(..60), random);
        let (mut game, mut branch) = (trunk.clone(), trunk.branch(60));
        for _ in 0..60 {
            if random.u8(..5) == 0 && branch.undo().is_some() {
                game.undo();
            } else {
                let mv = any_move(&game, 8, random);
                prop_assert_eq!(branch.play(mv), game.play(mv));
            }
            let found = agreed(|b| (branch.legal_moves_with(b), branch.score_with(b)));
            prop_assert_eq!(found, (game.legal_moves(), game.score()));
            prop_assert_eq!((branch.ending(), branch.rules()), (game.ending(), game.rules()));
            prop_assert_eq!((branch.phase(), agreed(|b| branch.score_with(b))), (game.phase(), game.score()));
        }
    }

    #[test]
    fn superko_survives_undo_and_growth(seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut game = Game::with_rules(Position::new(tiny_size(random)), rules_without_switches(random));
        let mut reference = mailbox::Rules::new(game.position(), game.ko_rule());
        for _ in 0..80 {
            if random.u8(..5) == 0 && game.undo().is_some() {
                reference.states.pop();
            } else {
                let (color, mv) = (game.position().to_move(), any_move(&game, 8, random));
                prop_assert_eq!(game.play(mv), reference.play(color, mv));
            }
            prop_assert_eq!(game.legal_moves(), reference.legal_moves());
        }
    }

    #[test]
    fn a_packed_game_comes_back_and_a_damaged_one_does_not_panic(seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let game = unruly_game(tiny_size(random), random.usize(..60), random);
        let mut bytes = game.pack();
        let copy = Game::unpack(&bytes).unwrap();
        prop_assert_eq!((copy.rules(), copy.moves(), copy.positions()), (game.rules(), game.moves(), game.positions()));
        prop_assert_eq!((copy.ending(), copy.legal_moves()), (game.ending(), game.legal_moves()));
        prop_assert!(Game::unpack(&bytes[..random.usize(..bytes.len())]).is_err());
        let place = random.usize(..bytes.len());
        bytes[place] = random.u8(..);
        if let Ok(other) = Game::unpack(&bytes) {
            prop_assert_eq!(other.moves().len(), game.moves().len());
        }
    }
}

#[test]
fn the_packed_form_of_a_game_is_fixed() {
    let mut game = Game::with_rules(Position::new(Size::new(2, 1).unwrap()), Rules::AGA);
    game.play(Move::from_index(game.position().size(), 1).unwrap()).unwrap();
    game.play(Move::Pass).unwrap();
    let start = [1, 2, 1, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let first = [&b"\x01\x03aga\x0F"[..], &start, &[2, 0, 0, 0, 1, 4, 2, 2]].concat();
    let bytes = [&b"\x02\x03aga\x0F"[..], &start, &[2, 0, 0, 0, 0, 0, 0, 0, 1, 4, 2, 2]].concat();
    assert_eq!(Game::unpack(&first).unwrap().pack(), bytes);
    assert_eq!(game.pack(), bytes);
    assert_eq!(Game::unpack(&bytes).unwrap().moves(), game.moves());
    assert_eq!(Game::unpack(&[3]).unwrap_err(), UnpackGameError::Version(3));
    #[cfg(feature = "serde")]
    assert_eq!(serde_json::to_value(&game).unwrap(), serde_json::json!(bytes));
}

#[test]
fn the_score_follows_tax_and_handicap() {
    let score = |diagram: &str, rules: &str| {
        let mut start: Position = diagram.parse().unwrap();
        start.set_to_move(Color::White);
        agreed(|b| Game::with_rules(start, rules.parse().unwrap()).score_with(b))
    };
    let alive = ". X . X O . O .\nX X X X O O O O";
    assert_eq!([score(alive, "komi=0.5"), score(alive, "tax=all")], [-0.5, 0.0]);
    // Black's group is next to dame, so it loses its eyes to the tax, and has no more to pay.
    let open = ". X . X . O\nX X X X . O";
    assert_eq!(
        ["none", "seki", "all"].map(|tax| score(open, &format!("tax={tax}"))),
        [6.0, 4.0, 4.0]
    );
    let bonus = |bonus| score("X . X", &format!("handicap-bonus={bonus}"));
    assert_eq!(["0", "N", "N-1"].map(bonus), [3.0, 1.0, 2.0]);
}
