//! What SGF's properties mean.

use alloc::{format, string::String, vec::Vec};

use encoding_rs::{Encoding, UTF_8};

use super::{Record, Step, text};
use crate::Color;
use crate::go::{Move, Point, PointSet, Size, SizeError};
use crate::records::{Error, quoted};

/// Moves, setups and `PL`s in one main line.
const STEP_LIMIT: usize = 100_000;
/// Text beyond this does not improve a guess at its encoding.
const SAMPLE_LIMIT: usize = 16 << 10;

type Coordinates = (usize, usize);

/// Collects one game. It keeps the first error and ignores what follows.
pub(super) struct Builder {
    record: Record,
    error: Option<Error>,
    node: Node,
    has_size: bool,
    has_handicap: bool,
    move_count: usize,
    is_from_fox: bool,
    encoding: Option<&'static Encoding>,
    is_utf8: bool,
    sample: Vec<u8>,
    /// The result and the two names, which wait for the encoding.
    texts: [Option<Vec<u8>>; 3],
}

/// A node's points wait for its end, because `SZ` may come after them and setup precedes the move.
#[derive(Default)]
struct Node {
    setup: Option<(usize, [PointSet; 3])>,
    player: Option<(usize, Color)>,
    moves: Vec<(usize, Color, Option<Coordinates>)>,
}

impl Builder {
    pub(super) fn new(is_unicode: bool) -> Self {
        Self {
            record: Record::new(Size::S19),
            error: None,
            node: Node::default(),
            has_size: false,
            has_handicap: false,
            move_count: 0,
            is_from_fox: false,
            encoding: is_unicode.then_some(UTF_8),
            is_utf8: true,
            sample: Vec::new(),
            texts: [None, None, None],
        }
    }

