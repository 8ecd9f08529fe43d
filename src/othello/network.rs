//! Network inputs and outputs.

use super::{Board, SquareSet};
use crate::network::planes::Stream;
use crate::network::priors::{Legal, Logits, Turn, write_priors};
use crate::simd::{Cells, Sealed};
use crate::{AnyBackend, Backend, Channels, Element, LengthError, Logit, PriorError, Symmetry};

pub(super) const PLANES: usize = 3;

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
    ///
    /// # Errors
    ///
    /// If `out` has the wrong length.
    #[inline]
    pub fn write<T: Element>(self, boards: &[Board], out: &mut [T]) -> Result<(), LengthError> {
        self.write_with(AnyBackend::detect(), boards, out)
    }

    /// [`write`](Self::write) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`write`](Self::write).
    #[inline]
    pub fn write_with<B: Backend, T: Element>(
        self,
        b: B,
        boards: &[Board],
        out: &mut [T],
    ) -> Result<(), LengthError> {
        self.write_cells(Sealed::erased(b), boards, T::cells(out))
    }

    /// [`write`](Self::write) with eight elements a byte, lowest bit first: 24 bytes a board.
    ///
    /// # Errors
    ///
    /// If `out` has the wrong length.
    #[inline]
    pub fn write_bits(self, boards: &[Board], out: &mut [u8]) -> Result<(), LengthError> {
        self.write_bits_with(AnyBackend::detect(), boards, out)
    }

    /// [`write_bits`](Self::write_bits) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`write_bits`](Self::write_bits).
    #[inline]
    pub fn write_bits_with<B: Backend>(
        self,
        b: B,
        boards: &[Board],
        out: &mut [u8],
    ) -> Result<(), LengthError> {
        self.write_cells(Sealed::erased(b), boards, Cells::bits(out.into()))
    }

    /// Writes the mask of legal moves that goes with the network's policy for `board` under
    /// `symmetry`: the 64 squares, then the pass, which is legal only when it is forced.
    ///
    /// # Errors
    ///
    /// If `out` does not hold 65 elements.
    #[inline]
    pub fn write_legal<T: Element>(
        self,
        symmetry: Symmetry,
        board: Board,
        out: &mut [T],
    ) -> Result<(), LengthError> {
        write_legal(AnyBackend::detect(), board.transformed(symmetry), T::cells(out))
    }

    /// Maps a policy to the network's view of the board under `symmetry`. Both have 65 elements:
    /// the squares by index, then the pass.
    ///
    /// # Errors
    ///
    /// If a slice does not hold 65 elements.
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
    ///
    /// # Errors
    ///
    /// If a slice does not hold 65 elements.
    pub fn policy_from_network<T: Copy>(
        self,
        symmetry: Symmetry,
        network: &[T],
        policy: &mut [T],
    ) -> Result<(), LengthError> {
        self.policy_to_network(symmetry.inverse(), network, policy)
    }

    /// Turns the network's 65 logits into priors on the real board: undoes the `symmetry` that its input
    /// was written under, and takes the softmax over the squares of `legal`. If there are none, the pass
    /// gets 1. The rest is as for [Go](crate::go::Layout::priors).
    ///
    /// ```
    /// use rowbits::{Channels, Symmetry, othello::{Board, Layout}};
    ///
    /// let (legal, mut priors) = (Board::START.legal_moves(), [0.0; 65]);
    /// Layout::new(Channels::First).priors(Symmetry::Identity, legal, &[0.0; 65], &mut priors)?;
    /// assert_eq!(priors[19], 0.25);
    /// # Ok::<(), rowbits::PriorError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a slice does not hold 65 elements, a legal action's logit is NaN or +inf, or those of all legal
    /// actions are -inf.
    #[inline]
    pub fn priors<T: Logit>(
        self,
        symmetry: Symmetry,
        legal: SquareSet,
        logits: &[T],
        out: &mut [f32],
    ) -> Result<(), PriorError> {
        self.priors_with(AnyBackend::detect(), symmetry, legal, logits, out)
    }

    /// [`priors`](Self::priors) on back end `b`.
    ///
    /// # Errors
    ///
    /// As for [`priors`](Self::priors).
    #[inline]
    pub fn priors_with<B: Backend, T: Logit>(
        self,
        b: B,
        symmetry: Symmetry,
        legal: SquareSet,
        logits: &[T],
        out: &mut [f32],
    ) -> Result<(), PriorError> {
        LengthError::check(65, logits.len())?;
        LengthError::check(65, out.len())?;
        let turn = Turn { board: (8, 8), network: (8, 8), symmetry };
        write_priors(Sealed::erased(b), &turn, &legal_actions(legal), Logits::of(logits), out)
    }

    pub(crate) fn write_cells(
        self,
        b: AnyBackend,
        boards: &[Board],
        out: Cells<'_>,
    ) -> Result<(), LengthError> {
        LengthError::check(boards.len().saturating_mul(PLANES * 64 / out.bits_each()), out.len())?;
        let mut stream = Stream::new(b, out);
        b.run(
            #[inline(always)]
            || {
                push_planes(
                    &mut stream,
                    self.channels,
                    boards,
                    #[inline(always)]
                    |&board| (board, board.legal_moves_with(b)),
                )
            },
        );
        stream.finish();
        Ok(())
    }
}

