//! The data of `replay.js`. `page/scripts/types.js` describes each field.

use serde::Serialize;

use crate::formats::logs::sample::SampledGame;
use crate::game::{Board, Cell, Position};
use crate::wording::count;

#[derive(Serialize)]
pub struct Replays {
    columns: Vec<char>,
    height: usize,
    games: Vec<ReplayView>,
}

#[derive(Serialize)]
struct ReplayView {
    title: String,
    moves: Vec<ReplayMove>,
    ending: Option<String>,
    line: Vec<usize>,
}

#[derive(Serialize)]
struct ReplayMove {
    cell: usize,
    mark: String,
    text: String,
}

impl Replays {
    pub fn of(board: Board, games: &[SampledGame]) -> Self {
        let columns = (0..board.width()).map(Board::column_letter).collect();
        Self { columns, height: board.height(), games: games.iter().map(replay).collect() }
    }
}

fn replay(SampledGame { number, names, game }: &SampledGame) -> ReplayView {
    let step = |(position, cell): (Position, Cell)| {
        let (mark, name) = (position.turn(), position.board().cell_name(cell));
        let text = format!("{mark} ({}) takes {name}", names[mark]);
        ReplayMove { cell: cell.index(), mark: mark.to_string(), text }
    };
    ReplayView {
        title: format!("Game {}: {} against {}", count(*number), names.0[0], names.0[1]),
        moves: game.steps().map(step).collect(),
        ending: game.outcome().map(|outcome| outcome.to_string()),
        line: game.position().cells_in_a_row().iter().map(Cell::index).collect(),
    }
}
