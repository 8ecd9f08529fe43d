//! Real records, and values from other programs. `ROWBITS_CORPUS` names the folder.

mod katago;
#[path = "../networks/katago_outputs.rs"]
mod katago_outputs;
mod positions;
mod records;
mod solver;
#[path = "../support/mod.rs"]
mod support;

use std::{fs, path::PathBuf};

use libtest_mimic::{Arguments, Trial};

/// Without a corpus the tests show as ignored. Deciding that at run time spares a rebuild.
fn main() {
    let is_missing = std::env::var_os("ROWBITS_CORPUS").is_none();
    let trial = |&(name, test): &Test| {
        let run = move || {
            test();
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(is_missing)
    };
    let trials = [katago::TESTS, positions::TESTS, records::TESTS, solver::TESTS]
        .concat()
        .iter()
        .map(trial)
        .collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

type Test = (&'static str, fn());

macro_rules! tests {
    ($($name:ident),* $(,)?) => {
        pub const TESTS: &[$crate::Test] = &[$((stringify!($name), $name)),*];
    };
}
use tests;

fn read(name: &str) -> Vec<u8> {
    let path =
        PathBuf::from(std::env::var_os("ROWBITS_CORPUS").expect("ROWBITS_CORPUS")).join(name);
    fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn table(name: &str) -> Vec<Vec<String>> {
    let text = String::from_utf8(read(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}
