//! Where a run's games come from: play, or a recorded log.

use std::path::{Path, PathBuf};

use super::settings::RunSettings;
use crate::error::{Error, Result, usage};
use crate::formats::logs::LogReader;
use crate::game::{BySeat, Game, Mark, Position};
use crate::learn::{Learner, Role, Trainee, play_against};
use crate::player::Player;
use crate::progress;
use crate::random::Rng;
use crate::search::Stop;
use crate::spec::label_of;
use crate::wording::{Setting, counted};

/// What the game log calls the player in training.
const LEARNER: &str = "learner";

pub enum Source {
    /// The opponents in turn, `None` being the learner itself. Each gets two games,
    /// one in each seat.
    Play(Vec<Option<Player>>),
    Log(Box<Recording>),
}

/// Who played a training game.
pub struct Seating<'a> {
    /// The index of the opponent among the run's.
    pub opponent: usize,
    pub role: Role,
    pub names: BySeat<&'a str>,
}

impl Source {
    /// The source as it stands after `done` games. `players` has every opponent but `self`.
    pub fn open(settings: &RunSettings, players: &[Player], done: u64) -> Result<Self> {
        let Some(path) = &settings.from else {
            let find = |name: &String| {
                players
                    .iter()
                    .find(|player| player.name == *name || player.name == label_of(name))
                    .cloned()
            };
            return Ok(Self::Play(settings.opponents.iter().map(find).collect()));
        };
        let reader = LogReader::open(path, Some(settings.board), &settings.hints)?;
        let mut recording = Recording { reader, path: path.clone() };
        for _ in 0..done {
            recording.next_game()?;
        }
        Ok(Self::Log(Box::new(recording)))
    }

    /// Teaches the game with this index, which ends up in `game`. Says who played it, unless it
    /// comes from a log.
    pub fn teach(
        &mut self,
        trainee: &mut dyn Trainee,
        index: u64,
        game: &mut Game,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<Option<Seating<'_>>> {
        game.take_back_to(0);
        let opponents = match self {
            Self::Play(opponents) => opponents,
            Self::Log(recording) => {
                *game = recording.next_game()?;
                return learner(trainee)?.learn(game, Role::Observer, rng).map(|()| None);
            }
        };
        let turn = (index / 2 % opponents.len() as u64) as usize;
        let Some(player) = &opponents[turn] else {
            trainee.self_play(game, stop, rng)?;
            return Ok(Some(Seating {
                opponent: turn,
                role: Role::SelfPlay,
                names: BySeat([LEARNER; 2]),
            }));
        };
        let seat = Mark::BOTH[(index % 2) as usize];
        let opponent = |position: &Position, rng: &mut Rng| player.choose(position, stop, rng);
        play_against(learner(trainee)?, (seat, &opponent), game, rng)?;
        let names = BySeat::with(seat, LEARNER, player.name());
        Ok(Some(Seating { opponent: turn, role: Role::Seat(seat), names }))
    }
}

fn learner(trainee: &mut dyn Trainee) -> Result<&mut dyn Learner> {
    trainee.as_learner().ok_or_else(|| usage!("this learner learns by self-play alone"))
}

/// A log's legal games, over and over.
pub struct Recording {
    reader: LogReader,
    path: PathBuf,
}

impl Recording {
    fn next_game(&mut self) -> Result<Game> {
        for _pass in 0..2 {
            while let Some(logged) = self.reader.next_game()? {
                if let Ok(game) = logged.game {
                    return Ok(game);
                }
            }
            self.reader.rewind()?;
        }
        Err(nothing_to_learn(&self.path))
    }
}

/// The number of legal games in a log. The others are reported on standard error.
pub fn count_games(path: &Path, settings: &RunSettings) -> Result<u64> {
    if path.exists() && !path.is_file() {
        return Err(Error::file(
            path,
            "training reads a log more than once, so it must be a plain file",
        ));
    }
    let (mut legal, mut unfinished, mut illegal) = (0, 0, 0);
    LogReader::open(path, Some(settings.board), &settings.hints)?.read_aloud(|logged| {
        legal += u64::from(logged.game.is_ok());
        unfinished += u64::from(logged.game.is_ok() && logged.outcome().is_none());
        illegal += u64::from(logged.game.is_err());
    })?;
    if unfinished + illegal > 0 {
        let name = path.display();
        progress::note(format!(
            "{name}: {}, {unfinished} of them unfinished; {illegal} illegal, left out",
            counted(legal, "legal game")
        ));
    }
    if legal == 0 { Err(nothing_to_learn(path)) } else { Ok(legal) }
}

fn nothing_to_learn(path: &Path) -> Error {
    Error::file(path, format!("it has no legal game; is {} right?", Setting("board")))
}
