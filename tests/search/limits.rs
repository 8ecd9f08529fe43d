//! Memory and depth.

use rowbits::go::{Encoder, Rules};
use rowbits::search::{Gumbel, Options, Policy, Puct, Search, SearchError};
use rowbits::{AnyBackend, Outputs};

use crate::allocator::{allocations, bytes_held, refuse};
use crate::driver::{Driver, POLICIES, hashed};
use crate::games::{Game, Go, Input, Othello};
use crate::support::thinned;

fn kinds(simulations: u32) -> [Options; 3] {
    let noisy = Puct::new().with_dirichlet(0.3, 0.25).with_temperature(&[1.0]);
    [Policy::Puct(noisy), Puct::new().with_leaves_per_game(4).into(), Gumbel::new().into()]
        .map(|policy| Options::new(simulations).with_symmetries(true).with_policy(policy))
}

/// Searches without allocating anything itself.
fn search<G: Game>(driver: &mut Driver<G>, logits: &[f32]) -> Result<(), SearchError> {
    while let rows @ 1.. = driver.search.leaves(&mut driver.batch, driver.buffers.outputs())? {
        driver.search.update(&logits[..rows * driver.actions], &[0.1; 8][..rows])?;
    }
    Ok(())
}

fn logits() -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..8 * 442).map(|_| 5.0 * random.f32()).collect()
}

#[test]
fn a_node_takes_at_most_4_bytes_an_action_and_128() {
    fn check<G: Game>(game: G, actions: usize) {
        let batch = G::batch(&[game], AnyBackend::detect());
        let bytes = |options| bytes_held(|| Search::new(&batch, options).unwrap());
        for (small, large) in kinds(1000).into_iter().zip(kinds(4000)) {
            let each = (bytes(large) - bytes(small)) / 3000;
            assert!((4 * actions..=4 * actions + 128).contains(&each), "{each} for {actions}");
        }
    }
    check(Othello::START, 65);
    for side in 1..=21 {
        check(Go::new(side, side, Rules::AGA, Encoder::KataGo), side * side + 1);
    }
}

#[test]
fn whole_games_allocate_nothing() {
    fn check<G: Game>(game: G) {
        let logits = logits();
        for options in kinds(thinned(30, 10, 3)) {
            let (mut driver, mut policy) =
                (Driver::new(&vec![game.clone(); 2], options), [0.0; 65]);
            let play = |_| {
                search(&mut driver, &logits).unwrap();
                driver.root(0).write_policy(&mut policy[..driver.actions]).unwrap();
                let actions = [0, 1].map(|game| driver.root(game).action());
                driver.search.step(&mut driver.batch, &actions, Outputs::new()).unwrap();
            };
            assert_eq!(allocations(|| (0..70).for_each(play)), 0);
        }
    }
    check(Othello::START);
    check(Go::new(5, 5, Rules::JAPANESE, Encoder::KataGo));
}

#[test]
fn refused_memory_is_an_error_after_which_the_search_goes_on() {
    let (games, logits) = (vec![Go::new(5, 5, Rules::AGA, Encoder::KataGo); 2], logits());
    let batch = Go::batch(&games, AnyBackend::detect());
    for options in kinds(3) {
        let mut copies = vec![options.clone(); 64];
        let count = allocations(|| drop(Search::new(&batch, copies.pop().unwrap())));
        for number in 1..=count {
            refuse(number);
            assert_eq!(
                Search::new(&batch, copies.pop().unwrap()).unwrap_err(),
                SearchError::Memory
            );
        }
        // With more simulations the trees must grow.
        let raised = || {
            let mut driver = Driver::new(&games, options.clone());
            driver.search.set_simulations(&[60]).unwrap();
            driver
        };
        let mut driver = raised();
        let count = allocations(|| search(&mut driver, &logits).unwrap());
        let mut errors = Vec::new();
        for number in 1..=count {
            let mut driver = raised();
            refuse(number);
            // A descent that was only made ahead of its turn is tried again at once.
            errors.extend(search(&mut driver, &logits).err());
            search(&mut driver, &logits).unwrap();
            assert_eq!([0, 1].map(|game| driver.root(game).simulations()), [60; 2]);
        }
        assert!(errors.len() >= 6 && errors.iter().all(|&error| error == SearchError::Memory));
    }
}

#[test]
fn a_search_too_large_for_any_machine_is_an_error() {
    let batch = Othello::batch(&[Othello::START], AnyBackend::detect());
    let options = Options::new(9).with_policy(Puct::new().with_leaves_per_game(usize::MAX));
    assert_eq!(Search::new(&batch, options).unwrap_err(), SearchError::Memory);
}

/// Allows one point only, and a pass only where there is none.
fn single_minded(input: &Input) -> (Vec<f32>, f64) {
    let (logits, _) = hashed(input);
    let only = crate::plain::best((0..361).filter(|&a| input.legal[a] == 1).chain([361]), |a| {
        if a == 361 { -1.0 } else { logits[a].max(0.0) }
    });
    ((0..362).map(|action| if action == only { 0.0 } else { f32::NEG_INFINITY }).collect(), 0.0)
}

#[test]
fn a_path_as_long_as_a_game_needs_no_stack() {
    let move_limit = thinned(722, 722, 60);
    for policy in POLICIES {
        let game = Go { move_limit, ..Go::new(19, 19, Rules::TROMP_TAYLOR, Encoder::AlphaGoZero) };
        let mut driver =
            Driver::new(&[game], Options::new(move_limit as u32 + 5).with_policy(policy));
        let work = move || {
            driver.run(single_minded);
            let depth = driver.root(0).principal_variation().count();
            driver.step();
            depth
        };
        let small_stack = std::thread::Builder::new().stack_size(128 << 10);
        assert_eq!(small_stack.spawn(work).unwrap().join().unwrap(), move_limit);
    }
}
