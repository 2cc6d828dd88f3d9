//! The data of `replay.js`. `page/scripts/types.js` describes each field.

use serde_json::{Value, json};

use crate::formats::logs::sample::SampledGame;
use crate::game::{Board, Cell, Position};
use crate::wording::count;

pub fn replays(board: Board, games: &[SampledGame]) -> Value {
    let columns: Vec<char> = (0..board.width()).map(Board::column_letter).collect();
    let games: Value = games.iter().map(replay).collect();
    json!({ "columns": columns, "height": board.height(), "games": games })
}

fn replay(SampledGame { number, names, game }: &SampledGame) -> Value {
    let step = |(position, cell): (Position, Cell)| {
        let (mark, name) = (position.turn(), position.board().cell_name(cell));
        let text = format!("{mark} ({}) takes {name}", names[mark]);
        json!({ "cell": cell.index(), "mark": mark.to_string(), "text": text })
    };
    json!({
        "title": format!("Game {}: {} against {}", count(*number), names.0[0], names.0[1]),
        "moves": Value::from_iter(game.steps().map(step)),
        "ending": game.outcome().map(|outcome| outcome.to_string()),
        "line": Value::from_iter(game.position().cells_in_a_row().iter().map(Cell::index)),
    })
}
