//! Prints one line for each game and each change to the search's benchmark: both names, the nanoseconds of a
//! simulation with the change, and those without it.

#[path = "support/fastest.rs"]
mod fastest;
#[path = "support/games.rs"]
#[allow(dead_code, reason = "other benchmarks use the rest")]
mod games;
#[path = "support/searches.rs"]
mod searches;

use std::hint::black_box;

use rowbits::go::{self, Encoder, LeafGames};
use rowbits::search::{Games, Gumbel, Options, Puct, Search, SelfPlay};
use rowbits::{AnyBackend, Outputs};

use searches::{Answers, Asked, GAMES, Job, SIMULATIONS, go_job, othello_job};

/// A pass of as many rounds as a search takes, through whole games, with their moves and episodes.
fn self_play<B: Games>(
    Job { mut batch, row: [planes, features, actions] }: Job<B>,
    options: Options,
) -> impl FnMut() -> usize {
    let mut play = SelfPlay::new(&batch, options).expect("fine options");
    let (mut planes, mut features) = (vec![0u8; GAMES * planes], vec![0.0; GAMES * features]);
    let mut answers = Answers::new(actions);
    move || {
        for _ in 0..SIMULATIONS {
            let outputs =
                Outputs::new().planes(black_box(&mut planes)).features(black_box(&mut features));
            play.leaves(&mut batch, outputs).expect("enough memory");
            let (logits, values) = answers.next(GAMES);
            play.update(logits, values).expect("fine answers");
            black_box(play.finished().count());
        }
        GAMES * SIMULATIONS as usize
    }
}

/// `keys` gives a function that finds the key of a row's leaf.
fn compare<B: Games + 'static, K: FnMut(&Search<B>, &B, usize) -> u64 + 'static>(
    name: &str,
    job: impl Fn(usize) -> Job<B>,
    keys: fn() -> K,
) {
    let (plain, fewer) = (|| Options::new(SIMULATIONS), if fastest::is_once() { 32 } else { 1 });
    let report = |change: &str, pass: &dyn Fn() -> Box<dyn FnMut() -> usize>| {
        if fastest::is_wanted(&format!("{name}/{change}")) {
            let times = fastest::fastest(
                &mut [&mut pass(), &mut job(GAMES / fewer).searches(plain())],
                1000,
            );
            println!("{name}\t{change}\t{:.1}\t{:.1}", times[0], times[1]);
        }
    };
    for (change, games, options) in [
        ("gumbel", GAMES, plain().with_policy(Gumbel::new())),
        ("symmetries", GAMES, plain().with_symmetries(true)),
        ("two-threads", GAMES, plain().with_threads(2)),
        ("eight-leaves", GAMES / 8, plain().with_policy(Puct::new().with_leaves_per_game(8))),
        ("ten-times-the-games", 10 * GAMES, plain()),
        ("ten-times-the-simulations", GAMES, Options::new(10 * SIMULATIONS)),
    ] {
        report(change, &|| Box::new(job(games / fewer).searches(options.clone())));
    }
    let weighted = plain().with_score_weight(0.5);
    report("scores", &|| {
        Box::new(job(GAMES / fewer).searches_with(
            weighted.clone(),
            Asked { scores: true, planes: true },
            |_, _, _| 0,
        ))
    });
    let bare = Asked { scores: false, planes: false };
    report("no-planes", &|| Box::new(job(GAMES / fewer).searches_with(plain(), bare, |_, _, _| 0)));
    report("leaves-and-keys", &|| {
        Box::new(job(GAMES / fewer).searches_with(plain(), bare, keys()))
    });
    let noisy = plain().with_policy(Puct::new()).with_seed(1);
    report("self-play", &|| Box::new(self_play(job(GAMES), noisy.clone())));
}

fn go_keys() -> impl FnMut(&go::Search, &go::Batch, usize) -> u64 {
    let mut games = LeafGames::new();
    move |search, batch, row| games.key(search, batch, row).expect("a leaf")
}

fn main() {
    let b = AnyBackend::detect();
    let small = games::cut(&games::small_go_games(), Some(20), GAMES);
    let large = games::cut(&games::go_games(), Some(150), GAMES);
    compare("go-search-9", |count| go_job(b, &small, count, Encoder::AlphaGoZero), go_keys);
    compare("go-search-19", |count| go_job(b, &large, count, Encoder::AlphaGoZero), go_keys);
    compare("go-search-katago", |count| go_job(b, &large, count, Encoder::KataGo), go_keys);
    compare(
        "othello-search",
        |count| othello_job(b, count),
        || |search, batch, row| search.leaf_key(batch, row).expect("a leaf"),
    );
}
