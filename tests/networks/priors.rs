use proptest::prelude::*;
use rowbits::go::{Layout, PointSet, Size};
use rowbits::{Bf16, Channels, F16, Logit, PriorError, Symmetry, othello};

use crate::support::shapes::random_board;
use crate::support::{agreed, any_size, seeded};

const CLOSED: f32 = f32::NEG_INFINITY;

fn plain_softmax(logits: &[f32], legal: &[bool]) -> Vec<f64> {
    let kept =
        logits.iter().zip(legal).map(|(&x, &legal)| f64::from(if legal { x } else { CLOSED }));
    let greatest = kept.clone().fold(f64::NEG_INFINITY, f64::max);
    let powers = kept.map(|logit| (logit - greatest).exp());
    let sum: f64 = powers.clone().sum();
    powers.map(|power| power / sum).collect()
}

/// Rounding the exponent costs more the further a prior is below the greatest.
fn assert_close(found: &[u32], expected: &[f64]) {
    for (&found, &expected) in found.iter().zip(expected) {
        let (found, depth) = (f32::from_bits(found), -expected.max(1e-40).ln());
        assert!(found == 0.0 || found.is_normal());
        let allowed = if expected == 0.0 { 0.0 } else { expected * (1e-6 + 2e-7 * depth) + 1e-34 };
        assert!((f64::from(found) - expected).abs() <= allowed, "{found} for {expected}");
    }
}

/// The priors' bits, which must be the same on every back end. A refusal must write nothing.
fn go_priors<T: Logit>(
    network: Size,
    (size, symmetry): (Size, Symmetry),
    legal: &PointSet,
    logits: &[T],
) -> Result<Vec<u32>, PriorError> {
    agreed(|b| {
        let (layout, mut out) = (Layout::new(network, Channels::First), vec![7.0; size.area() + 1]);
        let result = layout.priors_with(b, size, symmetry, legal, logits, &mut out);
        assert!(result.is_ok() || out.iter().all(|&prior| prior == 7.0));
        result.map(|()| out.into_iter().map(f32::to_bits).collect())
    })
}

fn upright<T: Logit>(size: Size, logits: &[T]) -> Result<Vec<u32>, PriorError> {
    go_priors(size, (size, Symmetry::Identity), &size.points(), logits)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn go_priors_are_the_softmax_of_the_legal_logits(
        size in prop_oneof![3 => any_size(), 1 => Just(Size::S9), 1 => Just(Size::S19)],
        spread in prop::sample::select(vec![0.0, 1e-3, 10.0, 200.0, 3e38f32]), padded: bool, seed: u64,
    ) {
        let random = &mut fastrand::Rng::with_seed(seed);
        // Some of these points are off the board.
        let legal = random_board(Size::MAX, random).empty();
        let is_legal: Vec<_> = size.iter().map(|point| legal.contains(point)).chain([true]).collect();
        let mut logit = |&is_legal: &bool| match random.u8(..10) {
            0..3 if !is_legal => [f32::NAN, f32::INFINITY][random.usize(..2)],
            0 => CLOSED,
            _ => (random.f32() * 2.0 - 1.0) * spread,
        };
        let mut logits: Vec<_> = is_legal.iter().map(&mut logit).collect();
        logits[size.area()] = spread / 2.0;
        let upright = go_priors(size, (size, Symmetry::Identity), &legal, &logits).unwrap();
        assert_close(&upright, &plain_softmax(&logits, &is_legal));
        for symmetry in Symmetry::ALL {
            let network = if padded { Size::MAX } else { size.transformed(symmetry) };
            let mut seen = vec![0.0; network.area() + 1];
            Layout::new(network, Channels::First).policy_to_network(size, symmetry, &logits, &mut seen).unwrap();
            prop_assert_eq!(&go_priors(network, (size, symmetry), &legal, &seen).unwrap(), &upright);
            let brain: Vec<_> = seen.iter().map(|logit| (logit.to_bits() >> 16) as u16).collect();
            let cut: Vec<_> = brain.iter().map(|&bits| f32::from_bits(u32::from(bits) << 16)).collect();
            prop_assert_eq!(
                go_priors(network, (size, symmetry), &legal, Bf16::view(&brain)),
                go_priors(network, (size, symmetry), &legal, &cut)
            );
        }
    }

    #[test]
    fn othello_priors_are_the_softmax_of_the_legal_logits(
        squares in prop_oneof![4 => any::<u64>(), 1 => Just(0)], symmetry in 0..8usize, seed: u64,
    ) {
        let (mut random, symmetry) = (fastrand::Rng::with_seed(seed), Symmetry::ALL[symmetry]);
        let (layout, mut seen) = (othello::Layout::new(Channels::First), [0.0; 65]);
        let logits = [(); 65].map(|()| random.f32() * 10.0);
        layout.policy_to_network(symmetry, &logits, &mut seen).unwrap();
        let found = agreed(|b| {
            let mut out = [7.0; 65];
            layout.priors_with(b, symmetry, othello::SquareSet::from(squares), &seen, &mut out).unwrap();
            out.map(f32::to_bits)
        });
        let is_legal: Vec<_> = (0..64).map(|bit| squares >> bit & 1 == 1).chain([squares == 0]).collect();
        assert_close(&found, &plain_softmax(&logits, &is_legal));
    }
}

#[test]
fn every_half_precision_logit_counts_as_its_value() {
    let value = |bits: u16| {
        let (exponent, fraction) = (i32::from(bits >> 10 & 31), f32::from(bits & 1023) / 1024.0);
        let magnitude = match exponent {
            0 => fraction / 16_384.0,
            31 if fraction == 0.0 => f32::INFINITY,
            31 => f32::NAN,
            _ => (1.0 + fraction) * 2f32.powi(exponent - 15),
        };
        if bits >> 15 == 1 { -magnitude } else { magnitude }
    };
    // Neighbours share a row, so that even the greatest show in its priors.
    let (size, all) = (Size::new(7, 9).unwrap(), (0..=u16::MAX).collect::<Vec<_>>());
    for halves in all.chunks(64).chain([&[0xFC00; 64][..], &[0x7C00; 64]]) {
        let singles: Vec<_> = halves.iter().copied().map(value).collect();
        assert_eq!(upright(size, F16::view(halves)), upright(size, &singles));
    }
}

#[test]
fn bad_logits_are_refused() {
    let (size, all) = (Size::S9, Size::S9.points());
    for bad in [f32::NAN, -f32::NAN, f32::INFINITY] {
        for (index, symmetry) in (0..82).zip(Symmetry::ALL.into_iter().cycle()) {
            let mut logits = [if index % 2 == 0 { 1.0 } else { CLOSED }; 82];
            logits[index] = bad;
            assert_eq!(
                go_priors(size, (size, symmetry), &all, &logits),
                Err(PriorError::Logit { index })
            );
        }
    }
    assert_eq!(upright(size, &[CLOSED; 82]), Err(PriorError::NoAction));
    assert!(matches!(upright(size, &[0.0; 81]), Err(PriorError::Length(_))));
    let wide = (Size::new(10, 9).unwrap(), Symmetry::Transpose);
    assert_eq!(go_priors(wide.0, wide, &all, &[0.0; 91]), Err(PriorError::TooLarge));
    // Their sum overflows, but each is a fine logit.
    assert_eq!(upright(size, &[f32::MAX; 82]), upright(size, &[0.0; 82]));
}
