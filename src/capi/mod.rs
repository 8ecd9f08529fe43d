//! The C interface. `cbindgen` makes `include/rowbits.h` from this module, doc comments included,
//! and the top of that header states the contract that every function here relies on.

#![allow(unsafe_code, non_camel_case_types)]
#![allow(dead_code, reason = "some constants are for the header alone")]

/// The body of an exported function: turns `?` into a status, and lets no panic out.
macro_rules! call {
    ($($body:tt)*) => {
        $crate::capi::status::guard(|| {
            // SAFETY: by the header's contract, each pointer that is not null is valid for its type
            // and length during the call. `pointers` refuses null and misaligned ones.
            #[allow(unused_unsafe, reason = "a few functions take no pointer")]
            unsafe { $($body)* };
            Ok(())
        })
    };
}

mod common;
mod go;
mod othello;
mod outputs;
mod pointers;
mod status;
