//! What the terminal and the page say about a finished run.

use itertools::Itertools;
use serde::Serialize;

use super::audit::verdict;
use super::text::{TextTable, percent, row, signed, table};
use crate::error::Result;
use crate::judge::audit::Soundness;
use crate::judge::metrics::{Evaluation, POSITIONS, Score, milestones};
use crate::model::Model;
use crate::model::safetensors::Header;
use crate::wording::{count, counted};

/// The last evaluation against each rival.
#[derive(Serialize)]
pub struct Scores {
    method: String,
    table: TextTable,
    legend: Option<&'static str>,
}

/// `is_new` unless the run began with a saved model.
pub fn text(
    model: &Model,
    metrics: &[Evaluation],
    learning_seconds: f64,
    is_new: bool,
) -> Result<String> {
    let last = &metrics.last().cloned().unwrap_or_default();
    let Header { board, learner, games, .. } = model.header;
    let learner = learner.name;
    let games = counted(games, "game");
    let state = if is_new { "untrained" } else { "unchanged" };
    let headline = match last.is_untrained() {
        true => format!("Saved {learner} on {board} {state}: {games} earned no update."),
        false => {
            format!("Trained {learner} on {board}: {games}, {learning_seconds:.2} s of learning.")
        }
    };
    let top = row![headline, ..soundness(model, last)?, ..arrival(metrics), ..notes(model, last)]
        .join("\n");
    if last.scores.is_empty() {
        return Ok(top);
    }
    let Scores { method, table, legend } = scores(last);
    let legend = legend.map_or(String::new(), |legend| format!("\n{legend}"));
    Ok(format!("{top}\n\n{method}\n{table}{legend}"))
}

/// Whether it can be beaten, where that is known.
pub fn soundness(model: &Model, last: &Evaluation) -> Result<Option<String>> {
    let Some((share, unbeatable)) = last.optimal_share.zip(last.unbeatable) else {
        return Ok(None);
    };
    Ok(Some(format!("It {}", verdict(Soundness::of_share(model.header.board, share, unbeatable)?))))
}

/// From when it was as good as it ended, if that is a standard.
pub fn arrival(metrics: &[Evaluation]) -> Option<String> {
    let held = milestones(metrics)
        .map(|(name, games)| format!("{name} from game {}", count(games)))
        .join(", and ");
    (!held.is_empty()).then(|| format!("It stayed {held}."))
}

/// What else was found, and how it was scored.
pub fn notes(model: &Model, last: &Evaluation) -> Vec<String> {
    let proven = last.optimal_share.zip(last.unknown_share).map(|(share, unknown)| {
        let [share, unknown] = [share, unknown].map(percent);
        format!("Its policy is proven optimal in {share} of {POSITIONS} sampled positions; {unknown} are unknown.")
    });
    let search = match model.measured_simulations().map(|number| counted(number, "simulation")) {
        Some(simulations) => Some(format!("It is scored searching {simulations} a move.")),
        None => {
            model.searching(1).map(|_| "It is scored by its policy alone, without search.".into())
        }
    };
    let rating = last.rating.filter(|rating| rating.margin > 0.0).map(|rating| {
        format!("Its rating changed by {} ± {:.0} Elo.", signed(rating.elo, 0), rating.margin)
    });
    [proven, search, rating].into_iter().flatten().collect()
}

pub fn scores(last: &Evaluation) -> Scores {
    type Column = (&'static str, fn(&Score) -> Option<f64>);
    const COLUMNS: [Column; 5] = [
        ("score", |score| Some(score.score)),
        ("low", |score| Some(score.interval?[0])),
        ("high", |score| Some(score.interval?[1])),
        ("perfect", |score| score.perfect),
        ("ceiling", |score| score.ceiling),
    ];
    let is_measured =
        |(_, figure): &Column| last.scores.iter().any(|score| figure(score).is_some());
    let columns: Vec<Column> = COLUMNS.into_iter().filter(is_measured).collect();
    let row = |score: &Score| {
        let figure = |(_, of): &Column| of(score).map_or(String::new(), |figure| signed(figure, 3));
        let shares = [score.wins, score.draws, score.losses].map(percent);
        row![score.rival, score.seat, ..shares, ..columns.iter().map(figure)]
    };
    let mut header = vec!["against", "as", "wins", "draws", "losses"];
    header.extend(columns.iter().map(|(name, _)| name));
    let has_exact_scores = last.scores.iter().any(|score| score.interval.is_none());
    let interval = "with the score's adjusted Wald 95% interval from low to high";
    let method = match (last.has_sampled_scores(), has_exact_scores) {
        (false, _) => "Exact results".to_owned(),
        (true, false) => format!("Sampled results, {interval}"),
        (true, true) => format!("Exact results, or sampled ones {interval}"),
    };
    let has_ceiling = last.scores.iter().any(|score| score.ceiling.is_some());
    let legend = has_ceiling
        .then_some("`perfect` is what minimax scores; no flawless player can pass the ceiling.");
    Scores { method, table: table(&header, last.scores.iter().map(row), 2), legend }
}
