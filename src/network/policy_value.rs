//! What AlphaZero needs of a network, and what it trains one on.

use std::collections::VecDeque;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Layout, Storable};
use crate::game::{Cell, Marks, Position};
use crate::nn::Weights;
use crate::random::Rng;

/// A network that gives each move a probability, and the position a value for its mover.
pub trait PolicyValue:
    Storable + Weights + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Whether its weights mean the same on every board with the same length of line.
    const FITS_ANY_SIZE: bool;
    type Workspace;

    /// The probability of each legal move, and the value, without search or dice.
    fn raw_policy_and_value(&self, layout: &Layout, position: &Position) -> Prediction;

    /// Room to work in, for batches of this size.
    fn workspace(&self, layout: &Layout, batch: usize) -> Self::Workspace;

    /// The mean loss of a batch drawn from `samples`, and its gradient.
    fn gradient<'a>(
        &self,
        samples: &VecDeque<Sample>,
        workspace: &'a mut Self::Workspace,
        rng: &mut Rng,
    ) -> (f32, &'a Self);
}

/// A number for each legal move, and the value of the position.
pub type Prediction = (Vec<(Cell, f32)>, f32);

/// What the network should have said in one position.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sample {
    pub marks: Marks,
    pub policy: Vec<(Cell, f32)>,
    pub value: f32,
}
