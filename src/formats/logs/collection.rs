//! The logs that a folder holds.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::disk::folder::{CONFIG, GAMES, MATCHES};
use crate::error::{Error, Result};
use crate::progress;
use crate::records;
use crate::wording::counted;

/// The endings of logs. A folder's files of the first of these kinds that it has are its logs, as
/// an archive of records also has its standings in tables and text.
const KINDS: [&[&str]; 3] = [&records::ENDINGS, &["csv", "tsv", "json", "jsonl"], &["txt"]];

/// A file itself, a run folder's log, or the logs in and below any other folder in order of name.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(logs_and_others(path)?.0)
}

/// The same, and says on standard error if it passes over files that could be logs too.
pub fn files_aloud(path: &Path) -> Result<Vec<PathBuf>> {
    let (logs, others) = logs_and_others(path)?;
    if let Some(first) = others.first() {
        let others = counted(others.len(), "file");
        let first = first.display();
        progress::note(format!(
            "Passed over {others} of another kind than the rest, such as {first}. Name one to have it read."
        ));
    }
    Ok(logs)
}

fn logs_and_others(path: &Path) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    if !path.is_dir() {
        return Ok((vec![path.to_owned()], Vec::new()));
    }
    let files = all_files(path)?;
    let of_kind = |endings: &[&str]| {
        let is_listed = |own: &OsStr| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending));
        files.iter().filter(|file| file.extension().is_some_and(is_listed)).cloned().collect_vec()
    };
    let mut kinds = KINDS.into_iter().map(of_kind);
    let logs = kinds.find(|logs| !logs.is_empty()).ok_or_else(|| {
        let endings = KINDS.concat().join(", .");
        let problem =
            format!("it holds no game log, such as {GAMES} or a file that ends in .{endings}");
        Error::file(path, problem)
    })?;
    Ok((logs, kinds.concat()))
}

fn all_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_hidden = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut walk = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_hidden(entry));
    let mut files = Vec::new();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(|error| Error::io("read", folder)(error.into()))?;
        let path = entry.path();
        if entry.depth() > 0 && !entry.file_type().is_dir() {
            files.push(entry.into_path());
        } else if [CONFIG, MATCHES].iter().any(|ours| path.join(ours).exists()) {
            // Our own folders have other tables beside their log.
            files.extend(Some(path.join(GAMES)).filter(|log| log.exists()));
            walk.skip_current_dir();
        }
    }
    Ok(files)
}
