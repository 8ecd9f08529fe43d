//! Runs the saved inputs of the equivalence targets without libFuzzer, so on any target.
//!
//! Usage: `replay BACKEND CORPUS_DIR`. It fails unless `BACKEND` is the fastest here.

use std::{error::Error, fs, path::Path};

use rowbits::{AnyBackend, Backend};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, backend, corpus] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: replay BACKEND CORPUS_DIR".into());
    };
    assert_eq!(AnyBackend::detect().name(), backend);
    let go: fn(&[u8]) = rowbits_fuzz::go_operations;
    for (name, check) in [
        ("go_operations", go),
        ("othello_operations", rowbits_fuzz::othello_operations),
        ("tracked", rowbits_fuzz::tracked),
    ] {
        let mut inputs = 0;
        for entry in fs::read_dir(Path::new(corpus).join(name))? {
            check(&fs::read(entry?.path())?);
            inputs += 1;
        }
        assert!(inputs > 0, "{name} has no inputs");
        println!("{name}: {inputs} inputs agree on {backend}");
    }
    Ok(())
}
