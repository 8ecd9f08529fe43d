//! One batch of samples, and writing it into the caller's buffers.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use super::entry::Entry;
use super::error::TrainError;
use super::facts::Target;
use super::game::Game;
use super::options::View;
use crate::go::Size;
use crate::network::outputs::{Shape, write_flags};
use crate::simd::Cells;
use crate::{AnyBackend, Color, Outputs, StepError, Symmetry};

/// The positions that are encoded before they are written. So few stay in the cache in between.
const CHUNK: usize = 32;

/// A sample that waits in a sampler.
pub(super) struct Made<G: Game> {
    pub(super) encoded: G::Encoded,
    /// With the size of its board. Both are there once it has been made.
    pub(super) target: Option<(Target, Size)>,
    /// The mover's points of the last board, and the opponent's.
    pub(super) owned: Option<[G::Set; 2]>,
}

impl<G: Game> Default for Made<G> {
    fn default() -> Self {
        Self { encoded: G::Encoded::default(), target: None, owned: None }
    }
}

enum Rows<'a, G: Game> {
    Made(Vec<&'a Made<G>>),
    /// Games of a buffer, each with a row.
    Drawn(Vec<(Arc<Entry<G>>, usize)>),
}

/// A batch from a [`Sampler`](super::Sampler) or a [`ReplayBuffer`](super::ReplayBuffer).
///
/// Its [`targets`](Self::targets) have the single numbers. The calls that write arrays take buffers with a row
/// for each sample, and write nothing if they are refused.
pub struct Samples<'a, G: Game> {
    view: View,
    targets: Vec<Target>,
    rows: Rows<'a, G>,
    /// Whether it was asked for.
    has_ownership: bool,
}

impl<'a, G: Game> Samples<'a, G> {
    pub(super) fn drawn(
        view: View,
        targets: Vec<Target>,
        rows: Vec<(Arc<Entry<G>>, usize)>,
        has_ownership: bool,
    ) -> Self {
        Self { view, targets, rows: Rows::Drawn(rows), has_ownership }
    }

    pub(super) fn made(
        view: View,
        targets: Vec<Target>,
        samples: Vec<&'a Made<G>>,
        has_ownership: bool,
    ) -> Self {
        Self { view, targets, rows: Rows::Made(samples), has_ownership }
    }

    /// The number of samples, which is never 0.
    #[must_use]
    #[expect(clippy::len_without_is_empty, reason = "it never is")]
    pub const fn len(&self) -> usize {
        self.targets.len()
    }

    /// For each sample the move that was played, the outcome, the score and more.
    #[must_use]
    pub fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// Writes the planes, features, legal moves and players, as a batch of games' `observe` does. It leaves the
    /// other buffers alone.
    ///
    /// The legal moves are exact under superko and in the encore. A recorded move that the rules forbid is marked
    /// legal too, since a loss over the masked policy would otherwise be infinite.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length.
    pub fn write(&self, outputs: Outputs<'_>) -> Result<(), TrainError> {
        self.write_in(outputs, 1)
    }

