//! What a model thinks of the opening moves: at the end of its run, and on the way there.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::axis::Scale;
use super::figure::FigureBody;
use super::grid::{Shading, Tile, TileGrid};
use super::panel::{Panel, Quantity, Series};
use crate::game::{Board, Cell, CellSet, Position};
use crate::model::Model;
use crate::player::{Policy, Reason};

/// As many as the palette has colours for.
const MOST_CURVES: usize = 10;

/// The numbers by which a model picks its first move, each list under its name.
pub struct OpeningValues {
    games: u64,
    played: CellSet,
    lists: Vec<(&'static str, BTreeMap<Cell, f64>)>,
}

impl OpeningValues {
    pub fn of(model: &Model) -> Self {
        let start = Position::new(model.header.board);
        let moves = model.moves(&start);
        let Reason { values, averages, probabilities, .. } =
            model.reason(&start).unwrap_or_default();
        let played = start.legal().iter().map(|cell| (cell, moves.probability(cell)));
        let lists = match (values.is_empty(), averages.is_empty()) {
            (false, true) => vec![("Value", values)],
            (false, false) => {
                vec![("Worst case", values), ("Average against the opponents met", averages)]
            }
            _ => vec![(
                "Chance",
                if probabilities.is_empty() { played.collect() } else { probabilities },
            )],
        };
        let lists =
            lists.into_iter().map(|(name, list)| (name, list.into_iter().collect())).collect();
        Self { games: model.games(), played: moves.cells(), lists }
    }

    /// A grid for each list, unless the model holds all moves equal.
    pub fn grids(&self, board: Board) -> Option<FigureBody> {
        let (columns, rows) = arrangement(board);
        let grid = |(title, values): &(&str, BTreeMap<Cell, f64>)| {
            let note = |cell| if self.played.contains(cell) { "played" } else { "" }.to_owned();
            let tile = |cell| Some(Tile { value: *values.get(&cell)?, note: note(cell) });
            TileGrid {
                title: title.to_string(),
                shading: Shading::over(values.values().copied()),
                rows: rows.iter().map(|(label, _)| label.clone()).collect(),
                columns: columns.clone(),
                tiles: rows
                    .iter()
                    .map(|(_, cells)| cells.iter().copied().map(tile).collect())
                    .collect(),
            }
        };
        let has_opinions = !self.lists.iter().flat_map(|(_, values)| values.values()).all_equal();
        has_opinions.then(|| FigureBody::Grids(self.lists.iter().map(grid).collect()))
    }

    /// One of its numbers. A learner with no averages to weigh calls its worst case its value.
    fn number(&self, list: usize, cell: Cell) -> Option<(f64, f64)> {
        Some((self.games as f64, *self.lists.get(list)?.1.get(&cell)?))
    }
}

/// The labels of the columns, and each row with its label. Without a grid the moves go in rows of five,
/// and a move's number is the sum of its two labels.
fn arrangement(board: Board) -> (Vec<String>, Vec<(String, Vec<Cell>)>) {
    const MOVES_IN_A_ROW: usize = 5;
    if board.grid().is_none() {
        let moves = board.cells().iter().collect_vec();
        let columns = (0..MOVES_IN_A_ROW.min(moves.len())).map(|column| format!("+{column}"));
        let rows =
            moves.chunks(MOVES_IN_A_ROW).map(|row| (format!("move {}", row[0]), row.to_vec()));
        return (columns.collect(), rows.collect());
    }
    let rows =
        board.rows().enumerate().skip(if board.has_gravity() { board.height() - 1 } else { 0 });
    let rows = rows.map(|(row, cells)| (board.row_label(row), cells.collect()));
    ((0..board.width()).map(|column| board.column_label(column)).collect(), rows.collect())
}

/// A panel for each list of the last stage, with a curve for each of its best moves. Moves that
/// never differ share one.
pub fn history(stages: &[OpeningValues], board: Board) -> Vec<Panel> {
    let Some(last) = stages.last() else { return Vec::new() };
    let curve =
        |list, cell| stages.iter().filter_map(|stage| stage.number(list, cell)).collect_vec();
    let curves = |cell| (0..last.lists.len()).map(|list| curve(list, cell)).collect_vec();
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for cell in Position::new(board).legal().iter() {
        match groups.iter_mut().find(|group| curves(group[0]) == curves(cell)) {
            Some(group) => group.push(cell),
            None => groups.push(vec![cell]),
        }
    }
    let merit = |group: &Vec<Cell>| last.number(0, group[0]).map_or(f64::MIN, |(_, value)| value);
    groups.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    groups.truncate(MOST_CURVES);
    groups.sort();
    let panel = |(list, (name, _)): (usize, &(&str, _))| {
        let series = |(colour, group): (usize, &Vec<Cell>)| {
            let label = format!(
                "{} {}",
                board.move_noun(),
                group.iter().map(|&cell| board.cell_name(cell)).join(", ")
            );
            Series { colour, ..Series::new(label, curve(list, group[0])) }
        };
        let quantity = Quantity("for the first move", Scale::Linear);
        Panel::new(*name, quantity, groups.iter().enumerate().map(series).collect())
    };
    last.lists.iter().enumerate().map(panel).collect()
}
