//! A network with an output for each cell, and gradient descent on it.

use std::sync::Arc;

use ndarray::ArrayViewMut1;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::game::{Board, BySeat, Canonical, Cell, CellSet, Game, Position};
use crate::learn::algorithm::{Learned, LearnerStats};
use crate::learn::dense::{Dense, favourites, refuse_divergence, softmax, track_loss};
use crate::network::tensors::Tensors;
use crate::nn::{Adam, Backprop, Network, Weights};
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;

/// As a policy it plays the cells with the highest output.
#[derive(Clone)]
pub struct Net {
    pub board: Board,
    pub dense: Dense,
    symmetry: bool,
    /// Whether the outputs are the logits of a policy, and not values.
    is_policy: bool,
    pub network: Network,
}

/// A network's settings, before it has a board or weights.
pub struct NetPlan {
    pub dense: Dense,
    pub symmetry: bool,
    pub is_policy: bool,
}

impl NetPlan {
    pub fn start(&self, board: Board, rng: &mut Rng) -> Net {
        self.with(board, Network::new(&self.dense.layer_sizes(board), rng))
    }

    pub fn load(&self, board: Board, tensors: Tensors) -> Result<Net, String> {
        Ok(self.with(board, tensors.into_network(&self.dense.layer_sizes(board))?))
    }

    fn with(&self, board: Board, network: Network) -> Net {
        Net {
            board,
            dense: self.dense.clone(),
            symmetry: self.symmetry,
            is_policy: self.is_policy,
            network,
        }
    }
}

/// A position as checkpoints hold it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct NetState([CellSet; 2]);

impl NetState {
    /// The states that a game passed through before its end.
    pub fn all_of(game: &Game) -> Vec<Self> {
        game.steps().map(|(position, _)| Self(position.all_marks().0)).collect()
    }

    pub fn on(self, board: Board) -> Position {
        Position::from_parts(board, BySeat(self.0), None)
    }
}

/// The optimiser, and a running average of the loss.
#[derive(Serialize, Deserialize)]
pub struct Descent {
    optimiser: Adam,
    loss: Option<f32>,
}

impl Descent {
    pub fn new(net: &Net) -> Self {
        Self { optimiser: Adam::new(&net.network), loss: None }
    }

    pub fn steps(&self) -> u64 {
        self.optimiser.steps()
    }

    pub fn figures(&self, draw_reward: f32) -> LearnerStats {
        LearnerStats {
            loss: self.loss,
            updates: Some(self.steps()),
            positions_seen: None,
            draw_reward,
        }
    }
}

/// A number for each free cell, and one for the position as a whole.
pub struct Outputs {
    pub cells: Vec<(Cell, f32)>,
    /// Only a policy has this output, for its baseline.
    pub value: f32,
}

impl Net {
    pub fn outputs(&self, position: &Position) -> Outputs {
        let canonical = Canonical::new(position, self.symmetry);
        self.read(
            position,
            &canonical,
            &self.network.predict(&self.dense.inputs.active(&canonical.position)),
        )
    }

    /// One gradient step. For each sample, `loss` turns the outputs into the loss and its
    /// derivative by each of them.
    pub fn fit<S>(
        &mut self,
        descent: &mut Descent,
        samples: &[(NetState, S)],
        loss: impl Fn(&S, Outputs) -> (f32, Outputs),
    ) -> Result<()> {
        let mut backprop = Backprop::new(&self.network, samples.len());
        let positions = samples.iter().map(|(state, _)| state.on(self.board));
        let seen: Vec<_> = positions
            .map(|position| (position, Canonical::new(&position, self.symmetry)))
            .collect();
        for (row, (_, canonical)) in seen.iter().enumerate() {
            backprop.set_input(row, &self.dense.inputs.active(&canonical.position));
        }
        let ((outputs, mut errors), mut total) = (backprop.forward(&self.network), 0.0);
        for (row, ((_, sample), (position, canonical))) in samples.iter().zip(&seen).enumerate() {
            let outputs = outputs.row(row);
            let (loss, slopes) = loss(
                sample,
                self.read(position, canonical, outputs.as_slice().expect("a row is contiguous")),
            );
            self.write(&slopes, canonical, errors.row_mut(row));
            total += loss;
        }
        track_loss(&mut descent.loss, total / samples.len() as f32)?;
        let (rate, gradient) =
            (self.dense.rate_after(descent.steps()), backprop.backward(&self.network));
        descent.optimiser.step(&mut self.network, gradient, rate);
        Ok(())
    }

    /// A copy to judge or to save.
    pub fn model(&self) -> Result<Arc<dyn Learned>> {
        refuse_divergence(self.network.is_finite())?;
        Ok(Arc::new(self.clone()))
    }

    fn read(&self, position: &Position, canonical: &Canonical, raw: &[f32]) -> Outputs {
        let cells = position.free().iter().map(|cell| (cell, raw[canonical.cell(cell).index()]));
        Outputs {
            cells: cells.collect(),
            value: raw.get(self.board.area()).copied().unwrap_or(0.0),
        }
    }

    fn write(&self, slopes: &Outputs, canonical: &Canonical, mut errors: ArrayViewMut1<'_, f32>) {
        slopes
            .cells
            .iter()
            .for_each(|&(cell, slope)| errors[canonical.cell(cell).index()] += slope);
        errors.get_mut(self.board.area()).into_iter().for_each(|error| *error = slopes.value);
    }
}

impl Policy for Net {
    fn board(&self) -> Option<Board> {
        Some(self.board)
    }

    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(favourites(&self.outputs(position).cells))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let Outputs { mut cells, value } = self.outputs(position);
        let widened = |cells: &[(Cell, f32)]| {
            cells.iter().map(|&(cell, number)| (cell, number.into())).collect()
        };
        if !self.is_policy {
            return Some(Reason {
                values: widened(&cells),
                ..Reason::new("the best learned value")
            });
        }
        softmax(&mut cells);
        Some(Reason {
            chances: widened(&cells),
            ..Reason::new(format!("the policy's favourite; baseline {value:+.2}"))
        })
    }
}

impl Learned for Net {
    fn tensors(&self) -> Tensors {
        Tensors::of_network(&self.network)
    }
}
