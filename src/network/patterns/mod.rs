//! The pattern network of `zero`, whose weights every cell and direction share.
//!
//! [`pattern_ids`] sorts what a cell sees along a line. [`body`] turns those into a vector for each
//! cell, and a summary of all. From the summary a small dense head gives the value, and a
//! query: a cell's logit is its vector's dot product with that.

mod backward;
mod body;
mod pattern_ids;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::Arc;

use ndarray::{Array2, ArrayView1, s};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use self::body::{Activations, Body, seats_told_apart};
use self::pattern_ids::PatternIds;
use super::loss::{add_policy_loss, add_value_loss};
use super::{Layout, PolicyValue, Prediction, Sample, Storable, Tensors};
use crate::error::Result;
use crate::game::{Board, Cell, Position};
use crate::nn::{Backprop, DenseNetwork, Vector, Weights, softmax};
use crate::random::Rng;
use crate::search::{Evaluator, LOGIT_RANGE, Leaf};

/// The head's outputs are the query, and then this one.
const VALUE: usize = Vector::WIDTH;

/// A batch is worked through so many samples at a time, whose passes fit in the cache.
const AT_ONCE: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
pub struct PatternNetwork {
    body: Body,
    head: DenseNetwork,
}

impl Weights for PatternNetwork {
    fn parameters(&self) -> impl Iterator<Item = &[f32]> {
        self.body.tables().into_iter().flatten().map(|row| &row.0[..]).chain(self.head.parameters())
    }

    fn parameters_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let rows = self.body.tables_mut().into_iter().flatten();
        rows.map(|row| &mut row.0[..]).chain(self.head.parameters_mut())
    }
}

/// A network, with room to work in.
#[derive(Clone)]
pub struct PatternEvaluator<N = Arc<PatternNetwork>> {
    network: N,
    pass: Activations,
    inputs: Vec<(usize, f32)>,
    outputs: Vec<f32>,
}

impl<N: Deref<Target = PatternNetwork>> PatternEvaluator<N> {
    pub fn new(network: N, board: Board) -> Self {
        Self { network, pass: Activations::new(board), inputs: Vec::new(), outputs: Vec::new() }
    }

    /// Returns the value, and lists the logits of the near cells.
    pub fn near(&mut self, position: &Position, logits: &mut Vec<(Cell, f32)>) -> f32 {
        body::forward(&self.network.body, position, &mut self.pass);
        self.inputs.clear();
        self.inputs.extend(self.pass.summary.0.into_iter().enumerate());
        self.network.head.predict_into(&mut self.inputs, &mut self.outputs);
        self.pass.list_logits(&Vector(std::array::from_fn(|index| self.outputs[index])), logits);
        libm::tanhf(self.outputs[VALUE])
    }
}

impl Evaluator for PatternEvaluator {
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, _: &mut Rng) -> f32 {
        let value = self.near(leaf.position, logits);
        drop_forbidden(leaf.position, logits);
        if logits.iter().all(|&(_, logit)| logit <= LOGIT_RANGE) {
            add_distant(&self.pass, logits);
        }
        value
    }
}

/// Training leaves them in, so that the network learns to see them.
fn drop_forbidden(position: &Position, logits: &mut Vec<(Cell, f32)>) {
    if let Some(forbidden) = position.forbidden().non_empty() {
        logits.retain(|&(cell, _)| !forbidden.contains(cell));
    }
}

fn add_distant(pass: &Activations, logits: &mut Vec<(Cell, f32)>) {
    logits.extend(pass.distant.iter().map(|cell| (cell, 0.0)));
}

pub struct PatternWorkspace {
    board: Board,
    batch: usize,
    passes: Vec<Activations>,
    head: Backprop,
    gradient: PatternNetwork,
}

impl Storable for PatternNetwork {
    fn untrained(layout: &Layout, rng: &mut Rng) -> Self {
        Self { body: Body::new(layout.board, rng), head: DenseNetwork::untrained(layout, rng) }
    }

