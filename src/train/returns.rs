//! How the training games have gone since the last evaluation, exploration included.

use itertools::Itertools;

use super::settings::RunSettings;
use crate::formats::checkpoint::ResultCounts;
use crate::game::{Mark, Outcome};
use crate::judge::metrics::evaluation::Reward;
use crate::learn::Role;

/// For each entry of a run's opponents, the results by the learner's seat.
#[derive(Clone, Default)]
pub struct Returns(pub Vec<ResultCounts>);

impl Returns {
    pub fn clear(&mut self) {
        self.0.fill(ResultCounts::default());
    }

    /// Counts a game against the opponent with this index, for each seat that the learner held.
    pub fn add(&mut self, opponent: usize, role: Role, outcome: Outcome) {
        for &seat in role.seats() {
            self.0[opponent][seat as usize][(outcome.score(seat) + 1) as usize] += 1;
        }
    }

    /// The mean reward against each opponent in each seat.
    pub fn rewards(&self, settings: &RunSettings, draw_reward: f32) -> Vec<Reward> {
        let reward = |(opponent, seat): (&str, Mark)| {
            let total = |result: usize| {
                let own =
                    settings.opponent_names().zip(&self.0).filter(|&(name, _)| name == opponent);
                own.map(|(_, counts)| counts[seat as usize][result]).sum::<u64>() as f64
            };
            let [losses, draws, wins] = [0, 1, 2].map(total);
            let (games, earned) =
                (losses + draws + wins, wins - losses + f64::from(draw_reward) * draws);
            Reward {
                opponent: opponent.to_owned(),
                seat,
                mean: (games > 0.0).then(|| earned / games),
            }
        };
        settings.opponent_names().unique().cartesian_product(Mark::BOTH).map(reward).collect()
    }
}
