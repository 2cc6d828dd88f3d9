//! The pattern network as AlphaZero and its searches use it.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::RngExt;

use super::block::ResidualBlock;
use super::body::Body;
use super::forward::DISTANT_LOGIT;
use super::network::{Buffers, PatternNetwork};
use super::training::PatternWorkspace;
use crate::game::{Cell, Position};
use crate::network::dense;
use crate::network::layout::Layout;
use crate::network::policy_value::{PolicyValueNetwork, Prediction, Sample};
use crate::network::tensors::Tensors;
use crate::nn::{Gradient, softmax};
use crate::random::Rng;
use crate::search::{Evaluator, LOGIT_RANGE, Leaf};

impl PolicyValueNetwork for PatternNetwork {
    const FITS_ANY_SIZE: bool = true;
    type Evaluator = PatternEvaluator;
    type Workspace = PatternWorkspace;

    fn untrained(layout: &Layout, rng: &mut Rng) -> Self {
        Self {
            body: Body::untrained(layout.board, rng),
            head: dense::untrained(layout, rng),
            blocks: vec![ResidualBlock::untrained(layout.board); layout.blocks],
        }
    }

    fn predict(&self, _: &Layout, position: &Position) -> Prediction {
        let mut buffers = self.buffers(position.board());
        let mut policy = Vec::new();
        let value = self.evaluate(position, &mut buffers, &mut policy);
        policy.extend(buffers.activations.distant_logits());
        softmax(&mut policy);
        Prediction { policy, value }
    }

    fn evaluator(self: Arc<Self>, layout: &Layout) -> PatternEvaluator {
        PatternEvaluator { buffers: self.buffers(layout.board), network: self }
    }

    fn workspace(&self, layout: &Layout, batch_size: usize) -> PatternWorkspace {
        PatternWorkspace::new(self, layout.board, batch_size)
    }

    fn gradient<'a>(
        &self,
        layout: &Layout,
        replay: &VecDeque<Sample>,
        value_weight: f32,
        workspace: &'a mut PatternWorkspace,
        rng: &mut Rng,
    ) -> Gradient<'a, Self> {
        let draw = |_| &replay[rng.random_range(0..replay.len())];
        let batch: Vec<&Sample> = (0..workspace.batch_size).map(draw).collect();
        workspace.gradient(self, layout.board, &batch, value_weight)
    }

    fn tensors(&self) -> Tensors {
        let mut tensors = dense::tensors(&self.head);
        self.body.put_into(&mut tensors);
        for (depth, block) in self.blocks.iter().enumerate() {
            block.put_into(&mut tensors, depth);
        }
        tensors
    }

    fn from_tensors(layout: &Layout, mut tensors: Tensors) -> Result<Self, String> {
        let board = layout.board;
        let copies = Body::stored_copies(&tensors, board);
        let body = Body::take_from(&mut tensors, board, copies)?;
        let blocks = (0..layout.blocks)
            .map(|depth| ResidualBlock::take_from(&mut tensors, depth, board, copies));
        let blocks = blocks.collect::<Result<_, _>>()?;
        Ok(Self { body, blocks, head: dense::from_tensors(layout, tensors)? })
    }
}

#[derive(Clone)]
pub struct PatternEvaluator {
    network: Arc<PatternNetwork>,
    buffers: Buffers,
}

impl Evaluator for PatternEvaluator {
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, _: &mut Rng) -> f32 {
        let value = self.network.evaluate(leaf.position, &mut self.buffers, logits);
        // The many distant cells are left out if some move is so much likelier that they cannot matter.
        if logits.iter().all(|&(_, logit)| logit <= DISTANT_LOGIT + LOGIT_RANGE) {
            logits.extend(self.buffers.activations.distant_logits());
        }
        value
    }
}
