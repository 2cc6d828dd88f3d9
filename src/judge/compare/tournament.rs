//! Every player against every other: exactly where possible, and else by sampling.

use itertools::Itertools;
use rand::RngExt;

use super::matches::Match;
use super::matchup;
use super::sampling::{Sampler, Witness};
use crate::error::Result;
use crate::game::{Board, BySeat, Game, Graph};
use crate::judge::tabular_policy::{OnFault, Tabulator};
use crate::player::Player;
use crate::random::stream;
use crate::stop::Stop;
use crate::{parallel, progress};

/// A program that gives no legal move forfeits that game, and the tournament goes on.
pub struct Tournament<'a> {
    pub players: &'a [Player],
    pub board: Board,
    /// Sample this many games for every pair, even where an exact answer exists.
    pub games: Option<u64>,
    pub seed: u64,

    /// If there are any, games are sampled and start from each in turn.
    pub openings: &'a [Game],
    pub stop: &'a Stop,
}

impl Tournament<'_> {
    /// Every ordered pair. With `mirror`, each player also meets itself.
    pub fn all_pairs(&self, mirror: bool) -> Vec<[usize; 2]> {
        let seats = 0..self.players.len();
        let pairs = seats.clone().cartesian_product(seats).filter(|(x, o)| mirror || x != o);
        pairs.map(Into::into).collect()
    }

    /// The result of each pair, which holds the indices of X and of O.
    pub fn play(&self, pairs: &[[usize; 2]], witness: Witness<'_>) -> Result<Vec<Match>> {
        let Self { players, openings, stop, .. } = *self;
        let exact = self.exact_results(pairs)?;
        let to_sample = exact.iter().filter(|exact| exact.is_none()).count() as u64;

        let usual = match self.openings.len() {
            0 if players.iter().all(|player| player.policy().is_some()) => 1000,
            0 => 100,
            openings => openings as u64,
        };
        let games = self.games.unwrap_or(usual);
        let bar = (to_sample > 0).then(|| progress::bar("Playing", to_sample * games));

        let play = |(index, (pair, exact)): (usize, (&[usize; 2], Option<Match>))| {
            if let Some(exact) = exact {
                return Ok(exact);
            }
            let [x, o] = pair.map(|seat| &players[seat]);
            let sampler =
                Sampler::new(self.board, games, stream(self.seed, index as u64).random(), stop);
            let sampler = Sampler { on_fault: OnFault::Forfeit, openings, ..sampler };
            sampler.play(BySeat([x, o]), &mut |played| {
                bar.iter().for_each(|bar| bar.inc(1));
                witness(played)
            })
        };
        pairs.iter().zip(exact).enumerate().map(play).collect()
    }

    fn exact_results(&self, pairs: &[[usize; 2]]) -> Result<Vec<Option<Match>>> {
        /// Each pair needs a number for every position, which is 78 MB on 4×4.
        const PAIRS_AT_ONCE: usize = 8;
        if self.games.is_some() || !self.openings.is_empty() || !self.board.is_small() {
            return Ok(vec![None; pairs.len()]);
        }
        let graph = Graph::of(self.board)?;
        let players = self.players;
        let policy = |player| {
            Tabulator { on_fault: OnFault::Forfeit, ..Tabulator::new(graph, self.stop) }
                .policy(player)
        };
        let policies: Vec<_> = players.iter().map(policy).collect::<Result<_>>()?;
        let bar = (!graph.is_quick()).then(|| progress::bar("Comparing", pairs.len() as u64));
        let judge = |&[x, o]: &[usize; 2]| {
            let (Some(first), Some(second)) = (&policies[x], &policies[o]) else { return Ok(None) };
            let seated = BySeat([first, second]);
            let moves = |node, _| Ok(seated[graph.turn(node)].moves(&graph.position(node)));
            let (chances, forfeits) = matchup::chances(graph, moves)?;
            bar.iter().for_each(|bar| bar.inc(1));
            Ok(Some(Match::exact([&players[x].name, &players[o].name], chances, forfeits)))
        };
        let batches = pairs.chunks(PAIRS_AT_ONCE);
        batches.flat_map(|batch| parallel::map(batch, judge)).collect()
    }
}