    pub(super) const fn encoding(&self) -> Option<&'static Encoding> {
        self.encoding
    }

    pub(super) fn fail(&mut self, error: impl FnOnce() -> Error) {
        self.error.get_or_insert_with(error);
    }

    /// Every value of the game is evidence of its encoding.
    pub(super) fn note_text(&mut self, value: &[u8]) {
        if self.encoding.is_none() && !value.is_ascii() {
            self.is_utf8 &= str::from_utf8(value).is_ok();
            if self.sample.len() + value.len() < SAMPLE_LIMIT {
                self.sample.extend(value.iter().chain(b"\n"));
            }
        }
    }

    /// Takes value number `index` of a main-line property.
    pub(super) fn add_value(&mut self, line: usize, name: &[u8], index: usize, value: &[u8]) {
        if self.error.is_none()
            && let Err(cause) = self.interpret(line, name, index, value.trim_ascii())
        {
            let name = String::from_utf8_lossy(name);
            self.fail(|| Error::at(line, format!("{name} {}: {cause}", quoted(value))));
        }
    }

    fn interpret(
        &mut self,
        line: usize,
        name: &[u8],
        index: usize,
        value: &[u8],
    ) -> Result<(), String> {
        let plain = || String::from_utf8_lossy(value);
        match name {
            b"B" | b"W" if index > 0 => return Err("a move has only one point".into()),
            b"B" | b"W" => {
                if self.node.moves.len() > STEP_LIMIT {
                    return Err(too_long());
                }
                let color = if name == b"B" { Color::Black } else { Color::White };
                let number = self.move_count + self.node.moves.len() + 1;
                let point = (!value.is_empty()).then(|| coordinates(value)).transpose();
                let point = point.map_err(|cause| format!("move {number}: {cause}"))?;
                self.node.moves.push((line, color, point));
            }
            _ if value.is_empty() => {}
            b"AB" => self.add_setup(line, 0, value)?,
            b"AW" => self.add_setup(line, 1, value)?,
            b"AE" => self.add_setup(line, 2, value)?,
            b"PL" => self.node.player = Some((line, player(value)?)),
            b"GM" if plain().parse() != Ok(1) => return Err("the game is not Go".into()),
            b"SZ" => {
                let size =
                    plain().replace(':', "x").parse().map_err(|e: SizeError| format!("{e}"))?;
                if size != self.record.size && (self.has_size || !self.record.steps.is_empty()) {
                    return Err(format!("the board is already {}", self.record.size));
                }
                (self.record.size, self.has_size) = (size, true);
            }
            b"KM" if self.record.komi.is_none() => {
                let komi = plain().replace(',', ".").parse().ok().filter(|k: &f64| k.is_finite());
                self.record.komi = Some(komi.ok_or("the komi is not a number")?);
            }
            b"HA" if !self.has_handicap => {
                self.record.handicap =
                    plain().parse().map_err(|_| "the handicap is not a count")?;
                self.has_handicap = true;
            }
            b"AP" => self.is_from_fox |= plain().to_ascii_lowercase().contains("foxwq"),
            b"CA" if self.encoding.is_none() => self.encoding = text::encoding_named(value),
            b"RE" => _ = self.texts[0].get_or_insert_with(|| value.into()),
            b"PB" => _ = self.texts[1].get_or_insert_with(|| value.into()),
            b"PW" => _ = self.texts[2].get_or_insert_with(|| value.into()),
            _ => {}
        }
        Ok(())
    }

    /// Puts a point or a rectangle into one of a setup's three sets, and out of the others.
    fn add_setup(&mut self, line: usize, set: usize, value: &[u8]) -> Result<(), String> {
        let (from, to) = match value.iter().position(|&byte| byte == b':') {
            Some(colon) => (&value[..colon], &value[colon + 1..]),
            None => (value, value),
        };
        let ((x1, y1), (x2, y2)) = (coordinates(from)?, coordinates(to)?);
        let corner = Point::new(x1.max(x2), y1.max(y2)).ok_or("the point is off the board")?;
        let mut rows = [0; 21];
        rows[y1.min(y2)..=corner.y()].fill((2 << corner.x()) - (1 << x1.min(x2)));
        let points = PointSet::from_fitting_rows(&rows);
        let (_, sets) = self.node.setup.get_or_insert((line, [PointSet::EMPTY; 3]));
        sets.iter_mut().for_each(|other| *other -= points);
        sets[set] |= points;
        Ok(())
    }

    pub(super) fn end_node(&mut self) {
        if self.error.is_none() {
            self.error = self.add_steps().err();
        }
    }

    fn add_steps(&mut self) -> Result<(), Error> {
        let (size, steps) = (self.record.size, &mut self.record.steps);
        if let Some((line, sets)) = self.node.setup.take() {
            if let Some(point) = ((sets[0] | sets[1] | sets[2]) - size.points()).top_left() {
                let name = super::write::letters(point.x(), point.y());
                return Err(Error::at(
                    line,
                    format!("setup point [{name}] is off the {size} board"),
                ));
            }
            steps.push((line, Step::Setup(sets.into())));
        }
        steps.extend(self.node.player.take().map(|(line, color)| (line, Step::Player(color))));
        for (line, color, at) in self.node.moves.drain(..) {
            self.move_count += 1;
            let mv = match at {
                None => Move::Pass,
                Some((19, 19)) if size.width() <= 19 && size.height() <= 19 => Move::Pass,
                Some((x, y)) if x < size.width() && y < size.height() => Point::at(x, y).into(),
                Some((x, y)) => {
                    let (number, name) = (self.move_count, super::write::letters(x, y));
                    let cause = format!("move {number}, {color} [{name}]: off the {size} board");
                    return Err(Error::at(line, cause));
                }
            };
            steps.push((line, Step::Move(color, mv)));
        }
        steps.get(STEP_LIMIT).map_or(Ok(()), |&(line, _)| Err(Error::at(line, too_long())))
    }

    pub(super) fn finish(mut self) -> Result<Record, Error> {
        self.end_node();
        if let Some(error) = self.error {
            return Err(error);
        }
        let komi = self.record.komi.unwrap_or(0.0);
        let komi = Some(if self.is_from_fox { fox_komi(komi) } else { komi });
        let encoding = self.encoding.unwrap_or_else(|| {
            if self.is_utf8 { UTF_8 } else { text::guess_encoding(&self.sample) }
        });
        let [result, black, white] =
            self.texts.map(|value| value.map(|value| text::simple_text(&value, encoding)));
        Ok(Record { komi, result, players: [black, white], ..self.record })
    }
}

fn too_long() -> String {
    format!("the main line is longer than the limit of {STEP_LIMIT} moves and setups")
}

/// Line breaks are skipped, since mail programs fold records anywhere.
fn coordinates(value: &[u8]) -> Result<Coordinates, String> {
    let mut letters =
        value.iter().filter(|byte| !byte.is_ascii_whitespace()).map(|&byte| match byte {
            b'a'..=b'z' => Some(usize::from(byte - b'a')),
            b'A'..=b'Z' => Some(usize::from(byte - b'A') + 26),
            _ => None,
        });
    match (letters.next(), letters.next(), letters.next()) {
        (Some(Some(x)), Some(Some(y)), None) => Ok((x, y)),
        _ => Err("a point is two letters".into()),
    }
}

fn player(value: &[u8]) -> Result<Color, String> {
    match &value.to_ascii_uppercase()[..] {
        b"B" | b"1" | b"BLACK" => Ok(Color::Black),
        b"W" | b"2" | b"WHITE" => Ok(Color::White),
        _ => Err("the player is B or W".into()),
    }
}

/// The Fox server writes hundredths, of a point or of a Chinese half-counted stone.
fn fox_komi(written: f64) -> f64 {
    match written {
        275.0 | 325.0 | 350.0 | 375.0 => written / 50.0,
        550.0 | 650.0 | 700.0 | 750.0 => written / 100.0,
        _ => written,
    }
}
