//! `noughts review`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{say, say_json};
use crate::error::{Error, Result, excerpt, usage};
use crate::game::{Board, Mark, Outcome};
use crate::import::log_reader::{LogReader, LoggedGame, Notation};
use crate::judge::review::{Mistake, mistakes_in};
use crate::judge::{MistakeKind, Solver};
use crate::progress;
use crate::report::boards;
use crate::report::log_summary::LogSummary;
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
    let solver = Solver::if_possible(board);
    if let Some(wanted) = &arguments.game {
        let game = find(reader, wanted)?
            .ok_or_else(|| usage!("{} has no game {wanted}", path.display()))?;
        let end = game
            .end
            .as_ref()
            .map_err(|why| Error::file(&path, format!("line {}: {why}", game.line)))?;
        let mistakes: Vec<Mistake> = mistakes_in(solver.as_ref(), board, &game.moves).collect();
        return if arguments.json {
            print_json(&game, end.outcome(), &mistakes)
        } else {
            print_replay(&game, board, end.outcome(), &mistakes)
        };
    }

    let mut summary = LogSummary::default();
    while let Some(game) = reader.next_game()? {
        match game.end {
            Ok(end) => summary.add(
                &game.names,
                &game.moves,
                end.outcome(),
                mistakes_in(solver.as_ref(), board, &game.moves),
            ),
            Err(why) => {
                progress::note(format!("{}: line {}: {why}", path.display(), game.line));
                summary.add_invalid(game.line, why);
            }
        }
    }
    if summary.is_mostly_invalid() {
        progress::note(format!(
            "Most games are illegal on {board}. If they were played on another board, pass --board."
        ));
    }
    let kinds = if solver.is_some() {
        &MistakeKind::ALL[..]
    } else {
        &[MistakeKind::MissedWin, MistakeKind::MissedBlock]
    };
    if arguments.json {
        say_json(&summary.json(board, kinds))
    } else {
        say(summary.text(board, kinds))
    }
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

fn print_replay(
    game: &LoggedGame,
    board: Board,
    outcome: Option<Outcome>,
    mistakes: &[Mistake],
) -> Result<()> {
    let [x, o] = Mark::BOTH.map(|seat| match game.names[seat].as_str() {
        "" => seat.to_string(),
        name => format!("{} ({seat})", excerpt(name)),
    });
    let result = outcome.map_or("unfinished".to_owned(), |outcome| outcome.to_string());
    say(format!(
        "Line {}: {x} against {o}: {result}.\n\n{}\n",
        game.line,
        boards::game(board, &game.moves)
    ))?;
    for mistake in mistakes {
        let name = |cell| board.cell_name(cell);
        say(format!(
            "Move {}, {} plays {}: {}.",
            mistake.ply + 1,
            mistake.position.turn(),
            name(mistake.played),
            boards::comment(mistake, name)
        ))?;
    }
    if mistakes.is_empty() { say("No mistake was found.") } else { Ok(()) }
}

fn print_json(game: &LoggedGame, outcome: Option<Outcome>, mistakes: &[Mistake]) -> Result<()> {
    let mistake = |mistake: &Mistake| {
        let right: Vec<_> = mistake.right.iter().collect();
        json!({ "move": mistake.ply + 1, "seat": mistake.position.turn(), "played": mistake.played, "kind": mistake.kind, "right": right })
    };
    say_json(&json!({
        "line": game.line,
        "x": game.names[Mark::X],
        "o": game.names[Mark::O],
        "moves": game.moves,
        "result": outcome.map(Outcome::word),
        "mistakes": mistakes.iter().map(mistake).collect::<Vec<_>>(),
    }))
}
