//! A bug in someone's rules, with the way to get there.

use itertools::Itertools;

use crate::error::{Error, usage};
use crate::game::Cell;
use crate::wording::printable;

/// Of a longer list, only the first and the last half as many moves are shown.
const MOST_SHOWN: usize = 60;

pub struct Flaw<'a> {
    pub game: &'a str,
    /// A sentence without its full stop.
    pub problem: &'a str,
    /// From the start to the state in which it shows.
    pub moves: &'a [Cell],
    pub picture: &'a str,
}

impl Flaw<'_> {
    pub fn error(self) -> Error {
        let Self { game, problem, moves, picture } = self;
        let place = match moves {
            [] => "That is at the start".to_owned(),
            _ => format!(
                "That is after the actions [{}], which a player types as {}",
                abridged(moves, Cell::index, ", "),
                abridged(moves, Cell::number, " ")
            ),
        };
        let indented = picture.lines().map(|line| format!("\n  {line}")).join("");
        let picture = if indented.is_empty() { ".".to_owned() } else { format!(":\n{indented}") };
        usage!("{}", printable(&format!("{game}: {problem}.\n{place}{picture}")))
    }
}

fn abridged(moves: &[Cell], number: fn(Cell) -> usize, separator: &str) -> String {
    let mut words = moves.iter().map(|&cell| number(cell).to_string()).collect_vec();
    if words.len() > MOST_SHOWN {
        words.splice(MOST_SHOWN / 2..words.len() - MOST_SHOWN / 2, ["…".to_owned()]);
    }
    words.join(separator)
}
