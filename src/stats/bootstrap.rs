//! Summaries over seeds that one odd run cannot swing.

use itertools::Itertools;
use rand::RngExt;

use crate::random::Rng;

const RESAMPLES: usize = 1000;

/// With fewer seeds a bootstrap is far too narrow: at two, its "95%" covers half of the time.
pub const FEWEST_FOR_AN_INTERVAL: usize = 5;

/// A figure, and its 95% interval if there are seeds enough for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistic {
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

/// The mean without the lowest and the highest quarter, each rounded down, as in rliable.
pub fn interquartile_mean(values: &[f64]) -> f64 {
    let sorted = sorted(values);
    mean(middle(&sorted).iter().copied())
}

fn middle<T>(sorted: &[T]) -> &[T] {
    &sorted[sorted.len() / 4..sorted.len() - sorted.len() / 4]
}

/// Summed as differences, so that rounding cannot move the mean of equal values.
fn mean(mut values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let (count, first) = (values.len() as f64, values.next().unwrap_or(f64::NAN));
    first + values.map(|value| value - first).sum::<f64>() / count
}

/// The lower median, which is always one of the values, and so may be infinite.
pub fn median(values: &[f64]) -> f64 {
    sorted(values)[(values.len() - 1) / 2]
}

/// The percentile bootstrap of the interquartile mean of so many values. Its resamples are drawn
/// once, from a fixed seed, so the same runs always give the same report.
pub struct Bootstrap {
    /// The ranks of the values in the middle of each resample.
    middles: Vec<Vec<u32>>,
    count: usize,
}

impl Bootstrap {
    pub fn new(count: usize) -> Self {
        let mut rng = Rng::new(0);
        let resample = |_| {
            let ranks = (0..count).map(|_| rng.random_range(0..count as u32));
            middle(&ranks.sorted_unstable().collect_vec()).to_vec()
        };
        let resamples = if count < FEWEST_FOR_AN_INTERVAL { 0 } else { RESAMPLES };
        Self { middles: (0..resamples).map(resample).collect(), count }
    }

    pub fn interquartile_mean(&self, values: &[f64]) -> Statistic {
        let (value, sorted) = (interquartile_mean(values), sorted(values));
        let resampled = |ranks: &Vec<u32>| mean(ranks.iter().map(|&rank| sorted[rank as usize]));
        let has_interval = !self.middles.is_empty() && values.len() == self.count;
        Statistic::new(value, has_interval, self.middles.iter().map(resampled))
    }
}

/// The chance that a value from `ours` is above one from `theirs`, a tie counting as half.
pub fn chance_above(ours: &[f64], theirs: &[f64]) -> Statistic {
    let chance = |ours: &[f64], theirs: &[f64]| {
        let theirs = sorted(theirs);
        let halves = |&value: &f64| {
            theirs.partition_point(|&v| v < value) + theirs.partition_point(|&v| v <= value)
        };
        ours.iter().map(halves).sum::<usize>() as f64 / (2 * ours.len() * theirs.len()) as f64
    };
    let mut rng = Rng::new(0);
    let mut draw =
        |group: &[f64]| group.iter().map(|_| group[rng.random_range(0..group.len())]).collect_vec();
    let resampled = (0..RESAMPLES).map(|_| chance(&draw(ours), &draw(theirs)));
    let has_interval = ours.len().min(theirs.len()) >= FEWEST_FOR_AN_INTERVAL;
    Statistic::new(chance(ours, theirs), has_interval, resampled)
}

impl Statistic {
    fn new(value: f64, has_interval: bool, resampled: impl Iterator<Item = f64>) -> Self {
        let interval = has_interval.then(|| {
            let sorted = sorted(&resampled.collect_vec());
            [sorted[RESAMPLES / 40], sorted[RESAMPLES - 1 - RESAMPLES / 40]]
        });
        Self { value, interval }
    }
}

fn sorted(values: &[f64]) -> Vec<f64> {
    values.iter().copied().sorted_by(f64::total_cmp).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interquartile_mean_trims_whole_values_as_scipy_does() {
        assert_eq!(interquartile_mean(&[100.0, 2.0, 4.0, -50.0]), 3.0);
        assert_eq!(interquartile_mean(&[0.0, 1.0, 8.0]), 3.0);
        assert_eq!(interquartile_mean(&[0.0, 1.0, 2.0, 9.0, 50.0]), 4.0);
        assert_eq!(interquartile_mean(&[0.1; 7]), 0.1);
    }

    #[test]
    fn seeds_that_never_arrive_count_in_the_median() {
        assert_eq!(median(&[f64::INFINITY, 300.0, f64::INFINITY]), f64::INFINITY);
    }

    #[test]
    fn ties_count_as_half() {
        let chance = chance_above(&[1.0, 2.0], &[0.0, 2.0]);
        assert_eq!(chance, Statistic { value: 0.625, interval: None });
        assert_eq!(chance_above(&[f64::NEG_INFINITY], &[f64::NEG_INFINITY]).value, 0.5);
    }

    #[test]
    fn an_interval_needs_five_seeds_and_then_mostly_covers_the_truth() {
        assert_eq!(Bootstrap::new(4).interquartile_mean(&[1.0, 2.0, 3.0, 4.0]).interval, None);
        let mut rng = Rng::new(1);
        for (seeds, expected) in [(5, 0.87..0.91), (20, 0.92..0.97)] {
            let bootstrap = Bootstrap::new(seeds);
            let covers = |_: &u32| {
                let values =
                    (0..seeds).map(|_| rng.sample(rand_distr::StandardNormal)).collect_vec();
                let [low, high] = bootstrap.interquartile_mean(&values).interval.unwrap();
                (low..=high).contains(&0.0)
            };
            let coverage = (0..2000).filter(covers).count() as f64 / 2000.0;
            assert!(expected.contains(&coverage), "{seeds} seeds cover {coverage}");
        }
    }
}
