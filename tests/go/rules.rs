use proptest::prelude::*;
use rowbits::Color;
use rowbits::go::{
    Compensation, Game, KoRule, Move, MoveError, PointSet, Position, ScoreError, SetupError, Size,
};

use crate::support::mailbox::{Rules, set};
use crate::support::shapes::every_size;
use crate::support::{agreed, any_position, at, backends, seeded, thinned};

const KO_RULES: [KoRule; 3] = [KoRule::Simple, KoRule::Positional, KoRule::Situational];

fn start(size: Size, suicide: bool) -> Position {
    let mut position = Position::new(size);
    position.set_suicide(suicide);
    position
}

/// Plays one game on every back end and on the mailbox, with refusals, moves out of turn and undo.
fn check_random_game(size: Size, ko_rule: KoRule, suicide: bool, random: &mut fastrand::Rng) {
    let mut reference = Rules::new(&start(size, suicide), ko_rule);
    let mut games: Vec<_> = backends()
        .map(|b| {
            (
                b,
                Game::with_rules(
                    start(size, suicide),
                    rowbits::go::Rules::BASIC
                        .with_ko(ko_rule)
                        .with_suicide(start(size, suicide).allows_suicide()),
                ),
            )
        })
        .collect();
    for _ in 0..size.area() * 3 / 2 + 40 {
        let now = *games[0].1.position();
        if random.u8(..20) == 0 && reference.states.len() > 1 {
            reference.states.pop();
            games.iter_mut().for_each(|(_, game)| assert!(game.undo().is_some()));
        } else {
            let color = if random.u8(..20) == 0 { now.to_move().opponent() } else { now.to_move() };
            let mv = match random.u8(..24) {
                0 => None,
                1 => Size::MAX.points().pick(random.u64(..)),
                2..6 if now.ko().is_some() => now.ko(),
                _ => now.board().empty().pick(random.u64(..)),
            };
            let mv = mv.map_or(Move::Pass, Move::Play);
            let expected = reference.play(color, mv);
            for (b, game) in &mut games {
                assert_eq!(game.play_as_with(*b, color, mv), expected, "{b} {color} {mv:?}\n{now}");
            }
        }
        let position = *games[0].1.position();
        reference.assert_matches(&position);
        assert!(games.iter().all(|(_, game)| game.position() == &position));
        if random.usize(..size.area()) < 12 {
            let legal = reference.legal_moves();
            assert!(
                games.iter().all(|(b, game)| game.legal_moves_with(*b) == legal),
                "\n{position}"
            );
            let recomputed = Position::from_board(*position.board(), position.to_move()).unwrap();
            assert_eq!(position.stones_hash(), recomputed.stones_hash());
        }
    }
}

#[test]
fn random_games_match_the_mailbox_on_every_size_and_rule_set() {
    let random = &mut fastrand::Rng::with_seed(5);
    let emulated = crate::support::is_emulated();
    for (index, size) in every_size().enumerate() {
        for rules in (0..6).filter(|rules| !emulated || index % 6 == *rules) {
            check_random_game(size, KO_RULES[rules % 3], rules >= 3, random);
        }
    }
}

#[test]
fn tiny_boards_repeat_often_and_still_match() {
    let random = &mut fastrand::Rng::with_seed(6);
    for round in 0..thinned(600, 600, 24) {
        let size = Size::new(random.usize(1..=4), random.usize(1..=2)).unwrap();
        check_random_game(size, KO_RULES[round % 3], round % 2 == 0, random);
    }
}

#[test]
fn a_branch_plays_as_its_game_would() {
    let random = &mut fastrand::Rng::with_seed(7);
    for round in 0..thinned(300, 300, 12) {
        let size = Size::new(random.usize(1..=4), random.usize(1..=3)).unwrap();
        let mut game = Game::with_rules(
            start(size, round % 2 == 0),
            rowbits::go::Rules::BASIC
                .with_ko(KO_RULES[round % 3])
                .with_suicide(start(size, round % 2 == 0).allows_suicide()),
        );
        let any_move = |random: &mut fastrand::Rng| {
            size.point_at(random.usize(..=size.area())).map_or(Move::Pass, Move::Play)
        };
        (0..random.usize(..60)).for_each(|_| _ = game.play(any_move(random)));
        let trunk = game.clone();
        let mut branch = trunk.branch(20);
        for _ in 0..100 {
            let mv = any_move(random);
            assert_eq!(agreed(|b| branch.check_with(b, mv)), game.check(mv));
            if random.u8(..4) == 0 {
                assert_eq!(
                    branch.undo(),
                    (game.moves().len() > trunk.moves().len()).then(|| game.undo().unwrap())
                );
            } else if branch.moves().len() == 20 {
                assert_eq!(branch.play(mv), Err(MoveError::BranchFull));
            } else {
                assert_eq!(branch.play(mv), game.play(mv));
            }
            assert!(game.positions().ends_with(branch.positions()));
            assert!(branch.positions().len() >= game.positions().len().min(8));
            assert_eq!(agreed(|b| branch.legal_moves_with(b)), game.legal_moves());
        }
        branch.clear();
        assert_eq!(branch.position(), trunk.position());
    }
}

