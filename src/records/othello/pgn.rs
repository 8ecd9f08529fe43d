//! Othello PGN: tags such as `[Result "34-30"]`, then moves over any number of lines.

use alloc::collections::BTreeSet;
use alloc::{format, string::String};

use super::fen;
use super::record::Record;
use super::transcript::{
    self, is_separator, split_move, split_move_number, split_number, split_result, split_verdict,
    starts_with_move, unexpected,
};
use crate::othello::{Move, Position};
use crate::records::error::{Error, quoted};
use crate::records::input::Input;

/// Whether the text starts as `[Event "` does.
pub(super) fn starts_with_tag(text: &str) -> bool {
    split_tag_name(text).is_some()
}

/// A tag's name, and the text after its opening quote.
fn split_tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|&end| end > 0)?;
    Some((&text[..end], text[end..].trim_start().strip_prefix(['"', '“'])?))
}

/// A tag's value, and the text after the tag. Many programs do not escape quotes.
fn split_tag_value(text: &str) -> Option<(&str, &str)> {
    text.rmatch_indices(['"', '”']).find_map(|(end, quote)| {
        Some((&text[..end], text[end + quote.len()..].trim_start().strip_prefix(']')?))
    })
}

/// Whether `next` carries on the numbered moves of `line`, as in PGN that has lost its tags. In
/// a numbered list of games it would not, or only with an illegal move.
pub(super) fn is_continued(line: &str, next: &str) -> bool {
    let (Some((1, _)), Some((number, _))) = (split_move_number(line), split_move_number(next))
    else {
        return false;
    };
    let Ok(mut record) = transcript::read(line) else { return false };
    let plies = [record.placed(), record.moves().len()];
    plies.iter().any(|plies| [plies + 1, plies / 2 + 1].contains(&(number as usize)))
        && (transcript::play(&mut record, next).is_ok() || transcript::read(next).is_err())
}

/// The games of a file. It holds one line, in which several games may start.
#[derive(Debug, Default)]
pub(super) struct Games {
    text: String,
    /// How much of the line has been read.
    read: usize,
    line: usize,
}

impl Games {
    /// Whether no game has started in the last line that was read.
    pub(super) const fn is_between_lines(&self) -> bool {
        self.text.is_empty()
    }

    /// `offset` is that of the next line. Among lines of other formats, a game ends with the line
    /// of its result.
    pub(super) fn next(
        &mut self,
        input: &mut Input<'_>,
        offset: &mut usize,
        is_among_lines: bool,
    ) -> Option<Result<Record, Error>> {
        input.release(*offset);
        let mut game = Game::new();
        loop {
            if let Some(unread) = game.read_line(self.line, &self.text[self.read..]) {
                self.read = self.text.len() - unread.len();
                break;
            }
            (self.text, self.read) = (String::new(), 0);
            if is_among_lines && game.stage == Stage::Ended || input.get(*offset).is_none() {
                break;
            }
            let end = input.line_end(*offset);
            self.line = input.line(*offset);
            self.text = String::from_utf8_lossy(input.slice(*offset..end)).into_owned();
            *offset = end + 1;
        }
        game.finish()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Nothing,
    Tags,
    Moves,
    /// After the result or `*`.
    Ended,
}

struct Game {
    record: Record,
    /// The first error. The rest of the game is still gone through, to find the next.
    error: Option<Error>,
    stage: Stage,
    first_line: usize,
    last_line: usize,
    tags: BTreeSet<String>,
    first_tag: Option<String>,
    is_in_comment: bool,
    open_variations: usize,
    /// Whether a move number has come, and its move has not.
    awaits_move: bool,
}

impl Game {
    fn new() -> Self {
        Self {
            record: Record::new(Position::START),
            error: None,
            stage: Stage::Nothing,
            first_line: 0,
            last_line: 0,
            tags: BTreeSet::new(),
            first_tag: None,
            is_in_comment: false,
            open_variations: 0,
            awaits_move: false,
        }
    }

