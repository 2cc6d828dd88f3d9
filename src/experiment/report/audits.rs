//! What the hunts for a loss found in a study's models.

use std::path::Path;

use itertools::Itertools;

use crate::error::Result;
use crate::formats::csv::write;
use crate::game::{Board, Mark};
use crate::judge::audit::{Hunt, SeatHunt, Verdict};
use crate::report::boards;
use crate::report::text::{TextTable, row, table};

pub const METHOD: &str = "The seeds with each verdict, when the model's moves are followed against every \
    reply. `wins` and `safe` are proofs that it always wins or never loses. A search has its dice \
    fixed by the run's seed. `audits.csv` has the losing games.";

/// An arm's models, each searching so many simulations a move.
pub struct AuditRecord {
    pub arm: String,
    pub board: Board,
    pub simulations: u32,
    /// With each run's seed.
    pub hunts: Vec<(u64, Hunt)>,
}

pub fn verdicts(records: &[AuditRecord]) -> TextTable {
    table(&["arm", "simulations", "as X", "as O"], records.iter().map(tally), 4)
}

fn tally(record: &AuditRecord) -> Vec<String> {
    let tally = |seat| {
        let counts = record.hunts.iter().map(|(_, hunt)| hunt.seat(seat).verdict).counts();
        let verdicts = [Verdict::Wins, Verdict::Safe, Verdict::Unknown, Verdict::Loses].into_iter();
        let tally = verdicts
            .filter_map(|verdict| Some(format!("{} {}", verdict.word(), counts.get(&verdict)?)))
            .join(", ");
        let is_forced = record.hunts.iter().any(|(_, hunt)| hunt.seat(seat).lost_by_force);
        tally + if is_forced { " (by force)" } else { "" }
    };
    vec![record.arm.clone(), record.simulations.to_string(), tally(Mark::X), tally(Mark::O)]
}

pub fn save(records: &[AuditRecord], path: &Path) -> Result<()> {
    let mut rows = Vec::new();
    for AuditRecord { arm, board, simulations, hunts } in records {
        for ((seed, hunt), seat) in hunts.iter().cartesian_product(Mark::BOTH) {
            let SeatHunt { verdict, positions, losing_line, .. } = hunt.seat(seat);
            let game = boards::moves(*board, losing_line.as_deref().unwrap_or_default());
            let arm = write::text(arm);
            let verdict = verdict.word();
            rows.push(row![arm, seed, simulations, seat.letter(), verdict, positions, game]);
        }
    }
    write::save(path, "arm,seed,simulations,seat,verdict,positions,losing_game".split(','), rows)
}
