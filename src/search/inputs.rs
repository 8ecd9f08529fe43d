//! The caller's buffers while leaves are written to them, row after row.

use super::chance::Chance;
use super::form::{Form, Moment};
use crate::network::outputs::Shape;
use crate::network::planes::Stream;
use crate::network::priors::Legal;
use crate::simd::WriteOnly;
use crate::{AnyBackend, Color, Outputs, Symmetry};

pub(crate) struct Inputs<'a> {
    pub(crate) planes: Option<Stream<'a>>,
    pub(crate) features: Option<WriteOnly<'a, f32>>,
    legal: Option<Stream<'a>>,
    white_to_move: Option<Stream<'a>>,
    shape: Shape,
    /// How many of [`Symmetry::ALL`] leaves are shown under.
    symmetries: usize,
    /// That of the game that is being written.
    pub(super) chance: Chance,
}

impl<'a> Inputs<'a> {
    pub(super) fn new(b: AnyBackend, form: &Form, symmetries: bool, outputs: Outputs<'a>) -> Self {
        let stream = |out: Option<_>| out.map(|out| Stream::new(b, out));
        // The last four would swap a rectangle's sides.
        let keeping_shape = if form.board.0 == form.board.1 { 8 } else { 4 };
        Self {
            planes: stream(outputs.planes),
            features: outputs.features,
            legal: stream(outputs.legal),
            white_to_move: stream(outputs.white_to_move),
            shape: form.shape,
            symmetries: if symmetries { keeping_shape } else { 1 },
            chance: Chance::default(),
        }
    }

    /// Whether the caller has asked for what an encoder makes.
    #[inline(always)]
    pub(crate) const fn wants_encoding(&self) -> bool {
        self.planes.is_some() || self.features.is_some()
    }

    /// The symmetry to show a leaf under.
    #[inline(always)]
    pub(crate) fn symmetry(&self, leaf: impl FnOnce() -> Moment) -> Symmetry {
        match self.symmetries {
            1 => Symmetry::Identity,
            count => self.chance.symmetry(leaf(), count),
        }
    }

    /// Writes a row's player, and its legal actions as the network sees them.
    #[inline(always)]
    pub(crate) fn push_turn(&mut self, to_move: Color, legal: impl FnOnce() -> Legal) {
        if let Some(stream) = &mut self.white_to_move {
            stream.make_room(1);
            stream.push((to_move == Color::White).into(), 1);
        }
        if let Some(stream) = &mut self.legal {
            let actions = self.shape.actions;
            stream.make_room(actions);
            stream.push_words(&legal()[..actions.div_ceil(64)], actions);
        }
    }

    pub(super) fn push_zero_rows(&mut self, rows: usize) {
        let Shape { planes, features, actions } = self.shape;
        for (stream, each) in self.streams().into_iter().zip([planes, actions, 1]) {
            let (Some(stream), mut left) = (stream, rows * each) else { continue };
            while left > 0 {
                let count = left.min(64 * 64);
                stream.drain();
                stream.push_words(&[0; 64][..count.div_ceil(64)], count);
                left -= count;
            }
        }
        if let Some(out) = &mut self.features {
            (0..rows * features).for_each(|_| out.push(&[0.0]));
        }
    }

    pub(super) fn finish(&mut self) {
        self.streams().into_iter().flatten().for_each(Stream::finish);
    }

    const fn streams(&mut self) -> [&mut Option<Stream<'a>>; 3] {
        [&mut self.planes, &mut self.legal, &mut self.white_to_move]
    }
}
