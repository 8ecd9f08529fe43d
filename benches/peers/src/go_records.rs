//! Reading records.

use rowbits::Backend;

use crate::games::{OWN_GO_GAMES, recorded};
use crate::timing::Jobs;
use crate::{GoInputs, libego};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let files = recorded::corpus()
        .map_or_else(|| vec![OWN_GO_GAMES.into()], |corpus| recorded::go_files(&corpus, "19x19"));
    let moves = || recorded::replays(&files).map(|replay| replay.moves()).sum::<usize>() / 100;
    jobs.compare(b, ["go-sgf", "yardstick"], moves, libego::yardstick(&inputs.whole));
}
