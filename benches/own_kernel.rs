//! Times the kernels of `examples/own_kernel.rs`, and single steps of point sets, in each way that they can be
//! called. A line has the job, the way, its nanoseconds, and its time over that of the job's first way.

#[cfg(target_arch = "x86_64")]
#[path = "support/by_hand.rs"]
mod by_hand;
#[path = "../examples/own_kernel.rs"]
#[allow(dead_code, reason = "only its kernels are timed")]
mod example;
#[path = "support/fastest.rs"]
mod fastest;

use std::hint::black_box;
use std::marker::PhantomData;

use rowbits::go::{Board, Direction, PointSet, RowBoard, RowPlanes, Size};
use rowbits::{AnyBackend, Backend, Task};

const SIZE: Size = Size::S19;

struct Input {
    size: Size,
    stones: PointSet,
    seeds: PointSet,
    planes: RowPlanes,
}

trait Job {
    const NAME: &str;

    fn call<B: Backend>(b: B, size: Size, input: &Input);
}

macro_rules! jobs {
    (|$b:ident, $size:ident, $input:ident| $($job:ident $name:literal: $call:expr;)*) => {$(
        struct $job;

        impl Job for $job {
            const NAME: &str = $name;

            #[inline(always)]
            fn call<B: Backend>($b: B, $size: Size, $input: &Input) {
                black_box(&$call);
            }
        }
    )*};
}

jobs! { |b, size, input|
    Five "five-in-a-row": example::has_five(b, size, input.stones);
    Hex "hex-flood": example::hex_flood(b, size, input.stones, input.seeds);
    Shift "set-shift": input.stones.shifted_with(b, size, Direction::East);
    ShiftBy "set-shift-by": input.stones.shifted_by_with(b, size, 2, -1);
    ShiftFar "set-shift-by-variables": input.stones.shifted_by_with(b, size, black_box(2), black_box(-5));
    Dilate "set-dilate": input.stones.dilated_with(b, size);
    Erode "set-erode": input.stones.eroded_with(b, size);
    RowShift "rows-shift": input.planes.shifted_with(b, size, Direction::East);
    RowDilate "rows-dilate": input.planes.dilated_with(b, size);
}

/// How the compiler comes by the size: as a constant, once before the loop, or from memory at every call.
const KNOWN: [&str; 3] = ["constant size", "run-time size", "size read at each call"];

/// One job over all inputs, with the size known in the way that `KNOWN[HOW]` names.
struct Pass<'a, J, const HOW: usize>(&'a [Input], PhantomData<J>);

impl<J: Job, const HOW: usize> Task for Pass<'_, J, HOW> {
    type Output = usize;

    #[inline(always)]
    fn run<B: Backend>(self, b: B) -> usize {
        let late = Size::new(black_box(SIZE.width()), black_box(SIZE.height())).expect("a size");
        for input in self.0 {
            let input = black_box(input);
            J::call(b, [SIZE, late, input.size][HOW], input);
        }
        self.0.len()
    }
}

type Way<'a> = (String, Box<dyn FnMut() -> usize + 'a>);

fn compare<'a, J: Job>(inputs: &'a [Input], by_hand: Option<Way<'a>>) {
    if !fastest::is_wanted(J::NAME) {
        return;
    }
    let (mut ways, detected) = (Vec::from_iter(by_hand), AnyBackend::detect());
    for b in AnyBackend::available().filter(|&b| b == detected || b.name() == "avx2") {
        let tasks: [Box<dyn FnMut() -> usize>; 3] = [
            Box::new(move || b.dispatch(Pass::<J, 0>(inputs, PhantomData))),
            Box::new(move || b.dispatch(Pass::<J, 1>(inputs, PhantomData))),
            Box::new(move || b.dispatch(Pass::<J, 2>(inputs, PhantomData))),
        ];
        ways.extend(KNOWN.map(|known| format!("task on {b}, {known}")).into_iter().zip(tasks));
    }
    let outside = move || Pass::<J, 1>(inputs, PhantomData).run(detected);
    ways.push(("no task, run-time size".into(), Box::new(outside)));
    let mut passes: Vec<fastest::Pass<'_>> = ways.iter_mut().map(|way| &mut way.1 as _).collect();
    let times = fastest::fastest(&mut passes, 1000);
    for ((way, _), time) in ways.iter().zip(&times) {
        println!("{}\t{way}\t{time:.2}\t{:.2}", J::NAME, time / times[0]);
    }
}

/// Boards that are from a fifth to three fifths full, with the top row for seeds.
fn inputs(size: Size, count: usize) -> Vec<Input> {
    let mut random = fastrand::Rng::with_seed(1);
    let seeds = size.iter().take(size.width()).collect();
    let planes = *RowBoard::from(Board::new(size)).planes();
    let input = |_| {
        let share = random.u8(51..154);
        Input {
            size,
            stones: size.iter().filter(|_| random.u8(..) < share).collect(),
            seeds,
            planes,
        }
    };
    (0..count).map(input).collect()
}

/// The hand-written kernels, once they have agreed with the example's on several sizes.
#[cfg(target_arch = "x86_64")]
fn baselines(timed: &[Input]) -> [Option<Way<'static>>; 2] {
    use by_hand::Rows;

    #[target_feature(enable = "avx2")]
    fn check(&Input { size, stones, seeds, .. }: &Input) {
        let (b, rows) = (AnyBackend::detect(), Rows::new(&stones));
        assert_eq!(rows.has_five(), example::has_five(b, size, stones));
        let joined = example::hex_flood(b, size, stones, seeds);
        assert!(rows.hex_flood(Rows::new(&seeds)).equals(Rows::new(&joined)));
    }

    #[target_feature(enable = "avx2")]
    fn pass<const FLOODS: bool>(inputs: &[[Rows; 2]]) -> usize {
        for input in inputs {
            let [stones, seeds] = black_box(input);
            match FLOODS {
                true => _ = black_box(&stones.hex_flood(*seeds)),
                false => _ = black_box(&stones.has_five()),
            }
        }
        inputs.len()
    }

    if !is_x86_feature_detected!("avx2") {
        return [None, None];
    }
    for size in [Size::S9, SIZE, Size::MAX] {
        // SAFETY: the CPU has AVX2.
        inputs(size, 200).iter().for_each(|input| unsafe { check(input) });
    }
    [pass::<false>, pass::<true>].map(|pass: unsafe fn(&[[Rows; 2]]) -> usize| {
        let rows: Vec<_> =
            timed.iter().map(|input| [&input.stones, &input.seeds].map(Rows::new)).collect();
        // SAFETY: as above.
        Some(("hand-written AVX2".into(), Box::new(move || unsafe { pass(&rows) }) as _))
    })
}

#[cfg(not(target_arch = "x86_64"))]
fn baselines(_: &[Input]) -> [Option<Way<'static>>; 2] {
    [None, None]
}

fn main() {
    let inputs = inputs(SIZE, 64);
    let [five, hex] = baselines(&inputs);
    compare::<Five>(&inputs, five);
    compare::<Hex>(&inputs, hex);
    compare::<Shift>(&inputs, None);
    compare::<ShiftBy>(&inputs, None);
    compare::<ShiftFar>(&inputs, None);
    compare::<Dilate>(&inputs, None);
    compare::<Erode>(&inputs, None);
    compare::<RowShift>(&inputs, None);
    compare::<RowDilate>(&inputs, None);
}
