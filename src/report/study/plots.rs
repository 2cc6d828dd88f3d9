//! The plots of an experiment's report, for the arms on one board.

use super::{Analysis, ArmRecord, BoardRecord, Curve, MILESTONES, Milestone, Study};
use crate::game::Mark;
use crate::judge::evaluation::{Evaluation, Metric};
use crate::report::cross_table::CrossTable;
use crate::report::plot::{Figure, Panel, Scale, Series};
use crate::report::run_plots::MOST_RIVALS;

/// More curves than this cannot be told apart, and a heat map of more would be huge.
const MOST_ARMS: usize = 40;

pub fn figures(
    study: &Study,
    analysis: &Analysis<'_>,
    record: &BoardRecord,
) -> Vec<(&'static str, Figure)> {
    let arms: Vec<&ArmRecord> = study.arms_on(record.board).take(MOST_ARMS).collect();
    let panel = |title: String, y_label, scale, metric: Metric| {
        let is_shown = |curve: &&Curve<'_>| {
            curve.metric == metric && arms.iter().any(|arm| arm.name == curve.arm.name)
        };
        let references = record.references.iter().filter(|found| found.metric == metric);
        Panel {
            references: references.map(|found| (found.player.clone(), found.value)).collect(),
            ..Panel::new(
                title,
                y_label,
                scale,
                analysis.curves.iter().filter(is_shown).map(series).collect(),
            )
        }
    };
    let endings = || arms.iter().flat_map(|arm| arm.endings());

    let mut soundness = vec![panel(
        "Optimal positions".to_owned(),
        "share of positions",
        Scale::Percent,
        Metric::OptimalShare,
    )];
    soundness.extend(Mark::BOTH.map(|seat| {
        panel(
            format!("Worst-case loss as {seat}"),
            "chance of losing",
            Scale::Share,
            Metric::WorstCaseLoss(seat),
        )
    }));

    let mut rivals: Vec<&str> = arms.iter().flat_map(|arm| arm.rivals()).collect();
    rivals.sort_unstable();
    rivals.dedup();
    let score = |rival: &str, seat| {
        let mut panel = panel(
            format!("As {seat} against {rival}"),
            "score",
            Scale::Linear,
            Metric::Score(rival.to_owned(), seat),
        );
        panel.references.splice(
            ..0,
            endings()
                .find_map(|last| last.against(rival, seat)?.ceiling)
                .map(|level| ("ceiling".to_owned(), level)),
        );
        panel
    };
    let scores = rivals
        .iter()
        .take(MOST_RIVALS)
        .flat_map(|rival| Mark::BOTH.map(|seat| score(rival, seat)))
        .collect();
    let sampled =
        arms.iter().flat_map(|arm| arm.finished()).flatten().any(Evaluation::has_sampled_scores);

    let arrivals = |milestone: Milestone| {
        let series =
            arms.iter().filter(|arm| arm.is_judged()).map(|arm| arrivals(arm, milestone)).collect();
        Panel::new(
            format!("Seeds that are {} and stay so", milestone.name),
            "share of seeds",
            Scale::Share,
            series,
        )
    };
    let figure = |what: &str, note: &str, panels, columns| {
        Figure::lines(format!("{what} on {}", record.board), note, panels, columns)
    };
    let method = "Interquartile mean over seeds, with a bootstrap 95% band";
    let scores_note = format!("{} scores. {method}", if sampled { "Sampled" } else { "Exact" });
    let heat_map = (study.arms_on(record.board).count() <= MOST_ARMS)
        .then(|| CrossTable::new(&record.matches).heat_map(record.board));
    let all = [
        ("learning", figure("Soundness", method, soundness, 3)),
        ("scores", figure("Scores", &scores_note, scores, 2)),
        (
            "milestones",
            figure(
                "Games until sound play",
                "Seeds that never got there keep a curve below 100%",
                MILESTONES.map(arrivals).into(),
                2,
            ),
        ),
        ("matches", heat_map),
    ];
    all.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

fn series(curve: &Curve<'_>) -> Series {
    Series {
        band: curve.points.iter().map(|&(games, mean)| (games, mean.low, mean.high)).collect(),
        ..Series::new(
            &curve.arm.name,
            curve.points.iter().map(|&(games, mean)| (games, mean.value)).collect(),
        )
    }
}

/// The share of an arm's seeds that hold a milestone for good, at each exact evaluation.
fn arrivals(arm: &ArmRecord, milestone: Milestone) -> Series {
    let until = arm.games_until(milestone);
    let share = |games: f64| {
        until.iter().filter(|&&needed| needed <= games).count() as f64 / until.len() as f64
    };
    let evaluations = arm.finished().take(1).flat_map(|run| milestone.history(run));
    Series::new(&arm.name, evaluations.map(|(games, _)| (games, share(games))).collect())
}
