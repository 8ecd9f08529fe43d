//! The games of a replay buffer, and the drawing of samples from them.

use alloc::{collections::VecDeque, sync::Arc};
use core::{fmt, hint::black_box};

use fastrand::Rng;

use super::entry::Entry;
use super::error::TrainError;
use super::facts::Counted;
use super::game::Game;
use super::options::Options;
use super::policies::Policies;
use super::samples::Samples;
use crate::Symmetry;
use crate::common::memory::with_room;
use crate::go::{self, Size};
use crate::search::Episode;

/// Episodes to train on, all of one board size. Beyond its capacity the oldest games leave, whole.
///
/// It keeps each game's moves, a position every few moves and what the rules owe to the history, and makes
/// planes only for a sample. So it is small, and each batch may ask for another input. A probability is kept to
/// 1 part in 4,096, and one below 5e-10 becomes 0. A clone shares the games.
///
/// ```
/// use rowbits::Outputs;
/// use rowbits::othello::{Game, Square};
/// use rowbits::search::{Episode, GameResult};
/// use rowbits::train::{Options, ReplayBuffer};
///
/// let mut game = Game::new();
/// game.play("f5".parse::<Square>()?)?;
/// let mut buffer = ReplayBuffer::new(1_000_000);
/// buffer.add(&Episode::new(game, vec![1.0 / 65.0; 65], vec![0.1], GameResult::BlackWins)?)?;
///
/// let samples = buffer.sample(Options::new(4).with_symmetries(true), 7)?;
/// let (mut planes, mut policy) = ([0.0; 4 * 192], [0.0; 4 * 65]);
/// samples.write(Outputs::new().planes(&mut planes))?;
/// samples.write_policy(&mut policy)?;
/// assert_eq!(samples.targets()[0].outcome, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ReplayBuffer<G: Game> {
    capacity: usize,
    /// The oldest first. Once it has a game it always has one.
    pub(super) entries: VecDeque<Arc<Entry<G>>>,
    /// For each entry, the samples that were added before it. They lie apart, for a quick search.
    firsts: VecDeque<u64>,
    added: u64,
}

impl<G: Game> ReplayBuffer<G> {
    /// An empty buffer for at most this many samples.
    #[must_use]
    pub const fn new(capacity: usize) -> Self {
        Self { capacity, entries: VecDeque::new(), firsts: VecDeque::new(), added: 0 }
    }

    /// The most samples that it holds.
    #[must_use]
    pub const fn capacity(&self) -> usize {
        self.capacity
    }

    /// The number of samples.
    #[must_use]
    pub fn len(&self) -> usize {
        self.firsts.front().map_or(0, |first| (self.added - first) as usize)
    }

    /// Whether there is no sample.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The number of games.
    #[must_use]
    pub fn games(&self) -> usize {
        self.entries.len()
    }

    /// The board of its games, once it has one.
    #[must_use]
    pub fn size(&self) -> Option<Size> {
        self.entries.front().map(|entry| entry.facts.size)
    }

    /// The memory of its games and targets, in bytes.
    #[must_use]
    pub fn bytes(&self) -> usize {
        // Beside an entry there are its pointer, its two counts and its first sample's number.
        let each = size_of::<Entry<G>>() + size_of::<[u64; 4]>();
        self.entries.iter().map(|entry| each + entry.heap_bytes()).sum()
    }

    /// Adds a sample for each [trained](Episode::trained) row.
    ///
    /// The samples' score and ownership are those that the [end of the game](go::Game::targets) supports. They
    /// have none if the episode was resigned, or if that score does not give its outcome.
    ///
    /// # Errors
    ///
    /// If a trained row's policy is no distribution or its value is not finite, the board is not that of the
    /// other games, or the episode alone is over the capacity.
    pub fn add(&mut self, episode: &Episode<G>) -> Result<(), TrainError> {
        self.add_counted(episode, episode.resigned.then_some(Counted::NOTHING))
    }

