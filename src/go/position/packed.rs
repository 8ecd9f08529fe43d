//! The stored form of a position. `docs/stored-forms.md` describes it, and every release must read it.

use core::ops::Deref;

use crate::common::error::error_messages;
use crate::go::coords::bit_layout::MAX_AREA;
use crate::go::{Board, Point, Position, SetupError, Size};
use crate::{Color, LengthError};

const VERSION: u8 = 1;
const HEADER: usize = 14;
const NO_KO: [u8; 2] = [255; 2];

const fn packed_len(area: usize) -> usize {
    HEADER + area.div_ceil(4)
}

/// A position as bytes, which it dereferences to. They are the same on every target, and every
/// later release reads them.
///
/// ```
/// use rowbits::go::{Position, Size};
///
/// let position = Position::new(Size::S19);
/// let bytes = position.pack();
/// assert_eq!(bytes.len(), 105);
/// assert_eq!(Position::unpack(&bytes), Ok(position));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Packed {
    bytes: [u8; packed_len(MAX_AREA)],
    len: usize,
}

impl Deref for Packed {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl AsRef<[u8]> for Packed {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Position {
    /// The whole position as bytes: a header, then two bits a point.
    #[must_use]
    pub fn pack(&self) -> Packed {
        let size = self.size();
        let flags = self.to_move as u8 | u8::from(self.suicide) << 1 | self.passes << 2;
        let mut bytes = [0; packed_len(MAX_AREA)];
        bytes[..4].copy_from_slice(&[VERSION, size.width() as u8, size.height() as u8, flags]);
        bytes[4..6].copy_from_slice(&self.ko.map_or(NO_KO, |ko| [ko.x() as u8, ko.y() as u8]));
        bytes[6..10].copy_from_slice(&self.prisoners[0].to_le_bytes());
        bytes[10..HEADER].copy_from_slice(&self.prisoners[1].to_le_bytes());
        for (code, stones) in [1, 2].into_iter().zip(&self.board.stones) {
            for index in stones.iter().filter_map(|point| size.index(point)) {
                bytes[HEADER + index / 4] |= code << (index % 4 * 2);
            }
        }
        Packed { bytes, len: packed_len(size.area()) }
    }

    /// Reads exactly what [`pack`](Self::pack) wrote, and checks all of it.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length is wrong, or no position has these bytes.
    pub fn unpack(bytes: &[u8]) -> Result<Self, UnpackError> {
        if let Some(&version) = bytes.first().filter(|&&version| version != VERSION) {
            return Err(UnpackError::Version(version));
        }
        let too_short = UnpackError::Length(LengthError { expected: HEADER, found: bytes.len() });
        let (header, cells) = bytes.split_first_chunk::<HEADER>().ok_or(too_short)?;
        let [_, width, height, flags, ko_x, ko_y, ..] = *header;
        let size =
            Size::new(width.into(), height.into()).map_err(|_| UnpackError::Field("size"))?;
        LengthError::check(packed_len(size.area()), bytes.len()).map_err(UnpackError::Length)?;

        let code = |index: usize| cells[index / 4] >> (index % 4 * 2) & 3;
        if (size.area()..4 * cells.len()).any(|index| code(index) != 0) {
            return Err(UnpackError::Field("padding"));
        }
        let mut board = Board::new(size);
        for (index, point) in size.iter().enumerate() {
            match code(index) {
                0 => {}
                code @ (1 | 2) => board.stones[usize::from(code) - 1].insert(point),
                _ => return Err(UnpackError::Field("points")),
            }
        }
        let passes = flags >> 2;
        let ko = Point::new(ko_x.into(), ko_y.into());
        if passes > 2 {
            return Err(UnpackError::Field("flags"));
        }
        if ko.is_none() && [ko_x, ko_y] != NO_KO {
            return Err(UnpackError::Field("ko"));
        }
        let to_move = Color::ALL[usize::from(flags & 1)];
        let mut position = Self::from_board(board, to_move).map_err(UnpackError::Setup)?;
        position.set_ko(ko).map_err(UnpackError::Setup)?;
        let counts = header[6..].as_chunks().0;
        let prisoners = [u32::from_le_bytes(counts[0]), u32::from_le_bytes(counts[1])];
        Ok(Self { prisoners, passes, suicide: flags & 2 != 0, ..position })
    }
}

/// Why bytes are not a packed position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnpackError {
    /// The first byte names a version that this release does not know.
    Version(u8),
    /// There are too few or too many bytes.
    Length(LengthError),
    /// The named field has a value that no position has.
    Field(&'static str),
    /// The stones or the ko ban are impossible.
    Setup(SetupError),
}

error_messages! { UnpackError:
    Self::Version(version) => "not a packed position: unknown version {version}";
    Self::Length(LengthError { expected, found }) => "not a packed position: expected {expected} bytes, found {found}";
    Self::Field(name) => "not a packed position: invalid {name}";
    Self::Setup(error) => "not a packed position: {error}";
}
