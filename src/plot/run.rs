//! The plots of one run, from its metrics and its model.

use super::axis::Scale;
use super::figure::Figure;
use super::legend::CEILING;
use super::openings::{OpeningValues, history};
use super::panel::{Panel, Series};
use super::style::RESULT_COLOURS;
use crate::game::{Graph, Mark};
use crate::judge::metrics::{Evaluation, Metric, Reward, Score, curve};
use crate::model::Model;

/// More rivals than this would make a plot too tall to read. `metrics.csv` has them all.
pub const MOST_RIVALS: usize = 6;

const LEARNER: &str = "learner";

/// Each figure that the run has data for, with its file's name. `stages` are the openings of its
/// snapshots, and then of its model.
pub fn figures(
    metrics: &[Evaluation],
    model: &Model,
    stages: &[OpeningValues],
) -> Vec<(&'static str, Figure)> {
    let board = model.header.board;
    let title = |what: &str| format!("{} on {board}: {what}", model.learner());
    let curves = |what, note, panels| Figure::lines(title(what), note, panels, 2);
    let soundness = soundness_panels(|title, y_label, scale, metric| {
        Panel::new(
            title,
            y_label,
            scale,
            vec![Series::new(LEARNER, curve(metrics, |evaluation| metric.of(evaluation)))],
        )
    });
    let soundness_note = match metrics.iter().all(Evaluation::is_exact) {
        true => "Exact, over every position and against every possible opponent",
        false if !Graph::fits(board) => {
            "Proven so in positions from random games; unknown ones count as not optimal"
        }
        false => "The last point is exact; earlier shares are sampled from 20,000 positions",
    };
    let (results_note, scores_note) = match metrics.iter().any(Evaluation::has_sampled_scores) {
        false => (
            "Exact chances, without exploration",
            "Exact. The ceiling is the most that a flawless player can score",
        ),
        true => {
            ("Sampled games, without exploration", "Sampled where a band shows the 95% interval")
        }
    };
    let opening = stages.last().and_then(|last| last.grids(board)).map(|body| Figure {
        title: title("what it thinks of the opening moves"),
        note: "For X, on the empty board".to_owned(),
        body,
    });
    let rewards_note = "The reward is the mean since the point before, with exploration";
    let all = [
        ("learning", Figure::lines(title("how sound is its play?"), soundness_note, soundness, 3)),
        ("results", curves("wins, draws and losses", results_note, by_rival(metrics, results))),
        ("scores", curves("score against each opponent", scores_note, by_rival(metrics, scores))),
        (
            "loss",
            curves(
                "the network's loss",
                "A running average over recent batches",
                vec![loss(metrics)],
            ),
        ),
        (
            "rewards",
            curves("reward in training, and its best play", rewards_note, rewards(metrics)),
        ),
        (
            "rating",
            curves(
                "rating",
                "From games against its previous self, with a 95% band",
                vec![rating(metrics)],
            ),
        ),
        ("opening", opening),
        (
            "opening-history",
            curves("the opening moves over time", "At each snapshot", history(stages, board)),
        ),
    ];
    all.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

/// The optimal share and the worst-case losses, each made by `panel`.
pub fn soundness_panels(
    panel: impl Fn(String, &'static str, Scale, Metric) -> Panel,
) -> Vec<Panel> {
    let optimal = panel(
        "Optimal positions".into(),
        "share of positions",
        Scale::Percent,
        Metric::OptimalShare,
    );
    let loss = |seat| {
        panel(
            format!("Worst-case loss as {seat}"),
            "chance of losing",
            Scale::Share,
            Metric::WorstCaseLoss(seat),
        )
    };
    vec![optimal, loss(Mark::X), loss(Mark::O)]
}

fn loss(metrics: &[Evaluation]) -> Panel {
    Panel::new(
        "Loss per position",
        "loss (log scale)",
        Scale::Log,
        vec![Series::new(LEARNER, curve(metrics, |evaluation| evaluation.loss))],
    )
}

fn rating(metrics: &[Evaluation]) -> Panel {
    let ratings = curve(metrics, |evaluation| evaluation.rating);
    let band = ratings
        .iter()
        .map(|(games, rating)| (*games, rating.elo - rating.margin, rating.elo + rating.margin))
        .collect();
    let points = ratings.iter().map(|(games, rating)| (*games, rating.elo)).collect();
    Panel::new(
        "Elo gained in training",
        "Elo",
        Scale::Linear,
        vec![Series { band, ..Series::new(LEARNER, points) }],
    )
}

/// A row of panels for each rival, with a panel for each seat.
fn by_rival(metrics: &[Evaluation], panel: fn(String, &[(f64, Score)]) -> Panel) -> Vec<Panel> {
    let meetings = metrics.iter().take(1).flat_map(|first| &first.scores).take(2 * MOST_RIVALS);
    let panel = |Score { rival, seat, .. }: &Score| {
        panel(
            format!("As {seat} against {rival}"),
            &curve(metrics, |evaluation| evaluation.against(rival, *seat).cloned()),
        )
    };
    meetings.map(panel).collect()
}

fn series(label: &str, scores: &[(f64, Score)], figure: fn(&Score) -> f64) -> Series {
    Series::new(label, scores.iter().map(|(games, score)| (*games, figure(score))).collect())
}

fn results(title: String, scores: &[(f64, Score)]) -> Panel {
    let shares = [
        series("wins", scores, |score| score.wins),
        series("draws", scores, |score| score.draws),
        series("losses", scores, |score| score.losses),
    ];
    let series =
        shares.into_iter().zip(RESULT_COLOURS).map(|(series, colour)| Series { colour, ..series });
    Panel {
        is_stacked: true,
        ..Panel::new(title, "share of games", Scale::Share, series.collect())
    }
}

fn scores(title: String, scores: &[(f64, Score)]) -> Panel {
    let interval =
        |(games, score): &(f64, Score)| score.interval.map(|[low, high]| (*games, low, high));
    let band = scores.iter().filter_map(interval).collect();
    let learner = Series { band, ..series(LEARNER, scores, |score| score.score) };
    let levels = scores
        .last()
        .into_iter()
        .flat_map(|(_, last)| [(CEILING, last.ceiling), ("perfect", last.perfect)]);
    Panel {
        references: levels.filter_map(|(name, level)| Some((name.to_owned(), level?))).collect(),
        ..Panel::new(title, "score", Scale::Score, vec![learner])
    }
}

/// For each opponent and seat, what training earned beside what the learner's best play scores.
fn rewards(metrics: &[Evaluation]) -> Vec<Panel> {
    let panel = |(index, Reward { opponent, seat, .. }): (usize, &Reward)| {
        let earned = curve(metrics, |evaluation| evaluation.rewards.get(index)?.mean);
        let best = curve(metrics, |evaluation| match evaluation.against(opponent, *seat) {
            Some(against) => Some(against.score),
            None => evaluation
                .self_play_score
                .map(|score| if *seat == Mark::X { score } else { -score }),
        });
        let earned = Series { colour: 4, ..Series::new("reward in training", earned) };
        let series = vec![earned, Series::new("score without exploration", best)];
        Panel::new(format!("As {seat} against {opponent}"), "reward", Scale::Score, series)
    };
    metrics
        .iter()
        .rev()
        .take(1)
        .flat_map(|last| &last.rewards)
        .enumerate()
        .take(2 * MOST_RIVALS)
        .map(panel)
        .collect()
}
