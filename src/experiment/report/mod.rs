//! An experiment's report: `report.md` and its page, its CSV files and its plots.

mod analysis;
mod arm;
mod audits;
pub mod csv_files;
mod curves;
mod differences;
mod outline;
mod overview;
mod plots;
mod verdict;

use itertools::Itertools;

use self::analysis::Analysis;
use crate::disk::atomic;
use crate::disk::folder::{Folder, PAGE};
use crate::error::Result;
use crate::formats::matches;
use crate::game::Board;
use crate::judge::compare::Match;
use crate::judge::metrics::Metric;
use crate::report::blocks;
use crate::report::cross_table::CrossTable;
use crate::{page, parallel};

pub use arm::{ArmRecord, RunRecord, shown};
pub use audits::AuditRecord;
pub use overview::Overview;

const LATEX_TABLE: &str = "table.tex";

/// Whether a name is of a kind that [`ExperimentReport::write`] always writes.
pub fn is_report_file(name: &str) -> bool {
    name == LATEX_TABLE
        || [".csv", ".md", ".png", ".svg"].iter().any(|ending| name.ends_with(ending))
}

/// Everything that a report is made from.
pub struct ExperimentReport {
    pub title: String,
    pub has_page: bool,
    pub arms: Vec<ArmRecord>,
    pub boards: Vec<BoardRecord>,
    pub audits: Vec<AuditRecord>,
    /// The runs that went wrong, with their errors.
    pub failures: Vec<(String, String)>,
}

/// What the arms on one board share.
pub struct BoardRecord {
    pub board: Board,
    pub references: Vec<Reference>,
    /// What `matches.csv` holds.
    pub matches: Vec<Match>,
    /// Those between the arms that are [`shown`] and any scripted players, under the arms' labels.
    pub shown_matches: Vec<Match>,
    pub players: Vec<String>,
    /// Whether the games started from random openings.
    pub has_openings: bool,
}

impl BoardRecord {
    fn cross_table(&self) -> Option<CrossTable<'_>> {
        let players = self.players.iter().map(String::as_str).collect();
        (!self.shown_matches.is_empty()).then(|| CrossTable::among(players, &self.shown_matches))
    }
}

/// A scripted player's own value of a metric.
pub struct Reference {
    pub player: String,
    pub metric: Metric,
    pub value: f64,
}

impl ExperimentReport {
    fn arms_on(&self, board: Board) -> impl Iterator<Item = &ArmRecord> {
        self.arms.iter().filter(move |arm| arm.board == board)
    }

    /// Each arm once, without its search.
    fn trained_on(&self, board: Board) -> Vec<&ArmRecord> {
        self.arms_on(board).filter(|arm| !arm.searches).collect()
    }

    /// A few sentences for each board.
    pub fn verdicts(&self) -> Vec<String> {
        self.boards.iter().map(|record| verdict::of(self, record.board)).collect()
    }

    /// A file's name without its ending. With several boards, each has its own files.
    fn stem(&self, name: &str, board: Board) -> String {
        if self.boards.len() > 1 { format!("{name}-{board}") } else { name.to_owned() }
    }

    pub fn write(&self, folder: &Folder, with_svg: bool) -> Result<()> {
        let analysis = Analysis::of(self);
        csv_files::save(&analysis, folder)?;
        if !self.audits.is_empty() {
            audits::save(&self.audits, &folder.file("audits.csv"))?;
        }
        let mut figures = Vec::new();
        for record in &self.boards {
            let file = folder.file(&(self.stem("matches", record.board) + ".csv"));
            matches::save(&file, &record.matches)?;
            for (name, figure) in plots::figures(&analysis, record) {
                figures.push((self.stem(&name, record.board), figure));
            }
        }
        parallel::try_map(&figures, |(stem, figure)| figure.save(&folder.file(stem), with_svg))?;
        atomic::write(&folder.file(LATEX_TABLE), Overview::of(self).table.latex().as_bytes())?;
        let stems = figures.iter().map(|(stem, _)| stem.as_str()).collect_vec();
        let blocks = outline::blocks(&analysis, &stems);
        if self.has_page {
            let page = page::of_experiment(&self.title, self.verdicts(), &blocks, &figures)?;
            atomic::write(&folder.file(PAGE), page.as_bytes())?;
        }
        let markdown = blocks::to_markdown(&self.title, &blocks);
        atomic::write(&folder.file("report.md"), markdown.as_bytes())
    }
}
