//! Whole-file reads with a size limit, and writes that either happen completely or not at all.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use crate::error::{Error, Result};

/// The start of a file's name until it is complete.
pub const PARTIAL: &str = ".partial-";

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || {
        let mut builder = tempfile::Builder::new();
        // Temporary files are private by default, but this one is about to be an ordinary file.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        // Otherwise the error for a missing folder names the temporary file.
        folder.metadata()?;
        let mut file = builder.prefix(PARTIAL).tempfile_in(folder)?;
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_data()?;
        file.persist(path)?;
        // The new name is on the disk only once its folder is. Not every system can sync one.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    };
    attempt().map_err(Error::io("write", path))
}

/// Reads a file of at most `megabytes`.
pub fn read(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    let too_large = || Error::file(path, format!("it is over the limit of {megabytes} MB"));
    let file = File::open(path).map_err(Error::io("read", path))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > limit) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(Error::io("read", path))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}
