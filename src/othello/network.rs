//! Network inputs.

use super::{Board, SquareSet};
use crate::planes::{Elements, PackedBits, Sink};
use crate::simd::on_backend;
use crate::{AnyBackend, Backend, Channels, Element, LengthError, Symmetry};

const PLANES: usize = 3;

/// The shape of a network's input: three 8x8 planes a board, which are the discs of the player to
/// move, the opponent's discs and the legal moves.
///
/// For a symmetry, write [`Board::transformed`]. A refused call writes nothing.
///
/// ```
/// use rowbits::{Channels, othello::{Board, Layout}};
///
/// let mut input = [0u8; 3 * 64];
/// Layout::new(Channels::First).write(&[Board::START], &mut input)?;
/// assert_eq!(input[128..].iter().sum::<u8>(), 4);
/// # Ok::<(), rowbits::LengthError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    channels: Channels,
}

impl Layout {
    /// The layout with this channel order.
    #[must_use]
    pub const fn new(channels: Channels) -> Self {
        Self { channels }
    }

    /// Writes the boards one after another, as 0 and 1. `out` must hold exactly 192 elements for each.
    #[inline]
    pub fn write<T: Element>(self, boards: &[Board], out: &mut [T]) -> Result<(), LengthError> {
        self.write_with(AnyBackend::detect(), boards, out)
    }

    /// [`write`](Self::write) on back end `b`.
    #[inline]
    pub fn write_with<B: Backend, T: Element>(
        self,
        b: B,
        boards: &[Board],
        out: &mut [T],
    ) -> Result<(), LengthError> {
        LengthError::check(boards.len().saturating_mul(PLANES * 64), out.len())?;
        on_backend!(b: B, |s| self.write_boards(s, boards, Elements::new(s, out)));
        Ok(())
    }

    /// [`write`](Self::write) with eight elements a byte, lowest bit first: 24 bytes a board.
    #[inline]
    pub fn write_bits(self, boards: &[Board], out: &mut [u8]) -> Result<(), LengthError> {
        self.write_bits_with(AnyBackend::detect(), boards, out)
    }

    /// [`write_bits`](Self::write_bits) on back end `b`.
    #[inline]
    pub fn write_bits_with<B: Backend>(
        self,
        b: B,
        boards: &[Board],
        out: &mut [u8],
    ) -> Result<(), LengthError> {
        LengthError::check(boards.len().saturating_mul(PLANES * 8), out.len())?;
        on_backend!(b: B, |s| self.write_boards(s, boards, PackedBits::new(out)));
        Ok(())
    }

    /// Maps a policy to the network's view of the board under `symmetry`. Both have 65 elements:
    /// the squares by index, then the pass.
    pub fn policy_to_network<T: Copy>(
        self,
        symmetry: Symmetry,
        policy: &[T],
        network: &mut [T],
    ) -> Result<(), LengthError> {
        LengthError::check(65, policy.len())?;
        LengthError::check(65, network.len())?;
        for square in !SquareSet::EMPTY {
            network[square.transformed(symmetry).index()] = policy[square.index()];
        }
        network[64] = policy[64];
        Ok(())
    }

    /// The reverse of [`policy_to_network`](Self::policy_to_network).
    pub fn policy_from_network<T: Copy>(
        self,
        symmetry: Symmetry,
        network: &[T],
        policy: &mut [T],
    ) -> Result<(), LengthError> {
        self.policy_to_network(symmetry.inverse(), network, policy)
    }

    #[inline(always)]
    fn write_boards<B: Backend>(self, b: B, boards: &[Board], mut sink: impl Sink) {
        if self.channels == Channels::Last {
            sink.clear();
        }
        for (sample, board) in boards.iter().enumerate() {
            let planes = [board.own(), board.opponent(), board.legal_moves_with(b)];
            for (channel, plane) in planes.into_iter().enumerate() {
                if self.channels == Channels::First {
                    sink.push(&[plane.0.to_le_bytes(), [0; 8]], 64);
                } else {
                    for square in plane {
                        sink.set((64 * sample + square.index()) * PLANES + channel);
                    }
                }
            }
        }
        if self.channels == Channels::First {
            sink.finish();
        }
    }
}
