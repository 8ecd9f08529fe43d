//! The priors kernel against a softmax in `f64`.

use rowbits::go::{self, PointSet, Size};
use rowbits::othello::{self, SquareSet};
use rowbits::{AnyBackend, Bf16, Channels, F16, PriorError, Symmetry};

use crate::agreed;
use crate::numbers::{Bytes, Number, has_priors};

/// The bytes choose a type of logits, a symmetry, a game, its legal actions and the logits.
pub fn priors(data: &[u8]) {
    let mut bytes = Bytes(data);
    let of_type: fn(&mut Bytes<'_>) = bytes.pick(&[either::<f32>, either::<F16>, either::<Bf16>]);
    of_type(&mut bytes);
}

fn either<T: Number>(bytes: &mut Bytes<'_>) {
    let symmetry = bytes.pick(&Symmetry::ALL);
    if bytes.flag() { of_othello::<T>(bytes, symmetry) } else { of_go::<T>(bytes, symmetry) }
}

fn of_go<T: Number>(bytes: &mut Bytes<'_>, symmetry: Symmetry) {
    let size = Size::new(1 + bytes.below(21), 1 + bytes.below(21)).expect("a size");
    let seen = size.transformed(symmetry);
    let [width, height] = [seen.width(), seen.height()].map(|side| side + bytes.below(22 - side));
    let layout = go::Layout::new(Size::new(width, height).expect("a size"), Channels::First);
    // Some of these points are off the board.
    let (word, mut set) = (bytes.word(), PointSet::EMPTY);
    for (_, point) in (0..61).cycle().zip(Size::MAX.iter()).filter(|(bit, _)| word >> bit & 1 == 1)
    {
        set = set.with(point);
    }
    let legal: Vec<_> = size.iter().map(|point| set.contains(point)).chain([true]).collect();
    let logits = bytes.numbers::<T>(width * height + 1);
    let mut turned = vec![logits[0]; legal.len()];
    layout.policy_from_network(size, symmetry, &logits, &mut turned).expect("the right lengths");
    check(&legal, &turned, |b, out| layout.priors_with(b, size, symmetry, &set, &logits, out));
}

fn of_othello<T: Number>(bytes: &mut Bytes<'_>, symmetry: Symmetry) {
    let (layout, word) = (othello::Layout::new(Channels::First), bytes.word());
    let legal: Vec<_> = (0..64).map(|bit| word >> bit & 1 == 1).chain([word == 0]).collect();
    let (set, logits) = (SquareSet::from(word), bytes.numbers::<T>(65));
    let mut turned = logits.clone();
    layout.policy_from_network(symmetry, &logits, &mut turned).expect("the right lengths");
    check(&legal, &turned, |b, out| layout.priors_with(b, symmetry, set, &logits, out));
}

/// `logits` are in the board's order.
fn check<T: Number>(
    legal: &[bool],
    logits: &[T],
    kernel: impl Fn(AnyBackend, &mut [f32]) -> Result<(), PriorError>,
) {
    const UNWRITTEN: f32 = 9.0;

    let (result, bits) = agreed(|b| {
        let mut out = vec![UNWRITTEN; legal.len()];
        (kernel(b, &mut out), out.into_iter().map(f32::to_bits).collect::<Vec<_>>())
    });
    let masked = logits
        .iter()
        .zip(legal)
        .map(|(logit, &is_legal)| if is_legal { logit.exact() } else { f64::NEG_INFINITY });
    assert_eq!(result.is_ok(), has_priors(masked.clone()));
    if result.is_err() {
        return assert!(bits.iter().all(|&bits| bits == UNWRITTEN.to_bits()));
    }
    let greatest = masked.clone().fold(f64::NEG_INFINITY, f64::max);
    let sum: f64 = masked.clone().map(|logit| (logit - greatest).exp()).sum();
    for (logit, bits) in masked.zip(bits) {
        let (expected, found) = ((logit - greatest).exp() / sum, f64::from(f32::from_bits(bits)));
        assert!((found - expected).abs() <= 1e-4 * expected + 1e-33, "{found} for {expected}");
        assert!(logit.is_finite() || bits == 0);
    }
}
