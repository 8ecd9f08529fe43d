//! Reading records.

use rowbits::Backend;

use crate::timing::Jobs;
use crate::{GoInputs, games, libego};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let files = games::go_files();
    let moves = || games::replays(&files).map(|replay| replay.moves()).sum::<usize>() / 100;
    jobs.compare(b, ["go-sgf", "yardstick"], moves, libego::yardstick(&inputs.whole));
}
