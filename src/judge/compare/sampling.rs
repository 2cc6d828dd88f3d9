//! Sampled games, for when exact answers are out of reach.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;

use super::matchup::Chances;
use crate::error::{Error, Result};
use crate::game::{Board, BySeat, Game, Mark, Outcome};
use crate::judge::tabulate::OnFault;
use crate::parallel;
use crate::player::Player;
use crate::random::stream;
use crate::search::Stop;

/// The normal quantile behind a 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// The results of some games between two players.
#[derive(Clone, Copy, Debug, Default)]
pub struct SampledGames {
    pub games: u64,
    /// The number of different move sequences. Few of them means that a large sample says little.
    pub distinct: u64,
    /// The share of each result.
    pub shares: Chances,
    /// The games that each seat lost by giving no legal move.
    pub forfeits: BySeat<u64>,
}

impl SampledGames {
    /// Wilson's 95% interval around one of the shares.
    pub fn interval(&self, share: f64) -> [f64; 2] {
        let games = self.games as f64;
        let middle = share + Z * Z / (2.0 * games);
        let spread = Z * (share * (1.0 - share) / games + (Z / (2.0 * games)).powi(2)).sqrt();
        let [low, high] = [middle - spread, middle + spread].map(|end| end / (1.0 + Z * Z / games));
        [low.clamp(0.0, share), high.clamp(share, 1.0)]
    }

    /// A 95% interval for a seat's score. As in Agresti and Coull's interval, it adds about two
    /// wins and two losses, so that a clean sweep does not look certain.
    pub fn score_interval(&self, seat: Mark) -> [f64; 2] {
        let (score, played) = (self.shares.score(seat), self.games as f64);
        let games = played + Z * Z;
        let mean = score * played / games;
        let decisive = ((1.0 - self.shares.draws) * played + Z * Z) / games;
        let spread = Z * ((decisive - mean * mean) / games).sqrt();
        [(mean - spread).clamp(-1.0, score), (mean + spread).clamp(score, 1.0)]
    }
}

/// How to sample the games of a pair.
#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub board: Board,
    pub games: u64,
    pub seed: u64,
    pub stop: &'a Stop,
    pub on_fault: OnFault,
    /// Games start from each of these in turn, or from the empty board if there are none.
    pub openings: &'a [Game],
}

impl<'a> Sampler<'a> {
    /// Games from the empty board, which a player's fault ends with an error.
    pub fn new(board: Board, games: u64, seed: u64, stop: &'a Stop) -> Self {
        Self { board, games, seed, stop, on_fault: OnFault::Fail, openings: &[] }
    }
}

impl Sampler<'_> {
    /// Plays in parallel, and shows each game to `witness` in an order that only the seed decides.
    pub fn play(
        self,
        players: BySeat<&Player>,
        mut witness: impl FnMut(&Game, Outcome) -> Result<()>,
    ) -> Result<SampledGames> {
        let Self { board, games, seed, stop, on_fault, openings } = self;
        // Searches are slow, so they report often. A program may keep state, so its games
        // never overlap.
        let at_once = match players.0 {
            both if both.iter().any(|player| player.is_program()) => 1,
            both if both.iter().all(|player| player.policy().is_some()) => 4096,
            _ => 8 * parallel::current_num_threads(),
        };
        let play = |index: u64| -> Result<(Game, Outcome)> {
            let opening = index
                .checked_rem(openings.len() as u64)
                .map(|turn| openings[turn as usize].clone());
            let (mut game, mut rng) =
                (opening.unwrap_or_else(|| Game::new(board)), stream(seed, index));
            let outcome = match game
                .play_out(|position| players[position.turn()].choose(position, stop, &mut rng))
            {
                Err(Error::Failed(_)) if on_fault == OnFault::Forfeit => {
                    Outcome::Win(game.position().turn().other())
                }
                outcome => outcome?,
            };
            Ok((game, outcome))
        };
        let (mut counts, mut seen) = (Chances::default(), FxHashSet::default());
        let mut forfeits = BySeat([0; 2]);
        for first in (0..games).step_by(at_once) {
            stop.check()?;
            for game in parallel::map(first..games.min(first + at_once as u64), play) {
                let (game, outcome) = game?;
                counts.add(outcome, 1.0);
                seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(game.moves()));
                forfeits[game.position().turn()] += u64::from(game.outcome().is_none());
                witness(&game, outcome)?;
            }
        }
        Ok(SampledGames {
            games,
            distinct: seen.len() as u64,
            shares: counts.normalised(),
            forfeits,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample_of(x_wins: f64, draws: f64, o_wins: f64) -> SampledGames {
        let shares = Chances { x_wins, draws, o_wins }.normalised();
        SampledGames { games: (x_wins + draws + o_wins) as u64, shares, ..SampledGames::default() }
    }

    #[test]
    fn wilson_intervals_match_the_tables() {
        let rounded =
            |share| sample_of(5.0, 0.0, 5.0).interval(share).map(|end| (end * 1e4).round());
        assert_eq!(rounded(0.5), [2366.0, 7634.0]);
        assert_eq!(rounded(0.0), [0.0, 2775.0]);
    }

    #[test]
    fn a_clean_sweep_is_not_certain() {
        let [low, high] = sample_of(20.0, 0.0, 0.0).score_interval(Mark::X);
        assert!((0.6..0.7).contains(&low) && high == 1.0, "{low} to {high}");
    }
}
