//! Points as two letters.

use alloc::string::String;

use crate::go::{Point, PointSet};

/// `x` and `y`, each below 52. They may be off any board.
pub(crate) type Coordinates = (usize, usize);

pub(crate) fn letters((x, y): Coordinates) -> String {
    let letter = |index: usize| ('a'..='z').chain('A'..='Z').nth(index).unwrap_or('?');
    [letter(x), letter(y)].iter().collect()
}

/// Line breaks are skipped, since mail programs fold records anywhere.
pub(crate) fn coordinates(value: &[u8]) -> Result<Coordinates, &'static str> {
    let mut letters =
        value.iter().filter(|byte| !byte.is_ascii_whitespace()).map(|&byte| match byte {
            b'a'..=b'z' => Some(usize::from(byte - b'a')),
            b'A'..=b'Z' => Some(usize::from(byte - b'A') + 26),
            _ => None,
        });
    match (letters.next(), letters.next(), letters.next()) {
        (Some(Some(x)), Some(Some(y)), None) => Ok((x, y)),
        _ => Err("a point is two letters"),
    }
}

/// One point, or a range such as `aa:cc`.
pub(super) fn rectangle(value: &[u8]) -> Result<PointSet, &'static str> {
    let on_board = |(x, y)| Point::new(x, y).ok_or("the point is off the board");
    let Some(colon) = value.iter().position(|&byte| byte == b':') else {
        return on_board(coordinates(value)?).map(PointSet::from);
    };
    let ((x1, y1), (x2, y2)) = (coordinates(&value[..colon])?, coordinates(&value[colon + 1..])?);
    let corner = on_board((x1.max(x2), y1.max(y2)))?;
    let mut rows = [0; 21];
    rows[y1.min(y2)..=corner.y()].fill((2 << corner.x()) - (1 << x1.min(x2)));
    Ok(PointSet::from_fitting_rows(&rows))
}
