//! The submissions in a class's folder.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};
use crate::progress;

/// Deep enough for a folder for each student, with their own folder unpacked in it.
const DEEPEST: usize = 3;

/// The Python files and notebooks, by their paths from the `folder`. Any other files are reported on
/// standard error.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let by_name = |entry: &DirEntry| entry.file_name().to_string_lossy().to_lowercase();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(DEEPEST);
    let mut files = Vec::new();
    let mut others = Vec::new();
    for entry in
        walk.sort_by_key(by_name).into_iter().filter_entry(|entry| !is_left_by_a_tool(entry))
    {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() && entry.depth() < DEEPEST => continue,
            Ok(entry) => entry.into_path(),
            // A broken link is one student's fault, which shows when the file is read.
            Err(error) => match error.path().filter(|path| path.is_symlink()) {
                Some(link) => link.to_owned(),
                None => return Err(Error::io("read the folder", folder)(error.into())),
            },
        };
        let list = if is_python(&path) { &mut files } else { &mut others };
        list.push(path.strip_prefix(folder).unwrap_or(&path).to_owned());
    }
    if files.is_empty() {
        return Err(Error::file(
            folder,
            "it has no .py file and no notebook; unpack any archives first",
        ));
    }
    if !others.is_empty() {
        let others = others.iter().map(|file| file.display()).join(", ");
        progress::note(format!("These are not Python, so they get no mark: {others}"));
    }
    Ok(files)
}

fn is_left_by_a_tool(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name.starts_with("__") || entry.path().join("pyvenv.cfg").exists()
}

fn is_python(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("py") || ending.eq_ignore_ascii_case("ipynb")
}
