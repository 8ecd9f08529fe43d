use rowbits::Color;
use rowbits::go::{Move, Pattern, Playout, Playouts, PointSet, Position, Sampler, Size, Weights};

use crate::support::shapes::every_size;
use crate::support::tracked::patterns;
use crate::support::{agreed, backends, random_position, thinned};

/// It depends on every bit of the code, and is often 0.
fn uneven(pattern: Pattern) -> u16 {
    let weight = (pattern.code().wrapping_add(7).wrapping_mul(0x9E37_79B9) >> 16) as u16;
    if weight.is_multiple_of(5) || pattern.is_eye(Color::Black) { 0 } else { weight }
}

fn no_eyes() -> Weights {
    Weights::new(|pattern| u16::from(!pattern.is_eye(Color::Black)))
}

/// Each point's weight by the definition, in reading order.
fn defined(position: &Position, last: Move, factor: u16) -> Vec<u32> {
    let mut strict = *position;
    strict.set_suicide(false);
    let legal = strict.legal_moves();
    let weight = |(point, code): (rowbits::go::Point, u32)| {
        let pattern = Pattern::from_code(code).unwrap();
        let pattern =
            if position.to_move() == Color::Black { pattern } else { pattern.colors_reversed() };
        let is_near = last
            .point()
            .is_some_and(|at| at.x().abs_diff(point.x()).max(at.y().abs_diff(point.y())) == 1);
        u32::from(legal.contains(point))
            * u32::from(uneven(pattern))
            * u32::from(if is_near { factor } else { 1 })
    };
    position.size().iter().zip(patterns(position)).map(weight).collect()
}

/// Draws fall on each point in proportion to its weight.
fn assert_draws_follow(sampler: &Sampler<'_>, expected: &[u32], draws: usize) {
    let (size, mut random) = (sampler.board().size(), fastrand::Rng::with_seed(1));
    let mut counts = vec![0.0; size.area() + 1];
    (0..draws).for_each(|_| counts[sampler.pick(random.u64(..)).index(size).unwrap()] += 1.0);
    let total: f64 = expected.iter().map(|&weight| f64::from(weight)).sum();
    assert_eq!(counts[size.area()], if total == 0.0 { draws as f64 } else { 0.0 });
    for (&weight, count) in expected.iter().zip(counts) {
        let mean = draws as f64 * f64::from(weight) / total.max(1.0);
        let allowed = if weight == 0 { 0.0 } else { 5.0 * mean.sqrt() + 4.0 };
        assert!((count - mean).abs() <= allowed, "{count} draws for {mean}{sampler:?}");
    }
}

#[test]
fn weights_and_draws_follow_the_definition_through_whole_games() {
    let (table, mut kos) = (Weights::new(uneven), 0);
    let tables = [0, 1, 10, u16::MAX].map(|factor| (table.clone().near_last_move(factor), factor));
    let mut samplers =
        tables.each_ref().map(|(table, _)| Sampler::new(&Position::new(Size::S9), table));
    let sizes = every_size().step_by(thinned(11, 110, 7));
    let sizes = sizes.chain(vec![Size::new(5, 4).unwrap(); thinned(40, 40, 8)]);
    for ((seed, size), b) in
        sizes.enumerate().zip(backends().collect::<Vec<_>>().into_iter().cycle())
    {
        let (sampler, factor) = (&mut samplers[seed % 4], tables[seed % 4].1);
        let (mut random, mut earlier) =
            (fastrand::Rng::with_seed(seed as u64), Position::new(size));
        earlier.set_suicide(seed % 3 == 0);
        sampler.restore_with(b, &earlier);
        for turn in 0..2 * size.area() {
            let before = *sampler.board().position();
            let mut last = match random.u8(..4) {
                0 => before.legal_moves().pick(random.u64(..)).map_or(Move::Pass, Move::Play),
                _ => sampler.pick(random.u64(..)),
            };
            sampler.play_with(b, last).unwrap();
            if random.u8(..20) == 0 {
                sampler.restore_with(b, &earlier);
                last = earlier
                    .board()
                    .occupied()
                    .first()
                    .filter(|_| random.bool())
                    .map_or(Move::Pass, Move::Play);
                assert_eq!(sampler.board().last_play(), None);
                sampler.set_last_play(last.point()).unwrap();
            }
            earlier = before;
            let position = sampler.board().position();
            if size.area() < 100 || turn % 16 == 0 || position.ko().is_some() {
                let expected = defined(position, last, factor);
                assert!(
                    size.iter().map(|point| sampler.weight(point)).eq(expected.iter().copied()),
                    "{sampler:?}"
                );
                kos += usize::from(position.ko().is_some());
                assert_draws_follow(
                    sampler,
                    &expected,
                    if turn == size.area() { 20_000 } else { 20 },
                );
            }
        }
    }
    assert!(kos > thinned(10, 10, 0), "only {kos} kos");
}

#[test]
fn games_have_the_known_mean_length() {
    let weights = no_eyes().near_last_move(10);
    for (size, count, expected) in [(Size::S9, 6000, 115.0), (Size::S19, 1000, 463.0)] {
        let mut games = vec![Playout::default(); count];
        Playouts::new(1).weighted(&weights).run(&Position::new(size), &mut games);
        let mean = games.iter().map(Playout::moves).sum::<usize>() as f64 / count as f64;
        assert!((mean / expected - 1.0).abs() < 0.005, "{size}: {mean}");
    }
}

#[test]
fn a_game_depends_only_on_its_seed_number_and_leaf_and_replays_from_its_list() {
    let weights = Weights::new(uneven).near_last_move(3);
    let sizes = [Size::S9, Size::S9, Size::MAX, Size::new(1, 1).unwrap(), Size::S13, Size::S13];
    let leaves: Vec<Position> =
        (0..).zip(sizes.repeat(3)).map(|(seed, size)| random_position(size, seed)).collect();
    let from = |first| Playouts::new(5).first_plays(true).starting_at(first).weighted(&weights);
    let games = agreed(|b| {
        let mut games = vec![Playout::default(); leaves.len()];
        from(0).run_each_with(b, &leaves, &mut games).unwrap();
        games
    });
    let mut moves = Vec::new();
    for ((number, leaf), game) in (0..).zip(&leaves).zip(games) {
        assert_eq!(from(number).one_listed(leaf, &mut moves), game);
        let (mut position, mut first_plays) = (*leaf, [PointSet::EMPTY; 2]);
        for &mv in &moves {
            let fresh =
                mv.point().filter(|&point| !(first_plays[0] | first_plays[1]).contains(point));
            first_plays[position.to_move() as usize].extend(fresh);
            position.play(mv).unwrap();
        }
        assert_eq!((position.board(), position.board().area()), (game.board(), game.score()));
        assert_eq!(first_plays, Color::ALL.map(|color| game.first_plays(color)));
        assert!(moves.ends_with(&[Move::Pass; 2]) || moves.len() == 3 * leaf.size().area());
    }
    assert!(from(0).run_each(&leaves, &mut []).is_err());
}
