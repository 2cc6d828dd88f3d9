//! Elo differences, from sampled games in both seats.

use rand::RngExt;
use serde::Serialize;

use super::matches::Match;
use super::matchup::Chances;
use super::sampling::{MatchTime, Sampler};
use crate::error::Result;
use crate::game::{BySeat, Game, Mark};
use crate::player::Player;
use crate::random::stream;
use crate::stats::elo;

/// One player's results against another, in both seats.
#[derive(Clone, Serialize)]
pub struct Duel {
    pub player: String,
    pub opponent: String,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub score: f64,
    pub score_interval: [f64; 2],
    /// Infinite after a clean sweep, and then `null` in JSON.
    pub elo: f64,
    pub elo_interval: [f64; 2],
}

impl Duel {
    /// From the match in which the player was X, and the one in which it was O, if both were sampled.
    pub fn of(matches: BySeat<&Match>) -> Option<Self> {
        let mut wins = 0;
        let mut losses = 0;
        let mut games = 0;
        let mut independent = 0;
        for seat in Mark::BOTH {
            let shares = matches[seat].chances;
            let sample = matches[seat].sampling.as_ref()?;
            let count = |winner| (shares.wins(winner) * sample.games as f64).round() as u64;
            wins += count(seat);
            losses += count(seat.other());
            games += sample.games;
            independent += sample.independent_games;
        }
        let draws = games - wins - losses;
        let counts = Chances { x_wins: wins as f64, draws: draws as f64, o_wins: losses as f64 };
        let score = counts.normalised().score(Mark::X);
        let score_interval = counts.normalised().score_interval(Mark::X, independent);
        let player = matches[Mark::X].x.clone();
        let opponent = matches[Mark::X].o.clone();
        let elo_interval = score_interval.map(elo);
        let elo = elo(score);
        Some(Self {
            player,
            opponent,
            games,
            wins,
            draws,
            losses,
            score,
            score_interval,
            elo,
            elo_interval,
        })
    }
}

/// A learner's strength in Elo points, counted from the start of its run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// The sum of its gains from each evaluation to the next.
    pub elo: f64,
    /// The half width of a 95% interval around that.
    pub margin: f64,
}

impl Rating {
    /// The rating of `player`, from games against an `earlier` self that had this one. An opponent
    /// that grows with the learner is never far too weak or too strong. `None` if a seat's games did
    /// not end in its `time`.
    pub(crate) fn after(
        self,
        earlier: &Player,
        player: &Player,
        sampler: Sampler<'_>,
        time: impl Fn() -> MatchTime,
    ) -> Result<Option<Self>> {
        let mut rng = stream(sampler.seed, u64::MAX);
        let opening = |_| Game::random_opening(sampler.board, rng.random_range(2..=4), &mut rng);
        let openings: Vec<Game> = (0..sampler.games).map(opening).collect();
        let sampler = Sampler { openings: &openings, ..sampler };
        let [as_x, as_o] =
            Mark::BOTH.map(|seat| sampler.tally_for(time(), BySeat::with(seat, player, earlier)));
        let Some(duel) = as_x?.zip(as_o?).and_then(|(as_x, as_o)| Duel::of(BySeat([&as_x, &as_o])))
        else {
            return Ok(None);
        };
        // One more game, drawn, keeps a clean sweep finite.
        let bounded = |score: f64| elo(score * duel.games as f64 / (duel.games + 1) as f64);
        let [low, high] = duel.score_interval.map(bounded);
        let margin = libm::hypot(self.margin, (high - low) / 2.0);
        Ok(Some(Self { elo: self.elo + bounded(duel.score), margin }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_points_in_four_are_191_elo() {
        let games = |x_wins, draws, o_wins| {
            Match::exact(["a", "b"], Chances { x_wins, draws, o_wins }, BySeat::default())
                .sampled(50, 50, 50)
        };
        let duel = Duel::of(BySeat([&games(0.9, 0.1, 0.0), &games(0.4, 0.1, 0.5)])).unwrap();
        assert_eq!([duel.wins, duel.draws, duel.losses], [70, 10, 20]);
        assert_eq!(duel.elo.round(), 191.0);
        // With 3.84 games added, the mean is 0.4815 and its standard error 0.0804.
        assert_eq!(duel.elo_interval.map(f64::round), [117.0, 263.0]);
    }
}
