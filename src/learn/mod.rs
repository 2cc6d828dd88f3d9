//! The learners. They see played games and the rules of the game, and nothing else.
//!
//! To add one, write a type that is a [`Learner`] and a [`BuiltInLearner`], describe it in an
//! [`Algorithm`], and list that in [`ALGORITHMS`]. What it has learned must be a `Policy`, and fit into
//! named arrays. [`textbook::menace`] shows every part in one file. A table with a new update needs only an
//! [`UpdateRule`](tabular::UpdateRule).

mod added_settings;
mod algorithm;
mod built_in;
mod checkpoint;
mod dense_model;
mod estimate;
mod explore;
mod hyperparameters;
mod learner;
mod mlp;
mod optimiser;
mod qtable;
mod textbook;
mod values;
mod worked_updates;
mod zero;

use serde::{Deserialize, Deserializer};

pub use added_settings::{former_values, with_former_values};
pub use algorithm::{Algorithm, Task};
pub use built_in::{BuiltInLearner, Learned, LearnerStats};
pub use dense_model::{DenseModel, Readout};
pub use estimate::{Chooser, Values};
pub use learner::{Learner, Role, SelfPlayLearner};
pub use worked_updates::WorkedUpdates;

use self::textbook::{dqn, menace, monte_carlo, q_learning, reinforce, sarsa, tabular, td};
use crate::game::Size;
use crate::wording::unknown;

/// Every learner that a run can name.
pub const ALGORITHMS: &[Algorithm] = &[
    mlp::MLP,
    qtable::QTABLE,
    zero::ZERO,
    tabular::algorithm::<q_learning::QLearning>(),
    tabular::algorithm::<sarsa::Sarsa>(),
    tabular::algorithm::<monte_carlo::MonteCarlo>(),
    tabular::algorithm::<td::Td>(),
    menace::MENACE,
    dqn::DQN,
    reinforce::REINFORCE,
];

/// The settings whose values suit one learner only, and would make a slow, bad run of another.
pub const STEP_SIZES: [&str; 2] = ["learning_rate", "updates"];

/// The learner for a run that names none.
pub fn default_algorithm(Task { board, meets_others }: Task) -> Algorithm {
    match board.size() {
        Size::Tiny if board.has_lines() => mlp::MLP,
        Size::Tiny | Size::Quick | Size::Slow => qtable::QTABLE,
        Size::Large if meets_others => mlp::MLP,
        Size::Large => zero::ZERO,
    }
}

/// An algorithm is stored as its name.
impl<'de> Deserialize<'de> for Algorithm {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let known: Vec<&str> = ALGORITHMS.iter().map(|algorithm| algorithm.name).collect();
        let found = ALGORITHMS.iter().find(|algorithm| algorithm.name == name).copied();
        found.ok_or_else(|| serde::de::Error::custom(unknown("learner", &name, &known)))
    }
}
