//! An experiment's report: `report.md`, its CSV files and its plots.

mod markdown;
mod plots;
mod tables;

use itertools::Itertools;

use super::statistics::{Interval, bootstrap, chance_above, interquartile_mean};
use crate::error::Result;
use crate::game::{Board, Mark};
use crate::judge::evaluation::{Evaluation, Metric, curve};
use crate::judge::matches::Match;
use crate::learn::Kind;
use crate::store::folder::Folder;
use crate::store::{atomic, matches};

pub use markdown::overview;

/// Whether a name is of a kind that [`Study::write`] writes.
pub fn is_report_file(name: &str) -> bool {
    [".csv", ".md", ".png", ".svg"].iter().any(|ending| name.ends_with(ending))
}

/// Everything that a report is made from.
pub struct Study {
    pub title: String,
    pub arms: Vec<ArmRecord>,
    pub boards: Vec<BoardRecord>,
}

pub struct ArmRecord {
    pub name: String,
    pub board: Board,
    pub learner: Kind,
    pub games: u64,
    pub swept: Vec<(String, String)>,
    pub runs: Vec<RunRecord>,
}

pub struct RunRecord {
    pub seed: u64,
    /// `None` if the run did not finish.
    pub metrics: Option<Vec<Evaluation>>,
}

/// What the arms on one board share.
pub struct BoardRecord {
    pub board: Board,
    pub references: Vec<Reference>,
    /// The arms against the scripted players, and those against each other.
    pub matches: Vec<Match>,
}

/// A scripted player's own value of a metric.
pub struct Reference {
    pub player: String,
    pub metric: Metric,
    pub value: f64,
}

/// A standard of play.
#[derive(Clone, Copy)]
struct Milestone {
    name: &'static str,
    is_met: fn(&Evaluation) -> bool,
}

const UNBEATABLE: Milestone =
    Milestone { name: "unbeatable", is_met: |found| found.unbeatable == Some(true) };
const FLAWLESS: Milestone = Milestone { name: "flawless", is_met: Evaluation::is_flawless };
const MILESTONES: [Milestone; 2] = [UNBEATABLE, FLAWLESS];

impl Milestone {
    /// Whether each exact evaluation met the standard, with its number of games.
    fn history(self, metrics: &[Evaluation]) -> Vec<(f64, bool)> {
        curve(metrics, |found| found.is_exact().then(|| (self.is_met)(found)))
    }

    fn first_met(self, metrics: &[Evaluation]) -> Option<f64> {
        self.history(metrics).into_iter().find(|&(_, met)| met).map(|(games, _)| games)
    }

    /// The first evaluation from which the standard held to the end.
    fn held_from(self, metrics: &[Evaluation]) -> Option<f64> {
        self.history(metrics)
            .into_iter()
            .rev()
            .take_while(|&(_, met)| met)
            .last()
            .map(|(games, _)| games)
    }
}

/// A way to say which of two runs is the better. Higher is better.
#[derive(Clone, Copy)]
struct Yardstick {
    name: &'static str,
    phrase: &'static str,
    measure: fn(&[Evaluation], &[&str]) -> Option<f64>,
}

const YARDSTICKS: [Yardstick; 3] = [
    Yardstick {
        name: "sooner_flawless",
        phrase: "is flawless for good sooner",
        measure: |metrics, _| {
            metrics
                .last()?
                .is_exact()
                .then(|| -FLAWLESS.held_from(metrics).unwrap_or(f64::INFINITY))
        },
    },
    Yardstick {
        name: "optimal_share",
        phrase: "ends optimal in more positions",
        measure: |metrics, _| metrics.last()?.optimal_share,
    },
    Yardstick {
        name: "mean_score",
        phrase: "ends with a higher mean score against the rivals that both met",
        measure: mean_score,
    },
];

fn mean_score(metrics: &[Evaluation], rivals: &[&str]) -> Option<f64> {
    let score = |(rival, seat): (&&str, Mark)| Some(metrics.last()?.against(rival, seat)?.score);
    let total: f64 = rivals.iter().cartesian_product(Mark::BOTH).map(score).sum::<Option<f64>>()?;
    // Rounded, so that equal players tie whatever the order in which their chances were added.
    (!rivals.is_empty()).then(|| (total / (2 * rivals.len()) as f64 * 1e12).round() / 1e12)
}

impl ArmRecord {
    fn finished(&self) -> impl Iterator<Item = &[Evaluation]> {
        self.runs.iter().filter_map(|run| run.metrics.as_deref())
    }

    /// The last evaluation of each finished run.
    fn endings(&self) -> impl Iterator<Item = &Evaluation> {
        self.finished().filter_map(<[_]>::last)
    }

