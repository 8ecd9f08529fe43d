//! A game of Go in the replay buffer.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use rowbits::go::{Encoder, Game, KoRule, Move, Point, PointSet, Position, Rules, Scoring, Size};
use rowbits::{Channels, Color, Symmetry};

use super::{Replay, explains};
use crate::arguments::{Object, value_error};
use crate::go::{Facts, Format, Sample};
use crate::memory::{collected, with_room};

/// The most positions that an encoder shows.
const SHOWN: usize = 8;

pub struct GoReplay {
    facts: Facts,
    rules: Rules,
    /// The position before every [`stride`]th move, from the first.
    checkpoints: Box<[Position]>,
    /// The points that only superko forbids, each with the number of the move, in order.
    bans: Box<[(u32, Point)]>,
    /// The number of the first move that passes or ends the game.
    first_stop: usize,
}

/// Games on small boards are short, so their fixed costs leave less room for checkpoints.
const fn stride(size: Size) -> usize {
    if size.area() < 200 { 24 } else { 16 }
}

impl Replay for GoReplay {
    type Format = Format;

    fn read(game: &Object<'_>, outcome: Option<i8>, id: i64) -> PyResult<Self> {
        let whole = &game.cast::<crate::go::Game>()?.try_borrow()?.game;
        let (rules, start, moves) = (whole.rules(), whole.positions()[0], whole.moves());
        let score = Some(whole.area_score()).filter(|&lead| explains(lead, outcome));
        let owned = score.map(|_| whole.ownership(&PointSet::EMPTY)).transpose();
        let (owned, stride) = (owned.map_err(value_error)?, stride(start.size()));
        let (mut game, mut bans) = (Game::with_rules(start, rules), Vec::new());
        let (mut checkpoints, mut first_stop) = (with_room(moves.len() / stride + 1)?, moves.len());
        checkpoints.push(start);
        for (number, &(player, mv)) in moves.iter().enumerate() {
            game.set_to_move(player);
            if number > 0 && number % stride == 0 {
                checkpoints.push(*game.position());
            }
            let banned = game.position().legal_moves() - game.legal_moves();
            bans.extend(banned.iter().map(|point| (number as u32, point)));
            game.play_unchecked(mv);
            if mv == Move::Pass || game.ending().is_some() {
                first_stop = first_stop.min(number);
            }
        }
        let moves = collected(moves.iter().copied())?;
        let facts = Facts { id, moves, outcome, score, komi: rules.komi(), owned };
        Ok(Self { facts, rules, checkpoints: checkpoints.into(), bans: bans.into(), first_stop })
    }

    fn source<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Option<i8>, i64)> {
        let game = crate::go::Game::with_result(self.game(0, self.moves()), None);
        Ok((game.into_bound_py_any(py)?, self.facts.outcome, self.facts.id))
    }

    fn size(&self) -> Size {
        self.checkpoints[0].size()
    }

    fn moves(&self) -> usize {
        self.facts.moves.len()
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.facts.moves) + size_of_val(&*self.checkpoints) + size_of_val(&*self.bans)
    }

    fn format(size: Size, channels: Channels, encoder: Encoder) -> Format {
        Format::new(size, channels, encoder)
    }

    fn set(&self, format: &mut Format, sample: &mut Sample, number: usize, symmetry: Symmetry) {
        let (oldest, stride) = (number.saturating_sub(SHOWN - 1), stride(self.size()));
        let (checkpoint, moves) = (oldest / stride, &self.facts.moves);
        if format.encoder() == Encoder::KataGo {
            let from = if self.katago_may_start_at(checkpoint, number) { checkpoint } else { 0 };
            let mut game = self.game(from, number);
            game.set_to_move(moves[number].0);
            format.set(sample, &game, number, &self.facts, symmetry);
            return;
        }
        let play = |position: &mut Position, &(player, mv): &(Color, Move)| {
            position.set_to_move(player);
            position.play_unchecked(mv);
        };
        let mut position = self.checkpoints[checkpoint];
        moves[checkpoint * stride..oldest].iter().for_each(|mv| play(&mut position, mv));
        let mut recent = [position; SHOWN];
        for (after, mv) in recent[1..].iter_mut().zip(&moves[oldest..number]) {
            play(&mut position, mv);
            *after = position;
        }
        let last = number - oldest;
        recent[last].set_to_move(moves[number].0);
        let mut legal = recent[last].legal_moves();
        self.banned(number).for_each(|point| legal.remove(point));
        format.set_recent(sample, (&recent[..=last], legal), number, &self.facts, symmetry);
    }
}

impl GoReplay {
    /// The game from a checkpoint up to move `number`.
    fn game(&self, checkpoint: usize, number: usize) -> Game {
        let moves = &self.facts.moves[checkpoint * stride(self.size())..number];
        let mut game = Game::with_rules(self.checkpoints[checkpoint], self.rules);
        game.reserve(moves.len());
        for &(player, mv) in moves {
            game.set_to_move(player);
            game.play_unchecked(mv);
        }
        game
    }

    fn banned(&self, number: usize) -> impl Iterator<Item = Point> {
        let first = self.bans.partition_point(|&(at, _)| (at as usize) < number);
        self.bans[first..].iter().take_while(move |ban| ban.0 as usize == number).map(|ban| ban.1)
    }

    /// Whether KataGo's input at move `number` owes nothing to the moves before a checkpoint. Its komi
    /// may count a handicap or all prisoners, and it shows superko, and the endings of simple ko.
    fn katago_may_start_at(&self, checkpoint: usize, number: usize) -> bool {
        let may_be_handicap = |checkpoint: usize| {
            let board = self.checkpoints[checkpoint].board();
            board.stones(Color::White).is_empty() && !board.stones(Color::Black).is_empty()
        };
        self.rules.scoring() == Scoring::Area
            && !(may_be_handicap(0) || may_be_handicap(checkpoint))
            && self.banned(number).next().is_none()
            && (self.rules.ko() != KoRule::Simple || number <= self.first_stop)
    }
}
