//! How a run names, tunes and starts a built-in learner.

use itertools::Itertools;
use serde::{Serialize, Serializer};
use toml::Table;

use super::added_settings::with_former_values;
use super::built_in::{BuiltInLearner, Learned};
use crate::error::{Result, usage};
use crate::game::Board;
use crate::network::Tensors;
use crate::random::Rng;
use crate::settings::{Declaration, Settings};

#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    pub name: &'static str,
    /// One line for the help.
    pub about: &'static str,
    /// Whether it arranges its own games, and so can have no opponents.
    pub self_play_only: bool,
    /// The length of a run that gives none.
    pub default_games: fn(Board) -> u64,
    /// Declares each hyperparameter with its default, limits and help, and reads its value. Returns a
    /// function that starts a learner with those values.
    pub declare: fn(Task, &mut Settings<'_>) -> Start,
}

pub type Start = Box<dyn FnOnce(&mut Rng) -> Result<Box<dyn BuiltInLearner>>>;

/// What a learner's defaults may depend on.
#[derive(Clone, Copy)]
pub struct Task {
    pub board: Board,
    /// Whether it meets opponents or reads a log, and does not only play itself.
    pub meets_others: bool,
}

impl Algorithm {
    /// The untrained learner. `recorded` must have a value for each of its hyperparameters.
    pub fn start(
        &self,
        board: Board,
        recorded: &Table,
        rng: &mut Rng,
    ) -> Result<Box<dyn BuiltInLearner>> {
        let mut settings = Settings::recorded(recorded);
        let start = (self.declare)(Task { board, meets_others: true }, &mut settings);
        settings.finish().map_err(|error| usage!("{error}"))?;
        start(rng)
    }

    /// What a model file holds, as something that can play.
    pub fn load(
        &self,
        board: Board,
        recorded: &Table,
        tensors: Tensors,
    ) -> Result<Learned, String> {
        let untrained = self.start(board, &with_former_values(recorded), &mut Rng::new(0));
        let mut learner = untrained.map_err(|error| error.to_string())?;
        learner.start_from(tensors)?;
        learner.learned().map_err(|error| error.to_string())
    }

    /// Its hyperparameters, with their defaults on 3×3, or on 15×15 if only large boards have them.
    pub fn declarations(&self) -> Vec<Declaration> {
        let on = |board| {
            let task = Task { board, meets_others: true };
            Settings::declared_by(|settings| drop((self.declare)(task, settings)))
        };
        let all = [Board::default(), Board::gomoku()].into_iter().flat_map(on);
        all.unique_by(|declaration| declaration.key).collect()
    }
}

impl PartialEq for Algorithm {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Serialize for Algorithm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

/// For tests: the hyperparameters that `declare` gives on 3×3 with these settings.
#[cfg(test)]
pub(super) fn tuned<H>(declare: fn(Task, &mut Settings<'_>) -> H, given: &str) -> H {
    let given: Table = given.parse().unwrap();
    let mut settings = Settings::new(&given);
    let hyper = declare(Task { board: Board::default(), meets_others: true }, &mut settings);
    settings.finish().map(|_| hyper).unwrap()
}
