//! Minimax Q-learning in a table, with a second value that learns to set traps. The update rules are
//! [`QTable::update_worst_case`] and [`QTable::update_average`].

mod afterstate_table;
mod afterstates;
mod hashed;
mod hyperparameters;
mod listed;

use rand::RngExt;
use rand_distr::num_traits::pow;
use serde::{Deserialize, Serialize};

use self::afterstate_table::AfterstateTable;
use self::afterstates::Afterstates;
use self::hashed::HashedAfterstates;
use self::hyperparameters::{Hyperparameters, default_games};
use self::listed::ListedAfterstates;
use super::algorithm::Algorithm;
use super::built_in::{BuiltInLearner, Learned, LearnerStats};
use super::checkpoint::{pack, unpack};
use super::estimate::{Estimate, Values};
use super::explore::{Coverage, least_explored};
use super::hyperparameters::lists_its_table;
use super::learner::{Learner, Role};
use super::worked_updates::{WorkedUpdates, figure, operand, step_towards};
use crate::error::Result;
use crate::game::{Board, BySeat, Cell, Game, Position};
use crate::network::Tensors;
use crate::nn::highest;
use crate::random::Rng;

/// The nth return of an average is learned at the rate `RECENCY` / (`RECENCY` − 1 + n). At 1 that would be
/// a plain mean. More leans to recent returns, because early ones rest on poor estimates.
const RECENCY: f32 = 3.0;

pub const QTABLE: Algorithm = Algorithm {
    name: "qtable",
    about: "A table of worst-case and average values",
    self_play_only: false,
    default_games,
    declare: |task, settings| {
        let hyper = Hyperparameters::declare(task, settings);
        Box::new(move |_| match lists_its_table(task.board) {
            true => Ok(Box::new(QTable::<ListedAfterstates>::new(task.board, hyper)?)),
            false => Ok(Box::new(QTable::<HashedAfterstates>::new(task.board, hyper)?)),
        })
    },
};

struct QTable<A: Afterstates> {
    hyper: Hyperparameters,
    table: AfterstateTable<A>,
    /// For each row of the table.
    counts: Vec<Counts>,
    /// One position for each row that a game has reached.
    seen: Vec<A::Id>,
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

impl<A: Afterstates> Learner for QTable<A> {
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
            self.table.greedy_move(self.table.afterstates.of(position), rng)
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

        let path = self.table.afterstates.path(game);
        for (ply, &afterstate) in path.iter().enumerate().rev() {
            if !self.make_room(afterstate) {
                continue;
            }
            if !has_converged {
                self.visit(afterstate);
                self.update_worst_case(afterstate);
            }
            if is_modelled[self.table.afterstates.maker(afterstate).other()] {
                self.update_average(afterstate, &path[ply + 1..]);
            }
        }

        // Other orders of moves lead to the same positions. Replaying positions of earlier games
        // brings them the news, for as long as there can be any.
        if is_exploring && !self.seen.is_empty() {
            for _ in 0..self.hyper.replays_per_game {
                self.update_worst_case(self.seen[rng.random_range(0..self.seen.len())]);
            }
        }
        Ok(())
    }
}

impl<A: Afterstates> QTable<A> {
    fn new(board: Board, hyper: Hyperparameters) -> Result<Self> {
        let afterstates = A::new(board, hyper.symmetry, hyper.most_bytes)?;
        let table = AfterstateTable::new(afterstates, hyper.chooser);
        let counts = vec![Counts::default(); table.estimates.len()];
        Ok(Self { hyper, table, counts, seen: Vec::new(), games: 0, updates: Some(0) })
    }

    /// A move is worth the opposite of the opponent's best answer or, if its maker moves again, the same as
    /// its own best move.
    fn update_worst_case(&mut self, afterstate: A::Id) {
        let learning_rate = self.hyper.learning_rate;
        let AfterstateTable { afterstates, estimates, .. } = &self.table;
        let row = afterstates.row(afterstate);
        let answers = afterstates.children(afterstate).map(|answer| afterstates.row(answer));
        let target = afterstates.reward(afterstate).unwrap_or_else(|| {
            let best = highest(answers.clone().map(|row| estimates[row].worst_case));
            self.signed_discount(afterstate) * best
        });
        let mut coverage = self.counts[row].coverage;
        coverage.update(answers.map(|row| self.counts[row].coverage));
        self.counts[row].coverage = coverage;

        let value = &mut self.table.estimates[row].worst_case;
        *value = (1.0 - learning_rate) * *value + learning_rate * target;
        self.updates = self.updates.map(|count| count + 1);
    }

    /// γ if the move's maker moves again, and else −γ, since what is good for one player is bad for the other.
    fn signed_discount(&self, afterstate: A::Id) -> f32 {
        let discount = self.hyper.discount;
        if self.table.afterstates.moves_again(afterstate) { discount } else { -discount }
    }

