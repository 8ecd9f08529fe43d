//! The rules that need a history, for games and branches alike.

use super::history::History;
use super::score::Standing;
use super::{Ending, Game};
use crate::go::kernel::{Bits, on_grid, with_two};
use crate::go::{KoRule, Move, MoveError, PointSet, Position, Rules, zobrist};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

/// Judges moves at the end of a game, or of a branch of it.
#[derive(Clone, Copy)]
pub(crate) struct Referee<'a> {
    game: &'a Game,
    rules: &'a Rules,
    /// The game's history, if `tip` is a branch's.
    trunk: Option<&'a History>,
    tip: &'a History,
}

impl<'a> Referee<'a> {
    #[inline(always)]
    pub(super) const fn new(game: &'a Game, rules: &'a Rules, branch: Option<&'a History>) -> Self {
        match branch {
            Some(tip) => Self { game, rules, trunk: Some(&game.history), tip },
            None => Self { game, rules, trunk: None, tip: &game.history },
        }
    }

    /// The latest positions, with the current one last.
    pub(crate) fn positions(self) -> &'a [Position] {
        self.tip.positions()
    }

    pub(crate) fn standing(self) -> Standing<'a> {
        let (rules, start) = (*self.rules, &self.game.positions()[0]);
        let (origin, phases) = (self.game.origin, &self.tip.phases);
        Standing { rules, start, position: self.tip.current(), origin, phases }
    }

    /// The latest moves from the last back, each with its player and how it ended the game.
    pub(crate) fn latest_moves(self) -> impl Iterator<Item = ((Color, Move), Option<Ending>)> {
        let earlier = self.trunk.map_or(&[][..], History::moves);
        earlier.iter().chain(self.tip.moves()).rev().copied().zip(self.tip.endings())
    }

    /// Every move from the last back, with the position before it and how it ended the game.
    pub(super) fn steps(
        self,
    ) -> impl Iterator<Item = (&'a Position, (Color, Move), Option<Ending>)> {
        self.tip.steps().chain(self.trunk.into_iter().flat_map(History::steps))
    }

    pub(super) fn ending(self) -> Option<Ending> {
        self.tip.endings().next().flatten()
    }

    /// Before the encore, the points that only superko forbids.
    pub(super) fn superko_bans(self, b: AnyBackend) -> PointSet {
        let position = self.tip.current();
        let may_repeat = position.suicide || !self.tip.vacated(position.to_move).is_empty();
        if self.game.ko_rule() == KoRule::Simple || !may_repeat {
            return PointSet::EMPTY;
        }
        self.repeating(b, &position.legal_moves_with(b))
    }

    /// Whether a pass now would be a [repeated](Ending::RepeatedPass) one.
    pub(crate) fn pass_would_repeat(self) -> bool {
        let position = self.tip.current();
        if self.tip.phases.in_encore() {
            return self.tip.phases.pass_would_repeat(position);
        }
        self.tip.visits(self.trunk, position).repeat_pass(self.game.ko_rule(), position.to_move)
    }

    #[inline(always)]
    pub(super) fn check<B: Backend>(self, b: B, mv: Move) -> Result<(), MoveError> {
        if self.tip.phases.in_encore() {
            return self.tip.phases.check(Sealed::erased(b), self.tip.current(), mv);
        }
        let (ko, mut next) = (self.game.ko_rule(), *self.tip.current());
        next.play_with(b, mv)?;
        let can_repeat = ko != KoRule::Simple && mv != Move::Pass;
        if can_repeat && self.tip.visits(self.trunk, &next).forbid(ko, next.to_move) {
            return Err(MoveError::Superko);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn legal_moves<B: Backend>(self, b: B) -> PointSet {
        b.run(
            #[inline(always)]
            move || {
                let playable = self.tip.current().legal_moves_with(b);
                self.legal_among(Sealed::erased(b), &playable)
            },
        )
    }

    /// The legal points, given those that are `playable` under simple ko.
    #[inline(always)]
    pub(crate) fn legal_among(self, b: AnyBackend, playable: &PointSet) -> PointSet {
        if self.tip.phases.in_encore() {
            return self.tip.phases.legal_moves(b, self.tip.current(), playable);
        }
        *playable - self.repeating(b, playable)
    }

    /// The points that superko forbids, of those that are `playable` under simple ko.
    #[inline(always)]
    fn repeating(self, b: AnyBackend, playable: &PointSet) -> PointSet {
        if self.game.ko_rule() == KoRule::Simple {
            return PointSet::EMPTY;
        }
        let position = self.tip.current();
        let returning = *playable & *self.tip.vacated(position.to_move);
        if returning.is_empty() && !position.suicide {
            return PointSet::EMPTY;
        }
        self.repeating_among(b, playable, &returning)
    }

    /// Trying every move for superko would be slow, and few can repeat a board: only a suicide, or
    /// a stone on a point where its colour has lost one before. `returning` has those points.
    #[inline(never)]
    fn repeating_among(self, b: AnyBackend, playable: &PointSet, returning: &PointSet) -> PointSet {
        let position = self.tip.current();
        let [captures, suicides] = may_remove_stones(b, position, playable, returning);
        let mut suspects = captures | suicides;
        // Any other move only adds its stone, so its hash is known without playing it.
        for point in *returning - suspects {
            let hash = position.hash ^ zobrist::of_stone(position.to_move, point);
            if self.tip.has_hash(hash) || self.trunk.is_some_and(|trunk| trunk.has_hash(hash)) {
                suspects.insert(point);
            }
        }
        suspects.iter().filter(|&point| self.check(b, point.into()).is_err()).collect()
    }
}

/// The points of `returning` that may capture, and those of `playable` that may be suicide.
fn may_remove_stones(
    b: AnyBackend,
    position: &Position,
    playable: &PointSet,
    returning: &PointSet,
) -> [PointSet; 2] {
    on_grid!(
        b: AnyBackend, position.size().is_full_width(),
        |g, position: &Position, playable: &PointSet, returning: &PointSet| -> [PointSet; 2] {
            let [own, enemy, empty] = position.board.load(g, position.to_move);
            let [once, twice] = empty.beside_once_and_twice();
            let (returning, holes) = (g.load(returning), g.load(playable) - once);
            let holes = holes.only_if(position.suicide);
            if (returning | holes).is_empty() {
                return [PointSet::EMPTY; 2];
            }
            let seeds = [with_two(own, once, twice), with_two(enemy, once, twice)];
            let safe = Bits::flood_both(seeds, [own, enemy]);
            [(returning & (enemy - safe[1]).beside()).store(), (holes - safe[0].beside()).store()]
        }
    )
}
