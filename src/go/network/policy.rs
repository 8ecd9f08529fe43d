//! Policies of any element type, to and from a network's view. `src/priors/turn.rs` has the same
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
fn copy_rows<T: Copy>(
    size: Size,
    symmetry: Symmetry,
    (from, from_stride): (&[T], usize),
    (to, to_stride): (&mut [T], usize),
) {
    // A row's image is a line of `from`: where it starts, and the step between its elements.
    let (line_stride, step, lines_reversed, backwards) = if symmetry.transposes() {
        (1, from_stride, symmetry.mirrors_x(), symmetry.mirrors_y())
    } else {
        (from_stride, 1, symmetry.mirrors_y(), symmetry.mirrors_x())
    };
    let (width, height) = (size.width(), size.height());
    for y in 0..height {
        let line = &from[line_stride * if lines_reversed { height - 1 - y } else { y }..];
        let row = &mut to[y * to_stride..][..width];
        // Each case is a loop of its own, with a step that the compiler knows.
        match (step == 1, backwards) {
            (true, false) => row.copy_from_slice(&line[..width]),
            (true, true) => gather(row.iter_mut().rev(), line, 1),
            (false, false) => gather(row.iter_mut(), line, from_stride),
            (false, true) => gather(row.iter_mut().rev(), line, from_stride),
        }
    }
}

#[inline(always)]
fn gather<'a, T: Copy + 'a>(
    row: impl ExactSizeIterator<Item = &'a mut T>,
    line: &[T],
    step: usize,
) {
    let line = &line[..(row.len() - 1) * step + 1];
    for (index, slot) in row.enumerate() {
        *slot = line[index * step];
    }
}
