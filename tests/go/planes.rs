use proptest::prelude::*;
use rowbits::go::{Game, Layout, PlaneError, PointSet, Position, Rules, Sample, Size};
use rowbits::{Channels, Color, Symmetry};

use crate::support::shapes::random_board;
use crate::support::{agreed, any_size, at, seeded};

fn network_for(size: Size, random: &mut fastrand::Rng) -> Size {
    let mut side =
        |least: usize| [least, least.max(19), random.usize(least..=21)][random.usize(..3)];
    Size::new(side(size.width()), side(size.height())).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn buffers_hold_each_point_in_its_place(
        size in any_size(), planes in 0..10usize, batch in 1..4usize, symmetry in 0..8usize, last: bool, seed: u64,
    ) {
        let (random, symmetry) = (&mut fastrand::Rng::with_seed(seed), Symmetry::ALL[symmetry]);
        let network = network_for(size.transformed(symmetry), random);
        let layout = Layout::new(network, if last { Channels::Last } else { Channels::First });
        let mut sets = || (0..planes).map(|_| random_board(Size::MAX, random).occupied()).collect::<Vec<_>>();
        let samples: Vec<_> = (0..batch).map(|_| Sample::new(size, sets()).under(symmetry)).collect();

        let (mut expected, mut expected_bits) = (Vec::new(), Vec::new());
        for sample in &samples {
            let mut cells = vec![0u8; planes * network.area()];
            for (plane, set) in sample.sets().iter().enumerate() {
                for index in set.iter().filter_map(|at| network.index(size.transform_point(at, symmetry)?)) {
                    cells[if last { index * planes + plane } else { plane * network.area() + index }] = 1;
                }
            }
            expected_bits.extend(cells.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)));
            expected.extend(cells);
        }
        // Every alignment of the buffer takes its own path.
        let skip = random.usize(..8);
        let (bytes, floats, bits) = agreed(|b| {
            let (mut bytes, mut floats) = (vec![9u8; skip + expected.len()], vec![9.0f32; skip + expected.len()]);
            let mut bits = vec![0xFF; expected_bits.len()];
            layout.write_with(b, &samples, &mut bytes[skip..]).unwrap();
            layout.write_with(b, &samples, &mut floats[skip..]).unwrap();
            layout.write_bits_with(b, &samples, &mut bits).unwrap();
            (bytes, floats, bits)
        });
        prop_assert!(floats.iter().zip(&bytes).all(|(&float, &byte)| float == f32::from(byte)));
        prop_assert_eq!(&bytes[skip..], expected);
        prop_assert_eq!(bits, expected_bits);
    }

    #[test]
    fn a_policy_follows_the_planes_and_comes_back(size in any_size(), symmetry in 0..8usize, seed: u64) {
        let (random, symmetry) = (&mut fastrand::Rng::with_seed(seed), Symmetry::ALL[symmetry]);
        check_policy(size, network_for(size.transformed(symmetry), random), symmetry);
    }
}

fn check_policy(size: Size, network: Size, symmetry: Symmetry) {
    let layout = Layout::new(network, Channels::First);
    let policy: Vec<usize> = (1..=size.area() + 1).collect();
    let (mut mapped, mut back) = (vec![9; network.area() + 1], vec![0; policy.len()]);
    layout.policy_to_network(size, symmetry, &policy, &mut mapped).unwrap();
    layout.policy_from_network(size, symmetry, &mapped, &mut back).unwrap();
    let mut expected = vec![0; network.area()];
    for (point, &value) in size.iter().zip(&policy) {
        expected[network.index(size.transform_point(point, symmetry).unwrap()).unwrap()] = value;
    }
    expected.push(size.area() + 1);
    assert_eq!((mapped, back), (expected, policy), "{size} in {network} under {symmetry}");
}

#[test]
fn policies_of_the_unrolled_sizes_and_of_single_lines_come_back() {
    for symmetry in Symmetry::ALL {
        for size in ["9", "19", "1", "1x5", "5x1"].map(|size| size.parse::<Size>().unwrap()) {
            let image = size.transformed(symmetry);
            for network in [image, Size::new(image.width(), 21).unwrap(), Size::S19] {
                check_policy(size, network, symmetry);
            }
        }
    }
}

