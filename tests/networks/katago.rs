use proptest::prelude::*;
use rowbits::go::{Branch, Game, KataGo, Layout, Move, PointSet, Position, Rules, Size};
use rowbits::{Channels, Symmetry};

use crate::games::{any_move, any_rules, tiny_size, unruly_game};
use crate::support::{agreed, at, seeded};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn encoding_commutes_with_the_symmetries(seed: u64, symmetry in 1..8usize, last: bool) {
        let (random, symmetry) = (&mut fastrand::Rng::with_seed(seed), Symmetry::ALL[symmetry]);
        let (size, rules) = (Size::new(random.usize(2..10), random.usize(2..10)).unwrap(), any_rules(random));
        let [mut game, mut image] = [size, size.transformed(symmetry)].map(|size| Game::with_rules(Position::new(size), rules));
        let layout = Layout::new(Size::S9, if last { Channels::Last } else { Channels::First });
        let mut encoder = KataGo::with_capacity(8);
        for _ in 0..size.area() * 3 / 2 {
            let mv = any_move(&game, 20, random);
            game.play(mv).unwrap();
            image.play(mv.point().and_then(|at| size.transform_point(at, symmetry)).map_or(Move::Pass, Move::Play)).unwrap();
            let mut written = |game: &Game, symmetry| {
                let (input, mut planes, mut legal) = (encoder.encode(game), [9; 22 * 81], [9; 82]);
                layout.write(&[input.sample().under(symmetry)], &mut planes).unwrap();
                layout.write_legal(game.position().size(), symmetry, &input.legal_moves(), &mut legal).unwrap();
                (planes, legal, input.features().to_vec())
            };
            prop_assert_eq!(written(&game, symmetry), written(&image, Symmetry::Identity));
        }
    }

    #[test]
    fn a_branch_and_a_used_encoder_give_what_a_game_and_a_new_one_do(seed: u64, tiny: bool) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let size = if tiny { tiny_size(random) } else { Size::new(random.usize(5..=21), 5).unwrap() };
        let trunk = unruly_game(size, random.usize(..80), random);
        let (mut game, mut branch, mut used) = (trunk.clone(), trunk.branch(20), KataGo::with_capacity(0));
        for _ in 0..20 {
            prop_assert_eq!(used.encode_branch(&branch), agreed(|b| KataGo::with_capacity(0).encode_with(b, &game)));
            let mv = any_move(&game, 5, random);
            prop_assert_eq!(branch.play(mv), game.play(mv));
        }
    }
}

#[test]
fn no_board_is_read_twice() {
    fn search(branch: &mut Branch<'_>, encoder: &mut KataGo, seen: &mut Vec<u64>, depth: usize) {
        let legal = encoder.encode_branch(branch).legal_moves();
        seen.push(branch.position().key());
        for point in legal.iter().take(if depth == 0 { 0 } else { 4 }) {
            branch.play(point).unwrap();
            search(branch, encoder, seen, depth - 1);
            branch.undo();
        }
    }

    let (random, mut encoder) = (&mut fastrand::Rng::with_seed(1), KataGo::with_capacity(0));
    let mut game = Game::with_rules(Position::new(Size::S9), Rules::TROMP_TAYLOR);
    for boards in 1..=40 {
        assert_eq!(encoder.encode(&game).legal_moves(), game.legal_moves());
        assert_eq!(encoder.boards_read(), boards);
        game.play(any_move(&game, usize::MAX, random)).unwrap();
    }
    let (mut encoder, mut seen) = (KataGo::new(), Vec::new());
    search(&mut game.branch(4), &mut encoder, &mut seen, 4);
    seen.sort_unstable();
    seen.dedup();
    // The root shows two earlier boards.
    assert_eq!(encoder.boards_read(), seen.len() as u64 + 2);
}

#[test]
fn a_friendly_pass_hides_the_history() {
    let input = |rules| {
        let mut game = Game::with_rules(Position::new(Size::S19), rules);
        for mv in [at("dd").into(), Move::Pass] {
            game.play(mv).unwrap();
        }
        KataGo::new().encode(&game)
    };
    let (shown, hidden) = (input(Rules::TROMP_TAYLOR), input(Rules::ING));
    let mut features = [0.0; 19];
    (features[5], features[6], features[7], features[8], features[18]) =
        (-0.375, 1.0, 0.5, 1.0, -0.5);
    assert_eq!((hidden.features(), hidden.sample().sets()[10]), (&features[..], PointSet::EMPTY));
    (features[0], features[14]) = (1.0, 1.0);
    assert_eq!((shown.features(), shown.sample().sets()[10]), (&features[..], at("dd").into()));
}
