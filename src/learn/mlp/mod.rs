//! Minimax Q-learning with a small network, and a second value that learns to set traps. The update
//! rules are in [`targets`](mod@targets).

mod q_network;
mod replay_buffer;
mod targets;

use rand::RngExt;

use self::q_network::{QNetwork, position_value};
use self::replay_buffer::{ReplayBuffer, StoredPosition, Successor};
use self::targets::{Targets, targets};
use super::algorithm::{Algorithm, Task};
use super::built_in::{BuiltInLearner, Learned, LearnerStats};
use super::checkpoint::{pack, unpack};
use super::dense_model::{DenseModel, Readout};
use super::estimate::{Chooser, Values};
use super::explore::{Explorer, least_explored};
use super::hyperparameters::{Schedule, discount, replay_capacity, symmetry, updates};
use super::learner::{Learner, Role};
use super::optimiser::{Optimiser, check_finite};
use crate::error::Result;
use crate::game::{Canonical, Cell, Game, Mark, Position, Size};
use crate::network::{Inputs, Layout, Tensors, dense};
use crate::nn::{Backprop, DenseNetwork, MatrixStep};
use crate::random::Rng;
use crate::settings::Settings;

/// The first games bring nearly all the news, so they earn more gradient steps than later ones:
/// this many times the `updates` setting more at first, fading over about `EARLY_GAMES`.
const EARLY_BOOST: f64 = 25.0;
const EARLY_GAMES: f64 = 1500.0;

pub const MLP: Algorithm = Algorithm {
    name: "mlp",
    about: "A small network of worst-case and average values",
    self_play_only: false,
    default_games: |_| 40_000,
    declare: |task, settings| {
        let hyper = Hyperparameters::declare(task, settings);
        Box::new(|rng| Ok(Box::new(Mlp::new(hyper, rng))))
    },
};

/// The defaults that depend on the board.
struct Preset {
    schedule: Schedule,
    hidden_widths: [usize; 2],
    steps_per_game: f64,
}

const TIC_TAC_TOE: Preset = Preset {
    schedule: Schedule {
        learning_rate: 0.005,
        half_life: 2_000,
        batch_size: 64,
        matrix_step: MatrixStep::Adam,
    },
    hidden_widths: [64, 64],
    steps_per_game: 0.08,
};

const LARGER_BOARD: Preset = Preset {
    schedule: Schedule {
        learning_rate: 0.002,
        half_life: 20_000,
        batch_size: 64,
        matrix_step: MatrixStep::Adam,
    },
    hidden_widths: [128, 128],
    steps_per_game: 0.5,
};

struct Hyperparameters {
    schedule: Schedule,
    layout: Layout,
    discount: f32,
    steps_per_game: f64,
    replay_capacity: usize,
    chooser: Chooser,
    explorer: Explorer,
}

impl Hyperparameters {
    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        let preset = if board.size() == Size::Tiny { TIC_TAC_TOE } else { LARGER_BOARD };
        let schedule = preset.schedule.declare(settings);
        let outputs = 2 * board.actions();
        let mut layout =
            Layout::new(board, Inputs::Lines.or_features(board), preset.hidden_widths, outputs)
                .declare(settings);
        let discount = discount(settings, 0.95);
        layout.symmetry = symmetry(settings, true);
        let steps_help = "Gradient steps for each game; the first games earn more";
        let margin = 0.3;
        let epsilon = 0.5;
        Self {
            schedule,
            layout,
            discount,
            steps_per_game: updates(settings, preset.steps_per_game, steps_help),
            replay_capacity: replay_capacity(settings, 200_000),
            chooser: Chooser::declare(settings, margin),
            explorer: Explorer::declare(settings, epsilon),
        }
    }
}

struct Mlp {
    hyper: Hyperparameters,
    q: QNetwork,
    optimiser: Optimiser<DenseNetwork>,
    backprop: Backprop,
    replay: ReplayBuffer,
    games: u64,
    /// Each game earns some gradient steps. These have not been taken yet.
    steps_owed: f64,
    positions_seen: u64,
}

impl Learner for Mlp {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let legal = position.legal();
        let canonical = self.hyper.layout.canonical(position);
        let coverage =
            |index, cell| (cell, self.replay.coverage_after(index, canonical.cell(cell)));
        if self.hyper.explorer.is_directed
            && let Some(index) = self.replay.find(&canonical.position)
            && !self.replay[index].coverage.is_complete()
            && let Some(cell) = least_explored(legal.iter().map(|cell| coverage(index, cell)), rng)
        {
            cell
        } else if rng.chance(self.hyper.explorer.epsilon.after(self.games)) {
            legal.choose(rng)
        } else {
            self.q.best_moves(position, &canonical).choose(rng)
        }
    }

    fn learn(&mut self, game: &Game, role: Role, rng: &mut Rng) -> Result<()> {
        self.store(game, role);
        let fading = 1.0 + self.games as f64 / EARLY_GAMES;
        self.steps_owed += self.hyper.steps_per_game * (1.0 + EARLY_BOOST / (fading * fading));
        self.games += 1;
        while self.steps_owed >= 1.0 {
            self.steps_owed -= 1.0;
            self.gradient_step(rng)?;
        }
        Ok(())
    }
}

