//! The data of `replay.js`. `page/scripts/types.js` describes each field.

use serde_json::{Value, json};

use crate::formats::logs::sample::SampledGame;
use crate::game::{Board, Cell, Position};
use crate::game::{BySeat, Game};
use crate::report::view;
use crate::wording::count;

pub fn replays(board: Board, games: &[SampledGame]) -> Value {
    let title = |SampledGame { number, names: BySeat([x, o]), game }: &SampledGame| {
        format!("Game {}, {}: {x} against {o}", count(*number), ending(game))
    };
    titled_replays(board, games.iter().map(|one| (title(one), one)))
}

pub fn titled_replays<'a>(
    board: Board,
    games: impl Iterator<Item = (String, &'a SampledGame)>,
) -> Value {
    let games: Value = games.map(replay).collect();
    json!({ "shape": view::shape(board), "games": games })
}

/// A game that stops short was lost by giving no legal move.
pub fn ending(game: &Game) -> String {
    game.outcome().map_or_else(
        || format!("{} forfeits", game.position().turn()),
        |outcome| outcome.to_string(),
    )
}

fn replay((title, SampledGame { names, game, .. }): (String, &SampledGame)) -> Value {
    let step = |(position, cell): (Position, Cell)| {
        let mark = position.turn();
        let name = position.board().cell_name(cell);
        let text = format!("{mark} ({}) plays {name}", names[mark]);
        json!({ "cell": cell.index(), "text": text })
    };
    let positions = game.steps().map(|(position, _)| position).chain([*game.position()]);
    json!({
        "title": title,
        "moves": Value::from_iter(game.steps().map(step)),
        "positions": Value::from_iter(positions.map(|position| view::position(&position))),
        "ending": ending(game),
    })
}
