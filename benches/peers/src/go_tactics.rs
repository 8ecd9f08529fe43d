//! Tactics. No crate offers them, so the baseline is the yardstick.

use rowbits::Backend;

use crate::timing::{Jobs, each};
use crate::{GoInputs, games, libego};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let mid = games::positions(&inputs.mid);
    let finished = games::positions(&inputs.whole);
    let yardstick = || libego::yardstick(&inputs.whole);
    let liberties = each!(mid, |position| position.board().liberty_classes_with(b));
    jobs.compare(b, ["go-liberties", "yardstick"], liberties, yardstick());
    let pass_alive = each!(finished, |position| position.pass_alive_with(b));
    jobs.compare(b, ["go-pass-alive", "yardstick"], pass_alive, yardstick());
    let ladders = each!(mid, |position| position.ladders_with(b));
    jobs.compare(b, ["go-ladders", "yardstick"], ladders, yardstick());
}