    fn add_counted(
        &mut self,
        episode: &Episode<G>,
        counted: Option<Counted<G::Set>>,
    ) -> Result<(), TrainError> {
        episode.check().map_err(TrainError::Episode)?;
        let policies = Policies::new(episode)?;
        self.check_fits(episode.game.size(), policies.len())?;
        if policies.len() == 0 {
            return Ok(());
        }
        let id = self.entries.back().map_or(0, |newest| newest.facts.id.wrapping_add(1));
        self.push(Entry::new((&episode.game, id), episode.outcome.for_black(), counted, policies)?)
    }

    pub(super) fn check_fits(&self, board: Size, rows: usize) -> Result<(), TrainError> {
        match self.size() {
            Some(held) if held != board => Err(TrainError::OtherBoard { board, held }),
            _ if rows > self.capacity => {
                Err(TrainError::Capacity { rows, capacity: self.capacity })
            }
            _ => Ok(()),
        }
    }

    /// The entry has rows, and [fits](Self::check_fits).
    pub(super) fn push(&mut self, entry: Entry<G>) -> Result<(), TrainError> {
        let rows = entry.policies.len();
        self.entries.try_reserve(1).and(self.firsts.try_reserve(1))?;
        while self.len() + rows > self.capacity {
            self.entries.pop_front();
            self.firsts.pop_front();
        }
        self.entries.push_back(Arc::new(entry));
        self.firsts.push_back(self.added);
        self.added += rows as u64;
        Ok(())
    }

    /// Draws samples uniformly, with replacement. The same seed draws the same ones, so give each call another.
    ///
    /// Drawing is quick, and the samples do not borrow the buffer. So threads that share one under a lock
    /// can release it before they [write](Samples::write) the planes, which takes most of the time.
    ///
    /// # Errors
    ///
    /// If the buffer is empty, or the batch size is 0 or too large for memory.
    pub fn sample(
        &self,
        options: Options<G>,
        seed: u64,
    ) -> Result<Samples<'static, G>, TrainError> {
        let count = TrainError::check_count("batch_size", options.batch_size)?;
        let view = options.view(self.size().ok_or(TrainError::Empty)?);
        let (mut targets, mut rows) = (with_room(count)?, with_room(count)?);
        let (mut draws, mut random) = (with_room(count)?, Rng::with_seed(seed));
        let (firsts, total, turns) =
            (&self.firsts, self.len() as u64, view.symmetries(view.network));
        // A large buffer is not in the cache. In short loops, the CPU waits for several samples at once.
        for _ in 0..count {
            // The symmetry is drawn in any case, so that a seed picks the same moves with and without.
            let (drawn, turn) = (firsts[0] + random.u64(..total), random.u8(..turns));
            let symmetry = Symmetry::ALL[if options.symmetries { usize::from(turn) } else { 0 }];
            let index = firsts.partition_point(|&first| first <= drawn) - 1;
            draws.push((&self.entries[index], (drawn - firsts[index]) as usize, symmetry));
        }
        // An atomic count waits for all loads before it, so the entries are read first.
        targets.extend(
            draws
                .iter()
                .map(|&(entry, row, symmetry)| entry.target((view, options.scores), row, symmetry)),
        );
        for (target, &(entry, row, _)) in targets.iter_mut().zip(&draws) {
            target.root_value = Some(entry.policies.value(row));
        }
        black_box(draws.iter().fold(0, |all, (entry, ..)| all | Arc::strong_count(entry)));
        rows.extend(draws.iter().map(|&(entry, row, _)| (Arc::clone(entry), row)));
        Ok(Samples::drawn(view, targets, rows, options.scores))
    }
}

impl ReplayBuffer<go::Game> {
    /// [`add`](Self::add), with a score and ownership from a judge of your own. They are kept only if the score
    /// gives the episode's outcome.
    ///
    /// # Errors
    ///
    /// As for `add`.
    pub fn add_with_targets(
        &mut self,
        episode: &Episode<go::Game>,
        targets: go::Targets,
    ) -> Result<(), TrainError> {
        self.add_counted(episode, Some(Counted { score: targets.score, owned: targets.ownership }))
    }
}

impl<G: Game> fmt::Debug for ReplayBuffer<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ReplayBuffer with {} of {} samples", self.len(), self.capacity)
    }
}
