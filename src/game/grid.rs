//! The grid on which a game is drawn.

use super::Symmetry;

/// Rows of cells, up to 20 by 20. Their indices, in reading order, are the game's first moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// A gap is drawn after every so many columns.
    pub block_width: usize,
    /// And after every so many rows.
    pub block_height: usize,
    /// The names of the moves that come after the cells, such as `pass`.
    pub other_moves: &'static [&'static str],
}

impl Grid {
    /// A grid with no gaps and no other moves.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height, block_width: width, block_height: height, other_moves: &[] }
    }

    /// The 8 rotations and reflections of a square, or the 4 of a rectangle. The identity is the first, and
    /// the left-right mirror the second.
    pub fn symmetries(self) -> Vec<Symmetry> {
        let Self { width, height, .. } = self;
        let symmetry = |steps: u8| {
            let [mirror, flip, transpose] = [1, 2, 4].map(|bit| steps & bit != 0);
            let image = |index: usize| {
                let column = index % width;
                let row = index / width;
                let column = if mirror { width - 1 - column } else { column };
                let row = if flip { height - 1 - row } else { row };
                if transpose { column * width + row } else { row * width + column }
            };
            Symmetry::new((0..width * height).map(image))
        };
        (0..if width == height { 8 } else { 4 }).map(symmetry).collect()
    }
}
