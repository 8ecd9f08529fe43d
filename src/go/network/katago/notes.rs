//! Notes that rebuild KataGo's input for any move of a stored game.
//!
//! A replay buffer draws single moves from many games. Most of KataGo's input follows from the last
//! three boards, but two parts are slow to get back: ladders need a search, and ko bans and a few
//! flags need the game played from its start. So those parts are worked out once, when the game is
//! stored. For one move they make a [`Note`] of 4,096 bits.
//!
//! A move changes few of those bits, so only the *changes* are kept. Each is 16 bits: how many moves
//! have passed since the change before it, and which bit flips. Suppose that bit 7 is set from move 3
//! to move 4, and bit 520 from move 5 on:
//!
//! ```text
//! wait 3, flip 7      move 3
//! wait 2, flip 7      move 5
//! wait 0, flip 520    move 5 too
//! ```
//!
//! To get a move's note, start from zeros and apply the changes up to that move.

use alloc::{boxed::Box, collections::TryReserveError, vec::Vec};

use super::{KataGo, KataGoInput, SHOWN};
use crate::go::{Ending, Game, Move, Origin, Phases, PointSet, Position, Rules, Standing};
use crate::{AnyBackend, Color};

/// The slow parts of one move's input, as eight sets of 512 bits. The next constants index it.
type Note = [PointSet; 8];

/// One stone of each chain that a ladder catches. The board gives the rest of the chain, so a
/// caught chain can grow without changing the note.
const CAUGHT: usize = 0;
/// The moves with which Black starts a working ladder. White's are in the next set: if the two
/// shared a set, all its bits would flip at every move.
const LADDER_MOVES: usize = 1;
/// The points that ko or superko forbids.
const BANNED: usize = 3;
/// The stones that are blocked in the encore.
const BLOCKED: usize = 4;
/// This set holds no points. Its first word is the [`Flags`].
const FLAGS: usize = 5;

/// A change is `wait * WAIT + bit`: the wait in its top 4 bits, and the bit's number in the low 12.
const WAIT: u16 = 1 << 12;
const LONGEST_WAIT: usize = (u16::MAX / WAIT) as usize;
/// A filler for waits that are too long for one change. It waits [`LONGEST_WAIT`] moves. Like every
/// change it flips a bit, but that is bit 4,095, in a set that the note does not use.
const ONLY_WAIT: u16 = u16::MAX;

/// One byte each for: how many of the last five moves the input hides; whether a pass would end the
/// phase; the phase; and who took the button (0 nobody, 1 Black, 2 White). The rest are zero.
type Flags = [u8; 8];

/// Gives the input for any move of a game, without playing it from the start or reading a ladder. Few
/// ladders change with a move, so it keeps only the bits that differ from the move before.
///
/// It serves the Python package's replay buffer, and may change in any release.
#[derive(Clone, Debug)]
pub struct KataGoNotes {
    changes: Box<[u16]>,
    /// The position at the start of the encore's last phase, if the game got that far.
    base: Option<Box<Position>>,
    origin: Origin,
}

impl KataGoNotes {
    /// The most positions that an input needs.
    pub const POSITIONS: usize = 3;

    /// Plays `moves` on `game`, which must have no moves yet, and notes the input before each.
    ///
    /// # Errors
    ///
    /// If there is not enough memory.
    pub fn new(mut game: Game, moves: &[(Color, Move)]) -> Result<Self, TryReserveError> {
        let mut katago = KataGo::try_with_capacity(Self::POSITIONS)?;
        let (mut changes, mut note, mut latest_change) = (Vec::new(), Note::default(), 0);
        game.reserve(moves.len());
        for (number, &(player, mv)) in moves.iter().enumerate() {
            game.set_to_move(player);
            let earlier = note;
            update(&mut note, &game, &katago.encode(&game));
            for (set, (now, earlier)) in (0..).zip(note.iter().zip(&earlier)) {
                for flipped in (*now ^ *earlier).iter() {
                    let wait = number - core::mem::replace(&mut latest_change, number);
                    changes.try_reserve(wait / LONGEST_WAIT + 1)?;
                    changes.resize(changes.len() + wait / LONGEST_WAIT, ONLY_WAIT);
                    changes.push(
                        (wait % LONGEST_WAIT) as u16 * WAIT + 512 * set + flipped.bit() as u16,
                    );
                }
            }
            game.play_unchecked(mv);
        }
        let base = game.phases().base().copied().map(Box::new);
        Ok(Self { changes: changes.into(), base, origin: game.origin })
    }

