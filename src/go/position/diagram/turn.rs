//! Text that names the player to move.

use super::error::Fault;
use crate::Color;

/// A mention of the player to move.
#[derive(Clone, Copy)]
pub(super) struct Turn<'a> {
    pub(super) player: Color,
    /// Whether it starts its line, unlike one in a title.
    pub(super) is_statement: bool,
    rest: &'a str,
}

impl<'a> Turn<'a> {
    /// Finds `White to move`, `White to play`, `Next player: White` or `$$W`.
    pub(super) fn find(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let initial =
            |rest: &str| Color::ALL.into_iter().zip(['B', 'W']).find(|one| rest.starts_with(one.1));
        if let Some((player, _)) = senseis_title(line).and_then(initial) {
            return Some(Self { player, is_statement: true, rest: "" });
        }
        line.match_indices(['B', 'b', 'W', 'w', 'N', 'n']).find_map(|(at, _)| {
            let text = &line[at..];
            let (player, rest) = match after_words(text, &["next", "player", ":"]) {
                Some(rest) => split_color(rest)?,
                None => {
                    let (player, rest) = split_color(text)?;
                    let after = |verb| after_words(rest, &["to", verb]);
                    (player, after("move").or_else(|| after("play"))?)
                }
            };
            Some(Self { player, is_statement: at == 0, rest })
        })
    }

    /// The name of the point in `, ko at D4`, if that follows. Words such as `, ko fight` name none.
    pub(super) fn ko(self) -> Result<Option<&'a str>, Fault> {
        let is_gap = |c: char| c.is_whitespace() || ",.;:!".contains(c);
        let mut words = self.rest.split(is_gap).filter(|word| !word.is_empty());
        if !words.next().is_some_and(|word| word.eq_ignore_ascii_case("ko")) {
            return Ok(None);
        }
        let is_point = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_alphabetic())
                && word.ends_with(|c: char| c.is_ascii_digit())
        };
        match words.next() {
            Some(word) if word.eq_ignore_ascii_case("at") => {
                words.next().map(Some).ok_or(Fault::Turn)
            }
            Some(word) if is_point(word) || words.next().is_some_and(is_point) => Err(Fault::Turn),
            _ => Ok(None),
        }
    }
}

/// For the first line of a diagram of Sensei's Library, such as `$$Wc A title`: what follows `$$`.
pub(super) fn senseis_title(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("$$")?;
    let options = rest.split(char::is_whitespace).next()?;
    let options = options.strip_prefix(['B', 'W']).unwrap_or(options);
    let has_options = rest.starts_with(|c: char| !c.is_whitespace());
    (has_options && options.chars().all(|c| c.is_ascii_digit() || "cm".contains(c))).then_some(rest)
}

fn split_color(text: &str) -> Option<(Color, &str)> {
    let mut names = Color::ALL.into_iter().zip(["black", "white"]);
    names.find_map(|(color, name)| Some((color, after_words(text, &[name])?)))
}

/// The text after these words, in any letter case and with any spaces before each.
fn after_words<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    words.iter().try_fold(text, |text, word| {
        let (start, rest) = text.trim_start().split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    })
}
