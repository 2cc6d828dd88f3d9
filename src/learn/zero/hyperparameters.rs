//! The hyperparameters of `zero`. Their defaults depend on the board, and are in [`presets`](super::presets).

use super::presets::Preset;
use crate::game::{Board, LARGEST_AREA};
use crate::learn::hyperparameters::{Schedule, discount, replay_capacity, symmetry, updates};
use crate::network::{Inputs, Layout, PatternNetwork};
use crate::nn::MatrixStep;
use crate::search::Tactics;
use crate::settings::{Choice, Settings};

/// The least that a growing replay window holds, in samples.
const FIRST_REPLAY_WINDOW: usize = 20_000;

/// About the first thousand games of gomoku.
const SAMPLES_WITH_THREAT_SEARCH: u64 = 30_000;

const FORCED_MOVES_BY_DEFAULT: bool = true;

const OPTIMISERS: &[Choice<MatrixStep>] = &[
    ("muon", MatrixStep::Muon, "Muon for the matrices of weights, and Adam for the rest"),
    ("adam", MatrixStep::Adam, "Adam for all"),
];

#[derive(Clone)]
pub struct Hyperparameters {
    pub layout: Layout,
    pub schedule: Schedule,
    /// γ, what a result is worth one move earlier.
    pub discount: f32,
    /// The gradient steps that each game earns.
    pub steps_per_game: f64,
    /// The most samples that the replay buffer holds.
    pub replay_capacity: usize,
    /// For each move.
    pub simulations: u32,
    /// The search's exploration constant.
    pub c_puct: f32,
    /// The share of Dirichlet noise in the root's priors.
    pub root_noise: f32,
    /// The most random moves with which a game opens.
    pub random_opening: usize,
    /// After the opening, this many moves are drawn from the policy target. The rest are the most visited.
    pub sampled_moves: usize,
    /// τ: those draws are in proportion to the policy to the power 1 / τ.
    pub temperature: f64,
    /// λ: at 1 a value target is the game's result, and at 0 the search's value.
    pub lambda: f32,
    /// That of the value's error in the loss, where the policy's has 1.
    pub value_weight: f32,
    /// For the policy target. See [`SearchResult::move_weights`](crate::search::SearchResult::move_weights).
    pub value_trust: f32,
    /// Set if the inputs are patterns or threats, as on large boards. Without it, the search is a tree.
    pub graph_search: Option<GraphSearch>,
    /// Whether it plays by a moving average of its weights.
    pub averages_weights: bool,
    /// Whether it keeps only about the later half of its games, since it soon outgrows the first.
    has_a_growing_window: bool,
}

#[derive(Clone, Copy)]
pub struct GraphSearch {
    /// Whether it searches for forced wins and blocks.
    forced_moves: bool,
    /// Self-play searches for wins by threes until it has yielded this many samples.
    samples_with_threat_search: u64,
}

