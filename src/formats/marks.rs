//! The marks of a class: `audit.csv`, and a full audit for each player.

use super::csv::write;
use crate::disk::atomic;
use crate::disk::folder::Folder;
use crate::error::Result;
use crate::judge::MistakeKind;
use crate::judge::audit::{AuditReport, Class};
use crate::report::audit::report_text;
use crate::report::class;
use crate::report::text::row;
use crate::wording::in_full;
use crate::wording::{printable, to_pretty_json};

const HEADER: &str = "player,verdict,losing_game,worst_case_loss_x,worst_case_loss_o,optimal_share,\
    missed_win,missed_block,missed_fork,allowed_fork,other,no_move,wins_put_off,exact,file,error,as_x,as_o,function,form,only_seat,median_seconds,longest_seconds,completed_line,offered_win";
const KINDS: [MistakeKind; 8] = {
    use MistakeKind::*;
    [MissedWin, MissedBlock, MissedFork, AllowedFork, Other, NoMove, CompletedLine, OfferedWin]
};

/// Writes `audit.csv`, and each player's full audit as text and as JSON.
pub fn save(class: &Class, folder: &Folder) -> Result<()> {
    let write =
        |name: String, text: String| atomic::write(&folder.file(&name), (text + "\n").as_bytes());
    let mut rows = Vec::new();
    for (report, number) in class.players.iter().zip(1..) {
        let mut row = class::row_of(report, &KINDS, |share| share.to_string());
        row.resize(6 + KINDS.len(), String::new());
        let last_columns = row.split_off(row.len() - 2);
        let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
        let stem = format!("{number:02}-{}", String::from_iter(row[0].chars().take(60).map(safe)));
        row.extend(match report {
            AuditReport::Exact(own) => {
                row![own.audit.wins_put_off, own.exact, format!("{stem}.txt")]
            }
            AuditReport::Hunted(own) => row!["", own.hunt.exact, format!("{stem}.txt")],
            AuditReport::Unmarked { .. } => row!["", "", format!("{stem}.txt")],
            AuditReport::Absent { .. } => row!["", "", ""],
        });
        if !matches!(report, AuditReport::Absent { .. }) {
            write(format!("{stem}.txt"), printable(&report_text(report)))?;
            write(format!("{stem}.json"), to_pretty_json(report))?;
        }
        row.extend(row![report.error().unwrap_or_default(), ..class::verdicts(report)]);
        row.extend(report.submission().map_or(vec![String::new(); 5], |own| {
            let seat = own.only_seat.map(|seat| seat.letter().to_string()).unwrap_or_default();
            row![
                own.function,
                own.form,
                seat,
                in_full(own.median_seconds),
                in_full(own.longest_seconds)
            ]
        }));
        row.extend(last_columns);
        rows.push(row.iter().map(|field| write::text(field).into_owned()).collect());
    }
    write::save(&folder.file("audit.csv"), HEADER.split(','), rows)
}
