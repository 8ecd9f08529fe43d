//! KataGo's network input.

use alloc::boxed::Box;
use core::ffi::c_void;

use super::branch::{branch_ref, rowbits_go_branch};
use super::game::rowbits_go_game;
use super::planes::rowbits_go_layout;
use super::types::rowbits_go_set;
use crate::LengthError;
use crate::capi::common::{backend, buffer_span, rowbits_symmetry, to_symmetry};
use crate::capi::pointers::{Span, apart, exclusive, free, optional, output, shared, write_only};
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, require, rowbits_status};
use crate::go::{KataGo, KataGoInput};

/// KataGo's encoder, which remembers the ladders of the boards that it has read last. Keep one for
/// each thread.
pub struct rowbits_go_katago {
    encoder: KataGo,
}

/// Makes an encoder that remembers `boards` boards (2^24 at most), at about 300 bytes each. 1024
/// suits most uses. Free it with `rowbits_go_katago_free`. More boards than memory holds give
/// ROWBITS_ERROR_MEMORY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_katago_new(
    boards: usize,
    katago: *mut *mut rowbits_go_katago,
) -> rowbits_status {
    call!({
        require(boards <= 1 << 24, ROWBITS_ERROR_ARGUMENT)?;
        let (out, encoder) = (unsafe { output(katago) }?, KataGo::try_with_capacity(boards)?);
        out.set(Box::into_raw(Box::new(rowbits_go_katago { encoder })));
    })
}

/// Frees an encoder. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_katago_free(katago: *mut rowbits_go_katago) -> rowbits_status {
    call!({
        unsafe { free(katago) }?;
    })
}

/// # Safety
///
/// As for [`write_only`].
unsafe fn write(
    input: &KataGoInput,
    (layout, symmetry): (rowbits_go_layout, rowbits_symmetry),
    (planes, planes_len): (*mut c_void, usize),
    (features, features_len): (*mut f32, usize),
    legal: *mut rowbits_go_set,
) -> Checked<()> {
    LengthError::check(input.features().len(), features_len)?;
    let planes_span = buffer_span(layout.format, planes, planes_len)?;
    apart(&[planes_span, Span::of(features, features_len), Span::of(legal, 1)])?;
    // SAFETY: passed on to the caller; and the three do not overlap.
    unsafe {
        let (mut features, legal) = (write_only(features, features_len)?, optional(legal)?);
        layout.write(&[input.sample().under(to_symmetry(symmetry)?)], planes, planes_len)?;
        features.push(input.features());
        legal.set(input.legal_moves().into());
    }
    Ok(())
}

/// Writes the 22 planes and 19 global features of the game's current position. `planes_len` is as
/// for `rowbits_go_planes`. `legal`, which may be null, gets the legal points before the symmetry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_katago_encode(
    katago: *mut rowbits_go_katago,
    game: *const rowbits_go_game,
    layout: *const rowbits_go_layout,
    symmetry: rowbits_symmetry,
    planes: *mut c_void,
    planes_len: usize,
    features: *mut f32,
    features_len: usize,
    legal: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (katago, game) = unsafe { (exclusive(katago)?, shared(game)?) };
        let input = katago.encoder.encode_with(backend(), &game.game);
        let view = (*unsafe { shared(layout) }?, symmetry);
        unsafe { write(&input, view, (planes, planes_len), (features, features_len), legal) }?;
    })
}

/// `rowbits_go_katago_encode` on a branch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_katago_encode_branch(
    katago: *mut rowbits_go_katago,
    branch: *const rowbits_go_branch,
    layout: *const rowbits_go_layout,
    symmetry: rowbits_symmetry,
    planes: *mut c_void,
    planes_len: usize,
    features: *mut f32,
    features_len: usize,
    legal: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (katago, branch) = unsafe { (exclusive(katago)?, branch_ref(branch)?) };
        let input = katago.encoder.encode_branch_with(backend(), branch);
        let view = (*unsafe { shared(layout) }?, symmetry);
        unsafe { write(&input, view, (planes, planes_len), (features, features_len), legal) }?;
    })
}
