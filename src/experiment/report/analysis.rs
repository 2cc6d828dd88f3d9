//! The figures over seeds that a report's tables, plots and text all show.

use itertools::Itertools;

use super::ExperimentReport;
use super::arm::{ArmRecord, common_rivals, mean_score, ranked};
use super::curves::Curve;
use crate::judge::metrics::{Evaluation, FLAWLESS};
use crate::parallel;
use crate::stats::{Statistic, probability_of_improvement};

/// Beyond this many arms on a board, each is compared with the leader alone.
const MOST_PAIRED: usize = 40;

/// A way to say which of two runs is the better. Higher is better.
#[derive(Clone, Copy)]
pub struct Yardstick {
    pub name: &'static str,
    pub phrase: &'static str,
    measure: fn(&[Evaluation], &[&str]) -> Option<f64>,
}

const SOONER_FLAWLESS: Yardstick = Yardstick {
    name: "sooner_flawless",
    phrase: "is flawless for good sooner",
    measure: |metrics, _| {
        let games = FLAWLESS.held_from(metrics).unwrap_or(f64::INFINITY);
        metrics.last()?.is_exact().then_some(-games)
    },
};

pub const OPTIMAL_SHARE: Yardstick = Yardstick {
    name: "optimal_share",
    phrase: "ends optimal in more positions",
    measure: |metrics, _| metrics.last()?.optimal_share,
};

pub const MEAN_SCORE: Yardstick = Yardstick {
    name: "mean_score",
    phrase: "ends with a higher mean score against the rivals that both met",
    measure: mean_score,
};

pub const YARDSTICKS: [Yardstick; 3] = [SOONER_FLAWLESS, OPTIMAL_SHARE, MEAN_SCORE];

pub struct Analysis<'a> {
    pub report: &'a ExperimentReport,
    pub curves: Vec<Curve<'a>>,
    pub pairings: Vec<Pairing<'a>>,
}

/// The probability that a run of one arm beats a run of another.
pub struct Pairing<'a> {
    pub arm: &'a str,
    pub other: &'a str,
    pub yardstick: &'static str,
    pub probability: Statistic,
}

impl<'a> Analysis<'a> {
    pub fn of(report: &'a ExperimentReport) -> Self {
        let mut pairs: Vec<(&ArmRecord, &ArmRecord)> = Vec::new();
        for record in &report.boards {
            let arms = report.arms_on(record.board).collect_vec();
            match ranked(arms.iter().copied()).first() {
                Some(&leader) if arms.len() > MOST_PAIRED => {
                    pairs.extend(arms.iter().flat_map(|&arm| [(arm, leader), (leader, arm)]))
                }
                _ => pairs.extend(arms.iter().copied().cartesian_product(arms.iter().copied())),
            }
        }
        pairs.retain(|(arm, other)| arm.name != other.name);

        let curves = parallel::map(&report.arms, Curve::all);
        let pairs = pairs.into_iter().cartesian_product(YARDSTICKS);
        let pairings = parallel::map(pairs, |(pair, yardstick)| pairing(pair.into(), yardstick));
        Self {
            report,
            curves: curves.into_iter().flatten().collect(),
            pairings: pairings.into_iter().flatten().collect(),
        }
    }
}

pub fn pairing([arm, other]: [&ArmRecord; 2], yardstick: Yardstick) -> Option<Pairing<'_>> {
    let shared = common_rivals([arm, other]);
    let [ours, theirs] = [arm, other].map(|arm| {
        arm.finished().filter_map(|run| (yardstick.measure)(run, &shared)).collect_vec()
    });
    let probability = (!ours.is_empty() && !theirs.is_empty())
        .then(|| probability_of_improvement(&ours, &theirs))?;
    Some(Pairing { arm: &arm.name, other: &other.name, yardstick: yardstick.name, probability })
}
