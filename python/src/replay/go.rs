//! A game of Go in the replay buffer.

use pyo3::prelude::*;
use rowbits::go::{Encoder, Game, KataGoNotes, Move, Point, PointSet, Position, Rules, Size};
use rowbits::{Channels, Color, Symmetry};

use super::{Counted, Replay, Source, explains};
use crate::arguments::{Object, value_error};
use crate::go::{Facts, Format, Sample, version_1};
use crate::memory::{check_room_for_game, collected, memory_error};

/// The most positions that an encoder shows.
const SHOWN: usize = 8;

pub struct GoReplay {
    facts: Facts,
    rules: Rules,
    size: Size,
    /// Unless it is the [usual one](empty_start). In a short game it would take much of the memory.
    start: Option<Box<Position>>,
    /// The position after every [`stride`]th move.
    checkpoints: Box<[Position]>,
    /// The points that the history forbids, or allows, against the position alone: superko's, and the
    /// encore's. Each has the number of the move, and they are in order.
    exceptions: Box<[(u32, Point)]>,
    /// The numbers of the moves that name a point, and place no stone.
    passes_for_ko: Box<[usize]>,
    /// The packed game before its first move, if it has more than a position and rules: a handicap.
    opening: Option<Box<[u8]>>,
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

impl Replay for GoReplay {
    type Format = Format;

    fn read(game: &Object<'_>, outcome: Option<i8>, counted: Option<Counted>) -> PyResult<Self> {
        let given = game.cast::<crate::go::Game>()?.try_borrow()?;
        let whole = &given.game;
        let (rules, start, moves) = (whole.rules(), whole.positions()[0], whole.moves());
        // Two copies of the game are played.
        check_room_for_game(2 * moves.len())?;
        let (score, owned) = match counted {
            Some(Counted::Packed(bytes)) => unpack_count(start.size(), &bytes)?,
            Some(Counted::Flag(true)) => {
                (Some(version_1::lead(whole)?), Some(version_1::ownership(whole)?))
            }
            Some(Counted::Flag(false)) => (None, None),
            None => {
                let targets = whole.targets();
                (targets.score, targets.ownership)
            }
        };
        let score = score.filter(|&lead| explains(lead, outcome));
        let (owned, komi) = (score.and(owned), rules.komi());
        let mut game = whole.clone();
        while game.undo().is_some() {}
        let opening =
            Some(game.pack()).filter(|bytes| *bytes != Game::with_rules(start, rules).pack());
        let replay = Self {
            facts: Facts {
                id: 0,
                moves: collected(moves.iter().copied())?,
                outcome,
                score,
                komi,
                owned,
            },
            rules,
            size: start.size(),
            start: (start != empty_start(start.size(), rules)).then(|| Box::new(start)),
            checkpoints: Box::default(),
            exceptions: Box::default(),
            passes_for_ko: (0..moves.len())
                .filter(|&number| whole.is_pass_for_ko(number))
                .collect(),
            opening: opening.map(Into::into),
            notes: KataGoNotes::new(game.clone(), moves).map_err(memory_error)?,
        };
        let (mut position, stride) = (start, stride(start.size()));
        let (mut checkpoints, mut exceptions) = (Vec::new(), Vec::new());
        for (number, &(player, mv)) in moves.iter().enumerate() {
            game.set_to_move(player);
            position.set_to_move(player);
            checkpoints.extend((number > 0 && number % stride == 0).then_some(position));
            let differences = position.legal_moves() ^ game.legal_moves();
            exceptions.extend(differences.iter().map(|point| (number as u32, point)));
            game.play_unchecked(mv);
            replay.play(&mut position, number);
        }
        Ok(Self { checkpoints: checkpoints.into(), exceptions: exceptions.into(), ..replay })
    }

    fn set_id(&mut self, id: i64) {
        self.facts.id = id;
    }

    fn source(&self) -> PyResult<Source> {
        check_room_for_game(self.moves())?;
        let mut game = match &self.opening {
            Some(bytes) => Game::unpack(bytes).map_err(value_error)?,
            None => Game::with_rules(self.start(), self.rules),
        };
        play_all(&mut game, &self.facts.moves);
        let counted = self.facts.score.map_or(Counted::Flag(false), |score| {
            Counted::Packed(pack_count(self.size, score, self.facts.owned))
        });
        Ok((game.pack(), self.facts.outcome, self.facts.id, counted))
    }

