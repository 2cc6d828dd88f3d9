//! The hyperparameters of `zero`, whose defaults depend on the board and on the network.

use crate::game::{Board, Graph};
use crate::learn::common::{self, Schedule};
use crate::network::{Inputs, Layout};
use crate::nn::Row;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Zero {
    /// The whole network, or with patterns its head.
    pub layout: Layout,
    pub schedule: Schedule,
    pub patterns: Option<Patterns>,
    pub discount: f32,

    pub steps_per_game: f64,
    replay: usize,
    pub simulations: u32,
    pub noise: f32,
    pub random_opening: usize,
    pub sampled_moves: usize,
    pub temperature: f64,
    pub lambda: f32,
}

/// What only the pattern network has.
#[derive(Clone, Copy)]
pub struct Patterns {
    pub forced_moves: bool,
    pub value_trust: f32,
}

impl Zero {
    pub fn new(board: Board, settings: &mut Settings<'_>) -> Self {
        let has_patterns = match settings.peek::<String>("inputs") {
            Some(name) => name.trim().eq_ignore_ascii_case("patterns"),
            None => !Graph::fits(board),
        };
        let dense = |width| Layout::new(board, Inputs::Lines, width, board.area() + 1);
        let (layout, updates, replay) = match board.area() {
            _ if has_patterns => {
                (Layout::new(board, Inputs::Patterns, 64, Row::WIDTH + 1), 0.6, 1_000_000)
            }
            ..=9 => (dense(64), 0.5, 10_000),
            _ => (dense(128), 1.0, 100_000),
        };
        let schedule = match has_patterns {
            true => Schedule { learning_rate: 0.008, half_life: 1000, batch: 256 },
            false => Schedule { learning_rate: 0.002, half_life: 10_000, batch: 128 },
        };
        let (discount, simulations, opening, lambda) =
            if has_patterns { (0.99, 100, 6, 0.9) } else { (0.98, 200, 4, 0.7) };

        let (schedule, mut layout) = (schedule.declare(settings), layout.declare(settings));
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
                lambda,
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

    pub fn follows_forced_moves(&self) -> bool {
        self.patterns.is_some_and(|own| own.forced_moves)
    }

    /// How many samples to keep. The pattern network outgrows its first games within seconds, so
    /// it keeps only the later half.
    pub fn replay_after(&self, samples_seen: u64) -> usize {
        let later_half = self.patterns.map(|_| 20_000 + samples_seen as usize / 2);
        self.replay.min(later_half.unwrap_or(usize::MAX))
    }
}
