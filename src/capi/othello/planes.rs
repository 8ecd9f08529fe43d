//! Othello's network inputs and outputs.

use core::ffi::c_void;

use super::types::{checked_boards, rowbits_othello_board};
use crate::Channels;
use crate::capi::common::*;
use crate::capi::pointers::{Span, apart, policies};
use crate::capi::status::rowbits_status;
use crate::othello::{Layout, network::write_legal};

/// Writes three 8x8 planes for each board: own, opponent and legal. `len` is exactly the number of
/// elements, or of bytes for ROWBITS_BITS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_planes(
    boards: *const rowbits_othello_board,
    count: usize,
    format: rowbits_format,
    out: *mut c_void,
    len: usize,
) -> rowbits_status {
    call!({
        apart(&[Span::of(boards, count), buffer_span(format, out, len)?])?;
        let (boards, (channels, out)) =
            unsafe { (checked_boards(boards, count)?, buffer(format, out, len)?) };
        Layout::new(channels).write_cells(backend(), boards, out)?;
    })
}

/// Maps a policy of 64 squares and then the pass to the network's view under a symmetry. `len` is 65.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_policy_to_network(
    symmetry: rowbits_symmetry,
    policy: *const f32,
    network: *mut f32,
    len: usize,
) -> rowbits_status {
    call!({
        let (policy, network) = unsafe { policies(policy, len, network, len) }?;
        Layout::new(Channels::First).policy_to_network(to_symmetry(symmetry)?, policy, network)?;
    })
}

/// The reverse of `rowbits_othello_policy_to_network`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_policy_from_network(
    symmetry: rowbits_symmetry,
    network: *const f32,
    policy: *mut f32,
    len: usize,
) -> rowbits_status {
    call!({
        let (network, policy) = unsafe { policies(network, len, policy, len) }?;
        Layout::new(Channels::First).policy_from_network(
            to_symmetry(symmetry)?,
            network,
            policy,
        )?;
    })
}

/// Writes the 65 legal actions of the board's image under a symmetry, with the pass last. It is
/// legal only when it is forced. `len` is as for `rowbits_othello_planes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_legal_mask(
    board: rowbits_othello_board,
    symmetry: rowbits_symmetry,
    format: rowbits_format,
    out: *mut c_void,
    len: usize,
) -> rowbits_status {
    call!({
        let board = board.checked()?.transformed(to_symmetry(symmetry)?);
        write_legal(backend(), board, unsafe { buffer(format, out, len) }?.1)?;
    })
}
