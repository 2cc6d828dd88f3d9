//! Minimax Q-learning in a table, with a second value that learns to set traps. The update rules are
//! [`QTable::update_worst_case`] and [`QTable::update_average`].

mod afterstate_table;

use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::afterstate_table::AfterstateTable;
use super::algorithm::{Algorithm, Task};
use super::built_in::{BuiltInLearner, Learned, LearnerStats};
use super::checkpoint::{pack, unpack};
use super::estimate::{Chooser, Estimate, Values};
use super::explore::{Coverage, Explorer, least_explored};
use super::hyperparameters::{discount, symmetry, table_learning_rate, updates};
use super::learner::{Learner, Role};
use super::values::reward;
use super::worked_updates::{WorkedUpdates, figure, operand, step_towards};
use crate::error::Result;
use crate::game::{Board, BySeat, Cell, Game, Graph, Mark, Node, Position};
use crate::network::Tensors;
use crate::nn::highest;
use crate::random::Rng;
use crate::settings::Settings;

/// The nth return of an average is learned at the rate `RECENCY` / (`RECENCY` − 1 + n). At 1 that would be
/// a plain mean. More leans to recent returns, because early ones rest on poor estimates.
const RECENCY: f32 = 3.0;

pub const QTABLE: Algorithm = Algorithm {
    name: "qtable",
    about: "A table of worst-case and average values",
    self_play_only: false,
    default_games: |board| match board.area() {
        ..=9 => 100_000,
        10..=12 => 200_000,
        _ if board.has_gravity() => 200_000,
        _ => 3_000_000,
    },
    declare: |task, settings| {
        let hyper = Hyperparameters::declare(task, settings);
        Box::new(move |_| Ok(Box::new(QTable::new(task.board, hyper)?)))
    },
};

#[derive(Clone, Copy)]
struct Hyperparameters {
    learning_rate: f32,
    discount: f32,
    symmetry: bool,
    replays_per_game: usize,
    chooser: Chooser,
    explorer: Explorer,
}

impl Hyperparameters {
    fn declare(Task { board, meets_others }: Task, settings: &mut Settings<'_>) -> Self {
        // The game has no dice, so a worst-case target can be taken whole.
        let learning_rate = 1.0;
        let replays = if board.area() <= 9 { 100.0 } else { 10.0 };
        let replayed = "Earlier positions replayed after each game";
        let margin = 0.01;
        // Playing well only serves to find out how other players answer good moves.
        let epsilon = if meets_others { 0.5 } else { 1.0 };
        Self {
            learning_rate: table_learning_rate(settings, board, learning_rate),
            discount: discount(settings, 0.95),
            symmetry: symmetry(settings, true),
            replays_per_game: updates(settings, replays, replayed).ceil() as usize,
            chooser: Chooser::declare(settings, margin),
            explorer: Explorer::declare(settings, epsilon),
        }
    }
}

struct QTable {
    hyper: Hyperparameters,
    table: AfterstateTable,
    /// For each row of the table.
    counts: Vec<Counts>,
    /// One position for each row that a game has reached.
    seen: Vec<Node>,
    games: u64,
    /// Unknown in a run that began in format 1.
    updates: Option<u64>,
}

/// How much experience stands behind a row.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Counts {
    coverage: Coverage,
    /// The number of returns in the row's average.
    returns: u32,
}

impl Learner for QTable {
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
            self.table.greedy_move(self.table.graph.node(position), rng)
        }
    }

    /// Updates the game's moves from last to first, so that its result reaches the opening at once.
    fn learn(&mut self, game: &Game, role: Role, rng: &mut Rng) -> Result<()> {
        self.games += 1;
        let is_modelled = self.hyper.chooser.modelled_seats(role);
        let is_exploring = self.is_exploring();
        // At full rate, once all is explored, every worst case already equals its target.
        let has_converged = !is_exploring && self.hyper.learning_rate == 1.0;
        if has_converged && is_modelled == BySeat([false; 2]) {
            return Ok(());
        }

        let mut after_answer = None;
        for (ply, &node) in self.table.graph.path(game.moves()).iter().enumerate().rev() {
            if !has_converged {
                self.visit(node);
                self.update_worst_case(node);
            }
            let answering_seat = Mark::at_ply(ply);
            if is_modelled[answering_seat] {
                self.update_average(node, after_answer);
            }
            after_answer = Some(node);
        }

        // Other orders of moves lead to the same positions. Replaying positions of earlier games
        // brings them the news, for as long as there can be any.
        if is_exploring {
            for _ in 0..self.hyper.replays_per_game {
                self.update_worst_case(self.seen[rng.random_range(0..self.seen.len())]);
            }
        }
        Ok(())
    }
}

