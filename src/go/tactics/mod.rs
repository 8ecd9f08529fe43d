//! Reading that needs no search by the caller: ladders and unconditional life.

mod ladder;
mod pass_alive;

#[cfg(feature = "alloc")]
pub(crate) use ladder::LadderMemory;
pub use ladder::Ladders;
pub use pass_alive::PassAlive;
