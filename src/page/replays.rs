//! The data of `replay.js`. `page/scripts/types.js` describes each field.

use serde::Serialize;

use crate::formats::logs::sample::LoggedGame;
use crate::game::{Board, Cell, Position};
use crate::wording::count;

#[derive(Serialize)]
pub struct Replays {
    columns: Vec<char>,
    height: usize,
    games: Vec<Replay>,
}

#[derive(Serialize)]
struct Replay {
    title: String,
    moves: Vec<Move>,
    ending: Option<String>,
    line: Vec<usize>,
}

#[derive(Serialize)]
struct Move {
    cell: usize,
    mark: String,
    text: String,
}

impl Replays {
    pub fn of(board: Board, games: &[LoggedGame]) -> Self {
        let columns = (0..board.width()).map(Board::column_letter).collect();
        Self { columns, height: board.height(), games: games.iter().map(replay).collect() }
    }
}

fn replay(LoggedGame { number, names, game }: &LoggedGame) -> Replay {
    let step = |(position, cell): (Position, Cell)| {
        let (mark, name) = (position.turn(), position.board().cell_name(cell));
        let text = format!("{mark} ({}) takes {name}", names[mark]);
        Move { cell: cell.index(), mark: mark.to_string(), text }
    };
    Replay {
        title: format!("Game {}: {} against {}", count(*number), names.0[0], names.0[1]),
        moves: game.steps().map(step).collect(),
        ending: game.outcome().map(|outcome| outcome.to_string()),
        line: game.position().cells_in_a_row().iter().map(Cell::index).collect(),
    }
}
