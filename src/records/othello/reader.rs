//! One reader for all formats, which it tells apart by their content.

use alloc::string::String;
use core::{iter::FusedIterator, str::FromStr};
use std::{io::Read, path::Path};

use super::record::Record;
use super::transcript::{self, is_separator};
use super::{ggf, obf, pgn, wthor};
use crate::records::input::{Decoded, Input, Limit};
use crate::records::{Error, Files, archives};

const LINE_LIMIT: Limit = (1 << 20, "a line");
const GAME_LIMIT: Limit = (1 << 20, "a game, or a line,");
/// How much prose may precede the first game of PGN or GGF.
const PREFACE_LIMIT: usize = 64 << 10;

/// The file at `path`, or the `.txt`, `.obf`, `.pgn`, `.ggf` and `.wtb` files of the folder there.
pub fn files(path: impl AsRef<Path>) -> Files {
    Files::new(path.as_ref(), &["txt", "obf", "pgn", "ggf", "wtb"])
}

/// The records of a file: PGN, GGF, a WTHOR base, or one transcript or OBF board a line. Among
/// those, blank lines and lines that start with `%` or `#` are skipped.
///
/// It yields at least one item: input without a record is an error. It buffers for itself.
///
/// In PGN a tag may come twice. The next game starts at a second `Event` or `FEN`, or where the first tag
/// comes again after other tags and a blank line. A game that is cut off right after a move cannot be told
/// from an unfinished one.
///
/// Among transcripts and boards, blank lines, lines that start with `#`, and comments from `%` on are
/// skipped. A file that starts with transcripts or boards may also hold games of GGF, and games of PGN that
/// end in a result or `*`.
#[derive(Debug)]
pub struct Reader<R> {
    input: Decoded<R>,
    progress: Progress,
}

#[derive(Debug)]
struct Progress {
    offset: usize,
    format: Format,
    /// Whether a transcript or board has been read. More may then follow any game of GGF or PGN.
    has_lines: bool,
}

#[derive(Debug)]
enum Format {
    Unknown,
    Lines,
    Pgn(pgn::Games),
    Ggf,
    Wthor { count: u32 },
    Done,
}