/// The usual sizes have tables of their own, and bytes a path of their own.
#[test]
fn a_legal_mask_has_each_point_in_its_place() {
    let random = &mut fastrand::Rng::with_seed(1);
    let shapes = [("9", "9"), ("13", "13"), ("19", "19"), ("9", "19"), ("21", "21"), ("3x5", "5")];
    for (size, network) in shapes {
        let [size, network] = [size, network].map(|name| name.parse::<Size>().unwrap());
        let layout = Layout::new(network, Channels::First);
        // A point is in set `i` if its index has bit `i`, so no two points are alike. The last has points off the board.
        let with_bit = |bit: usize| {
            size.iter().filter(|&at| size.index(at).unwrap() >> bit & 1 == 1).collect()
        };
        let others = [size.points(), random_board(Size::MAX, random).occupied()];
        for legal in (0..9).map(with_bit).chain(others) {
            for symmetry in Symmetry::ALL {
                let mut expected = vec![0u8; network.area()];
                for at in legal.iter().filter_map(|at| size.transform_point(at, symmetry)) {
                    expected[network.index(at).unwrap()] = 1;
                }
                expected.push(1);
                let (bytes, floats) = agreed(|b| {
                    let (mut bytes, mut floats) =
                        (vec![9u8; expected.len()], vec![9.0f32; expected.len()]);
                    layout.write_legal_with(b, size, symmetry, &legal, &mut bytes).unwrap();
                    layout.write_legal_with(b, size, symmetry, &legal, &mut floats).unwrap();
                    (bytes, floats)
                });
                assert_eq!(bytes, expected, "{size} in {network} under {symmetry}");
                assert!(floats.into_iter().eq(expected.into_iter().map(f32::from)));
            }
        }
    }
}

/// Whole, upright 19x19 boards have a path of their own, which queues up to 20 planes at a time.
#[test]
fn many_upright_planes_of_19x19_are_written_in_order() {
    let (random, size) = (&mut fastrand::Rng::with_seed(2), Size::S19);
    let sets: Vec<_> = (0..45).map(|_| random_board(Size::MAX, random).occupied()).collect();
    let once = sets.iter().flat_map(|set| size.iter().map(|at| f32::from(set.contains(at))));
    let found = agreed(|b| {
        let (samples, mut out) = ([Sample::new(size, &sets[..]); 2], vec![9.0f32; 2 * 45 * 361]);
        Layout::new(size, Channels::First).write_with(b, &samples, &mut out).unwrap();
        out
    });
    assert_eq!(found, once.collect::<Vec<_>>().repeat(2));
}

#[test]
fn encoders_order_their_history() {
    let mut game = Game::with_rules(Position::new(Size::S9), Rules::BASIC);
    for (played, point) in Size::S9.iter().take(12).enumerate() {
        let mover = game.position().to_move();
        let stones = |color: Color, age: usize| {
            played
                .checked_sub(age)
                .map_or(PointSet::EMPTY, |index| game.positions()[index].board().stones(color))
        };
        let turn = Color::ALL
            .map(|color| if color == mover { Size::S9.points() } else { PointSet::EMPTY });
        let ages = |color| (0..8).map(move |age| stones(color, age));
        let interleaved =
            ages(mover).zip(ages(mover.opponent())).flat_map(|(own, other)| [own, other]);
        let expected: Vec<_> = interleaved.chain([turn[0]]).collect();
        assert_eq!(Sample::alphago_zero(game.positions()).unwrap().sets(), expected);
        let expected: Vec<_> = ages(mover).chain(ages(mover.opponent())).chain(turn).collect();
        assert_eq!(Sample::leela_zero(game.branch(0).positions()).unwrap().sets(), expected);
        game.play(point).unwrap();
    }
}

#[test]
fn a_refused_call_writes_nothing() {
    let (wide, one) = (Size::new(3, 2).unwrap(), [PointSet::from(at("aa"))]);
    let (layout, mut out) = (Layout::new(wide, Channels::First), [7u8; 12]);
    let sample = Sample::new(wide, &one[..]);
    assert!(matches!(layout.write(&[sample], &mut out), Err(PlaneError::Length(_))));
    assert!(matches!(layout.write_bits(&[sample], &mut out), Err(PlaneError::Length(_))));
    let turned = sample.under(Symmetry::Transpose);
    assert!(matches!(layout.write(&[sample, turned], &mut out), Err(PlaneError::TooLarge { .. })));
    assert_eq!(
        layout.write(&[sample, Sample::new(wide, &[])], &mut out),
        Err(PlaneError::MixedPlaneCounts)
    );
    assert!(layout.policy_to_network(wide, Symmetry::Identity, &[0; 7], &mut out).is_err());
    assert!(layout.policy_from_network(wide, Symmetry::Identity, &[0; 7], &mut out).is_err());
    assert_eq!(out, [7; 12]);
    assert_eq!(Sample::alphago_zero(&[]), Err(PlaneError::NoPosition));
    assert_eq!(
        Sample::leela_zero(&[Size::S9, Size::S13].map(Position::new)),
        Err(PlaneError::MixedSizes)
    );
}
