//! The record of a comparison: a row for each ordered pair of players.

use std::path::Path;

use serde::Serialize;

use super::table;
use crate::error::Result;
use crate::game::Mark;
use crate::judge::Chances;
use crate::judge::sampling::SampledGames;

#[derive(Clone, Debug, Serialize)]
pub struct Match {
    pub x: String,
    pub o: String,
    pub x_wins: f64,
    pub draws: f64,
    pub o_wins: f64,
    pub exact: bool,
    #[serde(flatten)]
    pub sampling: Option<Sampling>,
}

/// What a sampled result rests on, and its 95% intervals.
#[derive(Clone, Debug, Serialize)]
pub struct Sampling {
    pub games: u64,
    pub distinct_games: u64,
    pub x_wins_interval: [f64; 2],
    pub draws_interval: [f64; 2],
    pub o_wins_interval: [f64; 2],
    pub x_score_interval: [f64; 2],
}

impl Match {
    pub fn exact(x: &str, o: &str, chances: Chances) -> Self {
        let Chances { x_wins, draws, o_wins } = chances;
        Self {
            x: x.to_owned(),
            o: o.to_owned(),
            x_wins,
            draws,
            o_wins,
            exact: true,
            sampling: None,
        }
    }

    pub fn sampled(x: &str, o: &str, sample: &SampledGames) -> Self {
        let sampling = Sampling {
            games: sample.games,
            distinct_games: sample.distinct,
            x_wins_interval: sample.interval(sample.shares.x_wins),
            draws_interval: sample.interval(sample.shares.draws),
            o_wins_interval: sample.interval(sample.shares.o_wins),
            x_score_interval: sample.score_interval(Mark::X),
        };
        Self { exact: false, sampling: Some(sampling), ..Self::exact(x, o, sample.shares) }
    }

    pub fn x_score(&self) -> f64 {
        self.x_wins - self.o_wins
    }
}

pub fn save(path: &Path, matches: &[Match]) -> Result<()> {
    let header = "x,o,x_wins,draws,o_wins,x_score,exact,games,distinct_games,x_wins_low,x_wins_high,\
                  draws_low,draws_high,o_wins_low,o_wins_high,x_score_low,x_score_high";
    let header: Vec<&str> = header.split(',').collect();
    let row = |found: &Match| {
        let mut row = vec![table::text(&found.x).into_owned(), table::text(&found.o).into_owned()];
        row.extend(
            [found.x_wins, found.draws, found.o_wins, found.x_score()]
                .map(|share| share.to_string()),
        );
        row.push(found.exact.to_string());
        if let Some(s) = &found.sampling {
            row.extend([s.games, s.distinct_games].map(|count| count.to_string()));
            let intervals =
                [s.x_wins_interval, s.draws_interval, s.o_wins_interval, s.x_score_interval];
            row.extend(intervals.as_flattened().iter().map(f64::to_string));
        }
        row.resize(header.len(), String::new());
        row
    };
    table::save(path, &header, matches.iter().map(row))
}
