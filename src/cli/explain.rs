//! `noughts explain`

use super::output::show;
use super::{Setup, parse_mark};
use crate::error::Result;
use crate::game::{Mark, Position, board_of};
use crate::judge::explanation::Explanation;
use crate::roster::{self, Spec};

#[derive(clap::Args)]
pub struct Arguments {
    /// A picture such as x../.o./..., or the moves so far such as "1 5"
    #[arg(allow_hyphen_values = true)]
    position: String,

    /// The players to ask [default: the rule players and a trained one]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Who moved first [default: X, unless the picture shows that O did]
    #[arg(long, value_name = "x|o", value_parser = parse_mark)]
    opener: Option<Mark>,

    /// The seed of players that search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { position: text, players: mut typed, opener, seed, json, setup } = arguments;
    let board = match setup.board {
        Some(board) => board,
        None => Spec::board_of_any(&typed).or(board_of(&text)).unwrap_or_default(),
    };
    let (position, opener) = match opener {
        Some(opener) => (Position::parse_opened_by(&text, board, opener)?, opener),
        None => Position::parse_any(&text, board)?,
    };
    if typed.is_empty() {
        let strong =
            roster::trained_players(board, 400).pop().unwrap_or("mcts-sharp:5000".to_owned());
        typed = vec!["corners".to_owned(), "forks".to_owned(), strong];
    }
    let (_, players) = roster::players(&typed, Some(board), setup.timeout())?;
    show(
        &Explanation::of(position, opener, &players, seed)?,
        json,
        crate::report::explanation::text,
    )
}
