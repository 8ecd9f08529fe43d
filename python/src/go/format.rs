//! One training sample of Go, and its arrays.

use pyo3::prelude::*;
use rowbits::go::{
    self, Encoder, Game, KataGo, KataGoInput, Layout, Move, PointSet, Position, Size,
};
use rowbits::{Channels, Symmetry};

use super::points::action;
use crate::arguments::value_error;
use crate::arrays::{Planes, with_elements};
use crate::memory::collected;
use crate::samples::{self, Arrays, Target};

pub type Facts = samples::Facts<Move, PointSet>;

/// A position as any encoder sees it. An encoder fills only the planes and features that it has.
#[derive(Default)]
pub struct Encoded {
    pub planes: [PointSet; Encoder::KataGo.planes()],
    pub features: [f32; Encoder::KataGo.features()],
    legal: PointSet,
}

impl Encoded {
    pub fn set(&mut self, game: &Game, encoder: Encoder, katago: &mut KataGo) {
        if encoder != Encoder::KataGo {
            return self.set_recent(game.positions(), game.legal_moves(), encoder);
        }
        self.set_katago(&katago.encode(game));
    }

    pub fn set_katago(&mut self, input: &KataGoInput) {
        self.planes.copy_from_slice(input.sample().sets());
        self.features.copy_from_slice(input.features());
        self.legal = input.legal_moves();
    }

    /// For the encoders that show only the latest positions.
    pub fn set_recent(&mut self, positions: &[Position], legal: PointSet, encoder: Encoder) {
        const HAS_A_POSITION: &str = "a game has positions, all of one size";
        let planes = &mut self.planes[..encoder.planes()];
        match encoder {
            Encoder::AlphaGoZero => planes
                .copy_from_slice(go::Sample::alphago_zero(positions).expect(HAS_A_POSITION).sets()),
            _ => planes
                .copy_from_slice(go::Sample::leela_zero(positions).expect(HAS_A_POSITION).sets()),
        }
        self.legal = legal;
    }
}

/// Its sets are turned only when they are written.
pub struct Sample {
    pub encoded: Encoded,
    size: Size,
    target: Target,
    owned: Option<[PointSet; 2]>,
}

impl Default for Sample {
    fn default() -> Self {
        let (encoded, target, owned) = Default::default();
        Self { encoded, size: Size::S19, target, owned }
    }
}

pub struct Format {
    network: Size,
    channels: Channels,
    encoder: Encoder,
    katago: KataGo,
}

impl Format {
    pub fn new(network: Size, channels: Channels, encoder: Encoder) -> Self {
        Self { network, channels, encoder, katago: KataGo::with_capacity(8) }
    }

    pub const fn network(&self) -> Size {
        self.network
    }

    pub const fn encoder(&self) -> Encoder {
        self.encoder
    }

    pub const fn fits(&self, board: Size) -> bool {
        board.width() <= self.network.width() && board.height() <= self.network.height()
    }

    /// Those under which a board still fits.
    pub fn symmetries(&self, board: Size) -> &'static [Symmetry] {
        &Symmetry::ALL[..if self.fits(board.transformed(Symmetry::Transpose)) { 8 } else { 4 }]
    }

    /// Makes `sample` that of move `number`, from 0, before which `game` stands. Says whether the
    /// rules allow the move. It is marked legal anyway, since a loss over the masked policy would
    /// otherwise be infinite.
    pub fn set(
        &mut self,
        sample: &mut Sample,
        game: &Game,
        number: usize,
        facts: &Facts,
        symmetry: Symmetry,
    ) -> bool {
        sample.encoded.set(game, self.encoder, &mut self.katago);
        self.label(sample, game.position().size(), number, facts, symmetry)
    }

    /// [`set`](Self::set) for a sample whose position is encoded already.
    pub fn label(
        &self,
        sample: &mut Sample,
        size: Size,
        number: usize,
        facts: &Facts,
        symmetry: Symmetry,
    ) -> bool {
        sample.size = size;
        (sample.target, sample.owned) =
            facts.at(number, symmetry, |mv| self.action(sample.size, symmetry, mv));
        let (point, legal) = (facts.moves[number].1.point(), &mut sample.encoded.legal);
        let is_legal = point.is_none_or(|point| legal.contains(point));
        legal.extend(point);
        is_legal
    }

    fn action(&self, board: Size, symmetry: Symmetry, mv: Move) -> usize {
        let seen = mv.point().and_then(|point| board.transform_point(point, symmetry));
        action(self.network, seen.map_or(Move::Pass, Move::Play))
    }
}

impl samples::Format for Format {
    type Sample = Sample;

    fn shape(&self) -> [usize; 3] {
        [self.encoder.planes(), self.network.height(), self.network.width()]
    }

    fn channels(&self) -> Channels {
        self.channels
    }

    fn features(&self) -> usize {
        self.encoder.features()
    }

    fn target(sample: &Sample) -> &Target {
        &sample.target
    }

    fn write(&self, samples: &[&Sample], arrays: Arrays<'_, '_>) -> PyResult<()> {
        let Arrays { py, planes, is_packed, features, legal } = arrays;
        let layout = Layout::new(self.network, self.channels);
        let inputs = collected(samples.iter().map(|one| {
            let sets = &one.encoded.planes[..self.encoder.planes()];
            go::Sample::new(one.size, sets).under(one.target.symmetry)
        }))?;
        match planes {
            Planes::U8(bytes) if is_packed => {
                let out = bytes.slice()?;
                py.detach(|| layout.write_bits(&inputs, out))
            }
            _ => with_elements!(planes, |out| py.detach(|| layout.write(&inputs, out))),
        }
        .map_err(value_error)?;
        for (one, out) in samples.iter().zip(legal.chunks_mut(self.network.area() + 1)) {
            let (symmetry, legal) = (one.target.symmetry, &one.encoded.legal);
            layout.write_legal(one.size, symmetry, legal, out).map_err(value_error)?;
        }
        for (one, out) in samples.iter().zip(features.as_chunks_mut().0) {
            *out = one.encoded.features;
        }
        Ok(())
    }

    fn write_ownership(&self, sample: &Sample, out: &mut [i8]) -> bool {
        let Some(owned) = &sample.owned else { return false };
        let (mut both, area) = ([0u8; 2 * 21 * 21], out.len());
        let input = [go::Sample::new(sample.size, owned).under(sample.target.symmetry)];
        let written =
            Layout::new(self.network, Channels::First).write(&input, &mut both[..2 * area]);
        for (out, (&own, &opponent)) in out.iter_mut().zip(both.iter().zip(&both[area..])) {
            *out = own as i8 - opponent as i8;
        }
        written.is_ok()
    }
}
