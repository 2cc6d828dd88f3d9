//! What the terminal and the page say about a finished run.

use itertools::Itertools;
use serde::Serialize;

use super::audit::verdict;
use super::learning_curve;
use super::text::{TextTable, percent, row, signed, table};
use crate::error::Result;
use crate::judge::audit::Soundness;
use crate::judge::metrics::{Evaluation, PROVEN_POSITIONS, Score, milestones};
use crate::model::Model;
use crate::model::safetensors::Header;
use crate::wording::{capitalised, count, counted};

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
    let top =
        row![headline, ..soundness(model, last)?, ..arrival(metrics), ..notes(last)].join("\n");
    let has_scores = last.without_and_with_search().any(|own| !own.scores.is_empty());
    let scores = has_scores.then(|| {
        let Scores { method, table, legend } = scores(last);
        row![method, table, ..legend.map(str::to_owned)].join("\n")
    });
    let progress = [learning_curve::chart(metrics), learning_curve::before_and_after(metrics)];
    Ok(row![top, ..scores, ..progress.into_iter().flatten()].join("\n\n"))
}

/// Whether it can be beaten, where that is known.
pub fn soundness(model: &Model, last: &Evaluation) -> Result<Option<String>> {
    let Some((share, unbeatable)) = last.optimal_share.zip(last.unbeatable) else {
        return Ok(None);
    };
    let soundness = Soundness::of_share(model.header.board, share, unbeatable)?;
    Ok(Some(format!("{} {}", subject(last), verdict(soundness))))
}

/// From when it was as good as it ended, if that is a standard.
pub fn arrival(metrics: &[Evaluation]) -> Option<String> {
    let held = milestones(metrics)
        .map(|(name, games)| format!("{name} from game {}", count(games)))
        .join(", and ");
    (!held.is_empty()).then(|| format!("It stayed {held}."))
}

/// How a learner that can search was measured, such as "without search". It is `None` for any other.
pub fn manner(evaluation: &Evaluation) -> Option<String> {
    match evaluation.simulations {
        Some(simulations) => Some(format!("searching {}", counted(simulations, "simulation"))),
        None => evaluation.searching.as_ref().map(|_| "without search".to_owned()),
    }
}

/// "It", after the manner in which it was measured.
pub fn subject(evaluation: &Evaluation) -> String {
    manner(evaluation).map_or("It".to_owned(), |manner| capitalised(&manner) + " it")
}

/// What was found by sampling positions, and by games against its earlier selves.
pub fn notes(last: &Evaluation) -> Vec<String> {
    let share = |own: &Evaluation| {
        let share = percent(own.optimal_share.filter(|_| !own.is_exact())?);
        let size = count(own.sampled_positions.unwrap_or(PROVEN_POSITIONS as u64));
        let found = format!("optimal in {share} of {size} sampled positions");
        Some(match own.unknown_share.map(percent) {
            Some(unknown) => format!("{} is proven {found}; {unknown} are unknown.", subject(own)),
            None => format!("{} is {found}.", subject(own)),
        })
    };
    let rating = last.rating.filter(|rating| rating.margin > 0.0).map(|rating| {
        let its = if last.searching.is_some() { "With search, its" } else { "Its" };
        format!("{its} rating changed by {} ± {:.0} Elo.", signed(rating.elo, 0), rating.margin)
    });
    last.without_and_with_search().filter_map(share).chain(rating).collect()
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
    let all = || last.without_and_with_search().flat_map(|own| &own.scores);
    let is_measured = |(_, figure): &Column| all().any(|score| figure(score).is_some());
    let columns: Vec<Column> = COLUMNS.into_iter().filter(is_measured).collect();
    let can_search = last.searching.is_some();

    let mut rows = Vec::new();
    for own in last.without_and_with_search() {
        let search = can_search.then(|| own.simulations.map_or("none".to_owned(), count));
        for score in &own.scores {
            let figure =
                |(_, of): &Column| of(score).map_or(String::new(), |figure| signed(figure, 3));
            let shares = [score.wins, score.draws, score.losses].map(percent);
            let figures = columns.iter().map(figure);
            rows.push(row![score.rival, score.seat, ..search.clone(), ..shares, ..figures]);
        }
    }
    let mut header = vec!["against", "as"];
    header.extend(can_search.then_some("search"));
    header.extend(["wins", "draws", "losses"]);
    header.extend(columns.iter().map(|(name, _)| name));

    let interval = "with the score's adjusted Wald 95% interval from low to high";
    let method = match all().map(|score| score.interval.is_some()).all_equal_value() {
        Ok(true) => format!("Sampled results, {interval}"),
        Err(Some(_)) => format!("Exact results, or sampled ones {interval}"),
        Ok(false) | Err(None) => "Exact results".to_owned(),
    };
    let legend = all()
        .any(|score| score.ceiling.is_some())
        .then_some("`perfect` is the score of a player that picks any optimal move.\nThe ceiling is the most that a flawless player can score.");
    Scores { method, table: table(&header, rows, 2), legend }
}
