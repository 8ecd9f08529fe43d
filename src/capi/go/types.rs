//! Go's values as C holds them.

use core::mem::MaybeUninit;

use crate::capi::common::{ROWBITS_NONE, ROWBITS_PASS};
use crate::capi::pointers::{Out, exclusive, output, shared};
use crate::capi::status::{
    Checked, ROWBITS_ERROR_POINT, ROWBITS_ERROR_UNINITIALIZED, Refusal, require,
};
use crate::go::{Move, Point, PointSet, Position, Size};

/// A point, made by ROWBITS_GO_POINT(x, y). Where a move is meant it may be ROWBITS_PASS.
pub type rowbits_go_point = i32;

/// A set of points. All zeros is the empty set; otherwise its layout is private. A call
/// that takes a board's size ignores the points that lie off that board.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct rowbits_go_set {
    opaque: [u64; 8],
}

/// Stones, turn, ko, prisoners and hash. Copy it freely within one process, once
/// `rowbits_go_position_init` or another call has filled it in. Compare it with `rowbits_go_equal`,
/// not `memcmp`. To store it, pack it.
#[repr(C)]
pub struct rowbits_go_position {
    opaque: [u64; 40],
}

/// What a `rowbits_go_position` starts with.
#[repr(C)]
pub(super) struct Tagged {
    /// First, so that its vectors are as well aligned as the caller's memory.
    position: MaybeUninit<Position>,
    tag: u64,
}

const TAG: u64 = u64::from_be_bytes(*b"rowbits\x01");

const _: () = assert!(
    size_of::<Tagged>() <= size_of::<rowbits_go_position>()
        && align_of::<Tagged>() <= align_of::<rowbits_go_position>()
);

impl From<Position> for Tagged {
    #[inline]
    fn from(position: Position) -> Self {
        Self { tag: TAG, position: MaybeUninit::new(position) }
    }
}

/// # Safety
///
/// As for [`shared`].
#[inline(always)]
pub(super) unsafe fn position_ref<'a>(
    pointer: *const rowbits_go_position,
) -> Checked<&'a Position> {
    // SAFETY: passed on to the caller; and only a position is ever written beside the tag.
    unsafe {
        let tagged = shared(pointer.cast::<Tagged>())?;
        require(tagged.tag == TAG, ROWBITS_ERROR_UNINITIALIZED)?;
        Ok(tagged.position.assume_init_ref())
    }
}

/// # Safety
///
/// As for [`exclusive`].
#[inline(always)]
pub(super) unsafe fn position_mut<'a>(
    pointer: *mut rowbits_go_position,
) -> Checked<&'a mut Position> {
    // SAFETY: as above.
    unsafe {
        position_ref(pointer)?;
        Ok(exclusive(pointer.cast::<Tagged>())?.position.assume_init_mut())
    }
}

/// # Safety
///
/// As for [`output`].
pub(super) unsafe fn position_out(pointer: *mut rowbits_go_position) -> Checked<Out<Tagged>> {
    // SAFETY: passed on to the caller.
    unsafe { output(pointer.cast()) }
}

impl rowbits_go_set {
    /// Bits that stand for no point are dropped, so that any bytes make a valid set.
    #[inline]
    pub(super) fn points(&self) -> PointSet {
        PointSet(self.opaque) & Size::MAX.points()
    }
}

impl From<PointSet> for rowbits_go_set {
    #[inline]
    fn from(set: PointSet) -> Self {
        Self { opaque: set.0 }
    }
}

pub(super) fn to_size(width: i32, height: i32) -> Checked<Size> {
    Ok(Size::new(width as usize, height as usize)?)
}

#[inline(always)]
pub(super) fn to_point(code: rowbits_go_point) -> Checked<Point> {
    Point::new(code as usize % 32, code as usize / 32).ok_or(Refusal(ROWBITS_ERROR_POINT))
}

#[inline(always)]
pub(super) fn point_on(size: Size, code: rowbits_go_point) -> Checked<Point> {
    let point = to_point(code)?;
    require(size.contains(point), ROWBITS_ERROR_POINT).map(|()| point)
}

#[inline(always)]
pub(super) fn to_move(code: rowbits_go_point) -> Checked<Move> {
    if code == ROWBITS_PASS { Ok(Move::Pass) } else { to_point(code).map(Move::Play) }
}

pub(super) fn point_code(point: Option<Point>) -> rowbits_go_point {
    point.map_or(ROWBITS_NONE, |point| (32 * point.y() + point.x()) as rowbits_go_point)
}

pub(super) fn move_code(mv: Move) -> rowbits_go_point {
    if mv == Move::Pass { ROWBITS_PASS } else { point_code(mv.point()) }
}

pub(super) fn point_or_none(code: rowbits_go_point) -> Checked<Option<Point>> {
    (code != ROWBITS_NONE).then(|| to_point(code)).transpose()
}
