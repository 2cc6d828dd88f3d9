//! The record of a comparison: a match for each ordered pair of players, and their ranking.

use itertools::Itertools;
use serde::Serialize;

use super::matchup::Chances;
use super::rating::Duel;
use super::sampling::{SampledGames, Sampler};
use crate::error::{Result, usage};
use crate::game::{Board, BySeat, Mark};
use crate::player::{Player, check_board};
use crate::search::Stop;

/// How often each result comes when one player, as X, meets another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The name of the player who moves first.
    pub x: String,
    /// The name of the other.
    pub o: String,
    /// The chance of each result, or its share of the sampled games.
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
    /// Wilson's interval for the chance that X wins.
    pub x_wins_interval: [f64; 2],
    /// The same for a draw.
    pub draws_interval: [f64; 2],
    /// The same for a win by O.
    pub o_wins_interval: [f64; 2],
    /// An adjusted Wald interval for X's score.
    pub x_score_interval: [f64; 2],
}

impl Match {
    pub(crate) fn exact(x: &str, o: &str, chances: Chances) -> Self {
        Self {
            x: x.to_owned(),
            o: o.to_owned(),
            chances,
            exact: true,
            sampling: None,
            x_forfeits: 0.0,
            o_forfeits: 0.0,
        }
    }

    pub(crate) fn sampled(x: &str, o: &str, sampled: &SampledGames) -> Self {
        let sampling = Sampling {
            games: sampled.games,
            distinct_games: sampled.distinct,
            x_wins_interval: sampled.interval(sampled.shares.x_wins),
            draws_interval: sampled.interval(sampled.shares.draws),
            o_wins_interval: sampled.interval(sampled.shares.o_wins),
            x_score_interval: sampled.score_interval(Mark::X),
        };
        let [x_forfeits, o_forfeits] =
            sampled.forfeits.0.map(|games| games as f64 / sampled.games as f64);
        Self {
            x_forfeits,
            o_forfeits,
            exact: false,
            sampling: Some(sampling),
            ..Self::exact(x, o, sampled.shares)
        }
    }

    /// The mean of several matches of one pair, with their sampled games pooled.
    pub(crate) fn pooled<'a>(matches: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut pool = SampledGames::default();
        let add = |matchup: &&Self| {
            pool.shares.x_wins += matchup.chances.x_wins;
            pool.shares.draws += matchup.chances.draws;
            pool.shares.o_wins += matchup.chances.o_wins;
            if let Some(sampling) = &matchup.sampling {
                pool.games += sampling.games;
                pool.distinct += sampling.distinct_games;
            }
        };
        let Self { x, o, exact, .. } = matches.into_iter().inspect(add).last()?;
        pool.shares = pool.shares.normalised();
        Some(if *exact { Self::exact(x, o, pool.shares) } else { Self::sampled(x, o, &pool) })
    }

    pub(crate) fn x_score(&self) -> f64 {
        self.chances.score(Mark::X)
    }
}

#[derive(Serialize)]
pub struct Comparison {
    pub board: Board,
    pub matches: Vec<Match>,
    /// The players, best first.
    pub ranking: Vec<Standing>,
    /// Each pair that was sampled in both seats.
    pub duels: Vec<Duel>,
}

/// A player's mean scores against all the others.
#[derive(Serialize)]
pub struct Standing {
    pub player: String,
    pub score: f64,
    pub as_x: f64,
    pub as_o: f64,
}

impl Comparison {
    pub fn new(board: Board, matches: Vec<Match>) -> Self {
        let pairs = || {
            matches
                .iter()
                .unique_by(|matchup| (&matchup.x, &matchup.o))
                .filter(|matchup| matchup.x != matchup.o)
        };
        let standing = |player: &String| {
            let mean = |seat| {
                let own =
                    pairs().filter(|matchup| BySeat([&matchup.x, &matchup.o])[seat] == player);
                let scores: Vec<f64> = own.map(|matchup| matchup.chances.score(seat)).collect();
                (!scores.is_empty()).then(|| scores.iter().sum::<f64>() / scores.len() as f64)
            };
            let (as_x, as_o) = (mean(Mark::X)?, mean(Mark::O)?);
            Some(Standing { player: player.clone(), score: (as_x + as_o) / 2.0, as_x, as_o })
        };
        let mut ranking: Vec<_> =
            matches.iter().map(|matchup| &matchup.x).unique().filter_map(standing).collect();
        ranking.sort_by(|a, b| b.score.total_cmp(&a.score));
        let sampled = |x: &String, o: &String| {
            let matchup = pairs().find(|matchup| matchup.x == *x && matchup.o == *o)?;
            Some((matchup.chances, matchup.sampling.as_ref()?.games))
        };
        let duel = |(player, opponent): (&String, &String)| {
            let ((as_x, games), (as_o, _)) =
                (sampled(player, opponent)?, sampled(opponent, player)?);
            Some(Duel::new([player, opponent], BySeat([as_x, as_o]), games))
        };
        let duels = matches
            .iter()
            .map(|matchup| &matchup.x)
            .unique()
            .tuple_combinations()
            .filter_map(duel)
            .collect();
        Self { board, matches, ranking, duels }
    }
}

/// Plays `x` against `o` so many times, on any board. The same seed gives the same games.
pub fn sample(x: &Player, o: &Player, board: Board, games: u64, seed: u64) -> Result<Match> {
    check_board(x.board(), board).and(check_board(o.board(), board))?;
    if games == 0 {
        return Err(usage!("a sample needs at least one game"));
    }
    let sampled =
        Sampler::new(board, games, seed, &Stop::new()).play(BySeat([x, o]), |_, _| Ok(()))?;
    Ok(Match::sampled(&x.name, &o.name, &sampled))
}
