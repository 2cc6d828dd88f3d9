//! The marks of a class: `audit.csv`, and a full audit for each player.

use itertools::Itertools;

use super::csv::write;
use crate::disk::atomic;
use crate::disk::folder::Folder;
use crate::error::Result;
use crate::judge::audit::{AuditReport, Class};
use crate::report::audit::{KINDS, class_row, report_text, verdicts};
use crate::wording::{printable, to_pretty_json};

/// Writes `audit.csv`, and each player's full audit as text and as JSON.
pub fn save(class: &Class, folder: &Folder) -> Result<()> {
    let mut rows = Vec::new();
    for (report, number) in class.players.iter().zip(1..) {
        let mut row = class_row(report, |share| share.to_string());
        row.resize(6 + KINDS.len(), String::new());
        let safe: String = row[0]
            .chars()
            .take(60)
            .map(|letter| if letter.is_alphanumeric() { letter } else { '-' })
            .collect();
        let (stem, mut details) = (format!("{number:02}-{safe}"), [const { String::new() }; 3]);
        if !matches!(report, AuditReport::Absent { .. }) {
            details[2] = format!("{stem}.txt");
            atomic::write(
                &folder.file(&details[2]),
                (printable(&report_text(report)) + "\n").as_bytes(),
            )?;
            let json = to_pretty_json(report);
            atomic::write(&folder.file(&format!("{stem}.json")), (json + "\n").as_bytes())?;
        }
        match report {
            AuditReport::Exact(report) => {
                [details[0], details[1]] =
                    [report.audit.wins_put_off.to_string(), report.exact.to_string()]
            }
            AuditReport::Hunted(report) => details[1] = report.hunt.exact.to_string(),
            AuditReport::Absent { .. } => {}
        }
        row.extend(
            details.into_iter().chain([report.error().unwrap_or_default()]).chain(verdicts(report)),
        );
        rows.push(row.iter().map(|field| write::text(field).into_owned()).collect());
    }
    let header = "player,verdict,losing_game,worst_case_loss_x,worst_case_loss_o,optimal_share,missed_win,\
                  missed_block,missed_fork,allowed_fork,other,no_move,wins_put_off,exact,file,error,as_x,as_o";
    write::save(&folder.file("audit.csv"), &header.split(',').collect_vec(), rows)
}
