//! One reader for SGF and diagrams.

use core::{iter::FusedIterator, str::FromStr};
use std::{io::Read, path::Path};

use super::{diagrams::Diagrams, record::Record, sgf::Collection};
use crate::records::input::{Decoded, Limit};
use crate::records::{Error, Files};

const GAME_LIMIT: Limit = (64 << 20, "a game, or the text before it,");

/// The file at `path`, or the `.sgf` and `.sgfs` files of the folder there.
///
/// ```no_run
/// use rowbits::records::go::{Reader, files};
///
/// for (path, file) in files("games") {
///     println!("{}: {} games", path.display(), Reader::new(file?).count());
/// }
/// # Ok::<(), rowbits::records::Error>(())
/// ```
pub fn files(path: impl AsRef<Path>) -> Files {
    Files::new(path.as_ref(), &["sgf", "sgfs"])
}

/// The games of an SGF file. A file without SGF is read as diagrams.
///
/// It yields at least one item: input without a game is an error. It buffers for itself.
///
/// # Where a game starts
///
/// A game starts at a `(` that is followed by `;` or a property, or at a line that starts with a root such
/// as `;GM[1]`.
///
/// # Encodings
///
/// In Shift_JIS, GBK, Big5 and ISO-2022-JP, a character can contain the byte of `\` or `]`, so encodings
/// can disagree on where a value ends. The reader takes the first end that is followed by more SGF. That
/// copes with a missing or wrong `CA`, and with writers that escape such a byte.
///
/// # Games that are cut off
///
/// A game that is cut off gets one error, and the games after it keep their numbers. Those games look like
/// variations of the cut one, so the reader recognises the next game by one of two signs:
///
/// - Its first node has `GM`, `FF` or `SZ`, or game information and no move. The game before it counts as
///   cut off unless it closes within the next 1 MiB.
/// - It starts inside a value, as in `C[Good m(;GM[1]`. A comment that really quotes a game escapes its
///   `]`, so `C[Try (;B[aa]` counts as cut off too.
///
/// Games that hold nothing but moves show neither sign, and are lost with the cut game.
#[derive(Debug)]
pub struct Reader<R> {
    input: Decoded<R>,
    state: State,
}

#[derive(Debug)]
enum State {
    Unread,
    Sgf(Collection),
    Diagrams(Diagrams),
    Done,
}

impl<R: Read> Reader<R> {
    /// Reads from a file, a byte slice or any other source.
    pub fn new(source: R) -> Self {
        Self { input: Decoded::new(source, GAME_LIMIT), state: State::Unread }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.state, State::Unread) {
            self.state = match Collection::find(&mut self.input) {
                Some(games) => State::Sgf(games),
                None => State::Diagrams(Diagrams::new(&mut self.input)),
            };
        }
        let item = match &mut self.state {
            State::Sgf(games) => games.next(&mut self.input),
            State::Diagrams(diagrams) => diagrams.next(),
            State::Unread | State::Done => return None,
        };
        let failure = self.input.take_failure();
        if item.is_none() || failure.is_some() {
            self.state = State::Done;
        }
        failure.map(Err).or(item)
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

/// Reads text that holds exactly one game or diagram. Being text already, it ignores `CA`.
impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text.as_bytes());
        reader.input.is_unicode = true;
        match (reader.next(), reader.next()) {
            (Some(first @ Err(_)), _) | (Some(first), None) => first,
            _ => Err(Error::new("expected exactly one game")),
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::format;

    use super::*;

    /// Each of these repeats something that makes the reader look ahead.
    #[test]
    fn work_grows_in_step_with_the_input() {
        for (before, repeated, after) in [
            ("(;LB", "[\x1b$B]", ";B[aa])"),
            ("(;", "C[\x1b$B]X ", ")"),
            ("(;C[", "(;B[aa\\]", "])"),
            ("", "(;SZ[9];B[aa]\n", ""),
            ("", "(;SZ[9];B[aa]", ""),
            ("(;SZ[9]", "(;PB[a]", ""),
            ("", "(;C[", ""),
            ("", "(\n(;SZ[9])", ""),
            ("(;", ")x;B[aa](;", ""),
            ("", "( ", "(;)"),
        ] {
            let text = format!("{before}{}{after}", repeated.repeat(100_000));
            let mut reader = Reader::new(text.as_bytes());
            reader.by_ref().for_each(drop);
            let per_byte = reader.input.work.get() / text.len();
            assert!((1..400).contains(&per_byte), "{repeated:?}: {per_byte}");
        }
    }
}
