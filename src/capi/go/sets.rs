//! Point sets, and their conversion to and from a caller's arrays.

use core::ffi::c_char;
use std::string::ToString;

use super::types::*;
use crate::capi::common::{ROWBITS_PASS, backend, choice, rowbits_symmetry, to_symmetry};
use crate::capi::pointers::{
    array, array_out, exclusive, output, shared, text, write_only, write_text,
};
use crate::capi::status::{ROWBITS_ERROR_LENGTH, require, rowbits_status};
use crate::go::{Direction, PointSet, Size};

pub type rowbits_go_direction = i32;
pub const ROWBITS_GO_NORTH: rowbits_go_direction = 0;
pub const ROWBITS_GO_EAST: rowbits_go_direction = 1;
pub const ROWBITS_GO_SOUTH: rowbits_go_direction = 2;
pub const ROWBITS_GO_WEST: rowbits_go_direction = 3;

/// Reads a GTP name such as "Q16", or "pass".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_parse_move(
    width: i32,
    height: i32,
    name: *const c_char,
    mv: *mut rowbits_go_point,
) -> rowbits_status {
    call!({
        let mv = unsafe { output(mv) }?;
        mv.set(move_code(to_size(width, height)?.parse_move(unsafe { text(name) }?)?));
    })
}

/// Writes a move's GTP name. Five bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_move_name(
    width: i32,
    height: i32,
    mv: rowbits_go_point,
    name: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        let size = to_size(width, height)?;
        let mv = if mv == ROWBITS_PASS { to_move(mv)? } else { point_on(size, mv)?.into() };
        let written = size.name(mv).to_string();
        unsafe { write_text(name, capacity, &written) }?;
    })
}

/// Adds a point to a set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_insert(
    set: *mut rowbits_go_set,
    point: rowbits_go_point,
) -> rowbits_status {
    call!({
        let set = unsafe { exclusive(set) }?;
        *set = (set.points() | to_point(point)?.into()).into();
    })
}

/// Takes a point out of a set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_remove(
    set: *mut rowbits_go_set,
    point: rowbits_go_point,
) -> rowbits_status {
    call!({
        let set = unsafe { exclusive(set) }?;
        *set = (set.points() - to_point(point)?.into()).into();
    })
}

/// Whether a set holds a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_contains(
    set: *const rowbits_go_set,
    point: rowbits_go_point,
    contains: *mut bool,
) -> rowbits_status {
    call!({
        let (contains, set) = unsafe { (output(contains)?, shared(set)?) };
        contains.set(set.points().contains(to_point(point)?));
    })
}

/// The number of points in a set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_count(
    set: *const rowbits_go_set,
    count: *mut usize,
) -> rowbits_status {
    call!({
        let (count, set) = unsafe { (output(count)?, shared(set)?) };
        count.set(set.points().len());
    })
}

/// The first point that `rowbits_go_set_to_points` lists, such as a chain's last liberty, or
/// ROWBITS_NONE. It need not be the first in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_first(
    set: *const rowbits_go_set,
    point: *mut rowbits_go_point,
) -> rowbits_status {
    call!({
        let (point, set) = unsafe { (output(point)?, shared(set)?) };
        point.set(point_code(set.points().first()));
    })
}

/// Whether every point of `a` is in `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_is_subset(
    a: *const rowbits_go_set,
    b: *const rowbits_go_set,
    is_subset: *mut bool,
) -> rowbits_status {
    call!({
        let (is_subset, a, b) = unsafe { (output(is_subset)?, shared(a)?, shared(b)?) };
        is_subset.set(a.points().is_subset(&b.points()));
    })
}

/// A member chosen uniformly by 64 random bits, of which the high ones decide, or ROWBITS_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_pick(
    set: *const rowbits_go_set,
    random: u64,
    point: *mut rowbits_go_point,
) -> rowbits_status {
    call!({
        let (point, set) = unsafe { (output(point)?, shared(set)?) };
        point.set(point_code(set.points().pick(random)));
    })
}

/// The points in both sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_and(
    a: *const rowbits_go_set,
    b: *const rowbits_go_set,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, a, b) = unsafe { (output(out)?, shared(a)?, shared(b)?) };
        out.set((a.points() & b.points()).into());
    })
}

/// The points in either set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_or(
    a: *const rowbits_go_set,
    b: *const rowbits_go_set,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, a, b) = unsafe { (output(out)?, shared(a)?, shared(b)?) };
        out.set((a.points() | b.points()).into());
    })
}

/// The points in just one of the sets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_xor(
    a: *const rowbits_go_set,
    b: *const rowbits_go_set,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, a, b) = unsafe { (output(out)?, shared(a)?, shared(b)?) };
        out.set((a.points() ^ b.points()).into());
    })
}

