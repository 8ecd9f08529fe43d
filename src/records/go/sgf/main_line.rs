//! From the properties of a main line to a record.

use alloc::{boxed::Box, format, string::String, vec::Vec};

use super::information::Information;
use super::points::{Coordinates, coordinates, letters, rectangle};
use super::tokens::Name;
use crate::Color;
use crate::go::{Move, Point, PointSet, Size, SizeError};
use crate::records::error::{Error, quoted};
use crate::records::go::record::{Record, Step};

/// Moves, setups and `PL`s in one main line.
const STEP_LIMIT: usize = 100_000;

/// One value of a property.
pub(super) struct Value<'a> {
    pub(super) line: usize,
    pub(super) name: &'a Name,
    pub(super) bytes: &'a [u8],
    pub(super) is_first: bool,
    pub(super) is_in_root: bool,
}

/// Collects one game. It keeps the first error and ignores what follows.
pub(super) struct MainLine {
    record: Record,
    pub(super) information: Information,
    error: Option<Error>,
    /// What waits for the end of the open node, if anything does.
    waiting: Option<Box<Waiting>>,
    /// The number of steps before the open node.
    node_start: usize,
    has_size: bool,
}

/// Setup precedes its node's move wherever it is written, and `SZ` may follow the first points.
#[derive(Default)]
struct Waiting {
    setup: Option<(usize, [PointSet; 3])>,
    player: Option<(usize, Color)>,
    /// The first point of `TR`.
    mark: Option<Coordinates>,
    moves: Vec<(usize, Color, Option<Coordinates>)>,
}

impl MainLine {
    pub(super) fn new(is_unicode: bool) -> Self {
        Self {
            record: Record { steps: Vec::with_capacity(320), ..Record::new(Size::S19) },
            information: Information::new(is_unicode),
            error: None,
            waiting: None,
            node_start: 0,
            has_size: false,
        }
    }

    pub(super) fn add_value(&mut self, value: &Value<'_>) {
        if self.error.is_none()
            && let Err(cause) = self.interpret(value)
        {
            self.error = Some(complaint(value, &cause));
        }
    }

    #[inline]
    fn interpret(&mut self, value: &Value<'_>) -> Result<(), String> {
        let (line, name, bytes) = (value.line, value.name.bytes(), value.bytes.trim_ascii());
        if !bytes.is_empty()
            && !matches!(name, b"C" | b"")
            && (value.is_in_root || value.name.is_game_information())
        {
            self.information.add_property(line, value.name, value.bytes);
        }
        match name {
            b"B" | b"W" if !value.is_first => return Err("a move has only one point".into()),
            b"B" | b"W" => {
                let waiting = self.waiting.as_ref().map_or(0, |node| node.moves.len());
                let number = self.record.move_count + waiting + 1;
                let at = (!bytes.is_empty()).then(|| coordinates(bytes)).transpose();
                let at = at.map_err(|cause| format!("move {number}: {cause}"))?;
                self.add_move(line, if name == b"B" { Color::Black } else { Color::White }, at);
            }
            b"C" if !value.bytes.is_empty() => self.information.add_comment(line, value.bytes),
            _ if bytes.is_empty() => {}
            b"AB" => self.add_setup(line, 0, rectangle(bytes)?),
            b"AW" => self.add_setup(line, 1, rectangle(bytes)?),
            b"AE" => self.add_setup(line, 2, rectangle(bytes)?),
            _ if !value.is_first => {}
            b"TR" => self.waiting.get_or_insert_default().mark = coordinates(bytes).ok(),
            b"PL" => self.set_player(value),
            b"GM" if String::from_utf8_lossy(bytes).parse() != Ok(1) => {
                return Err("the game is not Go".into());
            }
            b"SZ" => self.set_size(bytes)?,
            _ => {}
        }
        Ok(())
    }

    fn set_size(&mut self, value: &[u8]) -> Result<(), String> {
        let size = String::from_utf8_lossy(value).replace(':', "x").parse();
        let size = size.map_err(|error: SizeError| format!("{error}"))?;
        if size != self.record.size && (self.has_size || !self.record.steps.is_empty()) {
            return Err(format!("the board is already {}", self.record.size));
        }
        (self.record.size, self.has_size) = (size, true);
        Ok(())
    }

    fn set_player(&mut self, value: &Value<'_>) {
        let color = match &value.bytes.trim_ascii().to_ascii_uppercase()[..] {
            b"B" | b"1" | b"BLACK" => Color::Black,
            b"W" | b"2" | b"WHITE" => Color::White,
            // Warnings are capped, because a file may have any number of bad `PL`s.
            _ if self.record.warnings.len() >= 100 => return,
            _ => {
                let warning = complaint(value, "the player is not B or W, and is left out");
                return self.record.warnings.push(warning);
            }
        };
        self.waiting.get_or_insert_default().player.get_or_insert((value.line, color));
    }

