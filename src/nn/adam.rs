//! The Adam optimiser.

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::Network;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.99;

/// Running averages of each parameter's gradient and of its square.
#[derive(Serialize, Deserialize)]
pub struct Adam {
    means: Network,
    squares: Network,
    steps: u64,
}

impl Adam {
    pub fn new(network: &Network) -> Self {
        Self { means: network.zeroed(), squares: network.zeroed(), steps: 0 }
    }

    /// The number of updates so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Moves the network one step against the gradient.
    pub fn step(&mut self, network: &mut Network, gradient: &Network, rate: f32) {
        self.steps += 1;
        // Both averages start at 0, which makes them too small at first.
        let filled = |decay: f32| 1.0 - decay.powi(self.steps.min(10_000) as i32);
        let rate = rate * filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY);
        let averages = self.means.parameters_mut().zip(self.squares.parameters_mut());
        let slopes = network.parameters_mut().zip(gradient.parameters());
        for ((values, slopes), (means, squares)) in slopes.zip(averages) {
            update(values, slopes, means, squares, rate);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn update(values: &mut [f32], slopes: &[f32], means: &mut [f32], squares: &mut [f32], rate: f32) {
    // Keeps an idle parameter's averages out of the subnormal range, where arithmetic is slow.
    const FLOOR: f32 = 1e-20;
    for (((value, slope), mean), square) in values.iter_mut().zip(slopes).zip(means).zip(squares) {
        *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope + FLOOR;
        *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope + FLOOR;
        *value -= rate * *mean / (square.sqrt() + 1e-8);
    }
}
