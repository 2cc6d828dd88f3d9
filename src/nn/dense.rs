//! A dense network, or multi-layer perceptron: its weights, and its output for one input.

use multiversion::multiversion;
use ndarray::{Array1, Array2};
use rand_distr::{Distribution, StandardNormal};
use serde::{Deserialize, Serialize};

use super::weights::Weights;
use crate::random::Rng;

/// The last layer starts this much smaller, so that an untrained network has no strong opinions to unlearn.
const OUTPUT_SCALE: f32 = 0.1;

/// The index and value of each input that is not 0.
pub type SparseInput = Vec<(usize, f32)>;

/// One affine map: `output = input · weights + bias`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// A row for each input and a column for each output.
    pub weights: Array2<f32>,
    pub bias: Array1<f32>,
}

/// Layers with a ReLU between each two, and nothing after the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DenseNetwork {
    pub layers: Vec<Layer>,
}

impl Layer {
    /// He initialisation: normal weights with variance 2 / inputs, which suits a ReLU.
    fn random(inputs: usize, outputs: usize, rng: &mut Rng) -> Self {
        let deviation = (2.0 / inputs as f32).sqrt();
        let normal = || deviation * Distribution::<f32>::sample(&StandardNormal, rng);
        Self {
            weights: Array2::from_shape_simple_fn((inputs, outputs), normal),
            bias: Array1::zeros(outputs),
        }
    }
}

impl DenseNetwork {
    /// A network with random weights and these widths, from the input to the output.
    pub fn new(widths: &[usize], rng: &mut Rng) -> Self {
        let layer = |&[inputs, outputs]: &[usize; 2]| Layer::random(inputs, outputs, rng);
        let mut layers: Vec<Layer> = widths.array_windows().map(layer).collect();
        if let Some(last) = layers.last_mut() {
            last.weights *= OUTPUT_SCALE;
        }
        Self { layers }
    }

    /// The number of weights and biases in a network with these widths.
    pub fn parameter_count(widths: &[usize]) -> usize {
        let of_layer =
            |&[inputs, outputs]: &[usize; 2]| inputs.saturating_add(1).saturating_mul(outputs);
        widths.array_windows().map(of_layer).fold(0, usize::saturating_add)
    }

    pub fn outputs(&self, mut inputs: SparseInput) -> Vec<f32> {
        let mut outputs = Vec::new();
        self.outputs_into(&mut inputs, &mut outputs);
        outputs
    }

    /// The same without allocating. The `inputs` are overwritten.
    ///
    /// Most inputs and most ReLU outputs are 0. Skipping them beats a matrix product on one row.
    pub fn outputs_into(&self, inputs: &mut SparseInput, outputs: &mut Vec<f32>) {
        for (depth, layer) in self.layers.iter().enumerate() {
            if depth > 0 {
                sparse_relu(outputs, inputs);
            }
            let bias = layer.bias.as_slice().expect("arrays are in row order");
            let weights = layer.weights.as_slice().expect("arrays are in row order");
            outputs.clear();
            outputs.extend_from_slice(bias);
            add_rows(outputs, weights, inputs);
        }
    }
}

/// Each layer's weights and then its biases.
impl Weights for DenseNetwork {
    fn parameters(&self) -> impl Iterator<Item = &[f32]> {
        let slices =
            self.layers.iter().flat_map(|layer| [layer.weights.as_slice(), layer.bias.as_slice()]);
        slices.map(|slice| slice.expect("arrays are in row order"))
    }

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let layers = self.layers.iter_mut();
        let slices =
            layers.flat_map(|layer| [layer.weights.as_slice_mut(), layer.bias.as_slice_mut()]);
        slices.map(|slice| slice.expect("arrays are in row order"))
    }

    fn matrix_columns(&self) -> impl Iterator<Item = Option<usize>> {
        self.layers.iter().flat_map(|layer| [Some(layer.weights.ncols()), None])
    }
}

/// Lists the index and value of all that a ReLU lets through.
fn sparse_relu(values: &[f32], kept: &mut SparseInput) {
    kept.resize(values.len(), (0, 0.0));
    let mut count = 0;
    for (index, &value) in values.iter().enumerate() {
        // Always writing and only sometimes advancing avoids a branch that cannot be predicted.
        kept[count] = (index, value);
        count += usize::from(value > 0.0);
    }
    kept.truncate(count);
}

/// Adds the listed rows of `weights`, each scaled, to `sums`.
///
/// Compiled once for each instruction set; the right copy is picked at run time. All copies do
/// the same arithmetic in the same order, so a saved model plays alike on every processor.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn add_rows(sums: &mut [f32], weights: &[f32], rows: &[(usize, f32)]) {
    let done = add_columns::<64>(sums, 0, weights, rows);
    let done = add_columns::<8>(sums, done, weights, rows);
    add_columns::<1>(sums, done, weights, rows);
}

/// Sums `N` columns at a time in registers, from column `start` on. Returns the first one left.
#[inline(always)]
fn add_columns<const N: usize>(
    sums: &mut [f32],
    mut start: usize,
    weights: &[f32],
    rows: &[(usize, f32)],
) -> usize {
    let width = sums.len();
    for block in sums[start..].as_chunks_mut::<N>().0 {
        let mut totals = *block;
        for &(row, scale) in rows {
            for (total, weight) in totals.iter_mut().zip(&weights[row * width + start..][..N]) {
                *total += scale * weight;
            }
        }
        *block = totals;
        start += N;
    }
    start
}
