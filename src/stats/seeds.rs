//! Summaries over seeds that one odd run cannot swing.

use itertools::Itertools;

use super::intervals::Z;

/// With fewer seeds an interval would rest on too little to be worth drawing.
pub const FEWEST_FOR_AN_INTERVAL: usize = 5;

/// The standard error of the interquartile mean of normal values, over that of their mean.
const LOSS_OF_EFFICIENCY: f64 = 1.1;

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
    let count = values.len() as f64;
    let first = values.next().unwrap_or(f64::NAN);
    first + values.map(|value| value - first).sum::<f64>() / count
}

/// The lower median, which is always one of the values, and so may be infinite.
///
/// Its interval is that of the sign test: the two values beyond which a fair coin would seldom put so few.
/// Five values cannot give 95%, and their whole range gives 94%.
pub fn median(values: &[f64]) -> Statistic {
    let sorted = sorted(values);
    let count = sorted.len();
    let interval = (count >= FEWEST_FOR_AN_INTERVAL).then(|| {
        let ln_factorial = |number: usize| libm::lgamma(number as f64 + 1.0);
        let ln_ways =
            |heads| ln_factorial(count) - ln_factorial(heads) - ln_factorial(count - heads);
        let tails = (0..count).scan(0.0, |tail, heads| {
            *tail += libm::exp(ln_ways(heads) - count as f64 * std::f64::consts::LN_2);
            Some(*tail)
        });
        let left_out = tails.take_while(|&tail| tail <= 0.025).count().saturating_sub(1);
        [sorted[left_out], sorted[count - 1 - left_out]]
    });
    Statistic { value: sorted[(count - 1) / 2], interval }
}

/// The interquartile mean, and the wider of two t intervals around it.
///
/// One is Tukey and McLaughlin's for a trimmed mean. It is too narrow with few seeds, and has no
/// width if the middle ones agree. The other rests on the spread of all the values.
pub fn typical(values: &[f64]) -> Statistic {
    let value = interquartile_mean(values);
    let interval = (values.len() >= FEWEST_FOR_AN_INTERVAL).then(|| {
        let sorted = sorted(values);
        let kept = middle(&sorted);
        let winsorised = sorted.iter().map(|one| one.clamp(kept[0], kept[kept.len() - 1]));
        let trimmed = half_width(&winsorised.collect_vec(), kept.len());
        let margin = trimmed.max(LOSS_OF_EFFICIENCY * half_width(values, values.len()));
        [value - margin, value + margin]
    });
    Statistic { value, interval }
}

/// Of a t interval for the mean of `count` values, whose sum of squares is that of these.
fn half_width(values: &[f64], count: usize) -> f64 {
    let centre = mean(values.iter().copied());
    let squares: f64 = values.iter().map(|value| (value - centre).powi(2)).sum();
    student_t(count - 1) * (squares / (count * (count - 1)) as f64).sqrt()
}

/// The 97.5% quantile of Student's t. Beyond the table, the start of its expansion is within 0.2%.
fn student_t(degrees_of_freedom: usize) -> f64 {
    const TABLE: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let inverse = 1.0 / degrees_of_freedom as f64;
    let expansion = Z + 2.372 * inverse + 2.823 * inverse * inverse;
    TABLE.get(degrees_of_freedom - 1).copied().unwrap_or(expansion)
}

/// The probability that a value from `ours` is above one from `theirs`, a tie counting as half.
///
/// Its interval is Newcombe's (2006): the probabilities from which this one is within 1.96 of their own
/// standard errors. So five clear wins of five do not look certain.
pub fn probability_of_improvement(ours: &[f64], theirs: &[f64]) -> Statistic {
    let ordered = sorted(theirs);
    let halves = |&value: &f64| {
        ordered.partition_point(|&v| v < value) + ordered.partition_point(|&v| v <= value)
    };
    let pairs = (ours.len() * theirs.len()) as f64;
    let value = ours.iter().map(halves).sum::<usize>() as f64 / (2.0 * pairs);

    let others = (ours.len() + theirs.len()) as f64 / 2.0 - 1.0;
    let is_plausible = |probability: f64| {
        let shared = (1.0 - probability) / (2.0 - probability) + probability / (1.0 + probability);
        let variance = probability * (1.0 - probability) * (1.0 + others * shared) / pairs;
        (probability - value).powi(2) <= Z * Z * variance
    };
    let end = |mut outside: f64| {
        let mut inside = value;
        for _ in 0..f64::MANTISSA_DIGITS {
            let between = (inside + outside) / 2.0;
            if is_plausible(between) { inside = between } else { outside = between }
        }
        inside
    };
    let has_interval = ours.len().min(theirs.len()) >= FEWEST_FOR_AN_INTERVAL;
    Statistic { value, interval: has_interval.then(|| [end(0.0), end(1.0)]) }
}

