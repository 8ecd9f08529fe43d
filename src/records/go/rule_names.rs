//! Rules as records name them.

use alloc::{format, string::String};

use crate::go::Rules;

/// A preset, with any mark between its words as in `Tromp/Taylor`; rules as they print; or the
/// form of KataGo's own games.
pub(super) fn read(name: &str) -> Option<Rules> {
    let preset = Rules::preset(&name.replace('/', "-"));
    preset.or_else(|| name.parse().ok()).or_else(|| from_katago(name))
}

/// Reads text such as `koSIMPLEscoreAREAtaxNONEsui0whbN`: keys in lower case, values in none.
fn from_katago(mut text: &str) -> Option<Rules> {
    let mut pairs = String::new();
    while !text.is_empty() {
        let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_lowercase())?);
        let (value, rest) =
            rest.split_at(rest.find(|c: char| c.is_ascii_lowercase()).unwrap_or(rest.len()));
        let answer = if value == "0" { "no" } else { "yes" };
        pairs += &match key {
            "ko" | "tax" => format!(",{key}={value}"),
            "score" => format!(",scoring={value}"),
            "whb" => format!(",handicap-bonus={value}"),
            "sui" => format!(",suicide={answer}"),
            "fpok" => format!(",friendly-pass={answer}"),
            _ => return None,
        };
        text = rest;
    }
    pairs.strip_prefix(',')?.parse().ok()
}
