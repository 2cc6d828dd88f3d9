//! `noughts diff`

use super::Judging;
use super::output::show;
use crate::error::Result;
use crate::judge::compare::Diff;
use crate::stop::Stop;

#[derive(clap::Args)]
pub struct Arguments {
    /// One player
    a: String,

    /// The other
    b: String,

    /// Draw every shape, and not only those that matter most
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    judging: Judging,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { a, b, all, judging } = arguments;

    let (board, players) = judging.player_flags.players(&[a, b])?;
    let rivals = judging.start_rivals(board)?;
    let diff = Diff::of([&players[0], &players[1]], &rivals, board, Stop::never())?;
    show(&diff, judging.json, |diff| crate::report::diff::text(diff, all))
}
