//! The network's weights, and its answer for one input.

use multiversion::multiversion;
use ndarray::{Array1, Array2};
use rand_distr::{Distribution, StandardNormal};
use serde::{Deserialize, Serialize};

use super::Weights;
use crate::random::Rng;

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

impl DenseNetwork {
    /// A network with these layer sizes, input first, and He-initialised weights.
    pub fn new(sizes: &[usize], rng: &mut Rng) -> Self {
        let mut layer = |shape: &[usize]| {
            let spread = (2.0 / shape[0] as f32).sqrt();
            let normal = || spread * Distribution::<f32>::sample(&StandardNormal, rng);
            let weights = Array2::from_shape_simple_fn((shape[0], shape[1]), normal);
            Layer { weights, bias: Array1::zeros(shape[1]) }
        };
        let mut layers: Vec<Layer> = sizes.windows(2).map(&mut layer).collect();
        if let Some(last) = layers.last_mut() {
            // An untrained network should have no strong opinions to unlearn.
            last.weights *= 0.1;
        }
        Self { layers }
    }

    /// The number of weights and biases in a network with these layer sizes.
    pub fn parameter_count(sizes: &[usize]) -> usize {
        let layer = |shape: &[usize]| shape[0].saturating_add(1).saturating_mul(shape[1]);
        sizes.windows(2).map(layer).fold(0, usize::saturating_add)
    }

    /// The output for an input that is 1 at the `active` indices and 0 elsewhere.
    pub fn predict(&self, active: &[usize]) -> Vec<f32> {
        let mut outputs = Vec::new();
        self.predict_into(&mut active.iter().map(|&index| (index, 1.0)).collect(), &mut outputs);
        outputs
    }

    /// The output for the listed `inputs`, all others being 0. The list is used as scratch space.
    ///
    /// Most inputs and most ReLU outputs are 0. Skipping them beats a matrix product on one row.
    pub fn predict_into(&self, inputs: &mut Vec<(usize, f32)>, outputs: &mut Vec<f32>) {
        for (depth, layer) in self.layers.iter().enumerate() {
            if depth > 0 {
                keep_positive(outputs, inputs);
            }
            outputs.clear();
            outputs.extend_from_slice(layer.bias.as_slice().expect("arrays are in row order"));
            add_rows(outputs, layer.weights.as_slice().expect("as above"), inputs);
        }
    }
}

/// Each layer's weights and then its biases.
impl Weights for DenseNetwork {
    fn parameters(&self) -> impl Iterator<Item = &[f32]> {
        let slices = self.layers.iter().flat_map(|l| [l.weights.as_slice(), l.bias.as_slice()]);
        slices.map(|slice| slice.expect("arrays are in row order"))
    }

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let layers = self.layers.iter_mut();
        let slices = layers.flat_map(|l| [l.weights.as_slice_mut(), l.bias.as_slice_mut()]);
        slices.map(|slice| slice.expect("arrays are in row order"))
    }
}

/// ReLU, as a list of the values that survive it.
fn keep_positive(values: &[f32], kept: &mut Vec<(usize, f32)>) {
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
#[multiversion(targets("x86_64+avx2"))]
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
