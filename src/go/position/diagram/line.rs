//! What one line of a diagram is.

use super::error::Fault;
use super::turn::senseis_title;
use crate::Color;
use crate::go::coords::bit_layout::SIDE;

pub(super) enum Line {
    /// Nothing, or the top or bottom of a plain frame.
    Blank,
    /// The board's top or bottom in Sensei's Library, where a diagram may show only one of them.
    Edge,
    /// So many column letters.
    Letters(usize),
    Row(Row),
    Text(Text),
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub(super) stones: [u32; 2],
    pub(super) width: usize,
    pub(super) number: Option<usize>,
    /// The number is a lone digit after the last stone, so it may be that stone's mark instead.
    pub(super) may_be_mark: bool,
    pub(super) is_framed: bool,
}

/// A line that is no row: a title or a remark, or else a row with a slip in it.
#[derive(Clone, Copy)]
pub(super) struct Text {
    pub(super) fault: Fault,
    /// How wide it would be as a row, if it is mostly points.
    width: Option<usize>,
}

impl Text {
    /// Whether it is too much like a row of a board this wide to be passed over.
    pub(super) fn is_bad_row(self, board_width: usize) -> bool {
        self.width.is_some_and(|width| width + 1 >= board_width)
    }
}

impl Line {
    pub(super) fn read(line: &str) -> Self {
        let line = line.trim();
        let style = if line.starts_with("$$") { Style::Senseis } else { Style::Plain };
        let text = line.strip_prefix("$$").unwrap_or(line).trim_start();
        let is_frame =
            text.contains("--") && text.chars().all(|c| c.is_whitespace() || "-+|".contains(c));
        if is_frame && style == Style::Senseis {
            return Self::Edge;
        }
        if text.is_empty() || is_frame {
            return Self::Blank;
        }
        if senseis_title(line).is_some() {
            return Self::Text(Text { fault: Fault::NoRows, width: None });
        }
        if let Some(columns) = count_column_letters(text) {
            return Self::Letters(columns);
        }
        let (left, rest) = split_digits(text);
        let (cells, has_remark) = before_remark(left, rest);
        let row = read_row(left, cells, style);
        // `B stones: 0` and `## Title` start like rows.
        let is_heading = cells.trim().chars().all(|c| c == '#');
        let is_labelled = !left.is_empty() && cells.trim_end().ends_with(left);
        let is_row = |row: &Row| {
            row.width > 0 && (!has_remark || is_labelled || row.width > 1 && !is_heading)
        };
        match row {
            Ok(row) if is_row(&row) => Self::Row(row),
            Ok(_) => {
                let stray = rest.chars().find(|&c| !is_spacing(c) && style.cell(c).is_none());
                Self::Text(Text { fault: stray.map_or(Fault::NoRows, Fault::Symbol), width: None })
            }
            Err(fault) => {
                let symbols = || cells.chars().filter(|&c| !is_spacing(c));
                let (count, points) =
                    (symbols().count(), symbols().filter(|&c| style.cell(c).is_some()).count());
                let is_like_row = 2 * points >= count && points > usize::from(has_remark)
                    || is_labelled
                    || style == Style::Senseis && text.starts_with('|');
                Self::Text(Text { fault, width: is_like_row.then_some(count) })
            }
        }
    }

