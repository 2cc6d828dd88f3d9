//! What came of it when two players met.

use serde::Serialize;

use super::matchup::Chances;
use crate::game::{BySeat, Mark};
use crate::stats::wilson;

/// How often each result comes when one player, as X, meets another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The name of the player who moves first.
    pub x: String,
    /// The name of the other.
    pub o: String,
    /// The probability of each result, or its share of the sampled games.
    #[serde(flatten)]
    pub chances: Chances,
    /// Whether the chances are exact.
    pub exact: bool,
    /// What they rest on if they are not.
    #[serde(flatten)]
    pub sampling: Option<Sampling>,
    /// The part of O's wins that comes from X giving no legal move, as a program may.
    pub x_forfeits: f64,
    /// The same part of X's wins.
    pub o_forfeits: f64,
}

/// What a sampled result rests on, and its 95% intervals.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sampling {
    /// The number of games played.
    pub games: u64,
    /// The number of different ones. If there are few, a large sample says little.
    pub distinct_games: u64,
    /// The number that the intervals rest on. Where the players have no dice, or none that we know
    /// of, a game that repeats counts once.
    pub independent_games: u64,
    /// Wilson's interval for the probability that X wins.
    pub x_wins_interval: [f64; 2],
    /// The same for a draw.
    pub draws_interval: [f64; 2],
    /// The same for a win by O.
    pub o_wins_interval: [f64; 2],
    /// An adjusted Wald interval for X's score.
    pub x_score_interval: [f64; 2],
}

impl Match {
    pub(crate) fn exact(names: [&str; 2], chances: Chances, forfeits: BySeat<f64>) -> Self {
        let [x, o] = names.map(str::to_owned);
        let [x_forfeits, o_forfeits] = forfeits.0;
        Self { x, o, chances, exact: true, sampling: None, x_forfeits, o_forfeits }
    }

    /// The same, with its chances taken as the shares of so many games.
    pub(crate) fn sampled(self, games: u64, distinct_games: u64, independent_games: u64) -> Self {
        let [x_wins_interval, draws_interval, o_wins_interval] =
            self.chances.all().map(|share| wilson(share, independent_games));
        let x_score_interval = self.chances.score_interval(Mark::X, independent_games);
        let sampling = Sampling {
            games,
            distinct_games,
            independent_games,
            x_wins_interval,
            draws_interval,
            o_wins_interval,
            x_score_interval,
        };
        Self { exact: false, sampling: Some(sampling), ..self }
    }

    /// The mean of several matches of one pair, with their sampled games pooled.
    pub(crate) fn pooled(matches: &[&Self]) -> Self {
        let total = |result: usize| matches.iter().map(|one| one.chances.all()[result]).sum();
        let chances = Chances { x_wins: total(0), draws: total(1), o_wins: total(2) };
        let mean =
            Self::exact([&matches[0].x, &matches[0].o], chances.normalised(), BySeat::default());
        let samples = || matches.iter().filter_map(|one| one.sampling.as_ref());
        let sum = |part: fn(&Sampling) -> u64| samples().map(part).sum();
        match sum(|sample| sample.games) {
            0 => mean,
            games => mean.sampled(
                games,
                sum(|sample| sample.distinct_games),
                sum(|sample| sample.independent_games),
            ),
        }
    }

    pub(crate) fn x_score(&self) -> f64 {
        self.chances.score(Mark::X)
    }
}
