//! The 3x3 surroundings of a point, as a value.

use core::fmt;

use crate::go::Direction;
use crate::{Color, Symmetry};

/// What a place of a [`Pattern`] holds. Its number is its two bits in the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    /// An empty point.
    Empty,
    /// A black stone.
    Black,
    /// A white stone.
    White,
    /// No point: it is past the edge.
    OffBoard,
}

impl From<Color> for Content {
    #[inline]
    fn from(color: Color) -> Self {
        [Self::Black, Self::White][color as usize]
    }
}

/// The eight points around a point, and for each of the four sides whether its chain is in atari.
///
/// It prints as three rows, with stones in atari in lower case.
///
/// ```
/// use rowbits::go::{Content, Direction, Position, TrackedBoard};
/// use rowbits::{Color, Symmetry};
///
/// let position: Position = "
///     X O . .
///     . X . ."
///     .parse()?;
/// let point = position.size().parse_point("C2")?;
/// let pattern = TrackedBoard::new(&position).pattern(point).unwrap();
/// assert_eq!(pattern.to_string(), "# # #\no * .\nX . .");
/// assert_eq!(pattern.side(Direction::West), Content::White);
/// assert!(pattern.transformed(Symmetry::MirrorX).is_in_atari(Direction::East));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Pattern(pub(crate) u32);

/// The `(x, y)` of each place of the code.
const PLACES: [(usize, usize); 8] =
    [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)];
/// The place of each side, clockwise from north, and of the corner that follows it.
const SIDES: [usize; 4] = [1, 4, 6, 3];
const CORNERS: [usize; 4] = [2, 7, 5, 0];

impl Pattern {
    /// Every code is below this, so it is the length of a table by code.
    pub const CODES: usize = 1 << 20;

    /// The 16 bits of [`Board::pattern`](super::Board::pattern), then the atari bits of north,
    /// east, south and west. Codes are the same in every release.
    #[inline]
    #[must_use]
    pub const fn code(self) -> u32 {
        self.0
    }

    /// The pattern with this code, unless its edges are not straight or it has an atari bit
    /// without a stone.
    #[must_use]
    pub fn from_code(code: u32) -> Option<Self> {
        let pattern = Self(code);
        let is_off = |place: usize| pattern.at(place) == Content::OffBoard;
        let is_straight = |way: usize| {
            is_off(CORNERS[way]) == (is_off(SIDES[way]) || is_off(SIDES[(way + 1) % 4]))
        };
        (code >> 16 & !pattern.stone_sides() == 0 && (0..4).all(is_straight)).then_some(pattern)
    }

    /// Every pattern that [`from_code`](Self::from_code) accepts.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..1 << 16).filter_map(Self::from_code).flat_map(|plain| {
            let possible = (0..16).filter(move |ataris| ataris & !plain.stone_sides() == 0);
            possible.map(move |ataris| Self(plain.0 | ataris << 16))
        })
    }

    /// The three rows from the top. The middle counts as empty.
    #[must_use]
    pub fn rows(self) -> [[Content; 3]; 3] {
        let mut rows = [[Content::Empty; 3]; 3];
        for (place, (x, y)) in PLACES.into_iter().enumerate() {
            rows[y][x] = self.at(place);
        }
        rows
    }

    /// What lies one step away.
    #[inline]
    #[must_use]
    pub const fn side(self, direction: Direction) -> Content {
        self.at(SIDES[direction as usize])
    }

    /// Whether a stone lies one step away whose chain has one liberty.
    #[inline]
    #[must_use]
    pub const fn is_in_atari(self, direction: Direction) -> bool {
        self.0 >> (16 + direction as u32) & 1 != 0
    }

    /// Whether a stone of `color` in the middle would have a liberty once it has captured.
    #[must_use]
    pub fn is_playable(self, color: Color) -> bool {
        Direction::ALL.into_iter().any(|way| match self.side(way) {
            Content::Empty => true,
            Content::OffBoard => false,
            stone => (stone == color.into()) != self.is_in_atari(way),
        })
    }

    /// Whether the middle is one of `color`'s [eyes](super::Board::eyes).
    #[must_use]
    pub fn is_eye(self, color: Color) -> bool {
        let count = |places: [usize; 4], content| {
            places.into_iter().filter(|&place| self.at(place) == content).count()
        };
        let edges = count(SIDES, Content::OffBoard);
        count(SIDES, color.into()) + edges == 4
            && count(CORNERS, (!color).into()) + edges.min(1) < 2
    }

    /// The pattern's image.
    #[must_use]
    pub fn transformed(self, symmetry: Symmetry) -> Self {
        let mut image = 0;
        for (place, from) in PLACES.into_iter().enumerate() {
            let (x, y) = symmetry.map(from, (3, 3));
            let to = 3 * y + x - usize::from(3 * y + x > 4);
            image |= (self.at(place) as u32) << (2 * to);
            let way = |place| SIDES.iter().position(|&side| side == place);
            if let (Some(from), Some(to)) = (way(place), way(to)) {
                image |= (self.0 >> (16 + from) & 1) << (16 + to);
            }
        }
        Self(image)
    }

    /// The pattern with Black's and White's stones exchanged.
    #[inline]
    #[must_use]
    pub const fn colors_reversed(self) -> Self {
        Self(self.0 & 0xF_0000 | (self.0 & 0x5555) << 1 | self.0 >> 1 & 0x5555)
    }

    /// From north, west, east and south, and the corners in reading order. Each has its content in
    /// the low two bits and its atari bit in bit 16.
    #[inline(always)]
    pub(crate) const fn from_parts([n, w, e, s]: [u32; 4], [nw, ne, sw, se]: [u32; 4]) -> Self {
        let contents = nw | n << 2 | ne << 4 | w << 6 | e << 8 | sw << 10 | s << 12 | se << 14;
        Self(contents & 0xFFFF | (n | e << 1 | s << 2 | w << 3) & 0xF_0000)
    }

    #[inline]
    const fn at(self, place: usize) -> Content {
        use Content::{Black, Empty, OffBoard, White};
        [Empty, Black, White, OffBoard][(self.0 >> (2 * place) & 3) as usize]
    }

    /// A bit for each direction that has a stone.
    fn stone_sides(self) -> u32 {
        let is_stone = |&place: &usize| matches!(self.at(place), Content::Black | Content::White);
        SIDES.iter().rfold(0, |bits, place| bits << 1 | u32::from(is_stone(place)))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut symbols =
            [0, 1, 2, 3, 4, 5, 6, 7].map(|place| ['.', 'X', 'O', '#'][self.at(place) as usize]);
        for way in Direction::ALL.into_iter().filter(|&way| self.is_in_atari(way)) {
            symbols[SIDES[way as usize]].make_ascii_lowercase();
        }
        let [nw, n, ne, w, e, sw, s, se] = symbols;
        write!(f, "{nw} {n} {ne}\n{w} * {e}\n{sw} {s} {se}")
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