#[test]
fn perft_gives_the_published_counts() {
    let check = |side, ko_rule, suicide, first_depth: u8, counts: &[u64]| {
        let game = Game::with_rules(
            start(Size::new(side, side).unwrap(), suicide),
            rowbits::go::Rules::BASIC
                .with_ko(ko_rule)
                .with_suicide(start(Size::new(side, side).unwrap(), suicide).allows_suicide()),
        );
        let most = thinned(u64::MAX, 1_000_000, 10_000);
        for (depth, &count) in (first_depth..).zip(counts).filter(|&(_, &count)| count < most) {
            let nodes = if count < 1_000_000 {
                agreed(|b| game.perft_with(b, depth))
            } else {
                game.perft(depth)
            };
            assert_eq!(nodes, count, "{side}x{side}, {ko_rule:?}, depth {depth}");
        }
    };
    let with_suicide = [1, 10, 91, 738, 5281, 33384, 180768, 857576, 3474312, 12912040];
    check(3, KoRule::Positional, true, 0, &with_suicide);
    check(
        3,
        KoRule::Positional,
        false,
        1,
        &[10, 91, 738, 5281, 33384, 179712, 842696, 3271208, 11279096],
    );
    check(3, KoRule::Simple, false, 7, &[842728, 3271816, 11287000]);
    check(3, KoRule::Situational, false, 7, &[842728, 3271784, 11285528]);
    check(5, KoRule::Positional, true, 1, &[26, 651, 15650, 361041, 7984104, 168759376]);
    check(19, KoRule::Simple, false, 1, &[362, 130683, 47046242]);
}

/// The result of a line's last move, and the position then.
fn last_of(line: &str) -> (Result<PointSet, MoveError>, Position) {
    let moves =
        line.split(' ').map(|name| if name == "pass" { Move::Pass } else { at(name).into() });
    agreed(|b| {
        moves.clone().fold(
            (Ok(PointSet::EMPTY), Position::new(Size::S19)),
            |(earlier, mut position), mv| {
                earlier.unwrap();
                (position.play_with(b, mv), position)
            },
        )
    })
}

#[test]
fn a_snapback_is_legal_and_leaves_no_ko() {
    let (captured, position) = last_of("dd cc ce cd ec df bd de db ed cb fd bc dc dd");
    assert_eq!((captured.unwrap().len(), position.ko()), (3, None));
}

#[test]
fn a_pass_lifts_the_ko_ban() {
    assert_eq!(last_of("bb ab ca ba aa ba").0, Err(MoveError::Ko));
    assert!(last_of("bb ab ca ba aa pass ba").0.is_ok());
}

#[test]
fn suicide_is_not_called_ko() {
    assert_eq!(last_of("ab aa ba aa").0, Err(MoveError::Suicide));
}

#[test]
fn unchecked_play_breaks_rules_but_keeps_the_position_valid() {
    let mut position: Position = ". X O .\nX . X O\n. X O .\nWhite to move".parse().unwrap();
    position.play(at("bb")).unwrap();
    assert_eq!(position.check(at("cb")), Err(MoveError::Ko));
    assert_eq!(position.play_unchecked(at("cb")), set([at("bb")]));
    let before = position;
    for point in [at("ba"), at("uu")] {
        assert_eq!((position.play_unchecked(point), position), (PointSet::EMPTY, before));
    }
    assert_eq!(position.play_unchecked(at("aa")), set([at("aa")]));
    assert_eq!((position.board(), position.stones_hash()), (before.board(), before.stones_hash()));
    assert_eq!(Color::ALL.map(|color| position.prisoners(color)), [2, 1]);
}

#[test]
fn setup_names_its_fault() {
    let board = "X O\nO .".parse().unwrap();
    let error = Position::from_board(board, Color::Black).unwrap_err();
    assert_eq!(error.to_string(), "the chain at A2 has no liberties");
    let mut position: Position = ". X O .\nX . X O\n. X O .".parse().unwrap();
    assert_eq!(position.set_ko(Some(at("bb"))), Err(SetupError::NotAKo(at("bb"), position.size())));
    position.set_to_move(Color::White);
    assert_eq!((position.set_ko(Some(at("bb"))), position.ko()), (Ok(()), Some(at("bb"))));
    position.set_to_move(Color::Black);
    assert_eq!(position.ko(), None);
}

#[test]
fn scores_count_komi_handicap_prisoners_and_dead_stones() {
    let mut position: Position = ". . X O . .\nO . X O . X\n. . X O . X".parse().unwrap();
    let scores = [Compensation::None, Compensation::N, Compensation::NMinusOne]
        .map(|compensation| position.area_score(0.5, 3, compensation));
    assert_eq!(scores, [0.5, -2.5, -1.5]);
    assert_eq!(position.area_score(0.0, 0, Compensation::NMinusOne), 1.0);

    position.set_prisoners(Color::Black, 4);
    let game = Game::with_rules(position, "japanese,tax=none".parse().unwrap());
    let score = |dead: &[&str]| game.final_score(&set(dead.iter().copied().map(at)));
    assert_eq!(score(&[]), Ok(4.0 - 6.5));
    assert_eq!(score(&["ab", "fb", "fc"]), Ok((6.0 + 1.0 + 4.0) - (6.0 + 2.0) - 6.5));
    assert_eq!(score(&["aa"]), Err(ScoreError::NoStone(at("aa"), position.size())));
    assert_eq!(score(&["fb"]), Err(ScoreError::PartOfChain(at("fc"), position.size())));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_point_is_judged_as_the_mailbox_does(mut position in any_position(), suicide: bool) {
        position.set_suicide(suicide);
        let reference = Rules::new(&position, KoRule::Simple);
        prop_assert_eq!(agreed(|b| position.legal_moves_with(b)), reference.legal_moves());
        for point in position.size().iter() {
            let after = reference.after(position.to_move(), point.into());
            let liberties = after.map(|(state, _)| state.board.liberties(point).len());
            prop_assert_eq!(agreed(|b| position.liberties_after_with(b, point)), liberties);
            prop_assert_eq!(agreed(|b| position.check_with(b, point)), liberties.map(drop));
        }
    }
}
