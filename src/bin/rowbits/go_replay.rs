//! Playing a Go record out, with its warnings.

use std::path::Path;

use rowbits::AnyBackend;
use rowbits::records::go::{self, Reader, Record, Replay, ReplayOptions};

use crate::output::{Output, Place, sources};

pub fn replay(
    record: &Record,
    options: ReplayOptions,
    moves: Option<usize>,
    place: &Place,
    output: &Output,
) -> Result<Replay, String> {
    record.warnings().iter().for_each(|warning| output.warn(place, warning));
    let options = moves.map_or(options, |moves| options.stop_after(moves));
    let replay = record.replay(options).map_err(|error| error.to_string())?;
    for warning in replay.warnings() {
        output.warn(place, format_args!("{warning}; played as recorded"));
    }
    Ok(replay)
}

/// A file's first game, played out.
pub fn first_game(
    backend: AnyBackend,
    path: &Path,
    moves: Option<usize>,
    output: &Output,
) -> Result<(Record, Replay), String> {
    let mut sources = sources(path, |path| go::files(path));
    let (file, source) = sources.next().ok_or("there is no game")?;
    let place = Place::new(&file, 1);
    let read = || {
        let mut reader = Reader::new(source.map_err(|error| error.to_string())?);
        let record = reader.next().ok_or("there is no game")?.map_err(|error| error.to_string())?;
        if reader.next().is_some() {
            output.warn(&place, "the file has more games; only this one is used");
        } else if sources.next().is_some() {
            output.warn(&place, "the folder has more games; only this one is used");
        }
        let replay = replay(&record, ReplayOptions::new().backend(backend), moves, &place, output)?;
        Ok((record, replay))
    };
    read().map_err(|error: String| format!("{place}: {error}"))
}
