//! What the terminal says about a finished run.

use super::audit::verdict;
use super::text::{percent, signed, table};
use crate::error::Result;
use crate::game::graph::Graph;
use crate::judge::evaluation::{Evaluation, Score};
use crate::judge::proven_share::POSITIONS;
use crate::store::model::Model;
use crate::store::model_format::Header;
use crate::wording::counted;

/// The headline, and the last evaluation against each rival.
pub fn text(model: &Model, last: &Evaluation, learning_seconds: f64) -> Result<String> {
    let Header { board, learner, games, .. } = model.header;
    let (learner, games) = (learner.name, counted(games, "game"));
    let mut text = match last.is_untrained() {
        true => format!("Saved {learner} on {board} untrained: {games} earned no update.\n"),
        false => {
            format!("Trained {learner} on {board}: {games}, {learning_seconds:.2} s of learning.\n")
        }
    };
    if let (Some(share), Some(unbeatable)) = (last.optimal_share, last.unbeatable) {
        let positions = Graph::of(board)?.unfinished().count();
        let optimal = (share * positions as f64).round() as usize;
        text += &format!("It {}\n", verdict(optimal, positions, unbeatable));
    }
    if let (Some(share), Some(unknown)) = (last.optimal_share, last.unknown_share) {
        let [share, unknown] = [share, unknown].map(percent);
        text += &format!(
            "Its policy is proven optimal in {share} of {POSITIONS} sampled positions; {unknown} are unknown.\n"
        );
    }
    if let Some(simulations) = model.measured_simulations() {
        text += &format!(
            "It is scored searching {} a move, as in training.\n",
            counted(simulations.into(), "simulation")
        );
    } else if model.searching(1).is_some() {
        text += "It is scored by its policy alone, without search.\n";
    }
    if let Some(rating) = last.rating.filter(|rating| rating.margin > 0.0) {
        text += &format!(
            "Its rating changed by {} ± {:.0} Elo.\n",
            signed(rating.elo, 0),
            rating.margin
        );
    }
    Ok(format!("{text}\n{}", scores(last)))
}

fn scores(last: &Evaluation) -> String {
    type Column = (&'static str, fn(&Score) -> Option<f64>);
    const COLUMNS: [Column; 5] = [
        ("score", |found| Some(found.score)),
        ("low", |found| Some(found.interval?[0])),
        ("high", |found| Some(found.interval?[1])),
        ("perfect", |found| found.perfect),
        ("ceiling", |found| found.ceiling),
    ];
    let is_measured =
        |(_, figure): &Column| last.scores.iter().any(|found| figure(found).is_some());
    let columns: Vec<Column> = COLUMNS.into_iter().filter(is_measured).collect();
    let row = |found: &Score| {
        let mut row = vec![found.rival.clone(), found.seat.to_string()];
        row.extend([found.wins, found.draws, found.losses].map(percent));
        row.extend(
            columns
                .iter()
                .map(|(_, figure)| figure(found).map_or(String::new(), |score| signed(score, 3))),
        );
        row
    };
    let mut header = vec!["against", "as", "wins", "draws", "losses"];
    header.extend(columns.iter().map(|(name, _)| name));
    let method = match last.has_sampled_scores() {
        true => "Sampled results, with the score's adjusted Wald 95% interval from low to high",
        false => "Exact results",
    };
    let legend = match last.scores.iter().any(|found| found.ceiling.is_some()) {
        true => "\n`perfect` is what minimax scores; no flawless player can pass the ceiling.",
        false => "",
    };
    format!("{method}\n{}{legend}", table(&header, last.scores.iter().map(row), 2))
}
