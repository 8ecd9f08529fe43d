//! From a network's logits to priors.

use core::ffi::c_void;

use crate::Channels;
use crate::capi::common::{rowbits_format, rowbits_symmetry, to_symmetry};
use crate::capi::logits::write_priors;
use crate::capi::status::rowbits_status;
use crate::network::priors::Logits;
use crate::othello::{Layout, SquareSet};

/// `rowbits_go_priors` for the squares of `legal`. If there are none, the pass gets 1, and otherwise
/// 0. Both arrays have `len` elements, which is 65.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_priors(
    symmetry: rowbits_symmetry,
    legal: u64,
    format: rowbits_format,
    logits: *const c_void,
    priors: *mut f32,
    len: usize,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (layout, legal) = (Layout::new(Channels::First), SquareSet(legal));
        let symmetry = to_symmetry(symmetry)?;
        let kernel = |logits: Logits<'_>, out: &mut [f32]| match logits {
            Logits::Single(logits) => layout.priors(symmetry, legal, logits, out),
            Logits::Half(logits) => layout.priors(symmetry, legal, logits, out),
            Logits::Brain(logits) => layout.priors(symmetry, legal, logits, out),
        };
        unsafe { write_priors((format, logits, len), (priors, len), refused, kernel) }?;
    })
}
