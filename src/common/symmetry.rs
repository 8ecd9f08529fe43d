use crate::common::names::names;

/// One of the eight ways to turn or mirror a board, in either game.
///
/// Its number (`symmetry as usize`, also its place in [`ALL`](Self::ALL)) lists the steps in
/// order: 4 swaps `x` and `y`, then 1 mirrors `x` and 2 mirrors `y`. Symmetries 4 to 7 swap the
/// width and height of a rectangle.
///
/// ```
/// use rowbits::Symmetry;
///
/// assert_eq!(Symmetry::RotateRight.inverse(), Symmetry::RotateLeft);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    #[default]
    Identity,
    /// Swaps left and right.
    MirrorX,
    /// Swaps top and bottom.
    MirrorY,
    /// A half turn.
    Rotate180,
    /// Mirrors in the diagonal through the top left corner.
    Transpose,
    /// A quarter turn clockwise.
    RotateRight,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Mirrors in the diagonal through the top right corner.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, by number.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::MirrorX,
        Self::MirrorY,
        Self::Rotate180,
        Self::Transpose,
        Self::RotateRight,
        Self::RotateLeft,
        Self::AntiTranspose,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::RotateRight => Self::RotateLeft,
            Self::RotateLeft => Self::RotateRight,
            own_inverse => own_inverse,
        }
    }

    /// The symmetry that does this one and then `next`.
    ///
    /// ```
    /// use rowbits::Symmetry::{MirrorX, RotateRight, Transpose};
    ///
    /// assert_eq!(Transpose.then(MirrorX), RotateRight);
    /// ```
    #[inline]
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        // A later transposition turns a mirror of `x` into one of `y`.
        let own = self as usize;
        let own = if next.transposes() { own & 4 | (own & 1) << 1 | (own & 2) >> 1 } else { own };
        Self::ALL[own ^ next as usize]
    }

    /// Whether rows become columns.
    #[inline]
    #[must_use]
    pub const fn transposes(self) -> bool {
        self as u8 & 4 != 0
    }

    #[inline]
    pub(crate) const fn mirrors_x(self) -> bool {
        self as u8 & 1 != 0
    }

    #[inline]
    pub(crate) const fn mirrors_y(self) -> bool {
        self as u8 & 2 != 0
    }

    /// The image of `(x, y)`, which must lie on a board of `(width, height)`.
    #[inline]
    pub(crate) const fn map(self, at: (usize, usize), size: (usize, usize)) -> (usize, usize) {
        let ((x, y), (width, height)) =
            if self.transposes() { ((at.1, at.0), (size.1, size.0)) } else { (at, size) };
        (
            if self.mirrors_x() { width - 1 - x } else { x },
            if self.mirrors_y() { height - 1 - y } else { y },
        )
    }
}

names! { Symmetry:
    Identity "identity", MirrorX "mirror-x", MirrorY "mirror-y", Rotate180 "rotate-180",
    Transpose "transpose", RotateRight "rotate-right", RotateLeft "rotate-left",
    AntiTranspose "anti-transpose",
}
