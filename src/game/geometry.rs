//! The lines, neighbours and symmetries of one board.

use std::sync::OnceLock;

use super::other::OtherGame;
use super::{Cell, CellSet, Graph, Grid, Mark, Rule, Symmetry};

/// Right, down, down and right, down and left.
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// Worked out once for each board in use, so that a `Board` is only a pointer.
#[derive(Default)]
pub struct Geometry {
    pub width: usize,
    pub height: usize,
    pub area: usize,
    pub actions: usize,
    pub k: usize,
    pub rule: Rule,
    pub cells: CellSet,
    pub lines: Vec<CellSet>,
    /// For each cell and direction, the line that starts there, or else no cells.
    pub lines_from: Vec<[CellSet; 4]>,
    pub line_starts: [CellSet; 4],
    /// For each cell and direction, where the lines through it start.
    pub starts_through: Vec<[CellSet; 4]>,
    pub lines_through: Vec<Vec<CellSet>>,
    /// For each cell and direction, the steps to the edge behind it and ahead of it.
    pub room: Vec<[[usize; 2]; 4]>,
    pub sights: Vec<[CellSet; 4]>,
    pub around: Vec<CellSet>,
    /// On a small board where overlines count, whether each set of cells holds a line. Else empty.
    pub holds_line: Vec<bool>,
    pub symmetries: Vec<Symmetry>,
    pub graph: OnceLock<Graph>,
    /// If this is set, the board has no lines, and all that is said of them here is empty.
    pub other: Option<OtherGame>,
}

impl Geometry {
    /// A game without a grid has its actions in one row.
    pub fn of_other(game: OtherGame, symmetries: Vec<Symmetry>) -> Self {
        let actions = game.rules.actions();
        let Grid { width, height, .. } = game.rules.grid().unwrap_or(Grid::new(actions, 1));
        Self {
            width,
            height,
            area: width * height,
            actions,
            rule: Rule::Other,
            cells: (0..actions).map(Cell::from_index).collect(),
            symmetries,
            other: Some(game),
            ..Self::default()
        }
    }

    pub fn new(width: usize, height: usize, k: usize, rule: Rule) -> Self {
        let cells: CellSet = (0..width * height).map(Cell::from_index).collect();
        let lines_from = vec![Default::default(); cells.len()];
        let mut symmetries = Grid::new(width, height).symmetries();
        if rule == Rule::Gravity {
            symmetries.truncate(2);
        }
        let mut board = Self {
            width,
            height,
            area: cells.len(),
            actions: cells.len(),
            k,
            rule,
            cells,
            lines_from,
            symmetries,
            ..Self::default()
        };
        board.starts_through.resize(cells.len(), Default::default());
        board.lines_through.resize(cells.len(), Vec::new());
        // With one in a row, every direction gives the same lines.
        for (way, start) in itertools::iproduct!(0..if k > 1 { 4 } else { 1 }, cells.iter()) {
            let line: CellSet = board.ray(start, DIRECTIONS[way]).take(k).collect();
            if line.len() < k {
                continue;
            }
            board.lines.push(line);
            board.lines_from[start.index()][way] = line;
            board.line_starts[way] = board.line_starts[way].with(start);
            for index in line.iter().map(Cell::index) {
                board.starts_through[index][way] = board.starts_through[index][way].with(start);
                board.lines_through[index].push(line);
            }
        }
        let has_line =
            |bits| board.lines.iter().any(|&line| (line - CellSet::from_small(bits)).is_empty());
        if cells.len() <= 16 && rule.counts_overlines(Mark::X) {
            board.holds_line = (0..=cells.small()).map(has_line).collect();
        }
        let room = |cell, (right, down): (isize, isize)| {
            [-1, 1].map(|way| board.ray(cell, (way * right, way * down)).count() - 1)
        };
        board.room = cells.iter().map(|cell| DIRECTIONS.map(|step| room(cell, step))).collect();
        let sight = |cell, (right, down): (isize, isize)| {
            let ways =
                [(right, down), (-right, -down)].map(|step| board.ray(cell, step).skip(1).take(k));
            ways.into_iter().flatten().collect()
        };
        board.sights = cells.iter().map(|cell| DIRECTIONS.map(|step| sight(cell, step))).collect();
        let is_around = |a: usize, b: usize| {
            let apart = [(a % width).abs_diff(b % width), (a / width).abs_diff(b / width)];
            matches!(apart, [0..=2, 0..=2] | [0 | 3, 0 | 3])
        };
        board.around =
            cells.iter().map(|a| cells.filter(|b| is_around(a.index(), b.index()))).collect();
        board
    }

    /// The cells from `start` to the edge.
    fn ray(&self, start: Cell, (right, down): (isize, isize)) -> impl Iterator<Item = Cell> {
        (0..).map_while(move |steps: isize| {
            let column = (start.index() % self.width).checked_add_signed(steps * right)?;
            let row = (start.index() / self.width).checked_add_signed(steps * down)?;
            (column < self.width && row < self.height)
                .then(|| Cell::from_index(row * self.width + column))
        })
    }
}
