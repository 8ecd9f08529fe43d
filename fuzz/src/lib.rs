//! What the fuzz targets check. Each function panics on a difference.

mod go;
#[path = "../../tests/support/in_task.rs"]
mod in_task;
#[path = "../../tests/support/mailbox.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod mailbox;
mod numbers;
mod othello;
mod priors;
mod readers;
#[path = "../../tests/support/tracked.rs"]
mod recomputed;
mod search;
mod tracked;
mod training;

use std::{fmt::Debug, sync::OnceLock};

use rowbits::AnyBackend;

pub use go::go_operations;
pub use othello::othello_operations;
pub use priors::priors;
pub use readers::{diagram, ggf, go_records, othello_records, packed, pgn, wthor};
pub use search::{go_search, othello_search};
pub use tracked::tracked;

/// The back ends to compare, `scalar` first. Unless it is set, they are all that run here.
pub static BACKENDS: OnceLock<Vec<AnyBackend>> = OnceLock::new();

fn backends() -> &'static [AnyBackend] {
    BACKENDS.get_or_init(|| AnyBackend::available().collect())
}

/// A kernel's result, once every back end has given the same.
#[track_caller]
fn agreed<T: PartialEq + Debug>(kernel: impl Fn(AnyBackend) -> T) -> T {
    let mut results = backends().iter().map(|&backend| (backend, kernel(backend)));
    let (_, scalar) = results.next().expect("scalar runs everywhere");
    results
        .for_each(|(backend, result)| assert_eq!(result, scalar, "{backend} differs from scalar"));
    scalar
}
