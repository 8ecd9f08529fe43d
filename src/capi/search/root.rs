//! Handing C what one game's search has found.

use alloc::string::ToString;
use core::ffi::c_char;

use crate::capi::logits::write_row;
use crate::capi::pointers::{array_out, output};
use crate::capi::status::{Checked, ROWBITS_ERROR_LENGTH, require};
use crate::search::{Candidate, Root};

/// One game's search as it stands, without the leaves that wait.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_search_result {
    /// The action to play. Before the first simulation it is the policy's first choice.
    pub action: i32,
    /// The simulations so far, with those that a step has kept.
    pub simulations: u32,
    /// For the player to move: the mean of the position's own value and those of all simulations.
    pub value: f64,
    pub reserved: [u64; 6],
}

/// What a search knows of an action that it has visited.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct rowbits_search_candidate {
    pub action: i32,
    /// The simulations that began with it.
    pub visits: u32,
    /// Their mean value, for the player to move.
    pub q: f64,
    /// Its prior, with any Dirichlet noise.
    pub prior: f32,
    pub reserved: [u32; 7],
}

impl From<Root<'_>> for rowbits_search_result {
    fn from(root: Root<'_>) -> Self {
        let (action, simulations) = (root.action() as i32, root.simulations());
        Self { action, simulations, value: root.value(), reserved: [0; 6] }
    }
}

impl From<Candidate> for rowbits_search_candidate {
    fn from(Candidate { action, visits, q, prior }: Candidate) -> Self {
        Self { action: action as i32, visits, q, prior, reserved: [0; 7] }
    }
}

/// An array for a list, its capacity, and where the list's length goes.
type List<T> = (*mut T, usize, *mut usize);

/// # Safety
///
/// As for [`write_row`].
pub(crate) unsafe fn target(root: Root<'_>, out: *mut f32, len: usize) -> Checked<()> {
    // SAFETY: passed on to the caller.
    unsafe { write_row(out, len, |row| Ok(root.write_policy(row)?)) }
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn candidates(
    root: Root<'_>,
    out: List<rowbits_search_candidate>,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, || root.candidates().map(Into::into)) }
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn principal_variation(root: Root<'_>, out: List<i32>) -> Checked<()> {
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, || root.principal_variation().map(|action| action as i32)) }
}

/// # Safety
///
/// As for [`write_list`].
pub(crate) unsafe fn table(root: Root<'_>, moves: usize, out: List<c_char>) -> Checked<()> {
    let text = root.table(moves).to_string();
    // SAFETY: passed on to the caller.
    unsafe { write_list(out, || text.bytes().chain([0]).map(|byte| byte as c_char)) }
}

/// Writes the items, if they fit, and their number. Null with no capacity asks only for the number.
///
/// # Safety
///
/// As for [`array_out`] and [`output`].
unsafe fn write_list<T, I: Iterator<Item = T>>(
    (out, capacity, len): List<T>,
    items: impl Fn() -> I,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    let (len, count) = (unsafe { output(len) }?, items().count());
    if !out.is_null() || capacity != 0 {
        // SAFETY: passed on to the caller.
        let out = unsafe { array_out(out, capacity) }?;
        require(count <= capacity, ROWBITS_ERROR_LENGTH)?;
        out.iter_mut().zip(items()).for_each(|(slot, item)| _ = slot.write(item));
    }
    len.set(count);
    Ok(())
}
