//! Our own table of values. The update rules are [`TableLearner::update_worst_case`] and
//! [`TableLearner::update_average`].
//!
//! A move's value is filed under the position that it leads to, so moves that reach the same
//! position share one row.

use std::sync::Arc;

use ndarray::Array1;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::algorithm::{pack, unpack};
use super::common;
use super::estimate::{Chooser, Estimate, Values};
use super::explore::{Coverage, Explorer, least_explored};
use super::working::{Working, figure, nudge, operand};
use super::{Algorithm, Learned, Learner, LearnerStats, Resumable, Role, Task, reward};
use crate::error::Result;
use crate::game::{Board, BySeat, Cell, Game, Graph, MOST_CELLS, Mark, Node, Position};
use crate::network::Tensors;
use crate::nn::highest;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct QTable {
    learning_rate: f32,
    discount: f32,
    symmetry: bool,
    replays: usize,
    chooser: Chooser,
    explorer: Explorer,
}

impl Algorithm for QTable {
    const NAME: &str = "qtable";
    const ABOUT: &str = "A table of worst-case and average values";

    fn declare(Task { board, meets_others }: Task, settings: &mut Settings<'_>) -> Self {
        let replays = if board.area() <= 9 { 100.0 } else { 10.0 };
        let replayed = "Earlier positions replayed after each game";
        Self {
            // The game has no dice, so a worst-case target can be taken whole.
            learning_rate: common::table_rate(settings, board, 1.0),
            discount: common::discount(settings, 0.95),
            symmetry: common::symmetry(settings, true),
            replays: common::updates(settings, replays, replayed).ceil() as usize,
            chooser: Chooser::declare(settings, 0.01),
            // Playing well only serves to find out how other players answer good moves.
            explorer: Explorer::declare(settings, if meets_others { 0.5 } else { 1.0 }),
        }
    }

    fn default_games(board: Board) -> u64 {
        match board.area() {
            ..=9 => 100_000,
            10..=12 => 200_000,
            _ if board.has_gravity() => 200_000,
            _ => 3_000_000,
        }
    }

    fn start(self, board: Board, _: &mut Rng) -> Result<Box<dyn Resumable>> {
        Ok(Box::new(TableLearner::new(board, self)?))
    }
}

/// The learned values.
#[derive(Clone)]
pub struct AfterstateTable {
    graph: &'static Graph,
    /// With symmetry, each position's row. Without, every position has its own.
    shared_rows: Option<&'static [u32]>,
    estimates: Vec<Estimate>,
    chooser: Chooser,
}

pub struct TableLearner {
    table: AfterstateTable,
    counts: Vec<Counts>,
    /// One position for each row that a game has reached.
    seen: Vec<Node>,
    hyper: QTable,
    games: u64,
    /// Unknown in a run that began in format 1.
    updates: Option<u64>,
}

/// A checkpoint's contents. Those of format 1 end after the first three.
#[derive(Deserialize)]
struct Saved(
    Vec<Estimate>,
    Vec<Counts>,
    Vec<Node>,
    #[serde(default)] u64,
    #[serde(default)] Option<u64>,
);

/// How much experience stands behind a row.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Counts {
    coverage: Coverage,
    /// The number of returns in the row's average.
    returns: u32,
}

impl TableLearner {
    fn new(board: Board, hyper: QTable) -> Result<Self> {
        let graph = Graph::of(board)?;
        let shared_rows = hyper.symmetry.then(|| graph.symmetry_classes());
        let rows = shared_rows
            .and_then(|rows| rows.iter().max())
            .map_or(graph.len(), |&last| last as usize + 1);
        let estimates = vec![Estimate::default(); rows];
        let counts = vec![Counts::default(); rows];
        let table = AfterstateTable { graph, shared_rows, estimates, chooser: hyper.chooser };
        Ok(Self { table, counts, seen: Vec::new(), hyper, games: 0, updates: Some(0) })
    }

    /// The move that led to `node` is worth the opposite of the opponent's best answer.
    fn update_worst_case(&mut self, node: Node) {
        let rate = self.hyper.learning_rate;
        let discount = self.hyper.discount;
        let table = &self.table;
        let row = self.table.row(node);
        let replies = table.graph.children(node).iter().map(|&reply| table.row(reply));
        let target = match table.graph.outcome(node) {
            Some(outcome) => reward(table.graph.board(), outcome),
            None => {
                -discount * highest(replies.clone().map(|reply| table.estimates[reply].worst_case))
            }
        };
        let mut coverage = self.counts[row].coverage;
        coverage.update(replies.map(|reply| self.counts[reply].coverage));
        self.counts[row].coverage = coverage;

        let value = &mut self.table.estimates[row].worst_case;
        *value = (1.0 - rate) * *value + rate * target;
        self.updates = self.updates.map(|count| count + 1);
    }