impl QTable {
    fn new(board: Board, hyper: Hyperparameters) -> Result<Self> {
        let table = AfterstateTable::new(Graph::of(board)?, hyper.symmetry, hyper.chooser);
        let counts = vec![Counts::default(); table.estimates.len()];
        Ok(Self { hyper, table, counts, seen: Vec::new(), games: 0, updates: Some(0) })
    }

    /// The move that led to `node` is worth the opposite of the opponent's best answer.
    fn update_worst_case(&mut self, node: Node) {
        let Hyperparameters { learning_rate, discount, .. } = self.hyper;
        let table = &self.table;
        let row = table.row(node);
        let answers = table.graph.children(node).iter().map(|&answer| table.row(answer));
        let target = match table.graph.outcome(node) {
            Some(outcome) => reward(table.graph.board(), outcome),
            None => -discount * highest(answers.clone().map(|row| table.estimates[row].worst_case)),
        };
        let mut coverage = self.counts[row].coverage;
        coverage.update(answers.map(|row| self.counts[row].coverage));
        self.counts[row].coverage = coverage;

        let value = &mut self.table.estimates[row].worst_case;
        *value = (1.0 - learning_rate) * *value + learning_rate * target;
        self.updates = self.updates.map(|count| count + 1);
    }

    /// The move that led to `node` is worth our best move after the answer that really came.
    fn update_average(&mut self, node: Node, after_answer: Option<Node>) {
        let graph = self.table.graph;
        let discount = self.hyper.discount;
        let target = match (graph.outcome(node), after_answer) {
            (Some(outcome), _) => reward(graph.board(), outcome),
            (None, Some(next)) => match graph.outcome(next) {
                Some(outcome) => -discount * reward(graph.board(), outcome),
                None => discount * discount * self.table.value(next).average,
            },
            // A game from a log was broken off here.
            (None, None) => return,
        };
        let row = self.table.row(node);
        let returns = &mut self.counts[row].returns;
        *returns = returns.saturating_add(1);
        let rate = match self.hyper.chooser.values {
            Values::Both => RECENCY / (RECENCY - 1.0 + *returns as f32),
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

/// A checkpoint's contents. Those of format 1 end after the first three.
#[derive(Deserialize)]
struct SavedTable {
    estimates: Vec<Estimate>,
    counts: Vec<Counts>,
    seen: Vec<Node>,
    #[serde(default)]
    games: u64,
    #[serde(default)]
    updates: Option<u64>,
}

impl BuiltInLearner for QTable {
    fn learned(&self) -> Result<Learned> {
        Ok(Learned::new(self.table.clone(), self.table.tensors()))
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.table.fill(tensors)
    }

    fn stats(&self) -> LearnerStats {
        let positions_seen = Some(self.seen.len() as u64);
        LearnerStats { updates: self.updates, positions_seen, ..LearnerStats::default() }
    }

    fn save(&self) -> Vec<u8> {
        pack(&(&self.table.estimates, &self.counts, &self.seen, self.games, self.updates))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        let saved: SavedTable = unpack(saved)?;
        self.table.estimates = saved.estimates;
        self.counts = saved.counts;
        self.seen = saved.seen;
        self.games = saved.games;
        self.updates = saved.updates;
        Ok(())
    }

    fn work_through(&mut self, game: &Game, _: Role) -> Option<WorkedUpdates> {
        let graph = self.table.graph;
        let Hyperparameters { learning_rate, discount, .. } = self.hyper;
        let mut lines = Vec::new();
        for (ply, &node) in graph.path(game.moves())[1..].iter().enumerate().rev() {
            let target = match graph.outcome(node) {
                Some(outcome) => figure(reward(graph.board(), outcome)),
                None => {
                    let answers = self.table.estimates_of_moves(node);
                    let best = highest(answers.map(|(_, answer)| answer.worst_case));
                    format!("0 + {} × {}", operand(-discount), operand(best))
                }
            };
            let old = self.table.estimate(node).worst_case;
            self.update_worst_case(node);
            let new = self.table.estimate(node).worst_case;
            lines.push((ply, step_towards(old, learning_rate, &target, new)));
        }
        Some(WorkedUpdates {
            rule: "W(S) ← W(S) + α [R + (−γ) max W(S′) − W(S)]",
            key: "W(S) is the worst case of moving to S, and S′ is any reply. It also keeps averages and replays earlier positions, which are not shown.",
            lines,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::algorithm::tuned;
    use crate::testing::game;

    /// The estimates of the last three moves of X's win along the top row, first to last.
    fn after_one_game(role: Role) -> Vec<(f32, f32)> {
        let hyper =
            tuned(Hyperparameters::declare, "learning_rate = 0.5\ndiscount = 0.5\nupdates = 0");
        let mut learner = QTable::new(Board::default(), hyper).unwrap();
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
