//! `noughts distil`

use std::path::PathBuf;

use super::output::show;
use super::shared_flags::Judging;
use crate::disk::atomic;
use crate::error::{Error, Result, usage};
use crate::progress;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player
    player: String,

    /// Cover every position, and not only those that the player can reach
    #[arg(long)]
    all: bool,

    /// Save the card in a new file, which is then a player
    #[arg(long, value_name = "FILE.toml")]
    out: Option<PathBuf>,

    #[command(flatten)]
    judging: Judging,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { player, all, out, judging } = arguments;

    match &out {
        Some(out) if out.exists() => {
            return Err(Error::file(out, "it exists already; choose a new --out"));
        }
        Some(out) if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml")) => {
            return Err(usage!("a card's name ends in .toml, as in --out card.toml"));
        }
        _ => {}
    }
    let (board, player) = judging.player_flags.player(&player)?;
    let distilled = judging.inquiry(board)?.distilled(&player, all)?;
    if let Some(out) = &out {
        atomic::write(out, crate::formats::card::text(&distilled.card).as_bytes())?;
        progress::note(format!("The card is {}", out.display()));
    }
    show(&distilled, judging.json, crate::report::distil::text)
}
