//! Records as the scripts of the pages show them. `page/scripts/types.js` describes each field.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::game::{Board, Cell, Mark, Marks, Outcome, Position};
use crate::judge::audit::SeatAudit;
use crate::judge::compare::{Diff, Difference, Play, Shape};
use crate::judge::metrics::{Evaluation, milestones};
use crate::report::diff;
use crate::report::text::{percent, row};

const SHAPES_SHOWN: usize = 3;

pub fn shape(board: Board) -> Value {
    let names: Value = board.cells().iter().map(|cell| board.cell_name(cell)).collect();
    let grid = board.grid().map(|grid| {
        json!({
            "width": grid.width,
            "columns": Value::from_iter((0..grid.width).map(|column| board.column_label(column))),
            "rows": Value::from_iter((0..grid.height).map(|row| board.row_label(row))),
            "block": [grid.block_width, grid.block_height],
        })
    });
    json!({ "names": names, "noun": board.move_noun(), "grid": grid })
}

pub fn position(position: &Position) -> Value {
    let board = position.board();
    let letters = |marks: Marks| {
        let owner = |cell| Mark::BOTH.into_iter().find(|&mark| marks[mark].contains(cell));
        let cells = board.rows().flatten().filter(|_| board.grid().is_some());
        cells.map(|cell| owner(cell).map_or(".", Mark::letter)).join("").to_uppercase()
    };
    json!({
        "marks": letters(position.all_marks()),
        "claims": if board.has_lines() { String::new() } else { letters(position.highlights()) },
        "picture": position.picture(),
        "offered": position.legal().iter().filter(|_| !board.has_lines()).map(Cell::index).collect_vec(),
        "turn": position.outcome().is_none().then(|| position.turn().to_string()),
        "ending": position.outcome().map(|outcome| outcome.to_string()),
        "isWon": position.outcome().and_then(Outcome::winner).is_some(),
        "line": position.cells_in_a_row().iter().map(Cell::index).collect_vec(),
        "forbidden": position.forbidden().iter().map(Cell::index).collect_vec(),
    })
}

pub fn standards_held(metrics: &[Evaluation]) -> Value {
    milestones(metrics).map(|(name, games)| json!({ "name": name, "games": games })).collect()
}

/// Whether a player loses in a seat. The audit `is_sampled` if the player's answers vary.
pub fn loss(seat: Mark, audit: &SeatAudit, is_sampled: bool) -> Value {
    let share = percent(audit.worst_case_loss);
    let text = match audit.losing_line {
        None if !is_sampled => format!("As {seat} it never loses."),
        _ if audit.lost_by_force => format!("As {seat} even best play loses."),
        Some(_) if !is_sampled => format!("As {seat} it loses up to {share} of games."),
        None if audit.worst_case_loss == 0.0 => format!("As {seat} no loss was seen."),
        _ => format!("As {seat} it lost {share} of the games sampled against its worst enemy."),
    };
    let about = if is_sampled { "about " } else { "" };
    let promise = format!(
        "It plays freely. If you always take the lit move, it loses {about}{share} of games."
    );
    json!({ "seat": seat.to_string(), "text": text, "promise": audit.losing_line.as_ref().map(|_| promise) })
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
        json!({ "name": name, "cells": Value::from_iter(diff.board.rows().flatten().map(style)) })
    };
    json!({
        "position": position,
        "picture": position.picture(),
        "sides": [sketch(&diff.a, &shape.a), sketch(&diff.b, &shape.b)],
        "sentences": row![diff::occasion(shape), ..diff::choices(diff, shape)],
    })
}
