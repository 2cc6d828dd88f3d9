//! A row for each afterstate that a game has reached, found by its digest.

use std::ops::Deref;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::afterstates::Afterstates;
use crate::error::Result;
use crate::game::{Board, Canonical, Cell, Game, Mark, Outcome, Position, PositionKey, mix};
use crate::network::Tensors;

/// With its values, its counts and its place among the positions to replay.
const BYTES_PER_ROW: usize = 180;

/// The digest of the first row, which is the blank one.
const BLANK: u64 = 0;

#[derive(Clone)]
pub struct HashedAfterstates {
    board: Board,
    symmetry: bool,
    most_rows: usize,
    rows: IndexSet<u64, FxBuildHasher>,
    start: Afterstate,
}

/// Where a player may move twice, either can reach a position, and each has its own values of it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Afterstate {
    key: PositionKey,
    outcome: Option<Outcome>,
    maker: Mark,
    /// Mirror images share it, if the table makes use of them.
    digest: u64,
}

impl Afterstate {
    fn new(position: &Position, maker: Mark, symmetry: bool) -> Self {
        let canonical = Canonical::new(position, symmetry).position;
        let digest = mix(canonical.key().digest(), maker as u64);
        Self { key: position.key(), outcome: position.outcome(), maker, digest }
    }
}

impl HashedAfterstates {
    fn position(&self, afterstate: Afterstate) -> Position {
        Position::from_key(self.board, afterstate.key, afterstate.outcome)
    }

    fn after(&self, position: &Position, cell: Cell) -> Afterstate {
        Afterstate::new(&position.play(cell), position.turn(), self.symmetry)
    }
}

impl Afterstates for HashedAfterstates {
    type Id = Afterstate;

    fn new(board: Board, symmetry: bool, most_bytes: usize) -> Result<Self> {
        Ok(Self {
            board,
            symmetry,
            most_rows: most_bytes / BYTES_PER_ROW,
            rows: [BLANK].into_iter().collect(),
            start: Afterstate::new(&Position::new(board), Mark::O, symmetry),
        })
    }

    fn of(&self, position: &Position) -> Afterstate {
        Afterstate::new(position, position.turn().other(), self.symmetry)
    }

    fn start(&self) -> Afterstate {
        self.start
    }

    fn path(&self, game: &Game) -> impl Deref<Target = [Afterstate]> + use<> {
        let later = game.steps().map(|(position, cell)| self.after(&position, cell));
        std::iter::once(self.start).chain(later).collect::<Vec<_>>()
    }

    fn moves(&self, afterstate: Afterstate) -> impl Iterator<Item = (Cell, Afterstate)> + Clone {
        let position = self.position(afterstate);
        let moves = position.legal().iter().map(|cell| (cell, self.after(&position, cell)));
        // Callers go through them several times, and turning a position is slow.
        moves.collect::<Vec<_>>().into_iter()
    }

    fn maker(&self, afterstate: Afterstate) -> Mark {
        afterstate.maker
    }

    fn moves_again(&self, afterstate: Afterstate) -> bool {
        afterstate.outcome.is_none() && self.position(afterstate).turn() == afterstate.maker
    }

    fn reward(&self, afterstate: Afterstate) -> Option<f32> {
        Some(afterstate.outcome?.score(afterstate.maker).into())
    }

    fn len(&self) -> usize {
        self.rows.len()
    }

    fn row(&self, afterstate: Afterstate) -> usize {
        self.rows.get_index_of(&afterstate.digest).unwrap_or(0)
    }

    fn add(&mut self, afterstate: Afterstate) -> bool {
        if !self.is_full() {
            self.rows.insert(afterstate.digest);
        }
        self.row(afterstate) > 0
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= self.most_rows
    }

    fn keys(&self) -> Tensors {
        Tensors::of_digests(self.rows.iter().copied())
    }

    fn take_keys(&mut self, tensors: &mut Tensors) -> Result<Vec<usize>, String> {
        let digests = tensors.take_digests()?;
        Ok(digests.into_iter().map(|digest| self.rows.insert_full(digest).0).collect())
    }

    fn digests(&self) -> Vec<u64> {
        self.rows.iter().copied().collect()
    }

    fn restore(&mut self, digests: Vec<u64>) {
        self.rows = digests.into_iter().collect();
    }
}
