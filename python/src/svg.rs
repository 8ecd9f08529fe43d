//! Boards as pictures. Only numbers and fixed text go into them.

use rowbits::Color;

/// The distance between two points.
const STEP: usize = 24;

/// A board with a margin of one step for its labels.
pub struct Picture {
    columns: usize,
    rows: usize,
    svg: String,
}

const fn center(index: usize) -> usize {
    STEP * index + STEP * 3 / 2
}

impl Picture {
    pub fn new(columns: usize, rows: usize, background: &'static str) -> Self {
        let (width, height) = (STEP * (columns + 2), STEP * (rows + 2));
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='11' \
             text-anchor='middle'><rect width='{width}' height='{height}' fill='{background}'/>"
        );
        Self { columns, rows, svg }
    }

    /// Draws the lines through the points, as in Go, or else around them.
    pub fn grid(&mut self, through_points: bool) {
        let (extra, shift) = if through_points { (0, 0) } else { (1, STEP / 2) };
        let line = |index| center(index) - shift;
        let (first, columns, rows) = (line(0), self.columns + extra, self.rows + extra);
        let down = (0..columns).map(|x| format!("M{} {first}V{}", line(x), line(rows - 1)));
        let across = (0..rows).map(|y| format!("M{first} {}H{}", line(y), line(columns - 1)));
        let path: String = down.chain(across).collect();
        self.svg += &format!("<path d='{path}' stroke='#222' stroke-linecap='square'/>");
    }

    pub fn labels(&mut self, letters: &'static str, numbers: impl Iterator<Item = usize>) {
        for (x, letter) in (0..self.columns).zip(letters.chars()) {
            self.svg += &format!("<text x='{}' y='{}'>{letter}</text>", center(x), STEP * 2 / 3);
        }
        for (y, number) in (0..self.rows).zip(numbers) {
            self.svg += &format!("<text x='{}' y='{}'>{number}</text>", STEP / 2, center(y) + 4);
        }
    }

    pub fn stone(&mut self, (x, y): (usize, usize), color: Color, is_last_move: bool) {
        let place = format!("cx='{}' cy='{}'", center(x), center(y));
        self.svg += &format!("<circle {place} r='11' fill='{color}' stroke='#222'/>");
        if is_last_move {
            self.svg += &format!("<circle {place} r='4' fill='#d33'/>");
        }
    }

    pub fn finish(self) -> String {
        self.svg + "</svg>"
    }
}
