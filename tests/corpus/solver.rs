//! The solver against Edax's values and FForum's.

use rowbits::AnyBackend;
use rowbits::othello::{SolveLimits, Solver};
use rowbits::records::othello::{Reader, Record};

use crate::read;
use crate::support::{backends, thinned};

crate::tests![real_endgames_get_edaxs_values, each_move_of_fforum_1_to_39_gets_its_value];

/// Only an optimised build has the time for all of them.
fn boards(names: &[&str]) -> Vec<Record> {
    let most = if cfg!(debug_assertions) { thinned(16, 12, 8) } else { 64 };
    let file =
        names.iter().flat_map(|name| read(&format!("othello/{name}.obf"))).collect::<Vec<_>>();
    let records = Reader::new(&file[..]).map(Result::unwrap);
    records.filter(|record| record.start().board().empty().len() <= most).collect()
}

fn real_endgames_get_edaxs_values() {
    let records = boards(&["endgames"]);
    assert!(records.len() >= if cfg!(debug_assertions) { 1200 } else { 3120 });
    for b in backends() {
        // Only the detected back end has the time for the longest.
        let most = match b == AnyBackend::detect() {
            true => 64,
            false if cfg!(debug_assertions) => 8,
            false => 16,
        };
        let mut solver = Solver::new(Solver::DEFAULT_TABLE_BYTES).unwrap().with_backend(b);
        for record in records.iter().filter(|record| record.start().board().empty().len() <= most) {
            let solution = solver.solve(record.start().board(), SolveLimits::NONE).unwrap();
            assert_eq!(Some(solution.value()), record.score(), "{b}: {record}");
        }
    }
}

fn each_move_of_fforum_1_to_39_gets_its_value() {
    let (mut solver, records) =
        (Solver::new(1 << 26).unwrap(), boards(&["fforum-1-19", "fforum-20-39"]));
    assert!(records.len() >= if cfg!(debug_assertions) { 1 } else { 39 });
    #[cfg(feature = "parallel")]
    solver.set_threads(2).unwrap();
    let later = read("othello/fforum-20-39.obf");
    let problem_31 = Reader::new(&later[..]).nth(31 - 20).unwrap().unwrap().start().board();
    for record in records {
        let mut stated = record.scores().to_vec();
        // Problem 31 states -30 for g1. A plain alpha-beta that shares no code with the solver finds -32 too.
        if record.start().board() == problem_31 {
            let g1 = stated.iter_mut().find(|(mv, _)| mv.to_string() == "g1").unwrap();
            assert_eq!(std::mem::replace(&mut g1.1, -32), -30);
        }
        stated.sort_by_key(|&(mv, score)| (-score, mv.index()));
        assert_eq!(
            solver.move_values(record.start().board(), SolveLimits::NONE),
            Ok(stated),
            "{record}"
        );
    }
}
