//! Records as SGF.

use core::fmt;

use super::text::{Kind, escaped};
use super::{komi, points::letters};
use crate::Color;
use crate::go::Point;
use crate::records::go::record::{Record, Step, is_structural};

/// Writes one FF\[4\] game in UTF-8, which reads back to the same stones, moves, game information
/// and comments.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_root(f, self)?;
        let (mut previous, mut moves) = (None, 0);
        for (index, (_, step)) in self.steps.iter().enumerate() {
            let shares_node = matches!(
                (previous.replace(step), step),
                (None | Some(Step::Setup(_)), Step::Player(_))
                    | (None, Step::Setup(_))
                    | (_, Step::Past { .. })
            );
            if !shares_node {
                f.write_str(if index % 12 == 0 { "\n;" } else { ";" })?;
            }
            write_step(f, self, step)?;
            if matches!(step, Step::Move(..)) {
                moves += 1;
                if let Some(&point) = self.marked_passes.get(&moves) {
                    f.write_str("TR")?;
                    write_point(f, Some(point))?;
                }
                write_text(f, "C", self.comment(moves))?;
            }
        }
        f.write_str(")")
    }
}

fn write_root(f: &mut fmt::Formatter<'_>, record: &Record) -> fmt::Result {
    let size = record.size;
    write!(f, "(;GM[1]FF[4]CA[UTF-8]SZ[{}", size.width())?;
    if size.height() != size.width() {
        write!(f, ":{}", size.height())?;
    }
    f.write_str("]")?;
    let first = ["PB", "PW", "RE"];
    let mut others = record.properties.iter().filter(|(name, _)| {
        // Without its small letters, `a1B` is no name.
        name.starts_with(char::is_alphabetic) && !is_structural(name) && !first.contains(&&**name)
    });
    let mut keeps_stones = false;
    if let Some(points) = record.komi {
        let is_from_fox = record.property("AP").is_some_and(|ap| komi::names_fox(ap.as_bytes()));
        // The sign keeps a komi such as 3.75, and the margin, from being read as stones or hundredths.
        let read = komi::read(points, record, is_from_fox);
        let reads_back = read.points == points
            && !points.is_sign_negative()
            && (record.has_margin_in_stones || !read.is_in_stones);
        write!(
            f,
            "KM[{}{points}]",
            if reads_back || points.is_sign_negative() { "" } else { "+" }
        )?;
        keeps_stones = reads_back && read.is_in_stones;
    }
    if record.handicap > 0 {
        write!(f, "HA[{}]", record.handicap)?;
    }
    write_text(f, "PB", record.property("PB"))?;
    write_text(f, "PW", record.property("PW"))?;
    match record.outcome().filter(|_| record.has_margin_in_stones && !keeps_stones) {
        Some(in_points) => write!(f, "RE[{in_points}]")?,
        None => write_text(f, "RE", record.result())?,
    }
    others.try_for_each(|(name, text)| write_text(f, name, Some(text)))?;
    write_text(f, "C", record.comment(0))
}

fn write_text(f: &mut fmt::Formatter<'_>, name: &str, text: Option<&str>) -> fmt::Result {
    text.map_or(Ok(()), |text| write!(f, "{name}[{}]", escaped(text, Kind::of(name))))
}

fn write_step(f: &mut fmt::Formatter<'_>, record: &Record, step: &Step) -> fmt::Result {
    let initial = |color: Color| ['B', 'W'][color as usize];
    match step {
        Step::Setup(sets) => {
            for (name, set) in ["AB", "AW", "AE"].iter().zip(&**sets) {
                f.write_str(if set.is_empty() { "" } else { name })?;
                let mut points = record.size.iter().filter(|&point| set.contains(point));
                points.try_for_each(|point| write_point(f, Some(point)))?;
            }
            Ok(())
        }
        Step::Player(color) => write!(f, "PL[{}]", initial(*color)),
        Step::Past { .. } => Ok(()),
        Step::Move(color, mv) => {
            write!(f, "{}", initial(*color))?;
            write_point(f, mv.point())
        }
    }
}

fn write_point(f: &mut fmt::Formatter<'_>, point: Option<Point>) -> fmt::Result {
    write!(f, "[{}]", point.map(|point| letters((point.x(), point.y()))).unwrap_or_default())
}
