//! The default hyperparameters of `zero`. [`Hyperparameters`](super::hyperparameters::Hyperparameters)
//! says what each means.

use crate::game::{Board, Size};
use crate::learn::hyperparameters::Schedule;
use crate::network::Inputs;
use crate::nn::MatrixStep;

pub struct Preset {
    pub inputs: Inputs,
    pub hidden_widths: [usize; 2],
    pub schedule: Schedule,
    pub steps_per_game: f64,
    pub replay_capacity: usize,
    pub simulations: u32,
    pub c_puct: f64,
    pub random_opening: usize,
    pub sampled_moves: usize,
    pub discount: f64,
    pub lambda: f64,
    pub value_weight: f64,
    pub value_trust: f64,
}

const TIC_TAC_TOE: Preset = Preset {
    inputs: Inputs::Lines,
    hidden_widths: [64, 64],
    schedule: Schedule {
        learning_rate: 0.002,
        half_life: 10_000,
        batch_size: 128,
        matrix_step: MatrixStep::Adam,
    },
    steps_per_game: 0.5,
    replay_capacity: 10_000,
    simulations: 200,
    c_puct: 1.5,
    random_opening: 4,
    sampled_moves: 6,
    discount: 0.98,
    lambda: 0.7,
    value_weight: 1.0,
    value_trust: 0.0,
};

/// For the same kind of network on more positions.
const LARGER_BOARD: Preset = Preset {
    hidden_widths: [128, 128],
    steps_per_game: 1.0,
    replay_capacity: 100_000,
    ..TIC_TAC_TOE
};

/// With so few moves a search soon mends a poor policy, but not poor values. So those weigh more.
const CONNECT_FOUR: Preset = Preset {
    inputs: Inputs::Threats,
    hidden_widths: [256, 64],
    schedule: Schedule {
        learning_rate: 0.003,
        half_life: 12_000,
        batch_size: 256,
        matrix_step: MatrixStep::Adam,
    },
    steps_per_game: 1.0,
    replay_capacity: 1_000_000,
    simulations: 50,
    c_puct: 1.1,
    random_opening: 8,
    sampled_moves: 5,
    discount: 0.99,
    lambda: 0.9,
    value_weight: 5.0,
    value_trust: 6.0,
};

const GOMOKU: Preset = Preset {
    inputs: Inputs::Patterns,
    hidden_widths: [64, 64],
    schedule: Schedule {
        learning_rate: 0.006,
        half_life: 3_000,
        batch_size: 256,
        matrix_step: MatrixStep::Muon,
    },
    steps_per_game: 0.35,
    replay_capacity: 1_000_000,
    simulations: 60,
    c_puct: 1.1,
    random_opening: 6,
    sampled_moves: 6,
    discount: 0.99,
    lambda: 0.9,
    value_weight: 1.0,
    value_trust: 8.0,
};

/// For a large game that is not k in a row. Many games of short searches teach more than few of long ones.
const OTHER_GAME: Preset = Preset {
    inputs: Inputs::Features,
    hidden_widths: [128, 128],
    schedule: Schedule {
        learning_rate: 0.002,
        half_life: 10_000,
        batch_size: 256,
        matrix_step: MatrixStep::Adam,
    },
    steps_per_game: 1.0,
    replay_capacity: 1_000_000,
    simulations: 32,
    c_puct: 1.5,
    random_opening: 6,
    sampled_moves: 10,
    discount: 1.0,
    lambda: 0.9,
    value_weight: 1.0,
    value_trust: 5.0,
};

/// Where a network sees only the marks, its first layer must find the features itself. Its values are then
/// rougher, so their targets follow the result more.
const WITHOUT_FEATURES: Preset = Preset { hidden_widths: [256, 128], lambda: 0.95, ..OTHER_GAME };

impl Preset {
    /// The one that suits a network with these `inputs`.
    pub fn for_inputs(inputs: Inputs, board: Board) -> Self {
        match inputs {
            Inputs::Patterns => GOMOKU,
            Inputs::Threats => CONNECT_FOUR,
            _ => {
                let usual = match board.size() {
                    Size::Tiny => TIC_TAC_TOE,
                    Size::Large if inputs == Inputs::Features && board.has_own_features() => {
                        OTHER_GAME
                    }
                    Size::Large if !board.has_lines() => WITHOUT_FEATURES,
                    _ => LARGER_BOARD,
                };
                Self { inputs: usual.inputs.or_features(board), ..usual }
            }
        }
    }
}
