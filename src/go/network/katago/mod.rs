//! KataGo's input, version 7. `docs/networks.md` lists its planes and features.

#[cfg(feature = "train")]
mod notes;

use alloc::collections::TryReserveError;

use super::ladder_cache::LadderCache;
use super::{Encoder, Sample};
use crate::go::{
    Branch, Ending, Game, KoRule, Ladders, LibertyClasses, Move, PointSet, Referee, Scoring, Size,
    Standing, Tax,
};
use crate::simd::Sealed;
use crate::{AnyBackend, Backend, Color};
#[cfg(feature = "train")]
pub(crate) use notes::KataGoNotes;

const PLANES: usize = Encoder::KataGo.planes();
const FEATURES: usize = Encoder::KataGo.features();
/// The most moves that the input shows.
const SHOWN: usize = 5;

/// The encoder of KataGo's network input: 22 planes and 19 global features, bit for bit.
///
/// Each input needs the ladders of three boards, which are most of its cost. The encoder remembers
/// those of the boards that it has read last, so keep one for each thread and use it for any
/// games and branches. What it remembers never changes a result. Only making it allocates.
///
/// ```
/// use rowbits::go::{Game, KataGo, Layout, Position, Rules, Size};
/// use rowbits::{Channels, Symmetry};
///
/// let game = Game::with_rules(Position::new(Size::S9), Rules::CHINESE);
/// let input = KataGo::new().encode(&game);
/// assert_eq!(input.features()[5], -7.5 / 20.0);
///
/// let (layout, symmetry) = (Layout::new(Size::S19, Channels::Last), Symmetry::RotateLeft);
/// let (mut planes, mut legal) = (vec![0.0; 22 * 361], vec![false; 362]);
/// layout.write(&[input.sample().under(symmetry)], &mut planes)?;
/// layout.write_legal(Size::S9, symmetry, &input.legal_moves(), &mut legal)?;
/// # Ok::<(), rowbits::go::PlaneError>(())
/// ```
///
/// # Recent moves
///
/// The input shows up to five moves. Going back, it stops at a move out of turn, at the start of a
/// phase, and after a move that ended the game. Under area scoring with friendly passes, it shows
/// none after a single pass, unless passing in reply would be a [repeated pass](Ending::RepeatedPass).
///
/// # Differences from KataGo
///
/// Planes 14 to 17 differ in rare positions, because two quirks of KataGo's ladder reader are not
/// copied. It counts a line at its depth limit as a capture, and it grants a few escapes that depend
/// on how it stores a chain.
///
/// These parts of KataGo are left out:
///
/// - Spight ko.
/// - Two habits of its self-play: stopping once every point is pass-alive, and starting in a later phase.
/// - Its switches for a draw worth other than half, playout advantage, a cap on history, hiding a
///   game-ending pass at the root or when behind, counting Black's opening moves as a handicap, and
///   finding pass-alive groups as if suicide were allowed.
#[derive(Clone, Debug)]
pub struct KataGo {
    ladders: LadderCache,
}

impl Default for KataGo {
    fn default() -> Self {
        Self::new()
    }
}

impl KataGo {
    /// An encoder that remembers 1,024 boards.
    #[must_use]
    pub fn new() -> Self {
        Self::with_capacity(1024)
    }

    /// An encoder that remembers at least this many boards, at about 300 bytes each. A search that
    /// visits no more reads none of them twice.
    ///
    /// # Panics
    ///
    /// If there is not enough memory.
    #[must_use]
    pub fn with_capacity(boards: usize) -> Self {
        Self::try_with_capacity(boards).expect("no memory for the encoder")
    }

    pub(crate) fn try_with_capacity(boards: usize) -> Result<Self, TryReserveError> {
        Ok(Self { ladders: LadderCache::new(boards)? })
    }

    /// The number of boards whose ladders it has had to read so far.
    #[must_use]
    pub const fn boards_read(&self) -> u64 {
        self.ladders.reads()
    }

    /// The input for the game's current position.
    #[inline]
    #[must_use]
    pub fn encode(&mut self, game: &Game) -> KataGoInput {
        self.encode_with(AnyBackend::detect(), game)
    }

