//! Games and branches that are copied into, rebased, or given other rules.

use rowbits::go::{Branch, Game, KataGo, MoveError, Position, Rules, RulesError, Size};

use crate::allocator::allocations;
use crate::games::{any_move, any_rules, tiny_size, unruly_game};
use crate::support::thinned;

const DEPTH: u16 = 12;

fn any_game(random: &mut fastrand::Rng) -> Game {
    unruly_game(tiny_size(random), random.usize(..40), random)
}

/// Plays the branch to its full depth beside a game with the same moves.
fn fill(branch: &mut Branch<'_>, mut game: Game, random: &mut fastrand::Rng) {
    let mut encoder = KataGo::with_capacity(4);
    loop {
        assert_eq!((branch.rules(), branch.ending()), (game.rules(), game.ending()));
        assert_eq!(encoder.encode_branch(branch), encoder.encode(&game));
        for recent in [0, 5, usize::MAX] {
            assert_eq!(branch.cache_key(recent), game.cache_key(recent));
        }
        let mv = any_move(&game, 5, random);
        if branch.moves().len() == usize::from(DEPTH) {
            return assert_eq!(branch.play(mv), Err(MoveError::BranchFull));
        }
        let removed = game.play(mv);
        assert_eq!(allocations(|| assert_eq!(branch.play(mv), removed)), 0);
    }
}

#[test]
fn a_rebased_or_copied_branch_follows_its_new_game() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut spare = any_game(random).branch(DEPTH).detach();
    for _ in 0..thinned(300, 60, 20) {
        let (game, other) = (any_game(random), any_game(random));
        let mut branch = spare.rebase(&game);
        fill(&mut branch, game.clone(), random);
        let mut overwritten = other.branch_with_encore(random.u16(..2 * DEPTH));
        overwritten.clone_from(&branch);
        for mut copy in [overwritten, branch.clone()] {
            assert_eq!(copy.positions(), branch.positions());
            copy.clear();
            fill(&mut copy, game.clone(), random);
        }
        spare = branch.detach();
    }
}

#[test]
fn a_search_keeps_its_memory_from_move_to_move() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut game = Game::with_rules(Position::new(Size::S9), Rules::TROMP_TAYLOR);
    let (mut copy, idle) = (game.clone(), game.clone());
    game.reserve(200);
    copy.reserve(200);
    let mut spares = Some([game.branch(DEPTH).detach(), idle.branch(DEPTH).detach()]);
    let turn = |_| {
        let [first, second] = spares.take().unwrap();
        let (mut branch, mut twin) = (first.rebase(&game), second.rebase(&idle));
        let mv = any_move(&game, 50, random);
        branch.play(mv).unwrap();
        twin.clone_from(&branch);
        let key = twin.cache_key(7);
        spares = Some([branch.detach(), twin.detach()]);
        game.play(mv).unwrap();
        game.set_komi(7.5).unwrap();
        copy.clone_from(&game);
        assert_eq!(copy.cache_key(7), key);
    };
    assert_eq!(allocations(|| (0..200).for_each(turn)), 0);
}

fn assert_same(mut game: Game, mut expected: Game) {
    let mut encoder = KataGo::with_capacity(4);
    assert_eq!(game.pack(), expected.pack());
    loop {
        assert_eq!((game.position(), game.ending()), (expected.position(), expected.ending()));
        assert_eq!(
            (encoder.encode(&game), game.score()),
            (encoder.encode(&expected), expected.score())
        );
        if game.undo().and(expected.undo()).is_none() {
            return;
        }
    }
}

#[test]
fn a_game_that_is_copied_into_forgets_its_own_past() {
    let random = &mut fastrand::Rng::with_seed(2);
    for _ in 0..thinned(200, 40, 10) {
        let (mut game, source) = (any_game(random), any_game(random));
        game.clone_from(&source);
        assert_same(game, source);
    }
}

#[test]
fn new_rules_give_the_game_that_was_played_under_them() {
    let (random, mut refusals) = (&mut fastrand::Rng::with_seed(3), 0);
    for _ in 0..thinned(1000, 300, 300) {
        let (start, rules) = (Position::new(tiny_size(random)), any_rules(random));
        let (mut game, mut expected) =
            (Game::with_rules(start, any_rules(random)), Game::with_rules(start, rules));
        let mut has_same_boards = true;
        for _ in 0..random.usize(..30) {
            let mv = any_move(&game, 5, random);
            game.play(mv).unwrap();
            expected.play_unchecked(mv);
            has_same_boards &= game.position().board() == expected.position().board()
                && game.moves() == expected.moves();
        }
        let before = game.clone();
        if has_same_boards {
            game.set_rules(rules).unwrap();
            assert_same(game, expected);
        } else {
            assert_eq!(game.set_rules(rules), Err(RulesError::PassForKo));
            assert_same(game, before);
            refusals += 1;
        }
    }
    assert!(refusals > 0);
}

#[test]
fn a_change_of_rules_and_back_keeps_changes_of_turn() {
    let random = &mut fastrand::Rng::with_seed(4);
    for _ in 0..thinned(200, 40, 10) {
        let before = any_game(random);
        let (mut game, rules) = (before.clone(), before.rules());
        game.set_rules(rules.with_suicide(!rules.allows_suicide())).unwrap();
        game.set_rules(rules).unwrap();
        assert_eq!(game.set_komi(f32::NAN), Err(RulesError::Komi));
        assert_same(game, before);
    }
}