    /// The memory that it owns outside itself.
    #[must_use]
    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.changes) + self.base.as_deref().map_or(0, size_of_val)
    }

    /// The input that [`KataGo::encode`] gave after `moves`, which are the game's first moves.
    ///
    /// `recent` has the last positions up to that moment, oldest first, and `legal` the legal points
    /// then. The positions need not have the right passes or ko ban: the notes supply those.
    ///
    /// # Panics
    ///
    /// If `recent` has fewer than [`POSITIONS`](Self::POSITIONS), though the game had more.
    #[must_use]
    pub fn input(
        &self,
        rules: Rules,
        start: &Position,
        moves: &[(Color, Move)],
        recent: &[Position],
        legal: PointSet,
    ) -> KataGoInput {
        let (b, position) = (AnyBackend::detect(), &recent[recent.len() - 1]);
        let (note, caught) = self.note(moves.len());
        let [hidden, pass_ends, phase, button, ..]: Flags = note[FLAGS].0[0].to_le_bytes();
        // The input reads only the button, the phase and the last phase's first position, so
        // pretended pairs of passes are enough to rebuild the phases.
        let mut phases = Phases::default();
        phases.button = button.checked_sub(1).map(|taker| Color::ALL[usize::from(taker)]);
        for _ in 0..phase {
            let mut base = *self.base.as_deref().unwrap_or(position);
            phases.go_on(rules, &mut base, Some(Ending::TwoPasses));
        }
        let standing = Standing { rules, start, position, origin: self.origin, phases: &phases };
        let classes = position.board.liberty_classes_with(b);
        let mut input = KataGoInput::of_board(b, standing, &classes, legal);

        let shown = moves.len().min(SHOWN) - usize::from(hidden);
        for (age, &(_, mv)) in moves.iter().rev().take(shown).enumerate() {
            input.show(age, mv);
        }
        input.features[14] = pass_ends.into();
        (input.planes[6], input.planes[7]) = (note[BANNED], note[BLOCKED]);
        for age in 0..Self::POSITIONS {
            // Where the input hides history, the oldest board that it shows stands in for older ones.
            let then = age.min(shown);
            input.planes[14 + age] = chains(&recent[recent.len() - 1 - then], &caught[then]);
        }
        input.planes[17] = note[LADDER_MOVES + position.to_move as usize];
        input
    }

    /// The note of move `number`. The input also shows the ladders of the two moves before, so this
    /// stops at those on its way, and returns the [`CAUGHT`] sets of 0, 1 and 2 moves ago.
    fn note(&self, number: usize) -> (Note, [PointSet; Self::POSITIONS]) {
        let (mut note, mut caught) = (Note::default(), [PointSet::EMPTY; Self::POSITIONS]);
        let (mut rest, mut reached) = (&self.changes[..], 0);
        for (age, caught) in caught.iter_mut().enumerate().rev() {
            while let [change, later @ ..] = rest
                && reached + usize::from(change / WAIT) <= number.saturating_sub(age)
            {
                let bit = usize::from(change % WAIT);
                note[bit / 512].0[bit / 64 % 8] ^= 1 << (bit % 64);
                (rest, reached) = (later, reached + usize::from(change / WAIT));
            }
            *caught = note[CAUGHT];
        }
        (note, caught)
    }
}

