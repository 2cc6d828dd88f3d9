//! The gradient step that every network takes: Adam with a falling learning rate.

use serde::{Deserialize, Serialize};

use super::built_in::LearnerStats;
use super::hyperparameters::Schedule;
use crate::error::{Error, Result};
use crate::nn::{Adam, Gradient, Weights};
use crate::wording::Setting;

/// The weight of the latest batch in the running average of the loss.
const LOSS_SMOOTHING: f32 = 0.02;

#[derive(Clone, Serialize, Deserialize)]
pub struct Optimiser<W> {
    pub adam: Adam<W>,
    /// A running average, once there has been a step.
    pub loss: Option<f32>,
}

impl<W: Weights> Optimiser<W> {
    pub fn new(network: &W) -> Self {
        Self { adam: Adam::new(network), loss: None }
    }

    pub fn steps(&self) -> u64 {
        self.adam.steps()
    }

    pub fn stats(&self) -> LearnerStats {
        LearnerStats { loss: self.loss, updates: Some(self.steps()), ..LearnerStats::default() }
    }

    /// Moves the network against the gradient. Fails if training has diverged.
    pub fn step(
        &mut self,
        network: &mut W,
        gradient: Gradient<'_, W>,
        schedule: Schedule,
    ) -> Result<()> {
        let Gradient { loss, by_parameter } = gradient;
        self.loss =
            Some(self.loss.map_or(loss, |average| average + LOSS_SMOOTHING * (loss - average)));
        if !loss.is_finite() {
            return Err(diverged());
        }
        self.adam.step(
            network,
            by_parameter,
            schedule.rate_after(self.steps()),
            schedule.matrix_step,
        );
        Ok(())
    }
}

/// The last step may have ruined the weights before any loss could show it.
pub fn check_finite(network: &impl Weights) -> Result<()> {
    if network.is_finite() { Ok(()) } else { Err(diverged()) }
}

fn diverged() -> Error {
    let fix = format!("start a new run, and lower {}", Setting("learning_rate"));
    Error::Failed(format!("training diverged: the loss is NaN or infinite; {fix}"))
}
