//! The pattern network of `zero`, whose weights every cell and direction share.
//!
//! [`classes`] sorts what a cell sees along a line. [`body`] turns those into a vector for each
//! cell, and a summary of all. From the summary a small dense head gives the value, and a
//! query: a cell's logit is its vector's dot product with that.

mod backward;
mod body;
mod classes;
#[cfg(test)]
mod tests;

use std::ops::Deref;
use std::sync::Arc;

use ndarray::{Array2, ArrayView1, s};
use serde::{Deserialize, Serialize};

use self::body::{Body, Pass};
use super::loss::{add_policy_loss, add_value_loss};
use super::model::{Architecture, Draw, ZeroModel};
use super::self_play::Sample;
use super::settings::Zero;
use crate::error::Result;
use crate::game::{Board, Cell, Game, Position};
use crate::learn::dense::softmax;
use crate::network::tensors::Tensors;
use crate::nn::{Backprop, Network, Row, Weights};
use crate::player::Engine;
use crate::random::Rng;
use crate::search::{Budget, Guide, LOGIT_RANGE, Mcgs, ReusingMcgs, SearchResult, Stop};

/// The head's outputs are the query, and then this one.
const VALUE: usize = Row::WIDTH;

/// A batch is worked through so many samples at a time, whose passes fit in the cache.
const AT_ONCE: usize = 16;

