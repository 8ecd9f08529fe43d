//! Searches with any options, answers and interruptions.
//!
//! An input runs once on each back end, and all that a caller can see must be the same. The runs also differ
//! in what must not matter: some have two threads, ask for leaves twice, and make the calls that are refused.

mod games;

use rowbits::search::{Gumbel, Options, Policy, Puct, Root, Search, SearchError};
use rowbits::{AnyBackend, Bf16, F16, Outputs, go, othello};

use crate::numbers::{Bytes, Number, has_priors};
use crate::{agreed, backends};
use games::{Subject, Widths};

/// The limits of an input, which emulators replay by the thousand.
const MOST_OPERATIONS: usize = 48;
const MOST_PLANE_ELEMENTS: usize = 150_000;

/// The first bytes choose the games and the options, and the rest are operations with their arguments.
pub fn go_search(data: &[u8]) {
    agreed(|b| run::<go::Batch>(b, Bytes(data)));
}

/// [`go_search`] for Othello.
pub fn othello_search(data: &[u8]) {
    agreed(|b| run::<othello::Batch>(b, Bytes(data)));
}

/// Returns all that was seen, with floats as their bits.
fn run<B: Subject>(b: AnyBackend, mut bytes: Bytes<'_>) -> Vec<Vec<u8>> {
    let (games, is_noisy) = (1 + bytes.below(3), bytes.flag() == (b == backends()[0]));
    let threads = if bytes.below(8) == 7 && is_noisy { 2 } else { 1 };
    let (batch, widths) = B::new(b, games, &mut bytes);
    let fixed_rows = bytes.flag();
    let (options, seed) = options(&mut bytes);
    let search = Search::new(&batch, options.with_threads(threads).with_fixed_rows(fixed_rows));
    let search = match search.and_then(|search| B::solving(search, usize::from(seed % 8))) {
        Ok(search) => search,
        Err(SearchError::Option { name, .. }) => return vec![name.into()],
        Err(error) => panic!("{error}"),
    };
    let rounds = MOST_PLANE_ELEMENTS / (search.most_rows() * widths.planes);
    let has_scores = seed & 8 != 0;
    let mut run =
        Run { batch, search, games, widths, fixed_rows, has_scores, is_noisy, seen: Vec::new() };
    for _ in 0..MOST_OPERATIONS.min(rounds.max(4)) {
        if !bytes.0.is_empty() {
            run.operate(&mut bytes);
            run.read_roots();
        }
    }
    run.seen
}

/// The options and their seed, whose bits also choose those that have no byte of their own.
fn options(bytes: &mut Bytes<'_>) -> (Options, u8) {
    let (simulations, is_gumbel, seed) =
        (1 + bytes.below(40) as u32, bytes.pick(&[false, true]), bytes.byte());
    let options = Options::new(simulations)
        .with_seed(seed.into())
        .with_score_weight(if seed & 24 == 24 { 0.5 } else { 0.0 })
        .with_symmetries(bytes.flag());
    let mut puct =
        Puct::new().with_reuse(!bytes.flag()).with_leaves_per_game(bytes.pick(&[1, 2, 3, 6]));
    let mut gumbel = Gumbel::new().with_considered(bytes.pick(&[16, 1, 2, 3, 5, usize::MAX]));
    puct = puct.with_c_puct(bytes.setting()).with_fpu_reduction(bytes.setting());
    gumbel = gumbel.with_gumbel_scale(bytes.setting()).with_rescale_values(seed & 32 != 0);
    puct = puct.with_temperature(&[bytes.setting(), bytes.setting()]);
    if bytes.flag() {
        puct = puct.with_dirichlet(bytes.setting(), bytes.setting());
    }
    (options.with_policy(if is_gumbel { Policy::Gumbel(gumbel) } else { puct.into() }), seed)
}

struct Run<B: Subject> {
    batch: B,
    search: Search<B>,
    games: usize,
    widths: Widths,
    fixed_rows: bool,
    has_scores: bool,
    /// Whether it makes the calls that should change nothing.
    is_noisy: bool,
    seen: Vec<Vec<u8>>,
}

