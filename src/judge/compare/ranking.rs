//! The record of a comparison: a match for each ordered pair of players, and their ranking.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::matches::Match;
use super::rating::Duel;
use crate::game::{Board, BySeat, Mark};

#[derive(Clone, Serialize)]
pub struct Comparison {
    pub board: Board,
    pub matches: Vec<Match>,
    /// The players, best first.
    pub ranking: Vec<Standing>,
    /// Each pair that was sampled in both seats.
    pub duels: Vec<Duel>,
    /// The mean time of each Gomocup engine.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub seconds_a_move: BTreeMap<String, f64>,
}

/// A player's mean scores against all the others.
#[derive(Clone, Serialize)]
pub struct Standing {
    /// From 1. It is one more than the number of players who are clearly better.
    pub place: usize,
    pub player: String,
    pub score: f64,
    /// A 95% interval, if any of its matches is sampled.
    pub score_interval: Option<[f64; 2]>,
    pub as_x: f64,
    pub as_o: f64,
    /// The one seat that it knows, if it had to see the marks swapped in the other.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_seat: Option<Mark>,
}

impl Standing {
    fn of(player: &str, pairs: &[&Match]) -> Option<Self> {
        let own = BySeat::from_fn(|seat| {
            let is_own = |pair: &&&Match| BySeat([&pair.x, &pair.o])[seat] == player;
            pairs.iter().filter(is_own).collect_vec()
        });
        let mean = |seat: Mark| {
            let total: f64 = own[seat].iter().map(|pair| pair.chances.score(seat)).sum();
            (!own[seat].is_empty()).then(|| total / own[seat].len() as f64)
        };
        let as_x = mean(Mark::X)?;
        let as_o = mean(Mark::O)?;
        let score = (as_x + as_o) / 2.0;

        // The matches are independent, so their margins add up as squares.
        let mut squares = [0.0; 2];
        for seat in Mark::BOTH {
            for pair in &own[seat] {
                let Some(sampling) = &pair.sampling else { continue };
                let ends = pair.chances.score_interval(seat, sampling.independent_games);
                let weight = 0.5 / own[seat].len() as f64;
                for (sum, end) in squares.iter_mut().zip(ends) {
                    *sum += (weight * (end - pair.chances.score(seat))).powi(2);
                }
            }
        }
        let [below, above] = squares.map(f64::sqrt);
        let score_interval = (below + above > 0.0).then_some([score - below, score + above]);
        let player = player.to_owned();
        Some(Self { place: 1, player, score, score_interval, as_x, as_o, only_seat: None })
    }

    /// Whether its score is higher by more than rounding and sampling can explain.
    fn is_clearly_above(&self, other: &Self) -> bool {
        let [least, _] = self.score_interval.unwrap_or([self.score; 2]);
        let [_, most] = other.score_interval.unwrap_or([other.score; 2]);
        least > most + 1e-9
    }
}

impl Comparison {
    /// With other names for its players.
    pub fn renamed(&self, name: impl Fn(&str) -> String) -> Self {
        let mut renamed = self.clone();
        let in_matches = renamed.matches.iter_mut().flat_map(|pair| [&mut pair.x, &mut pair.o]);
        let in_ranking = renamed.ranking.iter_mut().map(|standing| &mut standing.player);
        let in_duels =
            renamed.duels.iter_mut().flat_map(|duel| [&mut duel.player, &mut duel.opponent]);
        in_matches.chain(in_ranking).chain(in_duels).for_each(|own| *own = name(own));
        renamed
    }

    pub fn new(board: Board, matches: Vec<Match>) -> Self {
        let pairs =
            matches.iter().filter(|pair| pair.x != pair.o).unique_by(|pair| (&pair.x, &pair.o));
        let pairs = pairs.collect_vec();
        let players = matches.iter().map(|pair| &pair.x).unique();
        let standings =
            players.clone().filter_map(|player| Standing::of(player, &pairs)).collect_vec();
        let placed = |own: &Standing| {
            let better = standings.iter().filter(|other| other.is_clearly_above(own));
            Standing { place: 1 + better.count(), ..own.clone() }
        };
        let mut ranking = standings.iter().map(placed).collect_vec();
        ranking.sort_by(|a, b| a.place.cmp(&b.place).then(b.score.total_cmp(&a.score)));
        let by_names: FxHashMap<_, _> =
            pairs.iter().map(|&pair| ([&pair.x, &pair.o], pair)).collect();
        let find = |x, o| by_names.get(&[x, o]).copied();
        let duel = |(player, opponent)| {
            Duel::of(BySeat([find(player, opponent)?, find(opponent, player)?]))
        };
        let duels = players.tuple_combinations().filter_map(duel).collect();
        Self { board, matches, ranking, duels, seconds_a_move: BTreeMap::new() }
    }
}
