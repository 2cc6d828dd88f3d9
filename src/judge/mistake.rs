//! What kind of mistake a move is.

use std::fmt;

use serde::Serialize;

use crate::game::{Board, Cell, Outcome, Position};
use crate::solve::Solver;

/// A way to throw away a win or a draw. A move counts as the first kind that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The game could have been won at once.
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
    /// On a large board: a win was proven before the move, and none was found after it.
    MissedForcedWin,
    /// On a large board: a loss is proven after the move, and none was found before it.
    AllowedForcedWin,
    /// Under misère: the move completed a line, and another would not have.
    CompletedLine,
    /// Under gravity, the opponent can now complete a line on top of the move. In a game other than k in a
    /// row, the move has lost or lets the opponent win at once.
    OfferedWin,
}

impl MistakeKind {
    /// The kinds that a change of value can have on a board, the plainest first.
    pub(crate) fn all(board: Board) -> &'static [Self] {
        use MistakeKind::*;
        if !board.has_lines() {
            &[MissedWin, OfferedWin, Other]
        } else if !board.line_wins() {
            &[CompletedLine, Other]
        } else if board.has_gravity() {
            &[MissedWin, MissedBlock, OfferedWin, MissedFork, AllowedFork, Other]
        } else {
            &[MissedWin, MissedBlock, MissedFork, AllowedFork, Other]
        }
    }

    /// The kinds of move that are suspect, but not proven to change the value.
    pub(crate) const UNPROVEN: [Self; 2] = [Self::MissedForcedWin, Self::AllowedForcedWin];

    /// The mistake that a legal move is, or `None` if it keeps the game's value.
    pub(crate) fn of(solver: &Solver, position: &Position, cell: Cell) -> Option<Self> {
        let before = solver.graph().node(position);
        let changes = solver.value_at(solver.graph().play(before, cell)) != solver.value_at(before);
        changes.then(|| Self::of_change(position, cell, |position| Some(solver.value(position))))
    }

    /// The kind of a move that is known to change the value, as far as `value` can tell.
    pub(crate) fn of_change(
        position: &Position,
        cell: Cell,
        mut value: impl FnMut(&Position) -> Option<Outcome>,
    ) -> Self {
        let mut wins_by_fork = |position: &Position| {
            let me = position.turn();
            let win = Some(Outcome::Win(position.turn()));
            value(position) == win
                && position.forks(me).iter().any(|fork| value(&position.play(fork)) == win)
        };
        match Self::plain(position, cell) {
            Some(kind) => kind,
            None if !position.board().has_lines() || !position.board().line_wins() => Self::Other,
            None if wins_by_fork(position) => Self::MissedFork,
            None if wins_by_fork(&position.play(cell)) => Self::AllowedFork,
            None => Self::Other,
        }
    }

    /// All that can be seen without a search: a missed win, or a loss at once that another move
    /// would have put off.
    pub(crate) fn plain(position: &Position, cell: Cell) -> Option<Self> {
        if let Some(wins) = position.winning_cells(position.turn()).non_empty() {
            return (!wins.contains(cell)).then_some(Self::MissedWin);
        }
        if position.safe_moves().non_empty()?.contains(cell) {
            None
        } else if !position.board().line_wins() {
            Some(Self::CompletedLine)
        } else if position.winning_cells(position.turn().other()).is_empty() {
            Some(Self::OfferedWin)
        } else {
            Some(Self::MissedBlock)
        }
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
            Self::MissedForcedWin => "missed forced win",
            Self::AllowedForcedWin => "allowed forced win",
            Self::CompletedLine => "completed line",
            Self::OfferedWin => "offered win",
        })
    }
}
