//! The one way to give an error type its messages.

/// Implements `Display` and `Error`, from a format for each pattern.
macro_rules! error_messages {
    ($type:ty: $($case:pat => $format:literal $(, $argument:expr)*;)+) => {
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                match *self {
                    $($case => write!(f, $format $(, $argument)*),)+
                }
            }
        }

        impl core::error::Error for $type {}
    };
}
pub(crate) use error_messages;
