//! The grammar of one game: finds its end, and hands the properties of its main line on.
//!
//! A tree-building parser would need the whole file as text and a stack as deep as the tree. This
//! needs one game's bytes and a counter, and sees the bytes before their encoding is known.
//!
//! To a game that is cut off, the games after it look like variations. So the first variation that
//! starts like a game is remembered as the *suspect*. If the game then fails to close, it was cut
//! off there. Some editors do write `SZ` in variations, which is why the suspect alone is no proof.

use alloc::format;
use core::ops::{ControlFlow, Range};

use super::budget::Budgets;
use super::komi::has_plain_root;
use super::main_line::{MainLine, Value};
use super::tokens::{Name, find_game, property_at, skip_space, starts_with_move};
use super::value_end::{End, value_end};
use crate::Color;
use crate::records::error::{Error, quoted};
use crate::records::go::record::Record;
use crate::records::input::Input;

/// If the suspect looks at least as much like a game's start as the root does, the game must close
/// within this many bytes of it. Otherwise the game counts as cut off at the suspect.
const LOOKAHEAD: usize = 1 << 20;
const BRACKET_ADVICE: &str = "; a \"]\" inside text needs a backslash before it";

pub(super) struct Game {
    pub(super) record: Result<Record, Error>,
    /// Where to look for the next game.
    pub(super) end: usize,
    pub(super) is_closed: bool,
}

/// How strongly the node after a `(` suggests that a game starts there, and not a variation.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likeness {
    None,
    /// Game information and no move.
    Information,
    /// A property that only a root may have.
    Root,
}

/// The node after a `(`, while it is being read.
struct FirstNode {
    open: usize,
    likeness: Likeness,
    has_property: bool,
    has_move: bool,
}

/// Why reading stopped, and at which offset.
enum Stop {
    Closed(usize),
    Unclosed(usize),
    InValue { line: usize, offset: usize },
}

/// The first text that is not SGF.
struct Stray {
    offset: usize,
    error: Error,
    /// Whether it comes from a `]` without its backslash. If the game then fails to close, that is
    /// the likelier cause, and is reported in place of a cut.
    is_explained: bool,
}

struct Tree<'a, 'b> {
    input: &'a mut Input<'b>,
    budgets: &'a mut Budgets,
    main_line: MainLine,
    is_on_main_line: bool,
    start: usize,
    depth: usize,
    first_node: Option<FirstNode>,
    root_likeness: Likeness,
    suspect: Option<usize>,
    /// The offset by which the game must close.
    deadline: usize,
    last_value: Range<usize>,
    stray: Option<Stray>,
}

const NO_DEADLINE: usize = usize::MAX;

/// Reads the game whose `(`, or else whose root, is at `start`, to its end even after an error.
pub(super) fn read_game(input: &mut Input<'_>, start: usize, budgets: &mut Budgets) -> Game {
    let first_line = input.line(start);
    let mut tree = Tree {
        main_line: MainLine::new(input.is_unicode),
        input,
        budgets,
        is_on_main_line: true,
        start,
        depth: 0,
        first_node: None,
        root_likeness: Likeness::None,
        suspect: None,
        deadline: NO_DEADLINE,
        last_value: start..start,
        stray: None,
    };
    if tree.input.get(start) != Some(b'(') {
        tree.open(start);
    }
    let mut stop = tree.read(start);
    while let Stop::Closed(end) = stop
        && let Some(variation) = tree.check_text_after(end)
    {
        tree.depth = 1;
        stop = tree.read(variation);
    }
    tree.end_first_node();
    let (offset, line, lacking) = match stop {
        Stop::Closed(end) => {
            tree.main_line.information.has_plain_root = has_plain_root(tree.input.buffered(start));
            let record = tree.stray.map_or_else(|| tree.main_line.finish(), |s| Err(s.error));
            return Game { record, end, is_closed: true };
        }
        Stop::InValue { line, offset } if tree.suspect.is_none() => {
            (offset, line, "a value has no closing \"]\"")
        }
        Stop::InValue { offset, .. } | Stop::Unclosed(offset) => {
            (offset, first_line, "it has no closing \")\"")
        }
    };
    let end = tree.suspect.unwrap_or(offset);
    tree.budgets.game_ends.waste(offset - end);
    let error = match tree.stray {
        Some(stray) if stray.is_explained && stray.offset < end => stray.error,
        _ => Error::at(line, format!("the game is cut off: {lacking}")),
    };
    Game { record: Err(error), end, is_closed: false }
}

