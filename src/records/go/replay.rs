//! Playing a record out on a board.

use alloc::{format, vec::Vec};
use core::{cell::LazyCell, fmt};

use super::record::{Record, Step};
use crate::go::{
    Board, Game, KoRule, Move, MoveError, Point, PointSet, Position, Rules, SetupError, Size,
};
use crate::records::Error;
use crate::{AnyBackend, Color};

/// How far to replay a record, and under which rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReplayOptions {
    moves: Option<usize>,
    rules: Rules,
    /// Whether the caller chose the rules as a whole, so that the record's have no say.
    has_rules: bool,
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

    /// The game's rules, such as the [record's own](Record::rules). Later calls of
    /// [`ko_rule`](Self::ko_rule) and [`suicide`](Self::suicide) change them.
    pub const fn rules(self, rules: Rules) -> Self {
        Self { rules, has_rules: true, ..self }
    }

    /// The game's ko rule.
    pub const fn ko_rule(self, ko_rule: KoRule) -> Self {
        Self { rules: self.rules.with_ko(ko_rule), ..self }
    }

    /// The game's [suicide rule](Position::allows_suicide).
    pub const fn suicide(self, allowed: bool) -> Self {
        Self { rules: self.rules.with_suicide(allowed), ..self }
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
    /// with a warning. Unless the options have [rules](ReplayOptions::rules), a suicide that the
    /// record's own allow gets none.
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
        let excuses_suicide =
            LazyCell::new(|| !options.has_rules && self.rules().is_some_and(Rules::allows_suicide));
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
                        let removed = game.force(backend, color, mv);
                        let is_chain = removed.map_err(|_| Error::at(*line, warning))?.len() > 1;
                        if !(reason == MoveError::Suicide && is_chain && *excuses_suicide) {
                            warnings.push(warning);
                        }
                    }
                }
                _ => arrange(&mut game, step)
                    .map_err(|error| Error::at(*line, format!("setup: {error}")))?,
            }
        }
        Ok(Replay { game, moves, warnings })
    }

    /// The game before the first step.
    pub(super) fn empty_game(&self, options: ReplayOptions) -> Game {
        let by_handicap = if self.handicap >= 2 { Color::White } else { Color::Black };
        let mut start = Position::new(self.size);
        start.set_to_move(self.moves().next().map_or(by_handicap, |(color, _)| color));
        let mut game = Game::with_rules(start, options.rules);
        game.handicap = self.handicap_as_moves().unwrap_or(0);
        game
    }

    /// `HA`, if no stone is set up and Black begins with that many.
    fn handicap_as_moves(&self) -> Option<u16> {
        let count = u16::try_from(self.handicap).ok().filter(|&count| count >= 2)?;
        let is_black_stone = |played: &_| matches!(played, (Color::Black, Move::Play(_)));
        let sets_stones = |(_, step): &(usize, Step)| matches!(step, Step::Setup(sets) if !(sets[0] | sets[1]).is_empty());
        let is_played = self.moves().take_while(is_black_stone).count() >= count.into();
        (is_played && !self.steps.iter().any(sets_stones)).then_some(count)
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
    match *step {
        Step::Setup(ref sets) => {
            let handicap = game.handicap;
            *game = Game::with_rules(set_up(game.position(), sets)?, game.rules());
            game.handicap = handicap;
        }
        Step::Ko(point) => {
            let mut position = *game.position();
            position.set_ko(Some(point))?;
            *game = Game::with_rules(position, game.rules());
        }
        Step::Player(color) => game.set_to_move(color),
        Step::Move(..) => {}
    }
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
