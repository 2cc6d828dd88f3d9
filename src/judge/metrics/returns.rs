//! How the training games have gone since the last evaluation, exploration included.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::evaluation::Reward;
use crate::game::{BySeat, Mark, Outcome};
use crate::learn::Role;

/// For each entry of a run's opponents, the learner's losses, draws and wins, as X and as O.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Returns(pub Vec<BySeat<[u64; 3]>>);

impl Returns {
    pub fn new(opponents: usize) -> Self {
        Self(vec![BySeat::default(); opponents])
    }

    /// Counts a game against the opponent with this index, for each seat that the learner held.
    pub fn add(&mut self, opponent: usize, role: Role, outcome: Outcome) {
        for &seat in role.seats() {
            self.0[opponent][seat][(outcome.score(seat) + 1) as usize] += 1;
        }
    }

    /// The mean reward against each of these opponents in each seat.
    pub fn rewards(&self, opponents: &[&str], draw_reward: f32) -> Vec<Reward> {
        let reward = |(&opponent, seat): (&&str, Mark)| {
            let own = || opponents.iter().zip(&self.0).filter(|&(&name, _)| name == opponent);
            let total = |result: usize| own().map(|(_, counts)| counts[seat][result]).sum::<u64>();
            let [losses, draws, wins] = [0, 1, 2].map(|result| total(result) as f64);
            let games = losses + draws + wins;
            let earned = wins - losses + f64::from(draw_reward) * draws;
            Reward {
                opponent: opponent.to_owned(),
                seat,
                mean: (games > 0.0).then(|| earned / games),
            }
        };
        opponents.iter().unique().cartesian_product(Mark::BOTH).map(reward).collect()
    }
}
