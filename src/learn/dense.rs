//! What the learners with a dense network share: its shape, its step size and its loss.

use super::highest;
use crate::error::{Error, Result};
use crate::game::{Board, Cell, CellSet};
use crate::network::inputs::Inputs;
use crate::nn::Network;
use crate::settings::Settings;
use crate::wording::Setting;

const MOST_PARAMETERS: usize = 5_000_000;
const MOST_HIDDEN_LAYERS: usize = 8;
const WIDEST_LAYER: usize = 4096;

/// A network's shape, and how Adam trains it.
#[derive(Clone)]
pub struct Dense {
    pub learning_rate: f64,
    pub half_life: u64,
    pub batch: usize,
    pub inputs: Inputs,
    pub hidden: Vec<usize>,
    /// The learner fixes this one.
    pub outputs: usize,
}

impl Dense {
    /// Declares these values as the defaults, and returns the chosen ones.
    pub fn declare(self, board: Board, settings: &mut Settings<'_>) -> Self {
        let chosen = Self {
            learning_rate: settings.value(
                "learning_rate",
                self.learning_rate,
                "Adam's first step size",
            ),
            half_life: settings.within(
                "half_life",
                self.half_life,
                1..=i64::MAX as u64,
                "Gradient steps until the step size has halved",
            ),
            batch: settings.within("batch", self.batch, 1..=4096, "Samples in each gradient step"),
            inputs: settings.choice(
                "inputs",
                self.inputs,
                Inputs::CHOICES,
                "How the network sees a position",
            ),
            hidden: settings.value("hidden", self.hidden, "Widths of the hidden layers"),
            outputs: self.outputs,
        };
        // The learner has then set the other defaults for it, and only zero does.
        let is_expected = chosen.inputs != Inputs::Patterns || self.inputs == Inputs::Patterns;
        settings.require(is_expected, "inputs", "can be `patterns` only for zero");
        let Self { learning_rate: rate, hidden, .. } = &chosen;
        settings.require(
            *rate > 0.0 && rate.is_finite(),
            "learning_rate",
            format!("must be above 0, not {rate}"),
        );
        let fits = hidden.len() <= MOST_HIDDEN_LAYERS
            && hidden.iter().all(|width| (1..=WIDEST_LAYER).contains(width));
        let limit =
            format!("takes at most {MOST_HIDDEN_LAYERS} layers, each 1 to {WIDEST_LAYER} wide");
        settings.require(fits, "hidden", limit);
        let count = Network::parameter_count(&chosen.layer_sizes(board));
        let limit = format!("gives {count} parameters, and the limit is {MOST_PARAMETERS}");
        settings.require(count <= MOST_PARAMETERS, "hidden", limit);
        chosen
    }

    /// From input to output.
    pub fn layer_sizes(&self, board: Board) -> Vec<usize> {
        [&[self.inputs.size(board)], &self.hidden[..], &[self.outputs]].concat()
    }

    /// The step size after some gradient steps. It does not depend on the length of the run, so
    /// that extending a run gives the same result as a longer one.
    pub fn rate_after(&self, steps: u64) -> f32 {
        (self.learning_rate / (1.0 + steps as f64 / self.half_life as f64)) as f32
    }
}

/// Folds one batch's loss into a running average, or stops a network that has blown up.
pub fn track_loss(average: &mut Option<f32>, loss: f32) -> Result<()> {
    *average = Some(average.map_or(loss, |average| average + 0.02 * (loss - average)));
    refuse_divergence(loss.is_finite())
}

pub fn refuse_divergence(is_finite: bool) -> Result<()> {
    if is_finite {
        return Ok(());
    }
    let fix = format!("start a new run, and lower {}", Setting("learning_rate"));
    Err(Error::Failed(format!("training diverged: the loss is NaN or infinite; {fix}")))
}

/// Turns scores into chances.
pub fn softmax(scores: &mut [(Cell, f32)]) {
    let top = highest(scores.iter().map(|&(_, score)| score));
    scores.iter_mut().for_each(|(_, score)| *score = libm::expf(*score - top));
    let total: f32 = scores.iter().map(|(_, weight)| weight).sum();
    scores.iter_mut().for_each(|(_, weight)| *weight /= total);
}

/// The cells with the highest score. Written so that some are left even if all scores are NaN.
pub fn favourites(scores: &[(Cell, f32)]) -> CellSet {
    let top = highest(scores.iter().map(|&(_, score)| score));
    let is_beaten = |score: f32| score < top;
    scores.iter().filter(|&&(_, score)| !is_beaten(score)).map(|&(cell, _)| cell).collect()
}
