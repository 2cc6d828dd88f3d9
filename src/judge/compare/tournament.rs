//! Every player against every other: exactly where possible, and else by sampling.

use rand::RngExt;

use super::matches::Match;
use super::matchup::with_forfeits;
use super::sampling::Sampler;
use crate::error::Result;
use crate::game::{Board, BySeat, Game, Graph, Outcome};
use crate::judge::tabulation::{OnFault, policy_of};
use crate::player::Player;
use crate::random::stream;
use crate::search::Stop;
use crate::{parallel, progress};

/// A program that gives no legal move forfeits that game, and the tournament goes on.
pub struct Tournament {
    pub board: Board,
    /// Sample this many games for every pair, even where an exact answer exists.
    pub games: Option<u64>,
    pub seed: u64,
    /// Whether each player also meets itself.
    pub mirror: bool,
    /// If there are any, games are sampled and start from each in turn.
    pub openings: Vec<Game>,
}

impl Tournament {
    /// The result of each ordered pair. `witness` sees each sampled game, with its players' names.
    pub fn play(
        &self,
        players: &[Player],
        witness: impl FnMut(BySeat<&str>, &Game, Outcome) -> Result<()>,
    ) -> Result<Vec<Match>> {
        let seats = || 0..players.len();
        let pairs = seats().flat_map(|x| seats().map(move |o| [x, o]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|[x, o]| self.mirror || x != o).collect();
        self.play_pairs(players, &pairs, Stop::never(), witness)
    }

    /// The same for chosen pairs, each the indices of X and of O.
    pub fn play_pairs(
        &self,
        players: &[Player],
        pairs: &[[usize; 2]],
        stop: &Stop,
        mut witness: impl FnMut(BySeat<&str>, &Game, Outcome) -> Result<()>,
    ) -> Result<Vec<Match>> {
        let exact = self.exact_results(players, pairs, stop)?;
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
            let sampler =
                Sampler { on_fault: OnFault::Forfeit, openings: &self.openings, ..sampler };
            sampler.play(BySeat([x, o]), |game, outcome| {
                bar.iter().for_each(|bar| bar.inc(1));
                witness(BySeat([&x.name, &o.name]), game, outcome)
            })
        };
        pairs.iter().zip(exact).enumerate().map(play).collect()
    }

    fn exact_results(
        &self,
        players: &[Player],
        pairs: &[[usize; 2]],
        stop: &Stop,
    ) -> Result<Vec<Option<Match>>> {
        /// Each pair needs a number for every position, which is 78 MB on 4×4.
        const PAIRS_AT_ONCE: usize = 8;
        if self.games.is_some() || !self.openings.is_empty() || !Graph::fits(self.board) {
            return Ok(vec![None; pairs.len()]);
        }
        let graph = Graph::of(self.board)?;
        let policy = |player| policy_of(player, graph, stop, OnFault::Forfeit);
        let policies: Vec<_> = players.iter().map(policy).collect::<Result<_>>()?;
        let bar = (!graph.is_quick()).then(|| progress::bar("Comparing", pairs.len() as u64));
        let judge = |&[x, o]: &[usize; 2]| {
            let (Some(first), Some(second)) = (&policies[x], &policies[o]) else { return Ok(None) };
            let (chances, forfeits) =
                with_forfeits(BySeat([first.as_ref(), second.as_ref()]), graph)?;
            bar.iter().for_each(|bar| bar.inc(1));
            Ok(Some(Match::exact([&players[x].name, &players[o].name], chances, forfeits)))
        };
        let batches = pairs.chunks(PAIRS_AT_ONCE);
        batches.flat_map(|batch| parallel::map(batch, judge)).collect()
    }
}