impl Tree<'_, '_> {
    fn read(&mut self, mut offset: usize) -> Stop {
        loop {
            offset = skip_space(self.input, offset);
            if offset > self.deadline {
                return Stop::Unclosed(offset);
            }
            offset = match self.input.get(offset) {
                Some(b';') => self.start_node(offset + 1),
                Some(b'(') => {
                    self.open(offset);
                    offset + 1
                }
                Some(b')') => {
                    self.end_first_node();
                    (self.depth, self.is_on_main_line) = (self.depth - 1, false);
                    if self.depth == 0 {
                        return Stop::Closed(offset + 1);
                    }
                    offset + 1
                }
                Some(_) => match self.read_property(offset) {
                    ControlFlow::Continue(next) => next,
                    ControlFlow::Break(stop) => return stop,
                },
                None => return Stop::Unclosed(offset),
            };
        }
    }

    fn open(&mut self, offset: usize) {
        self.end_first_node();
        self.depth += 1;
        self.first_node = Some(FirstNode {
            open: offset,
            likeness: Likeness::None,
            has_property: false,
            has_move: false,
        });
    }

    fn start_node(&mut self, offset: usize) -> usize {
        self.main_line.end_node();
        if self.first_node.as_ref().is_some_and(|node| !node.has_property) {
            return offset;
        }
        self.end_first_node();
        if self.is_on_main_line { self.take_plain_moves(offset) } else { offset }
    }

    /// A short cut for what most of a record is: moves such as `B[dd]` at the start of their nodes.
    fn take_plain_moves(&mut self, offset: usize) -> usize {
        let mut line = self.input.line(offset);
        let text = self.input.buffered(offset);
        let mut rest = text;
        while let [name @ (b'B' | b'W'), b'[', x @ b'a'..=b'z', y @ b'a'..=b'z', b']', after @ ..] =
            rest
        {
            let (breaks, after) = match after {
                [b'\n', after @ ..] | [b'\r', b'\n', after @ ..] => (1, after),
                _ => (0, after),
            };
            // Anything else might be a second value.
            let [next @ (b';' | b'A'..=b'Z'), next_node @ ..] = after else { break };
            let color = if *name == b'B' { Color::Black } else { Color::White };
            self.main_line.add_move(line, color, Some(((x - b'a').into(), (y - b'a').into())));
            if *next != b';' {
                rest = after;
                break;
            }
            self.main_line.end_node();
            (line, rest) = (line + breaks, next_node);
        }
        self.last_value = offset..offset;
        offset + text.len() - rest.len()
    }

    #[inline]
    fn end_first_node(&mut self) {
        let Some(FirstNode { open, likeness, has_move, .. }) = self.first_node.take() else {
            return;
        };
        if open == self.start {
            self.root_likeness = likeness;
            return;
        }
        // Games merged into one tree have game information in their variations, which are often
        // indented, and may go on for long.
        let is_merged = has_move
            || self.root_likeness == Likeness::Root
                && matches!(self.input.get(open - 1), Some(b' ' | b'\t'));
        if likeness == Likeness::Root || likeness == Likeness::Information && !is_merged {
            self.suspect.get_or_insert(open);
            if self.deadline == NO_DEADLINE && likeness >= self.root_likeness {
                let allowance = self.budgets.game_ends.allowance(open, LOOKAHEAD);
                self.deadline = if self.stray.is_some() { open } else { open + allowance };
            }
        }
    }

