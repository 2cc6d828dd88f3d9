//! `noughts audit`

use super::Setup;
use super::output::show;
use crate::error::Result;
use crate::judge::assessment::Assessment;
use crate::roster;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player
    player: String,

    /// A player to be scored against, beside the ceiling; repeat it for more
    #[arg(long = "rival", value_name = "PLAYER", default_values = ["corners", "forks", "random"])]
    rivals: Vec<String>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { player, rivals, json, setup } = arguments;
    let (board, player) = roster::player_and_board(&player, setup.board, setup.timeout())?;
    let (_, rivals) = roster::players(&rivals, Some(board), setup.timeout())?;
    show(&Assessment::of(&player, &rivals, board)?, json, crate::report::audit::text)
}
