//! A batch of either game, behind one set of calls.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use rowbits::search::Threads;
use rowbits::{Color, Outputs, go, othello};

use crate::arguments::{Object, value_error};
use crate::copies::{self, Copying};
use crate::memory::{check_room_for_game, memory_error, with_room};

pub enum Games {
    Go(Box<go::Batch>),
    Othello(othello::Batch),
}

macro_rules! either {
    ($games:expr, |$batch:ident| $body:expr) => {
        match $games {
            Games::Go($batch) => $body,
            Games::Othello($batch) => $body,
        }
    };
}

fn replayed(batch: &go::Batch, index: usize) -> PyResult<go::Game> {
    // A batch does not tell a game's length. This is over four times the largest default move limit.
    check_room_for_game(4096)?;
    batch.game(index).map_err(value_error)
}

impl Games {
    pub fn len(&self) -> usize {
        either!(self, |batch| batch.len())
    }

    pub fn step(&mut self, actions: &[i64], out: Outputs<'_>, threads: &Threads) -> PyResult<()> {
        either!(self, |batch| {
            let parts = batch.step_in_parts(actions, out, threads.parts()).map_err(value_error)?;
            threads.run(parts, |part| part.run());
        });
        Ok(())
    }

    pub fn observe(&self, out: Outputs<'_>) -> PyResult<()> {
        either!(self, |batch| batch.observe(out).map_err(value_error))
    }

    pub fn observe_one(&self, index: usize, out: Outputs<'_>) -> PyResult<()> {
        either!(self, |batch| batch.observe_one(index, out).map_err(value_error))
    }

    /// The games that stand at their end.
    pub fn ended(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&index| either!(self, |batch| batch.has_ended(index) == Ok(true)))
    }

    /// The height and the width.
    pub fn board_shape(&self) -> [usize; 2] {
        match self {
            Self::Go(batch) => crate::go::shape(batch.start().size()),
            Self::Othello(_) => [8, 8],
        }
    }

    pub fn actions(&self) -> usize {
        self.board_shape().iter().product::<usize>() + 1
    }

    pub fn reset(&mut self, index: usize) -> PyResult<()> {
        either!(self, |batch| batch.reset(index).map_err(value_error))
    }

    pub fn index(&self, index: i64) -> PyResult<usize> {
        usize::try_from(index).ok().filter(|&index| index < self.len()).ok_or_else(|| {
            PyIndexError::new_err(format!("there is no game {index} among {}", self.len()))
        })
    }

    /// A game with its moves. A Go game that stands at its end has the result that was rewarded.
    pub fn game<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Object<'py>> {
        match self {
            Self::Go(batch) => crate::go::Game::from(replayed(batch, index)?).into_bound_py_any(py),
            Self::Othello(batch) => {
                let (start, moves) = batch.game(index).map_err(value_error)?;
                let game = othello::Game::from_moves(start, moves).map_err(value_error)?;
                crate::othello::Game(game).into_bound_py_any(py)
            }
        }
    }

    /// Writes 1 on the points that count for Black, and -1 on White's. The others are left alone.
    pub fn write_ownership(&self, index: usize, out: &mut [i8]) -> PyResult<()> {
        match self {
            Self::Go(batch) => {
                let (game, size) = (replayed(batch, index)?, batch.start().size());
                let owned = game.targets().ownership.unwrap_or_default();
                for (points, sign) in owned.iter().zip([1, -1]) {
                    points.iter().for_each(|point| out[crate::go::action(size, point)] = sign);
                }
            }
            Self::Othello(batch) => {
                let position = batch.position(index).map_err(value_error)?;
                for (color, sign) in Color::ALL.into_iter().zip([1, -1]) {
                    position.discs(color).iter().for_each(|square| out[square.index()] = sign);
                }
            }
        }
        Ok(())
    }

    pub fn set_game(&mut self, index: i64, game: &Object<'_>) -> PyResult<()> {
        let index = self.index(index)?;
        match self {
            Self::Go(batch) => {
                let game = &game.cast::<crate::go::Game>()?.try_borrow()?.game;
                check_room_for_game(game.moves().len())?;
                batch.set_game(index, game)
            }
            Self::Othello(batch) => {
                let game = &game.cast::<crate::othello::Game>()?.try_borrow()?.0;
                batch.set_game(index, &game.positions()[0], game.moves())
            }
        }
        .map_err(value_error)
    }

    /// Makes a Go game stand at its end, with its outcome.
    pub fn set_ended_game(&mut self, index: i64, game: &go::Game) -> PyResult<()> {
        let index = self.index(index)?;
        let Self::Go(batch) = self else {
            return Err(PyTypeError::new_err("the games are not Go"));
        };
        check_room_for_game(game.moves().len())?;
        batch.set_ended_game(index, game).map_err(value_error)
    }

    /// Copies as `games[targets] = source[sources]` would: every source is read as it was before.
    pub fn copy(
        &mut self,
        targets: &[i64],
        sources: &[i64],
        source: Option<&Self>,
    ) -> PyResult<()> {
        if targets.len() != sources.len() {
            let (targets, sources) = (targets.len(), sources.len());
            return Err(value_error(format!("there are {targets} targets for {sources} sources")));
        }
        let mut pairs = with_room(targets.len())?;
        for (&to, &from) in targets.iter().zip(sources) {
            pairs.push((self.index(to)?, source.unwrap_or(self).index(from)?));
        }
        if let Some(source) = source {
            return pairs.into_iter().try_for_each(|(to, from)| self.copy_from(to, source, from));
        }
        let steps = copies::in_order(&pairs, self.len())?;
        let has_cycle = steps.iter().any(|step| matches!(step, Copying::ToSpare { .. }));
        let mut spare = has_cycle.then(|| self.spare()).transpose()?;
        steps.into_iter().try_for_each(|step| match (step, &mut spare) {
            (Copying::Within { to, from }, _) => {
                either!(self, |batch| batch.copy(to, from)).map_err(value_error)
            }
            (Copying::ToSpare { from }, Some(spare)) => spare.copy_from(0, self, from),
            (Copying::FromSpare { to }, Some(spare)) => self.copy_from(to, spare, 0),
            (_, None) => unreachable!("only a cycle uses the spare"),
        })
    }

    fn copy_from(&mut self, to: usize, source: &Self, from: usize) -> PyResult<()> {
        match (self, source) {
            (Self::Go(batch), Self::Go(source)) => batch.copy_from(to, source, from),
            (Self::Othello(batch), Self::Othello(source)) => batch.copy_from(to, source, from),
            _ => return Err(PyTypeError::new_err("the source plays another game")),
        }
        .map_err(value_error)
    }

    /// Room for one more game of this kind.
    fn spare(&self) -> PyResult<Self> {
        match self {
            Self::Go(like) => {
                go::Batch::try_new(1, *like.start(), like.rules(), like.encoder(), like.channels())
                    .map(|batch| Self::Go(batch.into()))
            }
            Self::Othello(like) => othello::Batch::try_new(1, like.channels()).map(Self::Othello),
        }
        .map_err(memory_error)
    }
}
