//! What is measured of a learner during its run.

use serde::Serialize;

use crate::game::Mark;
use crate::judge::compare::Rating;

/// How good a learner was at one point of its run: a row of `metrics.csv`.
///
/// It shows the learner's policy, without exploration and without search. What was not measured is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The games learned from so far.
    pub games: u64,
    /// The share of unfinished positions in which it is optimal. Sampled unless
    /// exact. Beyond 16 cells, only the positions where that is proven count.
    pub optimal_share: Option<f64>,
    /// Beyond 16 cells, the share of the sample in which it is proven neither optimal nor wrong.
    pub unknown_share: Option<f64>,
    /// The size of the sample behind those two, unless they are exact.
    pub sampled_positions: Option<u64>,
    /// Its probability of losing as X to the opponent who makes that probability largest.
    pub worst_case_loss_x: Option<f64>,
    /// The same as O.
    pub worst_case_loss_o: Option<f64>,
    /// Whether it cannot lose in any seat that the game does not lose by force.
    pub unbeatable: Option<bool>,
    /// Its results against each opponent and rival, as X and then as O.
    pub scores: Vec<Score>,
    /// A running average of a network's training loss.
    pub loss: Option<f64>,
    /// The learner's own count of the positions that it has learned from.
    pub positions_seen: Option<u64>,
    /// A network's gradient steps so far, or the changes to a table's entries.
    pub updates: Option<u64>,
    /// Its exact score as X against itself.
    pub self_play_score: Option<f64>,
    /// What its training games earned since the evaluation before, exploration included.
    pub rewards: Vec<Reward>,
    /// Its rating, on a board too large to solve. A learner that can search does so in these games.
    pub rating: Option<Rating>,
    /// For a learner that can search, its optimal share and its scores when it does. They are sampled.
    pub searching: Option<Box<Evaluation>>,
    /// Within `searching`, the simulations of each move.
    pub simulations: Option<u32>,
}

/// What a learner earned in training against one opponent in one seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reward {
    /// The opponent's name, or `self`.
    pub opponent: String,
    /// The learner's seat.
    pub seat: Mark,
    /// The mean reward, if there was such a game.
    pub mean: Option<f64>,
}

/// A learner's results against one rival in one seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The rival's name.
    pub rival: String,
    /// The learner's seat.
    pub seat: Mark,
    /// The probability of a win less the probability of a loss.
    pub score: f64,
    /// The probability of a win.
    pub wins: f64,
    /// The probability of a draw.
    pub draws: f64,
    /// The probability of a loss.
    pub losses: f64,
    /// A 95% interval around the score, present exactly if it is sampled.
    pub interval: Option<[f64; 2]>,
    /// What `perfect` scores in this seat.
    pub perfect: Option<f64>,
    /// The most that any flawless player can score in this seat.
    pub ceiling: Option<f64>,
}

impl Evaluation {
    /// The record of a search, before anything has been measured.
    pub(crate) fn of_a_search(simulations: u32) -> Self {
        Self { simulations: Some(simulations), ..Self::default() }
    }

    /// Its figures with search, as an evaluation of the same moment.
    pub(crate) fn with_search(&self) -> Option<Self> {
        let searching = Self::clone(self.searching.as_ref()?);
        Some(Self { games: self.games, updates: self.updates, ..searching })
    }

    /// Itself, and then any figures with search.
    pub(crate) fn without_and_with_search(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.searching.as_deref())
    }

    /// Whether it was judged in every position, against every possible opponent.
    pub(crate) fn is_exact(&self) -> bool {
        self.unbeatable.is_some()
    }

    /// Whether it is known to be optimal in every position.
    pub fn is_flawless(&self) -> bool {
        self.is_exact() && self.optimal_share == Some(1.0)
    }

    /// Its results against the rival of this name.
    pub fn against(&self, rival: &str, seat: Mark) -> Option<&Score> {
        self.scores.iter().find(|score| score.rival == rival && score.seat == seat)
    }

    pub(crate) fn is_untrained(&self) -> bool {
        self.games == 0 || self.updates == Some(0)
    }

    pub(crate) fn rivals(&self) -> impl Iterator<Item = &str> {
        self.scores.iter().filter(|score| score.seat == Mark::X).map(|score| score.rival.as_str())
    }

    /// With other names for its opponents and rivals.
    pub(crate) fn renamed(&self, name: &impl Fn(&str) -> String) -> Self {
        let mut renamed = self.clone();
        renamed.scores.iter_mut().for_each(|score| score.rival = name(&score.rival));
        renamed.rewards.iter_mut().for_each(|reward| reward.opponent = name(&reward.opponent));
        renamed.searching = self.searching.as_ref().map(|own| Box::new(own.renamed(name)));
        renamed
    }

    pub(crate) fn has_sampled_scores(&self) -> bool {
        self.scores.iter().any(|score| score.interval.is_some())
    }
}

/// A figure by which runs are compared with each other, and with the rule players.
#[derive(Clone, PartialEq)]
pub enum Metric {
    OptimalShare,
    WorstCaseLoss(Mark),
    Score(String, Mark),
    /// A network's training loss.
    Loss,
}

impl Metric {
    /// Every metric of a run's play, against these rivals.
    pub fn all<'a>(rivals: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Self> {
        let scores =
            rivals.flat_map(|rival| Mark::BOTH.map(|seat| Self::Score(rival.to_owned(), seat)));
        std::iter::once(Self::OptimalShare).chain(Mark::BOTH.map(Self::WorstCaseLoss)).chain(scores)
    }

    /// The least and the most that it can be.
    pub fn range(&self) -> [f64; 2] {
        match self {
            Self::OptimalShare | Self::WorstCaseLoss(_) => [0.0, 1.0],
            Self::Score(..) => [-1.0, 1.0],
            Self::Loss => [0.0, f64::INFINITY],
        }
    }

    pub fn of(&self, evaluation: &Evaluation) -> Option<f64> {
        match self {
            Self::OptimalShare => evaluation.optimal_share,
            Self::WorstCaseLoss(Mark::X) => evaluation.worst_case_loss_x,
            Self::WorstCaseLoss(Mark::O) => evaluation.worst_case_loss_o,
            Self::Score(rival, seat) => Some(evaluation.against(rival, *seat)?.score),
            Self::Loss => evaluation.loss,
        }
    }
}

/// A figure against the number of games, wherever it was measured.
pub fn curve<T>(
    metrics: &[Evaluation],
    figure: impl Fn(&Evaluation) -> Option<T>,
) -> Vec<(f64, T)> {
    metrics.iter().filter_map(|now| Some((now.games as f64, figure(now)?))).collect()
}