    fn size(&self) -> Size {
        self.size
    }

    fn moves(&self) -> usize {
        self.facts.moves.len()
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.facts.moves)
            + self.start.as_deref().map_or(0, size_of_val)
            + size_of_val(&*self.checkpoints)
            + size_of_val(&*self.exceptions)
            + size_of_val(&*self.passes_for_ko)
            + self.notes.heap_bytes()
            + self.opening.as_deref().map_or(0, size_of_val)
    }

    fn format(size: Size, channels: Channels, encoder: Encoder) -> Format {
        Format::new(size, channels, encoder)
    }

    fn set(&self, format: &Format, sample: &mut Sample, number: usize, symmetry: Symmetry) {
        let is_katago = format.encoder() == Encoder::KataGo;
        let shown = if is_katago { KataGoNotes::POSITIONS } else { SHOWN };
        let (oldest, stride) = (number.saturating_sub(shown - 1), stride(self.size()));
        let (checkpoint, moves) = (oldest / stride, &self.facts.moves);
        let mut position =
            checkpoint.checked_sub(1).map_or_else(|| self.start(), |at| self.checkpoints[at]);
        (checkpoint * stride..oldest).for_each(|earlier| self.play(&mut position, earlier));
        let mut recent = [position; SHOWN];
        for (after, earlier) in recent[1..].iter_mut().zip(oldest..number) {
            self.play(&mut position, earlier);
            *after = position;
        }
        let last = number - oldest;
        recent[last].set_to_move(moves[number].0);
        let legal = recent[last].legal_moves() ^ self.exceptions(number).collect::<PointSet>();
        let recent = &recent[..=last];
        if is_katago {
            let input =
                self.notes.input(self.rules, &self.start(), &moves[..number], recent, legal);
            sample.encoded.set_katago(&input);
        } else {
            sample.encoded.set_recent(recent, legal, format.encoder());
        }
        format.label(sample, self.size(), number, &self.facts, symmetry);
    }
}

impl GoReplay {
    fn start(&self) -> Position {
        self.start.as_deref().copied().unwrap_or_else(|| empty_start(self.size, self.rules))
    }

    fn play(&self, position: &mut Position, number: usize) {
        let (player, mv) = self.facts.moves[number];
        position.set_to_move(player);
        position.play_unchecked(if self.passes_for_ko.contains(&number) { Move::Pass } else { mv });
    }

    fn exceptions(&self, number: usize) -> impl Iterator<Item = Point> {
        let first = self.exceptions.partition_point(|&(at, _)| (at as usize) < number);
        let later = self.exceptions[first..].iter();
        later.map_while(move |&(at, point)| (at as usize == number).then_some(point))
    }
}

/// The score, then with ownership a byte for each point: 1 for Black, 2 for White, or 0.
fn pack_count(size: Size, score: f32, owned: Option<[PointSet; 2]>) -> Vec<u8> {
    let owners = owned.into_iter().flat_map(|[black, white]| {
        size.iter().map(move |at| u8::from(black.contains(at)) + 2 * u8::from(white.contains(at)))
    });
    score.to_le_bytes().into_iter().chain(owners).collect()
}

fn unpack_count(size: Size, bytes: &[u8]) -> PyResult<(Option<f32>, Option<[PointSet; 2]>)> {
    let fits = |(_, owners): &(_, &[u8])| [0, size.area()].contains(&owners.len());
    let parts = bytes.split_first_chunk().filter(fits);
    let (&score, owners) = parts.ok_or_else(|| value_error("a stored game's count is damaged"))?;
    let owned_by = |code| {
        size.iter().zip(owners).filter(|&(_, &owner)| owner == code).map(|(at, _)| at).collect()
    };
    Ok((Some(f32::from_le_bytes(score)), (!owners.is_empty()).then(|| [1, 2].map(owned_by))))
}

fn play_all(game: &mut Game, moves: &[(Color, Move)]) {
    game.reserve(moves.len());
    for &(player, mv) in moves {
        game.set_to_move(player);
        game.play_unchecked(mv);
    }
}
