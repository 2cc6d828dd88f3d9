//! What is known for certain about a position and each of its moves.

use itertools::Itertools;
use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use super::alpha_beta::AlphaBeta;
use super::oracle::Oracle;
use super::solver::Solver;
use super::winning_line::winning_line;
use crate::game::{Cell, CellSet, Outcome, Position};
use crate::stop::Stop;

#[derive(Clone)]
pub struct MoveValues {
    position: Position,
    /// How the game ends under best play.
    pub value: Option<Outcome>,
    /// The same after each move for which it is known.
    pub after: BTreeMap<Cell, Outcome>,
    /// The move with which the proof of a win begins.
    proving_move: Option<Cell>,
    /// The moves to the end, if one side is proven to win.
    pub line: Option<Vec<Cell>>,
}

impl MoveValues {
    /// All of it on a small board, and else what can be proven in the time.
    pub fn of(position: &Position, time: Duration, stop: &Stop) -> Self {
        let time = if position.board().is_small() { Duration::MAX } else { time };
        let mut oracle = Oracle::for_position(position, stop);
        let started = Instant::now();
        // The position itself comes first, and its moves get the rest of the time.
        oracle.deepen(time / 4 * 3, |oracle| oracle.value(position), Option::is_some);
        let line = winning_line(&mut oracle, position);
        let rest = time.saturating_sub(started.elapsed());
        Self { line, ..oracle.deepen(rest, |oracle| Self::by(oracle, position), Self::is_complete) }
    }

    /// What the oracle finds with its present node budget.
    pub fn by(oracle: &mut Oracle<'_>, position: &Position) -> Self {
        let me = position.turn();
        let proven = oracle.prove(position);
        let value = proven.map(|proven| proven.value);
        let proving_move = proven.and_then(|proven| proven.winning_move);
        let lost = Outcome::Win(me.other());
        let mut known =
            Self { position: *position, value, after: BTreeMap::new(), proving_move, line: None };
        known.after.extend(proving_move.zip(value));
        let mut may_hold = if value == Some(lost) { CellSet::EMPTY } else { position.legal() };
        for cell in position.legal().iter().filter(|&cell| Some(cell) != proving_move) {
            if may_hold.contains(cell)
                && let Some(after) = oracle.prove(&position.play(cell))
            {
                known.after.insert(cell, after.value);
                // What refutes one move refutes all that do not touch it.
                if after.value == lost {
                    may_hold = may_hold & (after.defences | position.winning_cells(me));
                }
            }
        }
        known.after.extend((position.legal() - may_hold).iter().map(|cell| (cell, lost)));
        known.concluded()
    }

    /// The same, with more moves that have been proven in some other way.
    pub fn with(mut self, proofs: impl IntoIterator<Item = (Cell, Outcome)>) -> Self {
        self.after.extend(proofs);
        self.concluded()
    }

    /// With the position's value, if the moves settle it.
    fn concluded(self) -> Self {
        let me = self.position.turn();
        let best = self.after.values().copied().max_by_key(|after| after.score(me));
        let settled = best.filter(|&best| best == Outcome::Win(me) || self.is_complete());
        Self { value: self.value.or(settled), ..self }
    }

    pub fn is_complete(&self) -> bool {
        self.after.len() == self.position.legal().len()
    }

    /// On a small board: for each move that wins or loses, the moves that the winner then
    /// needs, counting this one.
    pub fn moves_to_win(&self) -> BTreeMap<Cell, u16> {
        let mut search = AlphaBeta::unlimited();
        let decisive = |(&cell, after): (&Cell, &Outcome)| {
            let next = self.position.play(cell);
            let winner = after.winner()?;
            if !next.board().has_lines() {
                let solver = Solver::of(next.board()).ok()?;
                let [node, child] = [&self.position, &next].map(|at| solver.graph().node(at));
                return Some((cell, solver.moves_to_win(node, child)));
            }
            let plies =
                (0..).find(|&plies| search.wins_within(&next, winner, plies) == Some(true))?;
            Some((cell, u16::from(plies) / 2 + 1))
        };
        let is_small = self.position.board().is_small();
        self.after.iter().filter(|_| is_small).filter_map(decisive).collect()
    }

