//! A folder of submissions: a player for each file, and work on several of them at once.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;

use crate::disk::folder::names_in;
use crate::error::{Error, Result};
use crate::parallel::{self, lock};
use crate::progress;
use crate::spec::{is_self, split_function, split_label};

/// Deep enough for a folder for each student, with their own folder unpacked in it.
const DEEPEST: usize = 2;

/// The names, with `LABEL=python:FILE` for each submission in place of `python:FOLDER`.
pub fn expand(names: &[String]) -> Result<Vec<String>> {
    let mut expanded = Vec::new();
    for name in names {
        let (label, player) = split_label(name);
        let (prefix, rest) = player.split_once(':').unwrap_or_default();
        let (folder, function) = split_function(rest);
        if !(prefix.eq_ignore_ascii_case("python") && Path::new(folder).is_dir()) {
            expanded.push(name.clone());
            continue;
        }
        let (folder, function) =
            (Path::new(folder), function.map(|name| format!(":{name}")).unwrap_or_default());
        let (files, others): (Vec<_>, Vec<_>) =
            files_in(folder, Path::new(""))?.into_iter().partition(|file| is_python(file));
        if files.is_empty() {
            return Err(Error::file(
                folder,
                "it has no .py file and no notebook; unpack any archives first",
            ));
        } else if !others.is_empty() {
            progress::note(format!(
                "These are not Python, so they are left out: {}",
                others.iter().map(|file| file.display()).join(", ")
            ));
        }
        let stems = files.iter().map(|file| label_for(&file.with_extension(""))).collect_vec();
        for (file, stem) in files.iter().zip(&stems) {
            let is_taken = is_self(stem)
                || stems.iter().filter(|other| *other == stem).count() > 1
                || names.contains(stem);
            let own = if is_taken { label_for(file) } else { stem.clone() };
            expanded.push(format!(
                "{}=python:{}{function}",
                label.into_iter().chain([own.as_str()]).join("-"),
                folder.join(file).display()
            ));
        }
    }
    Ok(expanded)
}

/// The paths from `root` of the files in one of its folders, without those that tools leave behind.
fn files_in(root: &Path, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for name in names_in(&root.join(folder))?.into_iter().sorted_by_key(|name| name.to_lowercase())
    {
        let path = folder.join(&name);
        if name.starts_with('.')
            || name.starts_with("__")
            || root.join(&path).join("pyvenv.cfg").exists()
        {
            continue;
        } else if root.join(&path).is_dir() && path.components().count() <= DEEPEST {
            files.extend(files_in(root, &path)?);
        } else {
            files.push(path);
        }
    }
    Ok(files)
}

fn is_python(file: &Path) -> bool {
    file.extension().is_some_and(|ending| {
        ending.eq_ignore_ascii_case("py") || ending.eq_ignore_ascii_case("ipynb")
    })
}

fn label_for(file: &Path) -> String {
    file.to_string_lossy().replace(['/', '\\', ':', '='], "-")
}

/// The result of `work` on each item, in order, with one at a time for each core or else only one.
/// The work mostly waits for a program, so it stays out of the pool that does the judging.
pub fn each<T: Send, U: Send>(
    items: Vec<T>,
    on_every_core: bool,
    work: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let (waiting, done) = (Mutex::new(items.into_iter().enumerate()), Mutex::new(Vec::new()));
    let next = || lock(&waiting).next();
    std::thread::scope(|scope| {
        for _ in 0..if on_every_core { parallel::current_num_threads() } else { 1 } {
            scope.spawn(|| {
                while let Some((place, item)) = next() {
                    let result = work(item);
                    lock(&done).push((place, result));
                }
            });
        }
    });
    let done = std::mem::take(&mut *lock(&done));
    done.into_iter().sorted_by_key(|&(place, _)| place).map(|(_, result)| result).collect()
}
