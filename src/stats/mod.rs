//! Statistics, with no knowledge of the game.

mod intervals;
mod seeds;
mod sequential;

pub use intervals::{adjusted_wald, wilson};
pub use seeds::{FEWEST_FOR_AN_INTERVAL, Statistic, probability_of_improvement};
pub use seeds::{interquartile_mean, median, typical};
pub use sequential::{Conclusion, SequentialTest};

/// How many Elo points stronger a player is whose mean score, from −1 to 1, is this.
pub fn elo(score: f64) -> f64 {
    400.0 * libm::log10((1.0 + score) / (1.0 - score))
}
