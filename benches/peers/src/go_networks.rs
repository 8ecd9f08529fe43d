//! Network inputs and batches of games. No crate offers them, so the baselines are yardsticks.

use std::cell::RefCell;
use std::hint::black_box;

use rowbits::go::{Batch, Encoder, Game, KataGo, Layout, Move, Position, Rules, Sample, Size};
use rowbits::{Backend, Channels, Outputs, Symmetry};

use crate::games::small_go_games;
use crate::timing::{Jobs, each};
use crate::{GoInputs, libego};

/// A fill is at its fastest on whole cache lines.
#[repr(align(64))]
struct Input<const LEN: usize>([f32; LEN]);

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    planes(b, jobs, inputs);
    katago(b, jobs, inputs);
    if jobs.wants("go-step-19") {
        steps(b, jobs, inputs, "go-step-19", &inputs.whole);
    }
    if jobs.wants("go-step-9") {
        steps(b, jobs, inputs, "go-step-9", &small_go_games());
    }
}

fn planes<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let input = RefCell::new(Box::new(Input([0.0; 17 * 361])));
    let recent = |game: &Game| game.positions()[game.positions().len() - 8..].to_vec();
    let histories: Vec<Vec<Position>> = inputs.mid.iter().map(recent).collect();
    let cases = [
        ("go-planes", Channels::First, 1),
        ("go-planes-last", Channels::Last, 1),
        ("go-planes-turned", Channels::First, 8),
    ];
    for (job, channels, symmetries) in cases {
        let (layout, mut random) = (Layout::new(Size::S19, channels), fastrand::Rng::with_seed(1));
        jobs.compare(
            b,
            [job, "fill"],
            each!(histories, |history| {
                let sample = Sample::alphago_zero(history).expect("eight positions");
                let symmetry = Symmetry::ALL[random.usize(..symmetries)];
                let samples = [Sample::new(Size::S19, sample.sets()).under(symmetry)];
                layout
                    .write_with(b, &samples, black_box(&mut input.borrow_mut().0))
                    .expect("17 planes")
            }),
            each!(histories, |_| black_box(&mut input.borrow_mut().0).fill(black_box(1.0))),
        );
    }
}

/// The encoder remembers too few boards to profit from an earlier round.
fn katago<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let (mut planes, mut features) = (Box::new(Input([0.0; 22 * 361])), [0.0; 19]);
    let (layout, mut encoder) =
        (Layout::new(Size::S19, Channels::First), KataGo::with_capacity(16));
    let mut follow = |record: &Game| {
        let mut game = Game::with_rules(record.positions()[0], Rules::TROMP_TAYLOR);
        for &(color, mv) in record.moves() {
            if game.play_as_with(b, color, mv).is_err() {
                break;
            }
            let input = encoder.encode_with(b, &game);
            layout.write_with(b, &[input.sample()], black_box(&mut planes.0)).expect("22 planes");
            black_box(&mut features).copy_from_slice(input.features());
        }
        game.moves().len()
    };
    let ours = || inputs.whole.iter().map(&mut follow).sum();
    jobs.compare(b, ["go-katago", "yardstick"], ours, libego::yardstick(&inputs.whole));
}

/// The actions of a game from the empty board, as far as they are legal, and passes to end it.
fn actions(record: &Game) -> Vec<u16> {
    let size = record.position().size();
    let mut game = Game::with_rules(Position::new(size), Rules::TROMP_TAYLOR);
    let mut moves = record.moves().iter().map(|&(_, mv)| mv);
    while game.ending().is_none() && game.moves().len() < 2 * size.area() {
        let mv = moves.next().unwrap_or(Move::Pass);
        if game.play(mv).is_err() {
            moves.by_ref().for_each(drop);
        }
    }
    game.moves().iter().filter_map(|(_, mv)| mv.index(size)).map(|index| index as u16).collect()
}

/// Each slot plays one record after another, so games end and start again at different steps.
fn steps<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs, job: &str, records: &[Game]) {
    const GAMES: usize = 256;
    let start = Position::new(records[0].position().size());
    let is_even = |game: &&Game| game.positions()[0].board() == start.board();
    let lines: Vec<_> = records.iter().filter(is_even).map(actions).collect();
    let from = |slot| lines.iter().cycle().skip(slot).flatten().copied();
    let (mut slots, area): (Vec<_>, _) = ((0..GAMES).map(from).collect(), start.size().area());
    let script: Vec<Vec<u16>> =
        (0..2 * area).map(|_| slots.iter_mut().filter_map(Iterator::next).collect()).collect();

    let batch =
        Batch::try_new(GAMES, start, Rules::TROMP_TAYLOR, Encoder::AlphaGoZero, Channels::First)
            .expect("memory for the batch");
    let mut batch = batch.with_backend(b.name().parse().expect("its own name"));
    let (mut planes, mut legal) = (vec![0u8; GAMES * 17 * area], vec![false; GAMES * (area + 1)]);
    let (mut rewards, mut ended) = ([0.0; GAMES], [false; GAMES]);
    let ours = || {
        batch.reset_all();
        for actions in &script {
            let outputs =
                Outputs::new().planes(black_box(&mut planes)).legal(black_box(&mut legal));
            let outputs = outputs.rewards(&mut rewards).terminated(&mut ended);
            batch.step(actions, outputs).expect("legal actions");
        }
        GAMES * script.len()
    };
    jobs.compare(b, [job, "yardstick"], ours, libego::yardstick(&inputs.whole));
}
