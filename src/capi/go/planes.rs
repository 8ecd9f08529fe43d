//! Network inputs and outputs.

use alloc::vec::Vec;
use core::{ffi::c_void, mem::MaybeUninit};

use super::types::{position_ref, rowbits_go_position, rowbits_go_set, to_size};
use crate::Channels;
use crate::capi::common::*;
use crate::capi::pointers::{Span, apart, array, policies, shared};
use crate::capi::status::{
    Checked, ROWBITS_ERROR_ARGUMENT, ROWBITS_ERROR_LENGTH, Refusal, rowbits_status,
};
use crate::go::{Layout, PointSet, Position, Sample, Size};

/// A network's board size and buffer format. A smaller board goes in its top left corner, after
/// the symmetry, with zeros around it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_go_layout {
    pub width: i32,
    pub height: i32,
    pub format: rowbits_format,
}

/// A built-in way to show a game to a network.
pub type rowbits_go_encoder = i32;
/// 17 planes: own and opponent stones interleaved over 8 positions, newest first; Black to move.
pub const ROWBITS_GO_ALPHAGO_ZERO: rowbits_go_encoder = 0;
/// 18 planes: 8 own, 8 opponent, Black to move, White to move. Leela Zero's rows start at A1, so
/// its networks need the symmetry ROWBITS_MIRROR_Y.
pub const ROWBITS_GO_LEELA_ZERO: rowbits_go_encoder = 1;
/// 22 planes and 19 features. They need a whole game: see `rowbits_go_katago_encode`, and batches.
pub const ROWBITS_GO_KATAGO: rowbits_go_encoder = 2;

impl rowbits_go_layout {
    /// # Safety
    ///
    /// As for [`buffer`].
    pub(super) unsafe fn write<S: AsRef<[PointSet]>>(
        self,
        samples: &[Sample<S>],
        out: *mut c_void,
        len: usize,
    ) -> Checked<()> {
        // SAFETY: passed on to the caller.
        let (channels, out) = unsafe { buffer(self.format, out, len) }?;
        let layout = Layout::new(to_size(self.width, self.height)?, channels);
        Ok(layout.write_cells(backend(), samples, out)?)
    }

    fn for_policy(self) -> Checked<Layout> {
        Ok(Layout::new(to_size(self.width, self.height)?, Channels::First))
    }
}

/// Expands `samples` x `planes` sets of a width x height board, with one symmetry for each sample.
/// `len` is exactly the number of elements, or of bytes for ROWBITS_BITS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_planes(
    layout: *const rowbits_go_layout,
    width: i32,
    height: i32,
    sets: *const rowbits_go_set,
    planes: usize,
    symmetries: *const rowbits_symmetry,
    samples: usize,
    out: *mut c_void,
    len: usize,
) -> rowbits_status {
    call!({
        let size = to_size(width, height)?;
        let count = planes.checked_mul(samples).ok_or(Refusal(ROWBITS_ERROR_LENGTH))?;
        let layout = *unsafe { shared(layout) }?;
        apart(&[Span::of(sets, count), buffer_span(layout.format, out, len)?])?;
        apart(&[Span::of(symmetries, samples), buffer_span(layout.format, out, len)?])?;
        // The two types are the same words, and the writer drops whatever lies off the board.
        let sets = unsafe { array(sets.cast::<PointSet>(), count) }?;
        let symmetries = unsafe { array(symmetries, samples) }?;
        let batch = symmetries.iter().enumerate().map(|(index, &symmetry)| {
            Ok(Sample::new(size, &sets[index * planes..][..planes]).under(to_symmetry(symmetry)?))
        });
        let batch = batch.collect::<Checked<Vec<_>>>()?;
        unsafe { layout.write(&batch, out, len) }?;
    })
}

/// Encodes one sample from `count` positions, of which the current one is last. Missing history is
/// zeros. `len` is as for `rowbits_go_planes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_encode(
    layout: *const rowbits_go_layout,
    encoder: rowbits_go_encoder,
    positions: *const rowbits_go_position,
    count: usize,
    symmetry: rowbits_symmetry,
    out: *mut c_void,
    len: usize,
) -> rowbits_status {
    call!({
        let (layout, symmetry) = (*unsafe { shared(layout) }?, to_symmetry(symmetry)?);
        let positions =
            unsafe { array(positions.cast::<MaybeUninit<rowbits_go_position>>(), count) }?;
        let mut history = [Position::new(Size::S19); 8];
        let history = &mut history[..count.min(8)];
        for (age, slot) in history.iter_mut().rev().enumerate() {
            let position = positions[count - 1 - age].as_ptr();
            *slot = *unsafe { position_ref(position) }?;
        }
        match encoder {
            ROWBITS_GO_ALPHAGO_ZERO => {
                let sample = Sample::alphago_zero(history)?.under(symmetry);
                unsafe { layout.write(&[sample], out, len) }
            }
            ROWBITS_GO_LEELA_ZERO => {
                let sample = Sample::leela_zero(history)?.under(symmetry);
                unsafe { layout.write(&[sample], out, len) }
            }
            _ => Err(Refusal(ROWBITS_ERROR_ARGUMENT)),
        }?;
    })
}

/// Maps a policy over a width x height board to the network's view of it. Each has one element a
/// point in reading order, then the pass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_policy_to_network(
    layout: *const rowbits_go_layout,
    width: i32,
    height: i32,
    symmetry: rowbits_symmetry,
    policy: *const f32,
    policy_len: usize,
    network: *mut f32,
    network_len: usize,
) -> rowbits_status {
    call!({
        let (size, symmetry) = (to_size(width, height)?, to_symmetry(symmetry)?);
        let (policy, network) = unsafe { policies(policy, policy_len, network, network_len) }?;
        unsafe { shared(layout) }?
            .for_policy()?
            .policy_to_network(size, symmetry, policy, network)?;
    })
}

/// The reverse of `rowbits_go_policy_to_network`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_policy_from_network(
    layout: *const rowbits_go_layout,
    width: i32,
    height: i32,
    symmetry: rowbits_symmetry,
    network: *const f32,
    network_len: usize,
    policy: *mut f32,
    policy_len: usize,
) -> rowbits_status {
    call!({
        let (size, symmetry) = (to_size(width, height)?, to_symmetry(symmetry)?);
        let (network, policy) = unsafe { policies(network, network_len, policy, policy_len) }?;
        unsafe { shared(layout) }?
            .for_policy()?
            .policy_from_network(size, symmetry, network, policy)?;
    })
}

/// Writes the mask that goes with the network's policy: 1 for each point of `legal`, a set on a
/// width x height board, and last a 1 for the pass. `len` is the network's area + 1, or the bytes
/// that hold as many for ROWBITS_BITS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_legal_mask(
    layout: *const rowbits_go_layout,
    width: i32,
    height: i32,
    symmetry: rowbits_symmetry,
    legal: *const rowbits_go_set,
    out: *mut c_void,
    len: usize,
) -> rowbits_status {
    call!({
        let (layout, legal) = (*unsafe { shared(layout) }?, unsafe { shared(legal) }?.points());
        let view = (to_size(width, height)?, to_symmetry(symmetry)?);
        let network = layout.for_policy()?;
        let (_, out) = unsafe { buffer(layout.format, out, len) }?;
        network.write_legal_cells(backend(), view, &legal, out)?;
    })
}
