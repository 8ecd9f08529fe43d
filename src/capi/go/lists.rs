//! Point sets to and from lists.

use wide::u8x16;

use super::types::*;
use crate::capi::common::backend;
use crate::capi::pointers::{array, array_out, output, shared, write_list};
use crate::capi::status::{
    Checked, ROWBITS_ERROR_LENGTH, ROWBITS_ERROR_POINT, Refusal, require, rowbits_status,
};
use crate::go::{PointSet, Size};

/// The distance between the codes of a point and of the one below it.
const STRIDE: usize = 32;
const ROWS: usize = Size::MAX.height();

/// The order in which a set's iterator visits the rows. Programs that draw from the list with a seed
/// depend on it, although none is promised.
const ROW_ORDER: [usize; ROWS] =
    [0, 8, 16, 2, 10, 18, 4, 12, 20, 6, 14, 1, 9, 17, 3, 11, 19, 5, 13, 7, 15];

/// Setting a bit must wait for the last change to its word. So a long list marks one byte for each
/// point, which waits for nothing, and the bytes become bits 16 at a time.
fn set_of(codes: &[rowbits_go_point]) -> Checked<PointSet> {
    if codes.len() < 24 {
        return codes.iter().map(|&code| to_point(code)).collect();
    }
    let mut marks = [0; STRIDE * ROWS];
    let mut mark = |code: &rowbits_go_point| {
        let found = marks.get_mut(code.cast_unsigned() as usize);
        found.map(|mark| *mark = u8::MAX).ok_or(Refusal(ROWBITS_ERROR_POINT))
    };
    // Eights are unrolled.
    let (eights, rest) = codes.as_chunks::<8>();
    for eight in eights {
        eight.iter().try_for_each(&mut mark)?;
    }
    rest.iter().try_for_each(mark)?;
    let (halves, mut rows) = (marks.as_chunks::<16>().0, [0; ROWS]);
    for (row, [left, right]) in rows.iter_mut().zip(halves.as_chunks().0) {
        *row = u8x16::from(*left).to_bitmask() | u8x16::from(*right).to_bitmask() << 16;
    }
    Ok(PointSet::from_rows(&rows)?)
}

/// # Safety
///
/// As for [`write_list`].
#[inline(always)]
unsafe fn write_numbers(
    numbers: &[u16],
    out: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> Checked<()> {
    // SAFETY: passed on to the caller.
    unsafe {
        write_list(
            (numbers.iter().map(|&number| number.into()), numbers.len()),
            out,
            capacity,
            count,
        )
    }
}

/// The set of a list of points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_from_points(
    points: *const rowbits_go_point,
    len: usize,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (points, out) = unsafe { (array(points, len)?, output(out)?) };
        out.set(set_of(points)?.into());
    })
}

/// Lists a set's points, in no stated order. A capacity of ROWBITS_GO_MAX_POINTS holds any set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_to_points(
    set: *const rowbits_go_set,
    points: *mut rowbits_go_point,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (set, room) = (unsafe { shared(set) }?.points(), &mut [0; _]);
        unsafe { write_numbers(set.list(ROW_ORDER, STRIDE, room), points, capacity, count) }?;
    })
}

/// Lists y * width + x for each point, in rising order: its place in a policy, and its action. Points
/// off the board are left out, and the pass is not added. A capacity of width x height holds any set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_to_indices(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    indices: *mut i32,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (set, size) = (unsafe { shared(set) }?.points(), to_size(width, height)?);
        unsafe { write_numbers(set.list_indices(size, &mut [0; _]), indices, capacity, count) }?;
    })
}

/// Lists a set's connected parts, in no stated order. A capacity of 221 holds any list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_components(
    set: *const rowbits_go_set,
    parts: *mut rowbits_go_set,
    capacity: usize,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (set, count) = unsafe { (shared(set)?.points(), output(count)?) };
        let found = set.components_with(backend());
        // A refusal must write nothing, so the parts are counted first unless they surely fit.
        let most = set.len().min(Size::MAX.area().div_ceil(2));
        let room = if most <= capacity { most } else { found.clone().count() };
        require(room <= capacity, ROWBITS_ERROR_LENGTH)?;
        let slots = unsafe { array_out(parts, room) }?.iter_mut().zip(found);
        count.set(slots.map(|(slot, part)| slot.write(part.into())).count());
    })
}
