//! The Adam optimiser.

use multiversion::multiversion;
use rand_distr::num_traits::pow;
use serde::{Deserialize, Serialize};

use super::{DenseNetwork, Weights};

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;

/// Running averages of each parameter's gradient and of its square.
#[derive(Clone, Serialize, Deserialize)]
pub struct Adam<W = DenseNetwork> {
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
    pub fn step(&mut self, network: &mut W, gradient: &W, rate: f32) {
        self.steps += 1;
        // Both averages start at 0, which makes them too small at first.
        // `powi` rounds differently on Windows.
        let filled = |decay: f32| 1.0 - pow(decay, self.steps.min(10_000) as usize);
        let rate = rate * filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY);
        let averages = self.means.parameters_mut().zip(self.squares.parameters_mut());
        let gradients = network.parameters_mut().zip(gradient.parameters());
        for ((values, gradients), (means, squares)) in gradients.zip(averages) {
            update(values, gradients, means, squares, rate);
        }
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
    // Keeps an idle parameter's averages out of the subnormal range, where arithmetic is slow.
    const FLOOR: f32 = 1e-20;
    for (((value, gradient), mean), square) in
        values.iter_mut().zip(gradients).zip(means).zip(squares)
    {
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * gradient + FLOOR;
        *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * gradient * gradient + FLOOR;
        *value -= rate * *mean / (square.sqrt() + 1e-8);
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;
    use crate::nn::Layer;

    fn network(weight: f32, bias: f32) -> DenseNetwork {
        DenseNetwork { layers: vec![Layer { weights: array![[weight]], bias: array![bias] }] }
    }

    #[test]
    fn two_steps_match_the_papers_formulas() {
        let mut learned = network(1.0, 0.0);
        let mut adam = Adam::new(&learned);
        // The first step has the size of the rate, whatever the size of the gradient.
        adam.step(&mut learned, &network(2.0, -0.5), 0.1);
        assert_near(&learned, [0.9, 0.1]);
        // The weight: mean 0.08 / 0.19, square 0.0496 / 0.0199. The bias: as before.
        adam.step(&mut learned, &network(-1.0, -0.5), 0.1);
        assert_near(&learned, [0.9 - 0.1 * 0.421_053 / 2.492_462f32.sqrt(), 0.2]);
    }

    fn assert_near(network: &DenseNetwork, expected: [f32; 2]) {
        let mut pairs = network.parameters().flatten().zip(expected);
        assert!(pairs.all(|(learned, expected)| (learned - expected).abs() < 1e-5), "{network:?}");
    }
}