    /// The move that led to `node` is worth our best move after the answer that really came.
    fn update_average(&mut self, node: Node, answered: Option<Node>) {
        let graph = self.table.graph;
        let discount = self.hyper.discount;
        let target = match (graph.outcome(node), answered) {
            (Some(outcome), _) => reward(graph.board(), outcome),
            (None, Some(next)) => match graph.outcome(next) {
                Some(outcome) => -discount * reward(graph.board(), outcome),
                None => discount * discount * self.table.value(next).average,
            },
            (None, None) => return,
        };
        let row = self.table.row(node);
        let returns = &mut self.counts[row].returns;
        *returns = returns.saturating_add(1);
        let rate = match self.hyper.chooser.values {
            Values::Both => running_mean(*returns),
            Values::Average | Values::WorstCase => self.hyper.learning_rate,
        };
        let value = &mut self.table.estimates[row].average;
        *value = (1.0 - rate) * *value + rate * target;
        self.updates = self.updates.map(|count| count + 1);
    }

    fn visit(&mut self, node: Node) {
        let coverage = &mut self.counts[self.table.row(node)].coverage;
        if !coverage.is_visited() {
            self.seen.push(node);
        }
        coverage.count_visit();
    }

    /// One of the least visited moves, unless all that can follow the position has been learned.
    #[inline(never)]
    fn least_explored(&self, position: &Position, rng: &mut Rng) -> Option<Cell> {
        let node = self.table.graph.node(position);
        let moves = self.table.graph.moves(node).map(|(cell, child)| (cell, self.coverage(child)));
        if self.coverage(node).is_complete() { None } else { least_explored(moves, rng) }
    }

    fn is_exploring(&self) -> bool {
        !self.coverage(Node::START).is_complete()
    }

    fn coverage(&self, node: Node) -> Coverage {
        self.counts[self.table.row(node)].coverage
    }
}

/// The step of a mean that leans to recent returns, because early ones rest on poor estimates.
fn running_mean(returns: u32) -> f32 {
    3.0 / (2.0 + returns as f32)
}

impl Learner for TableLearner {
    #[inline]
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        if self.hyper.explorer.is_directed
            && self.is_exploring()
            && let Some(cell) = self.least_explored(position, rng)
        {
            cell
        } else if rng.chance(self.hyper.explorer.epsilon.after(self.games)) {
            position.random_move(rng)
        } else {
            self.table.greedy(self.table.graph.node(position), rng)
        }
    }

    /// Updates the game's moves from last to first, so that its result reaches the opening at once.
    fn learn(&mut self, game: &Game, role: Role, rng: &mut Rng) -> Result<()> {
        self.games += 1;
        let watched = self.table.chooser.watched(role);
        let is_exploring = self.is_exploring();
        // At full rate, once all is explored, every worst case already equals its target.
        let is_settled = !is_exploring && self.hyper.learning_rate == 1.0;
        if is_settled && watched == BySeat([false; 2]) {
            return Ok(());
        }
        let mut answered = None;
        for (ply, &node) in self.table.graph.path(game.moves()).iter().enumerate().rev() {
            if !is_settled {
                self.visit(node);
                self.update_worst_case(node);
            }
            if watched[Mark::at_ply(ply)] {
                self.update_average(node, answered);
            }
            answered = Some(node);
        }
        // News about a position also matters on other roads to it, so replay positions of earlier
        // games for as long as there can be news.
        if is_exploring {
            for _ in 0..self.hyper.replays {
                self.update_worst_case(self.seen[rng.random_range(0..self.seen.len())]);
            }
        }
        Ok(())
    }
}

