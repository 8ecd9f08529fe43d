//! Rules as text. Users store it, so whatever is written here must always be read.

use core::{fmt, str::FromStr};

use super::{Rules, RulesError};
use crate::common::names::names;

pub(super) const KEYS: &str =
    "ko, suicide, scoring, tax, handicap-bonus, friendly-pass, komi, button, encore, plain-scoring";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    No,
    Yes,
}

names! { Answer: Yes "yes", No "no" }

const fn answer(yes: bool) -> Answer {
    if yes { Answer::Yes } else { Answer::No }
}

/// Whether `text` is `name`, apart from letter case and the mark between words.
pub(super) fn spells(text: &str, name: &str) -> bool {
    let plain = |byte: u8| if b" _".contains(&byte) { b'-' } else { byte.to_ascii_lowercase() };
    text.trim().bytes().map(plain).eq(name.bytes())
}

pub(super) struct PresetNames;

impl fmt::Display for PresetNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Rules::presets().enumerate().try_for_each(|(index, (name, _))| {
            write!(f, "{}{name}", if index == 0 { "" } else { ", " })
        })
    }
}

/// Writes the preset's name, and the komi if it differs. Other rules list these keys:
/// `ko=simple,suicide=no,scoring=area,tax=none,handicap-bonus=0,friendly-pass=no,komi=0`.
/// Then come `button=yes`, `encore=yes` and `plain-scoring=yes` or `no`, where they differ from that.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ko, suicide, scoring, tax, handicap_bonus, friendly_pass, komi, .. } = *self;
        let (suicide, friendly_pass) = (answer(suicide), answer(friendly_pass));
        let near = |button| {
            let base = self.with_encore(false).with_button(button);
            [false, true]
                .into_iter()
                .find_map(|plain| base.with_plain_scoring(plain).nearest_preset())
        };
        let preset = near(self.button).or_else(|| near(false));
        match preset {
            Some((name, preset)) if preset.komi == komi => f.write_str(name),
            Some((name, _)) => write!(f, "{name},komi={komi}"),
            None => write!(
                f,
                "ko={ko},suicide={suicide},scoring={scoring},tax={tax},\
                 handicap-bonus={handicap_bonus},friendly-pass={friendly_pass},komi={komi}"
            ),
        }?;
        let base = preset.map_or(Self::BASIC, |(_, preset)| preset);
        let switches = [
            ("button", self.button, base.button),
            ("encore", self.encore, base.encore),
            ("plain-scoring", self.plain_scoring, base.plain_scoring),
        ];
        let mut changed = switches.into_iter().filter(|(_, is_on, was_on)| is_on != was_on);
        changed.try_for_each(|(key, is_on, _)| write!(f, ",{key}={}", answer(is_on)))
    }
}

/// Reads a [preset](Rules::preset), then any of the pairs that `Display` writes. Without a preset
/// the pairs change [`Rules::BASIC`].
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let mut parts = text.split(',').peekable();
        let start = match parts.next_if(|first| !first.contains('=')) {
            Some(name) => Self::preset(name).ok_or(RulesError::UnknownPreset)?,
            None => Self::BASIC,
        };
        parts.try_fold(start, with_pair)
    }
}

fn with_pair(rules: Rules, pair: &str) -> Result<Rules, RulesError> {
    let (key, value) = pair.split_once('=').ok_or(RulesError::UnknownKey)?;
    let key = KEYS.split(", ").find(|known| spells(key, known)).ok_or(RulesError::UnknownKey)?;
    let value = value.trim();
    let is_yes = || value.parse().map(|answer: Answer| answer == Answer::Yes);
    let changed = match key {
        "ko" => value.parse().map(|ko| rules.with_ko(ko)),
        "suicide" => is_yes().map(|allowed| rules.with_suicide(allowed)),
        "scoring" => value.parse().map(|scoring| rules.with_scoring(scoring)),
        "tax" => value.parse().map(|tax| rules.with_tax(tax)),
        "handicap-bonus" => value.parse().map(|bonus| rules.with_handicap_bonus(bonus)),
        "friendly-pass" => is_yes().map(|friendly| rules.with_friendly_pass(friendly)),
        "button" => is_yes().map(|button| rules.with_button(button)),
        "encore" => is_yes().map(|encore| rules.with_encore(encore)),
        "plain-scoring" => is_yes().map(|plain| rules.with_plain_scoring(plain)),
        _ => return rules.with_komi(value.parse().map_err(|_| RulesError::Komi)?),
    };
    changed.map_err(|error| RulesError::Value(key, error))
}