    /// Continues after the property, or after the stray text that stands in its place.
    #[inline(never)]
    fn read_property(&mut self, start: usize) -> ControlFlow<Stop, usize> {
        let line = self.input.line(start);
        let (name, mut offset) = match property_at(self.input, start) {
            Some((end, bracket)) => (Name::new(self.input.slice(start..end)), bracket),
            None => (Name::default(), self.skip_stray_text(start, line)),
        };
        let mut is_in_root = false;
        if let Some(node) = &mut self.first_node {
            is_in_root = node.open == self.start;
            node.has_property = true;
            node.has_move |= matches!(name.bytes(), b"B" | b"W");
            if name.is_root_only() {
                node.likeness = Likeness::Root;
            } else if name.is_game_information() && node.likeness == Likeness::None {
                node.likeness = Likeness::Information;
            }
        }
        let mut is_first = true;
        while self.input.get(offset) == Some(b'[') {
            let encoding = self.main_line.information.encoding;
            let end =
                match value_end(self.input, offset + 1, encoding, &mut self.budgets.value_ends) {
                    End::Bracket(end) => end,
                    End::CutOff(offset) => {
                        return ControlFlow::Break(Stop::InValue { line, offset });
                    }
                };
            self.last_value = offset + 1..end;
            let bytes = self.input.slice(offset + 1..end);
            self.main_line.information.note_text(bytes);
            if self.is_on_main_line {
                self.main_line.add_value(&Value { line, name: &name, bytes, is_first, is_in_root });
            }
            (offset, is_first) = (skip_space(self.input, end + 1), false);
        }
        ControlFlow::Continue(offset)
    }

    #[cold]
    fn skip_stray_text(&mut self, start: usize, line: usize) -> usize {
        let end = self.input.skip(start, |byte| !b"();[".contains(&byte));
        if self.stray.is_none() {
            let found = self.input.slice(start..end.max(start + 1)).trim_ascii_end();
            let is_explained = found.contains(&b']') || self.has_value_ended_early();
            let advice = if is_explained { BRACKET_ADVICE } else { "" };
            let cause = format!("expected a property, found {}{advice}", quoted(found));
            self.stray = Some(Stray { offset: start, error: Error::at(line, cause), is_explained });
        }
        // After a suspect this is the text between two games, whose `)` must not close this one.
        if self.deadline != NO_DEADLINE {
            self.deadline = 0;
        }
        end
    }

    /// Whether the last value's `]` rather belongs to a `[` inside it.
    fn has_value_ended_early(&self) -> bool {
        let value = self.input.slice(self.last_value.clone());
        value.iter().rfind(|byte| b"[]".contains(byte)) == Some(&b'[')
    }

    /// A move in the text before the next game shows that a stray `)` ended this one early. Unless
    /// a real `)` follows it, what looks like the next game is a variation, which is returned.
    fn check_text_after(&mut self, offset: usize) -> Option<usize> {
        let next = find_game(self.input, offset);
        let end = next.unwrap_or_else(|end| end);
        let text = self.input.slice(offset..end);
        let starts = (0..text.len()).filter(|&at| b";]".contains(&text[at]));
        let rest = starts
            .map(|at| text[at + 1..].trim_ascii_start())
            .find(|rest| starts_with_move(rest))?;
        let (offset, is_open) = (end - rest.len(), !rest.contains(&b')'));
        if self.stray.is_none() {
            let advice = if self.has_value_ended_early() { BRACKET_ADVICE } else { "" };
            let cause = format!("moves follow the game's closing \")\"{advice}");
            let error = Error::at(self.input.line(offset), cause);
            self.stray = Some(Stray { offset, error, is_explained: true });
        }
        (self.suspect, self.deadline) = (None, NO_DEADLINE);
        next.ok().filter(|&next| is_open && self.input.get(next) == Some(b'('))
    }
}