    /// A move is worth its maker's next best move, after the answer that really came. `later` is the rest
    /// of the game.
    fn update_average(&mut self, afterstate: A::Id, later: &[A::Id]) {
        let afterstates = &self.table.afterstates;
        let discount = self.hyper.discount;
        let target = if let Some(reward) = afterstates.reward(afterstate) {
            reward
        } else if afterstates.moves_again(afterstate) {
            discount * self.table.value(afterstate).average
        } else if let Some(last) = later.iter().position(|&answer| !afterstates.moves_again(answer))
        {
            let after_one_answer = match afterstates.reward(later[last]) {
                Some(reward) => -discount * reward,
                None => discount * discount * self.table.value(later[last]).average,
            };
            pow(discount, last) * after_one_answer
        } else {
            // A game from a log was broken off here.
            return;
        };
        let row = afterstates.row(afterstate);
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

    /// Returns whether the afterstate has a row now.
    #[inline]
    fn make_room(&mut self, afterstate: A::Id) -> bool {
        let has_a_row = self.table.afterstates.add(afterstate);
        if self.counts.len() < self.table.afterstates.len() {
            self.table.estimates.push(Estimate::default());
            self.counts.push(Counts::default());
        }
        has_a_row
    }

    fn visit(&mut self, afterstate: A::Id) {
        let coverage = &mut self.counts[self.table.afterstates.row(afterstate)].coverage;
        if !coverage.is_visited() {
            self.seen.push(afterstate);
        }
        coverage.count_visit();
    }

    /// One of the least visited moves, unless all that can follow the position has been learned.
    #[inline(never)]
    fn least_explored(&self, position: &Position, rng: &mut Rng) -> Option<Cell> {
        let id = self.table.afterstates.of(position);
        let moves =
            self.table.afterstates.moves(id).map(|(cell, child)| (cell, self.coverage(child)));
        if self.coverage(id).is_complete() { None } else { least_explored(moves, rng) }
    }

    fn is_exploring(&self) -> bool {
        !self.coverage(self.table.afterstates.start()).is_complete()
    }

    fn coverage(&self, afterstate: A::Id) -> Coverage {
        self.counts[self.table.afterstates.row(afterstate)].coverage
    }
}

/// A checkpoint's contents. Those of format 1 end after the first three.
#[derive(Deserialize)]
struct SavedTable<Id> {
    estimates: Vec<Estimate>,
    counts: Vec<Counts>,
    seen: Vec<Id>,
    #[serde(default)]
    games: u64,
    #[serde(default)]
    updates: Option<u64>,
    /// Only a hashed table has these.
    #[serde(default)]
    digests: Vec<u64>,
}

impl<A: Afterstates> BuiltInLearner for QTable<A> {
    fn learned(&self) -> Result<Learned> {
        Ok(Learned::new(self.table.clone(), self.table.tensors()))
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.table.fill(tensors)?;
        self.counts.resize(self.table.estimates.len(), Counts::default());
        Ok(())
    }

    fn stats(&self) -> LearnerStats {
        let positions_seen = Some(self.seen.len() as u64);
        let is_full = self.table.afterstates.is_full();
        LearnerStats { updates: self.updates, positions_seen, is_full, ..LearnerStats::default() }
    }

    fn save(&self) -> Vec<u8> {
        let Self { table, counts, seen, games, updates, .. } = self;
        match table.afterstates.digests() {
            none if none.is_empty() => pack(&(&table.estimates, counts, seen, games, updates)),
            digests => pack(&(&table.estimates, counts, seen, games, updates, digests)),
        }
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        let saved: SavedTable<A::Id> = unpack(saved)?;
        self.table.afterstates.restore(saved.digests);
        self.table.estimates = saved.estimates;
        self.counts = saved.counts;
        self.seen = saved.seen;
        self.games = saved.games;
        self.updates = saved.updates;
        Ok(())
    }

    fn work_through(&mut self, game: &Game, _: Role) -> Option<WorkedUpdates> {
        let learning_rate = self.hyper.learning_rate;
        let path = self.table.afterstates.path(game);
        let mut lines = Vec::new();
        for (ply, &afterstate) in path[1..].iter().enumerate().rev() {
            if !self.make_room(afterstate) {
                continue;
            }
            let target = match self.table.afterstates.reward(afterstate) {
                Some(reward) => figure(reward),
                None => {
                    let answers = self.table.estimates_of_moves(afterstate);
                    let best = highest(answers.map(|(_, answer)| answer.worst_case));
                    format!("0 + {} × {}", operand(self.signed_discount(afterstate)), operand(best))
                }
            };
            let old = self.table.estimate(afterstate).worst_case;
            self.update_worst_case(afterstate);
            let new = self.table.estimate(afterstate).worst_case;
            lines.push((ply, step_towards(old, learning_rate, &target, new)));
        }
        Some(WorkedUpdates {
            rule: "W(S) ← W(S) + α [R + (−γ) max W(S′) − W(S)]",
            key: "W(S) is the worst case of moving to S, and S′ is any reply. If the same player moves again, −γ is γ. It also keeps averages and replays earlier positions, which are not shown.",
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
        let mut learner = QTable::<ListedAfterstates>::new(Board::default(), hyper).unwrap();
        let game = game("1 4 2 5 3");
        learner.learn(&game, role, &mut Rng::new(1)).unwrap();
        let path = learner.table.afterstates.path(&game);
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
