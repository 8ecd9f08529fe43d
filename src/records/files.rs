//! Finding the record files in a folder.

use alloc::format;
use core::iter::FusedIterator;
use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, FilterEntry, IntoIter, WalkDir};

use super::{Error, archives};

/// The record files at a path, each opened, or with the reason why it could not be. It comes from
/// [`go::files`](super::go::files) or [`othello::files`](super::othello::files).
///
/// A file stands for itself, whatever its name. A folder is searched to any depth, in the order of
/// the names, past hidden files and folders. One without a record file gives an error, and so does
/// each archive or compressed file in it that may hold records.
#[derive(Debug)]
pub struct Files {
    entries: FilterEntry<IntoIter, fn(&DirEntry) -> bool>,
    extensions: &'static [&'static str],
    /// The path that was asked for, until something has been yielded.
    unanswered: Option<PathBuf>,
}

impl Files {
    pub(super) fn new(path: &Path, extensions: &'static [&'static str]) -> Self {
        let is_visible: fn(&DirEntry) -> bool =
            |entry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        let entries = walk.into_iter().filter_entry(is_visible);
        Self { entries, extensions, unanswered: Some(path.into()) }
    }
}

fn is_record(entry: &DirEntry, extensions: &[&str]) -> bool {
    if entry.depth() == 0 {
        return !entry.file_type().is_dir();
    }
    entry.file_type().is_file() && has_extension(entry.path(), extensions)
}

/// The error for an archive or a compressed file that was found in a folder.
fn archive_error(entry: &DirEntry, extensions: &[&str]) -> Option<Error> {
    let is_found_file = entry.depth() > 0 && entry.file_type().is_file();
    archives::by_name(entry.path(), extensions).filter(|_| is_found_file)
}

/// Whether an error of the search is worth reporting. A broken link is not, unless it is the path
/// that was asked for, or is named like a record or a folder.
fn may_hide_records(error: &walkdir::Error, extensions: &[&str]) -> bool {
    error.depth() == 0
        || error.io_error().is_none_or(|error| error.kind() != ErrorKind::NotFound)
        || error
            .path()
            .is_none_or(|path| path.extension().is_none() || has_extension(path, extensions))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    extensions.iter().any(|one| extension.eq_ignore_ascii_case(one))
}

impl Iterator for Files {
    type Item = (PathBuf, Result<File, Error>);

    fn next(&mut self) -> Option<Self::Item> {
        let (asked, extensions) = (self.unanswered.take(), self.extensions);
        let found = self.entries.find(|entry| match entry {
            Ok(entry) => is_record(entry, extensions) || archive_error(entry, extensions).is_some(),
            Err(error) => may_hide_records(error, extensions),
        });
        let (path, file) = match found {
            Some(Ok(entry)) => {
                if let Some(error) = archive_error(&entry, extensions) {
                    return Some((entry.into_path(), Err(error)));
                }
                let file = File::open(entry.path());
                (entry.into_path(), file.map_err(|error| format!("cannot open it: {error}")))
            }
            Some(Err(error)) => {
                let cause = error.io_error().map(|error| format!("cannot open it: {error}"));
                let cause = cause.unwrap_or_else(|| "it links to a folder that holds it".into());
                (error.path().map(PathBuf::from).unwrap_or_default(), Err(cause))
            }
            None => (asked?, Err(format!("the folder has no .{} file", extensions.join(" or .")))),
        };
        Some((path, file.map_err(|cause| Error::new(cause).fatal())))
    }
}

impl FusedIterator for Files {}
