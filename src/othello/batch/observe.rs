//! Writing what the players of a batch see.

use super::{SHAPE, Slot};
use crate::network::outputs::write_flags;
use crate::network::planes::Stream;
use crate::othello::network::push_planes;
use crate::{AnyBackend, Backend, Channels, Color, Outputs};

/// Writes the planes, legal moves and players, as far as `outputs` has them.
pub(crate) fn write(b: AnyBackend, channels: Channels, slots: &[Slot], outputs: Outputs<'_>) {
    b.run(
        #[inline(always)]
        || write_all(b, channels, slots, outputs),
    );
}

#[inline(always)]
fn write_all(b: AnyBackend, channels: Channels, slots: &[Slot], outputs: Outputs<'_>) {
    if let Some(out) = outputs.planes {
        let mut stream = Stream::new(b, out);
        push_planes(&mut stream, channels, slots, |slot| (slot.position.board(), slot.legal));
        stream.finish();
    }
    if let Some(out) = outputs.legal {
        let mut stream = Stream::new(b, out);
        for some in slots.chunks(64) {
            push_masks(&mut stream, some);
        }
        stream.finish();
    }
    write_flags(b, outputs.white_to_move, slots, |slot| slot.position.to_move() == Color::White);
}

/// Pushes up to 64 masks. Each has 65 bits, so that of game `i` starts at bit `i` of word `i`.
#[inline(always)]
fn push_masks(stream: &mut Stream<'_>, slots: &[Slot]) {
    let (mut words, mut carried) = ([0; SHAPE.actions], 0);
    for (game, slot) in (0..64).zip(slots) {
        let (legal, pass) = (slot.legal.0, u64::from(slot.legal.is_empty()));
        words[game] = carried | legal << game;
        carried = legal >> 1 >> (63 - game) | pass << game;
    }
    words[slots.len()] = carried;
    stream.drain();
    stream.push_words(&words[..=slots.len()], slots.len() * SHAPE.actions);
}
