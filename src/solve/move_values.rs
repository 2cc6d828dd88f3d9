//! What is known for certain about a position and each of its moves.

use std::collections::BTreeMap;
use std::time::Duration;

use web_time::Instant;

use super::oracle::Oracle;
use crate::game::{Cell, CellSet, Graph, Mark, Outcome, Position};
use crate::search::Stop;

#[derive(Clone)]
pub struct MoveValues {
    position: Position,
    /// How the game ends under best play.
    pub value: Option<Outcome>,
    /// The same after each move for which it is known.
    pub after: BTreeMap<Cell, Outcome>,
}

impl MoveValues {
    /// All of it on a board of up to 16 cells, and else what can be proven in the time.
    pub fn of(position: &Position, time: Duration, stop: &Stop) -> Self {
        let time = if Graph::fits(position.board()) { Duration::MAX } else { time };
        let (mut oracle, started) = (Oracle::for_position(position, stop), Instant::now());
        // The position itself comes first, and its moves get the rest of the time.
        oracle.deepen(time / 4 * 3, |oracle| oracle.value(position), Option::is_some);
        let rest = time.saturating_sub(started.elapsed());
        oracle.deepen(rest, |oracle| Self::by(oracle, position), Self::is_complete)
    }

    /// What the oracle finds with its present effort.
    pub fn by(oracle: &mut Oracle<'_>, position: &Position) -> Self {
        let (me, proven) = (position.turn(), oracle.prove(position));
        let value = proven.map(|proven| proven.value);
        let mut known = Self { position: *position, value, after: BTreeMap::new() };
        for cell in known.legal().iter() {
            let follows = value == Some(Outcome::Win(me.other()))
                || proven.is_some_and(|proven| proven.winning_move == Some(cell));
            let after = if follows { value } else { oracle.value(&position.play(cell)) };
            known.after.extend(after.map(|after| (cell, after)));
        }
        let best = known.after.values().copied().max_by_key(|after| after.score(me));
        known.value =
            value.or(best.filter(|&best| best == Outcome::Win(me) || known.is_complete()));
        known
    }

    fn legal(&self) -> CellSet {
        if self.position.outcome().is_some() { CellSet::EMPTY } else { self.position.free() }
    }

    pub fn is_complete(&self) -> bool {
        self.after.len() == self.legal().len()
    }

    /// On a board of up to 16 cells: for each move that wins or loses, the moves that the winner then
    /// needs, counting this one.
    pub fn moves_to_win(&self) -> BTreeMap<Cell, u8> {
        let decisive = |(&cell, after): (&Cell, &Outcome)| {
            let (next, winner) = (self.position.play(cell), after.winner()?);
            Some((cell, (0..).find(|&plies| wins_within(&next, winner, plies))? / 2 + 1))
        };
        let is_small = Graph::fits(self.position.board());
        self.after.iter().filter(|_| is_small).filter_map(decisive).collect()
    }

    fn leading_to(&self, is_wanted: impl Fn(Outcome) -> bool) -> CellSet {
        self.after.iter().filter(|&(_, &after)| is_wanted(after)).map(|(&cell, _)| cell).collect()
    }

    /// The moves that are known to keep the value.
    pub fn optimal(&self) -> CellSet {
        self.leading_to(|after| self.value == Some(after))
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
        self.optimal().non_empty().unwrap_or(self.legal() - self.mistakes() - self.losing())
    }
}

/// Whether `winner` can force a line within so many moves of both players.
fn wins_within(position: &Position, winner: Mark, plies: u8) -> bool {
    let (me, free) = (position.turn(), position.free());
    if position.outcome().is_some() || plies == 0 {
        return position.outcome() == Some(Outcome::Win(winner));
    } else if !position.winning_cells(me).is_empty() {
        return me == winner;
    }
    let mut moves = position.winning_cells(me.other()).non_empty().unwrap_or(free).iter();
    let wins = |cell| wins_within(&position.play(cell), winner, plies - 1);
    if me == winner { moves.any(wins) } else { moves.all(wins) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::induction::sweep;
    use crate::solve::solver::Solver;
    use crate::testing::random_positions;

    #[test]
    fn proofs_with_no_time_give_the_values_and_lengths_of_a_solved_board() {
        for board in ["4x4k3", "5x3", "7x2k2", "13x1k3", "7x2k1"] {
            let solver = Solver::of(board.parse().unwrap()).unwrap();
            let graph = solver.graph();
            let plies = sweep(
                graph,
                |_| 0u8,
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
}
