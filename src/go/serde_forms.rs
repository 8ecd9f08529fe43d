//! Go's value types through `serde`.

use alloc::vec::Vec;
use core::convert::Infallible;

use crate::common::serde_forms::{stored_as, stored_as_text};
use crate::{Color, go};

stored_as_text!(go::Size, go::Encoder);
stored_as_text!(go::Rules, go::KoRule, go::Scoring, go::Tax, go::Compensation, go::Ending);

stored_as! {
    go::Point => (u8, u8),
        |point| (point.x() as u8, point.y() as u8),
        |(x, y)| go::Point::new(x.into(), y.into()).ok_or("a point's x and y are at most 20");
    go::Move => Option<go::Point>,
        |mv| mv.point(),
        |point| Ok::<_, Infallible>(point.map_or(go::Move::Pass, go::Move::Play));
    go::PointSet => [u32; 21], go::PointSet::to_rows, |rows| go::PointSet::from_rows(&rows);
    go::Board => (go::Size, go::PointSet, go::PointSet),
        |board| (board.size(), board.stones(Color::Black), board.stones(Color::White)),
        |(size, black, white)| go::Board::from_stones(size, black, white);
    go::Position => Vec<u8>,
        |position| position.pack().to_vec(),
        |bytes| go::Position::unpack(&bytes);
    go::Game => Vec<u8>, go::Game::pack, |bytes| go::Game::unpack(&bytes);
}
