//! The plots of one run, from its metrics and its model.

use itertools::Itertools;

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
use crate::report::run_summary::manner;

/// More rivals than this would make a plot too tall to read. `metrics.csv` has them all.
pub const MOST_RIVALS: usize = 6;

pub const LOSS: Quantity = Quantity("loss (log scale)", Scale::Log);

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
    let searching = metrics.iter().filter_map(Evaluation::with_search).collect_vec();
    let manners = [metrics, &searching];
    let soundness = soundness_panels(|title, quantity, metric| {
        let series = |(colour, own): (usize, &[Evaluation])| Series {
            colour,
            ..Series::new(label(own), curve(own, |now| metric.of(now)))
        };
        Panel::new(title, quantity, manners.into_iter().enumerate().map(series).collect())
    });
    let soundness_note = match metrics.iter().all(Evaluation::is_exact) {
        true if !searching.is_empty() => "Exact without search; with search, sampled",
        true => "Exact, over every position and against every possible opponent",
        false if !board.is_small() => {
            "Proven so in positions from random games; unknown ones count as not optimal"
        }
        false => "The last point is exact; other shares are from sampled positions",
    };
    let (results_note, scores_note) =
        match metrics.iter().chain(&searching).any(Evaluation::has_sampled_scores) {
            false => (
                "Exact chances, without exploration",
                "Exact. The ceiling is the most that a flawless player can score",
            ),
            true => (
                "Without exploration. Sampled where the plot of scores has a band",
                "Sampled where a band shows the 95% interval",
            ),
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
    add(
        "results",
        "wins, draws and losses",
        results_note,
        2,
        manners.into_iter().flat_map(results).collect(),
    );
    add("scores", "score against each opponent", scores_note, 2, scores(manners));
    let note = "A running average over recent batches";
    add("loss", "the network's loss", note, 1, vec![loss(metrics)]);
    let note = "The reward is the mean since the point before, with exploration";
    add("rewards", "reward in training, and its best play", note, 2, rewards(metrics));
    let note = match searching.is_empty() {
        true => "From games against its previous self, with a 95% band",
        false => "From games against its previous self, both searching, with a 95% band",
    };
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
    Panel::new("Loss per position", LOSS, vec![series])
}

fn rating(metrics: &[Evaluation]) -> Panel {
    let mut series = Series::new(LEARNER, curve(metrics, |now| Some(now.rating?.elo)));
    for (games, Rating { elo, margin }) in curve(metrics, |now| now.rating) {
        series.band.push((games, elo - margin, elo + margin));
    }
    Panel::new("Elo gained in training", Quantity("Elo", Scale::Linear), vec![series])
}

/// What a legend calls a curve of these evaluations.
fn label(metrics: &[Evaluation]) -> String {
    metrics.last().and_then(manner).unwrap_or_else(|| LEARNER.to_owned())
}

/// The rivals and seats that get a panel each, two to a row.
fn meetings(metrics: &[Evaluation]) -> impl Iterator<Item = (&str, Mark)> {
    let scores = metrics.last().into_iter().flat_map(|last| &last.scores);
    scores.map(|score| (score.rival.as_str(), score.seat)).take(2 * MOST_RIVALS)
}

fn results(metrics: &[Evaluation]) -> Vec<Panel> {
    let manner =
        metrics.last().and_then(manner).map_or(String::new(), |words| format!(", {words}"));
    let panel = |(rival, seat)| {
        let series = |label, share: fn(&Score) -> f64| {
            Series::new(label, curve(metrics, |now| now.against(rival, seat).map(share)))
        };
        let shares = [
            series("wins", |score| score.wins),
            series("draws", |score| score.draws),
            series("losses", |score| score.losses),
        ];
        let coloured = |(series, colour)| Series { colour, ..series };
        let series = shares.into_iter().zip(RESULT_COLOURS).map(coloured).collect();
        let title = format!("As {seat} against {rival}{manner}");
        let panel = Panel::new(title, Quantity("share of games", Scale::Share), series);
        Panel { is_stacked: true, ..panel }
    };
    meetings(metrics).map(panel).collect()
}

/// `manners` are the evaluations without search, and any with it.
fn scores(manners: [&[Evaluation]; 2]) -> Vec<Panel> {
    let panel = |(rival, seat)| {
        let series = |(colour, own): (usize, &[Evaluation])| {
            let intervals = curve(own, |now| now.against(rival, seat)?.interval);
            let band = intervals.into_iter().map(|(games, [low, high])| (games, low, high));
            let points = curve(own, |now| Some(now.against(rival, seat)?.score));
            Series { colour, band: band.collect(), ..Series::new(label(own), points) }
        };
        let series = manners.into_iter().enumerate().map(series).collect();
        let last = manners[0].last().and_then(|last| last.against(rival, seat));
        let levels = last.map(|last| [(CEILING, last.ceiling), ("perfect", last.perfect)]);
        let named = levels
            .into_iter()
            .flatten()
            .filter_map(|(name, level)| Some((name.to_owned(), level?)));
        let title = format!("As {seat} against {rival}");
        Panel { references: named.collect(), ..Panel::new(title, SCORE, series) }
    };
    manners.into_iter().flat_map(meetings).unique().map(panel).collect()
}

/// For each opponent and seat, what training earned beside what the learner's best play scores.
fn rewards(metrics: &[Evaluation]) -> Vec<Panel> {
    let its_best = match metrics.iter().any(|now| now.searching.is_some()) {
        true => "score without exploration or search",
        false => "score without exploration",
    };
    let panel = |(index, Reward { opponent, seat, .. }): (usize, &Reward)| {
        let earned = curve(metrics, |evaluation| evaluation.rewards.get(index)?.mean);
        let best = curve(metrics, |now| match now.against(opponent, *seat) {
            Some(against) => Some(against.score),
            None => now.self_play_score.map(|score| if *seat == Mark::X { score } else { -score }),
        });
        let earned = Series { colour: 4, ..Series::new("reward in training", earned) };
        let series = vec![earned, Series::new(its_best, best)];
        let title = format!("As {seat} against {opponent}");
        Panel::new(title, Quantity("reward", Scale::Score), series)
    };
    let rewards = metrics.last().into_iter().flat_map(|last| &last.rewards);
    rewards.enumerate().take(2 * MOST_RIVALS).map(panel).collect()
}
