//! The standards of play that a run can reach, and when it did.

use super::evaluation::{Evaluation, curve};

/// A standard of play.
#[derive(Clone, Copy)]
pub struct Milestone {
    pub name: &'static str,
    is_met: fn(&Evaluation) -> bool,
}

const UNBEATABLE: Milestone =
    Milestone { name: "unbeatable", is_met: |evaluation| evaluation.unbeatable == Some(true) };
pub const FLAWLESS: Milestone = Milestone { name: "flawless", is_met: Evaluation::is_flawless };
pub const MILESTONES: [Milestone; 2] = [UNBEATABLE, FLAWLESS];

impl Milestone {
    /// Whether each exact evaluation met the standard, with its number of games.
    pub fn history(self, metrics: &[Evaluation]) -> Vec<(f64, bool)> {
        curve(metrics, |evaluation| evaluation.is_exact().then(|| (self.is_met)(evaluation)))
    }

    pub fn first_met(self, metrics: &[Evaluation]) -> Option<f64> {
        self.history(metrics).into_iter().find(|&(_, met)| met).map(|(games, _)| games)
    }

    /// The learner's updates up to the evaluation from which the standard held.
    pub fn updates_until(self, metrics: &[Evaluation]) -> Option<f64> {
        let games = self.held_from(metrics)?;
        Some(metrics.iter().find(|evaluation| evaluation.games as f64 == games)?.updates? as f64)
    }

    /// The first evaluation from which the standard held to the end.
    pub fn held_from(self, metrics: &[Evaluation]) -> Option<f64> {
        let held = self.history(metrics).into_iter().rev().take_while(|&(_, met)| met);
        held.last().map(|(games, _)| games)
    }
}

/// Each standard that held to the end of a run, and the games from which it did.
pub fn milestones(metrics: &[Evaluation]) -> impl Iterator<Item = (&'static str, u64)> {
    // Where only the last evaluation is exact, it does not tell when.
    let is_followed = metrics.len() > 1 && metrics.iter().all(Evaluation::is_exact);
    MILESTONES
        .into_iter()
        .filter(move |_| is_followed)
        .filter_map(|milestone| Some((milestone.name, milestone.held_from(metrics)? as u64)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_milestone_counts_only_from_its_last_lapse() {
        let run = |shares: &[f64]| {
            let evaluation = |(&share, games)| Evaluation {
                games,
                optimal_share: Some(share),
                unbeatable: Some(true),
                ..Evaluation::default()
            };
            let metrics: Vec<_> = shares.iter().zip(0..).map(evaluation).collect();
            (FLAWLESS.first_met(&metrics), FLAWLESS.held_from(&metrics))
        };
        assert_eq!(run(&[0.5, 1.0, 0.99, 1.0, 1.0]), (Some(1.0), Some(3.0)));
        assert_eq!(run(&[0.5, 1.0, 0.99]), (Some(1.0), None));
    }
}
