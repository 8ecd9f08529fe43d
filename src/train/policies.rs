//! One game's policies and root values, at 16 bits for a probability.

use alloc::{boxed::Box, collections::TryReserveError, vec::Vec};
use core::hint::black_box;

use super::error::TrainError;
use crate::common::memory::with_room;
use crate::go::Size;
use crate::search::{Episode, WholeGame};

/// A code is a float without a sign, with 5 bits of exponent and 11 of fraction. So it is within
/// 1 part in 4,096 of its probability, down to 2^-31, whose `f32` has these bits. That and less is 0.
const ZERO_BITS: u32 = (127 - 31) << 23;
const DROPPED_BITS: u32 = 12;
const ONE: u16 = encode(1.0);
/// How far a policy's sum may be from 1. One that was made in `bfloat16` is off by up to half of this.
const ROUNDING: f32 = 1.0 / 64.0;
/// For any row's actions. A remainder by it is cheaper than a bounds check.
const ROOM: usize = (Size::MAX.area() + 1).next_power_of_two();

const fn encode(probability: f32) -> u16 {
    let rounded = probability.abs().to_bits() + (1 << (DROPPED_BITS - 1));
    (rounded.saturating_sub(ZERO_BITS) >> DROPPED_BITS) as u16
}

fn decode(code: u16) -> f32 {
    f32::from_bits(if code == 0 { 0 } else { ((code as u32) << DROPPED_BITS) + ZERO_BITS })
}

/// Sixteen sums side by side become vector code. A single one must add in order.
fn sum_of(numbers: &[f32]) -> f32 {
    let (chunks, rest) = numbers.as_chunks::<16>();
    let sums = chunks
        .iter()
        .fold([0.0; 16], |sums, chunk| core::array::from_fn(|at| sums[at] + chunk[at]));
    sums.iter().chain(rest).sum()
}

#[derive(Clone, Copy)]
struct Row {
    value: f32,
    /// Where its codes end.
    end: u32,
}

pub(super) struct Policies {
    rows: Box<[Row]>,
    /// A row has a code for each action or, if that is shorter, pairs of an action and its code.
    codes: Box<[u16]>,
    /// The number of each row's move. It is empty if the rows are those of the game's last moves.
    moves: Box<[u32]>,
}

impl Policies {
    /// The trained rows of an episode whose lengths agree.
    pub(super) fn new<G: WholeGame>(episode: &Episode<G>) -> Result<Self, TrainError> {
        let Episode { game, policy, values, trained, .. } = episode;
        let (actions, kept) = (game.action_count(), (0..values.len()).filter(|&row| trained[row]));
        let count = kept.clone().count();
        u32::try_from(count * actions).map_err(|_| TrainError::Memory)?;
        let (mut rows, mut codes) = (with_room(count)?, with_room(count * actions)?);
        for row in kept.clone() {
            let (policy, value) = (&policy[row * actions..][..actions], values[row]);
            if !policy.iter().fold(true, |all, &share| all & (share >= 0.0)) {
                return Err(TrainError::NegativePolicy { row });
            }
            let sum = sum_of(policy);
            if (sum - 1.0).abs() > ROUNDING {
                return Err(TrainError::PolicySum { row, sum });
            }
            if !value.is_finite() {
                return Err(TrainError::Value { row });
            }
            let dense = policy.iter().map(|share| encode(share.min(1.0)));
            let sparse = (0..).zip(dense.clone()).filter(|&(_, code)| code != 0);
            match 2 * sparse.clone().count() < actions {
                true => codes.extend(sparse.flat_map(<[u16; 2]>::from)),
                false => codes.extend(dense),
            }
            rows.push(Row { value, end: codes.len() as u32 });
        }
        let moves = kept.filter(|_| count < values.len()).map(|row| (episode.start() + row) as u32);
        Ok(Self { rows: rows.into(), codes: codes.into(), moves: moves.collect() })
    }

