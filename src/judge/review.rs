//! Judging the moves of games that were played.

use serde::Serialize;

use super::{MistakeKind, Solver};
use crate::game::{Board, BySeat, Cell, CellSet, Game, Mark, Outcome, Position};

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
    pub opener: Mark,
    /// False if the board is too large to find more than missed wins and blocks.
    pub complete: bool,
}

impl GameReview {
    /// `game` has the opener as X, and `names` are by the log's own marks.
    pub fn of(game: &Game, opener: Mark, names: BySeat<String>, line: u64) -> Self {
        let (board, moves, [x, o]) = (game.position().board(), game.moves().to_vec(), names.0);
        let solver = Solver::if_possible(board);
        let mistakes = mistakes_in(solver.as_ref(), board, &moves);
        let mistakes =
            mistakes.map(|found| Mistake { seat: found.seat.opened_by(opener), ..found }).collect();
        let result = game.outcome().map(|outcome| outcome.opened_by(opener));
        Self { line, board, x, o, moves, result, mistakes, opener, complete: solver.is_some() }
    }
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
    /// The mover's result under best play before and after the move, if the board is solved.
    #[serde(skip)]
    pub change: Option<[&'static str; 2]>,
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
                Some(
                    [solver.value(&position), solver.value(&next)]
                        .map(|value| value.seen_by(position.turn())),
                ),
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
    // With two cells to block, the game was lost already.
    let mattered =
        |mistake: &Mistake| mistake.kind != MistakeKind::MissedBlock || mistake.right.len() == 1;
    mistakes_in(solver, board, moves)
        .filter(|mistake| mistake.seat != winner && mattered(mistake))
        .last()
}
