//! `noughts review`

use std::path::{Path, PathBuf};

use super::output::show;
use crate::error::{Error, Result, usage};
use crate::game::Board;
use crate::import::log_reader::{LogReader, LoggedGame, Notation};
use crate::judge::Solver;
use crate::judge::log_summary::Summariser;
use crate::judge::review::{GameReview, mistakes_in};
use crate::progress;
use crate::run::saved;
use crate::store::folder::GAMES;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game log, or a run folder
    #[arg(value_name = "GAMES.csv")]
    log: PathBuf,

    /// Replay one game with comments: the one with this number in the log, or else the Nth
    #[arg(long, value_name = "N")]
    game: Option<String>,

    /// The board, as WxH or WxHkK [default: that of the log's run, or 3x3]
    #[arg(long)]
    board: Option<Board>,

    /// The number of the top left cell, if the log cannot tell
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    first_cell: Option<u32>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let path = if arguments.log.is_dir() { arguments.log.join(GAMES) } else { arguments.log };
    let board = arguments.board.or_else(|| board_of_run(&path)).unwrap_or_default();
    let mut reader = LogReader::open(&path, Notation { board, first_cell: arguments.first_cell })?;
    if reader.first_cell() == 0 {
        progress::note("The log counts cells from 0. They are shown here counted from 1.");
    }

    if let Some(wanted) = &arguments.game {
        let game = find(reader, wanted)?
            .ok_or_else(|| usage!("{} has no game {wanted}", path.display()))?;
        let refuse = |why| Error::file(&path, format!("line {}: {why}", game.line));
        let result = game.end.map_err(refuse)?.outcome();
        let mistakes =
            mistakes_in(Solver::if_possible(board).as_ref(), board, &game.moves).collect();
        let [x, o] = game.names.0;
        let review =
            GameReview { line: game.line, board, x, o, moves: game.moves, result, mistakes };
        return show(&review, arguments.json, crate::report::review::replay);
    }

    let mut summary = Summariser::new(board);
    while let Some(game) = reader.next_game()? {
        match game.end {
            Ok(end) => summary.add(&game.names, &game.moves, end.outcome()),
            Err(why) => {
                progress::note(format!("{}: line {}: {why}", path.display(), game.line));
                summary.add_invalid(game.line, why);
            }
        }
    }
    let summary = summary.finish();
    if 2 * summary.invalid > summary.results.games {
        progress::note(format!(
            "Most games are illegal on {board}. If they were played on another board, pass --board."
        ));
    }
    show(&summary, arguments.json, crate::report::review::summary)
}

fn board_of_run(log: &Path) -> Option<Board> {
    let folder = log.parent().filter(|_| log.ends_with(GAMES))?;
    Some(saved::settings(&saved::config(folder).ok()?).ok()?.board)
}

/// The game with this id, or in a log that does not number its games, at this place.
fn find(mut reader: LogReader, wanted: &str) -> Result<Option<LoggedGame>> {
    let mut place = 0u64;
    while let Some(game) = reader.next_game()? {
        place += 1;
        if game.id == wanted || (game.id.parse::<u64>().is_err() && wanted.parse() == Ok(place)) {
            return Ok(Some(game));
        }
    }
    Ok(None)
}
