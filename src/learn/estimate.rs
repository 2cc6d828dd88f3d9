//! The two values that `qtable` and `mlp` keep for each move, and how they choose by them.
//!
//! The worst case is the minimax value, to which all draws are alike. Among the moves that are safe by
//! it, the average picks the one that sets the best trap.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::learner::Role;
use crate::game::{BySeat, Cell, CellSet};
use crate::nn::{higher, highest};
use crate::player::Reason;
use crate::settings::Settings;

/// What a move is worth to the player who makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The return if the opponent always finds the best reply.
    pub worst_case: f32,
    /// The return against the opponents actually met.
    pub average: f32,
}

/// Which values to learn and play by.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Both,
    WorstCase,
    Average,
}

/// The rule that turns estimates into moves.
#[derive(Clone, Copy)]
pub struct Chooser {
    pub values: Values,
    /// A worst case within this of 0 counts as a draw, and a move within this of the best as safe.
    pub margin: f32,
}

impl Chooser {
    pub fn declare(settings: &mut Settings<'_>, margin: f64) -> Self {
        let choices = [
            ("both", Values::Both, "The best average among the moves that are safe"),
            ("worst-case", Values::WorstCase, "Plays like minimax, and sets no traps"),
            ("average", Values::Average, "The average return alone, safe or not"),
        ];
        let near = "A worst case this close to the best draw counts as safe";
        Self {
            values: settings.choice("values", Values::Both, &choices, "Which values to play by"),
            margin: settings.share("margin", margin, near) as f32,
        }
    }

    /// What a position is worth with the best of its moves.
    pub fn value(self, moves: impl Iterator<Item = Estimate> + Clone) -> Estimate {
        let worst_case = highest(moves.clone().map(|estimate| estimate.worst_case));
        let average = highest(moves.map(self.merit(worst_case)));
        Estimate { worst_case, average }
    }

    /// A test for whether one of these moves is among the best.
    pub fn is_best(
        self,
        moves: impl Iterator<Item = Estimate> + Clone,
    ) -> impl Fn(Estimate) -> bool {
        let value = self.value(moves);
        let merit = self.merit(value.worst_case);
        // Written so that a move survives even if a broken network answers NaN.
        move |estimate| merit(estimate).partial_cmp(&value.average) != Some(Ordering::Less)
    }

    pub fn best(self, moves: impl Iterator<Item = (Cell, Estimate)> + Clone) -> CellSet {
        let is_best = self.is_best(moves.clone().map(|(_, estimate)| estimate));
        moves.filter(|&(_, estimate)| is_best(estimate)).map(|(cell, _)| cell).collect()
    }

    /// The worst case that a move needs for its average to count, given the position's `best` one.
    ///
    /// In a won or lost position no average counts, so a win is taken at once and a loss put off.
    pub fn safety_threshold(self, best: f32) -> f32 {
        match self.values {
            Values::Both if best.abs() < self.margin => best - self.margin,
            Values::Both | Values::WorstCase => f32::INFINITY,
            Values::Average => f32::NEG_INFINITY,
        }
    }

    /// The one number by which moves are ranked, given the position's best worst case.
    fn merit(self, best: f32) -> impl Fn(Estimate) -> f32 {
        let safety_threshold = self.safety_threshold(best);
        // No opponent can do better than the worst case, so an average below it is only noise.
        let floor = if self.values == Values::Both { best } else { f32::NEG_INFINITY };
        move |Estimate { worst_case, average }| {
            if worst_case >= safety_threshold { higher(floor, average) } else { worst_case }
        }
    }

    /// The seats from whose answers the averages are learned.
    pub fn modelled_seats(self, role: Role) -> BySeat<bool> {
        BySeat::from_fn(|seat| match (self.values, role) {
            (Values::WorstCase, _) => false,
            (Values::Average, Role::SelfPlay) => true,
            // The learner's own exploring moves say nothing about how opponents play.
            _ => !role.holds(seat),
        })
    }

    pub fn reason(self, moves: impl Iterator<Item = (Cell, Estimate)> + Clone) -> Reason {
        let best = highest(moves.clone().map(|(_, estimate)| estimate.worst_case));
        let worst_cases =
            moves.clone().map(|(cell, estimate)| (cell, f64::from(estimate.worst_case))).collect();
        let safe = moves.filter(|(_, estimate)| estimate.worst_case >= self.safety_threshold(best));
        let merit = self.merit(best);
        let averages: Vec<_> =
            safe.map(|(cell, estimate)| (cell, f64::from(merit(estimate)))).collect();
        match self.values {
            Values::Average => Reason {
                values: averages,
                ..Reason::new("this move has done best in the games that it played")
            },
            _ if averages.is_empty() => Reason {
                values: worst_cases,
                ..Reason::new(
                    "it expects the most from this move, even if the other side plays well",
                )
            },
            _ => Reason {
                values: worst_cases,
                averages,
                ..Reason::new("of the moves that it thinks are safe, this one has done best")
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::spaced;

    fn choice(values: Values, moves: &[(f32, f32)]) -> String {
        let moves = moves.iter().enumerate().map(|(index, &(worst_case, average))| {
            (Cell::from_index(index), Estimate { worst_case, average })
        });
        spaced(Chooser { values, margin: 0.3 }.best(moves).iter())
    }

    #[test]
    fn a_trap_is_set_only_if_it_is_safe() {
        let moves = [(0.05, 0.1), (-0.05, 0.6), (-0.8, 0.9)];
        assert_eq!(choice(Values::Both, &moves), "2");
        assert_eq!(choice(Values::WorstCase, &moves), "1");
        assert_eq!(choice(Values::Average, &moves), "3");
    }

    #[test]
    fn the_averages_shown_are_those_that_decide() {
        let estimates = [(0.25, -0.5), (0.0, 0.125)]
            .map(|(worst_case, average)| Estimate { worst_case, average });
        let moves = (0..2).map(|index| (Cell::from_index(index), estimates[index]));
        let reason = Chooser { values: Values::Both, margin: 0.3 }.reason(moves);
        assert!(reason.averages.iter().all(|&(_, average)| average == 0.25));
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
