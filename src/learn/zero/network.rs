//! The policy and value network of `zero`, and the PUCT search that it guides.
//!
//! The network has an output for each cell, whose softmax is the policy, and one more, whose
//! `tanh` is the value for the player to move.

use std::sync::Arc;

use rand::seq::IndexedRandom;

use super::Zero;
use crate::game::{Board, Canonical, Cell, Position, Symmetry};
use crate::learn::dense::{favourites, softmax};
use crate::learn::{Learned, Tensors, highest};
use crate::nn::Network;
use crate::player::{Engine, Moves, Policy, Reason};
use crate::random::Rng;
use crate::search::{Budget, Evaluator, Leaf, Puct, Search, Searcher};

#[derive(Clone)]
pub struct ZeroNetwork {
    pub board: Board,
    pub hyper: Zero,
    pub network: Network,
}

impl ZeroNetwork {
    /// One of the ways in which the network may see a position.
    pub fn random_turn(&self, rng: &mut Rng) -> &'static Symmetry {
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

    /// The chances and the value without search or dice.
    fn at_a_glance(&self, position: &Position) -> (Vec<(Cell, f32)>, f32) {
        let (canonical, mut chances) = (Canonical::new(position, self.hyper.symmetry), Vec::new());
        let value =
            self.assess(position, (&canonical.position, |cell| canonical.cell(cell)), &mut chances);
        (chances, value)
    }
}

impl Policy for ZeroNetwork {
    fn board(&self) -> Option<Board> {
        Some(self.board)
    }

    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(favourites(&self.at_a_glance(position).0))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let (chances, value) = self.at_a_glance(position);
        let percent = 100.0 * highest(chances.iter().map(|&(_, chance)| chance));
        let after = |cell| {
            let next = position.play(cell);
            let value =
                next.outcome().map_or_else(|| -self.at_a_glance(&next).1, crate::learn::reward);
            (cell, f64::from(value))
        };
        let text = format!("the policy's favourite ({percent:.0}%); position worth {value:+.2}");
        Some(Reason { values: position.free().iter().map(after).collect(), ..Reason::new(text) })
    }
}

impl Learned for ZeroNetwork {
    fn tensors(&self) -> Tensors {
        Tensors::of_network(&self.network)
    }

    fn engine(self: Arc<Self>) -> Option<(Arc<dyn Engine>, Budget)> {
        let budget = Budget::simulations(self.hyper.simulations);
        Some((Arc::new(self.search(0.0)), budget))
    }
}

impl ZeroNetwork {
    /// The search that tries moves as the policy suggests, and scores leaves by the value.
    pub fn search(self: Arc<Self>, root_noise: f32) -> Search<Arc<Self>, Puct> {
        Search { evaluator: self, selection: Puct, sees_wins_in_one: true, root_noise }
    }
}

impl Evaluator for Arc<ZeroNetwork> {
    fn evaluate(&self, leaf: Leaf<'_>, priors: &mut Vec<(Cell, f32)>, rng: &mut Rng) -> f32 {
        let turn = self.random_turn(rng);
        let view = (&turn.position(leaf.position), |cell| turn.cell(cell));
        self.assess(leaf.position, view, priors)
    }
}
