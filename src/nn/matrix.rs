//! A square matrix that maps one [`Vector`] to another.

use serde::{Deserialize, Serialize};

use super::vector::Vector;

const WIDTH: usize = Vector::WIDTH;

/// It has a row for each input, and a column for each output.
#[derive(Clone, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Matrix(pub [[f32; WIDTH]; WIDTH]);

impl Matrix {
    pub fn from_fn(entry: impl Fn(usize, usize) -> f32) -> Self {
        Self(std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column))))
    }

    pub fn identity() -> Self {
        Self::from_fn(|row, column| f32::from(row == column))
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(|row, column| self.0[column][row])
    }

    /// `input` · matrix. It keeps two running sums, so that the processor can work on both at once.
    #[inline(always)]
    pub fn apply(&self, input: &Vector) -> Vector {
        let mut of_even_rows = Vector::ZERO;
        let mut of_odd_rows = Vector::ZERO;
        for row in (0..WIDTH).step_by(2) {
            of_even_rows += Vector(self.0[row]) * input.0[row];
            of_odd_rows += Vector(self.0[row + 1]) * input.0[row + 1];
        }
        of_even_rows + of_odd_rows
    }

    /// Adds inputᵀ · δ for each input and its δ. That is the backward pass of [`apply`](Self::apply).
    #[inline(always)]
    pub fn add_outer_products(&mut self, inputs: &[Vector], deltas: &[Vector]) {
        for row in (0..WIDTH).step_by(2) {
            let mut even_row = Vector(self.0[row]);
            let mut odd_row = Vector(self.0[row + 1]);
            for (input, &delta) in inputs.iter().zip(deltas) {
                even_row += delta * input.0[row];
                odd_row += delta * input.0[row + 1];
            }
            self.0[row] = even_row.0;
            self.0[row + 1] = odd_row.0;
        }
    }
}
