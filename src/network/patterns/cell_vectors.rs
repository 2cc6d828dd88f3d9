//! A vector for each cell of a board, and the sum over a cell's neighbours.

use std::ops::{Index, IndexMut};

use itertools::iproduct;

use crate::game::{Board, Cell, LARGEST_AREA};
use crate::nn::Vector;

/// Stands for a neighbour that is off the board. Its vector is always 0.
const OFF_THE_BOARD: usize = LARGEST_AREA;

#[derive(Clone)]
pub struct CellVectors(Box<[Vector; LARGEST_AREA + 1]>);

/// The indices of the eight cells that touch a cell.
#[derive(Clone, Copy)]
pub struct Neighbours([u16; 8]);

impl Neighbours {
    pub fn of(cell: Cell, board: Board) -> Self {
        let (column, row) = board.coordinates(cell);
        let steps = iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0));
        let mut indices = [OFF_THE_BOARD as u16; 8];
        for (index, (across, down)) in indices.iter_mut().zip(steps) {
            let column = column.wrapping_add_signed(across);
            let row = row.wrapping_add_signed(down);
            if column < board.width() && row < board.height() {
                *index = (row * board.width() + column) as u16;
            }
        }
        Self(indices)
    }
}

impl CellVectors {
    pub fn zeros() -> Self {
        Self(vec![Vector::ZERO; LARGEST_AREA + 1].try_into().expect("it has that length"))
    }

    #[inline(always)]
    pub fn sum_of(&self, Neighbours(indices): &Neighbours) -> Vector {
        let of = |place: usize| &self.0[usize::from(indices[place])];
        (*of(0) + *of(1) + (*of(2) + *of(3))) + (*of(4) + *of(5) + (*of(6) + *of(7)))
    }

    #[inline(always)]
    pub fn sum_over<const N: usize>(&self, cells: [Cell; N]) -> Vector {
        let mut sum = Vector::ZERO;
        for cell in cells {
            sum += self[cell];
        }
        sum
    }
}

impl Index<Cell> for CellVectors {
    type Output = Vector;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &Vector {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for CellVectors {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut Vector {
        &mut self.0[cell.index()]
    }
}