    fn from_tensors(layout: &Layout, mut tensors: Tensors) -> Result<Self, String> {
        let mut body = Body::new(layout.board, &mut Rng::new(0));
        let stored = tensors.rows(Body::NAMES[0]).unwrap_or_default();
        // A model for another rule may have rows for one seat where two are needed, or the reverse.
        let seats = (stored / PatternIds::for_k(layout.board.k()).count).clamp(1, 2);
        for (name, table) in Body::NAMES.into_iter().zip(body.tables_mut()) {
            let rows = table.len() / seats_told_apart(layout.board) * seats;
            let values = tensors.take_floats(name, (rows, Vector::WIDTH))?;
            *table = (0..table.len()).map(|row| row_of(values.row(row % rows))).collect();
        }
        Ok(Self { body, head: DenseNetwork::from_tensors(layout, tensors)? })
    }

    fn tensors(&self) -> Tensors {
        let mut tensors = self.head.tensors();
        for (name, table) in Body::NAMES.into_iter().zip(self.body.tables()) {
            let rows: Vec<_> = table.iter().map(|row| row.0).collect();
            tensors.put_floats(name, Array2::from(rows));
        }
        tensors
    }
}

impl PolicyValue for PatternNetwork {
    const FITS_ANY_SIZE: bool = true;
    type Workspace = PatternWorkspace;

    fn raw_policy_and_value(&self, _: &Layout, position: &Position) -> Prediction {
        let mut evaluator = PatternEvaluator::new(self, position.board());
        let mut probabilities = Vec::new();
        let value = evaluator.near(position, &mut probabilities);
        drop_forbidden(position, &mut probabilities);
        add_distant(&evaluator.pass, &mut probabilities);
        softmax(&mut probabilities);
        (probabilities, value)
    }

    fn workspace(&self, &Layout { board, .. }: &Layout, batch: usize) -> PatternWorkspace {
        let passes = vec![Activations::new(board); AT_ONCE];
        let head = Backprop::new(&self.head, AT_ONCE);
        PatternWorkspace { board, batch, passes, head, gradient: self.clone() }
    }

    fn gradient<'a>(
        &self,
        samples: &VecDeque<Sample>,
        workspace: &'a mut PatternWorkspace,
        rng: &mut Rng,
    ) -> (f32, &'a Self) {
        workspace.gradient.parameters_mut().for_each(|gradients| gradients.fill(0.0));
        let draw = |_| &samples[rng.random_range(0..samples.len())];
        let batch: Vec<_> = (0..workspace.batch).map(draw).collect();
        let loss: f32 = batch.chunks(AT_ONCE).map(|part| self.add_gradient(part, workspace)).sum();
        (loss / batch.len() as f32, &workspace.gradient)
    }
}

impl PatternNetwork {
    /// Returns the loss of some samples, and adds its derivatives to the workspace's gradient.
    fn add_gradient(&self, samples: &[&Sample], workspace: &mut PatternWorkspace) -> f32 {
        let PatternWorkspace { board, passes, head, gradient, .. } = workspace;
        for (index, (sample, pass)) in samples.iter().zip(&mut *passes).enumerate() {
            body::forward(&self.body, &Position::unfinished(*board, sample.marks), pass);
            head.inputs_mut().row_mut(index).assign(&ArrayView1::from(&pass.summary.0));
        }
        let (outputs, mut errors) = head.forward(&self.head);
        let mut loss = 0.0;
        let mut policies = Vec::new();
        for (index, (sample, pass)) in samples.iter().zip(&*passes).enumerate() {
            let query = row_of(outputs.row(index));
            let mut logits = Vec::new();
            pass.list_logits(&query, &mut logits);
            add_distant(pass, &mut logits);
            add_policy_loss(&mut loss, &mut logits, sample.policy.iter().copied());
            logits.truncate(pass.near.len());
            let query_error = backward::query_error(pass, &logits);
            errors.slice_mut(s![index, ..VALUE]).assign(&ArrayView1::from(&query_error.0));
            errors[[index, VALUE]] =
                add_value_loss(&mut loss, outputs[[index, VALUE]], sample.value);
            policies.push((query, logits));
        }
        gradient.head.combine(head.backward(&self.head), |sum, gradient| sum + gradient);
        let summary_errors = head.input_errors(&self.head);
        for (index, ((query, logit_errors), pass)) in policies.iter().zip(passes).enumerate() {
            let summary_error = row_of(summary_errors.row(index));
            let body = &mut gradient.body;
            backward::backward(&self.body, pass, &summary_error, query, logit_errors, body);
        }
        loss
    }
}

fn row_of(values: ArrayView1<'_, f32>) -> Vector {
    Vector(std::array::from_fn(|index| values[index]))
}
