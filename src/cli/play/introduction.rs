//! Who the opponent is, so that nobody takes a built-in model for their own.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::cli::output::{path_word, program};
use crate::disk::folder::{MODEL, RUNS};
use crate::game::Board;
use crate::run::saved;
use crate::spec;
use crate::wording::excerpt;

pub fn of_chosen(name: &str) -> String {
    format!("{} {}.", excerpt(spec::label_of(name)), spec::describe(name))
}

/// For the opponent that a person gets who names none. They may have named a `board`.
pub fn of_usual(name: &str, board: Option<Board>) -> String {
    let yours = match latest_run(board) {
        Some(run) => format!("To play your latest run: {} play {}", program(), path_word(&run)),
        None => "For an easier game, add --level easy.".to_owned(),
    };
    format!("{name} is a built-in player, not your own. {yours}")
}

fn latest_run(board: Option<Board>) -> Option<PathBuf> {
    let runs = Path::new(RUNS).read_dir().ok()?.flatten().map(|entry| entry.path());
    let dated =
        runs.filter_map(|run| Some((run.join(MODEL).metadata().ok()?.modified().ok()?, run)));
    let board_of = |run: &Path| Some(saved::settings(&saved::config(run).ok()?).ok()?.board);
    dated.sorted().rev().map(|(_, run)| run).find(|run| board.is_none() || board_of(run) == board)
}
