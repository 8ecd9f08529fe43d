#![allow(dead_code, reason = "each test binary uses a part")]

#[allow(unused_imports, unused_macros, reason = "each test binary uses a part")]
pub mod in_task;
pub mod mailbox;
pub mod shapes;
pub mod tactics;
pub mod territory;
pub mod tracked;

use std::{env, sync::LazyLock};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rowbits::AnyBackend;
use rowbits::go::{Move, Point, Position, Size};

/// Makes the calls without `_with` use the back end that `ROWBITS_FORCE_BACKEND` names. It runs
/// before `main`, since tests have no start in common.
#[cfg(all(feature = "force-backend", target_os = "linux"))]
#[used]
#[unsafe(link_section = ".init_array")]
static FORCE_BACKEND: extern "C" fn() = {
    extern "C" fn force() {
        if let Ok(name) = env::var("ROWBITS_FORCE_BACKEND") {
            AnyBackend::force(Some(name.parse().expect("ROWBITS_FORCE_BACKEND")));
        }
    }
    force
};

/// Every back end that runs here, or only `scalar` and the forced one.
pub fn backends() -> impl Iterator<Item = AnyBackend> {
    static BACKENDS: LazyLock<Vec<AnyBackend>> = LazyLock::new(|| {
        let Ok(forced) = env::var("ROWBITS_FORCE_BACKEND") else {
            return AnyBackend::available().collect();
        };
        assert_eq!(
            AnyBackend::detect().to_string(),
            forced,
            "forcing needs Linux and `force-backend`"
        );
        vec!["scalar".parse().unwrap(), AnyBackend::detect()]
    });
    BACKENDS.iter().copied()
}

/// Whether the longest tests should be thinned out.
pub fn is_emulated() -> bool {
    env::var_os("ROWBITS_EMULATED").is_some()
}

/// A count for a real CPU, for an emulator, or for a very slow one, which `ROWBITS_SPARSE` asks for.
pub fn thinned<T>(full: T, emulated: T, sparse: T) -> T {
    match (env::var_os("ROWBITS_SPARSE"), is_emulated()) {
        (Some(_), _) => sparse,
        (None, true) => emulated,
        (None, false) => full,
    }
}

/// A kernel's result, once every back end has agreed with `scalar` on it.
#[track_caller]
pub fn agreed<T: PartialEq + std::fmt::Debug>(kernel: impl Fn(AnyBackend) -> T) -> T {
    let scalar = kernel("scalar".parse().unwrap());
    for backend in backends().skip(1) {
        assert_eq!(kernel(backend), scalar, "{backend} differs from scalar");
    }
    scalar
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases: thinned(cases, cases, cases.div_ceil(12)),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Any size, with the widest and the usual one well represented.
pub fn any_size() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![4 => 1..=21usize, 1 => Just(21), 1 => Just(19)];
    (side(), side()).prop_map(|(width, height)| Size::new(width, height).unwrap())
}

/// A random game cut anywhere, from the opening to where only eyes are left.
pub fn any_position() -> impl Strategy<Value = Position> {
    (any_size(), any::<u64>()).prop_map(|(size, seed)| random_position(size, seed))
}

pub fn random_position(size: Size, seed: u64) -> Position {
    let (mut position, mut random) = (Position::new(size), fastrand::Rng::with_seed(seed));
    for _ in 0..random.usize(..=size.area() * 3 / 2) {
        let candidates = position.legal_moves() - position.board().eyes(position.to_move());
        position.play(candidates.pick(random.u64(..)).map_or(Move::Pass, Move::Play)).unwrap();
    }
    position
}

/// A point in SGF's letters.
pub fn at(letters: &str) -> Point {
    let [x, y] = [0, 1].map(|index| usize::from(letters.as_bytes()[index] - b'a'));
    Point::new(x, y).unwrap()
}
