//! Rule sets: everything that players agree on before a game, in one value.

mod text;

use core::hash::{Hash, Hasher};

use crate::ParseNameError;
use crate::common::error::error_messages;
use crate::common::names::names;
use crate::go::Compensation;

/// Which repetitions a game forbids. Simple ko always applies, and a pass is always legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KoRule {
    /// Only retaking a ko at once.
    #[default]
    Simple,
    /// Any stone that repeats an earlier board.
    Positional,
    /// Any stone that repeats an earlier board with the same player to move.
    Situational,
}

/// What the players count at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// Stones and the points that they surround.
    #[default]
    Area,
    /// Surrounded points and prisoners.
    Territory,
}

/// Which surrounded points do not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tax {
    /// All of them count.
    #[default]
    None,
    /// Those of groups in seki do not.
    Seki,
    /// Those of groups in seki do not, and every other group pays two points for its eyes.
    All,
}

names! { KoRule: Simple "simple", Positional "positional", Situational "situational" }
names! { Scoring: Area "area", Territory "territory" }
names! { Tax: None "none", Seki "seki", All "all" }
names! { Compensation: None "0", N "N", NMinusOne "N-1" }

/// A rule set with its komi. Every combination of choices is valid.
///
/// Start from a preset and change what differs. As text it is a preset's name, `key=value` pairs,
/// or a name and then pairs, with commas between them.
///
/// ```
/// use rowbits::go::{KoRule, Rules};
///
/// let rules = Rules::CHINESE.with_komi(7.0)?;
/// assert_eq!(rules.to_string(), "chinese,komi=7");
/// assert_eq!("Chinese, ko=positional".parse(), Ok(Rules::CHINESE_OGS));
/// assert_eq!(rules.with_ko(KoRule::Situational).name(), None);
/// # Ok::<(), rowbits::go::RulesError>(())
/// ```
///
/// The default is [`TROMP_TAYLOR`](Self::TROMP_TAYLOR). A preset's komi serves a new game. A game or a
/// record that has a komi keeps it under other rules, unless those got theirs from
/// [`with_komi`](Self::with_komi) or `komi=`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Rules {
    ko: KoRule,
    suicide: bool,
    scoring: Scoring,
    tax: Tax,
    handicap_bonus: Compensation,
    friendly_pass: bool,
    encore: bool,
    button: bool,
    plain_scoring: bool,
    /// Finite and never -0.0, so equal values have equal bits.
    komi: f32,
    komi_is_chosen: Remark,
}

/// A flag that makes no difference to a game, and so none to equality.
#[derive(Clone, Copy, Debug)]
struct Remark(
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only games read it"))] bool,
);

