//! `noughts policy`

use super::output;
use super::shared_flags::PlayerFlags;
use crate::error::Result;
use crate::formats::policy;
use crate::game::Graph;
use crate::judge::tabular_policy::Tabulator;
use crate::stop::Stop;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player
    player: String,

    #[command(flatten)]
    player_flags: PlayerFlags,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { player, player_flags } = arguments;
    let (board, player) = player_flags.player(&player)?;
    let table = Tabulator::new(Graph::of(board)?, Stop::never()).tabulate(&player)?.table;
    policy::write(&table, std::io::stdout().lock()).map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(source) => output::failed(source),
        other => output::failed(std::io::Error::other(format!("{other:?}"))),
    })
}
