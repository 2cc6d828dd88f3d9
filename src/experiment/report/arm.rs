//! An arm's runs, and how arms rank.

use itertools::Itertools;
use toml::Table;

use crate::game::{Board, Mark};
use crate::judge::metrics::{Evaluation, Metric, Milestone, Timeline};
use crate::learn::Algorithm;
use crate::stats::{Statistic, typical};

/// More curves than this cannot be told apart.
const MOST_SHOWN: usize = 10;

/// An arm that can search has two of these: one without its search, and one with it.
#[derive(Clone)]
pub struct ArmRecord {
    /// What the CSV files call it. With search it is the arm's, and then `@` and the simulations.
    pub name: String,
    /// The arm's name without any swept board, which a report gives apart.
    pub short_name: String,
    /// The folder of its runs.
    pub folder: String,
    pub searches: bool,
    pub board: Board,
    pub learner: Algorithm,
    pub games: u64,
    /// All of them but the seed, as others may see them.
    pub settings: Table,
    pub swept: Vec<(String, String)>,
    pub runs: Vec<RunRecord>,
}

#[derive(Clone)]
pub struct RunRecord {
    pub seed: u64,
    /// `None` if the run did not finish.
    pub metrics: Option<Vec<Evaluation>>,
    pub timeline: Timeline,
}

/// Where an arm's runs typically end.
#[derive(Clone, Copy)]
pub struct TypicalEnding {
    pub optimal_share: Option<Statistic>,
    pub score: Option<Statistic>,
}

impl TypicalEnding {
    /// What arms are ranked by.
    pub fn merit(self) -> [Option<f64>; 2] {
        [self.optimal_share, self.score].map(|figure| Some(figure?.value))
    }
}

impl ArmRecord {
    /// What people read. It says whether an arm that can search does.
    pub fn label(&self) -> String {
        match self.settings.get("simulations") {
            Some(simulations) if self.searches => {
                format!("{} (search {simulations})", self.short_name)
            }
            Some(_) => format!("{} (no search)", self.short_name),
            None => self.short_name.clone(),
        }
    }

    /// The same runs with their figures for search, if they have any.
    pub fn with_search(&self) -> Option<Self> {
        let searching = self.endings().find_map(|last| last.searching.as_ref())?;
        let simulations = searching.simulations?;
        let run = |run: &RunRecord| {
            let metrics = run.metrics.as_ref();
            let metrics =
                metrics.map(|all| all.iter().filter_map(Evaluation::with_search).collect());
            RunRecord { seed: run.seed, metrics, timeline: run.timeline.clone() }
        };
        let is_measured = searching.optimal_share.is_some() || !searching.scores.is_empty();
        is_measured.then(|| Self {
            name: format!("{}@{simulations}", self.name),
            searches: true,
            runs: self.runs.iter().map(run).collect(),
            ..self.clone()
        })
    }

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
        self.endings().flat_map(Evaluation::rivals).unique().collect()
    }

    /// Whether the milestones can be judged on this arm's board.
    pub fn is_judged(&self) -> bool {
        self.endings().any(Evaluation::is_exact)
    }

    pub fn has_a_network(&self) -> bool {
        self.settings.contains_key("hidden")
    }

    /// For each run, the games from which it held a milestone; infinite if it never did or failed.
    pub fn games_until(&self, milestone: Milestone) -> Vec<f64> {
        let games = |run: &RunRecord| milestone.held_from(run.metrics.as_ref()?);
        self.runs.iter().map(|run| games(run).unwrap_or(f64::INFINITY)).collect()
    }

    /// The score is the mean against these rivals.
    pub fn typical_ending(&self, rivals: &[&str]) -> TypicalEnding {
        let shares = self.endings().filter_map(|last| last.optimal_share).collect_vec();
        let scores = self.finished().filter_map(|run| mean_score(run, rivals)).collect_vec();
        let summed_up =
            |values: &[f64], range| (!values.is_empty()).then(|| typical(values).within(range));
        TypicalEnding {
            optimal_share: summed_up(&shares, Metric::OptimalShare.range()),
            score: summed_up(&scores, [-1.0, 1.0]),
        }
    }
}

/// The rivals that every arm with any scores has met. Means over any others do not compare.
pub fn common_rivals<'a>(arms: impl IntoIterator<Item = &'a ArmRecord>) -> Vec<&'a str> {
    let mut met = arms.into_iter().map(ArmRecord::rivals).filter(|rivals| !rivals.is_empty());
    let mut common = met.next().unwrap_or_default();
    met.for_each(|rivals| common.retain(|rival| rivals.contains(rival)));
    common
}

/// The arms, best first: by their optimal share, and then by their score against their common rivals.
pub fn ranked<'a>(arms: impl Iterator<Item = &'a ArmRecord>) -> Vec<&'a ArmRecord> {
    let arms = arms.collect_vec();
    let rivals = common_rivals(arms.iter().copied());
    let rated = arms.into_iter().map(|arm| (arm.typical_ending(&rivals).merit(), arm));
    let rated = rated.sorted_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
    rated.map(|(_, arm)| arm).collect()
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
