//! One game of a batch.

use alloc::{collections::TryReserveError, vec::Vec};
use core::hint::black_box;

use super::past::{Past, Turn};
use super::{Encoder, Setup};
use crate::common::memory::with_room;
use crate::go::network::katago;
use crate::go::{
    self, Ending, Game, KataGoInput, KoRule, Ladders, LibertyClasses, Move, Origin, Phases,
    PointSet, Position, Rules, Standing, Visits,
};
use crate::network::step::Outcome;
use crate::simd::{Simd, on_backend};
use crate::{AnyBackend, Color};

/// The fields that every step touches come first, so that they share few cache lines.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Slot {
    /// Exact under the ko rule.
    pub(crate) legal: PointSet,
    /// The move that has been checked for the next step.
    pub(crate) pending: Move,
    pub(crate) outcome: Outcome,
    /// Whether it stands at its end, and waits to start again.
    pub(crate) has_ended: bool,
    pub(crate) rules: Rules,
    /// How often this place has begun another game. A search tells games apart by it.
    pub(crate) restarts: u64,
    pub(crate) past: Past,
    pub(crate) position: Position,
    pub(crate) start: Position,
    /// The ladders of the last three positions, newest first. Only KataGo's encoder keeps them.
    pub(crate) ladders: [Ladders; 3],
    pub(crate) phases: Phases,
    pub(crate) origin: Origin,
    /// Black's lead, if it was stored at its end. The count of another release may have given it.
    pub(crate) stored_lead: Option<f32>,
}

impl Slot {
    pub(crate) fn new(b: AnyBackend, encoder: Encoder, game: &Game) -> Self {
        let mut slot = Self {
            legal: PointSet::EMPTY,
            pending: Move::Pass,
            outcome: Outcome::default(),
            has_ended: false,
            rules: game.rules(),
            restarts: 0,
            past: Past::default(),
            position: *game.position(),
            start: *game.position(),
            ladders: [Ladders::default(); 3],
            phases: Phases::default(),
            origin: Origin::default(),
            stored_lead: None,
        };
        slot.set(b, encoder, game);
        slot
    }

    /// `count` copies, each with the same room.
    pub(crate) fn copies(&self, count: usize) -> Result<Vec<Self>, TryReserveError> {
        // A system that overcommits grants any number of small histories, and later kills the
        // process. It does refuse one request for more than it has, so ask for the total first.
        let each = size_of::<Self>() + self.past.heap_size() + self.phases.heap_size();
        let total = count.saturating_mul(each);
        drop(black_box(with_room::<u8>(total)?));
        let mut copies = with_room(count)?;
        for _ in 0..count {
            let (past, phases) = (self.past.try_clone()?, self.phases.try_clone()?);
            copies.push(Self { past, phases, restarts: 0, ..*self });
        }
        Ok(copies)
    }

    /// Becomes `game`, in the room that it has.
    pub(crate) fn set(&mut self, b: AnyBackend, encoder: Encoder, game: &Game) {
        let positions = game.positions();
        (self.rules, self.start, self.position) = (game.rules(), positions[0], *game.position());
        (self.legal, self.has_ended) = (game.legal_moves_with(b), false);
        self.restarts += 1;
        (self.origin, self.stored_lead) = (game.origin, None);
        self.phases.clone_from(game.phases());
        self.past.restart(&self.start);
        if self.phases.button.is_some() {
            let before_pass = game.moves().iter().take_while(|(_, mv)| *mv != Move::Pass);
            self.past.first = before_pass.count() as u32 + 1;
        }
        self.past.push_turn(Turn::new((!self.start.to_move, Move::Pass), None, &self.start));
        for (index, (pair, &played)) in positions.windows(2).zip(game.moves()).enumerate() {
            let (before, after) = (&pair[0].board, &pair[1].board);
            let mut removed = before.occupied();
            let placed = if game.is_pass_for_ko(index) { Move::Pass } else { played.1 };
            removed.extend(placed.point());
            self.past.push_move(after.size, (played.0, placed), &(removed - after.occupied()));
            self.past.push_turn(Turn::new(played, game.ending_at(index + 1), &pair[1]));
        }
        if encoder == Encoder::KataGo {
            for (ladders, position) in self.ladders.iter_mut().zip(positions.iter().rev()) {
                *ladders = position.ladders_with(b);
            }
        }
    }