    /// [`encode`](Self::encode) on back end `b`.
    #[inline]
    #[must_use]
    pub fn encode_with<B: Backend>(&mut self, b: B, game: &Game) -> KataGoInput {
        self.encode_line(Sealed::erased(b), game.referee())
    }

    /// The input for the branch's current position: that of a game with the same moves.
    #[inline]
    #[must_use]
    pub fn encode_branch(&mut self, branch: &Branch<'_>) -> KataGoInput {
        self.encode_branch_with(AnyBackend::detect(), branch)
    }

    /// [`encode_branch`](Self::encode_branch) on back end `b`.
    #[inline]
    #[must_use]
    pub fn encode_branch_with<B: Backend>(&mut self, b: B, branch: &Branch<'_>) -> KataGoInput {
        self.encode_line(Sealed::erased(b), branch.referee())
    }

    #[inline(never)]
    fn encode_line(&mut self, b: AnyBackend, line: Referee<'_>) -> KataGoInput {
        let (standing, positions) = (line.standing(), line.positions());
        let playable = standing.position.legal_moves_with(b);
        let past = Past {
            legal: line.legal_among(b, &playable),
            pass_would_repeat: line.pass_would_repeat(),
            latest_moves: &mut line.latest_moves(),
            ladders: &mut |age, classes| {
                self.ladders.get(b, &positions[positions.len() - 1 - age], classes)
            },
        };
        KataGoInput::new(b, standing, &playable, past)
    }
}

/// What the input needs to know of a game's history.
pub(crate) struct Past<'a> {
    /// Exact under the ko rule, and in the encore.
    pub(crate) legal: PointSet,
    pub(crate) pass_would_repeat: bool,
    /// From the last back, each with its player and how it ended the game.
    pub(crate) latest_moves: &'a mut dyn Iterator<Item = ((Color, Move), Option<Ending>)>,
    /// The ladders of the position 0, 1 or 2 moves ago.
    pub(crate) ladders: &'a mut dyn FnMut(usize, Option<&LibertyClasses>) -> Ladders,
}

/// What [`KataGo`] makes of one position.
#[derive(Clone, Debug, PartialEq)]
pub struct KataGoInput {
    planes: [PointSet; PLANES],
    features: [f32; FEATURES],
    legal: PointSet,
    size: Size,
}

impl KataGoInput {
    /// The 22 planes, for a [`Layout`](super::Layout) to write.
    #[inline]
    pub fn sample(&self) -> Sample<&[PointSet]> {
        Sample::new(self.size, &self.planes)
    }

    /// The 19 global features. No symmetry or padding changes them.
    #[inline]
    #[must_use]
    pub const fn features(&self) -> &[f32] {
        &self.features
    }

    /// [`Game::legal_moves`], which encoding has found on its way.
    #[inline]
    #[must_use]
    pub const fn legal_moves(&self) -> PointSet {
        self.legal
    }

    /// `playable` holds the legal points under simple ko.
    pub(crate) fn new(
        b: AnyBackend,
        standing: Standing<'_>,
        playable: &PointSet,
        past: Past<'_>,
    ) -> Self {
        let Standing { position, phases, .. } = standing;
        let classes = position.board.liberty_classes_with(b);
        let mut input = Self::of_board(b, standing, &classes, past.legal);
        let planes = &mut input.planes;
        if phases.in_encore() {
            (planes[6], planes[7]) = (phases.banned(position), phases.blocked());
        } else {
            planes[6] = (*playable - past.legal) | position.banned(position.to_move);
        }

        let hides_pass = standing.hides_pass(past.pass_would_repeat);
        let (mut shown, mut player) = (0, !position.to_move);
        let most = if hides_pass { 0 } else { phases.moves_in_phase().unwrap_or(SHOWN).min(SHOWN) };
        for ((color, mv), ending) in past.latest_moves.take(most) {
            if color != player {
                break;
            }
            input.show(shown, mv);
            (shown, player) = (shown + 1, !player);
            if ending.is_some() {
                break;
            }
        }
        let pass_ends = (position.passes > 0 || past.pass_would_repeat) && !hides_pass;
        input.features[14] = pass_ends.into();

        // Oldest first, so that a full cache forgets the boards in the order of the game.
        for age in (0..3).rev() {
            let ladders =
                (past.ladders)(age.min(shown), Some(&classes).filter(|_| age.min(shown) == 0));
            (input.planes[14 + age], input.planes[17]) = (ladders.stones(), ladders.moves());
        }
        input
    }

