//! What AlphaZero needs of a network, and what it trains one on.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::tensors::Tensors;
use crate::game::{Cell, Position, PositionKey};
use crate::nn::{Gradient, Weights};
use crate::random::Rng;
use crate::search::Evaluator;

/// A network that gives each move a probability, and the position a value for its mover.
pub trait PolicyValueNetwork:
    Weights + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Whether its weights mean the same on every board with the same length of line.
    const FITS_ANY_SIZE: bool;
    type Evaluator: Evaluator + 'static;
    /// The buffers of backpropagation, which are kept from one batch to the next.
    type Workspace;

    fn untrained(layout: &Layout, rng: &mut Rng) -> Self;

    /// Its own opinion of an unfinished position, with no search and no randomness.
    fn predict(&self, layout: &Layout, position: &Position) -> Prediction;

    /// The network as a search asks it about leaves.
    fn evaluator(self: Arc<Self>, layout: &Layout) -> Self::Evaluator;

    fn workspace(&self, layout: &Layout, batch_size: usize) -> Self::Workspace;

    /// Draws a batch from the `replay` buffer, and finds the gradient of AlphaZero's loss on it.
    fn gradient<'a>(
        &self,
        layout: &Layout,
        replay: &VecDeque<Sample>,
        value_weight: f32,
        workspace: &'a mut Self::Workspace,
        rng: &mut Rng,
    ) -> Gradient<'a, Self>;

    /// The weights as a model's file holds them.
    fn tensors(&self) -> Tensors;

    fn from_tensors(layout: &Layout, tensors: Tensors) -> Result<Self, String>;
}

/// The paper's (p, v).
pub struct Prediction {
    /// The probability of each legal move.
    pub policy: Vec<(Cell, f32)>,
    /// The expected result for the player to move, from −1 to 1.
    pub value: f32,
}

/// Like the paper's (s, π, z): a position, and what the network should have said there.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sample {
    pub key: PositionKey,
    /// Moves that are left out have probability 0.
    pub policy: Vec<(Cell, f32)>,
    /// It is the result z only if λ and γ are both 1.
    pub value: f32,
}
