//! The two values that the Q-learners keep for each move, and how they choose by them.

use serde::{Deserialize, Serialize};

use super::Pairing;
use super::tuning::{Tuning, Values};
use crate::game::{BySeat, Cell, CellSet};
use crate::player::Reason;

/// What a move is worth to the player who makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The return if the opponent always finds the best reply.
    pub worst_case: f32,
    /// The return against the opponents actually met.
    pub average: f32,
}

/// The rule that turns estimates into moves.
#[derive(Clone, Copy)]
pub struct Chooser {
    values: Values,
    margin: f32,
}

impl Chooser {
    pub fn new(tuning: &Tuning) -> Self {
        Self { values: tuning.values, margin: tuning.margin as f32 }
    }

    /// The best of some moves, and what the position is worth with them.
    pub fn best(
        self,
        moves: impl Iterator<Item = (Cell, Estimate)> + Clone,
    ) -> (CellSet, Estimate) {
        let worst_case = highest(moves.clone().map(|(_, estimate)| estimate.worst_case));
        let merit = |estimate: Estimate| match self.values {
            Values::Average => estimate.average,
            // No opponent can hold a move below its worst case.
            Values::Both if self.weighs_average(estimate.worst_case, worst_case) => {
                estimate.average.max(worst_case)
            }
            Values::Both | Values::WorstCase => estimate.worst_case,
        };
        let average = highest(moves.clone().map(|(_, estimate)| merit(estimate)));
        // Written so that a move survives even if a broken network answers NaN.
        let beaten = |estimate| merit(estimate) < average;
        let cells =
            moves.filter(|&(_, estimate)| !beaten(estimate)).map(|(cell, _)| cell).collect();
        (cells, Estimate { worst_case, average })
    }

    /// Whether a move's average counts, given its worst case and the best one in its position.
    ///
    /// A win is taken by the shortest road and a loss put off. Only a draw leaves room for traps.
    pub fn weighs_average(self, worst_case: f32, best: f32) -> bool {
        match self.values {
            Values::Both => best.abs() < self.margin && worst_case >= best - self.margin,
            Values::WorstCase => false,
            Values::Average => true,
        }
    }

    /// The seats whose moves count as habits of the opponents met.
    pub fn watched(self, pairing: Pairing<'_>) -> BySeat<bool> {
        BySeat::from_fn(|seat| match (self.values, pairing) {
            (Values::WorstCase, _) => false,
            (Values::Average, Pairing::SelfPlay) => true,
            // The learner's own exploring moves are nobody's habits.
            _ => pairing.opponent_in(seat).is_some(),
        })
    }

    /// The same for a recorded game, in which both players are other people.
    pub fn watched_in_logs(self) -> BySeat<bool> {
        BySeat([self.values != Values::WorstCase; 2])
    }

    pub fn reason(self, moves: impl Iterator<Item = (Cell, Estimate)> + Clone) -> Reason {
        let best = highest(moves.clone().map(|(_, estimate)| estimate.worst_case));
        let worst_cases = moves.clone().map(|(cell, e)| (cell, f64::from(e.worst_case))).collect();
        let weighed = moves.filter(|(_, estimate)| self.weighs_average(estimate.worst_case, best));
        let averages: Vec<_> = weighed.map(|(cell, e)| (cell, f64::from(e.average))).collect();
        match self.values {
            Values::Average => {
                Reason { values: averages, ..Reason::new("the best learned average") }
            }
            _ if averages.is_empty() => {
                Reason { values: worst_cases, ..Reason::new("the best learned worst case") }
            }
            _ => Reason {
                values: worst_cases,
                averages,
                ..Reason::new("the best learned average among the safe moves")
            },
        }
    }
}

pub fn highest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::NEG_INFINITY, |best, value| if value > best { value } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::spaced;

    fn choice(values: Values, moves: &[(f32, f32)]) -> String {
        let moves = moves.iter().enumerate().map(|(index, &(worst_case, average))| {
            (Cell::from_index(index), Estimate { worst_case, average })
        });
        spaced(Chooser { values, margin: 0.3 }.best(moves).0.iter())
    }

    #[test]
    fn a_trap_is_set_only_if_it_is_safe() {
        let moves = [(0.05, 0.1), (-0.05, 0.6), (-0.8, 0.9)];
        assert_eq!(choice(Values::Both, &moves), "2");
        assert_eq!(choice(Values::WorstCase, &moves), "1");
        assert_eq!(choice(Values::Average, &moves), "3");
    }

    #[test]
    fn wins_come_early_and_losses_late() {
        assert_eq!(choice(Values::Both, &[(0.9, 1.0), (1.0, 0.0)]), "2");
        assert_eq!(choice(Values::Both, &[(-0.8, -0.8), (-0.9, 0.5)]), "1");
    }

    #[test]
    fn nan_still_leaves_a_move() {
        for values in [Values::Both, Values::WorstCase, Values::Average] {
            assert_eq!(choice(values, &[(f32::NAN, f32::NAN); 2]), "1 2");
        }
    }
}
