//! Komi as servers write it.

use crate::go::Size;

/// The points that a written komi means. The Fox server, and programs that copy its records, write
/// hundredths. Chinese records count stones, each of which is worth two points.
pub(super) fn in_points(written: f64, size: Size, is_from_fox: bool) -> f64 {
    let is_large = written > size.area() as f64 || is_from_fox && written >= 50.0;
    let is_in_hundredths = is_large && written.fract() == 0.0;
    let komi = if is_in_hundredths { written / 100.0 } else { written };
    let is_in_stones = [2.75, 3.25, 3.75].contains(&komi) || is_in_hundredths && komi == 3.5;
    if is_in_stones { 2.0 * komi } else { komi }
}

pub(super) fn names_fox(application: &[u8]) -> bool {
    application.windows(5).any(|word| word.eq_ignore_ascii_case(b"foxwq"))
}

/// Whether a game starts with a root as our writer makes it when the record has no other text.
/// Its komi is in points, whatever the number, and stored records rely on that.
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
