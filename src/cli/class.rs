//! Naming a player for each file in a folder of submissions.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::shared_flags::PlayerFlags;
use crate::error::Result;
use crate::formats::{calls, submissions};
use crate::game::Board;
use crate::spec::{self, PlayerSpec, is_self, label_of, split_function, split_label};
use crate::wording::unknown;

/// A player's name, and what was made of it.
pub type NamedSpec = (String, Result<PlayerSpec>);

/// Like [`spec::specs`], with `LABEL=python:FILE` for each submission in place of `python:FOLDER`.
pub fn specs(typed: &[String], flags: &PlayerFlags) -> Result<(Board, Vec<NamedSpec>)> {
    let mut names = Vec::new();
    let mut own_parts = Vec::new();
    for name in typed {
        let students = students(name, typed)?;
        for (name, own_part) in students.unwrap_or(vec![(name.clone(), None)]) {
            names.push(name);
            own_parts.push(own_part);
        }
    }
    let is_class = own_parts.iter().any(Option::is_some);
    let (board, mut specs) = spec::specs(&names, flags.board, Board::default())?;
    for (spec, own_part) in specs.iter_mut().zip(own_parts) {
        if let Ok(PlayerSpec::Submission(file)) = spec {
            file.own_part = own_part;
        }
    }
    let all = names.into_iter().zip(specs).collect_vec();
    if let Some(path) = flags.calling.calls.as_deref().filter(|_| is_class) {
        check_names_in(path, &all)?;
    }
    Ok((board, all))
}

/// A slip in a name would leave that student with the line of the class.
fn check_names_in(path: &Path, players: &[NamedSpec]) -> Result<()> {
    let labels = players.iter().map(|(name, _)| label_of(name)).collect_vec();
    for own in calls::load(path)? {
        let is_named = |(name, spec): &NamedSpec| match spec {
            Ok(PlayerSpec::Submission(file)) => own.is_for(label_of(name), &file.path),
            _ => false,
        };
        if !players.iter().any(is_named) {
            return Err(own.entry.error(unknown("student", &own.entry.key, &labels)));
        }
    }
    Ok(())
}

/// A submission's name as a player, and the file or folder that is its student's own.
type ClassMember = (String, Option<PathBuf>);

/// Those of the folder that a name points to, if it points to one.
fn students(name: &str, all_names: &[String]) -> Result<Option<Vec<ClassMember>>> {
    let (label, player) = split_label(name);
    let (prefix, rest) = player.split_once(':').unwrap_or_default();
    let (folder, function) = split_function(rest);
    let folder = Path::new(folder);
    if !(prefix.eq_ignore_ascii_case("python") && folder.is_dir()) {
        return Ok(None);
    }
    let function = function.map(|name| format!(":{name}")).unwrap_or_default();
    let files = submissions::files_in(folder)?;
    let stems = files.iter().map(|file| label_for(&file.with_extension(""))).collect_vec();
    let student = |(file, stem): (&PathBuf, &String)| {
        let is_taken = is_self(stem)
            || stems.iter().filter(|other| *other == stem).count() > 1
            || all_names.contains(stem);
        let own = if is_taken { label_for(file) } else { stem.clone() };
        let label = label.into_iter().chain([own.as_str()]).join("-");
        let name = format!("{label}=python:{}{function}", folder.join(file).display());
        (name, file.iter().next().map(|first| folder.join(first)))
    };
    Ok(Some(files.iter().zip(&stems).map(student).collect()))
}

fn label_for(file: &Path) -> String {
    file.to_string_lossy().replace(['/', '\\', ':', '='], "-")
}
