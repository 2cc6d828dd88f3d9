//! Judging the moves of games that were played.

use super::{MistakeKind, Solver};
use crate::game::{Board, Cell, CellSet, Outcome, Position};

/// A wrong move in a game.
pub struct Mistake {
    /// The number of moves before it.
    pub ply: usize,
    pub position: Position,
    pub played: Cell,
    pub kind: MistakeKind,
    pub right: CellSet,
    /// The result under best play before and after the move, if the board is solved.
    pub change: Option<[Outcome; 2]>,
}

/// The mistakes among a game's legal moves. With no solver, only missed wins and blocks show.
pub fn mistakes_in(
    solver: Option<&Solver>,
    board: Board,
    moves: &[Cell],
) -> impl Iterator<Item = Mistake> {
    let mut next = Position::new(board);
    moves.iter().enumerate().filter_map(move |(ply, &played)| {
        let position = next;
        next = position.play(played);
        let (kind, right, change) = match solver {
            Some(solver) => (
                MistakeKind::of(solver, &position, played)?,
                solver.optimal_cells(solver.graph().node(&position)),
                Some([solver.value(&position), solver.value(&next)]),
            ),
            None => {
                let (kind, me) = (MistakeKind::plain(&position, played)?, position.turn());
                (
                    kind,
                    position.winning_cells(if kind == MistakeKind::MissedWin {
                        me
                    } else {
                        me.other()
                    }),
                    None,
                )
            }
        };
        Some(Mistake { ply, position, played, kind, right, change })
    })
}

/// The move from which the loser of a game never recovered. `None` if nobody lost, if the loser
/// was lost from the start, or if it cannot be told without a solver.
pub fn losing_move(solver: Option<&Solver>, board: Board, moves: &[Cell]) -> Option<Mistake> {
    let winner = Position::after(board, moves).ok()?.outcome()?.winner()?;
    mistakes_in(solver, board, moves).filter(|mistake| mistake.position.turn() != winner).last()
}
