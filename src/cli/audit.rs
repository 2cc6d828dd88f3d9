//! `noughts audit`

use std::path::PathBuf;

use super::output::show;
use super::{Judging, Proving, fail_with};
use crate::disk::folder::Folder;
use crate::error::Result;
use crate::formats::marks;
use crate::judge::audit::{AuditReport, Auditor, Class, HuntLimits};
use crate::report::audit;
use crate::search::Stop;
use crate::{progress, spec};

#[derive(clap::Args)]
pub struct Arguments {
    /// The player, or several for a table with a row for each
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,

    /// Save the table as CSV in a new folder, with each player's full audit
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The seed with which a player that searches begins each move
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    proving: Proving,

    #[command(flatten)]
    judging: Judging,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { players: names, out, seed, proving, judging } = arguments;

    let (board, specs) = spec::specs(&names, judging.player_flags.board, Default::default())?;
    let limits = HuntLimits::time(proving.budget, seed, Stop::never());
    let auditor = Auditor::new(board, || judging.start_rivals(board), limits)?;
    let folder = out.map(|out| Folder::lock_empty(&out, "choose a new --out")).transpose()?;
    let mut class = Class { players: Vec::new() };
    // One at a time, so that no program's time depends on the others.
    for (name, spec) in names.iter().zip(specs) {
        let report = spec.and_then(|spec| {
            auditor.audit(&spec.start(name, board, judging.player_flags.timeout())?)
        });
        let player = spec::label_of(name).to_owned();
        class.players.push(match report {
            Ok(report) => report,
            Err(error) if names.len() == 1 => return Err(error),
            Err(error) => AuditReport::Absent { error: format!("{player}: {error}"), player },
        });
    }
    if let Some(folder) = &folder {
        marks::save(&class, folder)?;
        progress::note(format!("Files are in {}", folder.path().display()));
    }
    match &class.players[..] {
        [only] => show(only, judging.json, audit::report_text)?,
        _ => show(&class, judging.json, crate::report::class::text)?,
    }
    fail_with(class.players.iter().filter_map(AuditReport::error))
}
