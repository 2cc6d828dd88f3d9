//! Where a run's games come from: play, or a recorded log.

use std::path::{Path, PathBuf};

use super::settings::Settings;
use crate::error::{Error, Result, usage};
use crate::game::{BySeat, Cell, Game, Mark, Position};
use crate::import::log_reader::{LogReader, Notation};
use crate::learn::{Learner, Role, Trainee, play_against};
use crate::player::Player;
use crate::progress;
use crate::random::Rng;
use crate::search::Stop;

/// What the game log calls the player in training.
const LEARNER: &str = "learner";

pub enum Source {
    /// The opponents in turn, `None` being the learner itself. Each gets two games,
    /// one in each seat.
    Play(Vec<Option<Player>>),
    Log(Box<Recording>),
}

impl Source {
    /// The source as it stands after `done` games. `players` has every opponent but `self`.
    pub fn open(settings: &Settings, players: &[Player], done: u64) -> Result<Self> {
        let Some(path) = &settings.from else {
            let find = |name: &String| players.iter().find(|player| player.name == *name).cloned();
            return Ok(Self::Play(settings.opponents.iter().map(find).collect()));
        };
        let reader = LogReader::open(path, notation(settings))?;
        // Working out the numbering can take a whole pass, so later passes are told it.
        let notation = Notation { board: settings.board, first_cell: Some(reader.first_cell()) };
        let mut recording = Recording { reader, path: path.clone(), notation };
        for _ in 0..done {
            recording.next_moves()?;
        }
        Ok(Self::Log(Box::new(recording)))
    }

    /// Teaches the game with this index, which ends up in `game`. Returns the players' names, unless
    /// it comes from a log.
    pub fn teach(
        &mut self,
        trainee: &mut dyn Trainee,
        index: u64,
        game: &mut Game,
        stop: &Stop,
        rng: &mut Rng,
    ) -> Result<Option<BySeat<&str>>> {
        game.restart();
        let opponents = match self {
            Self::Play(opponents) => opponents,
            Self::Log(recording) => {
                recording.next_moves()?.into_iter().try_for_each(|cell| game.play(cell))?;
                return learner(trainee)?.learn(game, Role::Observer, rng).map(|()| None);
            }
        };
        let Some(player) = &opponents[(index / 2 % opponents.len() as u64) as usize] else {
            return trainee.self_play(game, stop, rng).map(|()| Some(BySeat([LEARNER; 2])));
        };
        let seat = Mark::BOTH[(index % 2) as usize];
        let opponent = |position: &Position, rng: &mut Rng| player.choose(position, stop, rng);
        play_against(learner(trainee)?, (seat, &opponent), game, rng)?;
        Ok(Some(BySeat::with(seat, LEARNER, player.name())))
    }
}

fn learner(trainee: &mut dyn Trainee) -> Result<&mut dyn Learner> {
    trainee.as_learner().ok_or_else(|| usage!("this learner learns by self-play alone"))
}

/// A log's legal games, over and over.
pub struct Recording {
    reader: LogReader,
    path: PathBuf,
    notation: Notation,
}

impl Recording {
    fn next_moves(&mut self) -> Result<Vec<Cell>> {
        for _pass in 0..2 {
            while let Some(game) = self.reader.next_game()? {
                if game.end.is_ok() {
                    return Ok(game.moves);
                }
            }
            self.reader = LogReader::open(&self.path, self.notation)?;
        }
        Err(nothing_to_learn(&self.path, self.notation))
    }
}

/// The number of legal games in a log. The others are reported on standard error.
pub fn count_games(path: &Path, settings: &Settings) -> Result<u64> {
    if path.exists() && !path.is_file() {
        return Err(Error::file(
            path,
            "training reads a log more than once, so it must be a plain file",
        ));
    }
    let mut reader = LogReader::open(path, notation(settings))?;
    let (mut legal, mut unfinished, mut illegal) = (0, 0, 0);
    while let Some(game) = reader.next_game()? {
        match game.end {
            Ok(end) => {
                (legal, unfinished) = (legal + 1, unfinished + u64::from(end.outcome().is_none()))
            }
            Err(why) => {
                illegal += 1;
                progress::note(format!("{}: line {}: {why}", path.display(), game.line));
            }
        }
    }
    if unfinished + illegal > 0 {
        let name = path.display();
        progress::note(format!(
            "{name}: {legal} legal games, {unfinished} of them unfinished; \
             {illegal} illegal, left out"
        ));
    }
    if legal == 0 { Err(nothing_to_learn(path, notation(settings))) } else { Ok(legal) }
}

fn notation(settings: &Settings) -> Notation {
    Notation { board: settings.board, first_cell: settings.first_cell }
}

fn nothing_to_learn(path: &Path, notation: Notation) -> Error {
    Error::file(
        path,
        format!("it has no legal game on {}; is the `board` setting right?", notation.board),
    )
}