/// The actions of these squares, or the pass if there are none.
#[inline]
pub(super) const fn legal_actions(squares: SquareSet) -> Legal {
    [squares.0, (squares.0 == 0) as u64, 0, 0, 0, 0, 0]
}

pub(crate) fn write_legal(b: AnyBackend, board: Board, out: Cells<'_>) -> Result<(), LengthError> {
    LengthError::check(65_usize.div_ceil(out.bits_each()), out.len())?;
    let (legal, mut stream) = (board.legal_moves_with(b), Stream::new(b, out));
    stream.push_words(&[legal.0, (legal.is_empty() && !board.is_over_with(b)).into()], 65);
    stream.finish();
    Ok(())
}

/// Each byte with two zeros after every bit: `0b111` becomes `0b1001001`.
static SPACED: [u32; 256] = {
    let mut spaced = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        spaced[byte] = spaced[byte / 2] << PLANES | byte as u32 & 1;
        byte += 1;
    }
    spaced
};

/// Pushes the planes of each item's board and legal moves.
#[inline(always)]
pub(super) fn push_planes<T>(
    stream: &mut Stream<'_>,
    channels: Channels,
    items: &[T],
    seen: impl Fn(&T) -> (Board, SquareSet),
) {
    // Boards are pushed several at a time, since a push costs more than making one board's three
    // words.
    let mut words = [[0; PLANES]; 32];
    for some in items.chunks(words.len()) {
        for (words, item) in words.iter_mut().zip(some) {
            *words = plane_words(channels, seen(item));
        }
        stream.drain();
        stream.push_words(words[..some.len()].as_flattened(), some.len() * PLANES * 64);
    }
}

#[inline(always)]
pub(super) fn plane_words(channels: Channels, (board, legal): (Board, SquareSet)) -> [u64; PLANES] {
    let mut words = [board.own().0, board.opponent().0, legal.0];
    if channels == Channels::Last {
        // The three planes of a row fill each other's gaps, and make three bytes.
        let row = |y: usize| {
            let spaced = |plane: usize| SPACED[usize::from(words[plane].to_le_bytes()[y])] << plane;
            u64::from(spaced(0) | spaced(1) | spaced(2))
        };
        words = [
            row(0) | row(1) << 24 | row(2) << 48,
            row(2) >> 16 | row(3) << 8 | row(4) << 32 | row(5) << 56,
            row(5) >> 8 | row(6) << 16 | row(7) << 40,
        ];
    }
    words
}
