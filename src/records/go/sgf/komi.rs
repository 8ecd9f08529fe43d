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
