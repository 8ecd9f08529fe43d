//! Splitting a file into games.

use alloc::{format, string::String, vec::Vec};
use core::iter::FusedIterator;
use std::io::Read;

use super::{Record, syntax};
use crate::go::diagram::split_player;
use crate::go::{DiagramError, Game, KoRule, Position};
use crate::records::{Error, input::Input};

const GAME_LIMIT: (usize, &str) = (64 << 20, "a game, or the text before it,");

/// The games of an SGF file. A file without SGF is read as a diagram, or as several if each was
/// printed from a [`Position`].
///
/// It yields at least one item: input without a game is an error. It buffers for itself.
#[derive(Debug)]
pub struct Reader<'a> {
    input: Input<'a>,
    offset: usize,
    state: State,
}

#[derive(Debug)]
enum State {
    Unread,
    Sgf,
    /// `offset` is at the start of this line.
    PrintedPositions {
        line: usize,
    },
    Done,
}

impl<'a> Reader<'a> {
    /// Reads from a file, a byte slice or any other source.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self { input: Input::new(source, GAME_LIMIT), offset: 0, state: State::Unread }
    }

    pub(super) fn of_text(text: &'a str) -> Self {
        let mut reader = Self::new(text.as_bytes());
        reader.input.is_unicode = true;
        reader
    }

    fn next_sgf(&mut self) -> Option<Result<Record, Error>> {
        let start = syntax::find_game(&mut self.input, self.offset)?;
        self.input.release(start);
        let (record, end) = syntax::read_game(&mut self.input, start);
        self.input.release(end);
        (self.offset, self.state) = (end, State::Sgf);
        Some(record)
    }

    fn first_diagram(&mut self) -> Result<Record, Error> {
        let end = self.input.skip(0, |_| true);
        let text = String::from_utf8_lossy(self.input.slice(0..end));
        if text.trim().is_empty() {
            return Err(Error::new("the input is empty"));
        }
        let whole = text.parse::<Position>();
        if whole.is_err() && has_player_line(&text) {
            self.state = State::PrintedPositions { line: 1 };
            return self.next_printed().unwrap_or_else(|| Err(Error::new("there is no diagram")));
        }
        whole.map(record_of).map_err(|error| {
            Error::at(error.line, format!("no SGF game, and not a diagram: {}", error.fault))
        })
    }

    /// Blank lines separate printed positions from each other and from the commentary on them.
    fn next_printed(&mut self) -> Option<Result<Record, Error>> {
        let State::PrintedPositions { line } = &mut self.state else { return None };
        while self.input.get(self.offset).is_some() {
            let (mut block, first_line) = (Vec::new(), *line);
            while self.input.get(self.offset).is_some() {
                let end = self.input.skip(self.offset, |byte| byte != b'\n');
                let text = self.input.slice(self.offset..end).trim_ascii();
                (self.offset, *line) = (end + 1, *line + 1);
                if text.is_empty() {
                    break;
                }
                block.extend(text.iter().chain(b"\n"));
            }
            let block = String::from_utf8_lossy(&block);
            match block.parse::<Position>() {
                Ok(position) => return Some(Ok(record_of(position))),
                Err(DiagramError { line, fault }) if has_player_line(&block) => {
                    return Some(Err(Error::at(first_line + line - 1, fault)));
                }
                Err(_) => {}
            }
        }
        None
    }
}

fn has_player_line(text: &str) -> bool {
    text.lines().any(|line| split_player(line.trim()).is_some())
}

fn record_of(position: Position) -> Record {
    Record::from_game(&Game::new(position, KoRule::Simple))
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.state {
            State::Unread => {
                self.state = State::Done;
                self.next_sgf().or_else(|| Some(self.first_diagram()))
            }
            State::Sgf => self.next_sgf(),
            State::PrintedPositions { .. } => self.next_printed(),
            State::Done => return None,
        };
        let failure = self.input.take_failure();
        if item.is_none() || failure.is_some() {
            self.state = State::Done;
        }
        failure.map(Err).or(item)
    }
}

impl FusedIterator for Reader<'_> {}
