//! The Adam optimiser (Kingma and Ba, 2015).

use multiversion::multiversion;
use ndarray::Array2;
use rand_distr::num_traits::pow;
use serde::{Deserialize, Serialize};

use super::muon;
use super::weights::Weights;

/// β₁, the decay of the gradient's running mean.
const MEAN_DECAY: f32 = 0.9;
/// β₂, the decay of the running mean of its square.
const SQUARE_DECAY: f32 = 0.99;
/// ε, which prevents a division by 0.
const EPSILON: f32 = 1e-8;
/// Keeps an unused parameter's running means out of the subnormal range, where arithmetic is slow.
const FLOOR: f32 = 1e-20;
/// After this many steps the bias correction rounds to 1.
const STEPS_WITH_BIAS: u64 = 10_000;

/// The rule by which a network's matrices move. Its other parameters always follow Adam's.
#[derive(Clone, Copy, PartialEq)]
pub enum MatrixStep {
    Adam,
    /// See [`muon`].
    Muon,
}

/// Running means of each parameter's gradient and of its square.
#[derive(Clone, Serialize, Deserialize)]
pub struct Adam<W> {
    means: W,
    squares: W,
    steps: u64,
}

impl<W: Weights> Adam<W> {
    pub fn new(network: &W) -> Self {
        Self { means: network.zeroed(), squares: network.zeroed(), steps: 0 }
    }

    /// The number of updates so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Moves the network one step against the gradient.
    pub fn step(
        &mut self,
        network: &mut W,
        gradient: &W,
        learning_rate: f32,
        matrix_step: MatrixStep,
    ) {
        self.steps += 1;
        // Both running means start at 0, so at first they are too small by this factor.
        // `powi` would round differently on Windows.
        let bias = |decay: f32| 1.0 - pow(decay, self.steps.min(STEPS_WITH_BIAS) as usize);
        let rate = learning_rate * bias(SQUARE_DECAY).sqrt() / bias(MEAN_DECAY);

        let parameters = network.parameters_mut().zip(gradient.parameters());
        let moments = self.means.parameters_mut().zip(self.squares.parameters_mut());
        let shaped = parameters.zip(moments).zip(gradient.matrix_columns());
        for (((values, gradients), (means, squares)), columns) in shaped {
            match (matrix_step, columns) {
                (MatrixStep::Muon, Some(columns)) => {
                    update_by_muon(values, gradients, means, columns, learning_rate);
                }
                _ => update(values, gradients, means, squares, rate),
            }
        }
    }
}

fn update_by_muon(
    values: &mut [f32],
    gradients: &[f32],
    means: &mut [f32],
    columns: usize,
    rate: f32,
) {
    let follow = |mean: f32, gradient: f32| MEAN_DECAY * mean + (1.0 - MEAN_DECAY) * gradient;
    let mut momentum = Array2::zeros((values.len() / columns, columns));
    for ((mean, &gradient), momentum) in means.iter_mut().zip(gradients).zip(&mut momentum) {
        *mean = follow(*mean, gradient) + FLOOR;
        // Nesterov's momentum looks one step ahead. ε keeps the products of unused weights out of the
        // subnormal range.
        *momentum = follow(*mean, gradient) + EPSILON;
    }
    for (value, step) in values.iter_mut().zip(&muon::step(momentum)) {
        *value -= rate * step;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn update(
    values: &mut [f32],
    gradients: &[f32],
    means: &mut [f32],
    squares: &mut [f32],
    rate: f32,
) {
    let parameters = values.iter_mut().zip(gradients);
    let moments = means.iter_mut().zip(squares);
    for ((value, gradient), (mean, square)) in parameters.zip(moments) {
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * gradient + FLOOR;
        *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * gradient * gradient + FLOOR;
        *value -= rate * *mean / (square.sqrt() + EPSILON);
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;
    use crate::nn::{DenseNetwork, Layer};

    fn network(weight: f32, bias: f32) -> DenseNetwork {
        DenseNetwork { layers: vec![Layer { weights: array![[weight]], bias: array![bias] }] }
    }

    #[test]
    fn two_steps_match_the_papers_formulas() {
        let mut learned = network(1.0, 0.0);
        let mut adam = Adam::new(&learned);
        // The first step has the size of the rate, whatever the size of the gradient.
        adam.step(&mut learned, &network(2.0, -0.5), 0.1, MatrixStep::Adam);
        assert_near(&learned, [0.9, 0.1]);
        // The weight: mean 0.08 / 0.19, square 0.0496 / 0.0199. The bias: as before.
        adam.step(&mut learned, &network(-1.0, -0.5), 0.1, MatrixStep::Adam);
        assert_near(&learned, [0.9 - 0.1 * 0.421_053 / 2.492_462f32.sqrt(), 0.2]);
    }

    fn assert_near(network: &DenseNetwork, expected: [f32; 2]) {
        let mut pairs = network.parameters().flatten().zip(expected);
        assert!(pairs.all(|(learned, expected)| (learned - expected).abs() < 1e-5), "{network:?}");
    }
}
