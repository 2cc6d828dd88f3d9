//! The dense network of `zero`, which belongs to one board.
//!
//! It has an output for each cell, whose softmax is the policy, and one more, whose `tanh` is the
//! value for the player to move.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::loss::{add_policy_loss, add_value_loss};
use super::model::{Architecture, Draw, ZeroModel};
use super::settings::Zero;
use crate::error::Result;
use crate::game::{Board, Canonical, Cell, Game, Position, Symmetry};
use crate::learn::dense::softmax;
use crate::network::tensors::Tensors;
use crate::nn::{Backprop, Network};
use crate::player::Engine;
use crate::random::Rng;
use crate::search::mcts::selection::Puct;
use crate::search::{Budget, Evaluator, Leaf, Mcts, SearchResult, Searcher, Stop};

impl ZeroModel<Network> {
    /// One of the ways in which the network may see a position.
    fn random_turn(&self, rng: &mut Rng) -> &'static Symmetry {
        let turns = self.board.symmetries();
        turns.choose(rng).filter(|_| self.hyper.symmetry).unwrap_or(&turns[0])
    }

    /// Lists the chance of each free cell and returns the value. The network sees `turned`, in
    /// which each cell of `position` lies at `place(cell)`.
    fn assess(
        &self,
        position: &Position,
        (turned, place): (&Position, impl Fn(Cell) -> Cell),
        chances: &mut Vec<(Cell, f32)>,
    ) -> f32 {
        let outputs = self.network.predict(&self.hyper.dense.inputs.active(turned));
        chances.extend(position.free().iter().map(|cell| (cell, outputs[place(cell).index()])));
        softmax(chances);
        libm::tanhf(outputs[self.board.area()])
    }

    /// The search that tries moves as the policy suggests, and scores leaves by the value.
    fn search(self: Arc<Self>, root_noise: f32) -> Mcts<Arc<Self>, Puct> {
        Mcts { evaluator: self, selection: Puct, sees_wins_in_one: true, root_noise }
    }
}

impl Evaluator for Arc<ZeroModel<Network>> {
    fn evaluate(&self, leaf: Leaf<'_>, priors: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32 {
        let turn = self.random_turn(rng);
        self.assess(leaf.position, (&turn.position(leaf.position), |cell| turn.cell(cell)), priors)
    }
}

impl Architecture for Network {
    const FITS_ANY_SIZE: bool = false;

    fn untrained(hyper: &Zero, board: Board, rng: &mut Rng) -> Self {
        Self::new(&hyper.dense.layer_sizes(board), rng)
    }

    fn from_tensors(hyper: &Zero, board: Board, tensors: Tensors) -> Result<Self, String> {
        tensors.into_network(&hyper.dense.layer_sizes(board))
    }

    fn tensors(&self) -> Tensors {
        Tensors::of_network(self)
    }

    fn raw_policy_and_value(
        model: &ZeroModel<Self>,
        position: &Position,
    ) -> (Vec<(Cell, f32)>, f32) {
        let (canonical, mut chances) = (Canonical::new(position, model.hyper.symmetry), Vec::new());
        let value = model.assess(
            position,
            (&canonical.position, |cell| canonical.cell(cell)),
            &mut chances,
        );
        (chances, value)
    }

    fn engine(model: Arc<ZeroModel<Self>>) -> Arc<dyn Engine> {
        Arc::new(model.search(0.0))
    }

    fn opening(model: &Arc<ZeroModel<Self>>, moves: usize, rng: &mut Rng) -> Result<Game> {
        let mut game = Game::new(model.board);
        while game.moves().len() < moves && game.outcome().is_none() {
            game.play(game.position().free().choose(rng))?;
        }
        Ok(game)
    }

    fn explorer(
        model: &Arc<ZeroModel<Self>>,
    ) -> impl FnMut(&Position, &Stop, &mut Rng) -> Result<SearchResult> {
        let search = Arc::clone(model).search(model.hyper.noise);
        move |position, stop, rng| {
            search.run(position, Budget::simulations(model.hyper.simulations), stop, rng)
        }
    }

    /// Shows each sample under a random symmetry.
    fn backprop(
        model: &ZeroModel<Self>,
    ) -> impl FnMut(&Self, Draw<'_, '_>, &mut Rng, &mut Self) -> f32 {
        let (dense, last) = (&model.hyper.dense, model.board.area());
        let mut backprop = Backprop::new(&model.network, dense.batch);
        move |network, draw, rng, gradient| {
            let show = |row| {
                let (sample, turn) = (draw(rng), model.random_turn(rng));
                let position = turn.position(&sample.position(model.board));
                backprop.set_input(row, &dense.inputs.active(&position));
                (sample, turn, position.free())
            };
            let batch: Vec<_> = (0..dense.batch).map(show).collect();
            let (outputs, mut errors) = backprop.forward(network);
            let mut loss = 0.0;
            for (row, (sample, turn, free)) in batch.into_iter().enumerate() {
                let mut logits: Vec<_> =
                    free.iter().map(|cell| (cell, outputs[[row, cell.index()]])).collect();
                let wanted = sample.policy.iter().map(|&(cell, share)| (turn.cell(cell), share));
                add_policy_loss(&mut loss, &mut logits, wanted);
                logits.iter().for_each(|&(cell, error)| errors[[row, cell.index()]] = error);
                errors[[row, last]] = add_value_loss(&mut loss, outputs[[row, last]], sample.value);
            }
            gradient.clone_from(backprop.backward(network));
            loss / dense.batch as f32
        }
    }
}
