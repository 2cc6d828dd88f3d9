//! `noughts audit`

use std::path::PathBuf;

use super::class;
use super::output::show;
use super::{Judging, Proving, fail_with};
use crate::disk::folder::Folder;
use crate::error::Error;
use crate::error::Result;
use crate::formats::marks;
use crate::judge::audit::{AuditReport, Auditor, Class, HuntLimits};
use crate::report::audit;
use crate::search::Stop;
use crate::spec::PlayerSpec;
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

    let names = class::expand(&names)?;
    let (board, specs) = spec::specs(&names, judging.player_flags.board, Default::default())?;
    let limits = HuntLimits::time(proving.budget, seed, Stop::never());
    let auditor = Auditor::new(board, || judging.start_rivals(board), limits)?;
    let folder = out.map(|out| Folder::lock_empty(&out, "choose a new --out")).transpose()?;
    let audit = |(name, spec): (&String, Result<PlayerSpec>)| {
        let (player, is_submission) = (spec::label_of(name).to_owned(), is_submission(&spec));
        match spec.and_then(|spec| {
            auditor.audit(&spec.start(name, board, judging.player_flags.timeout())?)
        }) {
            Ok(report) => Ok(report),
            Err(error)
                if names.len() == 1 || (is_submission && matches!(error, Error::Usage(_))) =>
            {
                Err(error)
            }
            Err(error @ Error::File { .. }) if is_submission => {
                Ok(AuditReport::Unmarked { error: error.to_string(), player })
            }
            Err(error) => Ok(AuditReport::Absent { error: format!("{player}: {error}"), player }),
        }
    };
    // Any other program may want every core, and then its time would depend on the others.
    let on_every_core = specs.iter().all(is_submission);
    let reports = class::each(names.iter().zip(specs).collect(), on_every_core, audit);
    let class = Class { players: reports.into_iter().collect::<Result<_>>()? };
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

fn is_submission(spec: &Result<PlayerSpec>) -> bool {
    matches!(spec, Ok(PlayerSpec::Submission(..)))
}
