//! Directed exploration: go where the learner has not finished looking.
//!
//! A finished game is *complete* once it has been seen. Any other position is complete once it has
//! been learned from after all its moves became complete.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::hyperparameters::Epsilon;
use crate::random::Rng;
use crate::settings::Settings;

/// How a learner picks its moves in training.
#[derive(Clone, Copy)]
pub struct Explorer {
    pub is_directed: bool,
    pub epsilon: Epsilon,
}

impl Explorer {
    pub fn declare(settings: &mut Settings<'_>, epsilon: f64) -> Self {
        let choices = [
            ("directed", true, "Head for positions not yet learned, and then be epsilon-greedy"),
            ("epsilon", false, "Epsilon-greedy alone, as in the textbook"),
        ];
        let help = "How to pick moves in training";
        let is_directed = settings.choice("exploration", true, &choices, help);
        Self { is_directed, epsilon: Epsilon::declare(settings, epsilon) }
    }
}

/// How well a position, and all that can follow it, has been explored.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Coverage {
    visits: u32,
    complete: bool,
}

impl Coverage {
    /// The coverage of a finished game that has been seen.
    pub const COMPLETE: Self = Self { visits: 1, complete: true };

    pub fn count_visit(&mut self) {
        self.visits = self.visits.saturating_add(1);
    }

    /// Call when the position is learned from, with the coverage after each of its moves.
    pub fn update(&mut self, mut after_moves: impl Iterator<Item = Self>) {
        self.complete = self.complete || after_moves.all(Self::is_complete);
    }

    pub fn is_visited(self) -> bool {
        self.visits > 0
    }

    pub fn is_complete(self) -> bool {
        self.complete
    }
}

/// One of the least visited moves among those that are not complete, if there are any.
pub fn least_explored<M>(moves: impl Iterator<Item = (M, Coverage)>, rng: &mut Rng) -> Option<M> {
    let open = moves.filter(|(_, coverage)| !coverage.complete);
    open.min_by_key(|(_, coverage)| (coverage.visits, rng.random::<u32>()))
        .map(|(choice, _)| choice)
}
