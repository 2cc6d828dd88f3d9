//! `noughts diff`

use super::output::show;
use super::shared_flags::Judging;
use crate::error::Result;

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
    let diff = judging.inquiry(board)?.differences(&players[0], &players[1])?;
    show(&diff, judging.json, |diff| crate::report::diff::text(diff, all))
}