/// Changes `note`, which is the previous move's, to describe `input`, the game's current input.
fn update(note: &mut Note, game: &Game, input: &KataGoInput) {
    let (position, KataGoInput { planes, features, .. }) = (game.position(), input);
    // Plane 14 has the caught stones. A chain that is still caught keeps the stone that marks it,
    // since choosing another would cost two changes. Only newly caught chains get a mark.
    note[CAUGHT] &= planes[14];
    let mut unmarked = planes[14] - chains(position, &note[CAUGHT]);
    while let Some(stone) = unmarked.first() {
        note[CAUGHT].insert(stone);
        unmarked -= chains(position, &stone.into());
    }
    note[LADDER_MOVES + position.to_move as usize] = planes[17];
    (note[BANNED], note[BLOCKED]) = (planes[6], planes[7]);

    let is_hidden = |&age: &usize| planes[9 + age].is_empty() && features[age] == 0.0;
    let hidden = (0..game.moves().len().min(SHOWN)).filter(is_hidden).count() as u8;
    let button = game.phases().button.map_or(0, |taker| taker as u8 + 1);
    let flags: Flags = [hidden, features[14] as u8, game.phase(), button, 0, 0, 0, 0];
    note[FLAGS].0[0] = u64::from_le_bytes(flags);
}

/// The chains of both colours that hold one of `stones`.
#[inline(never)]
fn chains(position: &Position, stones: &PointSet) -> PointSet {
    let [black, white] = &position.board.stones;
    black.flood(stones) | white.flood(stones)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::random::SplitMix;
    use crate::go::Size;

    #[test]
    fn noted_inputs_are_the_encoders() {
        let rounds = if std::env::var_os("ROWBITS_EMULATED").is_some() { 1 } else { 6 };
        let (encore, button) = (Rules::JAPANESE.with_encore(true), Rules::AGA.with_button(true));
        let all_rules =
            [Rules::TROMP_TAYLOR, Rules::CHINESE, Rules::JAPANESE, button, encore, encore]
                .into_iter();
        let (mut random, mut katago, mut seen) = (SplitMix::new(1), KataGo::new(), [false; 22]);
        let mut has_waited = false;
        for (rules, round) in all_rules.flat_map(|rules| (0..rounds).map(move |at| (rules, at))) {
            let (width, height) = [(4, 3), (3, 2), (5, 5), (21, 4), (4, 4), (9, 9)][round];
            let mut start = Position::new(Size::new(width, height).unwrap());
            for _ in 0..round % 3 {
                start
                    .play_as(Color::Black, start.legal_moves().pick(random.next()).unwrap())
                    .unwrap();
            }
            let (opening, mut inputs) = (Game::with_rules(start, rules), Vec::new());
            let mut game = opening.clone();
            for number in 0..150 {
                if random.next().is_multiple_of(30) {
                    game.set_to_move(!game.position().to_move());
                }
                inputs.push(katago.encode(&game));
                // In a long run of passes no note changes.
                let passes = (110..140).contains(&number)
                    || random.next().is_multiple_of(3 + 4 * round as u64);
                let point = game.legal_moves().pick(random.next()).filter(|_| !passes);
                game.play(point.map_or(Move::Pass, Move::Play)).unwrap();
            }
            let notes = KataGoNotes::new(opening, game.moves()).unwrap();
            has_waited |= notes.changes.contains(&ONLY_WAIT);
            for (number, expected) in inputs.iter().enumerate() {
                let recent = &game.positions()[number.saturating_sub(2)..=number];
                let moves = &game.moves()[..number];
                let input = notes.input(rules, &start, moves, recent, expected.legal);
                assert_eq!(input, *expected, "{rules}, move {number}");
                seen.iter_mut().zip(input.planes).for_each(|(seen, set)| *seen |= !set.is_empty());
            }
        }
        // KataGo leaves plane 8 empty.
        assert!(rounds == 1 || has_waited && seen.iter().filter(|&&seen| seen).count() == 21);
    }
}
