//! From a network's logits to priors.

use super::Layout;
use crate::go::kernel::plane;
use crate::go::{PointSet, Size};
use crate::network::priors::{Legal, Logits, Turn, write_priors};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, LengthError, Logit, PriorError, Symmetry};

impl Layout {
    /// Turns the network's logits into priors on the real board: undoes the `symmetry` that its input was
    /// written under, and takes the softmax over the points of `legal` and the pass. Other points get 0.
    ///
    /// `logits` has one number for each of the network's points and then the pass, and `out` the same for
    /// a board of `size`. An illegal point's logit may be anything, and one of -inf rules its action out.
    /// The result is the same to the bit on every CPU. Priors below 1e-34 of the greatest may be 0.
    ///
    /// ```
    /// use rowbits::go::{Layout, Position, Size};
    /// use rowbits::{Channels, Symmetry};
    ///
    /// let mut position = Position::new(Size::S9);
    /// position.play(Size::S9.parse_point("A9")?)?;
    /// let (layout, mut priors) = (Layout::new(Size::S19, Channels::First), [0.0; 82]);
    /// layout.priors(Size::S9, Symmetry::MirrorX, &position.legal_moves(), &[0.5; 362], &mut priors)?;
    /// assert_eq!(priors[..2], [0.0, 1.0 / 81.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the board does not fit, a slice has the wrong length, a legal action's logit is NaN or +inf, or
    /// those of all legal actions are -inf.
    #[inline]
    pub fn priors<T: Logit>(
        self,
        size: Size,
        symmetry: Symmetry,
        legal: &PointSet,
        logits: &[T],
        out: &mut [f32],
    ) -> Result<(), PriorError> {
        self.priors_with(AnyBackend::detect(), size, symmetry, legal, logits, out)
    }

    /// [`priors`](Self::priors) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`priors`](Self::priors).
    #[inline]
    pub fn priors_with<B: Backend, T: Logit>(
        self,
        b: B,
        size: Size,
        symmetry: Symmetry,
        legal: &PointSet,
        logits: &[T],
        out: &mut [f32],
    ) -> Result<(), PriorError> {
        self.write_priors(Sealed::erased(b), (size, symmetry), legal, Logits::of(logits), out)
    }

    pub(crate) fn write_priors(
        self,
        b: AnyBackend,
        (size, symmetry): (Size, Symmetry),
        legal: &PointSet,
        logits: Logits<'_>,
        out: &mut [f32],
    ) -> Result<(), PriorError> {
        self.check_fits(size.transformed(symmetry)).map_err(|_| PriorError::TooLarge)?;
        LengthError::check(self.size.area() + 1, logits.len())?;
        LengthError::check(size.area() + 1, out.len())?;
        let sides = |size: Size| (size.width(), size.height());
        let turn = Turn { board: sides(size), network: sides(self.size), symmetry };
        write_priors(b, &turn, &legal_actions(&(*legal & size.points()), size), logits, out)
    }
}

/// The actions of these points, which are on the board, and the pass.
pub(crate) fn legal_actions(points: &PointSet, size: Size) -> Legal {
    // The usual sizes get their shifts as constants.
    let [mut words @ .., _] = match size {
        Size::S9 => plane(points, Size::S9),
        Size::S19 => plane(points, Size::S19),
        _ => plane(points, size),
    };
    words[size.area() / 64] |= 1 << (size.area() % 64);
    words
}