    fn leading_to(&self, is_wanted: impl Fn(Outcome) -> bool) -> CellSet {
        self.after.iter().filter(|&(_, &after)| is_wanted(after)).map(|(&cell, _)| cell).collect()
    }

    /// The moves that are known to keep the value.
    pub fn optimal(&self) -> CellSet {
        self.leading_to(|after| self.value == Some(after))
    }

    /// Those of them that win soonest or lose last, as far as that is known.
    pub fn best(&self) -> CellSet {
        let me = self.position.turn();
        let optimal = self.optimal();
        let lengths = self.moves_to_win();
        let Some(winner) = self.value.and_then(Outcome::winner) else { return optimal };
        if self.position.board().is_small() {
            let sign = if winner == me { 1 } else { -1 };
            return optimal
                .iter()
                .min_set_by_key(|cell| sign * i32::from(lengths[cell]))
                .into_iter()
                .collect();
        }
        let mut search = AlphaBeta::unlimited();
        let mut within = |plies| {
            optimal.filter(|cell| {
                search.wins_within(&self.position.play(cell), me, plies) == Some(true)
            })
        };
        let quick = (0..=2).find_map(|plies| within(plies).non_empty());
        quick.or(self.proving_move.map(CellSet::from)).unwrap_or(optimal)
    }

    /// The moves that are known to change it.
    pub fn mistakes(&self) -> CellSet {
        self.leading_to(|after| self.value.is_some_and(|value| value != after))
    }

    /// The moves that are known to lose.
    pub fn losing(&self) -> CellSet {
        self.leading_to(|after| after == Outcome::Win(self.position.turn().other()))
    }

    /// The optimal moves or, where none is known, all that might still be.
    pub fn advisable(&self) -> CellSet {
        self.optimal()
            .non_empty()
            .unwrap_or(self.position.legal() - self.mistakes() - self.losing())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::induction::sweep;
    use crate::testing::random_positions;

    #[test]
    fn proofs_with_no_time_give_the_values_and_lengths_of_a_solved_board() {
        for board in ["4x4k3", "5x3", "7x2k2", "13x1k3", "7x2k1"] {
            let solver = Solver::of(board.parse().unwrap()).unwrap();
            let graph = solver.graph();
            let plies = sweep(
                graph,
                |_| 0u16,
                |node, later| {
                    let plies = solver.optimal_moves(node).map(|(_, child)| later.of(child) + 1);
                    let hurries = solver.value_at(node) == Outcome::Win(graph.turn(node));
                    if hurries { plies.min() } else { plies.max() }.unwrap()
                },
            );
            for position in random_positions(graph.board()).take(60) {
                let known = MoveValues::of(&position, Duration::ZERO, Stop::never());
                let lengths = known.moves_to_win();
                for (cell, child) in graph.moves(graph.node(&position)) {
                    assert_eq!(known.after[&cell], solver.value_at(child), "{position}");
                    let length = known.after[&cell].winner().map(|_| plies[child.index()] / 2 + 1);
                    assert_eq!(lengths.get(&cell).copied(), length, "{position}");
                }
            }
        }
    }

    #[test]
    fn a_refutation_is_shared_only_with_the_moves_that_it_refutes() {
        let board = "4x3".parse().unwrap();
        for position in crate::testing::random_positions(board).take(400) {
            let prover = super::super::prover::Prover::new(u64::MAX, Stop::never());
            let proven = MoveValues::by(&mut Oracle::Prover(Box::new(prover)), &position);
            assert_eq!(
                proven.after,
                MoveValues::of(&position, Duration::MAX, Stop::never()).after,
                "{position}"
            );
        }
    }

    #[test]
    fn the_best_moves_win_soonest_or_lose_last() {
        for (board, position, best) in [
            ("3x3", "xx./o../.o.", "3"),
            ("3x3", "xo./.x./...", "9"),
            ("15x15", "f8 a1 g8 o1 h8 a15", "110 114"),
            ("15x15", "f8 a1 g8 o1 h8 a15 i8 o15", "110 115"),
        ] {
            let position = Position::parse(position, board.parse().unwrap()).unwrap();
            let known = MoveValues::of(&position, Duration::ZERO, Stop::never());
            assert_eq!(known.best().iter().join(" "), best);
        }
    }
}
