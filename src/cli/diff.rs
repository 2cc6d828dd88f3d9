//! `noughts diff`

use super::output::show;
use super::{Rivals, Setup};
use crate::error::Result;
use crate::judge::diff::Diff;
use crate::roster;

#[derive(clap::Args)]
pub struct Arguments {
    /// One player
    a: String,

    /// The other
    b: String,

    /// Draw every shape, and not only those that matter most
    #[arg(long)]
    all: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rivals: Rivals,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { a, b, all, json, rivals, setup } = arguments;
    let (board, players) = roster::players(&[a, b], setup.board, setup.timeout())?;
    let diff = Diff::of([&players[0], &players[1]], &rivals.start(board, &setup)?, board)?;
    show(&diff, json, |diff| crate::report::diff::text(diff, all))
}
