//! The plots of one run, from its metrics and its model.

use super::axis::Scale;
use super::figure::Figure;
use super::legend::CEILING;
use super::openings::{OpeningValues, history};
use super::panel::{Panel, Quantity, SCORE, Series};
use super::style::RESULT_COLOURS;
use crate::game::Mark;
use crate::judge::compare::Rating;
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
    let soundness = soundness_panels(|title, quantity, metric| {
        let series = Series::new(LEARNER, curve(metrics, |now| metric.of(now)));
        Panel::new(title, quantity, vec![series])
    });
    let soundness_note = match metrics.iter().all(Evaluation::is_exact) {
        true => "Exact, over every position and against every possible opponent",
        false if !board.is_small() => {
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
        note: "For X, at the start".to_owned(),
        body,
    });
    let mut all = Vec::new();
    let mut add = |name, what, note, columns, panels| {
        all.extend(Figure::lines(title(what), note, panels, columns).map(|figure| (name, figure)));
    };
    add("learning", "how sound is its play?", soundness_note, 3, soundness);
    add("results", "wins, draws and losses", results_note, 2, by_rival(metrics, results));
    add("scores", "score against each opponent", scores_note, 2, by_rival(metrics, scores));
    let note = "A running average over recent batches";
    add("loss", "the network's loss", note, 1, vec![loss(metrics)]);
    let note = "The reward is the mean since the point before, with exploration";
    add("rewards", "reward in training, and its best play", note, 2, rewards(metrics));
    let note = "From games against its previous self, with a 95% band";
    add("rating", "rating", note, 1, vec![rating(metrics)]);
    let panels = history(stages, board);
    let history =
        Figure::lines(title("the opening moves over time"), "At each snapshot", panels, 2);
    all.extend(opening.map(|figure| ("opening", figure)));
    all.extend(history.map(|figure| ("opening-history", figure)));
    all
}

/// The optimal share and the worst-case losses, each made by `panel`.
pub fn soundness_panels(panel: impl Fn(String, Quantity, Metric) -> Panel) -> Vec<Panel> {
    let share = Quantity("share of positions", Scale::Percent);
    let probability = Quantity("chance of losing", Scale::Share);
    let loss = |seat| {
        panel(format!("Worst-case loss as {seat}"), probability, Metric::WorstCaseLoss(seat))
    };
    vec![
        panel("Optimal positions".into(), share, Metric::OptimalShare),
        loss(Mark::X),
        loss(Mark::O),
    ]
}

fn loss(metrics: &[Evaluation]) -> Panel {
    let series = Series::new(LEARNER, curve(metrics, |now| now.loss));
    Panel::new("Loss per position", Quantity("loss (log scale)", Scale::Log), vec![series])
}

fn rating(metrics: &[Evaluation]) -> Panel {
    let mut series = Series::new(LEARNER, curve(metrics, |now| Some(now.rating?.elo)));
    for (games, Rating { elo, margin }) in curve(metrics, |now| now.rating) {
        series.band.push((games, elo - margin, elo + margin));
    }
    Panel::new("Elo gained in training", Quantity("Elo", Scale::Linear), vec![series])
}

/// A row of panels for each rival, with a panel for each seat.
fn by_rival(metrics: &[Evaluation], panel: fn(String, &[(f64, Score)]) -> Panel) -> Vec<Panel> {
    let meetings = metrics.iter().take(1).flat_map(|first| &first.scores).take(2 * MOST_RIVALS);
    let panel = |Score { rival, seat, .. }: &Score| {
        let scores = curve(metrics, |now| now.against(rival, *seat).cloned());
        panel(format!("As {seat} against {rival}"), &scores)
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
    let panel = Panel::new(title, Quantity("share of games", Scale::Share), series.collect());
    Panel { is_stacked: true, ..panel }
}

fn scores(title: String, scores: &[(f64, Score)]) -> Panel {
    let interval =
        |(games, score): &(f64, Score)| score.interval.map(|[low, high]| (*games, low, high));
    let band = scores.iter().filter_map(interval).collect();
    let learner = Series { band, ..series(LEARNER, scores, |score| score.score) };
    let levels =
        scores.last().map(|(_, last)| [(CEILING, last.ceiling), ("perfect", last.perfect)]);
    let named =
        levels.into_iter().flatten().filter_map(|(name, level)| Some((name.to_owned(), level?)));
    Panel { references: named.collect(), ..Panel::new(title, SCORE, vec![learner]) }
}

/// For each opponent and seat, what training earned beside what the learner's best play scores.
fn rewards(metrics: &[Evaluation]) -> Vec<Panel> {
    let panel = |(index, Reward { opponent, seat, .. }): (usize, &Reward)| {
        let earned = curve(metrics, |evaluation| evaluation.rewards.get(index)?.mean);
        let best = curve(metrics, |now| match now.against(opponent, *seat) {
            Some(against) => Some(against.score),
            None => now.self_play_score.map(|score| if *seat == Mark::X { score } else { -score }),
        });
        let earned = Series { colour: 4, ..Series::new("reward in training", earned) };
        let series = vec![earned, Series::new("score without exploration", best)];
        let title = format!("As {seat} against {opponent}");
        Panel::new(title, Quantity("reward", Scale::Score), series)
    };
    let rewards = metrics.last().into_iter().flat_map(|last| &last.rewards);
    rewards.enumerate().take(2 * MOST_RIVALS).map(panel).collect()
}
