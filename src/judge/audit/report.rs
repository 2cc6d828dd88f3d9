//! The audit report on a player: its exact audit and its scores against some rivals, or where
//! there can be none, what a hunt found.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::counterexample::{Hunt, HuntLimits};
use super::exact::{Audit, audit_seats};
use super::holdout::{Intervals, play_holdout_games};
use crate::error::Result;
use crate::game::{Board, Graph, Mark};
use crate::judge::Variation;
use crate::judge::best_response::ceiling;
use crate::judge::compare::against;
use crate::judge::tabular_policy::{NamedTable, OnFault, TabularPolicy, Tabulator};
use crate::player::{Player, Submission};
use crate::solve::Solver;

/// Whom a player is scored against exactly, unless others are named.
pub fn usual_rivals(board: Board) -> &'static [&'static str] {
    if board.has_lines() { &["corners", "forks", "random"] } else { &["random"] }
}

/// The time for proofs, on a board too large to solve.
pub const DEFAULT_BUDGET: Duration = Duration::from_secs(4);

#[derive(Serialize)]
pub struct ExactReport {
    pub player: String,
    /// The first thing that went wrong with a program.
    pub error: Option<String>,
    pub board: Board,
    /// False for a program whose answers vary.
    pub exact: bool,
    pub variation: Variation,
    #[serde(flatten)]
    pub audit: Audit,
    /// How far such a program's figures may be off.
    pub intervals: Option<Intervals>,
    pub scores: Vec<ExactScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submission: Option<Submission>,
}

/// The player's score against one rival in one seat, beside the best that a flawless player can do.
#[derive(Serialize)]
pub struct ExactScore {
    pub against: String,
    pub seat: Mark,
    pub score: f64,
    pub ceiling: f64,
}

impl ExactReport {
    pub(in crate::judge) fn of(answers: &TabularPolicy<'_>, rivals: &[NamedTable]) -> Result<Self> {
        let player = answers.player;
        let board = answers.table.graph().board();
        let solver = Solver::of(board)?;
        let mut scores = Vec::new();
        let seats = answers.tabulator.seats;
        for ((rival, theirs), &seat) in rivals.iter().cartesian_product(seats) {
            let score = against(&answers.table, seat, theirs)?.score(seat);
            let ceiling = ceiling(&solver, theirs, seat);
            scores.push(ExactScore { against: rival.clone(), seat, score, ceiling });
        }
        let mut audit = audit_seats(&solver, &answers.table, seats);
        let holdout = |_| play_holdout_games(answers, &solver, &mut audit);
        let intervals = answers.wavers_at.map(holdout).transpose()?;
        let variation = answers.variation();
        Ok(Self {
            player: player.name.clone(),
            error: player.complaint(),
            board,
            exact: variation.is_exact(),
            variation,
            audit,
            intervals,
            scores,
            submission: player.submission(),
        })
    }

    pub fn verdict(&self) -> &'static str {
        match (self.audit.is_flawless(), self.audit.is_unbeatable()) {
            _ if self.error.is_some() => "broken",
            (true, _) => "flawless",
            (false, true) => "unbeatable",
            (false, false) => "beatable",
        }
    }
}

/// A player that was hunted, because it searches or its board is large.
#[derive(Serialize)]
pub struct HuntReport {
    pub player: String,
    /// The first thing that went wrong with a program.
    pub error: Option<String>,
    pub board: Board,
    /// Missing if that is unknown.
    pub unbeatable: Option<bool>,
    #[serde(flatten)]
    pub hunt: Hunt,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submission: Option<Submission>,
}

impl HuntReport {
    fn verdict(&self) -> &'static str {
        match self.unbeatable {
            _ if self.error.is_some() => "broken",
            Some(true) => "unbeatable",
            Some(false) => "beatable",
            None => "unknown",
        }
    }
}

