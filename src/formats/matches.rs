//! `matches.csv`: a row for each ordered pair of players.

use std::path::Path;

use super::csv::write;
use crate::error::Result;
use crate::judge::compare::Match;

pub fn save(path: &Path, matches: &[Match]) -> Result<()> {
    let header = "x,o,x_wins,draws,o_wins,x_score,exact,games,distinct_games,x_wins_low,x_wins_high,\
                  draws_low,draws_high,o_wins_low,o_wins_high,x_score_low,x_score_high,\
                  x_forfeits,o_forfeits";
    let header: Vec<&str> = header.split(',').collect();
    let row = |matchup: &Match| {
        let mut row =
            vec![write::text(&matchup.x).into_owned(), write::text(&matchup.o).into_owned()];
        row.extend(
            [
                matchup.chances.x_wins,
                matchup.chances.draws,
                matchup.chances.o_wins,
                matchup.x_score(),
            ]
            .map(|share| share.to_string()),
        );
        row.push(matchup.exact.to_string());
        if let Some(s) = &matchup.sampling {
            row.extend([s.games, s.distinct_games].map(|count| count.to_string()));
            let intervals =
                [s.x_wins_interval, s.draws_interval, s.o_wins_interval, s.x_score_interval];
            row.extend(intervals.as_flattened().iter().map(f64::to_string));
        }
        row.resize(header.len() - 2, String::new());
        row.extend([matchup.x_forfeits, matchup.o_forfeits].map(|share| share.to_string()));
        row
    };
    write::save(path, &header, matches.iter().map(row))
}
