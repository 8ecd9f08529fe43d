//! A game's text: root properties, game information and comments. It is kept as bytes until the
//! game's end, when the encoding is known.

use alloc::{format, string::String, vec::Vec};

use encoding_rs::{Encoding, UTF_8};

use super::text::{self, Kind, SAMPLE_LIMIT};
use super::{komi, tokens::Name};
use crate::Color;
use crate::go::Move;
use crate::records::error::{Error, quoted};
use crate::records::go::record::{PROPERTY_LIMIT, Record, Step, TEXT_LIMIT};
use crate::records::go::result::decimal;

/// The bytes kept of a value as it is written. Escapes can make that twice as long as its text. The
/// 8 more ensure that text over the limit still is so once cut, and gets its warning.
const WRITTEN_LIMIT: usize = 2 * TEXT_LIMIT + 8;

struct Kept {
    line: usize,
    bytes: Vec<u8>,
}

impl Kept {
    fn new(line: usize, value: &[u8]) -> Self {
        Self { line, bytes: value[..value.len().min(WRITTEN_LIMIT)].into() }
    }
}

pub(super) struct Information {
    properties: Vec<(Name, Kept)>,
    /// Each with the number of moves played.
    comments: Vec<(usize, Kept)>,
    node_comment: Option<Kept>,
    /// The line of the first property that there was no room for.
    overflow: Option<usize>,
    is_from_fox: bool,
    /// See [`komi::has_plain_root`].
    pub(super) has_plain_root: bool,
    pub(super) encoding: Option<&'static Encoding>,
    is_utf8: bool,
    sample: Vec<u8>,
}

impl Information {
    pub(super) fn new(is_unicode: bool) -> Self {
        Self {
            properties: Vec::with_capacity(24),
            comments: Vec::new(),
            node_comment: None,
            overflow: None,
            is_from_fox: false,
            has_plain_root: false,
            encoding: is_unicode.then_some(UTF_8),
            is_utf8: true,
            sample: Vec::new(),
        }
    }

    /// Every value of the game is evidence of its encoding.
    #[inline]
    pub(super) fn note_text(&mut self, value: &[u8]) {
        if self.encoding.is_none() && !value.is_ascii() {
            self.is_utf8 &= str::from_utf8(value).is_ok();
            let room = SAMPLE_LIMIT.saturating_sub(self.sample.len());
            self.sample.extend(value.iter().chain(b"\n").take(room + usize::from(room > 0)));
        }
    }

    /// Of several values for one name, the first counts.
    pub(super) fn add_property(&mut self, line: usize, name: &Name, value: &[u8]) {
        match name.bytes() {
            b"AP" => self.is_from_fox |= komi::names_fox(value),
            b"CA" if self.encoding.is_none() => self.encoding = text::encoding_named(value),
            _ => {}
        }
        // The writer adds a few of its own, and the game information always has room.
        if self.properties.len() >= PROPERTY_LIMIT + 16 && !name.is_game_information() {
            self.overflow.get_or_insert(line);
        } else if self.properties.iter().all(|(known, _)| known != name) {
            self.properties.push((*name, Kept::new(line, value)));
        }
    }

    /// Attaches the open node's comment, now that it is known how many moves precede it.
    #[inline(always)]
    pub(super) fn end_node(&mut self, moves: usize) {
        if self.node_comment.is_some() {
            self.attach_comment(moves);
        }
    }

    fn attach_comment(&mut self, moves: usize) {
        let Some(comment) = self.node_comment.take() else { return };
        match self.comments.last_mut().filter(|(earlier, _)| *earlier == moves) {
            Some((_, earlier)) => {
                let room = WRITTEN_LIMIT - earlier.bytes.len();
                earlier.bytes.extend(b"\n".iter().chain(&comment.bytes).take(room));
            }
            None => self.comments.push((moves, comment)),
        }
    }

    pub(super) fn add_comment(&mut self, line: usize, value: &[u8]) {
        self.node_comment.get_or_insert_with(|| Kept::new(line, value));
    }

