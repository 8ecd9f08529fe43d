//! Rules as records name them.

use alloc::{format, string::String};

use crate::go::{Compensation, Rules, Scoring, Tax};

/// A preset, with any mark or none between its words as in `Tromp/Taylor`; rules as they print; or
/// the form of KataGo's own games. That form has no word for the encore, which KataGo plays under
/// territory scoring: it shows where the game `goes_on` after two passes.
pub(super) fn read(name: &str, goes_on: impl FnOnce() -> bool) -> Option<Rules> {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
    let wanted = letters(name);
    let preset = Rules::presets().find(|(known, _)| letters(known) == wanted);
    preset.map(|(_, rules)| rules).or_else(|| name.parse().ok()).or_else(|| {
        let rules = from_katago(name.trim())?;
        Some(rules.with_encore(rules.scoring() == Scoring::Territory && goes_on()))
    })
}

/// Reads text such as `koSIMPLEscoreAREAtaxNONEsui0whbN`: keys in lower case, values in none.
fn from_katago(mut text: &str) -> Option<Rules> {
    let (mut pairs, mut has_tax) = (String::new(), false);
    while !text.is_empty() {
        let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_lowercase())?);
        let (value, rest) =
            rest.split_at(rest.find(|c: char| c.is_ascii_lowercase()).unwrap_or(rest.len()));
        let answer = match value {
            "0" => "no",
            "1" => "yes",
            other => other,
        };
        pairs += &match key {
            "ko" | "tax" => format!(",{key}={value}"),
            "score" => format!(",scoring={value}"),
            "whb" => format!(",handicap-bonus={value}"),
            "sui" => format!(",suicide={answer}"),
            "fpok" => format!(",friendly-pass={answer}"),
            "button" => format!(",button={answer}"),
            _ => return None,
        };
        (text, has_tax) = (rest, has_tax || key == "tax");
    }
    let rules: Rules = pairs.strip_prefix(',')?.parse().ok()?;
    let implies_tax = !has_tax && rules.scoring() == Scoring::Territory;
    Some(if implies_tax { rules.with_tax(Tax::Seki) } else { rules })
}

/// The text of `RU`, which KataGo reads: a preset's name, or else its own form.
pub(super) fn write(rules: Rules) -> String {
    let base = rules.with_encore(false);
    if let Some(name) = base.name().or_else(|| base.with_plain_scoring(false).name()) {
        // SGF's standard has its own spellings for these four.
        let standard =
            [("japanese", "Japanese"), ("aga", "AGA"), ("new-zealand", "NZ"), ("ing", "GOE")];
        return standard
            .iter()
            .find(|(ours, _)| *ours == name)
            .map_or(name, |(_, theirs)| theirs)
            .into();
    }
    let [ko, scoring, tax] =
        [&rules.ko() as &dyn core::fmt::Display, &rules.scoring(), &rules.tax()]
            .map(|value| format!("{value}").to_uppercase());
    let mut text = format!("ko{ko}score{scoring}tax{tax}sui{}", u8::from(rules.allows_suicide()));
    text.extend(rules.button().then_some("button1"));
    let bonus = rules.handicap_bonus();
    text.extend((bonus != Compensation::None).then(|| format!("whb{bonus}")));
    text.extend(rules.friendly_pass().then_some("fpok1"));
    text
}
