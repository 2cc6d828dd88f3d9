//! The textbook's game player: alpha-beta to a fixed depth, and then a count of open lines.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Moves, Policy, Reason};
use crate::error::{Result, usage};
use crate::game::{Board, Cell, CellSet, KInARow, Position};
use crate::wording::counted;

/// More than any count of lines.
const WIN: i64 = 1 << 40;

/// The most positions that a search may need, if every cut-off comes at once.
const MOST_POSITIONS: f64 = 2e7;

/// It takes any of the moves with the best score, and the sooner a win comes, the better it scores.
pub struct Minimax {
    depth: usize,
}

impl Minimax {
    /// A policy cannot be stopped, so a depth that would take too long on the board is refused.
    pub fn new(depth: usize, board: KInARow) -> Result<Self> {
        let board = *board;
        let first_moves = Position::new(board).legal().len();
        let positions = |depth: usize| {
            (1..=board.area())
                .rev()
                .take(depth.div_ceil(2) + 1)
                .map(|free| free.min(first_moves) as f64)
                .product::<f64>()
        };
        let deepest =
            (1..=board.area()).take_while(|&depth| positions(depth) <= MOST_POSITIONS).count();
        if depth == 0 || depth.min(board.area()) > deepest {
            return Err(usage!("on {board}, the depth of `minimax:` is from 1 to {deepest}"));
        }
        Ok(Self { depth: depth.min(board.area()) })
    }
}

impl Policy for Minimax {
    fn check_board(&self, board: Board) -> Result<()> {
        board.for_lines("`minimax`").map(drop)
    }

    fn moves(&self, position: &Position) -> Moves {
        let mut best = -2 * WIN;
        let mut cells = CellSet::EMPTY;
        let lead = lead(position);
        for (cell, gain) in ordered_moves(position) {
            // The window opens just below the best score, so that a tie is found exactly.
            let score = score(position, cell, lead + gain, self.depth, best - 1, 2 * WIN);
            if score > best {
                best = score;
                cells = CellSet::EMPTY;
            }
            if score == best {
                cells = cells.with(cell);
            }
        }
        Moves::uniform(cells)
    }

    fn reason(&self, _: &Position) -> Option<Reason> {
        Some(Reason::new(format!(
            "it looked {} ahead, and this came out best",
            counted(self.depth, "move")
        )))
    }
}

/// Each move with what it adds to the mover's lead, the best first.
fn ordered_moves(position: &Position) -> impl Iterator<Item = (Cell, i64)> {
    let board = position.board();
    let me = position.turn();
    let [own, other] = [me, me.other()].map(|mark| position.marks(mark));
    let gain = |&line: &CellSet| match ((line & own).len(), (line & other).len()) {
        (mine, 0) => worth(board, mine + 1) - worth(board, mine),
        (0, theirs) => worth(board, theirs),
        _ => 0,
    };
    let moves = position
        .legal()
        .iter()
        .map(|cell| (cell, board.lines_through(cell).iter().map(gain).sum()));
    moves.sorted_unstable_by_key(|&(_, gain)| Reverse(gain))
}

/// The mover's score for playing `cell`, after which its `lead` in open lines would be so much.
fn score(position: &Position, cell: Cell, lead: i64, depth: usize, alpha: i64, beta: i64) -> i64 {
    let next = position.play(cell);
    if let Some(outcome) = next.outcome() {
        return i64::from(outcome.score(position.turn())) * (WIN + depth as i64);
    } else if depth == 1 {
        return lead;
    }
    let mut worst = 2 * WIN;
    for (reply, gain) in ordered_moves(&next) {
        worst = worst.min(-score(&next, reply, gain - lead, depth - 1, -beta.min(worst), -alpha));
        if worst <= alpha {
            break;
        }
    }
    worst
}

/// The worth of the mover's open lines, less that of the other's.
fn lead(position: &Position) -> i64 {
    let [own, other] = [position.turn(), position.turn().other()].map(|mark| position.marks(mark));
    let count = |&line: &CellSet| match ((line & own).len(), (line & other).len()) {
        (mine, 0) => worth(position.board(), mine),
        (0, theirs) => -worth(position.board(), theirs),
        _ => 0,
    };
    position.board().lines().iter().map(count).sum()
}

/// A line with the marks of one side alone is open for it, and counts 1, 3, 9, … for 1, 2, 3, … marks.
/// Under misère it counts against that side.
fn worth(board: Board, marks: usize) -> i64 {
    3_i64.pow(marks as u32) / if board.line_wins() { 3 } else { -3 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimax(depth: usize, board: Board) -> Result<Minimax> {
        Minimax::new(depth, board.for_lines("")?)
    }

    /// With no pruning, and the lines counted afresh at every leaf.
    fn plain(position: &Position, depth: usize) -> i64 {
        match position.outcome() {
            Some(outcome) => i64::from(outcome.score(position.turn())) * (WIN + depth as i64),
            None if depth == 0 => lead(position),
            None => position
                .legal()
                .iter()
                .map(|cell| -plain(&position.play(cell), depth - 1))
                .max()
                .unwrap(),
        }
    }

    #[test]
    fn it_plays_the_best_moves_of_a_plain_minimax() {
        let mut rng = crate::random::Rng::new(1);
        for (board, depths) in [
            ("3x3", 1..=9),
            ("5x4k4", 1..=3),
            ("7x7k5", 1..=2),
            ("3x3-misere", 1..=9),
            ("connect-four", 1..=4),
        ] {
            let board: Board = board.parse().unwrap();
            for (depth, _) in depths.cartesian_product(0..4) {
                let mut position = Position::new(board);
                while position.outcome().is_none() {
                    let best = position
                        .legal()
                        .iter()
                        .max_set_by_key(|&cell| -plain(&position.play(cell), depth - 1));
                    assert_eq!(
                        minimax(depth, board).unwrap().moves(&position).cells(),
                        best.into_iter().collect(),
                        "{position} at {depth}"
                    );
                    position = position.play(position.random_move(&mut rng));
                }
            }
        }
    }

    #[test]
    fn a_depth_that_would_never_end_is_refused() {
        assert!(minimax(4, Board::gomoku()).is_ok() && minimax(99, Board::default()).is_ok());
        assert!(minimax(5, Board::gomoku()).is_err() && minimax(0, Board::default()).is_err());
    }
}
