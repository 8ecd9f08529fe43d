//! Reports, warnings and errors, for people or as JSON.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::iter;
use std::path::{Path, PathBuf};

use rowbits::records::{self, Files};
use serde_json::{Value, json};

pub enum Failure {
    Message(String),
    Output(io::Error),
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Message(message)
    }
}

pub type Source = Box<dyn Read>;

/// What a path stands for: standard input, or the files that `find` finds there.
pub fn sources(
    path: &Path,
    find: fn(&Path) -> Files,
) -> Box<dyn Iterator<Item = (PathBuf, Result<Source, records::Error>)>> {
    if path.as_os_str() == "-" {
        return Box::new(iter::once((path.into(), Ok(Box::new(io::stdin()) as Source))));
    }
    Box::new(find(path).map(|(path, file)| (path, file.map(|file| Box::new(file) as Source))))
}

/// Each game of each file, or of standard input if there is none. A file that cannot be opened is one bad game.
pub fn games<R, I: Iterator<Item = Result<R, records::Error>>>(
    files: &[PathBuf],
    find: fn(&Path) -> Files,
    read: impl Fn(Source) -> I,
) -> impl Iterator<Item = (Place, Result<R, String>)> {
    let paths =
        files.iter().map(PathBuf::as_path).chain(files.is_empty().then_some(Path::new("-")));
    paths.flat_map(move |path| sources(path, find)).flat_map(move |(path, source)| {
        let (records, unopened) = match source {
            Ok(source) => (Some(read(source)), None),
            Err(error) => (None, Some(Err(error))),
        };
        (1..).zip(records.into_iter().flatten().chain(unopened)).map(move |(game, record)| {
            (Place::new(&path, game), record.map_err(|error| error.to_string()))
        })
    })
}

/// Whether [`games`] would.
pub fn reads_standard_input(files: &[PathBuf]) -> bool {
    files.is_empty() || files.iter().any(|path| path.as_os_str() == "-")
}

/// Text from outside, with its control and direction-changing characters written as JSON escapes.
pub fn printable(text: impl Display) -> String {
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        match character {
            '\0'..='\x1F'
            | '\x7F'..='\u{9F}'
            | '\u{2028}'..='\u{202E}'
            | '\u{2066}'..='\u{2069}' => {
                escaped += &format!("\\u{:04x}", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

/// One game of one file.
pub struct Place {
    file: String,
    game: usize,
}

impl Place {
    pub fn new(path: &Path, game: usize) -> Self {
        Self { file: path.to_string_lossy().into(), game }
    }

    /// A JSON object with `file` and `game`, then the keys of `rest`.
    pub fn json(&self, rest: Value) -> Value {
        let mut object = json!({ "file": self.file, "game": self.game });
        if let (Value::Object(object), Value::Object(rest)) = (&mut object, rest) {
            object.extend(rest);
        }
        object
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let file = if self.file == "-" { "standard input" } else { &self.file };
        write!(f, "{}, game {}", printable(file), self.game)
    }
}

pub struct Output {
    is_json: bool,
    has_reported: bool,
    has_failed: bool,
}

impl Output {
    pub const fn new(is_json: bool) -> Self {
        Self { is_json, has_reported: false, has_failed: false }
    }

    pub const fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Prints one result, with an empty line between two. Colours in `text` are dropped unless it goes to
    /// a terminal.
    pub fn report(
        &mut self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        let gap = if std::mem::replace(&mut self.has_reported, true) { "\n" } else { "" };
        self.report_line(json, || format!("{gap}{}", text()))
    }

    /// [`report`](Self::report) without the empty line.
    pub fn report_line(
        &self,
        json: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<(), Failure> {
        let written = if self.is_json {
            io::stdout().write_all((printable(json()) + "\n").as_bytes())
        } else {
            anstream::stdout().write_all((text() + "\n").as_bytes())
        };
        written.map_err(Failure::Output)
    }

    pub fn warn(&self, place: &Place, message: impl Display) {
        complain(format_args!("warning: {place}: {message}"));
    }

    pub fn error(&mut self, message: impl Display) {
        self.has_failed = true;
        complain(format_args!("error: {message}"));
    }

    /// Hands each game of each file to `analyze`, and reports those that fail without stopping.
    pub fn for_each_game<R, I: Iterator<Item = Result<R, records::Error>>>(
        &mut self,
        files: &[PathBuf],
        find: fn(&Path) -> Files,
        read: impl Fn(Source) -> I,
        mut analyze: impl FnMut(&mut Self, &Place, R) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        for (place, record) in games(files, find, read) {
            match record.map_err(Failure::Message).and_then(|record| analyze(self, &place, record))
            {
                Err(Failure::Message(message)) => self.game_failed(&place, &message)?,
                other => other?,
            }
        }
        Ok(())
    }

    pub fn game_failed(&mut self, place: &Place, message: &str) -> Result<(), Failure> {
        self.error(format_args!("{place}: {message}"));
        if self.is_json {
            self.report(|| place.json(json!({ "error": message })), String::new)?;
        }
        Ok(())
    }
}

fn complain(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(format!("rowbits: {}\n", printable(message)).as_bytes());
}

#[test]
fn a_dash_or_no_file_is_standard_input() {
    let reads =
        |names: &[&str]| reads_standard_input(&Vec::from_iter(names.iter().map(Into::into)));
    assert!(reads(&[]) && reads(&["a.obf", "-"]) && !reads(&["a.obf", "./-"]));
}
