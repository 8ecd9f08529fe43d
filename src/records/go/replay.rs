//! Playing a record out on a board.

use alloc::{format, vec::Vec};
use core::fmt;

use super::record::{Record, Step};
use crate::go::{
    Board, Game, Move, MoveError, Origin, Outcome, Point, PointSet, Position, Rules, SetupError,
    Size,
};
use crate::records::Error;
use crate::{AnyBackend, Color};

/// How far to replay a record, and under which rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReplayOptions {
    moves: Option<usize>,
    rules: Option<Rules>,
    backend: Option<AnyBackend>,
}

impl ReplayOptions {
    /// The whole record, under its own rules, komi and handicap, on the fastest back end.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops just before move `moves + 1`. Passes count, and going past the end is an error.
    pub const fn stop_after(self, moves: usize) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Rules in place of the [record's own](Record::rules). The komi stays the record's, unless one
    /// was chosen for them: a preset alone does not change it.
    pub const fn rules(self, rules: Rules) -> Self {
        Self { rules: Some(rules), ..self }
    }

    /// Forces a back end.
    pub const fn backend(self, backend: AnyBackend) -> Self {
        Self { backend: Some(backend), ..self }
    }

    pub(super) fn chosen_backend(self) -> AnyBackend {
        self.backend.unwrap_or_else(AnyBackend::detect)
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
    /// The game since the last setup, which restarts history. At the record's end it has the
    /// record's [outcome](Game::outcome).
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
    /// with a warning. A record that names no known rules is played under
    /// [assumed ones](Game::has_assumed_rules), unless the options [name some](ReplayOptions::rules).
    ///
    /// # Errors
    ///
    /// If a stone is played on another, if a setup leaves a chain without liberties, or if the
    /// options stop after a move that the record lacks.
    pub fn replay(&self, options: ReplayOptions) -> Result<Replay, Error> {
        let wanted = options.moves.unwrap_or(self.move_count);
        self.check_move_number(wanted)?;
        let backend = options.chosen_backend();
        let (mut game, mut moves) = (self.empty_game(options), 0);
        let mut warnings = Vec::new();
        // Only the moves after the last setup stay in the game.
        let last_setup = self.steps.iter().rposition(|(_, step)| matches!(step, Step::Setup(_)));
        let lasting_from = last_setup.map_or(0, |index| index + 1);
        for (index, (line, step)) in self.steps.iter().enumerate() {
            if index == lasting_from {
                game.reserve(wanted - moves);
            }
            match *step {
                Step::Move(..) if moves == wanted => break,
                Step::Move(color, mv) => {
                    moves += 1;
                    let mv = meant(backend, &game, (color, mv), || self.marked_passes.get(&moves));
                    if let Err(reason) = game.play_as_with(backend, color, mv) {
                        let warning = Warning { number: moves, color, mv, size: self.size, reason };
                        game.force(backend, color, mv).map_err(|_| Error::at(*line, warning))?;
                        warnings.push(warning);
                    }
                }
                _ => arrange(&mut game, step)
                    .map_err(|error| Error::at(*line, format!("setup: {error}")))?,
            }
        }
        if moves == self.move_count {
            game.set_outcome(self.outcome());
            if let Some(lead) =
                self.outcome().and_then(Outcome::lead).filter(|_| self.is_counted_by_board())
            {
                game.stop_with(lead);
            }
        }
        Ok(Replay { game, moves, warnings })
    }

    /// The game before the first step.
    pub(super) fn empty_game(&self, options: ReplayOptions) -> Game {
        let by_handicap = if self.handicap >= 2 { Color::White } else { Color::Black };
        let mut start = Position::new(self.size);
        start.set_to_move(self.moves().next().map_or(by_handicap, |(color, _)| color));
        start.prisoners = self.early_prisoners();
        let named = options.rules.or_else(|| self.rules());
        let mut game = Game::with_rules(start, self.with_komi_for(named.unwrap_or(Rules::BASIC)));
        let handicap = self.counted_handicap();
        game.origin = Origin { handicap, has_assumed_rules: named.is_none(), ..Origin::default() };
        game
    }

    /// `HA`, if Black starts with that many stones, whether they are set up or played.
    pub(super) fn counted_handicap(&self) -> u16 {
        let is_shown =
            |count: u16| self.is_handicap_confirmed() || self.opening_stones() >= count.into();
        u16::try_from(self.handicap)
            .ok()
            .filter(|&count| count >= 2 && is_shown(count))
            .unwrap_or(0)
    }

    /// The black stones that are set up or played before White plays one. Some servers write a pass
    /// for White between them.
    pub(super) fn opening_stones(&self) -> usize {
        let stones = self.steps.iter().map_while(|(_, step)| match step {
            Step::Setup(sets) => Some(sets[0].len()),
            Step::Move(Color::Black, Move::Play(_)) => Some(1),
            Step::Move(Color::Black, Move::Pass) | Step::Move(Color::White, Move::Play(_)) => None,
            _ => Some(0),
        });
        stones.sum()
    }
}

/// The move as it was written, or a pass for ko if it is a pass that has a `mark` on such a point.
#[inline]
pub(super) fn meant<'a>(
    backend: AnyBackend,
    game: &Game,
    (color, mv): (Color, Move),
    mark: impl FnOnce() -> Option<&'a Point>,
) -> Move {
    if mv != Move::Pass {
        return mv;
    }
    let frees = |&point: &Point| game.phases().freed_by(backend, game.position(), (color, point));
    mark().copied().filter(|point| frees(point).is_some()).map_or(mv, Move::Play)
}

/// Takes a step that is no move.
pub(super) fn arrange(game: &mut Game, step: &Step) -> Result<(), SetupError> {
    let start = match *step {
        Step::Setup(ref sets) => set_up(game.position(), sets)?,
        Step::Past { ko, passes } => {
            let mut position = *game.position();
            position.set_ko(ko)?;
            Position { passes, ..position }
        }
        Step::Player(color) => {
            game.set_to_move(color);
            return Ok(());
        }
        Step::Move(..) => return Ok(()),
    };
    let origin = game.origin;
    *game = Game::with_rules(start, game.rules());
    game.origin = origin;
    Ok(())
}

fn set_up(
    before: &Position,
    [black, white, empty]: &[PointSet; 3],
) -> Result<Position, SetupError> {
    let kept = before.board().stones.map(|stones| stones - (*black | *white | *empty));
    let board = Board::from_stones(before.size(), kept[0] | *black, kept[1] | *white)?;
    let position = Position::from_board(board, before.to_move())?;
    Ok(Position { prisoners: before.prisoners, ..position })
}