impl Mlp {
    fn new(hyper: Hyperparameters, rng: &mut Rng) -> Self {
        let weights = dense::untrained(&hyper.layout, rng);
        Self {
            optimiser: Optimiser::new(&weights),
            backprop: Backprop::new(&weights, hyper.schedule.batch_size),
            q: QNetwork { layout: hyper.layout.clone(), chooser: hyper.chooser, weights },
            hyper,
            replay: ReplayBuffer::default(),
            games: 0,
            steps_owed: 0.0,
            positions_seen: 0,
        }
    }

    /// Puts a game's moves into the replay buffer, from last to first.
    fn store(&mut self, game: &Game, role: Role) {
        if self.replay.positions().len() >= self.hyper.replay_capacity {
            // The positions point at each other, so they all go. The network keeps what they taught.
            self.replay = ReplayBuffer::default();
        }
        let is_modelled = self.hyper.chooser.modelled_seats(role);
        let mut next = match game.outcome() {
            Some(outcome) => Successor::End(outcome),
            None => {
                Successor::Stored(self.find_or_add(&self.hyper.layout.canonical(game.position())))
            }
        };
        let mut next_mover = game.position().turn();
        let steps: Vec<_> = game.steps().collect();
        for (position, cell) in steps.into_iter().rev() {
            let mover = position.turn();
            if let Successor::Stored(index) = next
                && next_mover == mover
            {
                next = Successor::MovesAgain(index);
            }
            let canonical = self.hyper.layout.canonical(&position);
            let index = self.find_or_add(&canonical);
            self.replay.record(index, canonical.cell(cell), next, is_modelled[mover]);
            next = Successor::Stored(index);
            next_mover = mover;
        }
    }

    /// A position's index in the replay buffer.
    fn find_or_add(&mut self, canonical: &Canonical) -> u32 {
        let position = &canonical.position;
        if let Some(index) = self.replay.find(position) {
            return index;
        }
        // Of the moves that mirror each other in this position, one stands for all.
        let own_symmetries = self.hyper.layout.canonical(position);
        let legal = position.legal().iter().map(|cell| own_symmetries.cell(cell)).collect();
        let value = position_value(self.hyper.chooser, &self.q.outputs(canonical), legal);
        self.positions_seen += 1;
        self.replay.add(position, legal, value)
    }

    /// One step on the squared error of every move that has been tried in a batch of positions.
    fn gradient_step(&mut self, rng: &mut Rng) -> Result<()> {
        let Self { hyper, q, optimiser, backprop, replay, .. } = self;
        let Layout { board, inputs, .. } = hyper.layout;
        let mut batch = Vec::with_capacity(hyper.schedule.batch_size);
        for _ in 0..hyper.schedule.batch_size {
            let index = rng.random_range(0..replay.positions().len() as u32);
            batch.push((Position::unfinished(board, replay[index].key), index));
        }
        let gradient = dense::gradient(
            &q.weights,
            inputs,
            &batch,
            backprop,
            |&(ref position, index), outputs, errors, loss| {
                replay[index].value = position_value(hyper.chooser, outputs, replay[index].legal);
                write_errors(&replay[index], position.turn(), replay, hyper, outputs, errors);
                for error in &*errors {
                    *loss += error * error;
                }
            },
        );
        optimiser.step(&mut q.weights, gradient, hyper.schedule)
    }
}

/// For each move that has been tried in a position, writes how far its outputs are from their targets.
fn write_errors(
    position: &StoredPosition,
    mover: Mark,
    replay: &ReplayBuffer,
    hyper: &Hyperparameters,
    outputs: &[f32],
    errors: &mut [f32],
) {
    let board = hyper.layout.board;
    let safety_threshold = hyper.chooser.safety_threshold(position.value.worst_case);
    for tried in &position.tried {
        let Targets { worst_case, average } = targets(replay, tried.next, mover, hyper.discount);
        let worst_case_output = tried.cell.index();
        let average_output = board.actions() + tried.cell.index();
        if hyper.chooser.values != Values::Average {
            errors[worst_case_output] = outputs[worst_case_output] - worst_case;
        }
        // A small network has no room for the averages of unsafe moves, which it never consults.
        if let Some(average) = average.filter(|_| worst_case >= safety_threshold) {
            errors[average_output] = outputs[average_output] - average;
        }
    }
}

impl BuiltInLearner for Mlp {
    fn learned(&self) -> Result<Learned> {
        check_finite(&self.q.weights)?;
        let readout = Readout::TwoValues(self.q.chooser);
        Ok(Learned {
            dense: Some(DenseModel { layout: self.q.layout.clone(), readout }),
            ..Learned::new(self.q.clone(), dense::tensors(&self.q.weights))
        })
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.q.weights = dense::from_tensors(&self.hyper.layout, tensors)?;
        Ok(())
    }

    fn stats(&self) -> LearnerStats {
        LearnerStats { positions_seen: Some(self.positions_seen), ..self.optimiser.stats() }
    }

    fn save(&self) -> Vec<u8> {
        let Optimiser { adam, loss } = &self.optimiser;
        let progress = (adam, self.games, self.steps_owed, self.positions_seen, loss);
        pack(&(&self.q.weights, self.replay.positions(), progress))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        let (weights, positions, progress): (_, Vec<StoredPosition>, _) = unpack(saved)?;
        let Optimiser { adam, loss } = &mut self.optimiser;
        (*adam, self.games, self.steps_owed, self.positions_seen, *loss) = progress;
        self.q.weights = weights;
        self.replay = positions.into();
        Ok(())
    }
}
