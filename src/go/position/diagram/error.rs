//! Why text is not a diagram.

use crate::common::error::error_messages;
use crate::go::SetupError;

/// Why text is not a diagram. It prints the line and the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiagramError {
    pub(crate) line: usize,
    pub(crate) fault: Fault,
}

impl DiagramError {
    /// The line of the fault, from 1.
    #[must_use]
    pub const fn line(&self) -> usize {
        self.line
    }
}

error_messages! { DiagramError:
    Self { line, fault } => "line {line}: {fault}";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NoRows,
    TooLarge,
    AfterEnd,
    Turn,
    TwoPlayers,
    Partial,
    Symbol(char),
    Label(char),
    Width { expected: usize, found: usize },
    Number { expected: usize },
    Setup(SetupError),
}

error_messages! { Fault:
    Self::NoRows => "the diagram has no points";
    Self::TooLarge => "the diagram is larger than 21x21";
    Self::AfterEnd => "more text after the end of the diagram";
    Self::Turn => "expected a line such as \"White to move, ko at D4\"";
    Self::TwoPlayers => "both players are said to be next";
    Self::Partial => "the diagram shows only a part of the board";
    Self::Symbol(symbol) => "{symbol:?} is not a stone or an empty point";
    Self::Label(symbol) => "after \"$$\", {symbol:?} may be a stone or a label: write a capital or \".\"";
    Self::Width { expected, found } => "{found} columns, where the first row has {expected}";
    Self::Number { expected } => "expected row number {expected}: a row is missing or misnumbered";
    Self::Setup(error) => "{error}";
}
