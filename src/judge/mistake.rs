//! What kind of mistake a move is.

use std::fmt;

use serde::Serialize;

use super::Solver;
use crate::game::{Cell, Outcome, Position};

/// A way to throw away a win or a draw. A move counts as the first kind that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// A line could have been completed.
    MissedWin,
    /// The opponent can now complete a line, and could have been stopped.
    MissedBlock,
    /// A fork would have won.
    MissedFork,
    /// The opponent can now win by a fork.
    AllowedFork,
    /// The damage shows only later.
    Other,
    /// A program crashed, hung or named no free cell.
    NoMove,
}

impl MistakeKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::MissedWin, Self::MissedBlock, Self::MissedFork, Self::AllowedFork, Self::Other];

    /// The kinds that [`plain`](Self::plain) finds.
    pub(crate) const PLAIN: [Self; 2] = [Self::MissedWin, Self::MissedBlock];

    /// The mistake that a legal move is, or `None` if it keeps the game's value.
    pub(crate) fn of(solver: &Solver, position: &Position, cell: Cell) -> Option<Self> {
        let graph = solver.graph();
        let (me, before) = (position.turn(), graph.node(position));
        let after = graph.play(before, cell);
        if solver.value_at(after) == solver.value_at(before) {
            return None;
        }
        let wins_by_fork = |node, mark| {
            solver.value_at(node) == Outcome::Win(mark)
                && !(graph.position(node).forks(mark) & solver.optimal_cells(node)).is_empty()
        };
        Self::plain(position, cell).or(Some(if wins_by_fork(before, me) {
            Self::MissedFork
        } else if wins_by_fork(after, me.other()) {
            Self::AllowedFork
        } else {
            Self::Other
        }))
    }

    /// A missed win or block, which is all that can be seen without a solver.
    pub(crate) fn plain(position: &Position, cell: Cell) -> Option<Self> {
        if let Some(wins) = position.winning_cells(position.turn()).non_empty() {
            return (!wins.contains(cell)).then_some(Self::MissedWin);
        }
        let threats = position.winning_cells(position.turn().other());
        (!threats.is_empty() && !threats.contains(cell)).then_some(Self::MissedBlock)
    }
}

impl fmt::Display for MistakeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MissedWin => "missed win",
            Self::MissedBlock => "missed block",
            Self::MissedFork => "missed fork",
            Self::AllowedFork => "allowed fork",
            Self::Other => "other",
            Self::NoMove => "no move",
        })
    }
}
