//! The `rowbits` command: arguments and printing only.

#![forbid(unsafe_code)]

mod arguments;
mod draw;
mod go_analyze;
mod go_grids;
mod go_replay;
mod go_result;
mod go_search;
mod othello;
mod othello_solve;
mod othello_solvers;
mod output;
mod work;

use std::{io, process::ExitCode};

use rowbits::{AnyBackend, Backend};
use serde_json::json;

use arguments::{Arguments, Command, GoCommand, OthelloCommand};
use output::{Failure, Output};

fn main() -> ExitCode {
    let arguments = Arguments::read();
    let mut output = Output::new(arguments.json);
    match run(arguments, &mut output) {
        Ok(()) => {}
        // The reader has seen enough, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(Failure::Output(error)) => output.error(format_args!("cannot write: {error}")),
        Err(Failure::Message(message)) => output.error(message),
    }
    if output.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn run(arguments: Arguments, output: &mut Output) -> Result<(), Failure> {
    let backend = match arguments.backend {
        Some(name) => name.parse().map_err(|error| format!("--backend {name}: {error}"))?,
        None => AnyBackend::detect(),
    };
    match arguments.command {
        Command::Info => info(backend, output),
        Command::Go(GoCommand::Analyze(options)) => go_analyze::run(backend, &options, output),
        Command::Go(GoCommand::Perft(options)) => go_search::perft(backend, &options, output),
        Command::Go(GoCommand::Playouts(options)) => go_search::playouts(backend, &options, output),
        Command::Othello(OthelloCommand::Analyze { files }) => {
            othello::analyze(backend, &files, output)
        }
        Command::Othello(OthelloCommand::Solve(options)) => {
            othello_solve::run(backend, options, output)
        }
        Command::Othello(OthelloCommand::Perft { depth }) => othello::perft(backend, depth, output),
        Command::Othello(OthelloCommand::Playouts(batch)) => {
            othello::playouts(backend, &batch, output)
        }
    }
}

fn info(backend: AnyBackend, output: &mut Output) -> Result<(), Failure> {
    let names: Vec<&str> = AnyBackend::available().map(Backend::name).collect();
    let version = env!("CARGO_PKG_VERSION");
    output.report(
        || json!({ "backend": backend.name(), "backends": names, "version": version }),
        || format!("rowbits {version}\nBack end: {backend}\nAvailable: {}", names.join(", ")),
    )
}
