//! The plots of a study's report, for the arms on one board.

use itertools::Itertools;

use super::BoardRecord;
use super::analysis::Analysis;
use super::arm::{ArmRecord, shown};
use super::curves::{Along, Curve};
use crate::game::Mark;
use crate::judge::metrics::{Evaluation, MILESTONES, Metric, Milestone};
use crate::plot::run::{LOSS, MOST_RIVALS, soundness_panels};
use crate::plot::{CEILING, Figure, GAMES, Panel, Quantity, SCORE, Scale, Series, heat_map};
use crate::stats::FEWEST_FOR_AN_INTERVAL;

struct Plotter<'a> {
    analysis: &'a Analysis<'a>,
    record: &'a BoardRecord,
    /// Each has the colour of its place.
    arms: Vec<&'a ArmRecord>,
}

/// Each figure that has something to show, with its file's name.
pub fn figures(analysis: &Analysis<'_>, record: &BoardRecord) -> Vec<(String, Figure)> {
    let plotter = Plotter { analysis, record, arms: shown(&analysis.report.arms, record.board) };
    let mut all = Vec::new();
    for along in Along::ALL {
        let suffix = match along {
            Along::Games => "",
            Along::Updates => "-by-updates",
            Along::Seconds => "-by-seconds",
        };
        all.push((format!("learning{suffix}"), plotter.soundness(along)));
        all.push((format!("scores{suffix}"), plotter.scores(along)));
        all.push((format!("loss{suffix}"), plotter.losses(along)));
    }
    all.push(("milestones".to_owned(), plotter.milestones()));
    let heat_map = record.cross_table().map(|table| heat_map::of(&table, record.board));
    all.push(("matches".to_owned(), heat_map));
    all.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

impl Plotter<'_> {
    fn soundness(&self, along: Along) -> Option<Figure> {
        let panels =
            soundness_panels(|title, quantity, metric| self.panel(title, quantity, &metric, along));
        let is_sampled = |now: &Evaluation| now.optimal_share.is_some() && !now.is_exact();
        self.figure("Soundness", &self.note(is_sampled), panels, 3)
    }

    fn scores(&self, along: Along) -> Option<Figure> {
        let rivals = self.arms.iter().flat_map(|arm| arm.rivals()).sorted().dedup();
        let panel = |(rival, seat): (&str, Mark)| {
            let metric = Metric::Score(rival.to_owned(), seat);
            let mut panel = self.panel(format!("As {seat} against {rival}"), SCORE, &metric, along);
            let mut endings = self.arms.iter().flat_map(|arm| arm.endings());
            let ceiling = endings.find_map(|last| last.against(rival, seat)?.ceiling);
            panel.references.splice(..0, ceiling.map(|level| (CEILING.to_owned(), level)));
            panel
        };
        let panels = rivals.take(MOST_RIVALS).cartesian_product(Mark::BOTH).map(panel).collect();
        self.figure("Scores", &self.note(Evaluation::has_sampled_scores), panels, 2)
    }

    /// Each learner has a loss of its own kind, and so a panel of its own.
    fn losses(&self, along: Along) -> Option<Figure> {
        let panel = |learner: &str| {
            let mut panel = self.panel(format!("Loss of {learner}"), LOSS, &Metric::Loss, along);
            panel.series.retain(|series| self.arms[series.colour].learner.name == learner);
            for series in &mut panel.series {
                series.label.clone_from(&self.arms[series.colour].short_name);
            }
            panel
        };
        let panels = self.arms.iter().map(|arm| arm.learner.name).unique().map(panel).collect();
        let note =
            "Losses of different learners do not compare, and a lower one need not play better";
        self.figure("Training loss", note, panels, 2)
    }

    fn milestones(&self) -> Option<Figure> {
        let panel = |milestone: Milestone| {
            let judged = self.arms.iter().enumerate().filter(|(_, arm)| arm.is_judged());
            let series = judged.map(|(colour, arm)| Series { colour, ..arrivals(arm, milestone) });
            let series = series.collect_vec();
            let is_ever_met =
                series.iter().flat_map(|series| &series.points).any(|&(_, share)| share > 0.0);
            let title = format!("Seeds that are {} and stay so", milestone.name);
            is_ever_met.then(|| Panel::new(title, Quantity("share of seeds", Scale::Share), series))
        };
        let panels = MILESTONES.into_iter().filter_map(panel).collect();
        let note = "Seeds that never got there keep a curve below 100%";
        self.figure("Games until sound play", note, panels, 2)
    }

    fn figure(&self, what: &str, note: &str, panels: Vec<Panel>, columns: usize) -> Option<Figure> {
        Figure::lines(format!("{what} on {}", self.record.board), note, panels, columns)
    }

    fn panel(&self, title: String, quantity: Quantity, metric: &Metric, along: Along) -> Panel {
        let series = |(colour, arm): (usize, &&ArmRecord)| {
            let is_it = |curve: &&Curve<'_>| curve.arm.name == arm.name && curve.metric == *metric;
            Some(Series { colour, ..series(self.analysis.curves.iter().find(is_it)?, along) })
        };
        let series = self.arms.iter().enumerate().filter_map(series).collect();
        let rules = self.record.references.iter().filter(|reference| reference.metric == *metric);
        Panel {
            references: rules
                .map(|reference| (reference.player.clone(), reference.value))
                .collect(),
            along: match along {
                Along::Games => GAMES,
                Along::Updates => Quantity("updates (log scale)", Scale::Log),
                Along::Seconds => Quantity("seconds of learning (log scale)", Scale::Log),
            },
            ..Panel::new(title, quantity, series)
        }
    }

    /// How the curves were measured, and how the seeds are summed up.
    fn note(&self, is_sampled: fn(&Evaluation) -> bool) -> String {
        let is_sampled = |arm: &&ArmRecord| arm.finished().flatten().any(is_sampled);
        let measured = match self.arms.iter().map(is_sampled).all_equal_value() {
            Ok(false) => "Exact",
            Ok(true) => "Sampled",
            Err(_) if self.arms.iter().all(|arm| is_sampled(arm) == arm.searches) => {
                "Exact, but sampled with search"
            }
            Err(_) => "Partly sampled",
        };
        let has_few = |arm: &&ArmRecord| arm.finished().count() < FEWEST_FOR_AN_INTERVAL;
        let over_seeds = match self.arms.iter().map(has_few).all_equal_value() {
            Ok(true) => "Interquartile mean over seeds, and each seed as a thin line",
            Ok(false) => "Interquartile mean over seeds, with a 95% band",
            Err(_) => "Interquartile mean, with a 95% band or, below five seeds, each seed",
        };
        format!("{measured}. {over_seeds}")
    }
}

fn series(curve @ Curve { arm, points, .. }: &Curve<'_>, along: Along) -> Series {
    let placed =
        points.iter().filter_map(|&(games, mean)| Some((along.typical(arm, games)?, mean)));
    let placed = placed.collect_vec();
    let band =
        placed.iter().filter_map(|&(x, mean)| mean.interval.map(|[low, high]| (x, low, high)));
    let has_few = (2..FEWEST_FOR_AN_INTERVAL).contains(&arm.finished().count());
    Series {
        band: band.collect(),
        runs: if has_few { curve.of_each_run(along) } else { Vec::new() },
        ..Series::new(arm.label(), placed.iter().map(|&(x, mean)| (x, mean.value)).collect())
    }
}

/// The share of an arm's seeds that hold a milestone for good, at each exact evaluation.
fn arrivals(arm: &ArmRecord, milestone: Milestone) -> Series {
    let until = arm.games_until(milestone);
    let share = |games: f64| {
        until.iter().filter(|&&needed| needed <= games).count() as f64 / until.len() as f64
    };
    let evaluations = arm.finished().take(1).flat_map(|run| milestone.history(run));
    Series::new(arm.label(), evaluations.map(|(games, _)| (games, share(games))).collect())
}
