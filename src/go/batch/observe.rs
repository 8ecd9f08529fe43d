//! Writing what the players of a batch see.

use core::array::from_fn;

use super::past::plane_words;
use super::slot::Slot;
use super::{Encoder, Setup};
use crate::go::Size;
use crate::go::coords::bit_layout::unrolled;
use crate::go::kernel::{PLANE_WORDS, View, plane, push_planes, push_planes_last};
use crate::go::network::{AGES, ZeroPlane};
use crate::network::outputs::write_flags;
use crate::network::planes::Stream;
use crate::simd::{Cells, WriteOnly};
use crate::{AnyBackend, Backend, Channels, Color, Outputs, Symmetry};

pub(crate) const MOST_PLANES: usize = Encoder::LeelaZero.planes();

/// Writes the planes, features, legal moves and players, as far as `outputs` has them.
pub(crate) fn write(b: AnyBackend, setup: &Setup, slots: &[Slot], mut outputs: Outputs<'_>) {
    if setup.encoder == Encoder::KataGo {
        write_katago(b, setup, slots, outputs.planes.take(), outputs.features.take());
    }
    write_flags(b, outputs.white_to_move.take(), slots, |slot| {
        slot.position.to_move == Color::White
    });
    let (planes, legal) = (outputs.planes, outputs.legal);
    b.run(
        #[inline(always)]
        move || match setup.size {
            // The usual sizes get their loops unrolled.
            Size::S9 => write_sized::<true>(b, (setup, Size::S9), slots, planes, legal),
            Size::S19 => write_sized::<false>(b, (setup, Size::S19), slots, planes, legal),
            size => write_sized::<false>(b, (setup, size), slots, planes, legal),
        },
    );
}

fn write_katago(
    b: AnyBackend,
    setup: &Setup,
    slots: &[Slot],
    planes: Option<Cells<'_>>,
    mut features: Option<WriteOnly<'_, f32>>,
) {
    if planes.is_none() && features.is_none() {
        return;
    }
    let view = View::new(setup.size, setup.size, Symmetry::Identity);
    let mut stream = planes.map(|out| Stream::new(b, out));
    for slot in slots {
        let input = slot.katago_input(b, &mut |age, _| slot.ladders[age]);
        if let Some(stream) = &mut stream {
            push_planes(b, stream, (&view, setup.channels), input.sample().sets());
        }
        if let Some(features) = &mut features {
            features.push(input.features());
        }
    }
    stream.iter_mut().for_each(Stream::finish);
}

#[inline(always)]
fn write_sized<const IS_9X9: bool>(
    b: AnyBackend,
    (setup, size): (&Setup, Size),
    slots: &[Slot],
    planes: Option<Cells<'_>>,
    legal: Option<Cells<'_>>,
) {
    let area = size.area();
    if let Some(out) = planes {
        let mut stream = Stream::new(b, out);
        for slot in slots {
            push_zero_planes::<IS_9X9>(b, (setup, size), slot, &mut stream);
        }
        stream.finish();
    }
    if let Some(out) = legal {
        let mut stream = Stream::new(b, out);
        for slot in slots {
            let mut mask = plane(&slot.legal, size);
            mask[area / 64] |= 1 << (area % 64);
            stream.make_room(area + 1);
            stream.push_words(&mask[..=area / 64], area + 1);
        }
        stream.finish();
    }
}

/// Pushes one game's planes under AlphaGo Zero's or Leela Zero's encoder.
#[inline(always)]
pub(crate) fn push_zero_planes<const IS_9X9: bool>(
    b: AnyBackend,
    (setup, size): (&Setup, Size),
    slot: &Slot,
    stream: &mut Stream<'_>,
) {
    let history = slot.past.latest_boards(plane_words(size));
    push_history::<IS_9X9>(b, (setup, size), (history, slot.position.to_move), stream);
}

/// [`push_zero_planes`] from the last boards, which may have been turned, and the player to move.
#[inline(always)]
pub(crate) fn push_history<const IS_9X9: bool>(
    b: AnyBackend,
    (setup, size): (&Setup, Size),
    (history, mover): (&[u64], Color),
    stream: &mut Stream<'_>,
) {
    let (area, count) = (size.area(), setup.encoder.planes());
    let planes =
        ZeroPlanes { history, board: &setup.board[..plane_words(size)], mover: mover as usize };
    stream.make_room(count * area);
    match (setup.channels, setup.encoder) {
        (Channels::Last, encoder) => {
            let planes: [_; MOST_PLANES] = from_fn(|index| planes.get(encoder, index));
            push_planes_last(b, stream, area, &planes[..count]);
        }
        (_, Encoder::AlphaGoZero) if IS_9X9 => planes.push_9x9(stream, Encoder::AlphaGoZero),
        (_, _) if IS_9X9 => planes.push_9x9(stream, Encoder::LeelaZero),
        (_, encoder) => {
            for index in 0..count {
                stream.push_words(planes.get(encoder, index), area);
            }
        }
    }
}

/// The planes of [`Sample::alphago_zero`](crate::go::Sample::alphago_zero) and of Leela Zero, from
/// a game's history.
struct ZeroPlanes<'a> {
    history: &'a [u64],
    /// The plane of all points.
    board: &'a [u64],
    mover: usize,
}

impl<'a> ZeroPlanes<'a> {
    #[inline(always)]
    fn get(&self, encoder: Encoder, index: usize) -> &'a [u64] {
        let words = self.board.len();
        match encoder.zero_plane(index) {
            ZeroPlane::Stones { age, side } => {
                &self.history[2 * words * (AGES - 1 - age)..][words * (self.mover ^ side)..]
                    [..words]
            }
            ZeroPlane::Turn { color } if color == self.mover => self.board,
            ZeroPlane::Turn { .. } => &[0; PLANE_WORDS][..words],
        }
    }

    /// A plane of 9x9 is barely more than a word, so finding its place would cost more than moving
    /// it. All are joined with constant shifts first, and pushed as one.
    #[inline(always)]
    fn push_9x9(&self, stream: &mut Stream<'_>, encoder: Encoder) {
        const AREA: usize = Size::S9.area();
        let mut joined = [0; (MOST_PLANES * AREA).div_ceil(64) + 1];
        unrolled!(index in [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17] {
            if index < encoder.planes() {
                let (plane, word, shift) = (self.get(encoder, index), index * AREA / 64, index * AREA % 64);
                joined[word] |= plane[0] << shift;
                joined[word + 1] = plane[0] >> 1 >> (63 - shift) | plane[1] << shift;
                if shift + AREA > 128 {
                    joined[word + 2] = plane[1] >> 1 >> (63 - shift);
                }
            }
        });
        let bits = encoder.planes() * AREA;
        stream.push_words(&joined[..bits.div_ceil(64)], bits);
    }
}
