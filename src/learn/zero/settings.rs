//! The hyperparameters of `zero`, whose defaults depend on the board and on the network.

use crate::game::Board;
use crate::game::graph::Graph;
use crate::learn::common::{declare_discount, declare_replay, declare_symmetry};
use crate::learn::dense::Dense;
use crate::network::inputs::Inputs;
use crate::nn::Row;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Zero {
    /// The whole network, or with patterns its head.
    pub(super) dense: Dense,
    pub(super) patterns: Option<Patterns>,
    pub(super) discount: f32,
    pub(super) symmetry: bool,
    pub(super) steps_per_game: f64,
    replay: usize,
    pub(super) simulations: u32,
    pub(super) noise: f32,
    pub(super) random_opening: usize,
    pub(super) sampled_moves: usize,
    pub(super) temperature: f64,
    pub(super) lambda: f32,
}

/// What only the pattern network has.
#[derive(Clone, Copy)]
pub struct Patterns {
    pub forced_moves: bool,
    pub value_trust: f32,
}

impl Zero {
    pub(super) fn new(board: Board, settings: &mut Settings<'_>) -> Self {
        let named = settings.peek::<String>("inputs");
        let has_patterns =
            named.map_or(!Graph::fits(board), |name| name.trim().eq_ignore_ascii_case("patterns"));
        let defaults =
            if has_patterns { Self::pattern_defaults() } else { Self::dense_defaults(board) };
        Self {
            dense: defaults.dense.declare(board, settings),
            discount: declare_discount(settings, if has_patterns { 0.99 } else { 0.98 }),
            // The pattern network cannot tell mirror images apart.
            symmetry: has_patterns || declare_symmetry(settings, true),
            steps_per_game: settings.within("updates", defaults.updates, 0.0..=1000.0, "Gradient steps for each game"),
            replay: declare_replay(settings, defaults.replay),
            simulations: settings.within("simulations", defaults.simulations, 1..=100_000, "Simulations for each move"),
            noise: settings.share("noise", 0.25, "The share of Dirichlet noise in the root's priors") as f32,
            random_opening: settings.within(
                "random_opening",
                defaults.random_opening,
                0..=225,
                "A training game opens with up to this many random moves",
            ),
            sampled_moves: settings.within(
                "sampled_moves",
                6,
                0..=225,
                "After those, this many moves are drawn by their visits; the rest are the best",
            ),
            temperature: settings.within(
                "temperature",
                1.0,
                0.05..=100.0,
                "Above 1 those draws are more even, and below 1 less",
            ),
            lambda: settings.share(
                "lambda",
                if has_patterns { 0.9 } else { 0.7 },
                "How far a value target follows the rest of the game (1) and not the search (0)",
            ) as f32,
            patterns: has_patterns.then(|| Patterns {
                forced_moves: settings.value(
                    "forced_moves",
                    true,
                    "With patterns: the search follows threats that must be blocked, to a proven win",
                ),
                value_trust: settings.within("value_trust", 8.0, 0.0..=40.0, "With patterns: how far a policy target follows the moves' values, and not only their visits") as f32,
            }),
        }
    }

    fn dense_defaults(board: Board) -> Defaults {
        let (width, updates, replay) =
            if board.area() <= 9 { (64, 0.5, 10_000) } else { (128, 1.0, 100_000) };
        let dense = Dense {
            learning_rate: 0.002,
            half_life: 10_000,
            batch: 128,
            inputs: Inputs::Lines,
            hidden: vec![width; 2],
            outputs: board.area() + 1,
        };
        Defaults { dense, updates, replay, simulations: 200, random_opening: 4 }
    }

    fn pattern_defaults() -> Defaults {
        let dense = Dense {
            learning_rate: 0.008,
            half_life: 1000,
            batch: 256,
            inputs: Inputs::Patterns,
            hidden: vec![64, 64],
            outputs: Row::WIDTH + 1,
        };
        Defaults { dense, updates: 0.6, replay: 1_000_000, simulations: 100, random_opening: 6 }
    }

    /// How many samples to keep. The pattern network outgrows its first games within seconds, so
    /// it keeps only the later half.
    pub(super) fn replay_after(&self, samples_seen: u64) -> usize {
        let later_half = self.patterns.map(|_| 20_000 + samples_seen as usize / 2);
        self.replay.min(later_half.unwrap_or(usize::MAX))
    }
}

/// The defaults that differ between the networks.
struct Defaults {
    dense: Dense,
    updates: f64,
    replay: usize,
    simulations: u32,
    random_opening: usize,
}
