//! The whole state of a run between two games.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::disk::atomic;
use crate::error::{Error, Result};
use crate::judge::metrics::{MetricsTable, Returns};
use crate::random::Rng;

const MAGIC: &[u8] = b"noughts checkpoint\n";
const FORMAT_VERSION: u32 = 3;
const LARGEST_MEGABYTES: u64 = 8192;

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    /// The text of the run's `config.toml`, to notice if that is edited later.
    pub config: String,
    pub games: u64,
    /// The length of the game log. Anything after it was written later, and will be played again.
    pub log_bytes: u64,
    pub rng: Rng,
    /// The evaluations made before game number `games`.
    pub metrics: MetricsTable,
    /// Against each opponent, the games since the last of those. Format 1 did not count them.
    #[serde(default)]
    pub results: Returns,
    /// The model file of the last of those, if the run is rated.
    #[serde(default)]
    pub rated: Option<Vec<u8>>,
    /// The time used so far, if the run goes by the clock.
    #[serde(default)]
    pub seconds: Option<f64>,
}

/// Writes a checkpoint and the learner's own state.
pub fn save(path: &Path, checkpoint: &Checkpoint, learner: &[u8]) -> Result<()> {
    let mut bytes = [MAGIC, &FORMAT_VERSION.to_le_bytes()].concat();
    rmp_serde::encode::write(&mut bytes, checkpoint).map_err(|error| Error::file(path, error))?;
    bytes.extend(learner);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    atomic::write(path, &bytes)
}

pub fn load(path: &Path) -> Result<(Checkpoint, Vec<u8>)> {
    let bytes = atomic::read(path, LARGEST_MEGABYTES)?;
    let header = bytes.strip_prefix(MAGIC).and_then(|rest| rest.split_first_chunk());
    let (&version, rest) = header.ok_or_else(|| damaged(path))?;
    if u32::from_le_bytes(version) > FORMAT_VERSION {
        return Err(Error::file(path, "its format is newer than this program's; upgrade noughts"));
    }
    let (mut body, &checksum) = rest.split_last_chunk().ok_or_else(|| damaged(path))?;
    if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(checksum) {
        return Err(damaged(path));
    }
    let checkpoint = rmp_serde::from_read(&mut body).map_err(|_| damaged(path))?;
    Ok((checkpoint, body.to_vec()))
}

pub fn damaged(path: &Path) -> Error {
    Error::file(path, "it is damaged; repeat the run from its config.toml in a new folder")
}
