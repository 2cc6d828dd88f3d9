//! The data of `arena.js`. `page/scripts/types.js` describes each field.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::data::{self, Answers, PageData};
use crate::game::{BySeat, Cell, Graph, Mark, Node};
use crate::judge::audit::SeatAudit;
use crate::judge::compare::Chances;
use crate::judge::metrics::{Evaluation, curve};
use crate::parallel;
use crate::player::Reason;
use crate::report::audit::verdict;
use crate::report::boards::fault;
use crate::report::text::{compact, percent, signed};
use crate::wording::counted;

#[derive(Serialize)]
pub struct Arena<'a> {
    width: usize,
    positions: Vec<PositionView>,
    moves: Vec<MoveView>,
    stages: Vec<StageView<'a>>,
    rivals: Vec<RivalView<'a>>,
    curve: Vec<(f64, f64)>,
}

#[derive(Serialize)]
struct PositionView {
    marks: String,
    turn: Option<String>,
    ending: Option<String>,
    line: Vec<usize>,
    moves: Vec<usize>,
}

#[derive(Serialize)]
struct MoveView {
    cell: usize,
    next: usize,
    truth: &'static str,
    mistake: Option<String>,
}

#[derive(Serialize)]
struct PolicyView<'a> {
    name: &'a str,
    chances: Vec<f32>,
    reasons: Vec<&'a str>,
}

#[derive(Serialize)]
struct RivalView<'a> {
    #[serde(flatten)]
    policy: PolicyView<'a>,
    rules: &'a [&'static str],
    fired: Vec<Option<&'a str>>,
}

#[derive(Serialize)]
struct StageView<'a> {
    #[serde(flatten)]
    policy: PolicyView<'a>,
    label: String,
    verdict: String,
    point: (f64, f64),
    losses: [Value; 2],
    numbers: Vec<Value>,
    odds: Vec<[String; 2]>,
}

impl<'a> Arena<'a> {
    pub fn of(data: &'a PageData, metrics: &[Evaluation]) -> Self {
        let PageData { solver, mistakes, stages, rivals, .. } = data;
        let graph = solver.graph();
        let moves = graph.all_moves().zip(mistakes).map(|((node, cell), mistake)| {
            let next = graph.play(node, cell);
            let truth = solver.value_at(next).seen_by(graph.turn(node));
            MoveView { cell: cell.index(), next: next.index(), truth, mistake: mistake.map(fault) }
        });
        let rival = |data::Rival { name, rules, answers }: &'a data::Rival| RivalView {
            policy: policy(name, answers),
            rules,
            fired: answers.reasons.iter().map(|reason| reason.rule.as_deref()).collect(),
        };
        let stages = parallel::map(stages, |earlier| stage(earlier, rivals));
        // A snapshot need not fall on an evaluation, and must still lie on the curve.
        let mut curve = curve(metrics, |evaluation| evaluation.optimal_share);
        curve.extend(stages.iter().map(|stage| stage.point));
        curve.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self {
            width: graph.board().width(),
            positions: graph.nodes().map(|node| position(graph, node)).collect(),
            moves: moves.collect(),
            stages,
            rivals: rivals.iter().map(rival).collect(),
            curve,
        }
    }
}

fn position(graph: &Graph, node: Node) -> PositionView {
    let (position, outcome) = (graph.position(node), graph.outcome(node));
    PositionView {
        marks: position.to_string().replace('/', "").to_uppercase(),
        turn: outcome.is_none().then(|| position.turn().to_string()),
        ending: outcome.map(|outcome| outcome.to_string()),
        line: position.cells_in_a_row().iter().map(Cell::index).collect(),
        moves: graph.edges(node).collect(),
    }
}

fn policy<'a>(name: &'a str, Answers { table, reasons }: &'a Answers) -> PolicyView<'a> {
    let chance = |(node, cell)| table.at(node).chance(cell) as f32;
    PolicyView {
        name,
        chances: table.graph().all_moves().map(chance).collect(),
        reasons: reasons.iter().map(|reason| reason.text.as_str()).collect(),
    }
}

fn stage<'a>(stage: &'a data::Stage, rivals: &[data::Rival]) -> StageView<'a> {
    let data::Stage { games, answers, audit, results } = stage;
    let odds = |(rival, results): (&data::Rival, &BySeat<Chances>)| {
        Mark::BOTH.map(|seat| odds(&rival.name, seat, results[seat]))
    };
    StageView {
        policy: policy("learner", answers),
        label: format!("After {}", counted(*games, "game")),
        verdict: format!("It {}", verdict(audit.optimal, audit.positions, audit.is_unbeatable())),
        point: (*games as f64, audit.optimal as f64 / audit.positions as f64),
        losses: Mark::BOTH.map(|seat| loss(seat, audit.seat(seat))),
        numbers: numbers(answers),
        odds: rivals.iter().zip(results).map(odds).collect(),
    }
}

fn odds(rival: &str, seat: Mark, chances: Chances) -> String {
    let [wins, draws, losses] =
        [chances.wins(seat), chances.draws, chances.wins(seat.other())].map(percent);
    format!(
        "As {seat} against {rival}, this learner wins {wins} of games, draws {draws} and loses {losses}."
    )
}

fn loss(seat: Mark, audit: &SeatAudit) -> Value {
    let text = match audit.losing_line {
        None => format!("As {seat} it never loses."),
        Some(_) if audit.lost_by_force => format!("As {seat} even best play loses."),
        Some(_) => format!("As {seat} it loses up to {} of games.", percent(audit.worst_case_loss)),
    };
    let line = audit
        .losing_line
        .as_ref()
        .map(|line| Value::from_iter(line.iter().map(|cell| cell.index())));
    json!({ "seat": seat.to_string(), "text": text, "line": line })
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
        true => "The large number is the learner's worst case for the move, from −1 to 1.",
        false => "The number is what the learner thinks the move is worth, from −1 to 1.",
    };
    let averages = "Where it expects a draw, it chooses among the moves that it thinks safe by their \
                    average return (avg).";
    let chances = "The percentage is the chance that its policy gives the move.";
    let beads = "The number counts its beads for the move.";
    let kinds = [
        kind(values, "", |reason, cell| Some(signed(at(&reason.values, cell)?, 2))),
        kind(averages, "avg ", |reason, cell| Some(signed(at(&reason.averages, cell)?, 2))),
        kind(chances, "", |reason, cell| Some(percent(at(&reason.chances, cell)?))),
        kind(beads, "", |reason, cell| Some(compact(at(&reason.beads, cell)?.into()))),
    ];
    kinds.into_iter().flatten().collect()
}

fn at<T: Copy>(list: &[(Cell, T)], wanted: Cell) -> Option<T> {
    list.iter().find(|&&(cell, _)| cell == wanted).map(|&(_, number)| number)
}
