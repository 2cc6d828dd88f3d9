//! Hyperparameters that several learners have. Each gives its own default.

use crate::game::Board;
use crate::nn::MatrixStep;
use crate::settings::Settings;

/// γ. The textbook learners count only their own moves, and the others those of both players.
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

pub fn replay_capacity(settings: &mut Settings<'_>, default: usize) -> usize {
    settings.within("replay", default, 1..=5_000_000, "The most samples to keep for replay")
}

pub fn table_learning_rate(settings: &mut Settings<'_>, learning_rate: f64) -> f32 {
    let rate =
        settings.share("learning_rate", learning_rate, "The step size of the table's update");
    settings.require(rate > 0.0, "learning_rate", "must be above 0");
    rate as f32
}

/// Whether a table has a row for every position from the start. If not, it is a hash table of those met.
pub fn lists_its_table(board: Board) -> bool {
    board.has_lines() && board.is_small()
}

/// The most bytes that a table may take. The default holds the whole of any small game.
pub fn table_memory(settings: &mut Settings<'_>, board: Board) -> usize {
    if lists_its_table(board) {
        return usize::MAX;
    }
    let megabytes = if board.is_small() { 2000 } else { 256 };
    let help = "Megabytes that a table may fill, unless it is of k in a row on up to 16 cells";
    settings.within("memory", megabytes, 1..=16_000usize, help).saturating_mul(1_000_000)
}

/// ε, the probability of a random move in training. It may fall in a straight line.
#[derive(Clone, Copy)]
pub struct Epsilon {
    initial: f64,
    decay: Option<LinearDecay>,
}

#[derive(Clone, Copy)]
struct LinearDecay {
    to: f64,
    over_games: u64,
}

impl Epsilon {
    pub fn declare(settings: &mut Settings<'_>, default: f64) -> Self {
        let initial =
            settings.share("epsilon", default, "The probability of a random move in training");
        let to: Option<f64> =
            settings.optional("epsilon_final", "What epsilon falls to, in a straight line");
        let over_games = settings.optional("epsilon_games", "The games over which it falls");
        let is_probability = to.is_none_or(|to| (0.0..=1.0).contains(&to));
        settings.require(is_probability, "epsilon_final", "must be from 0 to 1");
        match (to, over_games) {
            (Some(_), None) => settings
                .refuse("epsilon_final", "needs `epsilon_games`, the games over which to fall"),
            (None, Some(_)) => {
                settings.refuse("epsilon_games", "needs `epsilon_final`, the value to fall to")
            }
            _ => {}
        }
        let decay = to.zip(over_games).map(|(to, over_games)| LinearDecay { to, over_games });
        Self { initial, decay }
    }

    /// Its value once so many games have been played.
    #[inline]
    pub fn after(self, games: u64) -> f64 {
        let Some(LinearDecay { to, over_games }) = self.decay else { return self.initial };
        if games >= over_games {
            return to;
        }
        self.initial + (to - self.initial) * games as f64 / over_games as f64
    }
}

/// How a network takes its gradient steps.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub learning_rate: f64,
    /// After n steps the rate is `learning_rate` / (1 + n / `half_life`).
    pub half_life: u64,
    pub batch_size: usize,
    pub matrix_step: MatrixStep,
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
            batch_size: settings.within(
                "batch",
                self.batch_size,
                1..=4096,
                "Samples in each gradient step",
            ),
            ..self
        }
    }

    /// The step size after some gradient steps. It does not depend on the length of the run, so
    /// that extending a run gives the same result as a longer one.
    pub fn rate_after(&self, steps: u64) -> f32 {
        (self.learning_rate / (1.0 + steps as f64 / self.half_life as f64)) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn epsilon_falls_in_a_straight_line_and_then_stays() {
        let epsilon =
            Epsilon { initial: 1.0, decay: Some(LinearDecay { to: 0.5, over_games: 100 }) };
        assert_eq!([0, 50, 100, 9999].map(|games| epsilon.after(games)), [1.0, 0.75, 0.5, 0.5]);
    }
}
