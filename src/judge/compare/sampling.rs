//! Sampled games, for when exact answers are out of reach.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use rustc_hash::FxHashSet;
use web_time::Instant;

use super::matches::Match;
use super::matchup::Chances;
use crate::error::{Error, Result, usage};
use crate::game::{Board, BySeat, Game, Outcome, PlayedGame, Position};
use crate::judge::tabular_policy::OnFault;
use crate::parallel;
use crate::player::Player;
use crate::random::stream;
use crate::stop::Stop;
use crate::wording::count;

pub const MOST_SAMPLED: u64 = 100_000_000;

/// Sees each game that is sampled.
pub type Witness<'a> = &'a mut dyn FnMut(PlayedGame<'_>) -> Result<()>;

/// No game begins after a match's share of the time, and none goes on past its limit.
#[derive(Clone, Copy)]
pub struct MatchTime {
    pub share: Duration,
    pub at_most: Duration,
}

impl MatchTime {
    pub const ENDLESS: Self = Self { share: Duration::MAX, at_most: Duration::MAX };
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

    pub fn play(self, players: BySeat<&Player>, witness: Witness<'_>) -> Result<Match> {
        Ok(self.play_for(MatchTime::ENDLESS, players, witness)?.expect("there is time for a game"))
    }

    /// The games that end in time, if any do.
    pub fn tally_for(self, time: MatchTime, players: BySeat<&Player>) -> Result<Option<Match>> {
        self.play_for(time, players, &mut |_| Ok(()))
    }

    /// Plays in parallel, and shows each game to `witness` in an order that only the seed decides.
    fn play_for(
        self,
        time: MatchTime,
        players: BySeat<&Player>,
        witness: Witness<'_>,
    ) -> Result<Option<Match>> {
        let Self { board, games, seed, on_fault, openings, .. } = self;
        let started = Instant::now();
        let stop = &self.stop.or_after(time.at_most);
        // Searches are slow, so they report often. A program may keep state, so its games
        // never overlap.
        let at_once = match players.0 {
            both if both.iter().any(|player| player.is_program()) => 1,
            _ if time.share < Duration::MAX => parallel::current_num_threads(),
            both if both.iter().all(|player| player.policy().is_some()) => 4096,
            _ => 8 * parallel::current_num_threads(),
        };
        let play = |index: u64| -> Result<(Game, Outcome)> {
            let mut game = match openings.len() as u64 {
                0 => Game::new(board),
                count => openings[(index % count) as usize].clone(),
            };
            players.0.iter().for_each(|player| player.follow(game.moves()));
            let mut rng = stream(seed, index);
            let choose =
                |position: &Position| players[position.turn()].choose(position, stop, &mut rng);
            let outcome = match game.play_out(choose) {
                Err(Error::Failed(_)) if on_fault == OnFault::Forfeit => {
                    Outcome::Win(game.position().turn().other())
                }
                outcome => outcome?,
            };
            Ok((game, outcome))
        };
        let mut counts = Chances::default();
        let mut seen = FxHashSet::default();
        let mut forfeits = BySeat([0; 2]);
        let names = BySeat(players.0.map(Player::name));
        let mut played = 0;
        while played < games && !stop.is_requested() && started.elapsed() < time.share {
            let batch = parallel::map(played..games.min(played + at_once as u64), play);
            for game in batch.into_iter().take_while(|game| !matches!(game, Err(Error::Stopped))) {
                let (game, outcome) = game?;
                played += 1;
                counts.add(outcome, 1.0);
                seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(game.moves()));
                forfeits[game.position().turn()] += u64::from(game.outcome().is_none());
                witness(PlayedGame { names, game: &game, outcome })?;
            }
        }
        if played < games {
            self.stop.check()?;
        }
        let forfeits = BySeat(forfeits.0.map(|lost| lost as f64 / played as f64));
        // Our own dice make every game independent, if they are ever rolled.
        let is_varied = seen.len() > openings.len().max(1)
            && !players.0.iter().any(|player| player.is_program());
        let independent = if is_varied { played } else { seen.len() as u64 };
        let shares = Match::exact(names.0, counts.normalised(), forfeits);
        Ok((played > 0).then(|| shares.sampled(played, seen.len() as u64, independent)))
    }
}

/// Plays `x` against `o` so many times, on any board. The same seed gives the same games.
pub fn sample(x: &Player, o: &Player, board: Board, games: u64, seed: u64) -> Result<Match> {
    x.check_board(board).and(o.check_board(board))?;
    check_size(games)?;
    Sampler::new(board, games, seed, Stop::never()).play(BySeat([x, o]), &mut |_| Ok(()))
}

pub fn check_size(games: u64) -> Result<()> {
    match games {
        0 => Err(usage!("a sample needs at least one game")),
        1..=MOST_SAMPLED => Ok(()),
        _ => Err(usage!("a sample has at most {} games", count(MOST_SAMPLED))),
    }
}
