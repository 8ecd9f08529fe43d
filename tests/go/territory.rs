use proptest::prelude::*;
use rowbits::Color;
use rowbits::go::{Game, Move, PointSet, Position, Rules, Tax};

use crate::support::territory::territory;
use crate::support::{agreed, any_position, at, seeded};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn territory_is_that_of_the_plain_definition(position in any_position(), seed: u64) {
        let (board, mut random) = (position.board(), fastrand::Rng::with_seed(seed));
        let chains = Color::ALL.into_iter().flat_map(|color| board.stones(color).components());
        let dead: PointSet = chains.filter(|_| random.u8(..4) == 0).flatten().collect();
        let expected = Color::ALL.map(|color| territory(board, &dead, color));
        prop_assert_eq!(agreed(|b| position.territory_with(b, &dead)), Ok(expected));
    }
}

#[test]
fn a_false_eye_that_must_be_filled_is_no_territory() {
    let position: Position = "
        X . X . X . X O . O .
        O X X X X X X O O O O
        O O O O O O O O O O O"
        .parse()
        .unwrap();
    let [black, _] = position.territory(&PointSet::EMPTY).unwrap();
    assert_eq!(black, [at("da"), at("fa")].into_iter().collect());
    assert!(position.territory(&at("ba").into()).is_err());
}

#[test]
fn the_final_score_follows_the_scoring_and_the_tax() {
    let mut position: Position = ". X . O . O X . X O .\nX X X O O O X X X X X".parse().unwrap();
    position.set_prisoners(Color::White, 3);
    let score =
        |rules| Game::with_rules(position, rules).final_score(&PointSet::from(at("ja"))).unwrap();
    assert_eq!(score(Rules::JAPANESE), 3.0 + 1.0 - 3.0 - 6.5);
    assert_eq!(score(Rules::JAPANESE.with_tax(Tax::None)), 4.0 - 1.0 + 1.0 - 3.0 - 6.5);
    assert_eq!(score(Rules::ANCIENT_TERRITORY), 3.0 - 2.0 + 1.0 - 3.0 - 6.5);
    assert_eq!(score(Rules::CHINESE), 15.0 - 6.0 - 7.5);
}

#[test]
fn plain_scoring_counts_every_stone_as_alive() {
    let position: Position = ". X . X O .\nX X X X X X".parse().unwrap();
    let score = |rules| Game::with_rules(position, rules).score();
    assert_eq!(score(Rules::TROMP_TAYLOR.with_plain_scoring(false)), 12.0 - 7.5);
    assert_eq!(score(Rules::TROMP_TAYLOR), 10.0 - 1.0 - 7.5);
}

#[test]
fn capturing_dead_stones_in_the_last_phase_changes_no_score() {
    let position: Position = ". X . X O . . .\nX X X X X X X X".parse().unwrap();
    let mut game = Game::with_rules(position, Rules::JAPANESE.with_encore(true));
    let agreed = game.final_score(&PointSet::from(at("ea"))).unwrap();
    for mv in [Move::Pass, Move::Pass, Move::Pass, Move::Pass, at("fa").into()] {
        game.play(mv).unwrap();
    }
    assert_eq!((game.phase(), agreed), (2, 6.0 + 1.0 - 6.5));
    assert_eq!((game.score(), game.final_score(&PointSet::EMPTY)), (agreed, Ok(agreed)));
}
