//! Muon (Jordan and others, 2024), a gradient step for a matrix of weights.
//!
//! If a layer's inputs are much alike, its gradient is dominated by one direction, and Adam learns the
//! others slowly. Muon gives every direction a step of the same size.

use ndarray::Array2;

/// Each iteration maps a singular value s to a·s + b·s³ + c·s⁵. These are a, b and c, which were chosen
/// to bring small values near 1 quickly.
const NEWTON_SCHULZ: [f32; 3] = [3.4445, -4.775, 2.0315];
const ITERATIONS: usize = 5;

/// The root mean square of a step's entries. Adam's is about the same, so one learning rate suits both.
const STEP_SIZE: f32 = 0.25;

/// Prevents a division by 0.
const EPSILON: f32 = 1e-7;

/// The step for a matrix whose gradient has this `momentum`, before the learning rate.
pub fn step(momentum: Array2<f32>) -> Array2<f32> {
    let longer_side = momentum.nrows().max(momentum.ncols()) as f32;
    orthogonalised(momentum) * (STEP_SIZE * longer_side.sqrt())
}

/// The matrix with the same singular vectors, and with singular values of roughly 1.
fn orthogonalised(matrix: Array2<f32>) -> Array2<f32> {
    // The products below are smaller for a wide matrix.
    if matrix.nrows() > matrix.ncols() {
        return orthogonalised(matrix.reversed_axes()).reversed_axes();
    }
    // The iteration needs singular values of at most 1.
    let norm = matrix.iter().map(|entry| entry * entry).sum::<f32>().sqrt();
    let mut x = matrix / (norm + EPSILON);
    let [a, b, c] = NEWTON_SCHULZ;
    for _ in 0..ITERATIONS {
        let gram = x.dot(&x.t());
        x = &x * a + (&gram * b + gram.dot(&gram) * c).dot(&x);
    }
    x
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn a_weak_direction_gets_about_as_large_a_step_as_a_strong_one() {
        // Its singular values are 100 and 1, with the right singular vectors (0.6, 0.8) and (0.8, −0.6).
        let tall = array![[60.0, 80.0], [0.0, 0.0], [0.8, -0.6]];
        let expected = array![[0.6, 0.8], [0.0, 0.0], [0.8, -0.6]];
        for found in
            [orthogonalised(tall.clone()), orthogonalised(tall.reversed_axes()).reversed_axes()]
        {
            for (found, expected) in found.rows().into_iter().zip(expected.rows()) {
                let length = found.dot(&found).sqrt();
                assert!((found.dot(&expected) - length).abs() < 1e-3, "{found} points elsewhere");
                assert!(
                    (length - expected.dot(&expected)).abs() < 0.35,
                    "{found} is too long or short"
                );
            }
        }
    }
}