    /// The part of the input that needs no history: all but the bans, the latest moves and the ladders.
    #[inline]
    fn of_board(
        b: AnyBackend,
        standing: Standing<'_>,
        classes: &LibertyClasses,
        legal: PointSet,
    ) -> Self {
        let standing = standing.as_katago_sees_it();
        let Standing { rules, position, phases, .. } = standing;
        let (own, opponent) = (position.to_move as usize, !position.to_move as usize);
        let mut planes = [PointSet::EMPTY; PLANES];
        planes[0] = position.size().points();
        (planes[1], planes[2]) = (position.board.stones[own], position.board.stones[opponent]);
        planes[3..6].copy_from_slice(&classes.sets()[..3]);
        if rules.scoring() == Scoring::Area {
            let owned = standing.ownership(b).owned;
            (planes[18], planes[19]) = (owned[own], owned[opponent]);
        } else if let Some(base) = phases.base() {
            let owned = standing.territory_ownership(b).owned;
            (planes[18], planes[19]) = (owned[own], owned[opponent]);
            (planes[20], planes[21]) = (base.board.stones[own], base.board.stones[opponent]);
        }
        Self { planes, features: rule_features(standing), legal, size: position.size() }
    }

    /// Marks a move. The last one's age is 0.
    #[inline]
    fn show(&mut self, age: usize, mv: Move) {
        match mv {
            Move::Play(point) => self.planes[9 + age] = point.into(),
            Move::Pass => self.features[age] = 1.0,
        }
    }
}

impl Standing<'_> {
    /// Under friendly passes KataGo hides the history after one pass. Otherwise the network would
    /// expect a second pass to end the game with the dead stones counted as alive.
    pub(crate) fn hides_pass(self, pass_would_repeat: bool) -> bool {
        let is_friendly = self.rules.scoring() == Scoring::Area && self.rules.friendly_pass();
        is_friendly && self.position.passes == 1 && !pass_would_repeat
    }
}

/// The features that follow from the rules and the komi.
fn rule_features(standing: Standing<'_>) -> [f32; FEATURES] {
    let Standing { rules, position, phases, .. } = standing;
    let (area, is_area) = (position.size().area(), rules.scoring() == Scoring::Area);
    let stones = if is_area { 0 } else { standing.blacks_extra_stones() };
    let whole = stones + i64::from(standing.handicap_bonus());
    let whites_komi = whole as f32 + standing.taken_button() + rules.komi();
    let komi = if position.to_move == Color::White { whites_komi } else { -whites_komi };
    let komi = komi.clamp(-(area as f32 + 20.0), area as f32 + 20.0);

    let mut features = [0.0; FEATURES];
    features[5] = komi / 20.0;
    (features[6], features[7]) = match rules.ko() {
        KoRule::Simple => (0.0, 0.0),
        KoRule::Positional => (1.0, 0.5),
        KoRule::Situational => (1.0, -0.5),
    };
    features[8] = rules.allows_suicide().into();
    features[9] = (!is_area).into();
    features[10] = (rules.tax() != Tax::None).into();
    features[11] = (rules.tax() == Tax::All).into();
    (features[12], features[13]) = (phases.in_encore().into(), (phases.phase() == 2).into());
    features[17] = phases.button_is_free(rules).into();
    features[18] =
        if is_area || phases.phase() == 2 { parity_wave(komi, (area % 2) as f32) } else { 0.0 };
    features
}

/// Area scores move in steps of two, so only every other whole komi allows a draw. This triangle
/// wave tells the network which: it is 0 at every whole komi, rising at those that allow a draw and
/// falling at the others.
fn parity_wave(komi: f32, parity: f32) -> f32 {
    let steps = (komi - parity) / 2.0;
    // `floor` needs `std`.
    let rounded_down = (steps as i32 - i32::from((steps as i32 as f32) > steps)) as f32;
    match (komi - (2.0 * rounded_down + parity)).clamp(0.0, 2.0) {
        // Adding zero turns -0.0 into 0.0.
        above @ ..0.5 => above + 0.0,
        above @ ..1.5 => 1.0 - above,
        above => above - 2.0,
    }
}
