//! A cross table in colour.

use super::figure::{Figure, FigureBody};
use super::grid::{Shading, Tile, TileGrid};
use crate::game::Board;
use crate::judge::compare::Match;
use crate::report::cross_table::CrossTable;

pub fn of(table: &CrossTable<'_>, board: Board) -> Figure {
    let tile = |matchup: &Match| Tile {
        value: matchup.x_score(),
        note: if matchup.exact { "" } else { "sampled" }.to_owned(),
    };
    let row = |x| table.players.iter().map(|o| table.find(x, o).map(tile)).collect();
    let names: Vec<String> = table.players.iter().map(|&name| name.to_owned()).collect();
    let grid = TileGrid {
        title: "X down the side, O along the top".to_owned(),
        tiles: table.players.iter().map(|x| row(x)).collect(),
        rows: names.clone(),
        columns: names,
        shading: Shading::Score,
    };
    let how = if table.is_exact() { "exact" } else { "exact unless marked as sampled" };
    Figure {
        title: format!("X's score on {board}"),
        note: format!("Chance of a win less chance of a loss, {how}"),
        body: FigureBody::Grids(vec![grid]),
    }
}