    /// Becomes a copy of `other`, in the room that it has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.legal, self.rules, self.position) = (other.legal, other.rules, other.position);
        (self.start, self.ladders, self.has_ended) = (other.start, other.ladders, other.has_ended);
        self.restarts += 1;
        self.past.clone_from(&other.past);
        self.phases.clone_from(&other.phases);
        (self.origin, self.stored_lead) = (other.origin, other.stored_lead);
    }

    pub(crate) fn to_game(&self) -> Game {
        let mut game = Game::with_rules(self.start, self.rules);
        game.origin = self.origin;
        game.reserve(self.past.moves().len());
        for turn in self.past.moves() {
            game.retrace(turn.played, turn.to_move, turn.has_ko);
        }
        if self.has_ended {
            game.stop_with(self.stored_lead.unwrap_or_else(|| game.score()));
        }
        game
    }

    /// Plays the pending move, and says how it has ended the game.
    #[inline(always)]
    pub(crate) fn play<S: Simd>(&mut self, s: S, setup: &Setup) -> Option<Ending> {
        let ending = if self.rules.has_phases() {
            self.play_in_phases(s.erased(), setup, self.pending)
        } else {
            let played = (self.position.to_move, self.pending);
            self.move_stones(s, setup, self.pending);
            self.complete(s, setup, played)
        };
        if setup.encoder == Encoder::KataGo {
            self.read_ladders(s.erased());
        }
        ending
    }

    /// A whole legal move under rules with the button or the encore, without the ladders.
    #[inline(never)]
    pub(crate) fn play_in_phases(
        &mut self,
        b: AnyBackend,
        setup: &Setup,
        mv: Move,
    ) -> Option<Ending> {
        let (rules, played) = (self.rules, (self.position.to_move, mv));
        let ending = if self.phases.in_encore() {
            let (removed, ending) =
                self.phases.play(b, (rules, false), &mut self.position, played).ok()?;
            let placed = if self.phases.was_pass_for_ko(0) { Move::Pass } else { mv };
            self.past.push_move(setup.size, (played.0, placed), &removed);
            self.past.push_turn(Turn::new(played, ending, &self.position));
            ending
        } else {
            let slot = &mut *self;
            let ending = on_backend!(b: AnyBackend, |s| {
                slot.move_stones(s, setup, mv);
                if mv == Move::Pass && slot.phases.button_is_free(rules) {
                    slot.phases.take_button(&mut slot.position);
                    slot.past.first = slot.past.moves().len() as u32 + 1;
                }
                slot.complete(s, setup, played)
            });
            if self.phases.go_on(rules, &mut self.position, ending) == ending {
                return ending;
            }
            self.past.reopen();
            None
        };
        self.legal = self.phases.legal_moves(b, &self.position, &self.position.legal_moves_with(b));
        ending
    }

    /// The first half of a move: the position and its board in the history. It says whether all stones stayed.
    #[inline(always)]
    pub(crate) fn move_stones<S: Simd>(&mut self, s: S, setup: &Setup, mv: Move) -> bool {
        let played = (self.position.to_move, mv);
        let removed = self.position.play_unchecked_with(s, mv);
        self.past.push_move(setup.size, played, &removed);
        removed.is_empty()
    }

    /// The second half: the legal moves, the ending, and the turn in the history.
    #[inline(always)]
    pub(crate) fn complete<S: Simd>(
        &mut self,
        s: S,
        setup: &Setup,
        played: (Color, Move),
    ) -> Option<Ending> {
        let ko = self.rules.ko();
        self.legal = self.position.legal_moves_with(s);
        let visits = if ko == KoRule::Simple {
            self.past.visits(s, setup.size)
        } else {
            self.past.forbid(s, ko, &self.position, &mut self.legal);
            // Under superko no ending depends on earlier visits, so they are not counted.
            Visits::default()
        };
        let ending = visits.ending(ko, played.1, &self.position);
        self.past.push_turn(Turn::new(played, ending, &self.position));
        ending
    }

    /// How the game has turned out, if it stops here with this ending or, without one, at the move limit.
    pub(crate) fn final_outcome(&self, b: AnyBackend, ending: Option<Ending>) -> Outcome {
        let score = self.stored_lead.unwrap_or_else(|| self.standing().score(b));
        let blacks = go::Outcome::decide(ending, || score).sign();
        let reward = if self.position.to_move == Color::White { blacks } else { -blacks };
        Outcome { score, reward, terminated: ending.is_some(), truncated: ending.is_none() }
    }

    #[inline(never)]
    pub(crate) fn read_ladders(&mut self, b: AnyBackend) {
        self.ladders = [self.position.ladders_with(b), self.ladders[0], self.ladders[1]];
    }

    pub(crate) const fn standing(&self) -> Standing<'_> {
        let Self { rules, start, position, origin, phases, .. } = self;
        Standing { rules: *rules, start, position, origin: *origin, phases }
    }

    /// `ladders` gives those of the position 0, 1 or 2 moves ago.
    pub(crate) fn katago_input(
        &self,
        b: AnyBackend,
        ladders: &mut dyn FnMut(usize, Option<&LibertyClasses>) -> Ladders,
    ) -> KataGoInput {
        let (position, ko) = (&self.position, self.rules.ko());
        let playable = position.legal_moves_with(b);
        let past = katago::Past {
            legal: self.legal,
            pass_would_repeat: if self.phases.in_encore() {
                self.phases.pass_would_repeat(position)
            } else {
                ko == KoRule::Simple
                    && self.past.count_visits(position.size()).repeat_pass(ko, position.to_move)
            },
            latest_moves: &mut self
                .past
                .moves()
                .iter()
                .rev()
                .map(|turn| (turn.played, turn.ending)),
            ladders,
        };
        KataGoInput::new(b, self.standing(), &playable, past)
    }
}
