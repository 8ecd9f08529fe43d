//! What a batch of samples looks like.

use core::marker::PhantomData;

use crate::Channels;
use crate::go::{self, Encoder, Size};

/// The settings of a batch of samples, for a [`go::Game`] or an [`othello::Game`](crate::othello::Game).
#[derive(Debug, PartialEq, Eq)]
#[must_use]
pub struct Options<G> {
    pub(super) batch_size: usize,
    pub(super) symmetries: bool,
    pub(super) scores: bool,
    encoder: Encoder,
    channels: Channels,
    game: PhantomData<fn() -> G>,
}

// Deriving these would ask the same of `G`.
impl<G> Copy for Options<G> {}

impl<G> Clone for Options<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Options<G> {
    /// Batches of this many samples, from 1 to 2^31 - 1, with the channels first and without symmetries.
    pub const fn new(batch_size: usize) -> Self {
        let (encoder, channels) = (Encoder::AlphaGoZero, Channels::First);
        Self { batch_size, symmetries: false, scores: true, encoder, channels, game: PhantomData }
    }

    /// The order of the planes' elements.
    pub const fn with_channels(mut self, channels: Channels) -> Self {
        self.channels = channels;
        self
    }

    /// Turns or mirrors each sample at random, with its actions, mask, policy and ownership.
    pub const fn with_symmetries(mut self, symmetries: bool) -> Self {
        self.symmetries = symmetries;
        self
    }

    /// Whether the samples have a [score](super::Target::score), and those of a buffer their ownership. They have
    /// by default. For a game of Go between people that may take an estimate of its dead stones, once.
    pub const fn with_scores(mut self, scores: bool) -> Self {
        self.scores = scores;
        self
    }

    pub(super) const fn view(self, network: Size) -> View {
        View { network, encoder: self.encoder, channels: self.channels }
    }
}

impl Options<go::Game> {
    /// The network's input. The default is AlphaGo Zero's.
    pub const fn with_encoder(mut self, encoder: Encoder) -> Self {
        self.encoder = encoder;
        self
    }
}

/// How a network sees a position. Othello has one input, and reads only the channels.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) network: Size,
    pub(super) encoder: Encoder,
    pub(super) channels: Channels,
}

impl View {
    pub(super) const fn fits(self, board: Size) -> bool {
        board.width() <= self.network.width() && board.height() <= self.network.height()
    }

    /// The number of symmetries under which a board still fits. They are the first of all eight.
    pub(super) fn symmetries(self, board: Size) -> u8 {
        if self.fits(board.transformed(crate::Symmetry::Transpose)) { 8 } else { 4 }
    }
}