impl PartialEq for Remark {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Rules {}

impl Default for Rules {
    fn default() -> Self {
        Self::TROMP_TAYLOR
    }
}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

/// Of several names for the same rules, the usual one comes first.
const PRESETS: [(&str, Rules); 17] = [
    ("tromp-taylor", Rules::TROMP_TAYLOR),
    ("chinese", Rules::CHINESE),
    ("chinese-ogs", Rules::CHINESE_OGS),
    ("chinese-kgs", Rules::CHINESE_OGS),
    ("aga", Rules::AGA),
    ("bga", Rules::AGA),
    ("french", Rules::AGA),
    ("new-zealand", Rules::NEW_ZEALAND),
    ("nz", Rules::NEW_ZEALAND),
    ("ing", Rules::ING),
    ("goe", Rules::ING),
    ("stone-scoring", Rules::STONE_SCORING),
    ("ancient-area", Rules::STONE_SCORING),
    ("japanese", Rules::JAPANESE),
    ("korean", Rules::JAPANESE),
    ("ancient-territory", Rules::ANCIENT_TERRITORY),
    ("aga-button", Rules::AGA_BUTTON),
];

impl Rules {
    /// Simple ko, no suicide and area scoring, without komi. Text without a preset starts from these
    /// rules, and they are assumed for a record that names none.
    pub const BASIC: Self = Self {
        ko: KoRule::Simple,
        suicide: false,
        scoring: Scoring::Area,
        tax: Tax::None,
        handicap_bonus: Compensation::None,
        friendly_pass: false,
        encore: false,
        button: false,
        plain_scoring: false,
        komi: 0.0,
        komi_is_chosen: Remark(false),
    };
    /// `tromp-taylor`: positional superko, suicide and komi 7.5. It counts area, and
    /// [every stone lives](Self::plain_scoring).
    pub const TROMP_TAYLOR: Self = Self {
        ko: KoRule::Positional,
        suicide: true,
        plain_scoring: true,
        komi: 7.5,
        ..Self::BASIC
    };
    /// `chinese`: simple ko, area scoring, a handicap bonus of N, friendly passes and komi 7.5.
    pub const CHINESE: Self =
        Self::ING.with_ko(KoRule::Simple).with_suicide(false).with_handicap_bonus(Compensation::N);
    /// `chinese-ogs` or `chinese-kgs`: [`CHINESE`](Self::CHINESE) with positional superko.
    pub const CHINESE_OGS: Self = Self::CHINESE.with_ko(KoRule::Positional);
    /// `aga`, `bga` or `french`: [`CHINESE`](Self::CHINESE) with situational superko and a
    /// handicap bonus of N - 1.
    pub const AGA: Self =
        Self::CHINESE.with_ko(KoRule::Situational).with_handicap_bonus(Compensation::NMinusOne);
    /// `aga-button`: [`AGA`](Self::AGA) with the [button](Self::button) and komi 7.
    pub const AGA_BUTTON: Self = Self { button: true, komi: 7.0, ..Self::AGA };
    /// `new-zealand` or `nz`: [`ING`](Self::ING) with situational superko and komi 7.
    pub const NEW_ZEALAND: Self = Self { ko: KoRule::Situational, komi: 7.0, ..Self::ING };
    /// `ing` or `goe`: [`TROMP_TAYLOR`](Self::TROMP_TAYLOR) with friendly passes and dead stones.
    pub const ING: Self = Self::TROMP_TAYLOR.with_friendly_pass(true).with_plain_scoring(false);
    /// `stone-scoring` or `ancient-area`: [`CHINESE`](Self::CHINESE) with a tax on all groups and
    /// no handicap bonus.
    pub const STONE_SCORING: Self =
        Self::CHINESE.with_tax(Tax::All).with_handicap_bonus(Compensation::None);
    /// `japanese` or `korean`: simple ko, territory scoring, no points in seki and komi 6.5.
    pub const JAPANESE: Self =
        Self { scoring: Scoring::Territory, tax: Tax::Seki, komi: 6.5, ..Self::BASIC };
    /// `ancient-territory`: [`JAPANESE`](Self::JAPANESE) with a tax on all groups.
    pub const ANCIENT_TERRITORY: Self = Self::JAPANESE.with_tax(Tax::All);

    /// Every preset's name with its rules. Some rules have several names.
    pub fn presets() -> impl Iterator<Item = (&'static str, Self)> + Clone {
        PRESETS.into_iter()
    }

    /// The preset with this name, in any letter case. A space or `_` may stand for `-`.
    #[must_use]
    pub fn preset(name: &str) -> Option<Self> {
        Self::presets().find(|(known, _)| text::spells(name, known)).map(|(_, rules)| rules)
    }

    /// The first name of the preset that these rules are, whatever their komi.
    #[must_use]
    pub fn name(self) -> Option<&'static str> {
        self.nearest_preset().map(|(name, _)| name)
    }

    /// A number that no other rules have.
    pub(crate) fn bits(self) -> u64 {
        let choices =
            [self.ko as u8, self.scoring as u8, self.tax as u8, self.handicap_bonus as u8];
        let switches =
            [self.suicide, self.friendly_pass, self.encore, self.button, self.plain_scoring];
        let fields = choices.into_iter().chain(switches.map(u8::from));
        fields.fold(self.komi.to_bits().into(), |bits, field| bits << 3 | u64::from(field))
    }

    /// These rules for a game that has this komi already.
    #[cfg(feature = "alloc")]
    pub(crate) const fn keeping_komi(self, komi: f32) -> Self {
        let komi = if self.komi_is_chosen.0 { self.komi } else { komi };
        Self { komi, komi_is_chosen: Remark(true), ..self }
    }

    /// These rules where nobody is there to agree on dead stones.
    #[cfg(feature = "alloc")]
    pub(crate) fn for_batch(self) -> Self {
        self.with_encore(self.encore || self.scoring == Scoring::Territory)
    }

    fn nearest_preset(self) -> Option<(&'static str, Self)> {
        Self::presets().find(|&(_, preset)| Self { komi: self.komi, ..preset } == self)
    }

    /// Which repetitions are forbidden.
    #[must_use]
    pub const fn ko(self) -> KoRule {
        self.ko
    }

