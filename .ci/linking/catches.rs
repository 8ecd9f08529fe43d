//! Another Rust library in the same program. `NAME`, when this is compiled, names its function.

use std::panic;

/// Whether a panic unwinds as far as its catch.
#[unsafe(export_name = env!("NAME"))]
pub extern "C" fn catches() -> bool {
    panic::catch_unwind(|| panic::resume_unwind(Box::new(()))).is_err()
}
