//! Komi as servers write it.

use crate::records::go::record::Record;

/// What a written komi means.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Reading {
    pub(super) points: f64,
    /// Whether it counts stones, each of which is worth two points. Then so does the result.
    pub(super) is_in_stones: bool,
}

/// The Fox server, and programs that copy its records, write hundredths. Chinese records count
/// stones, and so do Fox's Chinese games whatever their komi.
pub(super) fn read(written: f64, record: &Record, is_from_fox: bool) -> Reading {
    let is_large = written > record.size.area() as f64 || is_from_fox && written >= 50.0;
    let is_in_hundredths = is_large && written.fract() == 0.0;
    let komi = if is_in_hundredths { written / 100.0 } else { written };
    let is_doubled = [2.75, 3.25, 3.75].contains(&komi) || is_in_hundredths && komi == 3.5;
    let is_chinese =
        || record.property("RU").is_some_and(|name| name.eq_ignore_ascii_case("chinese"));
    Reading {
        points: if is_doubled { 2.0 * komi } else { komi },
        is_in_stones: is_doubled || is_from_fox && is_chinese(),
    }
}

pub(super) fn names_fox(application: &[u8]) -> bool {
    application.windows(5).any(|word| word.eq_ignore_ascii_case(b"foxwq"))
}

/// Whether a game starts with a root as our writer makes it when the record has no other text.
/// Stored records rely on its komi being in points, whatever the number.
pub(super) fn has_plain_root(game: &[u8]) -> bool {
    let root = game.strip_prefix(b"(;GM[1]FF[4]CA[UTF-8]");
    let root = root.and_then(|rest| after_property(after_property(rest, "SZ")?, "KM"));
    root.is_some_and(|rest| {
        let optional = ["HA", "PB", "PW", "RE", "AB", "AW", "AE", "PL"];
        let rest =
            optional.iter().fold(rest, |rest, name| after_property(rest, name).unwrap_or(rest));
        matches!(rest.trim_ascii_start(), [b';' | b')', ..])
    })
}

/// The text after this property and its values, if it starts with them.
fn after_property<'a>(text: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let mut rest = text.strip_prefix(name.as_bytes())?.strip_prefix(b"[")?;
    loop {
        rest = match rest {
            [b'\\', _, rest @ ..] | [b']', b'[', rest @ ..] => rest,
            [b']', rest @ ..] => return Some(rest),
            [_, rest @ ..] => rest,
            [] => return None,
        };
    }
}