/// Audits each player in the best way that it and the board allow.
pub struct Auditor<'a> {
    board: Board,
    /// Empty on a board too large to solve.
    rivals: Vec<NamedTable>,
    limits: HuntLimits<'a>,
}

impl<'a> Auditor<'a> {
    pub(in crate::judge) fn new(
        board: Board,
        rivals: &[Player],
        limits: HuntLimits<'a>,
    ) -> Result<Self> {
        let tabulate = || Tabulator::new(Graph::of(board)?, limits.stop).rivals(rivals);
        let rivals = if board.is_small() { tabulate()? } else { Vec::new() };
        Ok(Self { board, rivals, limits })
    }

    /// For a player that does not search, on a board that can be solved. Its answers come with the report.
    pub fn audit_exactly<'p>(&self, player: &'p Player) -> Result<(ExactReport, TabularPolicy<'p>)>
    where
        'a: 'p,
    {
        let tabulator = Tabulator {
            graph: Graph::of(self.board)?,
            stop: self.limits.stop,
            on_fault: OnFault::Forfeit,
            seats: player.seats(),
        };
        let answers = tabulator.tabulate(player)?;
        Ok((ExactReport::of(&answers, &self.rivals)?, answers))
    }

    pub fn audit(&self, player: &Player) -> Result<AuditReport> {
        let board = self.board;
        player.check_board(board)?;
        if board.is_small() && !player.searches() {
            let (report, _) = self.audit_exactly(player)?;
            return Ok(AuditReport::Exact(report.into()));
        }
        let hunt = Hunt::of(player, board, self.limits)?;
        let error = player.complaint();
        let unbeatable = hunt.is_unbeatable();
        let report = HuntReport {
            player: player.name.clone(),
            error,
            board,
            unbeatable,
            hunt,
            submission: player.submission(),
        };
        Ok(AuditReport::Hunted(report.into()))
    }
}

/// Several players, each audited whatever became of the others.
#[derive(Serialize)]
pub struct Class {
    pub players: Vec<AuditReport>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum AuditReport {
    Exact(Box<ExactReport>),
    Hunted(Box<HuntReport>),
    /// It could not be read or started.
    Absent {
        player: String,
        error: String,
    },
    /// A submission that does not load, or that no verdict would hold for.
    Unmarked {
        player: String,
        error: String,
    },
}

impl AuditReport {
    pub fn hunt(&self) -> Option<&Hunt> {
        if let Self::Hunted(report) = self { Some(&report.hunt) } else { None }
    }

    pub fn player(&self) -> &str {
        match self {
            Self::Exact(report) => &report.player,
            Self::Hunted(report) => &report.player,
            Self::Absent { player, .. } | Self::Unmarked { player, .. } => player,
        }
    }

    /// In a few words, with the seat if the player knows only one.
    pub fn verdict(&self) -> String {
        let word = match self {
            Self::Exact(report) => report.verdict(),
            Self::Hunted(report) => report.verdict(),
            Self::Absent { .. } => "absent",
            Self::Unmarked { .. } => "not marked",
        };
        match self.submission().and_then(|own| own.only_seat) {
            Some(seat) => format!("{word} as {seat} alone"),
            None => word.to_owned(),
        }
    }

    pub fn variation(&self) -> Option<Variation> {
        match self {
            Self::Exact(report) => Some(report.variation),
            Self::Hunted(report) => Some(report.hunt.variation),
            Self::Absent { .. } | Self::Unmarked { .. } => None,
        }
    }

    pub fn submission(&self) -> Option<&Submission> {
        match self {
            Self::Exact(report) => report.submission.as_ref(),
            Self::Hunted(report) => report.submission.as_ref(),
            Self::Absent { .. } | Self::Unmarked { .. } => None,
        }
    }

    pub fn error(&self) -> Option<String> {
        match self {
            Self::Exact(report) => report.error.clone(),
            Self::Hunted(report) => report.error.clone(),
            Self::Absent { error, .. } | Self::Unmarked { error, .. } => Some(error.clone()),
        }
    }
}
