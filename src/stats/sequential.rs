//! A sequential test of which of two players is stronger, over pairs of games.
//!
//! It is two of Wald's sequential probability ratio tests (SPRT), joined as Sobel and Wald (1949) did: "equal"
//! against "stronger by the margin", once for each player. One test alone would have to call one of two
//! equal players the stronger.

use serde::Serialize;

/// α, for each player: the probability of calling it the stronger if it is not.
const FALSE_ALARM: f64 = 0.025;
/// β: the probability of missing a difference that is as large as the margin.
const MISS: f64 = 0.05;

/// The first player's mean score in a pair of games, from two losses to two wins.
const PAIR_SCORES: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];

/// Added to the count of each of those, so that none is ever impossible.
const PSEUDO_COUNT: f64 = 1e-3;

/// Enough to reach the precision of an `f64`.
const BISECTIONS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Conclusion {
    Stronger,
    Weaker,
    /// Neither is stronger by as much as the margin.
    WithinMargin,
    Undecided,
}

#[derive(Clone, Serialize)]
pub struct SequentialTest {
    /// In Elo.
    pub margin: f64,
    /// How many pairs had each of the five scores, the worst first.
    pub pairs: [u64; 5],
}

impl SequentialTest {
    pub fn new(margin: f64) -> Self {
        Self { margin, pairs: [0; 5] }
    }

    /// Counts the first player's `scores`, each 1, 0 or −1, in the two games of one opening.
    pub fn add(&mut self, scores: [i8; 2]) {
        self.pairs[(2 + scores[0] + scores[1]) as usize] += 1;
    }

    pub fn conclusion(&self) -> Conclusion {
        let [rejected, accepted] = Self::bounds();
        match self.log_likelihood_ratios() {
            [stronger, _] if stronger >= accepted => Conclusion::Stronger,
            [_, weaker] if weaker >= accepted => Conclusion::Weaker,
            [stronger, weaker] if stronger.max(weaker) <= rejected => Conclusion::WithinMargin,
            _ => Conclusion::Undecided,
        }
    }

    /// Wald's bounds: a hypothesis is rejected once its ratio is below the first, and accepted above the second.
    pub fn bounds() -> [f64; 2] {
        [MISS / (1.0 - FALSE_ALARM), (1.0 - MISS) / FALSE_ALARM].map(libm::log)
    }

    /// Of "stronger by the margin" and of "weaker by the margin", each against "equal".
    pub fn log_likelihood_ratios(&self) -> [f64; 2] {
        let score = libm::tanh(self.margin * std::f64::consts::LN_10 / 800.0);
        [score, -score].map(|mean| self.log_likelihood(mean) - self.log_likelihood(0.0))
    }

    /// That of the likeliest distribution of pairs with this `mean` score, less a constant.
    ///
    /// That distribution gives each score its observed share, divided by 1 + λ (score − mean). The Lagrange
    /// multiplier λ is the one at which the mean comes out right.
    fn log_likelihood(&self, mean: f64) -> f64 {
        let terms = || {
            let counts = self.pairs.iter().map(|&count| count as f64 + PSEUDO_COUNT);
            counts.zip(PAIR_SCORES.map(|score| score - mean))
        };
        let mut low = -1.0 / (1.0 - mean);
        let mut high = 1.0 / (1.0 + mean);
        for _ in 0..BISECTIONS {
            let lambda = f64::midpoint(low, high);
            let excess: f64 = terms().map(|(count, gap)| count * gap / (1.0 + lambda * gap)).sum();
            if excess > 0.0 {
                low = lambda;
            } else {
                high = lambda;
            }
        }
        terms().map(|(count, gap)| -count * libm::log(1.0 + low * gap)).sum()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::stream;

    #[test]
    fn a_clean_sweep_has_the_ratio_of_a_biased_coin() {
        // 191 Elo are three points in four, so each pair that is won is 3/4 against 1/2.
        let test = SequentialTest { margin: 400.0 * libm::log10(3.0), pairs: [0, 0, 0, 0, 10] };
        let [stronger, weaker] = test.log_likelihood_ratios();
        assert!((stronger - 10.0 * libm::log(1.5)).abs() < 0.01, "{stronger}");
        assert!((weaker - 10.0 * libm::log(0.5)).abs() < 0.01, "{weaker}");
        assert_eq!(test.conclusion(), Conclusion::Stronger);
    }

    /// The share of simulated matches that end in each of `Stronger`, `Weaker` and `WithinMargin`.
    fn conclusions(elo: f64, draws: f64) -> [f64; 3] {
        const MATCHES: u64 = 400;
        let wins = 1.0 / (1.0 + libm::pow(10.0, -elo / 400.0)) - draws / 2.0;
        let conclude = |seed| {
            let mut rng = stream(seed, 0);
            let mut game = || match rng.random::<f64>() {
                drawn if drawn < wins => 1,
                drawn if drawn < wins + draws => 0,
                _ => -1,
            };
            let mut test = SequentialTest::new(50.0);
            while test.conclusion() == Conclusion::Undecided {
                (0..4).for_each(|_| test.add([game(), game()]));
            }
            test.conclusion()
        };
        let all: Vec<_> = (0..MATCHES).map(conclude).collect();
        [Conclusion::Stronger, Conclusion::Weaker, Conclusion::WithinMargin].map(|wanted| {
            all.iter().filter(|&&found| found == wanted).count() as f64 / MATCHES as f64
        })
    }

    #[test]
    fn it_errs_no_more_often_than_it_says() {
        // Two standard errors of a share near 0.05.
        const NOISE: f64 = 0.022;
        for draws in [0.0, 0.6] {
            let [.., equal] = conclusions(0.0, draws);
            assert!(equal > 1.0 - 2.0 * FALSE_ALARM - NOISE, "{equal}");
            let [stronger, weaker, _] = conclusions(50.0, draws);
            assert!(stronger > 1.0 - MISS - NOISE && weaker == 0.0, "{stronger} {weaker}");
        }
    }
}
