//! The value types through `serde`. Users store these forms, so none may change
//! (`docs/stored-forms.md`). Reading checks a value as its constructor does.

/// Stores each type as another, given the conversions to it and back.
macro_rules! stored_as {
    ($($type:ty => $form:ty, $write:expr, $read:expr;)*) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                serde::Serialize::serialize(&write(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Result<Self, _> = $read;
                read(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    )*};
}

macro_rules! stored_as_text {
    ($($type:ty),*) => {
        $crate::common::serde_forms::stored_as! {$(
            $type => alloc::string::String, alloc::string::ToString::to_string, |text| text.parse();
        )*}
    };
}

pub(crate) use {stored_as, stored_as_text};

stored_as_text!(crate::Color, crate::Symmetry);
