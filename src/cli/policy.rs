//! `noughts policy`

use super::{Setup, output};
use crate::error::Result;
use crate::game::graph::Graph;
use crate::judge::survey::{OnFault, Survey};
use crate::roster;
use crate::search::Stop;
use crate::store::policy_csv;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player
    player: String,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { player, setup } = arguments;
    let (board, player) = roster::player_and_board(&player, setup.board, setup.timeout())?;
    let Survey { table, .. } =
        Survey::announced(&player, Graph::of(board)?, &Stop::new(), OnFault::Fail)?;
    policy_csv::write(&table, std::io::stdout().lock()).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(source) => output::failed(source),
        other => output::failed(std::io::Error::other(format!("{other:?}"))),
    })
}
