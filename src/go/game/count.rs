//! Counting a game once its dead stones are off.

use core::fmt;

use super::score::Ownership;
use super::{Ending, Game, Outcome, Standing};
use crate::go::{PointSet, Position, Rules, ScoreError, Scoring, Tax};
use crate::{AnyBackend, Color};

/// The same game always gets the same estimate.
const SEED: u64 = 0;

/// A game's count by its own rules. It prints as a player would add it up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    dead: PointSet,
    /// Each array is by colour.
    living: [PointSet; 2],
    territory: [PointSet; 2],
    parts: [Parts; 2],
    has_assumed_rules: bool,
}

/// What one side's points are made of. A part that the rules do not count is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Parts {
    /// Under area scoring, its living stones. Under territory scoring, those that it has played for
    /// free in the last phase of an unfinished encore.
    pub stones: i64,
    /// The points that it surrounds.
    pub territory: i64,
    /// Under territory scoring, the stones that it has captured, and the opponent's dead ones.
    pub prisoners: i64,
    /// White's komi.
    pub komi: f32,
    /// White's points for Black's handicap.
    pub handicap_bonus: i64,
    /// Half a point for the side with the [button](Rules::button).
    pub button: f32,
    /// What it pays under [`Tax::All`]: two points for each group.
    pub tax: i64,
}

impl Parts {
    /// The sum of the parts, less the tax.
    #[must_use]
    pub fn total(&self) -> f32 {
        self.whole_points() as f32 + self.button + self.komi
    }

    const fn whole_points(&self) -> i64 {
        self.stones + self.territory + self.prisoners + self.handicap_bonus - self.tax
    }
}

impl Count {
    /// What a count of a game with [assumed rules](Game::has_assumed_rules) says about them.
    pub const ASSUMED_RULES: &str = "the record has no RU that names known rules, so it is counted \
        by area; for another count, name the rules when you read it, such as japanese";

    /// Black's lead: Black's [total](Parts::total) less White's.
    #[must_use]
    pub fn lead(&self) -> f32 {
        let [black, white] = &self.parts;
        // In this order it has the bits of `Game::score`.
        let whole = (black.whole_points() - white.whole_points()) as f32;
        whole - (white.button - black.button) - white.komi
    }

    /// The stones that were taken off, of both colours.
    #[must_use]
    pub const fn dead(&self) -> PointSet {
        self.dead
    }

    /// A side's living stones and its [territory](Self::territory).
    #[must_use]
    pub fn owned(&self, color: Color) -> PointSet {
        self.living[color as usize] | self.territory(color)
    }

    /// The points that [`Parts::territory`] counts for a side.
    #[must_use]
    pub const fn territory(&self, color: Color) -> PointSet {
        self.territory[color as usize]
    }

    /// What a side's points are made of.
    #[must_use]
    pub const fn parts(&self, color: Color) -> Parts {
        self.parts[color as usize]
    }

    /// Stones and surrounded points.
    fn by_area(b: AnyBackend, cleared: Standing<'_>) -> Self {
        let ownership = cleared.ownership(b);
        let mut count = Self::of_ownership(&ownership, &cleared.position.board.stones, cleared);
        for (parts, stones) in count.parts.iter_mut().zip(count.living) {
            parts.stones = stones.len() as i64;
        }
        count
    }

    /// KataGo's territory score, told as a player would: the stones of the encore's last phase were
    /// free, so their points are still territory, and every stone that was paid for and lost is a prisoner.
    fn after_encore(b: AnyBackend, cleared: Standing<'_>, base: &Position) -> Self {
        let kept =
            Color::ALL.map(|color| base.board.stones(color) & cleared.position.board.stones(color));
        let mut count = Self::of_ownership(&cleared.territory_ownership(b), &kept, cleared);
        for color in Color::ALL {
            let lost = cleared.paid_stones(color) - count.living[color as usize].len() as i64;
            count.parts[!color as usize].prisoners = lost;
        }
        count
    }

