//! Network inputs. No crate offers them, so the baselines are yardsticks.

use std::hint::black_box;

use rowbits::go::{Layout, Position, Sample, Size};
use rowbits::{Backend, Channels};

use crate::GoInputs;
use crate::timing::{Jobs, each};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    // A fill is at its fastest on whole cache lines.
    #[repr(align(64))]
    struct Input([f32; 17 * 361]);
    let input = std::cell::RefCell::new(Box::new(Input([0.0; _])));
    let layout = Layout::new(Size::S19, Channels::First);
    let recent = |game: &rowbits::go::Game| game.positions()[game.positions().len() - 8..].to_vec();
    let histories: Vec<Vec<Position>> = inputs.mid.iter().map(recent).collect();
    jobs.compare(
        b,
        ["go-planes", "fill"],
        each!(histories, |history| {
            let sample = Sample::alphago_zero(history).expect("eight positions");
            layout
                .write_with(b, std::slice::from_ref(&sample), black_box(&mut input.borrow_mut().0))
                .expect("17 planes")
        }),
        each!(histories, |_| black_box(&mut input.borrow_mut().0).fill(black_box(1.0))),
    );
}
