//! Enums that print as a word and parse from it.

use crate::common::error::error_messages;

/// Implements `Display` and `FromStr`, which takes any letter case, from each variant's name.
macro_rules! names {
    ($type:ty: $first:ident $first_name:literal $(, $variant:ident $name:literal)* $(,)?) => {
        #[doc = concat!("Writes one of `", $first_name, $("`, `", $name,)* "`.")]
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(match self { Self::$first => $first_name, $(Self::$variant => $name),* })
            }
        }

        /// Reads what `Display` writes, in any letter case.
        impl core::str::FromStr for $type {
            type Err = $crate::ParseNameError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let known = [(Self::$first, $first_name), $((Self::$variant, $name)),*];
                let found = known.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
                let expected = concat!($first_name $(, ", ", $name)*);
                found.map(|(value, _)| value).ok_or($crate::ParseNameError { expected })
            }
        }
    };
}
pub(crate) use names;

/// Text is not one of a type's names. It prints them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseNameError {
    pub(crate) expected: &'static str,
}

error_messages! { ParseNameError:
    Self { expected } => "expected one of {expected}";
}
