//! A game of Othello in the replay buffer.

use pyo3::prelude::*;
use rowbits::go::{Encoder, Size};
use rowbits::othello::Position;
use rowbits::{Channels, Color, Symmetry};

use super::{Counted, Replay, Source, explains};
use crate::arguments::Object;
use crate::othello::{Facts, Format, Game, Sample};

const STRIDE: usize = 4;

pub struct OthelloReplay {
    facts: Facts,
    /// The position before every [`STRIDE`]th move, from the first.
    checkpoints: Box<[Position]>,
}

impl Replay for OthelloReplay {
    type Format = Format;

    fn read(game: &Object<'_>, outcome: Option<i8>, counted: Option<Counted>) -> PyResult<Self> {
        let game = game.cast::<Game>()?.try_borrow()?;
        let (mut position, mut moves, mut checkpoints) = (game.start(), Vec::new(), Vec::new());
        for mv in game.played() {
            checkpoints.extend((moves.len() % STRIDE == 0).then_some(position));
            moves.push((position.to_move(), mv));
            position.play_unchecked(mv);
        }
        moves.shrink_to_fit();
        let lead = position.final_score() as f32;
        let is_counted =
            counted.map_or(game.result.is_none(), |counted| matches!(counted, Counted::Flag(true)));
        let is_counted = is_counted && position.is_over();
        let score = (is_counted && explains(lead, outcome)).then_some(lead);
        let owned = score.map(|_| Color::ALL.map(|color| position.discs(color)));
        let facts = Facts { id: 0, moves, outcome, score, komi: 0.0, owned };
        Ok(Self { facts, checkpoints: checkpoints.into() })
    }

    fn set_id(&mut self, id: i64) {
        self.facts.id = id;
    }

    fn source(&self) -> PyResult<Source> {
        let game = Game::of_moves(self.checkpoints[0], self.facts.moves.iter().map(|&(_, mv)| mv))?;
        Ok((
            game.pack(),
            self.facts.outcome,
            self.facts.id,
            Counted::Flag(self.facts.score.is_some()),
        ))
    }

    fn size(&self) -> Size {
        Size::new(8, 8).expect("Go has boards of this size")
    }

    fn moves(&self) -> usize {
        self.facts.moves.len()
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.facts.moves) + size_of_val(&*self.checkpoints)
    }

    fn format(_: Size, channels: Channels, _: Encoder) -> Format {
        Format(channels)
    }

    fn set(&self, _: &Format, sample: &mut Sample, number: usize, symmetry: Symmetry) {
        let mut position = self.checkpoints[number / STRIDE];
        for &(_, mv) in &self.facts.moves[number - number % STRIDE..number] {
            position.play_unchecked(mv);
        }
        *sample = Sample::new(&position, number, &self.facts, symmetry);
    }
}
