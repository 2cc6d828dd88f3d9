//! The forward and backward pass over a batch. `ndarray` picks its vector kernels at run time.

use multiversion::multiversion;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};

use super::{DenseNetwork, Weights};

/// With more inputs, nearly all are 0, and adding up the rows of the others beats a matrix product.
const MOST_DENSE_INPUTS: usize = 700;

/// What a batch leaves behind in each layer, kept between batches to save allocations.
pub struct Backprop {
    /// The input, then each layer's output. A row for each example.
    activations: Vec<Array2<f32>>,
    /// The loss's derivative by each layer's output, before its ReLU.
    errors: Vec<Array2<f32>>,
    gradient: DenseNetwork,
    /// In place of a wide input: each example's active indices.
    sparse_input: Option<Vec<Vec<usize>>>,
}

impl Backprop {
    pub fn new(network: &DenseNetwork, batch: usize) -> Self {
        let outputs =
            || network.layers.iter().map(|layer| Array2::zeros((batch, layer.bias.len())));
        let width = network.layers[0].weights.nrows();
        let sparse_input = (width > MOST_DENSE_INPUTS).then(|| vec![Vec::new(); batch]);
        let input = Array2::zeros((batch, if sparse_input.is_some() { 0 } else { width }));
        Self {
            activations: std::iter::once(input).chain(outputs()).collect(),
            errors: outputs().collect(),
            gradient: network.zeroed(),
            sparse_input,
        }
    }

    /// Sets one example's input to 1 at the `active` indices and 0 elsewhere.
    pub fn set_input(&mut self, example: usize, active: &[usize]) {
        if let Some(examples) = &mut self.sparse_input {
            return active.clone_into(&mut examples[example]);
        }
        let mut row = self.activations[0].row_mut(example);
        row.fill(0.0);
        active.iter().for_each(|&index| row[index] = 1.0);
    }

    /// The input, a row for each example.
    pub fn inputs_mut(&mut self) -> ArrayViewMut2<'_, f32> {
        self.activations[0].view_mut()
    }

    /// After [`backward`](Self::backward), the loss's derivatives by the inputs.
    pub fn input_errors(&self, network: &DenseNetwork) -> Array2<f32> {
        self.errors[0].dot(&network.layers[0].weights.t())
    }

    /// Runs the batch. Returns the outputs, and zeros to overwrite with the loss's derivatives.
    pub fn forward(
        &mut self,
        network: &DenseNetwork,
    ) -> (ArrayView2<'_, f32>, ArrayViewMut2<'_, f32>) {
        let last = network.layers.len() - 1;
        for (depth, layer) in network.layers.iter().enumerate() {
            let (before, after) = self.activations.split_at_mut(depth + 1);
            let output = &mut after[0];
            output.assign(&layer.bias);
            match &self.sparse_input {
                Some(examples) if depth == 0 => add_rows(output, &layer.weights, pairs(examples)),
                _ => general_mat_mul(1.0, &before[depth], &layer.weights, 1.0, output),
            }
            if depth < last {
                output.mapv_inplace(|value| if value < 0.0 { 0.0 } else { value });
            }
        }
        self.errors[last].fill(0.0);
        (self.activations[last + 1].view(), self.errors[last].view_mut())
    }

    /// Backpropagation: from the loss's derivatives by the outputs to those by every parameter.
    pub fn backward(&mut self, network: &DenseNetwork) -> &DenseNetwork {
        for (depth, layer) in network.layers.iter().enumerate().rev() {
            let (earlier, later) = self.errors.split_at_mut(depth);
            let input = &self.activations[depth];
            let error = &later[0];
            let gradient = &mut self.gradient.layers[depth];
            match &self.sparse_input {
                Some(examples) if depth == 0 => {
                    gradient.weights.fill(0.0);
                    add_rows(
                        &mut gradient.weights,
                        error,
                        pairs(examples).map(|(example, input)| (input, example)),
                    );
                }
                _ => general_mat_mul(1.0, &input.t(), error, 0.0, &mut gradient.weights),
            }
            gradient.bias = error.sum_axis(Axis(0));
            if let Some(earlier) = earlier.last_mut() {
                general_mat_mul(1.0, error, &layer.weights.t(), 0.0, earlier);
                // A ReLU that was off passes no error back.
                earlier
                    .zip_mut_with(input, |error, &on| *error = if on > 0.0 { *error } else { 0.0 });
            }
        }
        &self.gradient
    }
}

