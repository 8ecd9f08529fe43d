//! Records in, batches of training samples out.

use alloc::{string::String, vec::Vec};
use core::fmt;

use fastrand::Rng;

use super::error::TrainError;
use super::facts::Facts;
use super::game::{Begun, Game, Wishes};
use super::options::{Options, View};
use super::reservoir::Reservoir;
use super::samples::{Made, Samples};
use crate::Symmetry;
use crate::common::memory::with_room;
use crate::go::{self, Rules, Size};

/// Shuffled samples from records, with one for each move or pass. The [module](super) has an example.
///
/// After each [`add`](Self::add), take the full batches from [`next_batch`](Self::next_batch). After the last
/// record, [`drain`](Self::drain) gives the rest. Memory then does not grow with the data. Samples are mixed only
/// among those that wait, so shuffle the files too.
pub struct Sampler<G: Game> {
    options: Options<G>,
    view: View,
    wishes: Wishes,
    /// The samples that stay behind when a batch is drawn. With none, they keep their order.
    shuffle: usize,
    random: Rng,
    walk: G::Walk,
    /// The latest game, and the number of its samples that have been made.
    game: Option<(Begun<G>, usize)>,
    waiting: Reservoir<Made<G>>,
    warnings: Vec<String>,
}

impl<G: Game> Sampler<G> {
    /// The seed fixes the order and the symmetries, so give each epoch another.
    ///
    /// # Errors
    ///
    /// If the batch size is out of its range.
    pub fn new(options: Options<G>, seed: u64) -> Result<Self, TrainError> {
        TrainError::check_count("batch_size", options.batch_size)?;
        Ok(Self {
            options,
            view: options.view(G::USUAL_SIZE),
            wishes: Wishes { scores: options.scores, ownership: false },
            shuffle: 32_768,
            random: Rng::with_seed(seed),
            walk: G::Walk::default(),
            game: None,
            waiting: Reservoir::new(),
            warnings: Vec::new(),
        })
    }

    /// The number of samples that wait, so that a batch mixes many games. The default is 32,768, at 1.7 KB each in
    /// Go. With 0 the samples come in the order of their moves.
    #[must_use]
    pub const fn with_shuffle(mut self, waiting: usize) -> Self {
        self.shuffle = waiting;
        self
    }

    /// Whether the samples have [ownership](Samples::write_ownership). In Go it takes an estimate of each game's
    /// dead stones, which costs more than the game's samples. So it is off by default.
    #[must_use]
    pub const fn with_ownership(mut self, ownership: bool) -> Self {
        self.wishes.ownership = ownership;
        self
    }

    /// Starts on a record, whose samples get `id` as their [game](super::Target::game).
    ///
    /// # Errors
    ///
    /// If the record cannot be played, has another size, or is of anti-Othello. It then gives no sample.
    pub fn add(&mut self, record: &G::Record, id: i64) -> Result<(), TrainError> {
        self.make(usize::MAX)?;
        self.warnings.clear();
        let (facts, counted) =
            G::begin(&mut self.walk, record, (self.view, self.wishes), &mut self.warnings)?;
        self.game = Some(((Facts { id, ..facts }, counted), 0));
        Ok(())
    }

    /// What was odd about the latest record, such as a move that its rules forbid. The list is whole once
    /// [`next_batch`](Self::next_batch) has asked for another record.
    #[must_use]
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The next full batch, or `None` if that needs another record.
    ///
    /// # Errors
    ///
    /// If there is not enough memory.
    pub fn next_batch(&mut self) -> Result<Option<Samples<'_, G>>, TrainError> {
        let full = self.options.batch_size.saturating_add(self.shuffle);
        self.make(full)?;
        if self.waiting.len() < full { Ok(None) } else { self.draw().map(Some) }
    }

    /// A batch of the samples that are left, or `None` if there are none. The last may be short.
    ///
    /// # Errors
    ///
    /// If there is not enough memory.
    pub fn drain(&mut self) -> Result<Option<Samples<'_, G>>, TrainError> {
        self.make(self.options.batch_size.saturating_add(self.shuffle))?;
        if self.waiting.len() == 0 { Ok(None) } else { self.draw().map(Some) }
    }

    /// Makes the latest game's samples, until so many wait or it has no more.
    fn make(&mut self, wanted: usize) -> Result<(), TrainError> {
        let Self {
            view,
            random,
            walk,
            game: Some(((facts, counted), made)),
            waiting,
            warnings,
            ..
        } = self
        else {
            return Ok(());
        };
        let count = wanted.saturating_sub(waiting.len()).min(facts.moves.len() - *made);
        waiting.reserve(count)?;
        for number in *made..*made + count {
            let turn =
                if self.options.symmetries { random.u8(..view.symmetries(facts.size)) } else { 0 };
            let (symmetry, sample) = (Symmetry::ALL[usize::from(turn)], waiting.push());
            G::step(walk, *view, &mut sample.encoded, warnings);
            let target = facts
                .target(counted, number, symmetry, |mv| G::action(*view, facts.size, symmetry, mv));
            (sample.target, sample.owned) =
                (Some((target, facts.size)), counted.owned_by(target.to_move));
        }
        *made += count;
        Ok(())
    }

    fn draw(&mut self) -> Result<Samples<'_, G>, TrainError> {
        let count = self.options.batch_size.min(self.waiting.len());
        let mut targets = with_room(count)?;
        let samples = self.waiting.draw(count, (self.shuffle > 0).then_some(&mut self.random))?;
        targets.extend(samples.iter().filter_map(|sample| Some(sample.target?.0)));
        Ok(Samples::made(self.view, targets, samples, self.wishes.ownership))
    }
}

impl Sampler<go::Game> {
    /// The network's board, by default 19x19. A record of another size is refused. Any samples that wait were made
    /// for another network, and are dropped.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { view: self.options.view(size), game: None, waiting: Reservoir::new(), ..self }
    }

    /// Lets a smaller board go in the top left corner of the network's.
    #[must_use]
    pub const fn with_padding(mut self, pads: bool) -> Self {
        self.walk.pads = pads;
        self
    }

    /// Plays and counts every record under these rules, in place of its own. A preset leaves each record its komi.
    #[must_use]
    pub fn with_rules(mut self, rules: Rules) -> Self {
        self.walk.options = self.walk.options.rules(rules);
        self
    }
}

impl<G: Game> fmt::Debug for Sampler<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sampler with {} samples waiting", self.waiting.len())
    }
}
