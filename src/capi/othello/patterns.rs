//! Othello's pattern features.

use alloc::{boxed::Box, vec::Vec};

use super::types::{checked_boards, rowbits_othello_board, to_square};
use crate::capi::common::{backend, choice};
use crate::capi::pointers::{Span, apart, array, array_out, free, output, shared};
use crate::capi::status::*;
use crate::othello::{Images, Indices, Patterns, Side, Square, Weights};
use crate::simd::on_backend;
use crate::{AnyBackend, LengthError};

/// Up to 64 lists of squares, each read as a base-3 index. A list's first square is the lowest
/// digit: 0 empty, 1 own, 2 the opponent's. It takes 256 KB, never changes, and threads may share it.
pub struct rowbits_othello_patterns(Patterns);

/// An evaluation's weights, checked once. They never change, and threads may share them.
pub struct rowbits_othello_weights(Weights);

/// A list of squares.
#[repr(C)]
pub struct rowbits_othello_list {
    /// From 1 to 10.
    pub len: i32,
    pub squares: [i32; 10],
    /// 1 to add each image under the symmetries that covers other squares, or 0. Images share a
    /// table of weights.
    pub all_images: i32,
}

/// One board's index for each list, and then zeros.
#[repr(C)]
pub struct rowbits_othello_indices {
    pub values: [u16; 64],
}

impl rowbits_othello_list {
    fn checked(&self) -> Checked<(Vec<Square>, Images)> {
        let squares =
            self.squares.get(..self.len as usize).ok_or(Refusal(ROWBITS_ERROR_ARGUMENT))?;
        let images = choice(&[Images::One, Images::All], self.all_images)?;
        Ok((squares.iter().map(|&square| to_square(square)).collect::<Checked<_>>()?, images))
    }
}

const fn mover(by_own: bool) -> Side {
    if by_own { Side::Own } else { Side::Opponent }
}

/// The patterns of `count` lists. Free them with `rowbits_othello_patterns_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_new(
    lists: *const rowbits_othello_list,
    count: usize,
    patterns: *mut *mut rowbits_othello_patterns,
) -> rowbits_status {
    call!({
        let lists = unsafe { array(lists, count) }?.iter().map(rowbits_othello_list::checked);
        let made = Patterns::new(lists.collect::<Checked<Vec<_>>>()?)
            .map_err(|_| Refusal(ROWBITS_ERROR_ARGUMENT))?;
        unsafe { output(patterns) }?.set(Box::into_raw(Box::new(rowbits_othello_patterns(made))));
    })
}

/// The usual 46 lines, diagonals, edges and corners. Free them with
/// `rowbits_othello_patterns_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_standard(
    patterns: *mut *mut rowbits_othello_patterns,
) -> rowbits_status {
    call!({
        let patterns = unsafe { output(patterns) }?;
        patterns.set(Box::into_raw(Box::new(rowbits_othello_patterns(Patterns::standard()))));
    })
}

/// Frees patterns. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_free(
    patterns: *mut rowbits_othello_patterns,
) -> rowbits_status {
    call!({
        unsafe { free(patterns) }?;
    })
}

/// The number of lists, with their images, and of the weights in all their tables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_counts(
    patterns: *const rowbits_othello_patterns,
    lists: *mut usize,
    weights: *mut usize,
) -> rowbits_status {
    call!({
        let (patterns, lists, weights) =
            unsafe { (&shared(patterns)?.0, output(lists)?, output(weights)?) };
        lists.set(patterns.lists().len());
        weights.set(patterns.weight_count());
    })
}

/// The squares of list number `index`, and where its table of 3^len weights starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_list(
    patterns: *const rowbits_othello_patterns,
    index: usize,
    list: *mut rowbits_othello_list,
    offset: *mut usize,
) -> rowbits_status {
    call!({
        let (patterns, list, offset) =
            unsafe { (&shared(patterns)?.0, output(list)?, output(offset)?) };
        let found = patterns.lists().nth(index).ok_or(Refusal(ROWBITS_ERROR_ARGUMENT))?;
        let squares =
            core::array::from_fn(|place| found.get(place).map_or(0, |at| at.index() as i32));
        list.set(rowbits_othello_list { len: found.len() as i32, squares, all_images: 0 });
        offset.set(patterns.offsets()[index] as usize);
    })
}

/// For each of the `count` weights, the place of its mirror image, such as a row read backwards. A
/// weight without another image has its own place, and one with several has the lowest of them. For
/// a symmetric evaluation, give each weight the value at the lesser of its place and that one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_mirrors(
    patterns: *const rowbits_othello_patterns,
    mirrors: *mut u32,
    count: usize,
) -> rowbits_status {
    call!({
        let patterns = &unsafe { shared(patterns) }?.0;
        LengthError::check(patterns.weight_count(), count)?;
        for (out, mirror) in
            unsafe { array_out(mirrors, count) }?.iter_mut().zip(patterns.mirrors())
        {
            out.write(mirror);
        }
    })
}

/// A board's indices, from the side of the player to move. For the other, exchange its two words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_indices(
    patterns: *const rowbits_othello_patterns,
    board: rowbits_othello_board,
    out: *mut rowbits_othello_indices,
) -> rowbits_status {
    call!({
        let (out, patterns) = unsafe { (output(out.cast())?, shared(patterns)?) };
        out.set(patterns.0.indices_with(backend(), board.checked()?).0);
    })
}