    /// Splits the points that each side owns: those among its `stones` are living stones, and the
    /// rest are territory.
    fn of_ownership(ownership: &Ownership, stones: &[PointSet; 2], cleared: Standing<'_>) -> Self {
        let Ownership { owned, taxed_groups } = ownership;
        let living = [0, 1].map(|side| owned[side] & stones[side]);
        let mut count =
            Self::new(living, [0, 1].map(|side| owned[side] - living[side]), *taxed_groups);
        // Stones inside the other side's pass-alive territory are dead without any agreement.
        let [black, white] = cleared.position.board.stones;
        count.dead = (black & owned[1]) | (white & owned[0]);
        count
    }

    /// Territory and prisoners, as players count them after agreeing on the `dead` stones.
    fn by_territory(
        b: AnyBackend,
        whole: Standing<'_>,
        cleared: &Position,
        dead: &PointSet,
    ) -> Result<Self, ScoreError> {
        let (living, reach) = (cleared.board.stones, cleared.board.reach_with(b));
        let surrounded = Color::ALL.map(|color| reach.territory(color));
        let tax = whole.rules.tax();
        let territory =
            if tax == Tax::None { surrounded } else { whole.position.territory_with(b, dead)? };
        let groups = |side: usize| {
            (living[side] | surrounded[side]).flood(&territory[side]).components().count()
        };
        let taxed_groups = if tax == Tax::All { [0, 1].map(groups) } else { [0; 2] };
        let mut count = Self::new(living, territory, taxed_groups);
        for (parts, color) in count.parts.iter_mut().zip(Color::ALL) {
            let played = |at: &Position| {
                at.board.stones(color).len() as i64 + i64::from(at.prisoners(!color))
            };
            parts.stones =
                whole.phases.base().map_or(0, |base| played(whole.position) - played(base));
            parts.prisoners = cleared.prisoners(color).into();
        }
        Ok(count)
    }

    fn new(living: [PointSet; 2], territory: [PointSet; 2], taxed_groups: [usize; 2]) -> Self {
        let parts = [0, 1].map(|side| Parts {
            territory: territory[side].len() as i64,
            tax: 2 * taxed_groups[side] as i64,
            ..Parts::default()
        });
        Self { dead: PointSet::EMPTY, living, territory, parts, has_assumed_rules: false }
    }
}

/// ```text
/// Black: 19 territory + 2 prisoners = 21
/// White: 14 territory + 1 prisoner + 6.5 komi = 21.5
/// W+0.5
/// ```
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, parts) in ["Black", "White"].into_iter().zip(&self.parts) {
            write!(f, "{name}: {} territory", parts.territory)?;
            let others = [
                (parts.stones as f32, if parts.stones == 1 { "stone" } else { "stones" }),
                (
                    parts.prisoners as f32,
                    if parts.prisoners == 1 { "prisoner" } else { "prisoners" },
                ),
                (-parts.tax as f32, "tax"),
                (parts.handicap_bonus as f32, "for the handicap"),
                (parts.button, "for the button"),
                (parts.komi, "komi"),
            ];
            for (points, what) in others.into_iter().filter(|&(points, _)| points != 0.0) {
                write!(f, " {} {} {what}", if points < 0.0 { '-' } else { '+' }, points.abs())?;
            }
            writeln!(f, " = {}", parts.total())?;
        }
        match Outcome::of_lead(self.lead()) {
            Outcome::Draw => f.write_str("A draw"),
            win => win.fmt(f),
        }?;
        if self.has_assumed_rules {
            write!(f, "\nNote: {}.", Self::ASSUMED_RULES)?;
        }
        Ok(())
    }
}

