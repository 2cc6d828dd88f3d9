//! Records as the scripts of the pages show them. `page/scripts/types.js` describes each field.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::game::{Board, Cell, Mark, Position};
use crate::judge::audit::SeatAudit;
use crate::judge::compare::{Diff, Difference, Play, Shape};
use crate::judge::metrics::{Evaluation, milestones};
use crate::player::PolicyTable;
use crate::report::diff;
use crate::report::text::{percent, row};

const SHAPES_SHOWN: usize = 3;

pub fn shape(board: Board) -> Value {
    let names: Value = board.cells().iter().map(|cell| board.cell_name(cell)).collect();
    let columns: Value = (0..board.width()).map(|column| board.column_label(column)).collect();
    let rows: Value = (0..board.height()).map(|row| board.row_label(row)).collect();
    json!({ "width": board.width(), "names": names, "noun": board.move_noun(), "columns": columns, "rows": rows })
}

pub fn position(position: &Position) -> Value {
    json!({
        "marks": position.to_string().replace('/', "").to_uppercase(),
        "turn": position.outcome().is_none().then(|| position.turn().to_string()),
        "ending": position.outcome().map(|outcome| outcome.to_string()),
        "line": position.cells_in_a_row().iter().map(Cell::index).collect_vec(),
        "forbidden": position.forbidden().iter().map(Cell::index).collect_vec(),
    })
}

pub fn standards_held(metrics: &[Evaluation]) -> Value {
    milestones(metrics).map(|(name, games)| json!({ "name": name, "games": games })).collect()
}

/// Whether and how the player with this `table` loses in a seat. The audit `is_sampled` if the player's
/// answers vary.
pub fn loss(seat: Mark, audit: &SeatAudit, table: &PolicyTable, is_sampled: bool) -> Value {
    let share = percent(audit.worst_case_loss);
    let text = match audit.losing_line {
        None if !is_sampled => format!("As {seat} it never loses."),
        _ if audit.lost_by_force => format!("As {seat} even best play loses."),
        Some(_) if !is_sampled => format!("As {seat} it loses up to {share} of games."),
        None if audit.worst_case_loss == 0.0 => format!("As {seat} no loss was seen."),
        _ => format!("As {seat} it lost {share} of the games sampled against its worst enemy."),
    };
    let indices = |line: &Vec<Cell>| line.iter().map(|cell| cell.index()).collect_vec();
    let line = audit.losing_line.as_ref().map(indices);
    let moves = audit.losing_line.as_deref().unwrap_or_default();
    let own = table
        .graph()
        .path(moves)
        .into_iter()
        .zip(moves)
        .filter(|&(node, _)| table.graph().turn(node) == seat);
    let probability = percent(own.map(|(node, &cell)| table.at(node).probability(cell)).product());
    json!({ "seat": seat.to_string(), "text": text, "line": line, "chance": probability })
}

/// The main differences between two players.
pub fn contrast(diff: &Diff) -> Value {
    let weighty = diff.shapes.iter().filter(|shape| shape.verdict <= Difference::Trap);
    let shapes: Value = weighty.take(SHAPES_SHOWN).map(|shape| drawing(diff, shape)).collect();
    json!({ "rival": diff.b, "summary": diff::summary(diff), "shapes": shapes, "names": shape(diff.board)["names"] })
}

/// Each player's moves on the board, as a style for each cell.
fn drawing(diff: &Diff, shape: &Shape) -> Value {
    let position = shape.position;
    let sketch = |name: &str, Play { moves, .. }: &Play| {
        let style = |cell| match position.mark_at(cell) {
            Some(mark) => format!("mark {}", mark.letter()),
            None if moves.cells().contains(cell) => {
                format!("mark option {}", position.turn().letter())
            }
            None => String::new(),
        };
        json!({ "name": name, "cells": Value::from_iter(diff.board.cells().iter().map(style)) })
    };
    json!({
        "position": position,
        "sides": [sketch(&diff.a, &shape.a), sketch(&diff.b, &shape.b)],
        "sentences": row![diff::occasion(shape), ..diff::choices(diff, shape)],
    })
}