impl Hyperparameters {
    pub fn declare(board: Board, settings: &mut Settings<'_>) -> Self {
        let preset = Preset::for_inputs(chosen_inputs(board, settings), board);
        let has_patterns = preset.inputs == Inputs::Patterns;
        let outputs = if has_patterns { PatternNetwork::HEAD_OUTPUTS } else { board.actions() + 1 };

        let mut schedule = preset.schedule.declare(settings);
        if has_patterns {
            let help = "With patterns: the rule of a gradient step";
            schedule.matrix_step =
                settings.choice("optimiser", schedule.matrix_step, OPTIMISERS, help);
        }
        let mut usual_layout = Layout::new(board, preset.inputs, preset.hidden_widths, outputs);
        // With it, self-play that is shown no forced wins does not learn to attack.
        usual_layout.max_pooling =
            has_patterns && settings.peek("forced_moves").unwrap_or(FORCED_MOVES_BY_DEFAULT);
        let mut layout = usual_layout.declare(settings);
        let discount = discount(settings, preset.discount);
        // The pattern network cannot tell mirror images apart.
        layout.symmetry = has_patterns || symmetry(settings, true);
        let steps_per_game =
            updates(settings, preset.steps_per_game, "Gradient steps for each game");
        let replay_capacity = replay_capacity(settings, preset.replay_capacity);

        let help = "Simulations for each move";
        let simulations = settings.within("simulations", preset.simulations, 1..=100_000, help);

        let help =
            "The search's exploration constant: the weight of a move's prior against its value";
        let c_puct = settings.within("c_puct", preset.c_puct, 0.0..=100.0, help) as f32;

        let help = "The share of Dirichlet noise in the root's priors";
        let root_noise = settings.share("noise", 0.25, help) as f32;

        let help = "A training game opens with up to this many random moves";
        let random_opening =
            settings.within("random_opening", preset.random_opening, 0..=LARGEST_AREA, help);

        let help = "After those, this many moves are drawn from the policy target; the rest are the most visited";
        let sampled_moves =
            settings.within("sampled_moves", preset.sampled_moves, 0..=LARGEST_AREA, help);

        let help = "Above 1 those draws are more even, and below 1 less";
        let temperature = settings.within("temperature", 1.0, 0.05..=100.0, help);

        let help = "How far a value target follows the rest of the game (1) and not the search (0)";
        let lambda = settings.share("lambda", preset.lambda, help) as f32;

        let help = "How much the value's error counts in the loss, where the policy's counts once";
        let value_weight =
            settings.within("value_weight", preset.value_weight, 0.0..=100.0, help) as f32;

        let searches_a_graph = matches!(preset.inputs, Inputs::Patterns | Inputs::Threats);
        let is_for_large_boards = searches_a_graph || !board.has_lines() && !board.is_small();
        let graph_search =
            searches_a_graph.then(|| GraphSearch::declare(board, has_patterns, settings));

        let help = "On a large game: how far a policy target follows the moves' values, and not only \
                    their visits";
        let value_trust = match is_for_large_boards {
            true => settings.within("value_trust", preset.value_trust, 0.0..=40.0, help) as f32,
            false => 0.0,
        };
        Self {
            layout,
            schedule,
            discount,
            steps_per_game,
            replay_capacity,
            simulations,
            c_puct,
            root_noise,
            random_opening,
            sampled_moves,
            temperature,
            lambda,
            value_weight,
            averages_weights: is_for_large_boards,
            has_a_growing_window: is_for_large_boards,
            value_trust,
            graph_search,
        }
    }

    /// How many samples of self-play to keep.
    pub fn replay_window(&self, samples_seen: u64) -> usize {
        match self.has_a_growing_window {
            true => self.replay_capacity.min(FIRST_REPLAY_WINDOW + samples_seen as usize / 2),
            false => self.replay_capacity,
        }
    }
}

/// The `inputs` setting decides the other defaults, so it is read before it is declared.
fn chosen_inputs(board: Board, settings: &mut Settings<'_>) -> Inputs {
    let named = settings.peek::<String>("inputs").and_then(|name| Inputs::named(&name));
    let inputs = named.unwrap_or(match board {
        _ if !board.has_lines() => Inputs::Features,
        // Few enough positions to list them all.
        _ if board.is_small() => Inputs::Lines,
        _ if board.has_gravity() => Inputs::Threats,
        _ => Inputs::Patterns,
    });
    if inputs == Inputs::Patterns && board.has_gravity() {
        settings
            .refuse("inputs", "cannot be `patterns` under gravity, since patterns show no height");
    }
    // The layout will refuse any that do not fit the game.
    if inputs.fit(board).is_ok() { inputs } else { Inputs::Lines.or_features(board) }
}

impl GraphSearch {
    fn declare(board: Board, has_patterns: bool, settings: &mut Settings<'_>) -> Self {
        let help = "With patterns or threats: the search follows threats that must be blocked, to a \
                    proven win";
        let forced_moves = settings.value("forced_moves", FORCED_MOVES_BY_DEFAULT, help);
        let help = "With patterns: all of self-play searches for wins by threes, and not at most its first games";
        let threat_search = !has_patterns || settings.value("threat_search", false, help);
        let samples_with_threat_search = match board.k() {
            _ if threat_search => u64::MAX,
            // Here they prove so many positions lost that the network never learns which defence is hardest.
            ..=4 => 0,
            _ => SAMPLES_WITH_THREAT_SEARCH,
        };
        Self { forced_moves, samples_with_threat_search }
    }

    pub fn tactics_in_play(self) -> Tactics {
        if self.forced_moves { Tactics::WinsByThrees } else { Tactics::WinsInOne }
    }

    /// Searches by threes take half the time of a short search, and twice the games teach more. But an
    /// untrained network needs them to learn to attack, or it may only ever draw with itself.
    pub fn tactics_in_self_play(self, samples_seen: u64) -> Tactics {
        if self.forced_moves && samples_seen >= self.samples_with_threat_search {
            Tactics::ForcedMoves
        } else {
            self.tactics_in_play()
        }
    }
}
