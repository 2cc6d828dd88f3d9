//! How far the network is from what the search found: the policy's cross-entropy plus the value's
//! squared error.

use crate::game::Cell;
use crate::nn::softmax;

/// Turns the logits of the legal moves into the loss's derivatives by them.
pub fn add_policy_loss(
    loss: &mut f32,
    logits: &mut [(Cell, f32)],
    wanted: impl Iterator<Item = (Cell, f32)>,
) {
    // The derivative is the predicted probability less the wanted one.
    softmax(logits);
    for (cell, share) in wanted {
        let (_, probability) = logits
            .iter_mut()
            .find(|(other, _)| *other == cell)
            .expect("a search plays legal moves");
        *loss -= share * libm::logf(*probability + 1e-12);
        *probability -= share;
    }
}

/// Returns the loss's derivative by the output, whose `tanh` is the value.
pub fn add_value_loss(loss: &mut f32, output: f32, wanted: f32) -> f32 {
    let value = libm::tanhf(output);
    *loss += (value - wanted).powi(2);
    2.0 * (value - wanted) * (1.0 - value * value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The loss of three logits and a value, and its derivatives by them.
    fn loss([a, b, c, value]: [f32; 4]) -> (f32, [f32; 4]) {
        let mut logits =
            [(0, a), (2, b), (3, c)].map(|(index, logit)| (Cell::from_index(index), logit));
        let mut loss = 0.0;
        let wanted = [(logits[0].0, 0.75), (logits[2].0, 0.25)];
        add_policy_loss(&mut loss, &mut logits, wanted.into_iter());
        let value = add_value_loss(&mut loss, value, 0.5);
        (loss, [logits[0].1, logits[1].1, logits[2].1, value])
    }

    #[test]
    fn a_network_with_no_opinion_pays_for_three_even_chances_and_a_value_of_0() {
        assert!((loss([0.0; 4]).0 - (libm::logf(3.0) + 0.25)).abs() < 1e-6);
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
