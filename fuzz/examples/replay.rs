//! Runs the saved inputs of the equivalence targets without libFuzzer, so on any target.
//!
//! Usage: `replay BACKEND CORPUS_DIR [MOST]`. Calls without `_with` use `BACKEND`, and it fails if
//! that does not run here. For a slow emulator, `MOST` limits the inputs of each target, to a tenth
//! for the searches, and leaves only `scalar` to compare with.

use std::{error::Error, fs, path::Path};

use rowbits::{AnyBackend, Backend};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let (backend, corpus, most) = match &arguments[..] {
        [_, backend, corpus] => (backend.as_str(), corpus, usize::MAX),
        [_, backend, corpus, most] => (backend.as_str(), corpus, most.parse()?),
        _ => return Err("usage: replay BACKEND CORPUS_DIR [MOST]".into()),
    };
    AnyBackend::force(Some(backend.parse()?));
    assert_eq!(AnyBackend::detect().name(), backend);
    if most < usize::MAX {
        _ = rowbits_fuzz::BACKENDS.set(vec!["scalar".parse()?, AnyBackend::detect()]);
    }
    let go: fn(&[u8]) = rowbits_fuzz::go_operations;
    for (name, check) in [
        ("go_operations", go),
        ("othello_operations", rowbits_fuzz::othello_operations),
        ("tracked", rowbits_fuzz::tracked),
        ("priors", rowbits_fuzz::priors),
        ("go_search", rowbits_fuzz::go_search),
        ("othello_search", rowbits_fuzz::othello_search),
    ] {
        let entries = fs::read_dir(Path::new(corpus).join(name))?;
        let mut paths =
            entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        // The names are hashes, so the first are a fair sample.
        paths.sort();
        // A search's input is dozens of rounds.
        let most = if name.ends_with("_search") { most.div_ceil(10) } else { most };
        let chosen = &paths[..most.min(paths.len())];
        assert!(!chosen.is_empty(), "{name} has no inputs");
        for path in chosen {
            let input = fs::read(path)?;
            std::panic::catch_unwind(|| check(&input)).map_err(|_| path.display().to_string())?;
        }
        println!("{name}: {} of {} inputs agree on {backend}", chosen.len(), paths.len());
    }
    Ok(())
}
