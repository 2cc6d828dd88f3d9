//! A student's game in JavaScript. `page/scripts/lab/lister.js` lists it.

use serde_json::{Value, json};

use crate::error::Result;
use crate::game::{GameListing, Node, Position};
use crate::solve::Solver;
use crate::wording::counted;

/// What requests call its board.
const NAME: &str = "your-game";

/// Each worker of the page keeps a copy.
const MOST_POSITIONS: usize = 100_000;

/// Checks a listing. From then on the name of the board stands for that game.
pub fn take(lines: &str) -> Result<Value> {
    let mut listing = GameListing::new(NAME.to_owned()).up_to(MOST_POSITIONS);
    lines.lines().try_for_each(|line| listing.take(line))?;
    let board = listing.into_board(NAME.to_owned())?;
    let solver = Solver::of(board)?;
    let positions = counted(solver.graph().len(), "position");
    let value = solver.value_at(Node::START);
    Ok(json!({
        "summary": format!("No flaw was found in its {positions}. X moves first, and with best play: {value}."),
        "picture": Position::new(board).picture(),
    }))
}