impl<R: Read> Reader<R> {
    /// Reads from a file, a byte slice or any other source.
    pub fn new(source: R) -> Self {
        let progress = Progress { offset: 0, format: Format::Unknown, has_lines: false };
        Self { input: Decoded::new(source, LINE_LIMIT), progress }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.progress.next(&mut self.input);
        let item = self.input.take_failure().map(Err).or(item);
        if item.as_ref().is_none_or(|item| item.as_ref().is_err_and(Error::is_fatal)) {
            self.progress.format = Format::Done;
        }
        item
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl Progress {
    fn next(&mut self, input: &mut Input<'_>) -> Option<Result<Record, Error>> {
        match &mut self.format {
            Format::Unknown => {
                let start = input.array::<{ archives::PACKING_BYTES }>(0);
                if let Some(error) = start.and_then(|start| archives::by_content(&start)) {
                    return Some(Err(error));
                }
                self.detect(input);
                self.next(input).or_else(|| Some(Err(Error::new("the input has no game or board"))))
            }
            Format::Lines => self.next_line(input),
            Format::Pgn(games) => {
                let game = games.next(input, &mut self.offset, self.has_lines);
                if self.has_lines && games.is_between_lines() {
                    self.format = Format::Lines;
                }
                game
            }
            Format::Ggf => {
                let game = ggf::next(input, &mut self.offset);
                if self.has_lines && is_line_end(input, self.offset) {
                    self.format = Format::Lines;
                }
                game
            }
            Format::Wthor { count } => wthor::next(input, &mut self.offset, count),
            Format::Done => None,
        }
    }

    /// The first line that is not prose decides.
    fn detect(&mut self, input: &mut Input<'_>) {
        if wthor::is_base(input) {
            return self.format = Format::Wthor { count: 0 };
        }
        self.format = Format::Lines;
        let (mut start, mut fragment) = (0, None);
        while start < PREFACE_LIMIT && input.get(start).is_some() {
            if self.starts_games(input, start) {
                self.offset = fragment.unwrap_or(self.offset);
                return;
            }
            let (text, next) = line_at(input, start);
            let is_board = obf::is_board(&text) && text.contains(char::is_alphabetic);
            if matches!(transcript::split_move_number(&text), Some((2.., _))) {
                // The tail of a game, if PGN follows.
                fragment.get_or_insert(start);
            } else if transcript::starts_with_move(&text) || is_board {
                return;
            }
            start = next;
        }
    }

    /// Changes to GGF or PGN if one starts in the line at `start`.
    fn starts_games(&mut self, input: &mut Input<'_>, start: usize) -> bool {
        // A whole file of GGF can be one line.
        let mut end = start;
        while end < start + 256 && input.get(end).is_some_and(|byte| !b"\r\n".contains(&byte)) {
            end += 1;
        }
        let bytes = input.slice(start..end);
        let text = String::from_utf8_lossy(bytes);
        let text = text.trim_start_matches(is_separator);
        (self.offset, self.format) = match ggf::start_in(bytes) {
            _ if text.starts_with(['%', '#']) => return false,
            _ if pgn::starts_with_tag(text) => (start, Format::Pgn(pgn::Games::default())),
            Some(at) if !transcript::starts_with_move(text) => (start + at, Format::Ggf),
            _ => return false,
        };
        input.limit = GAME_LIMIT;
        true
    }

    fn next_line(&mut self, input: &mut Input<'_>) -> Option<Result<Record, Error>> {
        loop {
            let start = self.offset;
            input.get(start)?;
            input.release(start);
            if self.starts_games(input, start) {
                return self.next(input);
            }
            let (line, (text, next)) = (input.line(start), line_at(input, start));
            if text.starts_with("1.") {
                let after = input.skip(next, |byte| byte.is_ascii_whitespace());
                if pgn::is_continued(&text, &line_at(input, after).0) {
                    (self.format, input.limit) = (Format::Pgn(pgn::Games::default()), GAME_LIMIT);
                    return self.next(input);
                }
            }
            self.offset = next;
            if !text.is_empty() {
                let record = read_line(&text).map_err(|error| error.on_line(line));
                self.has_lines |= record.is_ok();
                return Some(record);
            }
        }
    }
}

/// Whether only spaces are left of the line at `offset`.
fn is_line_end(input: &mut Input<'_>, offset: usize) -> bool {
    let next = input.skip(offset, |byte| b" \t".contains(&byte));
    matches!(input.get(next), Some(b'\r' | b'\n'))
}

/// The line at `start` without its comment, and the offset after it.
fn line_at(input: &mut Input<'_>, start: usize) -> (String, usize) {
    if input.get(start).is_none() {
        return (String::new(), start);
    }
    let end = input.line_end(start);
    let text = String::from_utf8_lossy(input.slice(start..end));
    let text = text.trim_start_matches(is_separator);
    (if text.starts_with('#') { "" } else { without_comment(text) }.into(), end + 1)
}

fn without_comment(line: &str) -> &str {
    line.split('%').next().unwrap_or(line)
}

fn read_line(line: &str) -> Result<Record, Error> {
    if obf::is_board(line) { obf::read(line) } else { transcript::read(line) }
}

/// Reads one transcript or board, or one game of PGN or GGF.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if !text.trim_start_matches(is_separator).starts_with(['[', '(']) {
            return read_line(without_comment(text));
        }
        let mut reader = Reader::new(text.as_bytes());
        match (reader.next(), reader.next()) {
            (Some(first @ Err(_)), _) | (Some(first), None) => first,
            _ => Err(Error::new("expected exactly one game")),
        }
    }
}