/// The rows that the network gets.
#[derive(PartialEq)]
struct Leaves {
    rows: usize,
    planes: Vec<u8>,
    features: Vec<f32>,
    legal: Vec<u8>,
}

impl<B: Subject> Run<B> {
    fn operate(&mut self, bytes: &mut Bytes<'_>) {
        match bytes.below(16) {
            0..=5 => self.answer::<f32>(bytes),
            6 => {
                let (game, action) =
                    (bytes.below(self.games), bytes.below(self.widths.actions + 1));
                let asked =
                    self.search.request_visits(&self.batch, game, action, bytes.below(20) as u32);
                self.seen.push(vec![asked.is_ok().into()]);
            }
            7 => self.answer::<F16>(bytes),
            8 => self.answer::<Bf16>(bytes),
            9 => drop(self.leaves()),
            10 | 11 => {
                let mut actions = self.actions(bytes);
                if self.is_noisy {
                    actions.push(0);
                    assert!(self.search.step(&mut self.batch, &actions, Outputs::new()).is_err());
                    actions.pop();
                }
                self.search.step(&mut self.batch, &actions, Outputs::new()).expect("legal actions");
            }
            12 => {
                let actions = self.actions(bytes);
                self.batch.step_alone(&actions);
            }
            13 => self.batch.replace(bytes.below(self.games), bytes),
            14 => {
                let counts: Vec<_> = (0..self.games).map(|_| bytes.below(40) as u32).collect();
                assert_eq!(self.search.set_simulations(&counts).is_err(), counts.contains(&0));
            }
            _ => match bytes.below(3) {
                0 => self.search.follow(&self.batch),
                1 => self.search.clear(),
                // The games change while the network thinks.
                _ => {
                    let leaves = self.leaves();
                    self.batch.replace(bytes.below(self.games), bytes);
                    self.update::<f32>(&leaves, bytes);
                }
            },
        }
    }

    fn answer<T: Number>(&mut self, bytes: &mut Bytes<'_>) {
        let leaves = self.leaves();
        self.update::<T>(&leaves, bytes);
    }

    fn leaves(&mut self) -> Leaves {
        let (games, leaves) =
            (self.observe(self.games, false), self.observe(self.search.most_rows(), true));
        assert!(games == self.observe(self.games, false), "the search has changed a game");
        assert!(!self.is_noisy || leaves == self.observe(self.search.most_rows(), true));
        let waiting = self.search.games();
        assert!(waiting.len() == leaves.rows && waiting.is_sorted());
        for (game, wanted) in self.search.simulations().enumerate() {
            let is_done = |root: Root<'_>| root.simulations() >= wanted;
            assert!(
                waiting.contains(&game) || self.search.root(&self.batch, game).is_ok_and(is_done)
            );
        }
        let features = leaves.features.iter().flat_map(|feature| feature.to_le_bytes()).collect();
        let waiting = waiting.iter().map(|&game| game as u8).collect();
        let keys = self.batch.keys(&self.search).into_iter().flat_map(u64::to_le_bytes).collect();
        self.seen.extend([leaves.planes.clone(), leaves.legal.clone(), features, waiting, keys]);
        leaves
    }

    /// The search's leaves, or else the games themselves, in buffers of `most` rows.
    fn observe(&mut self, most: usize, of_search: bool) -> Leaves {
        let Widths { planes, features, actions } = self.widths;
        let mut out = Leaves {
            rows: most,
            planes: vec![9; most * planes],
            features: vec![9.0; most * features],
            legal: vec![9; most * actions],
        };
        let outputs = Outputs::new()
            .planes(&mut out.planes)
            .features(&mut out.features)
            .legal(&mut out.legal);
        if of_search {
            while self.is_noisy
                && self.search.leaves_until(&mut self.batch, Outputs::new(), || true).is_err()
            {
            }
            out.rows = self.search.leaves(&mut self.batch, outputs).expect("the right lengths");
        } else {
            self.batch.observe_all(outputs);
        }
        let kept = if self.fixed_rows && out.rows > 0 { most } else { out.rows };
        out.planes.truncate(kept * planes);
        out.features.truncate(kept * features);
        out.legal.truncate(kept * actions);
        out
    }

