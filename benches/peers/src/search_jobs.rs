//! A simulation of the search against the yardstick, and priors against a plain loop.

use std::hint::black_box;

use rowbits::go::{Encoder, Layout, PointSet, Size};
use rowbits::search::Options;
use rowbits::{Backend, Channels, Symmetry};

use crate::searches::{Answers, GAMES, SIMULATIONS, go_job, othello_job};
use crate::timing::{Jobs, each};
use crate::{GoInputs, games, libego};

pub fn run<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let (backend, options) = (b.name().parse().expect("its own name"), Options::new(SIMULATIONS));
    let small = games::cut(&games::small_go_games(), Some(20), GAMES);
    for (job, records, encoder) in [
        ("go-search-9", &small, Encoder::AlphaGoZero),
        ("go-search-19", &inputs.mid, Encoder::AlphaGoZero),
        ("go-search-katago", &inputs.mid, Encoder::KataGo),
    ] {
        if jobs.wants(job) {
            let ours = go_job(backend, records, GAMES, encoder).searches(options.clone());
            jobs.compare(b, [job, "yardstick"], ours, libego::yardstick(&inputs.whole));
        }
    }
    let ours = othello_job(backend, GAMES).searches(options);
    jobs.compare(b, ["othello-search", "yardstick"], ours, libego::yardstick(&inputs.whole));
    priors(b, jobs, inputs);
}

/// Visits only the legal actions, and finds each one's logit through a table.
struct PlainPriors {
    /// By symmetry and action.
    places: [[u16; 362]; 8],
    actions: [u16; 362],
    powers: [f32; 362],
}

impl PlainPriors {
    fn new(layout: Layout) -> Self {
        let places = Symmetry::ALL.map(|symmetry| {
            let (numbers, mut places) =
                (std::array::from_fn::<_, 362, _>(|place| place as u16), [0; 362]);
            layout
                .policy_from_network(Size::S19, symmetry, &numbers, &mut places)
                .expect("362 each");
            places
        });
        Self { places, actions: [0; 362], powers: [0.0; 362] }
    }

    #[inline(always)]
    fn write(
        &mut self,
        symmetry: Symmetry,
        legal: &PointSet,
        logits: &[f32],
        out: &mut [f32; 362],
    ) {
        let (places, mut count) = (&self.places[symmetry as usize], 0);
        for action in legal.iter().map(|point| 19 * point.y() + point.x()).chain([361]) {
            (self.actions[count], self.powers[count]) =
                (action as u16, logits[usize::from(places[action])]);
            count += 1;
        }
        let powers = &mut self.powers[..count];
        let (greatest, mut sum) = (powers.iter().copied().fold(f32::NEG_INFINITY, f32::max), 0.0);
        for power in powers.iter_mut() {
            *power = (*power - greatest).exp();
            sum += *power;
        }
        out.fill(0.0);
        let scale = 1.0 / sum;
        for (&action, power) in self.actions.iter().zip(powers) {
            out[usize::from(action)] = *power * scale;
        }
    }
}

fn priors<B: Backend>(b: B, jobs: &Jobs, inputs: &GoInputs) {
    let (layout, mut random) =
        (Layout::new(Size::S19, Channels::First), fastrand::Rng::with_seed(1));
    let mut answers = Answers::new(362);
    let rows = answers.next(inputs.mid.len()).0.chunks(362);
    let case = |(game, logits): (&rowbits::go::Game, _)| {
        (Symmetry::ALL[random.usize(..8)], game.legal_moves(), logits)
    };
    let cases: Vec<_> = inputs.mid.iter().zip(rows).map(case).collect();
    let (mut plain, mut ours, mut theirs) = (PlainPriors::new(layout), [0.0; 362], [0.0; 362]);
    for (symmetry, legal, logits) in &cases {
        layout.priors_with(b, Size::S19, *symmetry, legal, logits, &mut ours).expect("fine logits");
        plain.write(*symmetry, legal, logits, &mut theirs);
        assert!(
            ours.iter().zip(theirs).all(|(ours, theirs)| (ours - theirs).abs() <= 1e-5 * theirs)
        );
    }
    jobs.compare(
        b,
        ["go-priors", "plain loop"],
        each!(cases, |(symmetry, legal, logits)| {
            layout.priors_with(b, Size::S19, *symmetry, legal, logits, black_box(&mut ours))
        }),
        each!(cases, |(symmetry, legal, logits)| plain.write(
            *symmetry,
            legal,
            logits,
            black_box(&mut theirs)
        )),
    );
}
