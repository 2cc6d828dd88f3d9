//! `noughts review`

use std::path::{Path, PathBuf};

use super::Proving;
use super::output::show;
use crate::disk::folder::GAMES;
use crate::error::{Error, Result, usage};
use crate::formats::logs::LogReader;
use crate::game::Board;
use crate::judge::review::{GameReview, LogSummariser};
use crate::progress;
use crate::run::saved;
use crate::settings::LogHints;

#[derive(clap::Args)]
pub struct Arguments {
    /// The game log, a run folder, or a gomoku record (.psq or .sgf)
    #[arg(value_name = "GAMES.csv")]
    log: PathBuf,

    /// Replay one game with comments: the one with this number in the log, or else the Nth
    #[arg(long, value_name = "N")]
    game: Option<String>,

    /// The board, as WxH or WxHkK [default: that of the record or of the log's run, or 3x3]
    #[arg(long)]
    board: Option<Board>,

    /// The number of the top left cell, if the log cannot tell
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u32).range(0..=1))]
    first_cell: Option<u32>,

    /// The name or number of the column with the moves, if the log cannot tell; or of several,
    /// such as row,col
    #[arg(long, value_name = "COLUMN")]
    moves_column: Option<String>,

    /// Likewise the column that tells games apart
    #[arg(long, value_name = "COLUMN")]
    game_column: Option<String>,

    /// Likewise the column that says whose move it is, or who opened
    #[arg(long, value_name = "COLUMN")]
    mark_column: Option<String>,

    #[command(flatten)]
    proving: Proving,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { log, game, board, proving, json, .. } = arguments;
    let Arguments { first_cell, moves_column, game_column, mark_column, .. } = arguments;
    let path = if log.is_dir() { log.join(GAMES) } else { log };

    let hints = LogHints { first_cell, moves_column, game_column, mark_column };
    let reader = LogReader::open(&path, board.or_else(|| board_of_run(&path)), &hints)?;
    let Some(wanted) = game else {
        let mut summary = LogSummariser::new(reader.board());
        reader.read_aloud(|logged| match logged.game {
            Ok(game) => summary.add(&game, logged.opener, &logged.names),
            Err(why) => summary.add_invalid(logged.line, why),
        })?;
        return show(&summary.finish(proving.budget), json, crate::report::review::summary);
    };
    progress::note(reader.description());
    // In a log that does not number its games, a number is a place.
    let is_it = |id: &str, place: u64| {
        id == wanted || (id.parse::<u64>().is_err() && wanted.parse() == Ok(place))
    };
    let mut games = reader.games()?.zip(1..);
    let logged =
        games.find(|(game, place)| game.as_ref().map_or(true, |game| is_it(&game.id, *place)));
    let logged = logged
        .map(|(game, _)| game)
        .transpose()?
        .ok_or_else(|| usage!("{} has no game {wanted}", path.display()))?;
    let place = reader.place(&logged);
    let game = logged.game.map_err(|why| Error::file(&path, format!("{place}: {why}")))?;
    let review = GameReview::of(&game, logged.opener, logged.names, logged.line, proving.budget);
    show(&review, json, |review| crate::report::review::replay(review, &place))
}

fn board_of_run(log: &Path) -> Option<Board> {
    let folder = log.parent().filter(|_| log.ends_with(GAMES))?;
    Some(saved::settings(&saved::config(folder).ok()?).ok()?.board)
}
