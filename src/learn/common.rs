//! Hyperparameters that mean the same to several learners. Each gives its own default.

use crate::error::{Error, Result};
use crate::game::{Board, Graph, MOST_CELLS};
use crate::settings::Settings;
use crate::wording::Setting;

pub fn discount(settings: &mut Settings<'_>, default: f64) -> f32 {
    settings.share("discount", default, "What a result is worth one move earlier") as f32
}

pub fn symmetry(settings: &mut Settings<'_>, default: bool) -> bool {
    settings.value("symmetry", default, "Treat rotations and reflections of a position as one")
}

/// How much learning a game earns. The `help` says what is counted.
pub fn updates(settings: &mut Settings<'_>, default: f64, help: &'static str) -> f64 {
    settings.within("updates", default, 0.0..=1000.0, help)
}

pub fn replay(settings: &mut Settings<'_>, default: usize) -> usize {
    settings.within("replay", default, 1..=5_000_000, "The most samples to keep for replay")
}

/// Declares the step size of a table, which needs a row for every position of its board.
pub fn table_rate(settings: &mut Settings<'_>, board: Board, learning_rate: f64) -> f32 {
    require_small(settings, board);
    let rate =
        settings.share("learning_rate", learning_rate, "The step size of the table's update");
    settings.require(rate > 0.0, "learning_rate", "must be above 0");
    rate as f32
}

pub fn require_small(settings: &mut Settings<'_>, board: Board) {
    let too_large = format_args!(
        "cannot be a table on {board}: it needs a row for every position, which limits it to \
         {MOST_CELLS} cells (4x4); use zero"
    );
    settings.require(Graph::fits(board), "learner", too_large);
}

/// The probability of a random move in training, which may fall in a straight line.
#[derive(Clone, Copy)]
pub struct Epsilon {
    first: f64,
    /// Where it ends, and after how many games.
    last: Option<(f64, u64)>,
}

impl Epsilon {
    pub fn declare(settings: &mut Settings<'_>, default: f64) -> Self {
        let first = settings.share("epsilon", default, "The chance of a random move in training");
        let last: Option<f64> =
            settings.optional("epsilon_final", "What epsilon falls to, in a straight line");
        let games: Option<u64> =
            settings.optional("epsilon_games", "The games over which it falls");
        let is_share = last.is_none_or(|last| (0.0..=1.0).contains(&last));
        settings.require(is_share, "epsilon_final", "must be from 0 to 1");
        match (last, games) {
            (Some(_), None) => settings
                .refuse("epsilon_final", "needs `epsilon_games`, the games over which to fall"),
            (None, Some(_)) => {
                settings.refuse("epsilon_games", "needs `epsilon_final`, the value to fall to")
            }
            _ => {}
        }
        Self { first, last: last.zip(games) }
    }

    /// Its value once so many games have been played.
    #[inline]
    pub fn after(self, games: u64) -> f64 {
        match self.last {
            None => self.first,
            Some((last, span)) if games >= span => last,
            Some((last, span)) => self.first + (last - self.first) * games as f64 / span as f64,
        }
    }
}

/// How Adam trains a network.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn epsilon_falls_in_a_straight_line_and_then_stays() {
        let epsilon = Epsilon { first: 1.0, last: Some((0.5, 100)) };
        assert_eq!([0, 50, 100, 9999].map(|games| epsilon.after(games)), [1.0, 0.75, 0.5, 0.5]);
    }
}
