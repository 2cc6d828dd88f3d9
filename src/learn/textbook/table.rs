//! A table with a number for each move. [`ListedTable`](super::listed_table::ListedTable) is the fast
//! one for small boards of k in a row, and [`HashedTable`](super::hashed_table::HashedTable) serves every game.

use std::ops::IndexMut;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::episode::{Episode, Step};
use crate::error::Result;
use crate::game::{Board, Cell, CellSet, Game, Position};
use crate::learn::built_in::LearnerStats;
use crate::learn::learner::Role;
use crate::network::Tensors;
use crate::nn::highest;

/// `table[step]` is the entry of a state and an action.
pub trait LookupTable:
    IndexMut<Step<Self::State>, Output = f32> + Clone + Send + Sync + 'static
{
    /// A position, in the form in which the table looks it up.
    type State: Copy;
    /// The values, as a checkpoint holds them.
    type Values: Serialize + DeserializeOwned;

    fn new(board: Board, shape: TableShape) -> Result<Self>;

    fn state(&self, position: &Position) -> Self::State;

    /// The game as each seat lived it that this `role` learns from.
    fn episodes(
        &self,
        game: &Game,
        role: Role,
        draw_reward: f32,
    ) -> impl Iterator<Item = Episode<Self::State>> + use<Self>;

    /// Each legal move of a state, with its entry.
    fn entries(&self, state: Self::State) -> impl Iterator<Item = TableEntry>;

    /// Each legal move of a state, with its value.
    #[inline]
    fn row(&self, state: Self::State) -> impl Iterator<Item = (Cell, f32)> {
        self.entries(state).map(|entry| (entry.action, entry.value))
    }

    /// The value of a state's best move.
    fn max(&self, state: Self::State) -> f32 {
        highest(self.row(state).map(|(_, value)| value))
    }

    /// The moves with the highest value.
    fn best(&self, state: Self::State) -> CellSet {
        let max = self.max(state);
        self.row(state).filter(|&(_, value)| value == max).map(|(action, _)| action).collect()
    }

    fn stats(&self) -> LearnerStats;

    /// The values, and how often an entry has been written.
    fn saved(&self) -> (&Self::Values, u64);

    fn restore(&mut self, values: Self::Values, updates: u64);

    /// The positions that it has learned about, and under `name` their values.
    fn tensors(&self, name: &str) -> Tensors;

    /// Undoes [`tensors`](Self::tensors).
    fn fill(&mut self, name: &str, tensors: Tensors) -> Result<(), String>;
}

#[derive(Clone, Copy)]
pub struct TableEntry {
    pub action: Cell,
    pub value: f32,
    /// The moves of one state that count as one have the same.
    pub id: u64,
}

#[derive(Clone)]
pub struct TableShape {
    pub keying: Keying,
    pub symmetry: bool,
    /// What an entry starts at if the mover has no mark yet, one mark, and so on. The last goes for any more.
    pub initial_values: Vec<f32>,
    /// A hashed table takes no new position once it is this large.
    pub most_bytes: usize,
}

/// What the entries of a table stand for.
#[derive(Clone, Copy, PartialEq)]
pub enum Keying {
    /// A position and a move in it: Q(s, a).
    Move,
    /// The position after a move: V(s′).
    Afterstate,
}

impl TableShape {
    pub fn initial_value(&self, position: &Position) -> &f32 {
        let last = self.initial_values.len() - 1;
        &self.initial_values[position.marks(position.turn()).len().min(last)]
    }
}