/// The indices after a move and its flips, from the same side as before. `by_own` if the mover is
/// the player whose discs count 1. `out` may be `indices`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_after(
    patterns: *const rowbits_othello_patterns,
    indices: *const rowbits_othello_indices,
    by_own: bool,
    square: i32,
    flips: u64,
    out: *mut rowbits_othello_indices,
) -> rowbits_status {
    call!({
        let before = Indices(unsafe { shared(indices) }?.values);
        let after = unsafe { shared(patterns) }?.0.after_with(
            backend(),
            &before,
            mover(by_own),
            to_square(square)?,
            flips.into(),
        );
        unsafe { output(out.cast()) }?.set(after.0);
    })
}

/// Both players' indices after a move. `both` and `out` are arrays of two, with those of the player to
/// move first, so for a pass, exchange them. `out` may be `both`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_after_both(
    patterns: *const rowbits_othello_patterns,
    both: *const rowbits_othello_indices,
    square: i32,
    flips: u64,
    out: *mut rowbits_othello_indices,
) -> rowbits_status {
    call!({
        let (patterns, &[first, second]) = unsafe { (shared(patterns)?, shared(both.cast())?) };
        let both = [Indices(first), Indices(second)];
        let [first, second] =
            patterns.0.after_both_with(backend(), &both, to_square(square)?, flips.into());
        unsafe { output(out.cast()) }?.set([first.0, second.0]);
    })
}

/// Writes each board's indices, one for each list. `len` is `count` times the number of lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_indices_each(
    patterns: *const rowbits_othello_patterns,
    boards: *const rowbits_othello_board,
    count: usize,
    out: *mut u16,
    len: usize,
) -> rowbits_status {
    call!({
        apart(&[Span::of(boards, count), Span::of(out, len)])?;
        let (patterns, boards) = unsafe { (&shared(patterns)?.0, checked_boards(boards, count)?) };
        LengthError::check(count.saturating_mul(patterns.lists().len()), len)?;
        for (&board, out) in boards
            .iter()
            .zip(unsafe { array_out(out, len) }?.chunks_mut(patterns.lists().len().max(1)))
        {
            let indices = patterns.indices_with(backend(), board);
            out.iter_mut().zip(indices.as_array()).for_each(|(slot, &index)| _ = slot.write(index));
        }
    })
}

/// The sum of each list's weight. An index beyond its table reads that table's last weight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_patterns_evaluate(
    patterns: *const rowbits_othello_patterns,
    indices: *const rowbits_othello_indices,
    weights: *const i16,
    len: usize,
    sum: *mut i32,
) -> rowbits_status {
    call!({
        let (indices, weights) =
            (Indices(unsafe { shared(indices) }?.values), unsafe { array(weights, len) }?);
        let (sum, patterns) = unsafe { (output(sum)?, shared(patterns)?) };
        sum.set(patterns.0.evaluate_with(backend(), &indices, weights)?);
    })
}

/// Copies the `len` weights of these patterns' tables. Free them with `rowbits_othello_weights_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_weights_new(
    patterns: *const rowbits_othello_patterns,
    values: *const i16,
    len: usize,
    weights: *mut *mut rowbits_othello_weights,
) -> rowbits_status {
    call!({
        let (patterns, values, weights) =
            unsafe { (shared(patterns)?, array(values, len)?, output(weights)?) };
        LengthError::check(patterns.0.weight_count(), len)?;
        weights.set(Box::into_raw(Box::new(rowbits_othello_weights(Weights::new(
            &patterns.0,
            values,
        )?))));
    })
}

/// Frees weights. Null is allowed.
/// cbindgen:prefix=extern
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_weights_free(
    weights: *mut rowbits_othello_weights,
) -> rowbits_status {
    call!({
        unsafe { free(weights) }?;
    })
}

/// `rowbits_othello_patterns_evaluate`, directly, with weights that were checked once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_direct_value(
    weights: *const rowbits_othello_weights,
    indices: *const rowbits_othello_indices,
) -> i32 {
    let (Ok(weights), Ok(indices)) = (unsafe { (shared(weights), shared(indices)) }) else {
        return 0;
    };
    let b = backend();
    on_backend!(b: AnyBackend, |s| weights.0.value_with(s, &Indices(indices.values)))
}

/// The value of the indices that `rowbits_othello_patterns_after` would give, from the same side as
/// `parent`. A square that is not from 0 to 63 gives 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_othello_direct_child_value(
    patterns: *const rowbits_othello_patterns,
    parent: *const rowbits_othello_indices,
    by_own: bool,
    square: i32,
    flips: u64,
    weights: *const rowbits_othello_weights,
) -> i32 {
    let (Ok(patterns), Ok(parent), Ok(square), Ok(weights)) =
        (unsafe { (shared(patterns), shared(parent), to_square(square), shared(weights)) })
    else {
        return 0;
    };
    let b = backend();
    // The indices are copied to align them. Inside the back end that takes no trip through memory.
    on_backend!(b: AnyBackend, |s, parent, by_own, square, flips| {
        patterns.0.child_value_with(s, &Indices(parent.values), mover(by_own), square, flips.into(), &weights.0)
    })
}
