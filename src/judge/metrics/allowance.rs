//! How much an evaluation may sample, so that sampling stays a small part of a run.
//!
//! A clock would make runs unrepeatable, so work is counted instead. Its unit is one simulation for each
//! move of a game. An evaluation may spend a share of the work that has gone into learning.

use std::time::Duration;

use itertools::Itertools;

use crate::game::Board;
use crate::player::Player;

/// The share of learning that each of three things may cost: the samples of all earlier evaluations
/// together, those of the last one, and the proofs that they have in common.
const SHARE: f64 = 0.12;

/// What an evaluation may spend however little has been learned, so that the untrained player is measured.
const LEAST_WORK: f64 = 1000.0;

/// Roughly, as measured on Connect Four.
const SIMULATION_TIME: Duration = Duration::from_micros(2);
const WORK_OF_A_PROOF: f64 = 150.0;
const WORK_OF_A_PROGRAM: f64 = 100.0;
pub const WORK_OF_A_TABLE: f64 = 1.0;
pub const WORK_OF_A_NETWORK: f64 = 4.0;

/// Which evaluations include the costly parts: sampled games, proofs, searches, the rating, and exact
/// answers that take seconds.
#[derive(Clone, Copy, PartialEq)]
pub enum Thoroughness {
    Throughout,
    Last,
    Quick,
}

#[derive(Clone, Copy)]
pub struct JudgingPlan {
    pub thoroughness: Thoroughness,
    /// Whether every sample has its full size, whatever that costs.
    pub is_unlimited: bool,
    /// What it takes to learn from one game.
    pub work_of_a_game: f64,
}

/// The point of a run at which an evaluation is made.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub games: u64,
    /// The games since the evaluation before.
    pub new_games: u64,
    pub is_last: bool,
}

/// A sample that an evaluation would like to draw.
#[derive(Clone, Copy)]
pub struct Wish {
    pub work_of_each: f64,
    /// A smaller sample is not worth drawing.
    pub fewest: u64,
    pub most: u64,
}

impl JudgingPlan {
    pub fn is_thorough_at(self, occasion: Occasion) -> bool {
        match self.thoroughness {
            Thoroughness::Throughout => true,
            Thoroughness::Last => occasion.is_last,
            Thoroughness::Quick => false,
        }
    }

    /// The size of each sample. It is 0 for one that must wait, which at the end of a run none does.
    ///
    /// Each gets an equal part of the allowance, and what the cheap ones leave goes to the dear ones.
    pub fn sizes(self, wishes: &[Wish], occasion: Occasion) -> Vec<u64> {
        let paid_by = if occasion.is_last { occasion.games } else { occasion.new_games };
        let mut left = self.allowance(paid_by).max(LEAST_WORK);
        let full_work = |index: usize| wishes[index].work_of_each * wishes[index].most as f64;
        let cheapest_first =
            (0..wishes.len()).sorted_by(|&a, &b| full_work(a).total_cmp(&full_work(b)));

        let mut sizes = vec![0; wishes.len()];
        for (served, index) in cheapest_first.enumerate() {
            let Wish { work_of_each, fewest, most } = wishes[index];
            let part = left / (wishes.len() - served) as f64;
            let affordable = (part / work_of_each) as u64;
            if affordable >= fewest.min(most) || occasion.is_last {
                sizes[index] = affordable.max(fewest).min(most);
                left -= work_of_each * sizes[index] as f64;
            }
        }
        sizes
    }

    /// How many positions may have been proven by now. Proofs are kept, so each is paid for once.
    pub fn proofs(self, occasion: Occasion) -> usize {
        (self.allowance(occasion.games) / WORK_OF_A_PROOF) as usize
    }

    fn allowance(self, games: u64) -> f64 {
        if self.is_unlimited { f64::MAX } else { SHARE * self.work_of_a_game * games as f64 }
    }
}

/// That of a game in which this player makes every move.
pub fn work_of(player: &Player, board: Board) -> f64 {
    match player.search_budget() {
        Some(budget) => {
            budget.time.div_duration_f64(SIMULATION_TIME).min(budget.simulations.into())
        }
        None if player.is_program() => WORK_OF_A_PROGRAM,
        // A policy may look at every move, and some at every answer too.
        None => (1.0 + board.area() as f64 / 30.0).powi(2),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAN: JudgingPlan = JudgingPlan {
        thoroughness: Thoroughness::Throughout,
        is_unlimited: false,
        work_of_a_game: 100.0,
    };

    fn sizes(plan: JudgingPlan, games: u64, is_last: bool) -> Vec<u64> {
        let wish = |work_of_each| Wish { work_of_each, fewest: 4, most: 40 };
        plan.sizes(&[1000.0, 10.0, 200.0].map(wish), Occasion { games, new_games: 500, is_last })
    }

    #[test]
    fn the_cheap_samples_leave_the_rest_to_the_dear_ones() {
        // Of 6,000, the second takes 400, and the third half of the rest. That leaves too little for 4 games.
        assert_eq!(sizes(PLAN, 1000, false), [0, 40, 14]);
        // The last has 12,000.
        assert_eq!(sizes(PLAN, 1000, true), [5, 40, 29]);
    }

    #[test]
    fn the_last_evaluation_leaves_nothing_out() {
        assert_eq!(sizes(PLAN, 0, true), [4, 33, 4]);
        assert_eq!(sizes(JudgingPlan { is_unlimited: true, ..PLAN }, 0, false), [40; 3]);
    }
}
