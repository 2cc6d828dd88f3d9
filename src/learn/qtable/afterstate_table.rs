//! The values of `qtable`, and how it plays by them.

use super::afterstates::Afterstates;
use crate::game::{Cell, Position};
use crate::learn::estimate::{Chooser, Estimate};
use crate::network::Tensors;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;

#[derive(Clone)]
pub struct AfterstateTable<A> {
    pub afterstates: A,
    /// For each row.
    pub estimates: Vec<Estimate>,
    chooser: Chooser,
}

impl<A: Afterstates> AfterstateTable<A> {
    pub fn new(afterstates: A, chooser: Chooser) -> Self {
        Self { estimates: vec![Estimate::default(); afterstates.len()], afterstates, chooser }
    }

    /// What the move that led to this position is worth to its maker.
    #[inline]
    pub fn estimate(&self, afterstate: A::Id) -> Estimate {
        self.estimates[self.afterstates.row(afterstate)]
    }

    pub fn estimates_of_moves(&self, id: A::Id) -> impl Iterator<Item = (Cell, Estimate)> + Clone {
        self.afterstates.moves(id).map(|(cell, child)| (cell, self.estimate(child)))
    }

    /// What a position is worth to the player to move.
    pub fn value(&self, id: A::Id) -> Estimate {
        self.chooser.value(self.afterstates.children(id).map(|child| self.estimate(child)))
    }

    /// One of the best moves, at random.
    pub fn greedy_move(&self, id: A::Id, rng: &mut Rng) -> Cell {
        let estimates = self.afterstates.children(id).map(|child| self.estimate(child));
        let is_best = self.chooser.is_best(estimates);
        self.afterstates.choose(id, |child| is_best(self.estimate(child)), rng)
    }

    pub fn tensors(&self) -> Tensors {
        let column = |value: fn(&Estimate) -> f32| self.estimates.iter().map(value).collect();
        let mut tensors = self.afterstates.keys();
        tensors.put_floats("worst_case", column(|estimate| estimate.worst_case));
        tensors.put_floats("average", column(|estimate| estimate.average));
        tensors
    }

    /// Undoes [`tensors`](Self::tensors).
    pub fn fill(&mut self, mut tensors: Tensors) -> Result<(), String> {
        let rows = self.afterstates.take_keys(&mut tensors)?;
        let worst_cases = tensors.take_floats("worst_case", rows.len())?;
        let averages = tensors.take_floats("average", rows.len())?;
        self.estimates.resize(self.afterstates.len(), Estimate::default());
        for ((row, worst_case), average) in rows.into_iter().zip(worst_cases).zip(averages) {
            self.estimates[row] = Estimate { worst_case, average };
        }
        Ok(())
    }
}

impl<A: Afterstates> Policy for AfterstateTable<A> {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.chooser.best(self.estimates_of_moves(self.afterstates.of(position))))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        Some(self.chooser.reason(self.estimates_of_moves(self.afterstates.of(position))))
    }
}
