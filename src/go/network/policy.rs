//! Policies of any element type, to and from a network's view. `src/network/priors/turn.rs` has the same
//! turn for the softmax, where it knows that the elements are `f32`.

use super::{Layout, PlaneError};
use crate::go::Size;
use crate::{LengthError, Symmetry};

impl Layout {
    /// Maps a policy over a board of `size` to the network's view of it under `symmetry`. Both
    /// have one element a point in reading order, then the pass. Padding gets `T::default()`.
    ///
    /// # Errors
    ///
    /// If the board does not fit, or a slice has the wrong length.
    pub fn policy_to_network<T: Copy + Default>(
        self,
        size: Size,
        symmetry: Symmetry,
        policy: &[T],
        network: &mut [T],
    ) -> Result<(), PlaneError> {
        self.check_policies(size, symmetry, policy.len(), network.len())?;
        let image = size.transformed(symmetry);
        if image != self.size {
            network.fill(T::default());
        }
        copy_points(
            image,
            symmetry.inverse(),
            (policy, size.width()),
            (network, self.size.width()),
        );
        network[self.size.area()] = policy[size.area()];
        Ok(())
    }

    /// The reverse of [`policy_to_network`](Self::policy_to_network): takes the output for an
    /// input written under `symmetry` back to the real board.
    ///
    /// # Errors
    ///
    /// If the board does not fit, or a slice has the wrong length.
    pub fn policy_from_network<T: Copy>(
        self,
        size: Size,
        symmetry: Symmetry,
        network: &[T],
        policy: &mut [T],
    ) -> Result<(), PlaneError> {
        self.check_policies(size, symmetry, policy.len(), network.len())?;
        copy_points(size, symmetry, (network, self.size.width()), (policy, size.width()));
        policy[size.area()] = network[self.size.area()];
        Ok(())
    }

    #[inline]
    fn check_policies(
        self,
        size: Size,
        symmetry: Symmetry,
        policy_len: usize,
        network_len: usize,
    ) -> Result<(), PlaneError> {
        self.check_fits(size.transformed(symmetry))?;
        LengthError::check(size.area() + 1, policy_len)?;
        Ok(LengthError::check(self.size.area() + 1, network_len)?)
    }
}

/// Gives each point of a board in `to` the value of its image in `from`. Each slice comes with
/// the distance between its rows.
fn copy_points<T: Copy>(
    size: Size,
    symmetry: Symmetry,
    (from, from_stride): (&[T], usize),
    (to, to_stride): (&mut [T], usize),
) {
    if symmetry == Symmetry::Identity && [from_stride, to_stride] == [size.width(); 2] {
        return to[..size.area()].copy_from_slice(&from[..size.area()]);
    }
    // The usual sizes get their rows unrolled, with no bounds to check.
    match (size, from_stride, to_stride) {
        (Size::S19, 19, 19) => copy_rows(Size::S19, symmetry, (from, 19), (to, 19)),
        (Size::S9, 9, 9) => copy_rows(Size::S9, symmetry, (from, 9), (to, 9)),
        _ => copy_rows(size, symmetry, (from, from_stride), (to, to_stride)),
    }
}

#[inline(always)]
fn copy_rows<T: Copy>(size: Size, symmetry: Symmetry, from: (&[T], usize), to: (&mut [T], usize)) {
    let (mirrors_x, mirrors_y) = (symmetry.mirrors_x(), symmetry.mirrors_y());
    match (symmetry.transposes(), mirrors_x, mirrors_y) {
        (false, false, _) => copy_lines::<T, false, false>(size, mirrors_y, from, to),
        (false, true, _) => copy_lines::<T, false, true>(size, mirrors_y, from, to),
        (true, _, false) => copy_lines::<T, true, false>(size, mirrors_x, from, to),
        (true, _, true) => copy_lines::<T, true, true>(size, mirrors_x, from, to),
    }
}

/// Fills each row of `to` from a row or a column of `from`, which may be read `BACKWARDS`.
#[inline(always)]
fn copy_lines<T: Copy, const COLUMNS: bool, const BACKWARDS: bool>(
    size: Size,
    last_line_first: bool,
    (from, from_stride): (&[T], usize),
    (to, to_stride): (&mut [T], usize),
) {
    let (width, height) = (size.width(), size.height());
    let (between_lines, step) = if COLUMNS { (1, from_stride) } else { (from_stride, 1) };
    for y in 0..height {
        let start = between_lines * if last_line_first { height - 1 - y } else { y };
        let line = &from[start..][..(width - 1) * step + 1];
        for (x, slot) in to[y * to_stride..][..width].iter_mut().enumerate() {
            *slot = line[step * if BACKWARDS { width - 1 - x } else { x }];
        }
    }
}
