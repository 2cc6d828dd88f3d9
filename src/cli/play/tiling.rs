//! Where the parts of a position lie on the screen.

use itertools::Itertools;
use ratatui::layout::Rect;

use crate::game::{Board, Cell, CellSet, Grid, Position};

pub const ROW_LABEL_WIDTH: u16 = 3;

/// The widths and heights that a cell can have, the largest first. From three rows up it has a frame.
const CELL_SIZES: [(u16, u16); 5] = [(13, 5), (7, 3), (5, 3), (5, 2), (3, 1)];

#[derive(Clone, Default)]
pub struct Tiling {
    /// Every cell of a grid.
    pub cells: Vec<(Cell, Rect)>,
    /// The legal moves that are no cells, in rows below the board.
    pub buttons: Vec<(Cell, Rect)>,
    /// For a game that has no grid.
    pub picture: Option<(String, Rect)>,
}

impl Tiling {
    /// The largest with which the position fits the area, if any does.
    pub fn fit(position: &Position, area: Rect) -> Option<Self> {
        match position.board().grid() {
            Some(grid) => {
                CELL_SIZES.into_iter().find_map(|size| Self::of_grid(position, grid, size, area))
            }
            None => Self::of_picture(position, area),
        }
    }

    /// The lines that a board takes at its smallest, apart from any buttons.
    pub fn least_height(position: &Position) -> u16 {
        match position.board().grid() {
            Some(grid) => 1 + extent(grid.height, grid.block_height, 1, 1),
            None => 2 + position.picture().unwrap_or_default().lines().count() as u16,
        }
    }

    pub fn move_at(&self, x: u16, y: u16) -> Option<Cell> {
        let mut all = self.cells.iter().chain(&self.buttons);
        all.find(|(_, area)| area.contains((x, y).into())).map(|&(cell, _)| cell)
    }

    fn of_grid(
        position: &Position,
        grid: Grid,
        (width, height): (u16, u16),
        area: Rect,
    ) -> Option<Self> {
        const COLUMN_GAP: u16 = 2;
        const ROW_GAP: u16 = 1;
        let board = position.board();
        let (left, top) = if board.uses_digits() { (0, 0) } else { (ROW_LABEL_WIDTH, 1) };
        let all_columns = extent(grid.width, grid.block_width, width, COLUMN_GAP);
        let all_rows = extent(grid.height, grid.block_height, height, ROW_GAP);
        let button_rows = u16::from(!grid.other_moves.is_empty());
        let x = area.x + left + area.width.checked_sub(left + all_columns)? / 2;
        let y = area.y + top + area.height.checked_sub(top + all_rows + button_rows)? / 2;
        let place = |cell| {
            let (column, row) = board.coordinates(cell);
            let x = x + extent(column + 1, grid.block_width, width, COLUMN_GAP) - width;
            let y = y + extent(row + 1, grid.block_height, height, ROW_GAP) - height;
            (cell, Rect { x, y, width, height })
        };
        let other_moves = position.legal().filter(|cell| cell.index() >= board.area());
        let below = Rect { y: y + all_rows, height: area.bottom() - y - all_rows, ..area };
        let cells = board.rows().flatten().map(place).collect();
        Some(Self { cells, buttons: buttons(board, other_moves, below)?, picture: None })
    }

    fn of_picture(position: &Position, area: Rect) -> Option<Self> {
        let picture = position.picture()?;
        let width =
            picture.lines().map(|line| ratatui::text::Line::from(line).width()).max()? as u16;
        let height = picture.lines().count() as u16;
        let x = area.x + area.width.checked_sub(width)? / 2;
        // It stays at the top, so that it does not jump as the number of moves changes.
        let y = area.y + area.height.checked_sub(height + 1)?.min(1);
        let below = Rect { y: y + height + 1, height: area.bottom() - y - height - 1, ..area };
        Some(Self {
            cells: Vec::new(),
            buttons: buttons(position.board(), position.legal(), below)?,
            picture: Some((picture, Rect { x, y, width, height })),
        })
    }
}

/// The room for so many cells of one `size` in a row, with a `gap` between their blocks.
fn extent(cells: usize, block: usize, size: u16, gap: u16) -> u16 {
    size * cells as u16 + gap * ((cells - 1) / block) as u16
}

/// Centred rows of moves, if they fit.
fn buttons(board: Board, moves: CellSet, area: Rect) -> Option<Vec<(Cell, Rect)>> {
    let width = 3 + moves.iter().map(|cell| board.cell_name(cell).len()).max().unwrap_or(0) as u16;
    let moves = moves.iter().collect_vec();
    let rows = moves.chunks(usize::from(area.width / width).max(1));
    let fits = rows.len() <= area.height.into();
    let row = |(row, y): (&[Cell], u16)| {
        let left = area.x + area.width.saturating_sub(width * row.len() as u16) / 2;
        let place =
            |(&cell, index): (&Cell, u16)| (cell, Rect::new(left + width * index, y, width, 1));
        row.iter().zip(0..).map(place).collect_vec()
    };
    fits.then(|| rows.zip(area.y..).flat_map(row).collect())
}