    /// Returns the rest of the line if the next game starts there.
    fn read_line<'a>(&mut self, line: usize, mut text: &'a str) -> Option<&'a str> {
        loop {
            text = text.trim_start_matches(|c| c != ';' && is_separator(c));
            if text.is_empty() || !self.is_in_comment && text.starts_with([';', '%', '#']) {
                return None;
            }
            if self.is_next_game(line, text) {
                return Some(text);
            }
            self.last_line = line;
            if self.stage == Stage::Nothing {
                self.first_line = line;
            }
            text = self.read_token(text).unwrap_or_else(|error| {
                self.error.get_or_insert(error.on_line(line));
                let least = if text.starts_with('[') { Stage::Tags } else { Stage::Moves };
                self.stage = self.stage.max(least);
                from_next_tag(text)
            });
        }
    }

    fn is_next_game(&self, line: usize, text: &str) -> bool {
        let has_begun = self.error.is_some() || !self.record.moves().is_empty();
        match split_tag_name(text) {
            Some(("Event", _)) if has_begun => true,
            Some((name, _)) => self.stage > Stage::Tags || self.restarts_tags(line, name),
            None if self.is_in_comment || self.open_variations > 0 || self.stage < Stage::Moves => {
                false
            }
            // A game may lack its tags, or be cut off in the first.
            None => {
                text.starts_with('[')
                    || has_begun
                        && text.starts_with("1.")
                        && !text.starts_with("1..")
                        && starts_with_move(text)
            }
        }
    }

    /// Whether this tag, straight after others, shows that they were a game without moves. Not every
    /// repeated tag does: Edax writes `Date` twice, so the first tag counts only after a blank line.
    fn restarts_tags(&self, line: usize, name: &str) -> bool {
        let is_back_at_first = self.first_tag.as_deref() == Some(name)
            && self.tags.len() > 1
            && line > self.last_line + 1;
        is_back_at_first || ["Event", "FEN"].contains(&name) && self.tags.contains(name)
    }

    /// Returns the text after the token.
    fn read_token<'a>(&mut self, text: &'a str) -> Result<&'a str, Error> {
        if self.is_in_comment || text.starts_with('{') {
            // A comment that was cut off ends at the next game's tags.
            let is_end =
                |&(at, mark): &(usize, &str)| mark == "}" || at > 0 && starts_with_tag(&text[at..]);
            let end = text.match_indices(['}', '[']).find(is_end).map_or("", |(at, _)| &text[at..]);
            self.is_in_comment = !end.starts_with('}');
            return Ok(end.strip_prefix('}').unwrap_or(end));
        }
        if self.stage == Stage::Ended {
            if starts_with_move(text) {
                return Err(Error::new("moves follow the game's result"));
            }
            return Ok(from_next_tag(text));
        }
        if text.starts_with('[') {
            return self.read_tag(text);
        }
        self.stage = Stage::Moves;
        if let Some(rest) = text.strip_prefix('(') {
            self.open_variations += 1;
            return Ok(rest);
        }
        if self.open_variations > 0 {
            self.open_variations -= usize::from(text.starts_with(')'));
            let first = text.chars().next().map_or(0, char::len_utf8);
            return Ok(&text[first..]);
        }
        self.read_move_text(text)
    }

    fn read_move_text<'a>(&mut self, text: &'a str) -> Result<&'a str, Error> {
        if let Some((number @ 2.., _)) = split_move_number(text)
            .filter(|_| self.tags.is_empty() && self.record.moves().is_empty())
        {
            return Err(Error::new(format!("the game is cut off: it starts at number {number}")));
        }
        if let Some((_, rest)) = text.strip_prefix('$').and_then(split_number) {
            return Ok(rest);
        }
        let without_dot =
            || split_number(text).filter(|(_, rest)| starts_with_move(rest.trim_start()));
        let number = split_move_number(text).or_else(without_dot);
        self.awaits_move = number.is_some();
        if let Some((_, rest)) = number {
            return Ok(rest);
        }
        let pass = || Some((Move::Pass, text.strip_prefix("--")?));
        if let Some((mv, rest)) = split_move(text).or_else(pass) {
            self.record.play(mv)?;
            return Ok(rest.trim_start_matches(['!', '?']));
        }
        let rest =
            self.read_result(text)?.or(text.strip_prefix('*')).ok_or_else(|| unexpected(text))?;
        self.stage = Stage::Ended;
        Ok(rest)
    }

    fn read_tag<'a>(&mut self, text: &'a str) -> Result<&'a str, Error> {
        let malformed = || Error::new(format!("expected a tag, found {}", quoted(text)));
        let (name, rest) = split_tag_name(text).ok_or_else(malformed)?;
        self.tags.insert(name.into());
        self.first_tag.get_or_insert_with(|| name.into());
        self.stage = Stage::Tags;
        let own =
            &text[text.len() - rest.len()..text.len() - from_next_tag(text).len().min(rest.len())];
        let (value, after) = split_tag_value(own).ok_or_else(malformed)?;
        if name.eq_ignore_ascii_case("FEN") {
            let stated = self.record.stated;
            self.record = Record::new(fen::read(value)?);
            self.record.stated = stated;
        } else if name.eq_ignore_ascii_case("Result") {
            self.read_result(value.trim())?;
        }
        Ok(&rest[own.len() - after.len()..])
    }

    /// Returns the text after a result, if it starts with one. The tag's result stands, because the
    /// one after the moves may be cut off between two digits.
    fn read_result<'a>(&mut self, text: &'a str) -> Result<Option<&'a str>, Error> {
        if let Some((verdict, rest)) = split_verdict(text) {
            self.record.stated.verdict.get_or_insert(verdict);
            return Ok(Some(rest));
        }
        let Some((discs, rest)) = split_result(text) else { return Ok(None) };
        if discs != [0, 0] && self.record.stated.discs.is_none() {
            self.record.set_result(discs)?;
        }
        Ok(Some(rest))
    }

    fn finish(self) -> Option<Result<Record, Error>> {
        let is_empty = self.record.moves().is_empty() && !self.tags.contains("FEN");
        let cause = match self.stage {
            Stage::Nothing => return None,
            _ if self.error.is_some() => return self.error.map(Err),
            _ if self.is_in_comment => "the game is cut off: a comment has no closing \"}\"",
            _ if self.open_variations > 0 => {
                "the game is cut off: a variation has no closing \")\""
            }
            Stage::Tags | Stage::Moves if is_empty => "the game has no move",
            _ if self.awaits_move && !self.record.end().is_over() => {
                "the game is cut off: its last number has no move"
            }
            _ => return Some(Ok(self.record)),
        };
        Some(Err(Error::at(self.first_line, cause)))
    }
}

/// The text from the next tag on, not counting one at its very start.
fn from_next_tag(text: &str) -> &str {
    let mut tails = text.match_indices('[').filter(|&(at, _)| at > 0).map(|(at, _)| &text[at..]);
    tails.find(|tail| starts_with_tag(tail)).unwrap_or("")
}
