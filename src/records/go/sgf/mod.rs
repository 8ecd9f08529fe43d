//! SGF. Each file uses only those listed before it.
//!
//! | File | Job |
//! | --- | --- |
//! | `tokens`, `budget` | Names and the start of a game; how far the reader may look ahead |
//! | `value_end`, `text` | Where a value ends, and what it says |
//! | `points`, `komi` | Those two kinds of value |
//! | `information`, `main_line` | What properties mean |
//! | `tree`, `collection` | One game's grammar; the games of a file |
//! | `write` | Records as SGF |

mod budget;
mod collection;
mod information;
mod komi;
mod main_line;
pub(super) mod points;
mod text;
mod tokens;
mod tree;
mod value_end;
mod write;

pub(super) use collection::Collection;