    /// [`write`](Self::write), with the planes in `bits`: eight elements a byte, lowest bit first. Each sample
    /// starts on a byte.
    ///
    /// # Errors
    ///
    /// If a buffer has the wrong length.
    pub fn write_bits<'b>(
        &self,
        bits: &'b mut [u8],
        outputs: Outputs<'b>,
    ) -> Result<(), TrainError> {
        self.write_in(Outputs { planes: Some(Cells::bits(bits.into())), ..outputs }, 8)
    }

    fn write_in(&self, mut outputs: Outputs<'_>, elements_each: usize) -> Result<(), TrainError> {
        let (view, (planes, features), area) =
            (self.view, G::inputs(self.view), self.view.network.area());
        let shape =
            Shape { planes: (planes * area).div_ceil(elements_each), features, actions: area + 1 };
        if let Err(StepError::<()>::Length { buffer, error }) = outputs.check(self.len(), shape) {
            return Err(TrainError::Length { buffer, error });
        }
        let is_whites = |target: &Target| target.to_move == Color::White;
        write_flags(AnyBackend::detect(), outputs.white_to_move.take(), &self.targets, is_whites);
        let mut encoded = Vec::new();
        for (first, targets) in (0..).step_by(CHUNK).zip(self.targets.chunks(CHUNK)) {
            let symmetries = targets.iter().map(|target| target.symmetry);
            let positions: Vec<_> = match &self.rows {
                Rows::Made(samples) => {
                    samples[first..].iter().map(|sample| &sample.encoded).zip(symmetries).collect()
                }
                Rows::Drawn(rows) => {
                    encoded.resize_with(targets.len(), G::Encoded::default);
                    for (out, (entry, row)) in encoded.iter_mut().zip(&rows[first..]) {
                        G::encode(
                            view,
                            (&entry.replay, &entry.facts.moves),
                            entry.move_of(*row),
                            out,
                        );
                    }
                    encoded.iter().zip(symmetries).collect()
                }
            };
            G::write(view, &positions, outputs.take(targets.len(), shape));
        }
        Ok(())
    }

    /// Writes the search's policy of each sample from a buffer, with a number for each action.
    ///
    /// # Errors
    ///
    /// If the samples are from records, or `out` has the wrong length.
    pub fn write_policy(&self, out: &mut [f32]) -> Result<(), TrainError> {
        let Rows::Drawn(rows) = &self.rows else { return Err(TrainError::NoPolicy) };
        let size = self.view.network;
        TrainError::check_length("policy", self.len().saturating_mul(size.area() + 1), out.len())?;
        rows.iter().for_each(|(entry, row)| entry.policies.fetch(*row));
        let mut places: [Option<Vec<u16>>; 8] = Default::default();
        let outs = out.chunks_mut(size.area() + 1);
        for (((entry, row), &Target { symmetry, .. }), out) in
            rows.iter().zip(&self.targets).zip(outs)
        {
            let places = places[symmetry as usize].get_or_insert_with(|| places_of(size, symmetry));
            entry.policies.write_policy(*row, places, out);
        }
        Ok(())
    }

    /// Writes the owners of each sample's last board, with a number for each point: 1 for the player to move and
    /// -1 for the opponent. A sample [without ownership](Target::has_ownership) gets zeros.
    ///
    /// # Errors
    ///
    /// If a sampler was not [asked for it](super::Sampler::with_ownership), a buffer's samples are
    /// [without scores](super::Options::with_scores), or `out` has the wrong length.
    pub fn write_ownership(&self, out: &mut [i8]) -> Result<(), TrainError> {
        if !self.has_ownership {
            return Err(TrainError::NoOwnership);
        }
        let area = self.view.network.area();
        TrainError::check_length("ownership", self.len().saturating_mul(area), out.len())?;
        for (index, (target, out)) in self.targets.iter().zip(out.chunks_mut(area)).enumerate() {
            let known = match &self.rows {
                Rows::Made(samples) => {
                    samples[index].owned.zip(samples[index].target.map(|(_, size)| size))
                }
                Rows::Drawn(rows) => {
                    rows[index].0.counted().owned_by(target.to_move).zip(Some(self.view.network))
                }
            };
            match known {
                Some((owned, size)) => {
                    G::write_owners(self.view, (size, target.symmetry), &owned, out)
                }
                None => out.fill(0),
            }
        }
        Ok(())
    }
}

/// Where a symmetry that keeps the board's shape takes each action.
///
/// A step along a row or down a column always moves the image by the same distance, so three points tell all.
fn places_of(size: Size, symmetry: Symmetry) -> Vec<u16> {
    let place = |index| {
        let point = size.iter().nth(index).and_then(|at| size.transform_point(at, symmetry));
        point.and_then(|at| size.index(at)).unwrap_or(0) as u16
    };
    let (first, width) = (place(0), size.width());
    let [across, down] = [place(1), place(width)].map(|next| next.wrapping_sub(first));
    let mut places = alloc::vec![size.area() as u16; size.area() + 1];
    for (y, row) in (0u16..).zip(places[..size.area()].chunks_mut(width)) {
        for (x, place) in (0u16..).zip(row) {
            *place = first.wrapping_add(y.wrapping_mul(down)).wrapping_add(x.wrapping_mul(across));
        }
    }
    places
}

impl<G: Game> fmt::Debug for Samples<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.targets).finish()
    }
}