    fn update<T: Number>(&mut self, leaves: &Leaves, bytes: &mut Bytes<'_>) {
        if leaves.rows == 0 {
            return assert_eq!(self.search.update::<T, f32>(&[], &[]), Err(SearchError::NoLeaves));
        }
        let (logits, actions) = (bytes.numbers::<T>(leaves.legal.len()), self.widths.actions);
        let scores = bytes.numbers::<f32>(leaves.legal.len() / actions);
        // Most numbers would be too large for a value.
        let values: Vec<_> = scores.iter().map(|score| score % 1.55).collect();
        let first_bad = (0..leaves.rows).find(|&row| {
            let legal = (row * actions..(row + 1) * actions).filter(|&at| leaves.legal[at] == 1);
            !has_priors(legal.map(|at| logits[at].exact()))
                || !(..=1.5).contains(&values[row].abs())
                || self.has_scores && scores[row].abs() > 1e6
        });
        if first_bad.is_none() || self.is_noisy {
            let updated = match self.has_scores {
                true => self.search.update_with_scores(&logits, &values, &scores),
                false => self.search.update(&logits, &values),
            };
            let refused = updated.err().map(|error| match error {
                SearchError::Logits { row, .. }
                | SearchError::Value { row }
                | SearchError::Score { row } => row,
                _ => panic!("{error}"),
            });
            assert_eq!(refused, first_bad);
        }
    }

    /// For each game the search's choice, or any legal action.
    fn actions(&mut self, bytes: &mut Bytes<'_>) -> Vec<usize> {
        let masks = self.observe(self.games, false).legal;
        let choose = |(game, mask): (usize, &[u8])| {
            let legal: Vec<_> = (0..mask.len()).filter(|&action| mask[action] == 1).collect();
            match (bytes.byte(), self.search.root(&self.batch, game)) {
                (..128, Ok(root)) => root.action(),
                (byte, _) => legal[usize::from(byte) % legal.len()],
            }
        };
        masks.chunks(self.widths.actions).enumerate().map(choose).collect()
    }

    fn read_roots(&mut self) {
        for game in 0..self.games {
            let root = self.search.root(&self.batch, game);
            self.seen.push(root.map_or(Vec::new(), |root| read(root, self.widths.actions)));
        }
    }
}

/// Checks that a root's numbers fit together, and returns their bits.
fn read(root: Root<'_>, actions: usize) -> Vec<u8> {
    let mut policy = vec![9.0; actions];
    root.write_policy(&mut policy).expect("the right length");
    assert!(policy.iter().all(|&share| share >= 0.0), "{policy:?}");
    assert!((policy.iter().sum::<f32>() - 1.0).abs() < 1e-3, "{policy:?}");
    assert!(root.candidates().map(|each| each.visits).sum::<u32>() >= root.simulations());
    assert!(root.value().abs() < 1.001 && root.candidates().all(|each| each.q.abs() < 1.001));
    assert!(root.candidates().all(|each| (0.0..1.001).contains(&each.prior)), "{root:?}");
    // A hopeless player may give up.
    let concedes = root.action() == actions - 1
        && root.candidates().filter(|each| each.q <= -0.949).count() > 1;
    for each in root.candidates().filter(|each| each.is_proved && !concedes) {
        let is_worse = if root.is_proved() { each.q < root.value() } else { each.q == -1.0 };
        assert!(
            !is_worse || policy[each.action] == 0.0 && root.action() != each.action,
            "{root:?}"
        );
        assert!(each.q < 1.0 || root.is_proved() && root.value() == 1.0, "{root:?}");
    }

    let mut numbers = vec![root.action() as f64, root.value(), root.score().unwrap_or(0.0)];
    numbers.extend(policy.into_iter().map(f64::from));
    numbers.extend(root.principal_variation().map(|action| action as f64));
    for each in root.candidates() {
        numbers.extend([
            each.action as f64,
            each.visits.into(),
            each.q,
            each.prior.into(),
            each.score.unwrap_or(0.0),
        ]);
    }
    let table = root.table(1).to_string();
    numbers.into_iter().flat_map(f64::to_le_bytes).chain(table.bytes()).collect()
}
