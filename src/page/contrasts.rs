//! The main differences between the learner and a rival, for `contrasts.html`.

use serde::Serialize;

use crate::judge::compare::{Diff, Difference, Play, Shape};
use crate::report::diff;

const SHAPES_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Contrast {
    rival: String,
    summary: String,
    shapes: Vec<ShapeView>,
}

#[derive(Serialize)]
struct ShapeView {
    position: String,
    sides: [Sketch; 2],
    sentences: Vec<String>,
}

/// One player's moves on the board, as a style for each cell.
#[derive(Serialize)]
struct Sketch {
    name: String,
    cells: Vec<String>,
}

impl Contrast {
    pub fn of(diff: &Diff) -> Self {
        let weighty = diff.shapes.iter().filter(|shape| shape.verdict != Difference::Taste);
        let shapes = weighty.take(SHAPES_SHOWN).map(|shape| drawing(diff, shape)).collect();
        Self { rival: diff.b.clone(), summary: diff::summary(diff), shapes }
    }
}

fn drawing(diff: &Diff, shape: &Shape) -> ShapeView {
    let position = shape.position;
    let sketch = |name: &str, choice: &Play| {
        let style = |cell| match position.mark_at(cell) {
            Some(mark) => format!("mark {}", mark.letter()),
            None if choice.moves.cells().contains(cell) => {
                format!("mark option {}", position.turn().letter())
            }
            None => String::new(),
        };
        Sketch { name: name.to_owned(), cells: diff.board.cells().iter().map(style).collect() }
    };
    ShapeView {
        position: position.to_string(),
        sides: [sketch(&diff.a, &shape.a), sketch(&diff.b, &shape.b)],
        sentences: [vec![diff::occasion(shape)], diff::choices(diff, shape)].concat(),
    }
}
