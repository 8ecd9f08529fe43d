//! Training samples from Go records.

use fastrand::Rng;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use rowbits::Symmetry;
use rowbits::go::{Encoder, Game, KataGo, Layout, Move, PointSet, Sample, Size};
use rowbits::records::go::{Outcome, Pairs, ReplayOptions};

use super::points::action;
use super::record::RecordRules;
use crate::arguments::value_error;
use crate::arrays::with_elements;
use crate::memory::collected;
use crate::reader::Either;
use crate::reservoir::Reservoir;
use crate::sampler::{Arrays, Picker, Source, Target};

/// A position as any encoder sees it. An encoder fills only the planes and features that it has.
#[derive(Default)]
pub struct Encoded {
    pub planes: [PointSet; Encoder::KataGo.planes()],
    pub features: [f32; Encoder::KataGo.features()],
    legal: PointSet,
}

impl Encoded {
    pub fn set(&mut self, game: &Game, encoder: Encoder, katago: &mut KataGo) {
        const HAS_A_POSITION: &str = "a game has positions, all of one size";
        let planes = &mut self.planes[..encoder.planes()];
        match encoder {
            Encoder::AlphaGoZero => planes.copy_from_slice(
                Sample::alphago_zero(game.positions()).expect(HAS_A_POSITION).sets(),
            ),
            Encoder::LeelaZero => planes.copy_from_slice(
                Sample::leela_zero(game.positions()).expect(HAS_A_POSITION).sets(),
            ),
            _ => {
                let input = katago.encode(game);
                planes.copy_from_slice(input.sample().sets());
                self.features.copy_from_slice(input.features());
                return self.legal = input.legal_moves();
            }
        }
        self.legal = game.legal_moves();
    }
}

struct Waiting {
    encoded: Encoded,
    size: Size,
    symmetry: Symmetry,
    target: Target,
}

impl Default for Waiting {
    fn default() -> Self {
        let (encoded, symmetry, target) = Default::default();
        Self { encoded, size: Size::S19, symmetry, target }
    }
}

pub struct Samples {
    network: Size,
    layout: Layout,
    pad: bool,
    rules: RecordRules,
    encoder: Encoder,
    katago: KataGo,
    pairs: Option<Pairs>,
    waiting: Reservoir<Waiting>,
}

impl Samples {
    pub fn new(
        network: Size,
        layout: Layout,
        pad: bool,
        rules: RecordRules,
        encoder: Encoder,
    ) -> Self {
        let (katago, waiting) = (KataGo::with_capacity(8), Reservoir::new());
        Self { network, layout, pad, rules, encoder, katago, pairs: None, waiting }
    }
}

const fn fits(board: Size, network: Size) -> bool {
    board.width() <= network.width() && board.height() <= network.height()
}

impl Source for Samples {
    fn begin(&mut self, record: &Either, notes: &mut Vec<String>) -> PyResult<()> {
        let Either::Go(record) = record else {
            return Err(PyTypeError::new_err("not a Go record"));
        };
        let (size, network) = (record.size(), self.network);
        if size != network && !(self.pad && fits(size, network)) {
            return Err(value_error(format!("the board is {size}, and size is {network}")));
        }
        let rules = self.rules.of(record)?;
        self.pairs = Some(record.pairs(ReplayOptions::new().rules(rules)).map_err(value_error)?);
        notes.extend(record.warnings().iter().map(ToString::to_string));
        Ok(())
    }

    fn advance(&mut self, pick: &mut Picker<'_>, notes: &mut Vec<String>) -> bool {
        let Some(pairs) = &mut self.pairs else { return false };
        let Some(pair) = pairs.next() else { return false };
        let (size, (player, mv)) = (pair.position().size(), pair.played());
        let may_transpose = fits(size.transformed(Symmetry::Transpose), self.network);
        let symmetry = pick(&Symmetry::ALL[..if may_transpose { 8 } else { 4 }]);
        let seen = mv.point().and_then(|point| size.transform_point(point, symmetry));
        let outcome = match pair.outcome() {
            Some(Outcome::Win(winner, _)) => Some(if winner == player { 1 } else { -1 }),
            Some(Outcome::Draw) => Some(0),
            _ => None,
        };
        let sample = self.waiting.push();
        sample.encoded.set(pairs.game(), self.encoder, &mut self.katago);
        (sample.size, sample.symmetry) = (size, symmetry);
        sample.target =
            Target { action: action(self.network, seen.map_or(Move::Pass, Move::Play)), outcome };
        // A loss over the masked policy would be infinite if the target were masked out.
        if let Some(point) = mv.point().filter(|&point| !sample.encoded.legal.contains(point)) {
            sample.encoded.legal.insert(point);
            let (number, name) = (pair.move_number(), size.name(mv));
            notes.push(format!("move {number}, {player} {name}: the rules forbid it"));
        }
        true
    }

    fn waiting(&self) -> usize {
        self.waiting.len()
    }

    fn reserve(&mut self, count: usize) -> PyResult<()> {
        self.waiting.reserve(count)
    }

    fn write(&mut self, random: Option<&mut Rng>, arrays: Arrays<'_, '_>) -> PyResult<Vec<Target>> {
        let Arrays { py, count, planes, features, legal } = arrays;
        let (drawn, layout, encoder) =
            (self.waiting.draw(count, random)?, self.layout, self.encoder);
        let samples = drawn.iter().map(|one| {
            Sample::new(one.size, &one.encoded.planes[..encoder.planes()]).under(one.symmetry)
        });
        let samples = collected(samples)?;
        with_elements!(planes, |out| py.detach(|| layout.write(&samples, out)))
            .map_err(value_error)?;
        for (one, out) in drawn.iter().zip(legal.chunks_mut(self.network.area() + 1)) {
            layout
                .write_legal(one.size, one.symmetry, &one.encoded.legal, out)
                .map_err(value_error)?;
        }
        for (one, out) in drawn.iter().zip(features.as_chunks_mut().0) {
            *out = one.encoded.features;
        }
        collected(drawn.iter().map(|one| one.target))
    }
}
