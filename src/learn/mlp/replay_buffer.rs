//! The replay buffer: each position met, once, with the moves tried there.
//!
//! Replaying distinct positions gives a rare one the same attention as the opening.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::game::{Cell, CellSet, Outcome, Position, PositionKey};
use crate::learn::estimate::Estimate;
use crate::learn::explore::Coverage;

/// An unfinished position, in the orientation in which the network sees it.
#[derive(Serialize, Deserialize)]
pub struct StoredPosition {
    pub key: PositionKey,
    /// The legal moves, with one standing for all that mirror each other.
    pub legal: CellSet,
    pub tried: Vec<Tried>,
    /// The network's value of the position when it last saw it. Targets built on these change
    /// slowly, as with a target network, and cost no extra forward pass.
    pub value: Estimate,
    pub coverage: Coverage,
}

/// A move that has been played.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tried {
    pub cell: Cell,
    pub next: Successor,
    /// How often an opponent chose it.
    pub by_opponents: u32,
}

/// Where a move led.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Successor {
    End(Outcome),
    /// To a position in which the other player is to move.
    #[serde(rename = "Memory")]
    Stored(u32),
    /// To one in which the same player is.
    MovesAgain(u32),
}

#[derive(Default)]
pub struct ReplayBuffer {
    positions: Vec<StoredPosition>,
    indices: FxHashMap<PositionKey, u32>,
}

impl From<Vec<StoredPosition>> for ReplayBuffer {
    fn from(positions: Vec<StoredPosition>) -> Self {
        let indices = positions.iter().map(|stored| stored.key).zip(0..).collect();
        Self { positions, indices }
    }
}

impl ReplayBuffer {
    pub fn positions(&self) -> &[StoredPosition] {
        &self.positions
    }

    pub fn find(&self, position: &Position) -> Option<u32> {
        self.indices.get(&position.key()).copied()
    }

    pub fn add(&mut self, position: &Position, legal: CellSet, value: Estimate) -> u32 {
        let key = position.key();
        let index = self.positions.len() as u32;
        self.positions.push(StoredPosition {
            key,
            legal,
            tried: Vec::new(),
            value,
            coverage: Coverage::default(),
        });
        self.indices.insert(key, index);
        index
    }

    /// Notes that a move was played. A game's moves must come from last to first.
    pub fn record(&mut self, index: u32, cell: Cell, next: Successor, by_opponent: bool) {
        let tried = &mut self[index].tried;
        let known = tried.iter().position(|tried| tried.cell == cell).unwrap_or_else(|| {
            tried.push(Tried { cell, next, by_opponents: 0 });
            tried.len() - 1
        });
        tried[known].by_opponents = tried[known].by_opponents.saturating_add(by_opponent.into());
        let mut coverage = self[index].coverage;
        coverage.count_visit();
        coverage.update(self[index].legal.iter().map(|cell| self.coverage_after(index, cell)));
        self[index].coverage = coverage;
    }

    /// The coverage of what a move leads to.
    pub fn coverage_after(&self, index: u32, cell: Cell) -> Coverage {
        match self[index].tried.iter().find(|tried| tried.cell == cell).map(|tried| tried.next) {
            None => Coverage::default(),
            Some(Successor::End(_)) => Coverage::COMPLETE,
            Some(Successor::Stored(next) | Successor::MovesAgain(next)) => self[next].coverage,
        }
    }
}

impl std::ops::Index<u32> for ReplayBuffer {
    type Output = StoredPosition;

    fn index(&self, index: u32) -> &StoredPosition {
        &self.positions[index as usize]
    }
}

impl std::ops::IndexMut<u32> for ReplayBuffer {
    fn index_mut(&mut self, index: u32) -> &mut StoredPosition {
        &mut self.positions[index as usize]
    }
}
