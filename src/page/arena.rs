//! The data of `arena.js`. `page/scripts/types.js` describes each field.

use itertools::Itertools;
use serde_json::{Value, json};

use super::data::{Answers, PageData, Rival, Stage};
use crate::game::{BySeat, Cell, Graph, Mark, Node};
use crate::judge::best_response::exploiting_moves;
use crate::judge::compare::Chances;
use crate::judge::metrics::{Evaluation, curve};
use crate::parallel;
use crate::player::Reason;
use crate::report::audit::verdict;
use crate::report::boards::fault;
use crate::report::text::{compact, percent, signed};
use crate::report::view;
use crate::wording::counted;

pub fn arena(data: &PageData, metrics: &[Evaluation]) -> Value {
    let PageData { solver, mistakes, stages, rivals, .. } = data;
    let graph = data.solver.graph();
    let moves = graph.all_moves().zip(mistakes).map(|((node, cell), mistake)| {
        let next = graph.play(node, cell);
        let truth = solver.value_at(next).seen_by(graph.turn(node));
        let mistake = mistake.map(fault);
        json!({ "cell": cell.index(), "next": next.index(), "truth": truth, "mistake": mistake })
    });
    // A snapshot need not fall on an evaluation, and must still lie on the curve.
    let mut curve = curve(metrics, |evaluation| evaluation.optimal_share);
    curve.extend(stages.iter().map(point));
    curve.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut arena = json!({ "shape": view::shape(graph.board()), "curve": curve });
    arena["milestones"] = view::standards_held(metrics);
    arena["positions"] = graph.nodes().map(|node| position(graph, node)).collect();
    arena["moves"] = moves.collect();
    arena["stages"] = parallel::map(stages, |earlier| stage(earlier, rivals)).into();
    arena["rivals"] = rivals.iter().map(rival).collect();
    arena
}

fn position(graph: &Graph, node: Node) -> Value {
    let mut position = view::position(&graph.position(node));
    position["moves"] = graph.edges(node).collect();
    position
}

fn policy(name: &str, Answers { table, reasons }: &Answers) -> Value {
    let probability = |(node, cell)| table.at(node).probability(cell);
    let probabilities = table.graph().all_moves().map(probability).collect_vec();
    let reasons = reasons.iter().map(|reason| &reason.text).collect_vec();
    json!({ "name": name, "chances": probabilities, "reasons": reasons })
}

fn rival(Rival { name, rules, answers }: &Rival) -> Value {
    let mut rival = policy(name, answers);
    rival["rules"] = json!(rules);
    rival["fired"] = answers.reasons.iter().map(|reason| reason.rule.clone()).collect();
    rival
}

fn stage(stage @ Stage { games, answers, audit, results }: &Stage, rivals: &[Rival]) -> Value {
    let odds = |(rival, results): (&Rival, &BySeat<Chances>)| {
        Mark::BOTH.map(|seat| odds(&rival.name, seat, results[seat]))
    };
    let games = counted(*games, "game");
    let mut shown = policy(&format!("learner after {games}"), answers);
    shown["label"] = format!("The learner after {games}").into();
    shown["verdict"] = format!("After {games} it {}", verdict(audit.soundness())).into();
    shown["point"] = json!(point(stage));
    let loss = |seat| {
        let mut loss = view::loss(seat, audit.seat(seat), false);
        let moves = exploiting_moves(&answers.table, seat);
        loss["exploits"] = moves.into_iter().map(|cell| cell.map(Cell::index)).collect();
        loss
    };
    shown["losses"] = Mark::BOTH.map(loss).into();
    shown["numbers"] = numbers(answers).into();
    shown["odds"] = rivals.iter().zip(results).map(odds).collect();
    shown
}

/// A stage's place on the learning curve.
fn point(Stage { games, audit, .. }: &Stage) -> (f64, f64) {
    (*games as f64, audit.optimal as f64 / audit.positions as f64)
}

fn odds(rival: &str, seat: Mark, chances: Chances) -> String {
    let [wins, draws, losses] =
        [chances.wins(seat), chances.draws, chances.wins(seat.other())].map(percent);
    format!(
        "As {seat} against {rival}, this learner wins {wins} of games, draws {draws} and loses {losses}."
    )
}

/// Each kind of number that the learner gives its moves.
fn numbers(Answers { table, reasons }: &Answers) -> Vec<Value> {
    let kind = |meaning: &str, prefix: &str, text: fn(&Reason, Cell) -> Option<String>| {
        let text = |(node, cell): (Node, Cell)| text(&reasons[node.index()], cell);
        let texts =
            table.graph().all_moves().map(text).map(Option::unwrap_or_default).collect_vec();
        let is_given = texts.iter().any(|text| !text.is_empty());
        is_given.then(|| json!({ "meaning": meaning, "prefix": prefix, "texts": texts }))
    };
    let values = match reasons.iter().any(|reason| !reason.averages.is_empty()) {
        true => {
            "The large number is what the learner expects from the move if its opponent plays well."
        }
        false => "The number is what the learner thinks the move is worth.",
    };
    let values = &format!("{values} A win is 1 and a loss −1, but an estimate may overshoot.");
    let averages =
        "Where it expects a draw, it takes the safe move that has done best on average (avg).";
    let chances = "The percentage is the chance that its policy gives the move.";
    let beads = "The number counts its beads for the move. With symmetry, as by default, cells that mirror each other show one pile, which they share.";
    let kinds = [
        kind(values, "", |reason, cell| Some(signed(at(&reason.values, cell)?, 2))),
        kind(averages, "avg ", |reason, cell| Some(signed(at(&reason.averages, cell)?, 2))),
        kind(chances, "", |reason, cell| Some(percent(at(&reason.probabilities, cell)?))),
        kind(beads, "", |reason, cell| Some(beads_in_brief(at(&reason.beads, cell)?))),
    ];
    kinds.into_iter().flatten().collect()
}

fn at<T: Copy>(list: &[(Cell, T)], wanted: Cell) -> Option<T> {
    list.iter().find(|&&(cell, _)| cell == wanted).map(|&(_, number)| number)
}

/// At most three digits, which fit a cell.
fn beads_in_brief(beads: u32) -> String {
    let unit = 10f64.powi(beads.max(1).ilog10().saturating_sub(2) as i32);
    compact((f64::from(beads) / unit).round() * unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pile_of_beads_fits_a_cell() {
        assert_eq!(
            [0, 999, 1234, 155_784, 999_999].map(beads_in_brief),
            ["0", "999", "1.23k", "156k", "1M"]
        );
    }
}
