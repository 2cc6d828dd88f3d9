//! Where a run's games come from: play, or a recorded log.

use super::logs::cycle_games;
use super::setup::Setup;
use crate::error::{Result, usage};
use crate::game::{BySeat, Game, Mark, Outcome};
use crate::learn::{Role, SelfPlayLearner};
use crate::player::Player;
use crate::random::Rng;
use crate::stop::Stop;

/// What the game log calls the player in training.
pub const LEARNER: &str = "learner";

/// Gives the next game of a log, with its result if the moves or the log tell that.
type NextGame = Box<dyn FnMut() -> Result<(Game, Option<Outcome>)>>;

pub enum Source {
    /// The opponents in turn, `None` being the learner itself. Each gets two games,
    /// one in each seat.
    Play(Vec<Option<Player>>),
    Log(NextGame),
}

/// Who played a training game.
pub struct Seating<'a> {
    /// The index of the opponent among the run's.
    pub opponent: usize,
    pub role: Role,
    pub names: BySeat<&'a str>,
}

impl Source {
    pub fn open(Setup { settings, players }: &Setup) -> Result<Self> {
        if let Some(path) = &settings.from {
            return Ok(Self::Log(Box::new(cycle_games(path, settings.board, &settings.hints)?)));
        }
        let names = settings.scored_against();
        let find = |name| Some(players[names.iter().position(|other| *other == name)?].clone());
        Ok(Self::Play(settings.opponents.iter().map(|name| find(name.as_str())).collect()))
    }

    /// Passes over the games that a resumed run has learned from.
    pub fn skip(&mut self, games: u64) -> Result<()> {
        let Self::Log(next_game) = self else { return Ok(()) };
        (0..games).try_for_each(|_| next_game().map(drop))
    }

    /// Teaches the game with this index, which ends up in `game`. Says who played it, unless it
    /// comes from a log.
    pub fn teach(
        &mut self,
        learner: &mut dyn SelfPlayLearner,
        index: u64,
        game: &mut Game,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<Option<Seating<'_>>> {
        game.take_back_to(0);
        let opponents = match self {
            Self::Play(opponents) => opponents,
            Self::Log(next_game) => {
                let result;
                (*game, result) = next_game()?;
                return learner.fit_to_record(game, result, stop, rng).map(|()| None);
            }
        };
        let turn = (index / 2 % opponents.len() as u64) as usize;
        let Some(player) = &opponents[turn] else {
            learner.self_play(game, stop, rng)?;
            let names = BySeat([LEARNER; 2]);
            return Ok(Some(Seating { opponent: turn, role: Role::SelfPlay, names }));
        };
        let seat = Mark::BOTH[(index % 2) as usize];
        let learner =
            learner.as_learner().ok_or_else(|| usage!("this learner has no opponents"))?;
        // The learner sees the opponent's moves, and never the opponent.
        game.play_out(|position| match position.turn() == seat {
            true => Ok(learner.choose(position, rng)),
            false => player.choose(position, stop, rng),
        })?;
        learner.learn(game, Role::Seat(seat), rng)?;
        let names = BySeat::with(seat, LEARNER, player.name());
        Ok(Some(Seating { opponent: turn, role: Role::Seat(seat), names }))
    }
}
