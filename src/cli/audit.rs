//! `noughts audit`

use std::path::PathBuf;
use std::sync::Mutex;

use super::class::{self, NamedSpec};
use super::output::{fail_with, show};
use super::shared_flags::{Judging, Proving};
use crate::disk::folder::Folder;
use crate::error::{Error, Result};
use crate::formats::marks::MarkBook;
use crate::judge::Inquiry;
use crate::judge::audit::{AuditReport, Class};
use crate::parallel::{self, lock};
use crate::report::audit;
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

    let (board, players) = class::specs(&names, &judging.player_flags)?;
    // The rivals may be programs, which are not started in vain.
    let mut inquiry = if board.is_small() { judging.inquiry(board)? } else { Inquiry::on(board) };
    inquiry.budget = proving.budget;
    inquiry.seed = seed;
    let auditor = inquiry.auditor()?;
    let folder = out.map(|out| Folder::lock_empty(&out, "choose a new --out")).transpose()?;
    let mark_book = folder.as_ref().map(|folder| Mutex::new(MarkBook::new(folder)));
    let launch = judging.player_flags.launch();
    let is_alone = players.len() == 1;
    let audit = |(number, (name, spec)): (usize, NamedSpec)| {
        let player = spec::label_of(&name).to_owned();
        let is_submission = is_submission(&spec);
        let audited = spec.and_then(|spec| auditor.audit(&spec.start(&name, board, &launch)?));
        let report = match audited {
            Ok(report) => report,
            Err(error) if is_alone => return Err(error),
            Err(error @ Error::Usage(_)) if is_submission => return Err(error),
            Err(error @ Error::File { .. }) if is_submission => {
                AuditReport::Unmarked { error: error.to_string(), player }
            }
            Err(error) => AuditReport::Absent { error: format!("{player}: {error}"), player },
        };
        mark_book.iter().try_for_each(|book| lock(book).add(number, &report))?;
        Ok(report)
    };
    // Any other program may want every core, and then its time would depend on the others.
    let on_every_core = players.iter().all(|(_, spec)| is_submission(spec));
    let numbered = (1..).zip(players);
    let reports = match on_every_core && !is_alone {
        true => parallel::jobs(numbered, None, audit)?,
        false => numbered.map(audit).collect::<Result<_>>()?,
    };
    let class = Class { players: reports };
    if let Some(folder) = &folder {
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
