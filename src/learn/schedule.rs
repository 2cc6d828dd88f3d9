//! How Adam trains a network, and how to tell that it has blown up.

use crate::error::{Error, Result};
use crate::settings::Settings;
use crate::wording::Setting;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub learning_rate: f64,
    pub half_life: u64,
    pub batch: usize,
}

impl Schedule {
    /// Declares these values as the defaults, and returns the chosen ones.
    pub fn declare(self, settings: &mut Settings<'_>) -> Self {
        let rate = settings.value("learning_rate", self.learning_rate, "Adam's first step size");
        let is_usable = rate > 0.0 && rate.is_finite();
        settings.require(is_usable, "learning_rate", format!("must be above 0, not {rate}"));
        let halving = "Gradient steps until the step size has halved";
        Self {
            learning_rate: rate,
            half_life: settings.within("half_life", self.half_life, 1..=i64::MAX as u64, halving),
            batch: settings.within("batch", self.batch, 1..=4096, "Samples in each gradient step"),
        }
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
