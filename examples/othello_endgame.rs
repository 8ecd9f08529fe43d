//! The exact score of every move of each OBF board in a file or on standard input.
//!
//! `cargo run --release --features records --example othello_endgame -- [FILE]`

use std::{error::Error, fs::File, io, time::Instant};

use rowbits::othello::{SolveLimits, Solver};
use rowbits::records::othello::{Reader, Record};

fn main() -> Result<(), Box<dyn Error>> {
    let source: Box<dyn io::Read> = match std::env::args_os().nth(1) {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin()),
    };
    let mut solver = Solver::new(Solver::DEFAULT_TABLE_BYTES)?;
    let (start, mut confirmed) = (Instant::now(), 0);
    for record in Reader::new(source) {
        let record = record.map_err(|error| error.to_string())?;
        if record.end().board().empty().len() > 40 {
            return Err("over 40 empty squares: that is no endgame".into());
        }
        let scores = solver.move_values(record.end().board(), SolveLimits::NONE)?;
        println!("{}", Record::from_position(record.end(), &scores)?);
        if let Some((mv, score)) = record.scores().iter().find(|stated| !scores.contains(stated)) {
            return Err(format!("the file gives {mv} the score {score}").into());
        }
        confirmed += record.scores().len();
    }
    eprintln!("{confirmed} stated scores confirmed in {:.2?}", start.elapsed());
    Ok(())
}
