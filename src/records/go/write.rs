//! Records as SGF.

use alloc::string::String;
use core::fmt;

use super::{Record, Step};
use crate::Color;
use crate::go::Point;

/// SGF's name for coordinates below 52.
pub(super) fn letters(x: usize, y: usize) -> String {
    let letter = |index: usize| ('a'..='z').chain('A'..='Z').nth(index).unwrap_or('?');
    [letter(x), letter(y)].iter().collect()
}

fn write_point(f: &mut fmt::Formatter<'_>, point: Option<Point>) -> fmt::Result {
    write!(f, "[{}]", point.map(|point| letters(point.x(), point.y())).unwrap_or_default())
}

const fn initial(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}

/// Writes one FF\[4\] game in UTF-8, which reads back to the same stones, moves and facts.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "(;GM[1]FF[4]CA[UTF-8]SZ[{}", self.size.width())?;
        if self.size.height() != self.size.width() {
            write!(f, ":{}", self.size.height())?;
        }
        f.write_str("]")?;
        if let Some(komi) = self.komi {
            write!(f, "KM[{komi}]")?;
        }
        if self.handicap > 0 {
            write!(f, "HA[{}]", self.handicap)?;
        }
        for (name, text) in
            [("PB", &self.players[0]), ("PW", &self.players[1]), ("RE", &self.result)]
        {
            if let Some(text) = text {
                write!(f, "{name}[{}]", text.replace('\\', "\\\\").replace(']', "\\]"))?;
            }
        }
        let mut previous = None;
        for (index, (_, step)) in self.steps.iter().enumerate() {
            let shares_node = matches!(
                (previous.replace(step), step),
                (None | Some(Step::Setup(_)), Step::Player(_))
                    | (None, Step::Setup(_))
                    | (_, Step::Ko(_))
            );
            if !shares_node {
                f.write_str(if index % 12 == 0 { "\n;" } else { ";" })?;
            }
            self.write_step(f, step)?;
        }
        f.write_str(")")
    }
}

impl Record {
    fn write_step(&self, f: &mut fmt::Formatter<'_>, step: &Step) -> fmt::Result {
        match step {
            Step::Setup(sets) => {
                for (name, set) in ["AB", "AW", "AE"].iter().zip(&**sets) {
                    f.write_str(if set.is_empty() { "" } else { name })?;
                    let mut points = self.size.iter().filter(|&point| set.contains(point));
                    points.try_for_each(|point| write_point(f, Some(point)))?;
                }
                Ok(())
            }
            Step::Player(color) => write!(f, "PL[{}]", initial(*color)),
            Step::Ko(_) => Ok(()),
            Step::Move(color, mv) => {
                write!(f, "{}", initial(*color))?;
                write_point(f, mv.point())
            }
        }
    }
}
