//! The settings that decide how a learner learns. Each is a flag and a config key.

use clap::{ArgAction, ValueEnum};
use serde::{Deserialize, Serialize};

use crate::nn::Network;

const MOST_PARAMETERS: usize = 5_000_000;
const MOST_HIDDEN_LAYERS: usize = 8;
const WIDEST_LAYER: usize = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
// A model file from before a setting existed takes its base value.
#[serde(default = "Tuning::base")]
#[command(next_help_heading = "Learning (the defaults suit the learner and the board)")]
pub struct Tuning {
    /// Step size of the table's update, or Adam's first step size for a network
    #[arg(long, value_name = "RATE")]
    pub learning_rate: f64,

    /// What a result is worth one move earlier; below 1, wins come early and losses late
    #[arg(long, value_name = "FACTOR")]
    pub discount: f64,

    /// qtable, mlp: how to pick moves in training
    #[arg(long, ignore_case = true)]
    pub exploration: Exploration,

    /// qtable, mlp: the chance of a random move in training
    #[arg(long, value_name = "CHANCE")]
    pub epsilon: f64,

    /// Treat rotations and reflections of a position as one
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_name = "BOOL", value_parser = clap::builder::BoolishValueParser::new())]
    pub symmetry: bool,

    /// qtable, mlp: which values to learn and play by
    #[arg(long, ignore_case = true)]
    pub values: Values,

    /// qtable, mlp: a worst-case value this close to the best draw counts as safe
    #[arg(long, value_name = "VALUE")]
    pub margin: f64,

    /// mlp, zero: widths of the hidden layers, such as 64,64
    #[arg(long, value_name = "WIDTHS", value_delimiter = ',')]
    pub hidden: Vec<usize>,

    /// mlp, zero: how the network sees a position
    #[arg(long, ignore_case = true)]
    pub inputs: Inputs,

    /// mlp, zero: positions in each gradient step
    #[arg(long, value_name = "N")]
    pub batch: usize,

    /// For each game, a network's gradient steps (mlp takes more early on) or the positions that
    /// the table replays
    #[arg(long, value_name = "N")]
    pub updates: f64,

    /// mlp, zero: the number of gradient steps after which the learning rate has halved
    #[arg(long, value_name = "STEPS")]
    pub half_life: u64,

    /// mlp, zero: the most positions to remember for replay
    #[arg(long, value_name = "N")]
    pub replay: usize,

    /// zero: simulations for each move in training
    #[arg(long, value_name = "N")]
    pub simulations: u32,

    /// zero: the share of Dirichlet noise in the priors at the root
    #[arg(long, value_name = "SHARE")]
    pub noise: f64,

    /// zero: a training game opens with up to this many random moves
    #[arg(long, value_name = "N")]
    pub random_opening: usize,

    /// zero: after those, this many moves are drawn at random by their visits; the
    /// rest are the best
    #[arg(long, value_name = "N")]
    pub sampled_moves: usize,

    /// zero: above 1 those draws are more even, and below 1 less
    #[arg(long, value_name = "T")]
    pub temperature: f64,

    /// zero: how far a value target follows the rest of the game (1) and not the search (0)
    #[arg(long, value_name = "SHARE")]
    pub lambda: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Exploration {
    /// Head for positions not yet learned, and play epsilon-greedily once there are none
    Directed,
    /// Epsilon-greedy alone, as in the textbook
    Epsilon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Values {
    /// The best average among the moves that are safe in the worst case
    Both,
    /// The worst case alone: plays like minimax, and sets no traps
    WorstCase,
    /// The average return alone: textbook Q-learning
    Average,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Inputs {
    /// Whose mark is in each cell
    Cells,
    /// The cells, and the number of marks in each line that one player alone has entered
    Lines,
}

/// A setting that cannot be used.
pub struct Flaw {
    pub key: &'static str,
    /// Reads on from the key: "must be above 0".
    pub problem: String,
}

impl Flaw {
    /// A flaw in `key`, unless it is `sound`.
    pub fn unless(sound: bool, key: &'static str, problem: impl Into<String>) -> Result<(), Self> {
        if sound { Ok(()) } else { Err(Self { key, problem: problem.into() }) }
    }

    pub fn unless_within<T>(key: &'static str, value: T, low: T, high: T) -> Result<(), Self>
    where
        T: PartialOrd + std::fmt::Display,
    {
        let problem = format!("must be from {low} to {high}, not {value}");
        Self::unless(low <= value && value <= high, key, problem)
    }
}

impl Tuning {
    /// What each learner's defaults start from.
    pub(super) fn base() -> Self {
        Self {
            learning_rate: 0.005,
            discount: 0.95,
            exploration: Exploration::Directed,
            epsilon: 0.5,
            symmetry: true,
            values: Values::Both,
            margin: 0.3,
            hidden: vec![64, 64],
            inputs: Inputs::Lines,
            batch: 64,
            updates: 0.08,
            half_life: 2000,
            replay: 200_000,
            simulations: 200,
            noise: 0.25,
            random_opening: 4,
            sampled_moves: 6,
            temperature: 1.0,
            lambda: 0.7,
        }
    }

    pub(super) fn check(&self) -> Result<(), Flaw> {
        let rate = self.learning_rate;
        Flaw::unless(
            rate > 0.0 && rate.is_finite(),
            "learning_rate",
            format!("must be above 0, not {rate}"),
        )?;
        Flaw::unless_within("discount", self.discount, 0.0, 1.0)?;
        Flaw::unless_within("epsilon", self.epsilon, 0.0, 1.0)?;
        Flaw::unless_within("margin", self.margin, 0.0, 1.0)?;
        Flaw::unless_within("batch", self.batch, 1, 4096)?;
        Flaw::unless_within("updates", self.updates, 0.0, 1000.0)?;
        Flaw::unless_within("half_life", self.half_life, 1, i64::MAX as u64)?;
        Flaw::unless_within("replay", self.replay, 1, 5_000_000)?;
        Flaw::unless_within("simulations", self.simulations, 1, 100_000)?;
        Flaw::unless_within("noise", self.noise, 0.0, 1.0)?;
        Flaw::unless_within("random_opening", self.random_opening, 0, 225)?;
        Flaw::unless_within("sampled_moves", self.sampled_moves, 0, 225)?;
        Flaw::unless_within("temperature", self.temperature, 0.05, 100.0)?;
        Flaw::unless_within("lambda", self.lambda, 0.0, 1.0)?;
        let few_layers = self.hidden.len() <= MOST_HIDDEN_LAYERS;
        Flaw::unless(few_layers, "hidden", format!("takes at most {MOST_HIDDEN_LAYERS} layers"))?;
        self.hidden
            .iter()
            .try_for_each(|&width| Flaw::unless_within("hidden", width, 1, WIDEST_LAYER))
    }

    pub(super) fn check_network(&self, sizes: &[usize]) -> Result<(), Flaw> {
        let count = Network::parameter_count(sizes);
        let problem = format!("gives {count} parameters, and the limit is {MOST_PARAMETERS}");
        Flaw::unless(count <= MOST_PARAMETERS, "hidden", problem)
    }

    /// A network's layer sizes from input to output.
    pub(super) fn layer_sizes(&self, board: crate::game::Board, outputs: usize) -> Vec<usize> {
        [&[self.inputs.size(board)], &self.hidden[..], &[outputs]].concat()
    }

    /// A network's learning rate after some gradient steps. It does not depend on the length of
    /// the run, so that extending a run gives the same result as a longer one.
    pub(super) fn rate_after(&self, steps: u64) -> f32 {
        (self.learning_rate / (1.0 + steps as f64 / self.half_life as f64)) as f32
    }
}
