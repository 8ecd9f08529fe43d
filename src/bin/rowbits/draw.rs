//! Boards for people.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use rowbits::Color;
use rowbits::go::{Point, Size};

pub const FAINT: Style = Style::new().dimmed();
pub const MARK: Style = AnsiColor::Green.on_default().bold();

/// What one point shows.
pub type Cell = (char, Style);

pub const fn style(color: Color) -> Style {
    match color {
        Color::Black => AnsiColor::Cyan.on_default().bold(),
        Color::White => AnsiColor::Yellow.on_default().bold(),
    }
}

pub const fn stone(content: Option<Color>) -> Cell {
    match content {
        Some(Color::Black) => ('X', style(Color::Black)),
        Some(Color::White) => ('O', style(Color::White)),
        None => ('.', FAINT),
    }
}

pub const fn capitalized(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

/// One row of cells after its label.
pub fn row(label: impl Display, cells: impl Iterator<Item = Cell>) -> String {
    let cells: String = cells.map(|(symbol, style)| format!(" {style}{symbol}{style:#}")).collect();
    format!("\n{label:>2}{cells}")
}

/// A Go board with coordinates, laid out as the library prints one.
pub fn go_board(size: Size, cell: impl Fn(Point) -> Cell) -> String {
    let letters = ('A'..='Z').filter(|&letter| letter != 'I').take(size.width());
    let mut text: String = "  ".chars().chain(letters.flat_map(|letter| [' ', letter])).collect();
    for y in 0..size.height() {
        text +=
            &row(size.height() - y, (0..size.width()).filter_map(|x| Point::new(x, y)).map(&cell));
    }
    text
}

pub fn list(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(" ") }
}
