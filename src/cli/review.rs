//! `noughts review`

use std::path::{Path, PathBuf};

use super::output::show;
use super::shared_flags::Proving;
use crate::error::{Result, usage};
use crate::formats::logs::LogReview;
use crate::game::Board;
use crate::judge::review::GameReview;
use crate::plot;
use crate::report::review as report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Game logs, records (.psq, .sgf, PGN, RIF or a Kaggle episode), or folders of them
    #[arg(value_name = "GAMES.csv", required = true)]
    logs: Vec<PathBuf>,

    /// Of several games, review the one with this number in the log, or else the Nth
    #[arg(long, value_name = "N")]
    game: Option<String>,

    /// Also draw one game's chances of winning into this file
    #[arg(long, value_name = "FILE.png", value_parser = parse_chart)]
    chart: Option<PathBuf>,
    /// The game: WxH or WxHkK with any rule such as -renju; ultimate; 4x4x4; or python:FILE [default: the one that the log or its run names, or 3x3]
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

    /// Likewise how its rows hold games: list, wide, sides, long or replies; for the last two id,
    /// counter, board or ending; cells, columns, row-column, column-row or names; and perhaps o-opens
    #[arg(long, value_name = "WORDS")]
    layout: Option<String>,

    #[command(flatten)]
    proving: Proving,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { logs, game, chart, board, proving, json, .. } = arguments;
    let Arguments { first_cell, moves_column, game_column, mark_column, layout, .. } = arguments;
    let review = LogReview {
        paths: logs,
        board,
        first_cell,
        moves_column,
        game_column,
        mark_column,
        layout,
        budget: proving.budget,
    };
    if let Some(wanted) = game {
        let (game, place) = review.find_game(&wanted)?;
        show(&game, json, |game| report::replay(game, Some(&place)))?;
        return chart.map_or(Ok(()), |path| draw(&game, &path));
    }
    let (summary, failure) = review.summarise()?;
    show(&summary, json, report::summary)?;
    if let Some(path) = chart {
        draw(
            summary
                .game
                .as_ref()
                .ok_or_else(|| usage!("--chart draws one game; choose it with --game"))?,
            &path,
        )?;
    }
    failure.map_or(Ok(()), Err)
}

fn draw(game: &GameReview, path: &Path) -> Result<()> {
    let figure = game.analysis.as_ref().and_then(plot::analysis::figure);
    let why = "the game is proven or has no move, or no built-in network plays it";
    figure
        .ok_or_else(|| usage!("--chart draws estimates, and there are none: {why}"))?
        .save(path, false)
}

fn parse_chart(text: &str) -> Result<PathBuf, &'static str> {
    text.ends_with(".png").then(|| text.into()).ok_or("end its name in .png")
}
