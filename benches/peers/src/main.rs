//! Prints one line a job: its name, the baseline, our ns, the baseline's ns, and their ratio.
//!
//! An argument keeps only the jobs whose names start with it, and `--only=JOB,JOB` only those that
//! it lists. `--backend=NAME` replaces the detected back end in the jobs that take one.
//! `docs/performance.md` has the method.

#[path = "../../support/fastest.rs"]
mod fastest;
#[path = "../../support/games.rs"]
mod games;
mod go_chains;
mod go_moves;
mod go_networks;
mod go_queries;
mod go_records;
mod go_tactics;
mod libego;
#[path = "../../support/mailbox.rs"]
mod mailbox;
mod othello_jobs;
mod othello_patterns;
mod othello_solver;
mod plain_solver;
mod search_jobs;
#[path = "../../support/searches.rs"]
mod searches;
mod timing;

use std::process::ExitCode;

use rowbits::go::Game;
use rowbits::{AnyBackend, Backend, Task};

use timing::Jobs;

/// Go games: whole, and cut after move 150.
struct GoInputs {
    whole: Vec<Game>,
    mid: Vec<Game>,
}

struct Everything<'a>(&'a Jobs);

impl Task for Everything<'_> {
    type Output = ();

    fn run<B: Backend>(self, b: B) {
        let all = games::go_games();
        let go =
            GoInputs { whole: games::cut(&all, None, 400), mid: games::cut(&all, Some(150), 400) };
        go_queries::run(b, self.0, &go);
        go_moves::run(b, self.0, &go);
        go_chains::run(b, self.0, &go);
        othello_jobs::run(b, self.0);
        othello_patterns::run(b, self.0, &go);
        othello_solver::run(b, self.0);
        go_tactics::run(b, self.0, &go);
        go_records::run(b, self.0, &go);
        go_networks::run(b, self.0, &go);
        search_jobs::run(b, self.0, &go);
    }
}

fn main() -> ExitCode {
    let named = std::env::args().find_map(|argument| {
        argument.strip_prefix("--backend=").map(|name| name.parse().expect("a back end"))
    });
    let jobs = Jobs::default();
    named.unwrap_or_else(AnyBackend::detect).dispatch(Everything(&jobs));
    if jobs.none_ran() {
        eprintln!("no job has that prefix");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
