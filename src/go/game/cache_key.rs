//! The key for a cache of a network's answers.

use super::{Branch, Ending, Game, Referee, Standing};
use crate::common::random::mix;
use crate::go::{PointSet, Scoring, zobrist};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};

impl Game {
    /// The most moves that any encoder looks back. A [`cache_key`](Self::cache_key) with this many
    /// covers every network input.
    pub const RECENT_MOVES: usize = 7;

    /// A key for a cache of a network's answers. Games and branches with equal keys have the same
    /// legal moves, ending and score, but for a chance of about 2^-64 a pair.
    ///
    /// It covers [`Position::key`](crate::go::Position::key), the passes, the ending, whether a pass
    /// would end the game, superko bans, the rules with their komi, the handicap bonus, the button,
    /// the encore's phase and marks, and under territory scoring the balance of prisoners and of
    /// stones played. Lines that agree in all that share a key, whatever their order of moves,
    /// although a repetition may tell them apart later.
    ///
    /// It also covers the last `recent_moves` moves, with the positions that they were played on.
    /// Pass [`RECENT_MOVES`](Self::RECENT_MOVES), and equal keys have the same input under every
    /// encoder; KataGo's needs 5. Fewer let more transpositions share a key, for an input of your own.
    ///
    /// The values may change between releases, so do not store them.
    ///
    /// ```
    /// use rowbits::go::{Game, Move, Position, Rules, Size};
    ///
    /// let game = Game::with_rules(Position::new(Size::S9), Rules::CHINESE);
    /// let mut branch = game.branch(2);
    /// assert_eq!(branch.cache_key(Game::RECENT_MOVES), game.cache_key(Game::RECENT_MOVES));
    /// branch.play(Move::Pass)?;
    /// branch.play(Move::Pass)?;
    /// assert_eq!(branch.position().key(), game.position().key());
    /// assert_ne!(branch.cache_key(0), game.cache_key(0));
    /// # Ok::<(), rowbits::go::MoveError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn cache_key(&self, recent_moves: usize) -> u64 {
        self.cache_key_with(AnyBackend::detect(), recent_moves)
    }

    /// [`cache_key`](Self::cache_key) on back end `b`.
    #[inline]
    #[must_use]
    pub fn cache_key_with<B: Backend>(&self, b: B, recent_moves: usize) -> u64 {
        cache_key(Sealed::erased(b), self.referee(), recent_moves)
    }
}

impl Branch<'_> {
    /// The [`cache_key`](Game::cache_key) of a game with the same rules, moves and phase.
    #[inline]
    #[must_use]
    pub fn cache_key(&self, recent_moves: usize) -> u64 {
        self.cache_key_with(AnyBackend::detect(), recent_moves)
    }

    /// [`cache_key`](Self::cache_key) on back end `b`.
    #[inline]
    #[must_use]
    pub fn cache_key_with<B: Backend>(&self, b: B, recent_moves: usize) -> u64 {
        cache_key(Sealed::erased(b), self.referee(), recent_moves)
    }
}

fn cache_key(b: AnyBackend, line: Referee<'_>, recent_moves: usize) -> u64 {
    let standing = line.standing();
    let Standing { rules, position, phases, .. } = standing;
    // Mixing between the words keeps equal ones, such as two hashes of one board, from cancelling.
    let mut key = position.key();
    let mut add = |word: u64| key = mix(key) ^ word;
    let of_points = |points: PointSet| zobrist::of_stones(Color::Black, &points);

    add(rules.bits());
    let repeats = line.pass_would_repeat();
    add(u64::from_le_bytes([
        position.passes,
        ending_number(line.ending()),
        u8::from(position.passes > 0 || repeats),
        u8::from(standing.hides_pass(repeats)),
        phases.button.map_or(0, |taker| 1 + taker as u8),
        phases.phase(),
        0,
        0,
    ]));
    // The score counts handicap stones that were played as moves, and KataGo's input does not.
    let shown_bonus = standing.as_katago_sees_it().handicap_bonus();
    add((standing.handicap_bonus() as u64) << 32 | shown_bonus as u64);
    if rules.scoring() == Scoring::Territory {
        // What is captured in the last phase is free.
        let [black, white] = phases.base().unwrap_or(position).prisoners.map(u64::from);
        add(black.wrapping_sub(white));
        add(standing.blacks_extra_stones() as u64);
    }
    if let Some(moves) = phases.moves_in_phase() {
        add(of_points(phases.banned(position)));
        add(of_points(phases.blocked()));
        add(phases.base().map_or(0, |base| base.hash));
        // KataGo shows no move of an earlier phase.
        add(moves.min(recent_moves) as u64);
    } else {
        add(of_points(line.superko_bans(b)));
    }
    for (before, (color, mv), ending) in line.steps().take(recent_moves) {
        let place = mv.point().map_or(0, |point| 1 + point.bit() as u64);
        add(before.key() ^ (place << 16 | u64::from(ending_number(ending)) << 8 | color as u64));
    }
    mix(key)
}

fn ending_number(ending: Option<Ending>) -> u8 {
    ending.map_or(0, |ending| 1 + ending as u8)
}
