//! From a network's logits to priors.

use core::ffi::c_void;

use super::planes::rowbits_go_layout;
use super::types::{rowbits_go_set, to_size};
use crate::Channels;
use crate::capi::common::{backend, rowbits_format, rowbits_symmetry, to_symmetry};
use crate::capi::logits::write_priors;
use crate::capi::pointers::shared;
use crate::capi::status::rowbits_status;
use crate::go::Layout;

/// Turns a network's logits into priors on a width x height board: undoes the `symmetry` that its
/// input was written under, and takes the softmax over the points of `legal` and the pass. Other
/// points get 0. The result is the same to the bit on every CPU.
///
/// `logits` has one element for each of the layout's points and then the pass, and `priors` the same
/// for the board. `format`, not the layout's, is the logits' type: ROWBITS_F32, ROWBITS_F16 or
/// ROWBITS_BF16. An illegal point's logit may be anything, and one of -inf rules its action out. With
/// ROWBITS_ERROR_LOGIT, `refused`, unless it is null, gets that logit's index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_priors(
    layout: *const rowbits_go_layout,
    width: i32,
    height: i32,
    symmetry: rowbits_symmetry,
    legal: *const rowbits_go_set,
    format: rowbits_format,
    logits: *const c_void,
    logits_len: usize,
    priors: *mut f32,
    len: usize,
    refused: *mut usize,
) -> rowbits_status {
    call!({
        let (layout, legal) = unsafe { (*shared(layout)?, shared(legal)?.points()) };
        let layout = Layout::new(to_size(layout.width, layout.height)?, Channels::First);
        let view = (to_size(width, height)?, to_symmetry(symmetry)?);
        unsafe {
            write_priors((format, logits, logits_len), (priors, len), refused, |logits, out| {
                layout.write_priors(backend(), view, &legal, logits, out)
            })
        }?;
    })
}
