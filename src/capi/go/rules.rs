//! Rule sets, and how games end.

use alloc::format;
use alloc::string::{String, ToString};
use core::ffi::{CStr, c_char};

use super::queries::rowbits_go_compensation;
use crate::capi::common::choice;
use crate::capi::pointers::{output, shared, text, write_text};
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, require, rowbits_status};
use crate::go::{Compensation, Ending, KoRule, Rules, Scoring, Tax};

pub type rowbits_go_ko_rule = i32;
pub const ROWBITS_GO_KO_SIMPLE: rowbits_go_ko_rule = 0;
pub const ROWBITS_GO_KO_POSITIONAL: rowbits_go_ko_rule = 1;
pub const ROWBITS_GO_KO_SITUATIONAL: rowbits_go_ko_rule = 2;

/// What the players count at the end.
pub type rowbits_go_scoring = i32;
pub const ROWBITS_GO_SCORING_AREA: rowbits_go_scoring = 0;
pub const ROWBITS_GO_SCORING_TERRITORY: rowbits_go_scoring = 1;

/// Which surrounded points do not count: none, those in seki, or those and two for each other group.
pub type rowbits_go_tax = i32;
pub const ROWBITS_GO_TAX_NONE: rowbits_go_tax = 0;
pub const ROWBITS_GO_TAX_SEKI: rowbits_go_tax = 1;
pub const ROWBITS_GO_TAX_ALL: rowbits_go_tax = 2;

/// How the last move ended a game. Later releases may add codes.
pub type rowbits_go_ending = i32;
pub const ROWBITS_GO_NOT_ENDED: rowbits_go_ending = 0;
pub const ROWBITS_GO_TWO_PASSES: rowbits_go_ending = 1;
/// Under simple ko: a pass by a player who has passed on the same board before.
pub const ROWBITS_GO_REPEATED_PASS: rowbits_go_ending = 2;
/// Under simple ko: the same board and player for the third time since the latest pass.
pub const ROWBITS_GO_NO_RESULT: rowbits_go_ending = 3;

/// A rule set. Start from a preset, with `rowbits_go_rules_parse`.
#[repr(C)]
pub struct rowbits_go_rules {
    pub ko: rowbits_go_ko_rule,
    /// 0 or 1.
    pub suicide: i32,
    pub scoring: rowbits_go_scoring,
    pub tax: rowbits_go_tax,
    pub handicap_bonus: rowbits_go_compensation,
    /// 0 or 1.
    pub friendly_pass: i32,
    /// Any finite number.
    pub komi: f32,
    /// 0 or 1: under territory scoring, KataGo's two cleanup phases come before the end. A batch
    /// always plays them.
    pub encore: i32,
    /// 0 or 1: the first pass is worth half a point, and counts towards no ending.
    pub button: i32,
    /// 0 or 1: under area scoring every stone lives, as in Tromp-Taylor rules.
    pub plain_scoring: i32,
    pub reserved: [u32; 6],
}

fn to_ko_rule(code: rowbits_go_ko_rule) -> Checked<KoRule> {
    choice(&[KoRule::Simple, KoRule::Positional, KoRule::Situational], code)
}

impl rowbits_go_rules {
    pub(super) fn checked(&self) -> Checked<Rules> {
        require(self.reserved == [0; 6], ROWBITS_ERROR_ARGUMENT)?;
        let is_on = |flag| choice(&[false, true], flag);
        let bonuses = [Compensation::None, Compensation::N, Compensation::NMinusOne];
        Ok(Rules::BASIC
            .with_ko(to_ko_rule(self.ko)?)
            .with_suicide(is_on(self.suicide)?)
            .with_scoring(choice(&[Scoring::Area, Scoring::Territory], self.scoring)?)
            .with_tax(choice(&[Tax::None, Tax::Seki, Tax::All], self.tax)?)
            .with_handicap_bonus(choice(&bonuses, self.handicap_bonus)?)
            .with_friendly_pass(is_on(self.friendly_pass)?)
            .with_encore(is_on(self.encore)?)
            .with_button(is_on(self.button)?)
            .with_plain_scoring(is_on(self.plain_scoring)?)
            .with_komi(self.komi)?)
    }
}

impl From<Rules> for rowbits_go_rules {
    fn from(rules: Rules) -> Self {
        Self {
            ko: rules.ko() as i32,
            suicide: rules.allows_suicide().into(),
            scoring: rules.scoring() as i32,
            tax: rules.tax() as i32,
            handicap_bonus: rules.handicap_bonus() as i32,
            friendly_pass: rules.friendly_pass().into(),
            komi: rules.komi(),
            encore: rules.encore().into(),
            button: rules.button().into(),
            plain_scoring: rules.plain_scoring().into(),
            reserved: [0; 6],
        }
    }
}

pub(super) const fn ending_code(ending: Option<Ending>) -> rowbits_go_ending {
    match ending {
        None => ROWBITS_GO_NOT_ENDED,
        Some(Ending::TwoPasses) => ROWBITS_GO_TWO_PASSES,
        Some(Ending::RepeatedPass) => ROWBITS_GO_REPEATED_PASS,
        Some(Ending::NoResult) => ROWBITS_GO_NO_RESULT,
    }
}

/// Reads a preset's name and any changes to it, such as "japanese" or "chinese,komi=7".
/// `rowbits_go_rules_parse_error` explains a refusal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_rules_parse(
    description: *const c_char,
    out: *mut rowbits_go_rules,
) -> rowbits_status {
    call!({
        let (out, description) = unsafe { (output(out)?, text(description)?) };
        out.set(description.parse::<Rules>()?.into());
    })
}

/// Writes why `rowbits_go_rules_parse` refuses a description, with the bad part quoted, or "" if it accepts
/// it. 512 bytes are always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_rules_parse_error(
    description: *const c_char,
    out: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        unsafe { shared(description) }?;
        let why = first_fault(&unsafe { CStr::from_ptr(description) }.to_string_lossy());
        unsafe { write_text(out, capacity, &why.unwrap_or_default()) }?;
    })
}

/// The first part of a description that cannot be read, and why.
fn first_fault(description: &str) -> Option<String> {
    const LONGEST_QUOTE: usize = 60;
    let error = description.parse::<Rules>().err()?;
    // No part's fault depends on the others, except that only the first may name a preset.
    let mut parts = description.split(',');
    let first = parts.next().filter(|part| part.parse::<Rules>().is_err());
    let part = first
        .or_else(|| parts.find(|part| !part.contains('=') || part.parse::<Rules>().is_err()))?;
    let mut letters = part.trim().chars();
    let quote: String = letters.by_ref().take(LONGEST_QUOTE).collect();
    Some(format!("\"{quote}{}\": {error}", if letters.next().is_some() { "..." } else { "" }))
}

/// Writes the text that `rowbits_go_rules_parse` reads, and its zero. 256 bytes are always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowbits_go_rules_text(
    rules: *const rowbits_go_rules,
    out: *mut c_char,
    capacity: usize,
) -> rowbits_status {
    call!({
        let text = unsafe { shared(rules) }?.checked()?.to_string();
        unsafe { write_text(out, capacity, &text) }?;
    })
}
