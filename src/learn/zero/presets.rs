//! The default hyperparameters of `zero`. [`Hyperparameters`](super::hyperparameters::Hyperparameters)
//! says what each means.

use crate::game::{Board, Size};
use crate::learn::hyperparameters::Schedule;
use crate::network::Inputs;

pub struct Preset {
    pub inputs: Inputs,
    /// Of each of the two hidden layers.
    pub hidden_width: usize,
    pub schedule: Schedule,
    pub steps_per_game: f64,
    pub replay_capacity: usize,
    pub simulations: u32,
    pub random_opening: usize,
    pub sampled_moves: usize,
    pub discount: f64,
    pub lambda: f64,
}

const TIC_TAC_TOE: Preset = Preset {
    inputs: Inputs::Lines,
    hidden_width: 64,
    schedule: Schedule { learning_rate: 0.002, half_life: 10_000, batch_size: 128 },
    steps_per_game: 0.5,
    replay_capacity: 10_000,
    simulations: 200,
    random_opening: 4,
    sampled_moves: 6,
    discount: 0.98,
    lambda: 0.7,
};

/// For the same kind of network on more positions.
const LARGER_BOARD: Preset =
    Preset { hidden_width: 128, steps_per_game: 1.0, replay_capacity: 100_000, ..TIC_TAC_TOE };

const CONNECT_FOUR: Preset = Preset {
    inputs: Inputs::Threats,
    hidden_width: 128,
    schedule: Schedule { learning_rate: 0.003, half_life: 5_000, batch_size: 256 },
    steps_per_game: 2.0,
    replay_capacity: 1_000_000,
    simulations: 150,
    random_opening: 12,
    sampled_moves: 3,
    discount: 0.99,
    lambda: 0.9,
};

const GOMOKU: Preset = Preset {
    inputs: Inputs::Patterns,
    hidden_width: 64,
    schedule: Schedule { learning_rate: 0.008, half_life: 1_000, batch_size: 256 },
    steps_per_game: 0.6,
    replay_capacity: 1_000_000,
    simulations: 100,
    random_opening: 6,
    sampled_moves: 6,
    discount: 0.99,
    lambda: 0.9,
};

/// For a large game that is not k in a row.
const OTHER_GAME: Preset = Preset {
    inputs: Inputs::Features,
    hidden_width: 128,
    schedule: Schedule { learning_rate: 0.003, half_life: 10_000, batch_size: 256 },
    steps_per_game: 2.0,
    replay_capacity: 1_000_000,
    simulations: 100,
    random_opening: 6,
    sampled_moves: 6,
    discount: 1.0,
    lambda: 0.9,
};

impl Preset {
    /// The one that suits a network with these `inputs`.
    pub fn for_inputs(inputs: Inputs, board: Board) -> Self {
        match inputs {
            Inputs::Patterns => GOMOKU,
            Inputs::Threats => CONNECT_FOUR,
            _ => {
                let usual = match board.size() {
                    Size::Tiny => TIC_TAC_TOE,
                    Size::Large if !board.has_lines() => OTHER_GAME,
                    _ => LARGER_BOARD,
                };
                Self { inputs: usual.inputs.or_features(board), ..usual }
            }
        }
    }
}
