//! Summaries over seeds that one odd run cannot swing.

use rand::RngExt;

use crate::random::stream;

const RESAMPLES: usize = 1000;

/// A figure and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The mean of the middle half. A value on the edge of that half counts in part.
pub fn interquartile_mean(values: &[f64]) -> f64 {
    let sorted = sorted(values);
    let (low, high) = (sorted.len() as f64 / 4.0, 3.0 * sorted.len() as f64 / 4.0);
    let weight = |rank: usize| ((rank as f64 + 1.0).min(high) - (rank as f64).max(low)).max(0.0);
    let total: f64 = sorted.iter().enumerate().map(|(rank, value)| weight(rank) * value).sum();
    // Rounding must not move the mean of equal values.
    (total / (high - low)).max(sorted[0]).min(sorted[sorted.len() - 1])
}

/// The lower median, which is always one of the values, and so may be infinite.
pub fn median(values: &[f64]) -> f64 {
    sorted(values)[(values.len() - 1) / 2]
}

/// The chance that a value from `ours` is above one from `theirs`, a tie counting as half.
pub fn chance_above(ours: &[f64], theirs: &[f64]) -> f64 {
    let theirs = sorted(theirs);
    let halves = |&value: &f64| {
        theirs.partition_point(|&v| v < value) + theirs.partition_point(|&v| v <= value)
    };
    ours.iter().map(halves).sum::<usize>() as f64 / (2 * ours.len() * theirs.len()) as f64
}

/// A statistic of some groups, none of them empty, with a percentile bootstrap interval.
/// Its seed is fixed, so the same runs always give the same report.
pub fn bootstrap<const N: usize>(
    groups: [&[f64]; N],
    statistic: impl Fn([&[f64]; N]) -> f64,
) -> Interval {
    let mut rng = stream(0, 0);
    let resampled = |_| {
        let drawn = groups.map(|group| -> Vec<f64> {
            group.iter().map(|_| group[rng.random_range(0..group.len())]).collect()
        });
        statistic(drawn.each_ref().map(Vec::as_slice))
    };
    let spread = sorted(&(0..RESAMPLES).map(resampled).collect::<Vec<_>>());
    Interval {
        value: statistic(groups),
        low: spread[RESAMPLES / 40],
        high: spread[RESAMPLES - 1 - RESAMPLES / 40],
    }
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interquartile_mean_ignores_the_tails() {
        assert_eq!(interquartile_mean(&[100.0, 2.0, 4.0, -50.0]), 3.0);
        assert_eq!(interquartile_mean(&[1.0, 3.0, 5.0, 7.0, 9.0, 11.0, 13.0, 15.0, 170.0]), 9.0);
        assert_eq!(interquartile_mean(&[0.1; 7]), 0.1);
    }

    #[test]
    fn seeds_that_never_arrive_count_in_the_median() {
        assert_eq!(median(&[f64::INFINITY, 300.0, f64::INFINITY]), f64::INFINITY);
    }

    #[test]
    fn ties_count_as_half() {
        assert_eq!(chance_above(&[1.0, 2.0], &[0.0, 2.0]), 0.625);
        assert_eq!(chance_above(&[f64::NEG_INFINITY], &[f64::NEG_INFINITY]), 0.5);
    }

    #[test]
    fn the_bootstrap_of_a_mean_is_near_the_normal_interval() {
        let values: Vec<f64> = (0..100).map(f64::from).collect();
        let mean = bootstrap([&values], |[drawn]| drawn.iter().sum::<f64>() / 100.0);
        // The standard error is 28.87 / 10.
        assert!((mean.low - 43.84).abs() < 0.7 && (mean.high - 55.16).abs() < 0.7, "{mean:?}");
    }
}