/// A training game starts from the most even of so many random openings. Most are lopsided.
const OPENINGS_TRIED: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct PatternNetwork {
    body: Body,
    head: Network,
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

/// The network, with room to work in.
#[derive(Clone)]
struct PatternEvaluator<M> {
    model: M,
    pass: Pass,
    inputs: Vec<(usize, f32)>,
    outputs: Vec<f32>,
}

impl<M: Deref<Target = ZeroModel<PatternNetwork>>> PatternEvaluator<M> {
    fn new(model: M) -> Self {
        Self { pass: Pass::new(model.board), model, inputs: Vec::new(), outputs: Vec::new() }
    }

    /// Returns the value, and lists the logits of the near cells.
    fn near(&mut self, position: &Position, logits: &mut Vec<(Cell, f32)>) -> f32 {
        let PatternNetwork { body, head } = &self.model.network;
        body::forward(body, position, &mut self.pass);
        self.inputs.clear();
        self.inputs.extend(self.pass.summary.0.into_iter().enumerate());
        head.predict_into(&mut self.inputs, &mut self.outputs);
        self.pass.list_logits(&Row(std::array::from_fn(|index| self.outputs[index])), logits);
        libm::tanhf(self.outputs[VALUE])
    }
}

impl Guide for PatternEvaluator<Arc<ZeroModel<PatternNetwork>>> {
    fn assess(&mut self, position: &Position, logits: &mut Vec<(Cell, f32)>) -> f32 {
        let value = self.near(position, logits);
        if logits.iter().all(|&(_, logit)| logit <= LOGIT_RANGE) {
            add_distant(&self.pass, logits);
        }
        value
    }
}

fn add_distant(pass: &Pass, logits: &mut Vec<(Cell, f32)>) {
    logits.extend(pass.distant.iter().map(|cell| (cell, 0.0)));
}

impl ZeroModel<PatternNetwork> {
    fn empty_graph(self: &Arc<Self>) -> Mcgs<PatternEvaluator<Arc<Self>>> {
        let follows_forced_moves = self.hyper.patterns.is_some_and(|own| own.forced_moves);
        Mcgs::new(PatternEvaluator::new(Arc::clone(self)), follows_forced_moves)
    }
}

impl Architecture for PatternNetwork {
    const FITS_ANY_SIZE: bool = true;

    fn untrained(hyper: &Zero, board: Board, rng: &mut Rng) -> Self {
        Self {
            body: Body::new(board.k(), rng),
            head: Network::new(&hyper.dense.layer_sizes(board), rng),
        }
    }

    fn from_tensors(hyper: &Zero, board: Board, mut tensors: Tensors) -> Result<Self, String> {
        let mut body = Body::new(board.k(), &mut Rng::new(0));
        for (name, table) in Body::NAMES.into_iter().zip(body.tables_mut()) {
            let values = tensors.take_floats(name, (table.len(), Row::WIDTH))?;
            *table = values.rows().into_iter().map(row_of).collect();
        }
        Ok(Self { body, head: tensors.into_network(&hyper.dense.layer_sizes(board))? })
    }

    fn tensors(&self) -> Tensors {
        let mut tensors = Tensors::of_network(&self.head);
        for (name, table) in Body::NAMES.into_iter().zip(self.body.tables()) {
            tensors
                .put_floats(name, Array2::from(table.iter().map(|row| row.0).collect::<Vec<_>>()));
        }
        tensors
    }

    fn raw_policy_and_value(
        model: &ZeroModel<Self>,
        position: &Position,
    ) -> (Vec<(Cell, f32)>, f32) {
        let (mut evaluator, mut chances) = (PatternEvaluator::new(model), Vec::new());
        let value = evaluator.near(position, &mut chances);
        add_distant(&evaluator.pass, &mut chances);
        softmax(&mut chances);
        (chances, value)
    }

    fn engine(model: Arc<ZeroModel<Self>>) -> Arc<dyn Engine> {
        Arc::new(ReusingMcgs::new(model.empty_graph()))
    }

    fn opening(model: &Arc<ZeroModel<Self>>, moves: usize, rng: &mut Rng) -> Result<Game> {
        let mut evaluator = PatternEvaluator::new(&**model);
        let openings = std::iter::repeat_with(|| Game::random_opening(model.board, moves, rng));
        let weighed = openings
            .take(OPENINGS_TRIED)
            .map(|game| (evaluator.near(game.position(), &mut Vec::new()).abs(), game));
        Ok(weighed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some are tried").1)
    }

    fn explorer(
        model: &Arc<ZeroModel<Self>>,
    ) -> impl FnMut(&Position, &Stop, &mut Rng) -> Result<SearchResult> {
        let (mut mcgs, budget) =
            (model.empty_graph(), Budget::simulations(model.hyper.simulations));
        move |position, stop, rng| mcgs.run(position, (budget, model.hyper.noise), stop, rng)
    }

    fn backprop(
        model: &ZeroModel<Self>,
    ) -> impl FnMut(&Self, Draw<'_, '_>, &mut Rng, &mut Self) -> f32 {
        let mut passes = vec![Pass::new(model.board); AT_ONCE];
        let mut head = Backprop::new(&model.network.head, AT_ONCE);
        move |network, draw, rng, gradient| {
            gradient.parameters_mut().for_each(|slopes| slopes.fill(0.0));
            let batch: Vec<_> = (0..model.hyper.dense.batch).map(|_| draw(rng)).collect();
            let losses = batch.chunks(AT_ONCE).map(|samples| {
                network.add_gradient((model.board, samples), (&mut passes, &mut head), gradient)
            });
            losses.sum::<f32>() / batch.len() as f32
        }
    }
}

impl PatternNetwork {
    /// Returns the loss of some samples, and adds its derivatives to `gradient`.
    fn add_gradient(
        &self,
        (board, samples): (Board, &[&Sample]),
        (passes, head): (&mut [Pass], &mut Backprop),
        gradient: &mut Self,
    ) -> f32 {
        for (index, (sample, pass)) in samples.iter().zip(&mut *passes).enumerate() {
            body::forward(&self.body, &sample.position(board), pass);
            head.inputs_mut().row_mut(index).assign(&ArrayView1::from(&pass.summary.0));
        }
        let (outputs, mut errors) = head.forward(&self.head);
        let (mut loss, mut policies) = (0.0, Vec::new());
        for (index, (sample, pass)) in samples.iter().zip(&*passes).enumerate() {
            let (query, mut logits) = (row_of(outputs.row(index)), Vec::new());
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
        for (sums, slopes) in
            gradient.head.parameters_mut().zip(head.backward(&self.head).parameters())
        {
            sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
        }
        let summary_errors = head.input_errors(&self.head);
        for (index, ((query, logit_errors), pass)) in policies.iter().zip(passes).enumerate() {
            let summary_error = row_of(summary_errors.row(index));
            backward::backward(
                &self.body,
                pass,
                &summary_error,
                (query, logit_errors),
                &mut gradient.body,
            );
        }
        loss
    }
}

fn row_of(values: ArrayView1<'_, f32>) -> Row {
    Row(std::array::from_fn(|index| values[index]))
}
