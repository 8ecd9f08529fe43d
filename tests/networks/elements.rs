use std::any::type_name_of_val;
use std::fmt::Debug;

use proptest::prelude::*;
use rowbits::go::{Layout, PlaneError, PointSet, Sample, Size};
use rowbits::{Bf16, Channels, Element, F16, I8, Symmetry, othello};

use crate::support::{any_size, backends, seeded};

fn random_set(random: &mut fastrand::Rng) -> PointSet {
    PointSet::from_rows(&[(); 21].map(|()| random.u32(..1 << 21))).unwrap()
}

/// Writes into the middle of a buffer, at any alignment, and checks all of it.
fn check<T: Element + PartialEq + Debug>(
    (layout, samples, bits): (Layout, &[Sample<Vec<PointSet>>], &[bool]),
    skip: usize,
    [zero, one, before]: [T; 3],
) {
    let mut expected = vec![before; skip];
    expected.extend(bits.iter().map(|&bit| if bit { one } else { zero }).chain([before; 40]));
    for b in backends() {
        let mut out = vec![before; expected.len()];
        layout.write_with(b, samples, &mut out[skip..][..bits.len()]).unwrap();
        assert!(out == expected, "{b}, {}", std::any::type_name::<T>());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_element_type_holds_any_number_of_planes(
        size in any_size(), symmetry in 0..8usize, last: bool, seed: u64,
        planes in prop_oneof![0..36usize, 17..=18usize, Just(22), Just(32), 33..140usize],
    ) {
        let (random, symmetry) = (&mut fastrand::Rng::with_seed(seed), Symmetry::ALL[symmetry]);
        let image = size.transformed(symmetry);
        let fits = image.width() <= 19 && image.height() <= 19;
        let network = if fits && random.bool() { Size::S19 } else { image };
        let layout = Layout::new(network, if last { Channels::Last } else { Channels::First });
        let samples = [(); 2].map(|()| Sample::new(size, (0..planes).map(|_| random_set(random)).collect::<Vec<_>>()).under(symmetry));
        let each = planes * network.area();
        let mut bits = vec![false; 2 * each];
        for (first, sample) in [0, each].into_iter().zip(&samples) {
            for (plane, set) in sample.sets().iter().enumerate() {
                for index in set.iter().filter_map(|at| network.index(size.transform_point(at, symmetry)?)) {
                    bits[first + if last { index * planes + plane } else { plane * network.area() + index }] = true;
                }
            }
        }
        let (case, skip) = ((layout, &samples[..], &bits[..]), random.usize(..32));
        match random.u8(..6) {
            0 => check(case, skip, [0u8, 1, 9]),
            1 => check(case, skip, [0.0f32, 1.0, 9.0]),
            2 => check(case, skip, [false, true, true]),
            3 => check(case, skip, [0, 1, -9].map(I8)),
            4 => check(case, skip, [0, 0x3C00, 9].map(F16)),
            _ => check(case, skip, [0, (1f32.to_bits() >> 16) as u16, 9].map(Bf16)),
        }
    }

    #[test]
    fn the_legal_mask_is_in_the_order_of_the_policy(size in any_size(), symmetry in 0..8usize, padded: bool, seed: u64) {
        let (legal, symmetry) = (random_set(&mut fastrand::Rng::with_seed(seed)), Symmetry::ALL[symmetry]);
        let network = if padded { Size::MAX } else { size.transformed(symmetry) };
        let (layout, mut expected) = (Layout::new(network, Channels::Last), vec![true; network.area() + 1]);
        let policy: Vec<_> = size.iter().map(|point| legal.contains(point)).chain([true]).collect();
        layout.policy_to_network(size, symmetry, &policy, &mut expected).unwrap();
        for b in backends() {
            let mut mask = vec![true; expected.len()];
            layout.write_legal_with(b, size, symmetry, &legal, &mut mask).unwrap();
            prop_assert_eq!(&mask, &expected);
        }
    }
}

#[test]
fn a_refused_mask_is_not_written() {
    let (layout, mut out) = (Layout::new(Size::S9, Channels::First), [7; 81]);
    let mut write = |size| layout.write_legal(size, Symmetry::Identity, &PointSet::EMPTY, &mut out);
    assert!(matches!(write(Size::S9), Err(PlaneError::Length(_))));
    assert!(matches!(write(Size::S13), Err(PlaneError::TooLarge { .. })));
    assert_eq!(out, [7; 81]);
}

#[test]
fn othello_masks_allow_only_a_forced_pass() {
    let mask = |own, opponent| {
        let (board, mut out) = (othello::Board::new(own, opponent).unwrap(), [true; 65]);
        othello::Layout::new(Channels::First)
            .write_legal(Symmetry::MirrorX, board, &mut out)
            .unwrap();
        (0..65).filter(|&action| out[action]).collect::<Vec<_>>()
    };
    assert_eq!([mask(1, 2), mask(2, 1), mask(1, 0)], [vec![5], vec![64], vec![]]);
}

#[test]
fn plain_literals_still_choose_their_types() {
    let (layout, boards) = (othello::Layout::new(Channels::First), [othello::Board::START]);
    let (mut integers, mut floats) = (vec![0; 192], vec![0.0; 192]);
    layout.write(&boards, &mut integers).unwrap();
    layout.write(&boards, &mut floats).unwrap();
    assert_eq!([type_name_of_val(&integers[0]), type_name_of_val(&floats[0])], ["u8", "f32"]);

    let (mut signed, mut halves) = (vec![0; 192], vec![0; 192]);
    layout.write(&boards, I8::wrap(&mut signed)).unwrap();
    layout.write(&boards, Bf16::wrap(&mut halves)).unwrap();
    assert_eq!((signed[28], halves[28]), (1i8, Bf16::ONE.0));
}
