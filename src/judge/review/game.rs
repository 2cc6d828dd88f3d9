//! Judging the moves of games that were played.

use std::time::Duration;

use serde::Serialize;

use crate::game::{Board, BySeat, Cell, CellSet, Game, Mark, Outcome, Position};
use crate::judge::mistake::MistakeKind;
use crate::search::Stop;
use crate::solve::move_values::MoveValues;
use crate::solve::prover::Prover;
use crate::solve::solver::Solver;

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
    /// Whether no move is unproven.
    pub complete: bool,
    pub unproven_moves: usize,
}

impl GameReview {
    /// `game` has the opener as X, and `names` are by the log's own marks.
    pub fn of(game: &Game, opener: Mark, names: BySeat<String>, line: u64, time: Duration) -> Self {
        let (board, moves, [x, o]) = (game.position().board(), game.moves().to_vec(), names.0);
        let Critique { mut mistakes, unproven_moves } =
            Critique::of(board, &moves, time, &Stop::new());
        mistakes.iter_mut().for_each(|mistake| mistake.seat = mistake.seat.opened_by(opener));
        let result = game.outcome().map(|outcome| outcome.opened_by(opener));
        Self {
            line,
            board,
            x,
            o,
            moves,
            result,
            mistakes,
            opener,
            complete: unproven_moves == 0,
            unproven_moves,
        }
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
    /// Whether the move is known to have changed the result under best play.
    pub proven: bool,
    /// The mover's score under best play before and after the move, where it is known.
    #[serde(skip)]
    pub scores: [Option<i8>; 2],
}

impl Mistake {
    fn new(
        position: &Position,
        played: Cell,
        kind: MistakeKind,
        right: CellSet,
        values: [Option<Outcome>; 2],
    ) -> Self {
        let (seat, number) = (position.turn(), position.board().area() - position.free().len() + 1);
        let proven = matches!(values, [Some(before), Some(after)] if before != after);
        Self {
            number,
            seat,
            played,
            kind,
            right,
            proven,
            scores: values.map(|value| Some(value?.score(seat))),
        }
    }

    /// A missed win or block, whatever it did to the value.
    fn plain(position: &Position, played: Cell, values: [Option<Outcome>; 2]) -> Option<Self> {
        let (kind, me) = (MistakeKind::plain(position, played)?, position.turn());
        let owner = if kind == MistakeKind::MissedWin { me } else { me.other() };
        Some(Self::new(position, played, kind, position.winning_cells(owner), values))
    }
}

/// What is wrong with the legal moves of one game.
#[derive(Default)]
pub struct Critique {
    pub mistakes: Vec<Mistake>,
    /// The moves of which it is not known whether they kept the value.
    pub unproven_moves: usize,
}

/// Each move, with the position in which it was played.
fn plies(board: Board, moves: &[Cell]) -> impl Iterator<Item = (Position, Cell)> {
    moves.iter().scan(Position::new(board), |next, &cell| {
        Some((std::mem::replace(next, next.play(cell)), cell))
    })
}

impl Critique {
    /// Complete on a board that can be solved, and else what can be proven in the time.
    pub fn of(board: Board, moves: &[Cell], time: Duration, stop: &Stop) -> Self {
        match Solver::if_possible(board) {
            Some(solver) => Self::exact(&solver, moves),
            None => Prover::glancing(stop).deepen(
                time,
                |prover| Self::by(prover, board, moves),
                Self::is_complete,
            ),
        }
    }

    pub fn exact(solver: &Solver, moves: &[Cell]) -> Self {
        let mistake = |(position, played): (Position, Cell)| {
            let kind = MistakeKind::of(solver, &position, played)?;
            let values =
                [position, position.play(played)].map(|position| Some(solver.value(&position)));
            Some(Mistake::new(
                &position,
                played,
                kind,
                solver.optimal_cells(solver.graph().node(&position)),
                values,
            ))
        };
        Self {
            mistakes: plies(solver.graph().board(), moves).filter_map(mistake).collect(),
            unproven_moves: 0,
        }
    }

