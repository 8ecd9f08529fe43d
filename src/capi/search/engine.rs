//! What a C search holds: a search that the caller steers, or self-play.

use crate::Outputs;
use crate::capi::status::{Checked, ROWBITS_ERROR_ARGUMENT, Refusal};
use crate::search::{Games, Search, SearchError, SelfPlay};

pub(crate) enum Engine<B: Games> {
    Search(Search<B>),
    SelfPlay(SelfPlay<B>),
}

const OTHER_KIND: Refusal = Refusal(ROWBITS_ERROR_ARGUMENT);

impl<B: Games> Engine<B> {
    pub(crate) const fn search(&self) -> &Search<B> {
        match self {
            Self::Search(search) | Self::SelfPlay(SelfPlay { search, .. }) => search,
        }
    }

    /// For the calls that are the same in self-play.
    pub(crate) const fn search_mut(&mut self) -> &mut Search<B> {
        match self {
            Self::Search(search) | Self::SelfPlay(SelfPlay { search, .. }) => search,
        }
    }

    /// For the calls that catch up with the games. In self-play they would leave a game the rows of another.
    pub(crate) const fn steered(&mut self) -> Checked<&mut Search<B>> {
        if let Self::Search(search) = self { Ok(search) } else { Err(OTHER_KIND) }
    }

    pub(crate) const fn self_play(&self) -> Checked<&SelfPlay<B>> {
        if let Self::SelfPlay(play) = self { Ok(play) } else { Err(OTHER_KIND) }
    }

    pub(crate) const fn self_play_mut(&mut self) -> Checked<&mut SelfPlay<B>> {
        if let Self::SelfPlay(play) = self { Ok(play) } else { Err(OTHER_KIND) }
    }

    pub(crate) fn leaves_until(
        &mut self,
        batch: &mut B,
        outputs: Outputs<'_>,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<usize, SearchError> {
        match self {
            Self::Search(search) => search.leaves_until(batch, outputs, stop),
            Self::SelfPlay(play) => {
                play.leaves_until(batch, outputs, stop).map(|()| play.search.most_rows())
            }
        }
    }

    pub(crate) fn set_simulations(&mut self, simulations: &[u32]) -> Result<(), SearchError> {
        match self {
            Self::Search(search) => search.set_simulations(simulations),
            Self::SelfPlay(play) => play.set_simulations(simulations),
        }
    }
}