impl Statistic {
    /// With its interval cut to the values that the figure can have.
    pub fn within(self, [least, most]: [f64; 2]) -> Self {
        let interval = self.interval.map(|ends| ends.map(|end| end.clamp(least, most)));
        Self { interval, ..self }
    }
}

fn sorted(values: &[f64]) -> Vec<f64> {
    values.iter().copied().sorted_by(f64::total_cmp).collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_distr::StandardNormal;

    use super::*;
    use crate::random::Rng;

    #[test]
    fn the_interquartile_mean_trims_whole_values_as_scipy_does() {
        assert_eq!(interquartile_mean(&[100.0, 2.0, 4.0, -50.0]), 3.0);
        assert_eq!(interquartile_mean(&[0.0, 1.0, 8.0]), 3.0);
        assert_eq!(interquartile_mean(&[0.0, 1.0, 2.0, 9.0, 50.0]), 4.0);
        assert_eq!(interquartile_mean(&[0.1; 7]), 0.1);
    }

    #[test]
    fn seeds_that_never_arrive_count_in_the_median() {
        assert_eq!(median(&[f64::INFINITY, 300.0, f64::INFINITY]).value, f64::INFINITY);
    }

    #[test]
    fn the_interval_of_a_median_matches_the_tables_of_the_sign_test() {
        for (count, ranks) in
            [(5, [1.0, 5.0]), (10, [2.0, 9.0]), (20, [6.0, 15.0]), (100, [40.0, 61.0])]
        {
            assert_eq!(median(&(1..=count).map(f64::from).collect_vec()).interval, Some(ranks));
        }
    }

    #[test]
    fn ties_count_as_half() {
        let probability = probability_of_improvement(&[1.0, 2.0], &[0.0, 2.0]);
        assert_eq!(probability, Statistic { value: 0.625, interval: None });
        assert_eq!(
            probability_of_improvement(&[f64::NEG_INFINITY], &[f64::NEG_INFINITY]).value,
            0.5
        );
    }

    fn coverage(truth: f64, mut statistic: impl FnMut(&mut Rng) -> Statistic) -> f64 {
        const STUDIES: usize = 4000;
        let mut rng = Rng::new(1);
        let covers = |_: &usize| {
            let [low, high] = statistic(&mut rng).interval.unwrap();
            (low..=high).contains(&truth)
        };
        (0..STUDIES).filter(covers).count() as f64 / STUDIES as f64
    }

    fn draws(count: usize, rng: &mut Rng, draw: fn(&mut Rng) -> f64) -> Vec<f64> {
        (0..count).map(|_| draw(rng)).collect()
    }

    /// The lower limit allows for the simulation's own error, which is 0.35 points.
    #[test]
    fn a_band_needs_five_seeds_and_then_covers_what_it_says() {
        assert_eq!(typical(&[1.0, 2.0, 3.0, 4.0]).interval, None);
        let normal: fn(&mut Rng) -> f64 = |rng| rng.sample(StandardNormal);
        let uniform: fn(&mut Rng) -> f64 = |rng| rng.random();
        let skewed: fn(&mut Rng) -> f64 = |rng| rng.sample(rand_distr::Exp1);
        for (draw, truth) in [(normal, 0.0), (uniform, 0.5), (skewed, 0.7384)] {
            for seeds in [5, 8, 20] {
                let covered = coverage(truth, |rng| typical(&draws(seeds, rng, draw)));
                assert!((0.94..0.99).contains(&covered), "{seeds} seeds cover {covered}");
            }
        }
    }

    #[test]
    fn the_interval_of_a_chance_covers_what_it_says() {
        // Normal values that lie 0, 1 and 2 standard deviations apart.
        for (lead, truth) in [(0.0, 0.5), (1.0, 0.7602), (2.0, 0.9214)] {
            for seeds in [5, 20] {
                let covered = coverage(truth, |rng| {
                    let ours = draws(seeds, rng, |rng| rng.sample(StandardNormal));
                    let theirs = draws(seeds, rng, |rng| rng.sample(StandardNormal));
                    probability_of_improvement(
                        &ours.iter().map(|value| value + lead).collect_vec(),
                        &theirs,
                    )
                });
                assert!(covered >= 0.94, "{seeds} seeds cover {covered} of {truth}");
            }
        }
    }

    #[test]
    fn quantiles_match_the_tables() {
        for (degrees_of_freedom, quantile) in [(10, 2.228), (19, 2.093), (120, 1.980)] {
            assert!((student_t(degrees_of_freedom) - quantile).abs() < 0.004);
        }
    }
}
