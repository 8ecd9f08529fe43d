//! What goes into a network and what comes out of it, whatever the game.

#[cfg(feature = "alloc")]
pub(crate) mod outputs;
pub(crate) mod planes;
pub(crate) mod priors;
#[cfg(feature = "alloc")]
pub(crate) mod step;

#[cfg(feature = "serde")]
crate::common::serde_forms::stored_as_text!(planes::Channels);
