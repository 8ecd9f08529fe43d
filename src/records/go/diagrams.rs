//! Files of diagrams.
//!
//! A file is one diagram if it reads as one. Otherwise, if it names a player anywhere, it is read
//! paragraph by paragraph, past those that start with prose and name no player.

use alloc::{format, string::String};

use super::record::Record;
use crate::go::position::diagram::{is_prose, is_turn_line, names_player};
use crate::go::{DiagramError, Game, Position, Rules};
use crate::records::{Error, input::Input};

#[derive(Debug)]
pub(super) struct Diagrams {
    /// Its lines end with line feeds.
    text: String,
    offset: usize,
    /// The line at `offset`.
    line: usize,
    has_started: bool,
}

impl Diagrams {
    pub(super) fn new(input: &mut Input<'_>) -> Self {
        let end = input.skip(0, |_| true);
        let text = String::from_utf8_lossy(input.slice(0..end));
        let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
        Self { text, offset: 0, line: 1, has_started: false }
    }

    fn first(&mut self) -> Result<Record, Error> {
        if self.text.trim().is_empty() {
            self.text.clear();
            return Err(Error::new("the input is empty"));
        }
        let whole = self.text.parse().map(record_of).map_err(|DiagramError { line, fault }| {
            Error::at(line, format!("no SGF game, and not a diagram: {fault}"))
        });
        if whole.is_err() && self.text.lines().any(marks_diagram) {
            return self.next_of_several().unwrap_or(whole);
        }
        self.text.clear();
        whole
    }

    fn next_of_several(&mut self) -> Option<Result<Record, Error>> {
        // A paragraph such as `Problem 2: White to play` belongs to the diagram after it.
        let mut heading = None;
        loop {
            let here = (self.offset, self.line);
            let paragraph = self.next_paragraph()?;
            let is_marked = paragraph.lines().any(marks_diagram);
            let is_text = |line: &str| line.trim().is_empty() || is_prose(line);
            if is_marked && paragraph.lines().all(is_text) {
                heading = Some(here);
                continue;
            }
            let starts_with_prose = paragraph.trim_start().lines().next().is_none_or(is_prose);
            if starts_with_prose
                && !is_marked
                && (heading.is_none() || paragraph.lines().all(is_text))
            {
                continue;
            }
            let has_turn_line = paragraph.lines().any(is_turn_line);
            let (start, first_line) = heading.filter(|_| !has_turn_line).unwrap_or(here);
            if heading.is_none() && !is_marked {
                self.take_turn_line();
            }
            let position = self.text[start..self.offset].parse().map(record_of);
            return Some(
                position.map_err(|error| Error::at(first_line + error.line - 1, error.fault)),
            );
        }
    }

    /// The next lines that are not blank, with any blank ones before them.
    fn next_paragraph(&mut self) -> Option<&str> {
        let (start, mut has_text) = (self.offset, false);
        for line in self.text[start..].split_inclusive('\n') {
            let is_blank = line.trim().is_empty();
            if is_blank && has_text {
                break;
            }
            has_text |= !is_blank;
            (self.offset, self.line) = (self.offset + line.len(), self.line + 1);
        }
        has_text.then(|| &self.text[start..self.offset])
    }

    /// Takes `White to move` if it stands alone below a diagram.
    fn take_turn_line(&mut self) {
        let before = (self.offset, self.line);
        let is_alone = |paragraph: &str| !paragraph.trim().contains('\n');
        if !self.next_paragraph().is_some_and(|next| is_alone(next) && is_turn_line(next)) {
            (self.offset, self.line) = before;
        }
    }
}

impl Iterator for Diagrams {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let has_started = core::mem::replace(&mut self.has_started, true);
        if has_started { self.next_of_several() } else { Some(self.first()) }
    }
}

fn marks_diagram(line: &str) -> bool {
    line.trim_start().starts_with("$$") || names_player(line)
}

fn record_of(position: Position) -> Record {
    Record::of_moves(&Game::with_rules(position, Rules::BASIC))
}
