//! `RX`, our own root property for what SGF has no place for, and KataGo would refuse in `RU`.
//!
//! It is a list such as `encore,prisoners=3:1`: switches of the rules, and facts about the start and the end.

use alloc::{format, string::String, vec::Vec};

use super::record::{Record, Step};
use super::sgf::points::{coordinates, letters};
use crate::go::{Point, Position, Rules};

const NAME: &str = "RX";

impl Record {
    fn extensions(&self) -> impl Iterator<Item = &str> {
        self.property(NAME).unwrap_or("").split(',').map(str::trim).filter(|item| !item.is_empty())
    }

    fn fact(&self, key: &str) -> Option<&str> {
        self.extensions().find_map(|item| item.strip_prefix(key)?.strip_prefix('='))
    }

    fn add_extension(&mut self, item: &str) {
        let items: Vec<_> = self.extensions().chain([item]).collect();
        self.put(NAME, &items.join(","));
    }

    pub(super) fn with_switches(&self, rules: Rules) -> Rules {
        self.extensions().fold(rules, |rules, name| match name {
            "encore" => rules.with_encore(true),
            "no-encore" => rules.with_encore(false),
            "plain-scoring" => rules.with_plain_scoring(true),
            _ => rules,
        })
    }

    /// Writes the switches in which `rules` differ from those that `RU` gives.
    pub(super) fn set_switches(&mut self, rules: Rules) {
        let facts: Vec<String> =
            self.extensions().filter(|item| item.contains('=')).map(Into::into).collect();
        self.properties.retain(|(name, _)| name != NAME);
        let named = self.rules().unwrap_or(rules);
        if rules.encore() != named.encore() {
            self.add_extension(if rules.encore() { "encore" } else { "no-encore" });
        }
        if rules.plain_scoring() != named.plain_scoring() {
            self.add_extension("plain-scoring");
        }
        facts.iter().for_each(|fact| self.add_extension(fact));
    }

    /// Keeps what a starting position has beside its stones and its player.
    pub(super) fn set_past(&mut self, start: &Position) {
        let [black, white] = start.prisoners;
        if black > 0 || white > 0 {
            self.add_extension(&format!("prisoners={black}:{white}"));
        }
        if let Some(ko) = start.ko() {
            self.add_extension(&format!("ko={}", letters((ko.x(), ko.y()))));
        }
        if start.passes > 0 {
            self.add_extension(&format!("passes={}", start.passes));
        }
        self.add_past_step();
    }

    /// Puts the start's ko ban and passes before the first move.
    pub(super) fn add_past_step(&mut self) {
        let ko = self.fact("ko").and_then(|text| coordinates(text.as_bytes()).ok());
        let ko = ko.and_then(|(x, y)| Point::new(x, y));
        let passes = self
            .fact("passes")
            .and_then(|text| text.parse().ok())
            .map_or(0, |passes: u8| passes.min(2));
        if ko.is_some() || passes > 0 {
            let first_move = self.steps.iter().position(|(_, step)| matches!(step, Step::Move(..)));
            self.steps
                .insert(first_move.unwrap_or(self.steps.len()), (0, Step::Past { ko, passes }));
        }
    }

    /// The stones that Black and White had taken before the start.
    pub(super) fn early_prisoners(&self) -> [u32; 2] {
        let read = || {
            let (black, white) = self.fact("prisoners")?.split_once(':')?;
            Some([black.parse().ok()?, white.parse().ok()?])
        };
        read().unwrap_or([0; 2])
    }

    /// Says that `HA` counts, although the stones do not show it.
    pub(super) fn confirm_handicap(&mut self) {
        self.add_extension("handicap=yes");
    }

    /// Says that a batch has counted the last board as it stood, where the moves and `RE` do not show that.
    pub(super) fn mark_counted_by_board(&mut self) {
        self.add_extension("counted=yes");
    }

    pub(super) fn is_counted_by_board(&self) -> bool {
        self.fact("counted") == Some("yes")
    }

    pub(super) fn is_handicap_confirmed(&self) -> bool {
        self.fact("handicap") == Some("yes")
    }
}
