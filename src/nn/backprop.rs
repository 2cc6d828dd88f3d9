//! The forward and backward pass of a dense network over a batch. Each sample is a row.

use multiversion::multiversion;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, ArrayViewMut2, Axis};

use super::dense::{DenseNetwork, SparseInput};
use super::weights::Weights;

/// In a wider input nearly every value is 0. Adding up the weights of the others is then faster
/// than a matrix product.
const WIDEST_DENSE_INPUT: usize = 700;

/// What a batch leaves behind in each layer. It is kept between batches to save allocations.
pub struct Backprop {
    /// The input, and then each layer's output.
    activations: Vec<Array2<f32>>,
    /// δ for each layer: the loss's derivative by the layer's output, before its ReLU.
    deltas: Vec<Array2<f32>>,
    gradient: DenseNetwork,
    /// In place of a wide input, what is not 0 in each sample.
    sparse_input: Option<Vec<SparseInput>>,
}

impl Backprop {
    pub fn new(network: &DenseNetwork, batch_size: usize) -> Self {
        let input_width = network.layers[0].weights.nrows();
        let is_sparse = input_width > WIDEST_DENSE_INPUT;
        let input = Array2::zeros((batch_size, if is_sparse { 0 } else { input_width }));
        let outputs =
            || network.layers.iter().map(|layer| Array2::zeros((batch_size, layer.bias.len())));
        Self {
            activations: std::iter::once(input).chain(outputs()).collect(),
            deltas: outputs().collect(),
            gradient: network.zeroed(),
            sparse_input: is_sparse.then(|| vec![Vec::new(); batch_size]),
        }
    }

    /// Takes the way of a wide input, for one that is narrow but also mostly 0.
    pub fn expect_sparse_input(&mut self) {
        let batch_size = self.batch_size();
        self.sparse_input.get_or_insert_with(|| vec![Vec::new(); batch_size]);
    }

    pub fn batch_size(&self) -> usize {
        self.activations[0].nrows()
    }

    pub fn set_input(&mut self, sample: usize, input: SparseInput) {
        if let Some(samples) = &mut self.sparse_input {
            samples[sample] = input;
            return;
        }
        let mut row = self.activations[0].row_mut(sample);
        row.fill(0.0);
        for (index, value) in input {
            row[index] = value;
        }
    }

    /// The whole input, for a caller whose values are seldom 0.
    pub fn inputs_mut(&mut self) -> ArrayViewMut2<'_, f32> {
        self.activations[0].view_mut()
    }

    /// Runs the batch through the network. Returns the outputs, and zeros of the same shape. The
    /// caller overwrites those with the loss's derivatives by the outputs.
    pub fn forward(
        &mut self,
        network: &DenseNetwork,
    ) -> (ArrayView2<'_, f32>, ArrayViewMut2<'_, f32>) {
        let last = network.layers.len() - 1;
        for (depth, layer) in network.layers.iter().enumerate() {
            let (earlier, later) = self.activations.split_at_mut(depth + 1);
            let input = &earlier[depth];
            let output = &mut later[0];

            // output = input · weights + bias
            output.assign(&layer.bias);
            match &self.sparse_input {
                Some(samples) if depth == 0 => add_rows(output, &layer.weights, entries(samples)),
                _ => general_mat_mul(1.0, input, &layer.weights, 1.0, output),
            }
            if depth < last {
                output.mapv_inplace(relu);
            }
        }
        self.deltas[last].fill(0.0);
        (self.activations[last + 1].view(), self.deltas[last].view_mut())
    }

    /// Goes from the loss's derivatives by the outputs to its derivatives by every parameter.
    pub fn backward(&mut self, network: &DenseNetwork) -> &DenseNetwork {
        for (depth, layer) in network.layers.iter().enumerate().rev() {
            let (earlier, later) = self.deltas.split_at_mut(depth);
            let delta = &later[0];
            let input = &self.activations[depth];
            let gradient = &mut self.gradient.layers[depth];

            // The gradient of the weights is inputᵀ · δ.
            match &self.sparse_input {
                Some(samples) if depth == 0 => {
                    let transposed =
                        entries(samples).map(|(sample, index, value)| (index, sample, value));
                    gradient.weights.fill(0.0);
                    add_rows(&mut gradient.weights, delta, transposed);
                }
                _ => general_mat_mul(1.0, &input.t(), delta, 0.0, &mut gradient.weights),
            }
            gradient.bias = delta.sum_axis(Axis(0));

            // The δ of the layer before is δ · weightsᵀ, and 0 wherever its ReLU was off.
            if let Some(delta_before) = earlier.last_mut() {
                general_mat_mul(1.0, delta, &layer.weights.t(), 0.0, delta_before);
                delta_before.zip_mut_with(input, |delta, &activation| {
                    *delta = if activation > 0.0 { *delta } else { 0.0 };
                });
            }
        }
        &self.gradient
    }

    /// After [`backward`](Self::backward), the loss's derivatives by the inputs.
    pub fn input_gradients(&self, network: &DenseNetwork) -> Array2<f32> {
        self.deltas[0].dot(&network.layers[0].weights.t())
    }
}