impl Resumable for TableLearner {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        Ok(Arc::new(self.table.clone()))
    }

    fn stats(&self) -> LearnerStats {
        let positions_seen = Some(self.seen.len() as u64);
        LearnerStats { updates: self.updates, positions_seen, ..LearnerStats::default() }
    }

    fn start_from(&mut self, mut tensors: Tensors) -> Result<(), String> {
        let nodes = tensors.take_positions(self.table.graph)?;
        let worst_cases = tensors.take_floats("worst_case", nodes.len())?;
        let averages = tensors.take_floats("average", nodes.len())?;
        for ((node, worst_case), average) in nodes.into_iter().zip(worst_cases).zip(averages) {
            let row = self.table.row(node);
            self.table.estimates[row] = Estimate { worst_case, average };
        }
        Ok(())
    }

    fn work_through(&mut self, game: &Game, _: Role) -> Option<Working> {
        let graph = self.table.graph;
        let QTable { learning_rate, discount, .. } = self.hyper;
        let mut lines = Vec::new();
        for (ply, &node) in graph.path(game.moves())[1..].iter().enumerate().rev() {
            let old = self.table.estimate(node).worst_case;
            let target = match graph.outcome(node) {
                Some(outcome) => figure(reward(graph.board(), outcome)),
                None => {
                    let best = highest(self.table.options(node).map(|(_, reply)| reply.worst_case));
                    format!("0 + {} × {}", operand(-discount), operand(best))
                }
            };
            self.update_worst_case(node);
            lines.push((
                ply,
                nudge(old, learning_rate, &target, self.table.estimate(node).worst_case),
            ));
        }
        Some(Working {
            rule: "W(S) ← W(S) + α [R + (−γ) max W(S′) − W(S)]",
            key: "W(S) is the worst case of moving to S, and S′ is any reply. It also keeps averages and replays earlier positions, which are not shown.",
            lines,
        })
    }

    fn save(&self) -> Vec<u8> {
        pack(&(&self.table.estimates, &self.counts, &self.seen, self.games, self.updates))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        Saved(self.table.estimates, self.counts, self.seen, self.games, self.updates) =
            unpack(saved)?;
        Ok(())
    }
}

impl AfterstateTable {
    fn row(&self, node: Node) -> usize {
        self.shared_rows.map_or(node.index(), |rows| rows[node.index()] as usize)
    }

    fn estimate(&self, node: Node) -> Estimate {
        self.estimates[self.row(node)]
    }

    fn options(&self, node: Node) -> impl Iterator<Item = (Cell, Estimate)> + Clone {
        self.graph.moves(node).map(|(cell, child)| (cell, self.estimate(child)))
    }

    fn value(&self, node: Node) -> Estimate {
        self.chooser.value(self.graph.children(node).iter().map(|&child| self.estimate(child)))
    }

    /// One of the best moves.
    fn greedy(&self, node: Node, rng: &mut Rng) -> Cell {
        let children = self.graph.children(node);
        let is_best = self.chooser.is_best(children.iter().map(|&child| self.estimate(child)));
        let mut best = [node; MOST_CELLS];
        let mut count = 0;
        for &child in children {
            // Always writing and only sometimes advancing avoids a branch that cannot be predicted.
            best[count] = child;
            count += usize::from(is_best(self.estimate(child)));
        }
        self.graph.move_between(node, best[rng.random_range(0..count as u32) as usize])
    }
}

impl Policy for AfterstateTable {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.chooser.best(self.options(self.graph.node(position))))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        Some(self.chooser.reason(self.options(self.graph.node(position))))
    }
}

impl Learned for AfterstateTable {
    fn tensors(&self) -> Tensors {
        let mut codes = Array1::from_elem(self.estimates.len(), u32::MAX);
        for node in self.graph.nodes() {
            let lowest = &mut codes[self.row(node)];
            *lowest = self.graph.code(node).min(*lowest);
        }
        let mut tensors = Tensors::of_positions(codes);
        tensors.put_floats("worst_case", self.estimates.iter().map(|e| e.worst_case).collect());
        tensors.put_floats("average", self.estimates.iter().map(|e| e.average).collect());
        tensors
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::algorithm::tuned;
    use crate::testing::game;

    /// The estimates of the last three moves of X's win along the top row, first to last.
    fn after_one_game(role: Role) -> Vec<(f32, f32)> {
        let hyper = tuned("learning_rate = 0.5\ndiscount = 0.5\nupdates = 0");
        let mut learner = TableLearner::new(Board::default(), hyper).unwrap();
        let game = game("1 4 2 5 3");
        learner.learn(&game, role, &mut Rng::new(1)).unwrap();
        let path = learner.table.graph.path(game.moves());
        let estimates = path[3..].iter().map(|&node| learner.table.estimate(node));
        estimates.map(|e| (e.worst_case, e.average)).collect()
    }

    #[test]
    fn a_worst_case_moves_towards_the_opposite_of_the_best_answer() {
        // The win: half way to 1. The move before: half way to −0.5 × 0.5. The one before that
        // still has untried answers, which count as 0.
        assert_eq!(after_one_game(Role::SelfPlay), [(0.0, 0.0), (-0.125, 0.0), (0.5, 0.0)]);
    }

    #[test]
    fn an_average_follows_the_answer_that_came() {
        // A first return is taken whole. X's own moves: 0.5² × the won position's value, which
        // is its worst case of 0.5. O's move was answered by the win: −0.5 × 1.
        assert_eq!(after_one_game(Role::Observer), [(0.0, 0.125), (-0.125, -0.5), (0.5, 1.0)]);
    }
}