    #[cfg(feature = "records")]
    pub(super) const fn is_prose(&self) -> bool {
        matches!(self, Self::Text(Text { width: None, .. }))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    /// Sensei's Library, which has more symbols for marked stones and points.
    Senseis,
}

impl Style {
    /// The content that a character stands for.
    fn cell(self, symbol: char) -> Option<Option<Color>> {
        match (symbol, self) {
            ('@' | 'Q' | 'P', Self::Senseis) | ('O' | 'o' | 'W', _) => Some(Some(Color::White)),
            ('Y' | 'Z', Self::Senseis) | ('X' | 'x' | '#' | '@' | 'B', _) => {
                Some(Some(Color::Black))
            }
            ('C' | 'S' | 'T' | 'M' | 'a'..='z', Self::Senseis) | ('.' | '+' | ',', _) => Some(None),
            _ => None,
        }
    }
}

fn is_spacing(character: char) -> bool {
    character.is_whitespace() || "|()\u{200B}\u{FEFF}".contains(character)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// The length of a line that reads `A B C ...`, with or without `I`.
fn count_column_letters(text: &str) -> Option<usize> {
    let letters = || text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_uppercase());
    let count = letters().count();
    let alphabet = || ('A'..='Z').take(count + 1);
    let matches = letters().eq(alphabet().take(count))
        || letters().eq(alphabet().filter(|&letter| letter != 'I').take(count));
    matches.then_some(count)
}

/// A row without the text to its right, and whether there is any. That text follows the row's
/// second number or its frame, or starts with a word.
fn before_remark<'a>(left: &str, row: &'a str) -> (&'a str, bool) {
    let is_foreign = |c: &char| c.is_alphabetic() && Style::Plain.cell(*c).is_none();
    let first_cell = row.find(|c| !is_spacing(c)).unwrap_or(row.len());
    let (mut end, mut gap) = (0, None);
    let mut has_ended = false;
    for piece in row.split_inclusive(char::is_whitespace) {
        let token = piece.trim_end();
        let is_label = !left.is_empty() && token.trim_start_matches('|') == left;
        let is_word = token.chars().filter(is_foreign).count() > 1;
        let is_plain = token
            .chars()
            .all(|c| c.is_ascii_digit() || is_spacing(c) || Style::Plain.cell(c).is_some());
        if has_ended && !is_plain || is_word {
            // In `X .    B has 3`, the remark starts at the wide gap.
            let start = gap.filter(|&gap| row[gap..end].split_whitespace().count() == 1);
            return (&row[..start.unwrap_or(end)], true);
        }
        end += piece.len();
        if token.is_empty() && end > first_cell {
            gap = Some(end);
        }
        if is_label {
            return (&row[..end], !row[end..].is_empty());
        }
        has_ended = token.ends_with('|') && end > first_cell || has_ended && token.is_empty();
    }
    (row, false)
}

fn read_row(left: &str, text: &str, style: Style) -> Result<Row, Fault> {
    let text = text.trim_end();
    let unlabelled = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let right = &text[unlabelled.len()..];
    let is_stone = |symbol| style.cell(symbol).flatten().is_some();
    let may_be_mark = right.len() == 1 && right != "0" && unlabelled.ends_with(is_stone);
    let label = if left.is_empty() { right } else { left };
    // A stray `0` at a row's end is more likely a mistyped stone than a coordinate.
    if label == "0" || !right.is_empty() && right != label && !may_be_mark {
        return Err(Fault::Symbol(right.chars().next().unwrap_or('0')));
    }
    if style == Style::Senseis && unlabelled.matches('|').count() == 1 {
        return Err(Fault::Partial);
    }
    let number = (!label.is_empty()).then(|| label.parse().unwrap_or(usize::MAX));
    let mut row = Row { number, may_be_mark: may_be_mark && left.is_empty(), ..Row::default() };
    row.is_framed = unlabelled.contains('|');
    let mut previous = ' ';
    for symbol in unlabelled.chars() {
        // KataGo numbers the last moves.
        let is_mark = matches!(symbol, '1'..='9') && is_stone(previous);
        previous = symbol;
        if is_spacing(symbol) || is_mark {
            continue;
        }
        if style == Style::Senseis && "xo".contains(symbol) {
            return Err(Fault::Label(symbol));
        }
        let cell = style.cell(symbol).ok_or(Fault::Symbol(symbol))?;
        if row.width == SIDE {
            return Err(Fault::TooLarge);
        }
        if let Some(color) = cell {
            row.stones[color as usize] |= 1 << row.width;
        }
        row.width += 1;
    }
    Ok(row)
}