/// Unlike `f32::max`, it lets a NaN through, so that a network that has diverged is noticed.
fn relu(value: f32) -> f32 {
    if value < 0.0 { 0.0 } else { value }
}

/// The sample, the index and the value of all that is not 0 in a sparse input.
fn entries(samples: &[SparseInput]) -> impl Iterator<Item = (usize, usize, f32)> {
    let numbered = samples.iter().enumerate();
    numbered
        .flat_map(|(sample, input)| input.iter().map(move |&(index, value)| (sample, index, value)))
}

/// For each target, source and scale, adds that row of `from`, scaled, to that row of `to`.
#[multiversion(targets("x86_64+avx2"))]
fn add_rows(
    to: &mut Array2<f32>,
    from: &Array2<f32>,
    terms: impl Iterator<Item = (usize, usize, f32)>,
) {
    let width = to.ncols();
    let to = to.as_slice_mut().expect("arrays are in row order");
    let from = from.as_slice().expect("arrays are in row order");
    for (target, source, scale) in terms {
        let sums = &mut to[target * width..][..width];
        let values = &from[source * width..][..width];
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += scale * value;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::stream;

    const INPUTS: [&[(usize, f32)]; 3] =
        [&[(0, 1.0), (2, -0.5)], &[(1, 1.0)], &[(0, 1.0), (1, 0.25), (3, 1.0), (4, 1.0)]];

    fn batch_for(network: &DenseNetwork) -> Backprop {
        let mut backprop = Backprop::new(network, INPUTS.len());
        INPUTS
            .iter()
            .enumerate()
            .for_each(|(sample, active)| backprop.set_input(sample, active.to_vec()));
        backprop
    }

    #[test]
    fn one_row_agrees_with_the_batch() {
        let network = DenseNetwork::new(&[5, 75, 130, 9], &mut stream(1, 0));
        let mut backprop = batch_for(&network);
        for (active, row) in INPUTS.iter().zip(backprop.forward(&network).0.rows()) {
            let single = network.outputs(active.to_vec());
            assert_eq!(single.len(), 9);
            assert!(single.iter().zip(row).all(|(a, b)| (a - b).abs() < 1e-5));
        }
    }

    #[test]
    fn gradients_agree_with_finite_differences() {
        let loss = |network: &DenseNetwork| -> f64 {
            let outputs = INPUTS.iter().flat_map(|active| network.outputs(active.to_vec()));
            outputs.map(|output| f64::from(output - 1.0).powi(2) / 2.0).sum()
        };
        let mut network = DenseNetwork::new(&[5, 7, 6, 3], &mut stream(2, 0));
        network.layers[2].weights *= 10.0;
        let mut backprop = batch_for(&network);
        let (outputs, mut deltas) = backprop.forward(&network);
        deltas.assign(&(&outputs - 1.0));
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
        let wide = DenseNetwork::new(&[WIDEST_DENSE_INPUT + 1, 7, 3], &mut stream(3, 0));
        let mut narrow = wide.clone();
        narrow.layers[0].weights = wide.layers[0].weights.slice(ndarray::s![..5, ..]).to_owned();
        let [mut of_wide, of_narrow] = [wide, narrow].map(|network| {
            let mut backprop = batch_for(&network);
            let (outputs, mut deltas) = backprop.forward(&network);
            deltas.assign(&(&outputs - 1.0));
            backprop.backward(&network).parameters().flatten().copied().collect::<Vec<_>>()
        });
        assert!(of_wide.drain(5 * 7..(WIDEST_DENSE_INPUT + 1) * 7).all(|unused| unused == 0.0));
        assert!(of_narrow[..5 * 7].iter().any(|gradient| gradient.abs() > 0.01));
        assert!(of_wide.iter().zip(of_narrow).all(|(a, b)| (a - b).abs() < 1e-5));
    }
}
