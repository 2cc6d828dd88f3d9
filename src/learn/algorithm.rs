//! What a built-in learner declares, so that runs can name, tune, save and resume it.

use std::sync::Arc;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use toml::Table;

use super::{LEARNERS, Role, Trainee, Working};
use crate::error::{Result, usage};
use crate::game::{Board, Game};
use crate::network::Tensors;
use crate::player::{Engine, Policy};
use crate::random::Rng;
use crate::search::Budget;
use crate::settings::{Declaration, Settings};
use crate::wording::unknown;

/// A way to learn. A value of the type holds its hyperparameters.
pub trait Algorithm: Sized {
    const NAME: &str;
    /// One line for the help.
    const ABOUT: &str;
    /// Set if it is no [`Learner`](super::Learner), and so can have no opponents.
    const SELF_PLAY_ONLY: bool = false;

    /// Declares each hyperparameter with its default, limits and help, and reads its value.
    fn declare(task: Task, settings: &mut Settings<'_>) -> Self;

    /// The length of a run that gives none.
    fn default_games(_board: Board) -> u64 {
        200_000
    }

    /// The untrained learner.
    fn start(self, board: Board, rng: &mut Rng) -> Result<Box<dyn Resumable>>;
}

/// What a learner's defaults may depend on.
#[derive(Clone, Copy)]
pub struct Task {
    pub board: Board,
    /// Whether it meets opponents or reads a log, and does not only play itself.
    pub meets_others: bool,
}

/// A built-in learner at work.
pub trait Resumable: Trainee {
    /// What has been learned so far. It plays its best and does not explore.
    fn model(&self) -> Result<Arc<dyn Learned>>;

    fn stats(&self) -> LearnerStats;

    /// Takes over what a model with these [`tensors`](Learned::tensors) has learned.
    fn start_from(&mut self, tensors: Tensors) -> Result<(), String>;

    /// Everything that [`restore`](Self::restore) needs to go on as if never stopped.
    fn save(&self) -> Vec<u8>;

    fn restore(&mut self, saved: &[u8]) -> Result<(), String>;

    /// Shows how it learns from a game, if that can be followed by hand. It is of no use afterwards.
    fn work_through(&mut self, _game: &Game, _role: Role) -> Option<Working> {
        None
    }
}

/// What training has made. A [`Model`](crate::Model) adds its board and its settings.
pub trait Learned: Policy {
    fn tensors(&self) -> Tensors;

    /// The search that it guides, if it can guide one, and the budget that it had in training.
    fn engine(&self) -> Option<(Arc<dyn Engine>, Budget)> {
        None
    }

    /// Whether its tensors also load for other boards with the same length of line.
    fn fits_any_size(&self) -> bool {
        false
    }
}

/// A learner's own account of its progress.
#[derive(Default)]
pub struct LearnerStats {
    /// A running average of a network's training loss.
    pub loss: Option<f32>,
    /// A network's gradient steps, or the changes to a table's entries.
    pub updates: Option<u64>,
    pub positions_seen: Option<u64>,
    /// What it is paid for a draw.
    pub draw_reward: f32,
}

/// An [`Algorithm`] as an entry of a list. It is stored as its name.
#[derive(Clone, Copy, Debug)]
pub struct LearnerKind {
    pub name: &'static str,
    pub about: &'static str,
    pub self_play_only: bool,
    pub declare: fn(Task, &mut Settings<'_>),
    pub default_games: fn(Board) -> u64,
    pub start: Start,
}

type Start = fn(Board, &Table, &mut Rng) -> Result<Box<dyn Resumable>>;

impl LearnerKind {
    /// Its hyperparameters, with their defaults on 3×3, or on 15×15 if only large boards have them.
    pub fn declarations(&self) -> Vec<Declaration> {
        let all = [Board::default(), Board::gomoku()].into_iter().flat_map(|board| {
            Settings::declared_by(|settings| {
                (self.declare)(Task { board, meets_others: true }, settings)
            })
        });
        all.unique_by(|declaration| declaration.key).collect()
    }

    /// The model with these recorded settings and [`tensors`](Learned::tensors).
    pub fn load(
        &self,
        board: Board,
        recorded: &Table,
        tensors: Tensors,
    ) -> Result<Arc<dyn Learned>, String> {
        let untrained = (self.start)(board, recorded, &mut Rng::new(0));
        let mut learner = untrained.map_err(|error| error.to_string())?;
        learner.start_from(tensors)?;
        learner.model().map_err(|error| error.to_string())
    }
    pub(super) const fn of<A: Algorithm + 'static>() -> Self {
        Self {
            name: A::NAME,
            about: A::ABOUT,
            self_play_only: A::SELF_PLAY_ONLY,
            declare: |task, settings| drop(A::declare(task, settings)),
            default_games: A::default_games,
            start: |board, recorded, rng| {
                let mut settings = Settings::recorded(recorded);
                let algorithm = A::declare(Task { board, meets_others: true }, &mut settings);
                settings.finish().map_err(|error| usage!("{error}"))?;
                algorithm.start(board, rng)
            },
        }
    }
}

impl PartialEq for LearnerKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Serialize for LearnerKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for LearnerKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let known: Vec<&str> = LEARNERS.iter().map(|kind| kind.name).collect();
        let kind = LEARNERS.iter().find(|kind| kind.name == name).copied();
        kind.ok_or_else(|| serde::de::Error::custom(unknown("learner", &name, &known)))
    }
}

/// Writes [`Resumable::save`] and [`Resumable::restore`] from one list of fields. Checkpoints hold
/// them by their places, so a released list must keep its order.
macro_rules! checkpoint_holds {
    ($($($field:ident).+),+) => {
        fn save(&self) -> Vec<u8> {
            $crate::learn::algorithm::pack(&($(&self.$($field).+),+))
        }

        fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
            ($(self.$($field).+),+) = $crate::learn::algorithm::unpack(saved)?;
            Ok(())
        }
    };
}
pub(crate) use checkpoint_holds;

pub fn pack(state: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(state).expect("plain data always serialises")
}

pub fn unpack<T: DeserializeOwned>(saved: &[u8]) -> Result<T, String> {
    rmp_serde::from_slice(saved).map_err(|error| error.to_string())
}

/// For tests: an algorithm with these settings, and its defaults for the rest.
#[cfg(test)]
pub(super) fn tuned<A: Algorithm>(settings: &str) -> A {
    let given: Table = settings.parse().unwrap();
    let mut settings = Settings::new(&given);
    let algorithm = A::declare(Task { board: Board::default(), meets_others: true }, &mut settings);
    settings.finish().map(|_| algorithm).unwrap()
}
