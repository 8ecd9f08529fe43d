//! Batches of games, stepped through random games whose actions were chosen before.

use rowbits::go::{self, Game, Position, Size};
use rowbits::{Backend, Channels, Outputs, othello};

use super::Visitor;

const GAMES: usize = 16;

/// For each step, every game's action.
type Script = Vec<Vec<usize>>;

pub struct Scripts {
    othello: Script,
    go_9: Script,
    go_19: Script,
    go_encore: Script,
}

fn othello_batch() -> othello::Batch {
    othello::Batch::try_new(GAMES, Channels::First).expect("memory for the batch")
}

fn go_batch(size: Size) -> go::Batch {
    let (rules, encoder) = (go::Rules::TROMP_TAYLOR, go::Encoder::AlphaGoZero);
    go::Batch::try_new(GAMES, Position::new(size), rules, encoder, Channels::First)
        .expect("memory for the batch")
}

/// Its games are four passes old, so their moves are those of the encore's last phase.
fn encore_batch() -> go::Batch {
    let (rules, start) = (go::Rules::JAPANESE.with_encore(true), Position::new(Size::S9));
    let mut batch =
        go::Batch::try_new(GAMES, start, rules, go::Encoder::AlphaGoZero, Channels::First)
            .expect("memory for the batch");
    for _ in 0..4 {
        batch.step(&[81; GAMES], Outputs::new()).expect("a pass is legal");
    }
    batch
}

impl Scripts {
    pub fn new() -> Self {
        macro_rules! script {
            ($batch:expr, $actions:expr) => {{
                let (mut batch, mut random) = ($batch, fastrand::Rng::with_seed(4));
                let mut legal = vec![false; GAMES * $actions];
                batch.observe(Outputs::new().legal(&mut legal)).expect("one mask each");
                let choose = |_| {
                    let any = |mask: &[bool]| {
                        std::iter::repeat_with(|| random.usize(..mask.len())).find(|&at| mask[at])
                    };
                    let actions: Vec<_> = legal.chunks($actions).filter_map(any).collect();
                    batch.step(&actions, Outputs::new().legal(&mut legal)).expect("legal actions");
                    actions
                };
                (0..$actions).map(choose).collect()
            }};
        }
        Self {
            othello: script!(othello_batch(), 65),
            go_9: script!(go_batch(Size::S9), 82),
            go_19: script!(go_batch(Size::S19), 362),
            go_encore: [vec![vec![81; GAMES]; 4], script!(encore_batch(), 82)].concat(),
        }
    }
}

pub fn visit_each<B: Backend>(b: B, scripts: &Scripts, mid: &[Game], visit: Visitor<'_>) {
    let backend = b.name().parse().expect("its own name");
    macro_rules! steps {
        ($name:literal, $batch:expr, $script:expr, $planes:expr, $actions:expr) => {{
            let mut batch = $batch.with_backend(backend);
            let (mut planes, mut legal) =
                (vec![0u8; GAMES * $planes], vec![false; GAMES * $actions]);
            visit($name, &mut || {
                batch.reset_all();
                for actions in &$script {
                    let outputs = Outputs::new().planes(&mut planes).legal(&mut legal);
                    batch.step(actions, outputs).expect("legal actions");
                }
                GAMES * $script.len()
            });
        }};
    }
    steps!("othello-step-of-16", othello_batch(), scripts.othello, 192, 65);
    steps!("go-step-9-of-16", go_batch(Size::S9), scripts.go_9, 17 * 81, 82);
    steps!("go-step-19-of-16", go_batch(Size::S19), scripts.go_19, 17 * 361, 362);
    steps!("go-step-encore-9-of-16", encore_batch(), scripts.go_encore, 17 * 81, 82);

    let mut batch = go_batch(Size::S19).with_backend(backend);
    let mut set_each = |games: &[Game]| {
        for (index, game) in games.iter().enumerate() {
            batch.set_game(index % GAMES, game).expect("the batch's size");
        }
        games.len()
    };
    // A filter may skip `go-slot-set`, and `go-slot-copy` must still find games to copy.
    set_each(&mid[..GAMES.min(mid.len())]);
    visit("go-slot-set", &mut || set_each(mid));
    visit("go-slot-copy", &mut || {
        (0..GAMES).filter_map(|to| batch.copy(to, GAMES - 1 - to).ok()).count()
    });
}
