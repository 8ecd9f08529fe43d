//! The value types through `serde`. Users store these forms, so none may change
//! (`docs/formats.md`). Reading checks a value as its constructor does.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Channels, Color, Symmetry, go, othello};

/// Stores each type as another, given the conversions to it and back.
macro_rules! stored_as {
    ($($type:ty => $form:ty, $write:expr, $read:expr;)*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let write: fn(&Self) -> $form = $write;
                write(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let read: fn($form) -> Result<Self, _> = $read;
                read(<$form>::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

macro_rules! stored_as_text {
    ($($type:ty),*) => {
        stored_as! { $($type => String, |value| value.to_string(), |text| text.parse();)* }
    };
}

stored_as_text!(Color, Symmetry, go::Size, othello::Square, othello::Move);
stored_as_text!(go::Rules, go::KoRule, go::Scoring, go::Tax, go::Compensation, go::Ending);
stored_as_text!(Channels, go::Encoder);

type Never = core::convert::Infallible;

stored_as! {
    go::Point => (u8, u8),
        |point| (point.x() as u8, point.y() as u8),
        |(x, y)| go::Point::new(x.into(), y.into()).ok_or("a point's x and y are at most 20");
    go::Move => Option<go::Point>,
        |mv| mv.point(),
        |point| Ok::<_, Never>(point.map_or(go::Move::Pass, go::Move::Play));
    go::PointSet => [u32; 21], go::PointSet::to_rows, |rows| go::PointSet::from_rows(&rows);
    go::Board => (go::Size, go::PointSet, go::PointSet),
        |board| (board.size(), board.stones(Color::Black), board.stones(Color::White)),
        |(size, black, white)| go::Board::from_stones(size, black, white);
    go::Position => Vec<u8>,
        |position| position.pack().to_vec(),
        |bytes| go::Position::unpack(&bytes);
    go::Game => Vec<u8>, go::Game::pack, |bytes| go::Game::unpack(&bytes);
    othello::SquareSet => u64, |set| set.bits(), |bits| Ok::<_, Never>(bits.into());
    othello::Board => (u64, u64),
        |board| (board.own().bits(), board.opponent().bits()),
        |(own, opponent)| othello::Board::new(own, opponent);
    othello::Position => (othello::Board, Color),
        |position| (position.board(), position.to_move()),
        |(board, to_move)| Ok::<_, Never>(othello::Position::from_board(board, to_move));
}
