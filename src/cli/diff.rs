//! `noughts diff`

use super::output::show;
use super::shared_flags::Judging;
use crate::error::{Result, usage};
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// One player
    a: String,

    /// The other
    b: String,

    /// Draw every difference, and not only those that matter most
    #[arg(long)]
    all: bool,

    /// Compare them in this many sampled positions, as on any large game [default: 1000, or 200 if either searches]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(2..=100_000))]
    positions: Option<u64>,

    /// The seed of that sample
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    judging: Judging,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { a, b, all, positions, seed, judging } = arguments;
    let (board, players) = judging.player_flags.players(&[a, b])?;
    let [a, b] = [&players[0], &players[1]];
    let mut inquiry = judging.inquiry(board)?;
    inquiry.seed = seed;

    let Some(positions) = positions.or(inquiry.usual_sample(a, b)) else {
        let diff = inquiry.differences(a, b)?;
        return show(&diff, judging.json, |diff| report::diff::text(diff, all));
    };
    if !judging.rivals.is_empty() {
        return Err(usage!(
            "a sampled diff weighs no traps, so it has no use for --rival; leave it out"
        ));
    }
    let diff = inquiry.sampled_differences(a, b, positions)?;
    show(&diff, judging.json, |diff| report::sampled_diff::text(diff, all))
}
