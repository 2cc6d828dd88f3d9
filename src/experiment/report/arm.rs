//! An arm's runs, and how arms rank.

use itertools::Itertools;

use crate::game::{Board, Mark};
use crate::judge::metrics::{Evaluation, Metric, Milestone, curve};
use crate::learn::Algorithm;
use crate::stats::interquartile_mean;

/// More curves than this cannot be told apart.
const MOST_SHOWN: usize = 10;

pub struct ArmRecord {
    pub name: String,
    pub board: Board,
    pub learner: Algorithm,
    pub games: u64,
    pub swept: Vec<(String, String)>,
    pub runs: Vec<RunRecord>,
}

pub struct RunRecord {
    pub seed: u64,
    /// `None` if the run did not finish.
    pub metrics: Option<Vec<Evaluation>>,
}

impl ArmRecord {
    pub fn finished(&self) -> impl Iterator<Item = &[Evaluation]> {
        self.runs.iter().filter_map(|run| run.metrics.as_deref())
    }

    pub fn finished_seeds(&self) -> Vec<u64> {
        self.runs.iter().filter(|run| run.metrics.is_some()).map(|run| run.seed).collect()
    }

    /// The last evaluation of each finished run.
    pub fn endings(&self) -> impl Iterator<Item = &Evaluation> {
        self.finished().filter_map(<[_]>::last)
    }

    pub fn rivals(&self) -> Vec<&str> {
        self.endings().take(1).flat_map(Evaluation::rivals).collect()
    }

    /// Whether the milestones can be judged on this arm's board.
    pub fn is_judged(&self) -> bool {
        self.endings().any(Evaluation::is_exact)
    }

    /// A metric over each finished run.
    pub fn curves(&self, metric: &Metric) -> Vec<Vec<(f64, f64)>> {
        self.finished().map(|metrics| curve(metrics, |evaluation| metric.of(evaluation))).collect()
    }

    /// For each run, the games from which it held a milestone; infinite if it never did or failed.
    pub fn games_until(&self, milestone: Milestone) -> Vec<f64> {
        let games = |run: &RunRecord| milestone.held_from(run.metrics.as_ref()?);
        self.runs.iter().map(|run| games(run).unwrap_or(f64::INFINITY)).collect()
    }

    /// The interquartile means of the optimal share and of the mean score against some rivals, at the
    /// runs' ends.
    pub fn typical_ending(&self, rivals: &[&str]) -> [Option<f64>; 2] {
        let shares = self.endings().filter_map(|last| last.optimal_share).collect_vec();
        let scores = self.finished().filter_map(|run| mean_score(run, rivals)).collect_vec();
        [shares, scores].map(|values| (!values.is_empty()).then(|| interquartile_mean(&values)))
    }
}

/// The rivals that every arm with a finished run has met. Means over any others do not compare.
pub fn common_rivals<'a>(arms: impl IntoIterator<Item = &'a ArmRecord>) -> Vec<&'a str> {
    let mut met =
        arms.into_iter().filter(|arm| arm.endings().next().is_some()).map(ArmRecord::rivals);
    let mut common = met.next().unwrap_or_default();
    met.for_each(|rivals| common.retain(|rival| rivals.contains(rival)));
    common
}

/// The arms, best first: by their optimal share, and then by their score against their common rivals.
pub fn ranked<'a>(arms: impl Iterator<Item = &'a ArmRecord>) -> Vec<&'a ArmRecord> {
    let arms = arms.collect_vec();
    let rivals = common_rivals(arms.iter().copied());
    let mut rated = arms.into_iter().map(|arm| (arm.typical_ending(&rivals), arm)).collect_vec();
    rated.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
    rated.into_iter().map(|(_, arm)| arm).collect()
}

/// The arms of a board that plots and cross tables have room for, in the order of the file.
pub fn shown(arms: &[ArmRecord], board: Board) -> Vec<&ArmRecord> {
    let on_board =
        || arms.iter().filter(|arm| arm.board == board && arm.finished().next().is_some());
    let best: Vec<&str> =
        ranked(on_board()).into_iter().take(MOST_SHOWN).map(|arm| arm.name.as_str()).collect();
    on_board().filter(|arm| best.contains(&arm.name.as_str())).collect()
}

pub fn mean_score(metrics: &[Evaluation], rivals: &[&str]) -> Option<f64> {
    let score = |(rival, seat): (&&str, Mark)| Some(metrics.last()?.against(rival, seat)?.score);
    let total: f64 = rivals.iter().cartesian_product(Mark::BOTH).map(score).sum::<Option<f64>>()?;
    // Rounded, so that equal players tie whatever the order in which their probabilities were added.
    (!rivals.is_empty()).then(|| (total / (2 * rivals.len()) as f64 * 1e12).round() / 1e12)
}
