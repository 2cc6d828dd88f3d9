//! A metric over an arm's runs, against games, updates or seconds.

use itertools::Itertools;

use super::arm::{ArmRecord, RunRecord};
use crate::judge::metrics::{Evaluation, Metric};
use crate::stats::{Statistic, interquartile_mean, typical};

/// What learning is counted in, from left to right.
#[derive(Clone, Copy, PartialEq)]
pub enum Along {
    Games,
    Updates,
    Seconds,
}

/// A metric's interquartile mean over an arm's finished runs, at each evaluation that all of them have it.
pub struct Curve<'a> {
    pub arm: &'a ArmRecord,
    pub metric: Metric,
    /// Each with its number of games.
    pub points: Vec<(u64, Statistic)>,
}

impl Along {
    pub const ALL: [Self; 3] = [Self::Games, Self::Updates, Self::Seconds];

    fn of(self, run: &RunRecord, evaluation: &Evaluation) -> Option<f64> {
        match self {
            Self::Games => Some(evaluation.games as f64),
            Self::Updates => evaluation.updates.map(|updates| updates as f64),
            Self::Seconds => run.timeline.seconds_at(evaluation.games as f64),
        }
    }

    /// Where an arm's runs typically are after so many games, if that is known of them all.
    pub fn typical(self, arm: &ArmRecord, games: u64) -> Option<f64> {
        over_runs(arm, games, |run, now| self.of(run, now)).map(|all| interquartile_mean(&all))
    }
}

impl<'a> Curve<'a> {
    /// One for each metric of the arm.
    pub fn all(arm: &'a ArmRecord) -> Vec<Self> {
        let curve = |metric: Metric| {
            let point = |&Evaluation { games, .. }: &Evaluation| {
                let values = over_runs(arm, games, |_, now| metric.of(now))?;
                Some((games, typical(&values).within(metric.range())))
            };
            let points = arm.finished().take(1).flatten().filter_map(point).collect();
            Self { arm, metric, points }
        };
        Metric::all(arm.rivals().into_iter()).chain([Metric::Loss]).map(curve).collect()
    }

    /// The curve of each finished run.
    pub fn of_each_run(&self, along: Along) -> Vec<Vec<(f64, f64)>> {
        let of_run = |run: &RunRecord| {
            let point = |now| Some((along.of(run, now)?, self.metric.of(now)?));
            Some(run.metrics.as_ref()?.iter().filter_map(point).collect_vec())
        };
        self.arm.runs.iter().filter_map(of_run).collect()
    }
}

/// A figure of each finished run after so many games, unless one lacks it.
fn over_runs(
    arm: &ArmRecord,
    games: u64,
    figure: impl Fn(&RunRecord, &Evaluation) -> Option<f64>,
) -> Option<Vec<f64>> {
    let finished = arm.runs.iter().filter_map(|run| Some((run, run.metrics.as_ref()?)));
    let of_run = |(run, metrics): (_, &Vec<Evaluation>)| {
        let index = metrics.binary_search_by_key(&games, |evaluation| evaluation.games).ok()?;
        figure(run, &metrics[index])
    };
    finished.map(of_run).collect()
}
