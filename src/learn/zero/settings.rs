//! The hyperparameters of `zero`, whose defaults depend on the board and on the network.

use crate::game::{Board, Graph, LARGEST_AREA};
use crate::learn::common::{self, Schedule};
use crate::network::{Inputs, Layout};
use crate::nn::Vector;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Zero {
    /// The whole network, or with patterns its head.
    pub layout: Layout,
    pub schedule: Schedule,
    /// Without it, the search is a plain tree.
    pub graph_search: Option<GraphSearch>,
    pub discount: f32,

    pub steps_per_game: f64,
    pub replay: usize,
    pub simulations: u32,
    pub noise: f32,
    pub random_opening: usize,
    pub sampled_moves: usize,
    pub temperature: f64,
    pub lambda: f32,
}

/// What the networks for large boards have.
#[derive(Clone, Copy)]
pub struct GraphSearch {
    pub forced_moves: bool,
    pub value_trust: f32,
}

impl Zero {
    pub fn new(board: Board, settings: &mut Settings<'_>) -> Self {
        let named = settings.peek::<String>("inputs").and_then(|name| Inputs::named(&name));
        let inputs = named.unwrap_or(match board {
            _ if Graph::fits(board) => Inputs::Lines,
            _ if board.has_gravity() => Inputs::Threats,
            _ => Inputs::Patterns,
        });
        let has_patterns = inputs == Inputs::Patterns;
        settings.require(
            !(has_patterns && board.has_gravity()),
            "inputs",
            "cannot be `patterns` under gravity, since patterns show no height",
        );
        let dense = |inputs, width| Layout::new(board, inputs, width, board.area() + 1);
        let (layout, updates, replay) = match inputs {
            Inputs::Patterns => (Layout::new(board, inputs, 64, Vector::WIDTH + 1), 0.6, 1_000_000),
            Inputs::Threats => (dense(inputs, 128), 2.0, 1_000_000),
            _ if board.area() <= 9 => (dense(Inputs::Lines, 64), 0.5, 10_000),
            _ => (dense(Inputs::Lines, 128), 1.0, 100_000),
        };
        let schedule = match inputs {
            Inputs::Patterns => Schedule { learning_rate: 0.008, half_life: 1000, batch: 256 },
            Inputs::Threats => Schedule { learning_rate: 0.003, half_life: 5000, batch: 256 },
            _ => Schedule { learning_rate: 0.002, half_life: 10_000, batch: 128 },
        };
        let (discount, simulations, opening, sampled, lambda) = match inputs {
            Inputs::Patterns => (0.99, 100, 6, 6, 0.9),
            Inputs::Threats => (0.99, 150, 12, 3, 0.9),
            _ => (0.98, 200, 4, 6, 0.7),
        };
        let schedule = schedule.declare(settings);
        let mut layout = layout.declare(settings);
        let discount = common::discount(settings, discount);
        // The pattern network cannot tell mirror images apart.
        layout.symmetry = has_patterns || common::symmetry(settings, true);
        Self {
            layout,
            schedule,
            discount,
            steps_per_game: common::updates(settings, updates, "Gradient steps for each game"),
            replay: common::replay(settings, replay),
            simulations: settings.within("simulations", simulations, 1..=100_000, "Simulations for each move"),
            noise: settings.share("noise", 0.25, "The share of Dirichlet noise in the root's priors") as f32,
            random_opening: settings.within(
                "random_opening",
                opening,
                0..=LARGEST_AREA,
                "A training game opens with up to this many random moves",
            ),
            sampled_moves: settings.within(
                "sampled_moves", sampled,
                0..=LARGEST_AREA,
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
                lambda,
                "How far a value target follows the rest of the game (1) and not the search (0)",
            ) as f32,
            graph_search: matches!(inputs, Inputs::Patterns | Inputs::Threats).then(|| GraphSearch {
                forced_moves: settings.value(
                    "forced_moves",
                    true,
                    "With patterns or threats: the search follows threats that must be blocked, to a proven win",
                ),
                value_trust: settings.within("value_trust", 8.0, 0.0..=40.0, "With patterns or threats: how far a policy target follows the moves' values, and not only their visits") as f32,
            }),
        }
    }

    /// How many samples to keep. A network for large boards outgrows its first games within seconds,
    /// so it keeps only the later half.
    pub fn replay_after(&self, samples_seen: u64) -> usize {
        let later_half = self.graph_search.map(|_| 20_000 + samples_seen as usize / 2);
        self.replay.min(later_half.unwrap_or(usize::MAX))
    }
}
