//! Judging the moves of games that were played.

use serde::Serialize;

use super::{MistakeKind, Solver};
use crate::game::{Board, Cell, CellSet, Mark, Outcome, Position};

/// One game of a log, with its mistakes.
#[derive(Serialize)]
pub struct GameReview {
    pub line: u64,
    #[serde(skip)]
    pub board: Board,
    pub x: String,
    pub o: String,
    pub moves: Vec<Cell>,
    #[serde(serialize_with = "Outcome::serialize_word")]
    pub result: Option<Outcome>,
    pub mistakes: Vec<Mistake>,
}

/// A wrong move in a game.
#[derive(Serialize)]
pub struct Mistake {
    /// Its place in the game, from 1.
    #[serde(rename = "move")]
    pub number: usize,
    pub seat: Mark,
    pub played: Cell,
    pub kind: MistakeKind,
    #[serde(serialize_with = "CellSet::serialize_list")]
    pub right: CellSet,
    /// The result under best play before and after the move, if the board is solved.
    #[serde(skip)]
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
                let owner = if kind == MistakeKind::MissedWin { me } else { me.other() };
                (kind, position.winning_cells(owner), None)
            }
        };
        Some(Mistake { number: ply + 1, seat: position.turn(), played, kind, right, change })
    })
}

/// The move from which the loser of a game never recovered. `None` if nobody lost, if the loser
/// was lost from the start, or if it cannot be told without a solver.
pub fn losing_move(solver: Option<&Solver>, board: Board, moves: &[Cell]) -> Option<Mistake> {
    let winner = Position::after(board, moves).ok()?.outcome()?.winner()?;
    mistakes_in(solver, board, moves).filter(|mistake| mistake.seat != winner).last()
}