/// Each example with each of its active inputs.
fn pairs(examples: &[Vec<usize>]) -> impl Iterator<Item = (usize, usize)> {
    examples
        .iter()
        .enumerate()
        .flat_map(|(example, active)| active.iter().map(move |&input| (example, input)))
}

/// For each pair, adds a row of `from` to a row of `to`.
#[multiversion(targets("x86_64+avx2"))]
fn add_rows(to: &mut Array2<f32>, from: &Array2<f32>, pairs: impl Iterator<Item = (usize, usize)>) {
    let width = to.ncols();
    let to = to.as_slice_mut().expect("arrays are in row order");
    let from = from.as_slice().expect("as above");
    for (target, source) in pairs {
        for (sum, value) in
            to[target * width..][..width].iter_mut().zip(&from[source * width..][..width])
        {
            *sum += value;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::stream;

    const INPUTS: [&[usize]; 3] = [&[0, 2], &[1], &[0, 1, 3, 4]];

    fn batch_for(network: &DenseNetwork) -> Backprop {
        let mut backprop = Backprop::new(network, INPUTS.len());
        INPUTS.iter().enumerate().for_each(|(example, active)| backprop.set_input(example, active));
        backprop
    }

    #[test]
    fn one_row_agrees_with_the_batch() {
        let network = DenseNetwork::new(&[5, 75, 130, 9], &mut stream(1, 0));
        let mut backprop = batch_for(&network);
        for (active, row) in INPUTS.iter().zip(backprop.forward(&network).0.rows()) {
            let single = network.predict(active);
            assert_eq!(single.len(), 9);
            assert!(single.iter().zip(row).all(|(a, b)| (a - b).abs() < 1e-5));
        }
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        let loss = |network: &DenseNetwork| -> f64 {
            let outputs = INPUTS.iter().flat_map(|active| network.predict(active));
            outputs.map(|output| f64::from(output - 1.0).powi(2) / 2.0).sum()
        };
        let mut network = DenseNetwork::new(&[5, 7, 6, 3], &mut stream(2, 0));
        network.layers[2].weights *= 10.0;
        let mut backprop = batch_for(&network);
        let (outputs, mut errors) = backprop.forward(&network);
        errors.assign(&(&outputs - 1.0));
        let gradient: Vec<f32> =
            backprop.backward(&network).parameters().flatten().copied().collect();
        assert!(gradient.iter().filter(|gradient| gradient.abs() > 0.1).count() > 30);
        for (index, &gradient) in gradient.iter().enumerate() {
            let nudged = |step: f32| {
                let mut network = network.clone();
                *network.parameters_mut().flatten().nth(index).unwrap() += step;
                loss(&network)
            };
            let measured = (nudged(1e-3) - nudged(-1e-3)) / 2e-3;
            assert!(
                (measured - f64::from(gradient)).abs() < 5e-3,
                "{index}: {measured} vs {gradient}"
            );
        }
    }

    #[test]
    fn a_wide_input_gives_the_gradient_of_a_narrow_one() {
        let wide = DenseNetwork::new(&[MOST_DENSE_INPUTS + 1, 7, 3], &mut stream(3, 0));
        let mut narrow = wide.clone();
        narrow.layers[0].weights = wide.layers[0].weights.slice(ndarray::s![..5, ..]).to_owned();
        let [mut of_wide, of_narrow] = [wide, narrow].map(|network| {
            let mut backprop = batch_for(&network);
            let (outputs, mut errors) = backprop.forward(&network);
            errors.assign(&(&outputs - 1.0));
            backprop.backward(&network).parameters().flatten().copied().collect::<Vec<_>>()
        });
        assert!(of_wide.drain(5 * 7..(MOST_DENSE_INPUTS + 1) * 7).all(|unused| unused == 0.0));
        assert!(of_narrow[..5 * 7].iter().any(|gradient| gradient.abs() > 0.01));
        assert!(of_wide.iter().zip(of_narrow).all(|(a, b)| (a - b).abs() < 1e-5));
    }
}
