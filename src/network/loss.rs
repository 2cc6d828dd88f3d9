//! AlphaZero's loss, w (z − v)² − π · ln p: the squared error of the value plus the cross-entropy
//! of the policy. In the paper the value's weight w is 1.

use crate::game::Cell;
use crate::nn::{safe_ln, softmax};

/// Adds the cross-entropy to `loss`, and returns its derivative by each logit, which is p − π.
pub fn add_policy_loss(
    loss: &mut f32,
    logits: Vec<(Cell, f32)>,
    target: impl Iterator<Item = (Cell, f32)>,
) -> Vec<(Cell, f32)> {
    let mut moves = logits;
    softmax(&mut moves);
    for (cell, wanted) in target {
        let found = moves.iter_mut().find(|(other, _)| *other == cell);
        let (_, probability) = found.expect("a search plays legal moves");
        *loss -= wanted * safe_ln(*probability);
        *probability -= wanted;
    }
    moves
}

/// Adds the weighted squared error to `loss`, and returns its derivative by the `output`, whose `tanh` is
/// the value.
pub fn add_value_loss(loss: &mut f32, output: f32, target: f32, weight: f32) -> f32 {
    let value = libm::tanhf(output);
    *loss += weight * (value - target).powi(2);
    weight * 2.0 * (value - target) * (1.0 - value * value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The loss of three logits and a value, and its derivatives by them.
    fn loss([a, b, c, value]: [f32; 4]) -> (f32, [f32; 4]) {
        let logits =
            [(0, a), (2, b), (3, c)].map(|(index, logit)| (Cell::from_index(index), logit));
        let mut loss = 0.0;
        let wanted = [(logits[0].0, 0.75), (logits[2].0, 0.25)];
        let logits = add_policy_loss(&mut loss, logits.to_vec(), wanted.into_iter());
        let value = add_value_loss(&mut loss, value, 0.5, 2.0);
        (loss, [logits[0].1, logits[1].1, logits[2].1, value])
    }

    #[test]
    fn a_network_with_no_opinion_pays_for_three_equal_probabilities_and_a_value_of_0() {
        assert!((loss([0.0; 4]).0 - (libm::logf(3.0) + 2.0 * 0.25)).abs() < 1e-6);
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let outputs = [0.3, -0.4, 1.1, -0.6];
        for (index, gradient) in loss(outputs).1.into_iter().enumerate() {
            let nudged = |step| {
                let mut outputs = outputs;
                outputs[index] += step;
                loss(outputs).0
            };
            let measured = (nudged(0.01) - nudged(-0.01)) / 0.02;
            assert!((measured - gradient).abs() < 1e-3, "{index}: {measured} against {gradient}");
        }
    }
}