    /// Missed wins and blocks, which take no search.
    pub fn plain(board: Board, moves: &[Cell]) -> Self {
        let mistakes = plies(board, moves)
            .filter_map(|(position, played)| Mistake::plain(&position, played, [None; 2]));
        Self { mistakes: mistakes.collect(), unproven_moves: moves.len() }
    }

    /// What the prover finds with its present effort. It works back from the end, because what it
    /// learns of later positions settles earlier ones.
    pub fn by(prover: &mut Prover<'_>, board: Board, moves: &[Cell]) -> Self {
        let plies: Vec<_> = plies(board, moves).collect();
        let mut critique = Self::default();
        let mut after =
            plies.last().and_then(|(position, played)| prover.value(&position.play(*played)));
        for &(position, played) in plies.iter().rev() {
            let (before, mistake) = judge_move(prover, &position, played, after);
            critique.unproven_moves += usize::from(before.is_none() || after.is_none());
            critique
                .mistakes
                .extend(Mistake::plain(&position, played, [before, after]).or(mistake));
            after = before;
        }
        critique.mistakes.reverse();
        critique
    }

    pub fn is_complete(&self) -> bool {
        self.unproven_moves == 0
    }

    /// The move from which the loser never recovered. `None` if it was lost from the start.
    pub fn losing_move(self, loser: Mark) -> Option<Mistake> {
        let lost_it = |&Mistake { seat, scores: [before, after], .. }: &Mistake| {
            seat == loser && after == Some(-1) && before != after
        };
        self.mistakes.into_iter().rfind(lost_it)
    }
}

/// The value before a move, given the one `after` it, and the mistake that the move is or may be.
fn judge_move(
    prover: &mut Prover<'_>,
    position: &Position,
    played: Cell,
    after: Option<Outcome>,
) -> (Option<Outcome>, Option<Mistake>) {
    let [won, lost] =
        [position.turn(), position.turn().other()].map(|mark| Some(Outcome::Win(mark)));
    if after == won {
        return (won, None);
    }
    let proven = prover.prove(position);
    let (before, right) =
        match (proven.map(|proven| proven.value), proven.and_then(|proven| proven.winning_move)) {
            (before, Some(cell)) => (before, cell.into()),
            (before, _) if after == lost && before != lost => {
                let move_values = MoveValues::by(prover, position);
                // A mistake counts as proven only together with a better move.
                let before = move_values.value.filter(|_| !move_values.optimal().is_empty());
                (before, move_values.advisable() - played.into())
            }
            (before, _) => (before, CellSet::EMPTY),
        };
    // With no other move left to try, the game was lost already.
    let before = if after == lost && right.is_empty() { lost } else { before };
    let kind = match (before, after) {
        _ if before == after || right.is_empty() || right.contains(played) => {
            return (before, None);
        }
        (None, _) => MistakeKind::AllowedForcedWin,
        (_, None) => MistakeKind::MissedForcedWin,
        _ => MistakeKind::of_change(position, played, |position| prover.value(position)),
    };
    (before, Some(Mistake::new(position, played, kind, right, [before, after])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn proofs_find_the_mistakes_that_the_solver_finds() {
        let (board, stop, mut rng) = ("4x3".parse().unwrap(), Stop::new(), Rng::new(1));
        let (solver, mut prover) = (Solver::of(board).unwrap(), Prover::new(100_000, &stop));
        for _ in 0..300 {
            let mut game = Game::new(board);
            game.play_out(|position| Ok(position.random_move(&mut rng))).unwrap();
            let (exact, proven) = (
                Critique::exact(&solver, game.moves()),
                Critique::by(&mut prover, board, game.moves()),
            );
            assert!(proven.is_complete());
            let proven: Vec<_> = proven.mistakes.iter().filter(|mistake| mistake.proven).collect();
            assert_eq!(proven.len(), exact.mistakes.len());
            for (proven, exact) in proven.into_iter().zip(exact.mistakes) {
                assert_eq!(
                    (proven.number, proven.kind, proven.scores),
                    (exact.number, exact.kind, exact.scores)
                );
                assert!(!proven.right.is_empty() && (proven.right - exact.right).is_empty());
            }
        }
    }
}
