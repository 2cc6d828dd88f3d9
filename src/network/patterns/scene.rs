//! What the network is shown of a position: the cells near a mark, their patterns, and the open lines.
//!
//! Only the near cells get a vector, which keeps the work small on a large board.

use super::body::table_copies;
use super::cell_vectors::Neighbours;
use super::lines::{LINE_KINDS, MOST_GAPS, MessageLines};
use super::pattern_ids::{CellPatterns, PatternReader};
use crate::game::{Board, ByCell, Cell, CellSet, Position};

#[derive(Clone)]
pub struct Scene {
    reader: PatternReader,
    /// Those of each cell of the board.
    pub neighbours: Vec<Neighbours>,
    /// The free cells that have a vector.
    pub near: Vec<Cell>,
    near_set: CellSet,
    /// The cells that were near in the last position that was read, and are not in this one.
    pub no_longer_near: CellSet,
    /// The free cells that are not near.
    pub distant: CellSet,
    pub patterns: Box<ByCell<CellPatterns>>,
    /// The mover's lines, and then the opponent's.
    pub lines: [MessageLines; 2],
}

impl Scene {
    pub fn new(board: Board) -> Self {
        Self {
            reader: PatternReader::new(board),
            neighbours: board.cells().iter().map(|cell| Neighbours::of(cell, board)).collect(),
            near: Vec::new(),
            near_set: CellSet::EMPTY,
            no_longer_near: CellSet::EMPTY,
            distant: CellSet::EMPTY,
            patterns: Box::new([[0; 4]; _]),
            lines: Default::default(),
        }
    }

    #[inline(always)]
    pub fn read(&mut self, position: &Position) {
        let near = near_cells(position);
        near.list_into(&mut self.near);
        self.no_longer_near = self.near_set - near;
        self.near_set = near;
        self.distant = position.free() - near;

        let mover = position.turn();
        let copy = if table_copies(position.board()) == 2 { mover as usize } else { 0 };
        self.reader.read(position, copy, &self.near, &mut self.patterns);
        self.lines[0].list(position, mover, copy * LINE_KINDS);
        self.lines[1].list(position, mover.other(), copy * LINE_KINDS + MOST_GAPS);
    }
}

/// The free cells around the marks. They include every gap of a line that carries messages.
#[inline(always)]
fn near_cells(position: &Position) -> CellSet {
    let board = position.board();
    let marks = board.cells() - position.free();
    // Any cell may matter until both players have moved, or if even an empty line carries messages.
    if marks.len() < 2 || board.k() <= MOST_GAPS {
        return position.free();
    }
    let mut near = CellSet::EMPTY;
    marks.for_each(|mark| near = near | board.around(mark));
    near - marks
}
