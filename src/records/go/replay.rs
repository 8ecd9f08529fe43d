//! Playing a record out on a board.

use alloc::{format, vec::Vec};
use core::fmt;

use super::{Record, Step};
use crate::go::{Board, Game, KoRule, Move, MoveError, PointSet, Position, SetupError, Size};
use crate::records::Error;
use crate::{AnyBackend, Color};

/// How far to replay a record, and under which rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReplayOptions {
    moves: Option<usize>,
    ko_rule: KoRule,
    suicide: bool,
    backend: Option<AnyBackend>,
}

impl ReplayOptions {
    /// The whole record, under simple ko without suicide, on the fastest back end.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops just before move `moves + 1`. Passes count, and going past the end is an error.
    pub const fn stop_after(self, moves: usize) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// The game's ko rule.
    pub const fn ko_rule(self, ko_rule: KoRule) -> Self {
        Self { ko_rule, ..self }
    }

    /// The game's [suicide rule](Position::allows_suicide).
    pub const fn suicide(self, allowed: bool) -> Self {
        Self { suicide: allowed, ..self }
    }

    /// Forces a back end.
    pub const fn backend(self, backend: AnyBackend) -> Self {
        Self { backend: Some(backend), ..self }
    }
}

/// A record, played out.
#[derive(Clone, Debug)]
pub struct Replay {
    game: Game,
    moves: usize,
    warnings: Vec<Warning>,
}

impl Replay {
    /// The game since the last setup, which restarts history.
    #[must_use]
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The [game](Self::game), to play on with.
    #[must_use]
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The number of moves played, with passes and those before a setup.
    #[must_use]
    pub const fn moves(&self) -> usize {
        self.moves
    }

    /// The moves that broke a rule.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// A move that was played although the rules forbid it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    number: usize,
    color: Color,
    mv: Move,
    size: Size,
    reason: MoveError,
}

impl Warning {
    /// The move's number, from 1.
    #[must_use]
    pub const fn move_number(&self) -> usize {
        self.number
    }

    /// The move, with its player.
    #[must_use]
    pub const fn played(&self) -> (Color, Move) {
        (self.color, self.mv)
    }

    /// The rule that it broke.
    #[must_use]
    pub const fn reason(&self) -> MoveError {
        self.reason
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, color, mv, size, reason } = *self;
        write!(f, "move {number}, {color} {}: {reason}", size.name(mv))
    }
}

impl Record {
    /// Plays the record out. A record is what happened, so a suicide or a ko violation is played,
    /// with a warning. A stone on another, or a setup that leaves a chain without liberties, is an
    /// error.
    pub fn replay(&self, options: ReplayOptions) -> Result<Replay, Error> {
        let total = self.moves().count();
        let wanted = options.moves.unwrap_or(total);
        if wanted > total {
            return Err(Error::new(format!("there is no move {wanted}: the record has {total}")));
        }
        let by_handicap = if self.handicap >= 2 { Color::White } else { Color::Black };
        let mut start = Position::new(self.size);
        start.set_to_move(self.moves().next().map_or(by_handicap, |(color, _)| color));
        start.set_suicide(options.suicide);

        let backend = options.backend.unwrap_or_else(AnyBackend::detect);
        let (mut game, mut moves) = (Game::new(start, options.ko_rule), 0);
        let mut warnings = Vec::new();
        for (line, step) in &self.steps {
            let restart = |position: Result<Position, SetupError>| match position {
                Ok(position) => Ok(Game::new(position, options.ko_rule)),
                Err(error) => Err(Error::at(*line, format!("setup: {error}"))),
            };
            match *step {
                Step::Setup(ref sets) => game = restart(set_up(game.position(), sets))?,
                Step::Ko(point) => {
                    let mut position = *game.position();
                    game = restart(position.set_ko(Some(point)).map(|()| position))?;
                }
                Step::Player(color) => game.set_to_move(color),
                Step::Move(..) if moves == wanted => break,
                Step::Move(color, mv) => {
                    moves += 1;
                    if let Err(reason) = game.play_as_with(backend, color, mv) {
                        let warning = Warning { number: moves, color, mv, size: self.size, reason };
                        game.force(backend, color, mv).map_err(|_| Error::at(*line, warning))?;
                        warnings.push(warning);
                    }
                }
            }
        }
        Ok(Replay { game, moves, warnings })
    }
}

fn set_up(
    before: &Position,
    [black, white, empty]: &[PointSet; 3],
) -> Result<Position, SetupError> {
    let kept = before.board().stones.map(|stones| stones - (*black | *white | *empty));
    let board = Board::from_stones(before.size(), kept[0] | *black, kept[1] | *white)?;
    let position = Position::from_board(board, before.to_move())?;
    Ok(Position { prisoners: before.prisoners, suicide: before.suicide, ..position })
}
