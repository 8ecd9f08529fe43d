//! The C interface. `scripts/c_header.py` makes `include/rowbits.h` from this module, doc comments included,
//! and the top of that header states the contract that every function here relies on. Each file becomes a
//! section, with the first sentence of its own comment for a title.
//!
//! An `unsafe` block in an exported function only turns the caller's pointers into references,
//! slices or outputs, or passes them to a helper that does. Unless it has a comment, it is sound for
//! one reason: by that contract, each pointer that is not null is valid for its type and length
//! during the call, and [`pointers`] refuses null and misaligned ones.

#![allow(unsafe_code, non_camel_case_types)]
#![allow(dead_code, reason = "some constants are for the header alone")]

/// The body of an exported function: turns `?` into a status, and lets no panic out.
macro_rules! call {
    ($body:block) => {
        $crate::capi::status::guard(|| {
            $body;
            Ok(())
        })
    };
}

mod common;
mod go;
mod logits;
mod othello;
mod outputs;
mod pointers;
mod search;
mod status;
