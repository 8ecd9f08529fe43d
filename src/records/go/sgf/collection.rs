//! The games of one file.

use super::budget::Budgets;
use super::tokens::{find_game, skip_space};
use super::tree::read_game;
use crate::records::Error;
use crate::records::go::record::Record;
use crate::records::input::Input;

#[derive(Debug, Default)]
pub(crate) struct Collection {
    offset: usize,
    budgets: Budgets,
    /// How far the search for a lone `(`'s partner went. Nothing is searched twice.
    searched: usize,
}

impl Collection {
    /// `None` if the input holds no SGF game.
    pub(crate) fn find(input: &mut Input<'_>) -> Option<Self> {
        find_game(input, 0).is_ok().then(Self::default)
    }

    pub(crate) fn next(&mut self, input: &mut Input<'_>) -> Option<Result<Record, Error>> {
        let (first, found) = (skip_space(input, self.offset), find_game(input, self.offset));
        let next = found.unwrap_or_else(|end| end);
        // A `(` alone is a game that was cut off at once, unless it encloses the games after it.
        if input.get(first) == Some(b'(')
            && skip_space(input, first + 1) == next
            && first >= self.searched
        {
            let game = read_game(input, first, &mut self.budgets);
            self.searched = game.end;
            if !game.is_closed {
                self.offset = next;
                return Some(game.record);
            }
        }
        input.release(found.ok()?);
        let game = read_game(input, next, &mut self.budgets);
        input.release(game.end);
        self.offset = game.end;
        Some(game.record)
    }
}