/// The points in `a` and not in `b`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_minus(
    a: *const rowbits_go_set,
    b: *const rowbits_go_set,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, a, b) = unsafe { (output(out)?, shared(a)?, shared(b)?) };
        out.set((a.points() - b.points()).into());
    })
}

/// The points of a board that are not in the set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_complement(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, set) = unsafe { (output(out)?, shared(set)?) };
        out.set(set.points().complement(to_size(width, height)?).into());
    })
}

/// The set moved one step. North is towards y = 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_shift(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    direction: rowbits_go_direction,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (size, direction) = (to_size(width, height)?, choice(&Direction::ALL, direction)?);
        let (out, set) = unsafe { (output(out)?, shared(set)?) };
        out.set(set.points().shifted(size, direction).into());
    })
}

/// The set moved `dx` columns to the right and `dy` rows down. Negative distances go left and up.
/// Points that start or end off the board are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_shift_by(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    dx: i32,
    dy: i32,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let size = to_size(width, height)?;
        let (out, set) = unsafe { (output(out)?, shared(set)?) };
        out.set(set.points().shifted_by(size, dx, dy).into());
    })
}

/// The set and its neighbours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_dilate(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let size = to_size(width, height)?;
        let (out, set) = unsafe { (output(out)?, shared(set)?) };
        out.set(set.points().dilated(size).into());
    })
}

/// The set's points whose neighbours are all in the set too. The edge of the board wears nothing away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_erode(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let size = to_size(width, height)?;
        let (out, set) = unsafe { (output(out)?, shared(set)?) };
        out.set(set.points().eroded(size).into());
    })
}

/// The points of `region` that are joined within it to one of `seeds`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_flood(
    region: *const rowbits_go_set,
    seeds: *const rowbits_go_set,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (region, seeds) =
            (unsafe { shared(region) }?.points(), unsafe { shared(seeds) }?.points());
        unsafe { output(out) }?.set(region.flood_with(backend(), &seeds).into());
    })
}

/// The set's image under a symmetry of the board.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_transform(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    symmetry: rowbits_symmetry,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (size, symmetry) = (to_size(width, height)?, to_symmetry(symmetry)?);
        let (out, set) = unsafe { (output(out)?, shared(set)?) };
        out.set(set.points().transformed(size, symmetry).into());
    })
}

/// Writes the set as a diagram, with X for its points. 2048 bytes hold any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_print(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    text: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        let diagram = unsafe { shared(set) }?.points().display(to_size(width, height)?).to_string();
        unsafe { write_text(text, capacity, &diagram) }?;
    })
}

/// The points whose cell equals `value`. There are width x height cells, in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_from_cells(
    width: i32,
    height: i32,
    cells: *const u8,
    len: usize,
    value: u8,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (size, cells) = (to_size(width, height)?, unsafe { array(cells, len) }?);
        let out = unsafe { output(out) }?;
        out.set(PointSet::from_cells(size, cells, |&cell| cell == value)?.into());
    })
}

/// Writes 1 or 0 to each of width x height cells, in reading order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_to_cells(
    set: *const rowbits_go_set,
    width: i32,
    height: i32,
    cells: *mut u8,
    len: usize,
) -> rowbits_status {
    call!({
        let (set, size) = (unsafe { shared(set) }?.points(), to_size(width, height)?);
        let mut found = [0; Size::MAX.area()];
        set.write_cells(size, &mut found[..len.min(size.area())], 1, 0)?;
        require(len == size.area(), ROWBITS_ERROR_LENGTH)?;
        unsafe { write_only(cells, len) }?.push(&found[..len]);
    })
}

/// The set with these rows, from the top. Bit x of a row is column x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_from_rows(
    rows: *const u32,
    len: usize,
    out: *mut rowbits_go_set,
) -> rowbits_status {
    call!({
        let (out, rows) = unsafe { (output(out)?, array(rows, len)?) };
        out.set(PointSet::from_rows(rows)?.into());
    })
}

/// Writes the first `len` rows, which must hold the whole set. 21 always do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_set_to_rows(
    set: *const rowbits_go_set,
    rows: *mut u32,
    len: usize,
) -> rowbits_status {
    call!({
        let all = unsafe { shared(set) }?.points().to_rows();
        require(all.iter().skip(len).all(|&row| row == 0), ROWBITS_ERROR_LENGTH)?;
        for (y, row) in unsafe { array_out(rows, len) }?.iter_mut().enumerate() {
            row.write(all.get(y).copied().unwrap_or(0));
        }
    })
}
