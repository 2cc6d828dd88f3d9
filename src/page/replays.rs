//! The data of `replay.js`. `page/scripts/types.js` describes each field.

use serde_json::{Value, json};

use crate::formats::logs::sample::SampledGame;
use crate::game::{Board, Cell, Position};
use crate::wording::count;

pub fn replays(board: Board, games: &[SampledGame]) -> Value {
    let games: Value = games.iter().map(replay).collect();
    json!({ "shape": crate::view::shape(board), "games": games })
}

fn replay(SampledGame { number, names, game }: &SampledGame) -> Value {
    let step = |(position, cell): (Position, Cell)| {
        let (mark, name) = (position.turn(), position.board().cell_name(cell));
        let text = format!("{mark} ({}) takes {name}", names[mark]);
        json!({ "cell": cell.index(), "mark": mark.to_string(), "text": text })
    };
    let ([x, o], ending) =
        (&names.0, game.outcome().map(|outcome| outcome.to_string()).unwrap_or_default());
    json!({
        "title": format!("Game {}, {ending}: {x} against {o}", count(*number)),
        "moves": Value::from_iter(game.steps().map(step)),
        "ending": ending,
        "line": Value::from_iter(game.position().cells_in_a_row().iter().map(Cell::index)),
    })
}
