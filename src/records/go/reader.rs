//! Splitting a file into games.

use alloc::{format, string::String};
use core::iter::FusedIterator;
use std::io::Read;

use super::{Record, syntax};
use crate::go::position::diagram::split_player;
use crate::go::{DiagramError, Game, KoRule, Position};
use crate::records::{Error, input::Decoded};

const GAME_LIMIT: (usize, &str) = (64 << 20, "a game, or the text before it,");

/// The games of an SGF file. A file without SGF is read as a diagram, or as several if each was
/// printed from a [`Position`].
///
/// It yields at least one item: input without a game is an error. It buffers for itself.
#[derive(Debug)]
pub struct Reader<R> {
    input: Decoded<R>,
    offset: usize,
    state: State,
}

#[derive(Debug)]
enum State {
    Unread,
    /// `is_unbalanced` once a game has run to the end of the input without closing.
    Sgf {
        is_unbalanced: bool,
    },
    /// `offset` is at the start of this line.
    PrintedPositions {
        line: usize,
    },
    Done,
}

impl<R: Read> Reader<R> {
    /// Reads from a file, a byte slice or any other source.
    pub fn new(source: R) -> Self {
        Self { input: Decoded::new(source, GAME_LIMIT), offset: 0, state: State::Unread }
    }

    pub(super) fn of_unicode(source: R) -> Self {
        let mut reader = Self::new(source);
        reader.input.is_unicode = true;
        reader
    }

    fn next_sgf(&mut self) -> Option<Result<Record, Error>> {
        let start = syntax::find_game(&mut self.input, self.offset)?;
        self.input.release(start);
        let mut is_unbalanced = matches!(self.state, State::Sgf { is_unbalanced: true });
        let mut game = syntax::read_game(&mut self.input, start, is_unbalanced);
        if !game.is_closed && !is_unbalanced {
            // It may have taken the games after it for variations.
            is_unbalanced = true;
            game = syntax::read_game(&mut self.input, start, is_unbalanced);
        }
        self.input.release(game.end);
        (self.offset, self.state) = (game.end, State::Sgf { is_unbalanced });
        Some(game.record)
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
            let (mut block, first_line) = (String::new(), *line);
            while self.input.get(self.offset).is_some() {
                let end = self.input.skip(self.offset, |byte| !b"\r\n".contains(&byte));
                let text = String::from_utf8_lossy(self.input.slice(self.offset..end));
                let follows_gap = block.ends_with("\n\n") || block == "\n";
                if follows_gap && !text.trim().is_empty() && !has_player_line(&text) {
                    break;
                }
                block = block + text.trim() + "\n";
                let is_crlf =
                    self.input.get(end) == Some(b'\r') && self.input.get(end + 1) == Some(b'\n');
                (self.offset, *line) = (end + 1 + usize::from(is_crlf), *line + 1);
            }
            match block.parse::<Position>() {
                Ok(position) => return Some(Ok(record_of(position))),
                Err(DiagramError { line, fault }) if !is_commentary(&block) => {
                    return Some(Err(Error::at(first_line + line - 1, fault)));
                }
                Err(_) => {}
            }
        }
        None
    }
}

/// A paragraph that names no player, and whose first line is mostly not points or coordinates.
fn is_commentary(block: &str) -> bool {
    let symbols = || block.lines().take(1).flat_map(str::chars).filter(|c| !c.is_whitespace());
    let like_a_board =
        symbols().filter(|&c| c.is_ascii_digit() || "XxOoBW#@.+|-".contains(c)).count();
    let is_header =
        symbols().count() > 1 && symbols().zip("ABCDEFGH".chars()).all(|(c, letter)| c == letter);
    !has_player_line(block) && !is_header && 3 * like_a_board <= 2 * symbols().count()
}

fn has_player_line(text: &str) -> bool {
    text.split(['\r', '\n']).any(|line| split_player(line.trim()).is_some())
}

fn record_of(position: Position) -> Record {
    Record::from_game(&Game::new(position, KoRule::Simple))
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.state {
            State::Unread => {
                self.state = State::Done;
                self.next_sgf().or_else(|| Some(self.first_diagram()))
            }
            State::Sgf { .. } => self.next_sgf(),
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

impl<R: Read> FusedIterator for Reader<R> {}
