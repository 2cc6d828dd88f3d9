//! `matches.csv`, with a row for each ordered pair of players, and `ranking.csv`.

use std::path::Path;

use super::csv::write;
use crate::error::Result;
use crate::judge::compare::Match;
use crate::judge::compare::{Comparison, Standing};
use crate::report::text::row;
use crate::wording::in_full;

const HEADER: &str = "x,o,x_wins,draws,o_wins,x_score,exact,games,distinct_games,x_wins_low,x_wins_high,\
    draws_low,draws_high,o_wins_low,o_wins_high,x_score_low,x_score_high,x_forfeits,o_forfeits";

pub fn save(path: &Path, matches: &[Match]) -> Result<()> {
    let row = |pair: &Match| {
        let Match { x, o, chances, exact, sampling, x_forfeits, o_forfeits } = pair;
        let sample = sampling.as_ref().map_or(vec![String::new(); 10], |s| {
            let intervals =
                [s.x_wins_interval, s.draws_interval, s.o_wins_interval, s.x_score_interval];
            row![s.games, s.distinct_games, ..intervals.as_flattened().iter().map(f64::to_string)]
        });
        let x = write::text(x);
        let o = write::text(o);
        let shares = chances.all().map(|share| share.to_string());
        row![x, o, ..shares, pair.x_score(), exact, ..sample, x_forfeits, o_forfeits]
    };
    write::save(path, HEADER.split(','), matches.iter().map(row))
}

pub fn save_ranking(path: &Path, comparison: &Comparison) -> Result<()> {
    let row = |own: &Standing| {
        let seat = own.only_seat.map(|seat| seat.letter().to_string()).unwrap_or_default();
        let ends = [0, 1].map(|end| in_full(own.score_interval.map(|ends| ends[end])));
        row![own.place, write::text(&own.player), own.score, own.as_x, own.as_o, seat, ..ends]
    };
    let header = "place,player,score,as_x,as_o,only_seat,score_low,score_high";
    write::save(path, header.split(','), comparison.ranking.iter().map(row))
}