impl Game {
    /// The count by the game's rules, once the `dead` stones are off.
    ///
    /// With `None` they are [estimated](Position::dead_stones), which is meant for a finished
    /// game. Under Tromp-Taylor rules, and after an encore, there are then
    /// none, and the lead is the [`score`](Self::score).
    ///
    /// ```
    /// use rowbits::Color;
    /// use rowbits::go::{Game, PointSet, Rules};
    ///
    /// let board = "
    ///     . . X O . .
    ///     O . X O . .
    ///     . . X O . .
    ///     X X X O O O
    ///     . . X O . .";
    /// let game = Game::with_rules(board.parse()?, Rules::JAPANESE);
    /// let count = game.count(None)?;
    /// assert_eq!(count.dead(), game.position().size().parse_point("A4")?.into());
    /// assert_eq!((count.parts(Color::Black).territory, count.lead()), (8, -5.5));
    /// assert_eq!(count.to_string(), "\
    ///     Black: 8 territory + 1 prisoner = 9\n\
    ///     White: 8 territory + 6.5 komi = 14.5\n\
    ///     W+5.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Territory
    ///
    /// Under territory scoring, the dead stones come off, and each side starts from its *regions*: the
    /// empty areas that only its stones touch. These terms then decide which of their points count:
    ///
    /// - A *group* is a connected set of a side's stones, its regions and neutral points. The two
    ///   points inside an enemy bamboo joint join nothing.
    /// - A *false point* is a point of a region that has at most one empty neighbour, and is the group's
    ///   only link between two of its neighbours.
    /// - An *eye space* is a connected part of the regions without their false points. It is no eye if
    ///   each of its points touches two false points, or one on which a dead stone stood. It is two eyes
    ///   if it has 7 points, or 6 on which no dead stone stood. It is also two if a stone on a point
    ///   that had no dead stone would split it into two parts, each with a point that touches no false
    ///   point. Otherwise it is one eye.
    /// - A neutral point more than three steps from the enemy's stones counts as two eyes.
    ///
    /// A group with fewer than two eyes is in seki, and gets no territory. A false point that is a
    /// neighbouring stone's only way to an eye must be filled, and so does not count. If a dead stone
    /// stood on that point, the points next to it do not count either. Under [`Tax::None`], points in
    /// seki and false points do count.
    ///
    /// This agrees with goscorer, which OGS uses, on 1,133 of the 1,181 boards in the tests' corpus,
    /// among them every finished game. The others are unfinished games, and test boards with throw-ins
    /// or unsettled big eyes. The rules were fitted on those boards, so expect a rare miss on others.
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn count<'a>(&self, dead: impl Into<Option<&'a PointSet>>) -> Result<Count, ScoreError> {
        dead.into().map_or_else(|| Ok(self.estimated_count()), |dead| self.count_without(dead))
    }

    /// Black's [lead](Count::lead) in the [`count`](Self::count).
    ///
    /// # Errors
    ///
    /// If `dead` is not a set of whole chains.
    pub fn final_score<'a>(
        &self,
        dead: impl Into<Option<&'a PointSet>>,
    ) -> Result<f32, ScoreError> {
        self.count(dead).map(|count| count.lead())
    }

    pub(crate) fn estimated_count(&self) -> Count {
        let all_live = self.rules.has_no_dead_stones() || self.finished_encore().is_some();
        let dead = if all_live { PointSet::EMPTY } else { self.position().dead_stones(SEED) };
        self.count_without(&dead).expect("the estimate is a set of whole chains")
    }

    /// If passes have ended the encore, the position at the start of its last phase.
    fn finished_encore(&self) -> Option<&Position> {
        self.phases().base().filter(|_| self.ending().is_some_and(Ending::is_by_passes))
    }

    fn count_without(&self, dead: &PointSet) -> Result<Count, ScoreError> {
        let (b, whole) = (AnyBackend::detect(), self.referee().standing());
        let position = &self.position().without_dead(dead)?;
        let cleared = Standing { position, ..whole };
        let mut count = match (self.rules.scoring(), self.finished_encore()) {
            (Scoring::Area, _) => Count::by_area(b, cleared),
            (Scoring::Territory, Some(base)) => Count::after_encore(b, cleared, base),
            (Scoring::Territory, None) => Count::by_territory(b, whole, position, dead)?,
        };
        let ([black, white], whites_button) = (&mut count.parts, whole.button());
        (white.komi, white.handicap_bonus) = (self.rules.komi(), whole.handicap_bonus().into());
        if whites_button != 0.0 {
            (if whites_button > 0.0 { white } else { black }).button = 0.5;
        }
        Ok(Count { dead: count.dead | *dead, has_assumed_rules: self.has_assumed_rules(), ..count })
    }
}

impl Rules {
    /// Tromp-Taylor, by its text or as KataGo counts it: players capture all that they hold to be dead.
    fn has_no_dead_stones(self) -> bool {
        let is_tromp_taylor = self.with_plain_scoring(true).name() == Self::TROMP_TAYLOR.name();
        self.scoring() == Scoring::Area && (self.plain_scoring() || is_tromp_taylor)
    }
}