    /// The number of a row's move, from 0, in a game of so many moves.
    pub(super) fn move_of(&self, row: usize, moves: usize) -> usize {
        self.moves.get(row).map_or(moves - self.len() + row, |&number| number as usize)
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.rows) + size_of_val(&*self.codes) + size_of_val(&*self.moves)
    }

    pub(super) fn value(&self, row: usize) -> f32 {
        self.rows[row].value
    }

    /// Reads a code from each of a row's cache lines. Done for many rows in turn, the waits for memory overlap.
    pub(super) fn fetch(&self, row: usize) {
        black_box(self.codes_of(row).iter().step_by(32).fold(0, |all, code| all | code));
    }

    /// Writes each action's probability at its entry of `places`.
    pub(super) fn write_policy(&self, row: usize, places: &[u16], out: &mut [f32]) {
        let codes = self.codes_of(row);
        if codes.len() == out.len() {
            // The codes move one by one, and are then decoded in vectors.
            let mut turned = [0; ROOM];
            for (&place, &code) in places.iter().zip(codes) {
                turned[usize::from(place) % ROOM] = code;
            }
            out.iter_mut().zip(&turned).for_each(|(share, &code)| *share = decode(code));
        } else {
            out.fill(0.0);
            for &[action, code] in codes.as_chunks().0 {
                out[usize::from(places[usize::from(action)])] = decode(code);
            }
        }
    }

    /// For each row its value, its number of codes and those codes, all little-endian. Then any moves' numbers.
    pub(super) fn pack(&self) -> Result<(Vec<u8>, Vec<u8>), TryReserveError> {
        let mut bytes = with_room(self.heap_bytes())?;
        for row in 0..self.len() {
            let codes = self.codes_of(row);
            bytes.extend(self.value(row).to_le_bytes());
            bytes.extend((codes.len() as u16).to_le_bytes());
            bytes.extend(codes.iter().flat_map(|code| code.to_le_bytes()));
        }
        Ok((bytes, self.moves.iter().flat_map(|number| number.to_le_bytes()).collect()))
    }

    /// None if the bytes are not one row or more, of a game with so many actions and moves.
    pub(super) fn unpack(
        (mut bytes, numbers): (&[u8], &[u8]),
        actions: usize,
        game_moves: usize,
    ) -> Result<Option<Self>, TryReserveError> {
        const HEADER: usize = 6;
        let (mut rows, mut codes) = (with_room(bytes.len() / HEADER)?, with_room(bytes.len() / 2)?);
        let mut read_row = |bytes: &mut &[u8]| {
            let header = bytes.split_off(..HEADER)?;
            let value = f32::from_le_bytes(*header.first_chunk()?);
            let (count, first) =
                (usize::from(u16::from_le_bytes(*header.last_chunk()?)), codes.len());
            let words = bytes.split_off(..2 * count)?.as_chunks().0;
            codes.extend(words.iter().copied().map(u16::from_le_bytes));
            rows.push(Row { value, end: u32::try_from(codes.len()).ok()? });
            (value.is_finite() && is_row(&codes[first..], actions)).then_some(())
        };
        while !bytes.is_empty() {
            if read_row(&mut bytes).is_none() {
                return Ok(None);
            }
        }
        let moves: Box<[u32]> =
            numbers.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let fits = (1..=game_moves).contains(&rows.len())
            && [0, 4 * rows.len()].contains(&numbers.len())
            && moves.iter().all(|&number| (number as usize) < game_moves);
        Ok(fits.then(|| Self { rows: rows.into(), codes: codes.into(), moves }))
    }

    fn codes_of(&self, row: usize) -> &[u16] {
        let start = row.checked_sub(1).map_or(0, |before| self.rows[before].end);
        &self.codes[start as usize..self.rows[row].end as usize]
    }
}

fn is_row(codes: &[u16], actions: usize) -> bool {
    if codes.len() == actions {
        return codes.iter().all(|&code| code <= ONE);
    }
    let (pairs, rest) = codes.as_chunks();
    rest.is_empty() && pairs.iter().all(|&[at, code]| usize::from(at) < actions && code <= ONE)
}
