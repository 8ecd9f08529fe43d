use crate::common::error::error_messages;

/// A caller's slice has the wrong length. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LengthError {
    /// The number of elements needed.
    pub expected: usize,
    /// The number of elements given.
    pub found: usize,
}

impl LengthError {
    #[inline]
    pub(crate) const fn check(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self { expected, found }) }
    }
}

error_messages! { LengthError:
    Self { expected, found } => "expected a buffer of {expected} elements, found {found}";
}
