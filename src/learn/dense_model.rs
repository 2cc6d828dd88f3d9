//! How a dense network chooses its moves, for whoever would run it outside this crate.

use super::estimate::Chooser;
use crate::network::Layout;

/// Its weights are the model's tensors.
#[derive(Clone)]
pub struct DenseModel {
    pub layout: Layout,
    pub readout: Readout,
}

/// What a network's outputs mean.
#[derive(Clone, Copy)]
pub enum Readout {
    /// Q(s, a) for each move.
    ActionValues,
    /// A logit for each move, and then V(s).
    LogitsAndBaseline,
    /// A logit for each move, and then a number whose `tanh` is V(s).
    LogitsAndValue,
    /// A worst case for each move, and then an average for each.
    TwoValues(Chooser),
}
