//! A game of Go in the replay buffer.
//!
//! A sample starts from the last stored position before it, and plays the few moves in between on a bare
//! position. That knows nothing of superko, the encore or ladders, so what those add is noted once, when the game
//! is added.

use alloc::{boxed::Box, collections::TryReserveError, vec::Vec};

use super::encoded::Encoded;
use crate::Color;
use crate::go::{
    AGES, Encoder, Game, KataGoNotes, Move, Origin, Outcome, Point, PointSet, Position, Rules, Size,
};

pub(in crate::train) struct Replay {
    rules: Rules,
    size: Size,
    origin: Origin,
    /// The result that the game was given, unless a batch has counted it.
    given: Option<Box<Outcome>>,
    /// Unless it is the [usual one](empty_start). In a short game it would take much of the memory.
    start: Option<Box<Position>>,
    /// The position after every [`stride`]th move.
    checkpoints: Box<[Position]>,
    /// The points that the history forbids, or allows, against the position alone: superko's, and the
    /// encore's. Each has the number of the move, and they are in order.
    exceptions: Box<[(u32, Point)]>,
    /// The numbers of the moves that name a point, and place no stone, in order.
    passes_for_ko: Box<[usize]>,
    notes: KataGoNotes,
}

/// Games on small boards are short, so their fixed costs leave less room for checkpoints.
const fn stride(size: Size) -> usize {
    if size.area() < 200 { 24 } else { 16 }
}

fn empty_start(size: Size, rules: Rules) -> Position {
    let mut start = Position::new(size);
    start.set_suicide(rules.allows_suicide());
    start
}

fn opening(start: Position, rules: Rules, origin: Origin) -> Game {
    let mut game = Game::with_rules(start, rules);
    game.origin = origin;
    game
}

impl Replay {
    pub(super) fn new(whole: &Game) -> Result<Self, TryReserveError> {
        let (rules, start, moves) = (whole.rules(), whole.positions()[0], whole.moves());
        let (size, mut game) = (start.size(), opening(start, rules, whole.origin));
        let replay = Self {
            rules,
            size,
            origin: whole.origin,
            given: whole.given_outcome().filter(|_| !whole.is_counted_by_board()).map(Box::new),
            start: (start != empty_start(size, rules)).then(|| Box::new(start)),
            checkpoints: Box::default(),
            exceptions: Box::default(),
            passes_for_ko: (0..moves.len())
                .filter(|&number| whole.is_pass_for_ko(number))
                .collect(),
            notes: KataGoNotes::new(game.clone(), moves)?,
        };
        let (mut position, mut checkpoints, mut exceptions) = (start, Vec::new(), Vec::new());
        game.reserve(moves.len());
        for (number, &(player, mv)) in moves.iter().enumerate() {
            game.set_to_move(player);
            position.set_to_move(player);
            checkpoints.extend((number > 0 && number % stride(size) == 0).then_some(position));
            let differences = position.legal_moves() ^ game.legal_moves();
            exceptions.extend(differences.iter().map(|point| (number as u32, point)));
            game.play_unchecked(mv);
            replay.play(&mut position, moves, number);
        }
        Ok(Self { checkpoints: checkpoints.into(), exceptions: exceptions.into(), ..replay })
    }

    pub(super) fn game(&self, moves: &[(Color, Move)]) -> Game {
        let mut game = opening(self.start(), self.rules, self.origin);
        game.reserve(moves.len());
        for &(player, mv) in moves {
            game.set_to_move(player);
            game.play_unchecked(mv);
        }
        game.set_outcome(self.given.as_deref().copied());
        game
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.start.as_deref().map_or(0, size_of_val)
            + self.given.as_deref().map_or(0, size_of_val)
            + size_of_val(&*self.checkpoints)
            + size_of_val(&*self.exceptions)
            + size_of_val(&*self.passes_for_ko)
            + self.notes.heap_bytes()
    }

    /// Makes `out` the position before move `number`, from 0.
    pub(super) fn encode(
        &self,
        encoder: Encoder,
        moves: &[(Color, Move)],
        number: usize,
        out: &mut Encoded,
    ) {
        let is_katago = encoder == Encoder::KataGo;
        let shown = if is_katago { KataGoNotes::POSITIONS } else { AGES };
        let (oldest, stride) = (number.saturating_sub(shown - 1), stride(self.size));
        let checkpoint = oldest / stride;
        let mut position =
            checkpoint.checked_sub(1).map_or_else(|| self.start(), |at| self.checkpoints[at]);
        (checkpoint * stride..oldest).for_each(|earlier| self.play(&mut position, moves, earlier));
        let mut recent = [position; AGES];
        for (after, earlier) in recent[1..].iter_mut().zip(oldest..number) {
            self.play(&mut position, moves, earlier);
            *after = position;
        }
        let (last, (player, mv)) = (number - oldest, moves[number]);
        recent[last].set_to_move(player);
        let legal = recent[last].legal_moves() ^ self.exceptions(number).collect::<PointSet>();
        let recent = &recent[..=last];
        if is_katago {
            let input =
                self.notes.input(self.rules, &self.start(), &moves[..number], recent, legal);
            out.set_katago(self.size, &input);
        } else {
            out.set_recent(recent, legal, encoder);
        }
        out.allow(mv);
    }

    fn start(&self) -> Position {
        self.start.as_deref().copied().unwrap_or_else(|| empty_start(self.size, self.rules))
    }

    fn play(&self, position: &mut Position, moves: &[(Color, Move)], number: usize) {
        let ((player, mv), is_pass) =
            (moves[number], self.passes_for_ko.binary_search(&number).is_ok());
        position.set_to_move(player);
        position.play_unchecked(if is_pass { Move::Pass } else { mv });
    }

    fn exceptions(&self, number: usize) -> impl Iterator<Item = Point> {
        let first = self.exceptions.partition_point(|&(at, _)| (at as usize) < number);
        let later = self.exceptions[first..].iter();
        later.map_while(move |&(at, point)| (at as usize == number).then_some(point))
    }
}