    /// Completes a record that has its size and steps.
    pub(super) fn fill(self, record: &mut Record) {
        let guess = || if self.is_utf8 { UTF_8 } else { text::guess_encoding(&self.sample) };
        let encoding = self.encoding.unwrap_or_else(guess);
        let mut read = |name: &str, kept: &Kept| {
            let mut text = text::read(&kept.bytes, encoding, Kind::of(name));
            if text.len() > TEXT_LIMIT || kept.bytes.len() == WRITTEN_LIMIT {
                let end = (0..=TEXT_LIMIT).rfind(|&end| text.is_char_boundary(end));
                text.truncate(end.unwrap_or(0));
                text.shrink_to_fit();
                let cause = format!("{name} is cut to the limit of {} KiB", TEXT_LIMIT >> 10);
                record.warnings.push(Error::at(kept.line, cause));
            }
            text
        };
        record.comments = self.comments.iter().map(|(at, kept)| (*at, read("C", kept))).collect();
        let properties = self.properties.iter().map(|(name, kept)| {
            let name = String::from_utf8_lossy(name.bytes()).into_owned();
            let text = read(&name, kept);
            (name, text)
        });
        record.properties = properties.collect();
        if let Some(line) = self.overflow {
            let cause = format!("properties past the limit of {PROPERTY_LIMIT} are left out");
            record.warnings.push(Error::at(line, cause));
        }
        self.read_komi(record);
        self.read_handicap(record);
        record.add_past_step();
        // The standard's `?` says that the result is not known.
        if record.result().is_some_and(|text| !matches!(text, "?" | ""))
            && record.outcome().is_none()
        {
            self.warn(record, "RE", "the result is not understood, and is left out");
        }
    }

    fn warn(&self, record: &mut Record, name: &str, cause: &str) {
        let kept = self.properties.iter().find(|(known, _)| known.bytes() == name.as_bytes());
        let cause = format!("{name} {}: {cause}", quoted(record.property(name).unwrap_or("")));
        record.warnings.push(Error::at(kept.map_or(0, |(_, kept)| kept.line), cause));
    }

    fn read_komi(&self, record: &mut Record) {
        if record.property("KM").is_some_and(|text| decimal(text).is_none()) {
            self.warn(record, "KM", "the komi is not a number, and is left out");
        }
        let number = |name| Some((name, decimal(record.property(name)?)?));
        let (name, written) = number("KM").or_else(|| number("KO")).unwrap_or(("KM", 0.0));
        // In other roots, our writer marks with a sign that komi and result are in points.
        let is_literal = self.has_plain_root
            || record.property(name).is_some_and(|text| text.starts_with(['+', '-']));
        let literal = komi::Reading { points: written, is_in_stones: false };
        let read = if is_literal { literal } else { komi::read(written, record, self.is_from_fox) };
        if read.points != written && !self.is_from_fox {
            self.warn(record, name, &format!("read as a komi of {} points", read.points));
        }
        (record.komi, record.has_margin_in_stones) = (Some(read.points), read.is_in_stones);
    }

    fn read_handicap(&self, record: &mut Record) {
        match record.property("HA").map(|text| text.trim().parse()) {
            Some(Ok(stones)) => record.handicap = stones,
            Some(Err(_)) => self.warn(record, "HA", "the handicap is not a count, and is left out"),
            None => {}
        }
        if self.is_from_fox && record.handicap == 0 {
            let is_black_stone = |played: &_| matches!(played, (Color::Black, Move::Play(_)));
            let stones = record.moves().take_while(is_black_stone).count();
            let has_setup = record.steps.iter().any(|(_, step)| matches!(step, Step::Setup(_)));
            record.handicap = if stones >= 2 && !has_setup { stones as u32 } else { 0 };
        }
        if record.handicap >= 2 && record.counted_handicap() == 0 && record.move_count > 0 {
            let cause = match record.moves().next() {
                Some((Color::White, _)) if record.opening_stones() == 0 => {
                    "White moves first, but no handicap stones are set up"
                }
                _ => "Black does not start with that many stones",
            };
            self.warn(record, "HA", cause);
        }
    }
}