    /// Whether a chain of two or more stones may remove itself.
    #[must_use]
    pub const fn allows_suicide(self) -> bool {
        self.suicide
    }

    /// What is counted at the end.
    #[must_use]
    pub const fn scoring(self) -> Scoring {
        self.scoring
    }

    /// Which surrounded points do not count.
    #[must_use]
    pub const fn tax(self) -> Tax {
        self.tax
    }

    /// What White gets for Black's handicap stones.
    #[must_use]
    pub const fn handicap_bonus(self) -> Compensation {
        self.handicap_bonus
    }

    /// Whether a player may pass with dead stones left on the board, and trust that they will be
    /// agreed dead. It changes KataGo's input, and neither the legal moves nor the score.
    #[must_use]
    pub const fn friendly_pass(self) -> bool {
        self.friendly_pass
    }

    /// Whether, under territory scoring, passes lead into KataGo's two cleanup
    /// [phases](crate::go::Game::phase) before they end the game. There, dead stones are captured
    /// at no cost, so the [score](crate::go::Game::score) needs no agreement. A batch always plays it.
    #[must_use]
    pub const fn encore(self) -> bool {
        self.encore
    }

    /// Whether the game's first pass takes a button worth half a point, and counts towards no ending.
    #[must_use]
    pub const fn button(self) -> bool {
        self.button
    }

    /// Whether the area score counts every stone as alive, as the Tromp-Taylor rules are written.
    /// Otherwise stones inside the other side's pass-alive territory are dead, as in KataGo.
    #[must_use]
    pub const fn plain_scoring(self) -> bool {
        self.plain_scoring
    }

    /// The points that White gets for moving second.
    #[must_use]
    pub const fn komi(self) -> f32 {
        self.komi
    }

    /// These rules with another [ko rule](Self::ko).
    pub const fn with_ko(self, ko: KoRule) -> Self {
        Self { ko, ..self }
    }

    /// These rules with another [suicide rule](Self::allows_suicide).
    pub const fn with_suicide(self, allowed: bool) -> Self {
        Self { suicide: allowed, ..self }
    }

    /// These rules with another way of [scoring](Self::scoring).
    pub const fn with_scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// These rules with another [tax](Self::tax).
    pub const fn with_tax(self, tax: Tax) -> Self {
        Self { tax, ..self }
    }

    /// These rules with another [handicap bonus](Self::handicap_bonus).
    pub const fn with_handicap_bonus(self, handicap_bonus: Compensation) -> Self {
        Self { handicap_bonus, ..self }
    }

    /// These rules with or without [friendly passes](Self::friendly_pass).
    pub const fn with_friendly_pass(self, friendly_pass: bool) -> Self {
        Self { friendly_pass, ..self }
    }

    /// These rules with or without the [encore](Self::encore).
    pub const fn with_encore(self, encore: bool) -> Self {
        Self { encore, ..self }
    }

    /// These rules with or without the [button](Self::button).
    pub const fn with_button(self, button: bool) -> Self {
        Self { button, ..self }
    }

    /// These rules with or without [plain scoring](Self::plain_scoring).
    pub const fn with_plain_scoring(self, plain_scoring: bool) -> Self {
        Self { plain_scoring, ..self }
    }

    /// These rules with another [komi](Self::komi).
    ///
    /// # Errors
    ///
    /// [`RulesError::Komi`] if it is infinite or not a number.
    pub const fn with_komi(self, komi: f32) -> Result<Self, RulesError> {
        if !komi.is_finite() {
            return Err(RulesError::Komi);
        }
        // Adding zero turns -0.0 into 0.0.
        Ok(Self { komi: komi + 0.0, komi_is_chosen: Remark(true), ..self })
    }
}

/// Why text or a number gave no rules, or a game refused them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulesError {
    /// No preset has this name.
    UnknownPreset,
    /// A part after the first is not `key=value` with a known key.
    UnknownKey,
    /// The named key has a value that it does not take.
    Value(&'static str, ParseNameError),
    /// The komi is not a finite number.
    Komi,
    /// A game cannot change to these rules: one of its moves is a pass for ko under just one of the two.
    PassForKo,
}

error_messages! { RulesError:
    Self::UnknownPreset => "unknown rules: expected one of {}", text::PresetNames;
    Self::UnknownKey => "expected key=value, where the key is one of {}", text::KEYS;
    Self::Value(key, error) => "invalid {key}: {error}";
    Self::Komi => "komi must be a finite number";
    Self::PassForKo => "a move of the game is a pass for ko under only one of the two rule sets";
}