    fn rivals(&self) -> Vec<&str> {
        self.endings().take(1).flat_map(Evaluation::rivals).collect()
    }

    /// Whether the milestones can be judged on this arm's board.
    fn is_judged(&self) -> bool {
        self.endings().any(Evaluation::is_exact)
    }

    /// For each run, the games from which it held a milestone; infinite if it never did or failed.
    fn games_until(&self, milestone: Milestone) -> Vec<f64> {
        let games =
            |run: &RunRecord| run.metrics.as_ref().and_then(|metrics| milestone.held_from(metrics));
        self.runs.iter().map(|run| games(run).unwrap_or(f64::INFINITY)).collect()
    }

    /// A metric's interquartile mean over the finished runs, at each evaluation.
    fn curve(&self, metric: &Metric) -> Vec<(f64, Interval)> {
        let curves: Vec<_> =
            self.finished().map(|metrics| curve(metrics, |found| metric.of(found))).collect();
        let point = |(index, &(games, _)): (usize, &(f64, f64))| {
            let values: Vec<f64> =
                curves.iter().filter_map(|curve| Some(curve.get(index)?.1)).collect();
            (games, bootstrap([&values], |[values]| interquartile_mean(values)))
        };
        curves.first().into_iter().flatten().enumerate().map(point).collect()
    }

    /// The chance that a run of this arm beats a run of another on the same board.
    fn beats(&self, other: &Self, yardstick: Yardstick) -> Option<Interval> {
        let mut shared = self.rivals();
        shared.retain(|rival| other.rivals().contains(rival));
        let values = |arm: &Self| -> Vec<f64> {
            arm.finished().filter_map(|run| (yardstick.measure)(run, &shared)).collect()
        };
        let (ours, theirs) = (values(self), values(other));
        let comparable = self.name != other.name
            && self.board == other.board
            && !ours.is_empty()
            && !theirs.is_empty();
        comparable.then(|| bootstrap([&ours, &theirs], |[ours, theirs]| chance_above(ours, theirs)))
    }
}

impl Study {
    fn arms_on(&self, board: Board) -> impl Iterator<Item = &ArmRecord> {
        self.arms.iter().filter(move |arm| arm.board == board)
    }

    /// A file's name without its ending. With several boards, each has its own files.
    fn stem(&self, name: &str, board: Board) -> String {
        if self.boards.len() > 1 { format!("{name}-{board}") } else { name.to_owned() }
    }

    /// Writes the report. `failures` are the runs that went wrong, with their errors.
    pub fn write(
        &self,
        folder: &Folder,
        failures: &[(String, String)],
        with_svg: bool,
    ) -> Result<()> {
        let analysis = Analysis::of(self);
        tables::save(self, &analysis, folder)?;
        let mut pictures = Vec::new();
        for record in &self.boards {
            matches::save(
                &folder.file(&(self.stem("matches", record.board) + ".csv")),
                &record.matches,
            )?;
            for (name, figure) in plots::figures(self, &analysis, record) {
                let stem = self.stem(name, record.board);
                figure.save(&folder.file(&stem), with_svg)?;
                pictures.push(stem);
            }
        }
        atomic::write(
            &folder.file("report.md"),
            markdown::report(self, &analysis, &pictures, failures).as_bytes(),
        )
    }
}

/// The bootstrapped figures, which the tables, the plots and the text all show.
struct Analysis<'a> {
    curves: Vec<Curve<'a>>,
    contests: Vec<Contest<'a>>,
}

struct Curve<'a> {
    arm: &'a ArmRecord,
    metric: Metric,
    points: Vec<(f64, Interval)>,
}

struct Contest<'a> {
    arm: &'a str,
    other: &'a str,
    yardstick: &'static str,
    chance: Interval,
}

impl<'a> Analysis<'a> {
    fn of(study: &'a Study) -> Self {
        use rayon::prelude::*;
        let curves = |arm: &'a ArmRecord| {
            Metric::all(arm.rivals().into_iter()).map(move |metric| Curve {
                arm,
                points: arm.curve(&metric),
                metric,
            })
        };
        let contests = |arm: &'a ArmRecord| {
            let pairs =
                study.arms.iter().flat_map(|other| YARDSTICKS.map(|yardstick| (other, yardstick)));
            pairs.filter_map(move |(other, yardstick)| {
                Some(Contest {
                    arm: &arm.name,
                    other: &other.name,
                    yardstick: yardstick.name,
                    chance: arm.beats(other, yardstick)?,
                })
            })
        };
        Self {
            curves: study.arms.par_iter().flat_map_iter(curves).collect(),
            contests: study.arms.par_iter().flat_map_iter(contests).collect(),
        }
    }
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
