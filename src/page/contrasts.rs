//! The main differences between the learner and a rival, for `contrasts.html`.

use serde_json::{Value, json};

use crate::judge::compare::{Diff, Difference, Play, Shape};
use crate::report::diff;
use crate::report::text::row;

const SHAPES_SHOWN: usize = 3;

pub fn contrast(diff: &Diff) -> Value {
    let weighty = diff.shapes.iter().filter(|shape| shape.verdict <= Difference::Trap);
    let shapes: Value = weighty.take(SHAPES_SHOWN).map(|shape| drawing(diff, shape)).collect();
    json!({ "rival": diff.b, "summary": diff::summary(diff), "shapes": shapes })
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
