//! Reading that needs no search by the caller: ladders and unconditional life.

mod ladder;
mod pass_alive;

pub use ladder::Ladders;
pub use pass_alive::PassAlive;
