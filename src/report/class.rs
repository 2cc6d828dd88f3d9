//! The audits of several players, as tables with a row for each.

use super::audit::duration;
use super::boards;
use super::text::{NONE_SEEN, TextTable, percent, row, shortened_apart, table};
use crate::game::{Board, Cell, Mark};
use crate::judge::audit::{Audit, AuditReport, Class};
use crate::judge::{MistakeKind, Variation};
use crate::wording::one_line;
use itertools::Itertools;

/// The first cells of a player's row. The counts of its mistakes follow them.
const VERDICT_COLUMNS: [&str; 6] =
    ["player", "verdict", "a losing game", "loss\nas X", "loss\nas O", "optimal"];

/// The kinds of mistake that get a column.
fn kinds(Class { players }: &Class) -> Vec<MistakeKind> {
    let board = players.iter().find_map(|report| match report {
        AuditReport::Exact(own) => Some(own.board),
        _ => None,
    });
    [MistakeKind::all(board.unwrap_or_default()), &[MistakeKind::NoMove]].concat()
}

pub fn text(class: &Class) -> String {
    let players = &class.players;
    let kinds = kinds(class);
    let row_of = |report| {
        let sign = sign_of(report);
        let mut row = row_of(report, &kinds, |share| percent(share) + sign);
        row[1] += if report.variation() == Some(Variation::NoneSeen) { "*" } else { sign };
        row
    };
    let mut rows = players.iter().map(row_of).collect_vec();
    let names = rows.iter().map(|row| one_line(&row[0])).collect_vec();
    for (row, name) in rows.iter_mut().zip(shortened_apart(names.iter().map(String::as_str), 30)) {
        row[0] = name;
    }
    let mut text = if players.iter().any(has_figures) {
        let verdicts =
            rows.iter().map(|row| row.iter().take(VERDICT_COLUMNS.len()).cloned().collect());
        format!(
            "{}\nLosses are worst cases.\n\n{}\nThe counts are of positions with each kind of mistake.",
            table(&VERDICT_COLUMNS, verdicts, 3),
            mistakes(players, &rows, &kinds)
        )
    } else {
        let by_seat =
            |(report, row): (_, Vec<String>)| [&row[..2], &verdicts(report), &row[2..]].concat();
        let header = ["player", "verdict", "as X", "as O", "a losing game"];
        table(&header, players.iter().zip(rows).map(by_seat), 5).to_string()
    };
    if players.iter().any(is_sampled) {
        text += "\n~ is not exact: the player uses dice or the clock, or its answers vary.";
    }
    if players.iter().any(|report| report.variation() == Some(Variation::NoneSeen)) {
        text += &format!("\n* {NONE_SEEN}");
    }
    if let Some(seed) = players.iter().find_map(|report| report.hunt()?.seed) {
        text += &format!("\nPlayers that search have their dice fixed by seed {seed}.");
    }
    text
}

/// The rest of each row, as a table of its own, since whole rows are too wide for a terminal.
fn mistakes(players: &[AuditReport], rows: &[Vec<String>], kinds: &[MistakeKind]) -> TextTable {
    let captions = kinds.iter().map(|kind| kind.to_string().replace(' ', "\n"));
    let mut header = row!["player", ..captions];
    if players.iter().any(|report| report.submission().is_some()) {
        header.extend(row!["median\nmove", "longest\nmove"]);
    }
    let counted = players.iter().zip(rows).filter(|(report, _)| has_figures(report));
    let rows = counted.map(|(report, row)| {
        let times = report.submission().into_iter();
        let times = times.flat_map(|own| [own.median_seconds, own.longest_seconds]);
        let times = times.map(|seconds| seconds.map(duration).unwrap_or_default());
        let counts = row[VERDICT_COLUMNS.len()..].iter();
        row![row[0], ..counts.map(|count| count.clone() + sign_of(report)), ..times]
    });
    table(&header, rows, 1)
}

fn is_sampled(report: &AuditReport) -> bool {
    report.variation().is_some_and(|own| !own.is_exact())
}

/// What follows each of a player's figures.
fn sign_of(report: &AuditReport) -> &'static str {
    if is_sampled(report) { "~" } else { "" }
}

fn has_figures(report: &AuditReport) -> bool {
    matches!(report, AuditReport::Exact(_))
}

/// A player's row, with each share worded by `share`.
pub fn row_of(
    report: &AuditReport,
    kinds: &[MistakeKind],
    share: impl Fn(f64) -> String,
) -> Vec<String> {
    let figures = match report {
        AuditReport::Absent { .. } | AuditReport::Unmarked { .. } => Vec::new(),
        AuditReport::Hunted(report) => {
            let seats = [&report.hunt.as_x, &report.hunt.as_o];
            let losses =
                seats.map(|seat| seat.losing_line.as_ref().filter(|_| !seat.lost_by_force));
            row![shortest_loss(report.board, losses)]
        }
        AuditReport::Exact(report) => {
            let Audit { as_x, as_o, optimal, positions, mistakes, .. } = &report.audit;
            let losses = [as_x, as_o].map(|seat| {
                seat.losing_line
                    .as_ref()
                    .filter(|_| !seat.lost_by_force && report.audit.has_moved())
            });
            let worst = [as_x, as_o].map(|seat| {
                if seat.is_left_out() { String::new() } else { share(seat.worst_case_loss) }
            });
            let count =
                |kind| mistakes.iter().find(|all| all.kind == kind).map_or(0, |all| all.count);
            let loss = shortest_loss(report.board, losses);
            let counts = kinds.iter().map(|&kind| count(kind).to_string());
            row![loss, ..worst, share(*optimal as f64 / *positions as f64), ..counts]
        }
    };
    row![report.player(), report.verdict(), ..figures]
}

/// The shorter of the games that a player loses as X and as O.
fn shortest_loss(board: Board, losses: [Option<&Vec<Cell>>; 2]) -> String {
    let games = Mark::BOTH.into_iter().zip(losses).filter_map(|(seat, line)| Some((seat, line?)));
    match games.min_by_key(|(_, line)| line.len()) {
        Some((seat, line)) if line.is_empty() => format!("as {seat}: no first move"),
        Some((seat, line)) => format!("as {seat}: {}", boards::moves(board, line)),
        None => String::new(),
    }
}

/// A hunted player's verdict in each seat.
pub fn verdicts(report: &AuditReport) -> [String; 2] {
    let verdict = |seat| {
        let own = report.hunt()?.seat(seat);
        (!own.is_left_out()).then(|| own.verdict.word())
    };
    Mark::BOTH.map(|seat| verdict(seat).unwrap_or_default().to_owned())
}
