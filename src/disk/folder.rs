//! An output folder that one process at a time may write.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::atomic::PARTIAL;
use crate::error::{Error, Result};

/// Where new folders go unless they are given a place.
pub const RUNS: &str = "runs";

pub const CONFIG: &str = "config.toml";
pub const MATCHES: &str = "matches.csv";
pub const RANKING: &str = "ranking.csv";
pub const GAMES: &str = "games.csv";
pub const METRICS: &str = "metrics.csv";
pub const SECONDS: &str = "seconds.csv";
pub const MODEL: &str = "model.safetensors";
pub const CHECKPOINT: &str = "checkpoint.bin";
pub const PAGE: &str = "index.html";
const LOCK: &str = ".lock";
/// It lies in a folder until all of a result is there.
const UNFINISHED: &str = ".unfinished";

/// A folder, locked until this is dropped. The system releases the lock however the process ends.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Locks a folder, making it if need be. `None` if another process holds it.
    pub fn try_lock(path: &Path) -> Result<Option<Self>> {
        fs::create_dir_all(path).map_err(Error::io("create the folder", path))?;
        let lock = File::create(path.join(LOCK)).map_err(Error::io("write in", path))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(Error::io("lock", path)(error)),
        }
        remove_partial_files(path)?;
        Ok(Some(Self { path: path.to_owned(), _lock: lock }))
    }

    pub fn lock(path: &Path) -> Result<Self> {
        let busy = "another noughts process is writing this folder; wait for it, or choose another";
        Self::try_lock(path)?.ok_or_else(|| Error::file(path, busy))
    }

    /// Locks a folder that holds nothing yet. `otherwise` tells the user what to do if it does.
    pub fn lock_empty(path: &Path, otherwise: &str) -> Result<Self> {
        let check = || match is_unused(path)? {
            true => Ok(()),
            false => Err(Error::file(path, format!("the folder already holds files; {otherwise}"))),
        };
        // First so as to leave no lock file among a stranger's files, then again in case of a race.
        check()?;
        let folder = Self::lock(path)?;
        check().map(|()| folder)
    }

    /// Like [`lock_empty`](Self::lock_empty), for a result that is of no use until it is
    /// [finished](Self::finish). The `files` of an attempt that never was are replaced.
    pub fn lock_for(path: &Path, files: &[&str], otherwise: &str) -> Result<Self> {
        if !path.join(UNFINISHED).exists() {
            let folder = Self::lock_empty(path, otherwise)?;
            File::create(folder.file(UNFINISHED)).map_err(Error::io("write in", path))?;
            return Ok(folder);
        }
        let folder = Self::lock(path)?;
        for file in files.iter().map(|name| folder.file(name)).filter(|file| file.is_file()) {
            fs::remove_file(&file).map_err(Error::io("replace", &file))?;
        }
        Ok(folder)
    }

    pub fn finish(&self) -> Result<()> {
        fs::remove_file(self.file(UNFINISHED)).map_err(Error::io("tidy", &self.path))
    }

    /// Locks the first of `parent/stem-1`, `parent/stem-2`, … that does not exist yet.
    pub fn lock_numbered(parent: &Path, stem: &str) -> Result<Self> {
        fs::create_dir_all(parent).map_err(Error::io("create the folder", parent))?;
        let mut number = 0;
        loop {
            number += 1;
            let path = parent.join(format!("{stem}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Self::lock(&path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::io("create the folder", &path)(error)),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

/// Those that a process was writing when it was killed. Its folder must be locked.
pub fn remove_partial_files(path: &Path) -> Result<()> {
    for name in names_in(path)?.iter().filter(|name| name.starts_with(PARTIAL)) {
        fs::remove_file(path.join(name)).map_err(Error::io("tidy", path))?;
    }
    Ok(())
}

/// Whether a folder is missing, or holds only what a run killed at its very start leaves behind.
pub fn is_unused(path: &Path) -> Result<bool> {
    let is_leftover =
        |name: &String| name == LOCK || name == UNFINISHED || name.starts_with(PARTIAL);
    Ok(!path.exists() || names_in(path)?.iter().all(is_leftover))
}

pub fn names_in(path: &Path) -> Result<Vec<String>> {
    let name = |entry: fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
    let entries =
        fs::read_dir(path).and_then(|entries| entries.map(|entry| entry.map(name)).collect());
    entries.map_err(Error::io("read the folder", path))
}