    /// Puts points into one of a setup's three sets, and out of the others.
    fn add_setup(&mut self, line: usize, set: usize, points: PointSet) {
        let setup = &mut self.waiting.get_or_insert_default().setup;
        let (_, sets) = setup.get_or_insert((line, [PointSet::EMPTY; 3]));
        sets.iter_mut().for_each(|other| *other -= points);
        sets[set] |= points;
    }

    #[inline(always)]
    pub(super) fn add_move(&mut self, line: usize, color: Color, at: Option<Coordinates>) {
        if self.node_start > 0 {
            return self.push_move(line, color, at);
        }
        self.hold_move(line, color, at);
    }

    #[cold]
    fn hold_move(&mut self, line: usize, color: Color, at: Option<Coordinates>) {
        let moves = &mut self.waiting.get_or_insert_default().moves;
        moves.extend((moves.len() <= STEP_LIMIT).then_some((line, color, at)));
    }

    #[inline(always)]
    fn push_move(&mut self, line: usize, color: Color, at: Option<Coordinates>) {
        let size = self.record.size;
        self.record.move_count += 1;
        let mv = match at {
            Some((x, y)) if x < size.width() && y < size.height() => Point::at(x, y).into(),
            Some((19, 19)) if size.width() <= 19 && size.height() <= 19 => Move::Pass,
            Some(at) => return self.refuse_move(line, color, at),
            None => Move::Pass,
        };
        if self.has_room(line) {
            self.record.steps.push((line, Step::Move(color, mv)));
        }
    }

    #[cold]
    fn refuse_move(&mut self, line: usize, color: Color, at: Coordinates) {
        let (number, size) = (self.record.move_count, self.record.size);
        self.fail(line, || {
            format!("move {number}, {color} [{}]: off the {size} board", letters(at))
        });
    }

    #[inline(always)]
    fn has_room(&mut self, line: usize) -> bool {
        let has_room = self.record.steps.len() < STEP_LIMIT;
        if !has_room {
            self.fail(line, || {
                format!("the main line is longer than the limit of {STEP_LIMIT} moves and setups")
            });
        }
        has_room
    }

    #[cold]
    fn fail(&mut self, line: usize, cause: impl FnOnce() -> String) {
        self.error.get_or_insert_with(|| Error::at(line, cause()));
    }

    #[inline(always)]
    pub(super) fn end_node(&mut self) {
        if let Some(waiting) = self.waiting.take() {
            self.add_waiting(&waiting);
        }
        self.information.end_node(self.record.move_count);
        self.node_start = self.record.steps.len();
    }

    #[cold]
    fn add_waiting(&mut self, waiting: &Waiting) {
        let size = self.record.size;
        if let Some((line, [black, white, empty])) = waiting.setup
            && let Some(point) = ((black | white | empty) - size.points()).top_left()
        {
            let name = letters((point.x(), point.y()));
            self.fail(line, || format!("setup point [{name}] is off the {size} board"));
        }
        let player = waiting.player.map(|(line, color)| (line, Step::Player(color)));
        let setup = waiting.setup.map(|(line, sets)| (line, Step::Setup(sets.into())));
        // Each goes to the node's front, so the setup ends up first.
        for (line, step) in player.into_iter().chain(setup) {
            if self.has_room(line) {
                self.record.steps.insert(self.node_start, (line, step));
            }
        }
        waiting.moves.iter().for_each(|&(line, color, at)| self.push_move(line, color, at));
        if let Some((x, y)) = waiting.mark.filter(|&(x, y)| x < size.width() && y < size.height())
            && let [.., (_, Step::Move(_, Move::Pass))] = self.record.steps[self.node_start..]
        {
            self.record.marked_passes.insert(self.record.move_count, Point::at(x, y));
        }
    }

    pub(super) fn finish(mut self) -> Result<Record, Error> {
        self.end_node();
        if let Some(error) = self.error {
            return Err(error);
        }
        self.information.fill(&mut self.record);
        self.record.steps.shrink_to_fit();
        Ok(self.record)
    }
}

#[cold]
fn complaint(value: &Value<'_>, cause: &str) -> Error {
    let name = String::from_utf8_lossy(value.name.bytes());
    Error::at(value.line, format!("{name} {}: {cause}", quoted(value.bytes)))
}
