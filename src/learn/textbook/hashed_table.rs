//! A table for any game. It keeps a row only for the positions that it has learned from.

use std::ops::{Index, IndexMut};

use indexmap::IndexMap;
use ndarray::Array1;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::episode::{Episode, Step};
use super::table::{Keying, LookupTable, TableEntry, TableShape};
use crate::error::Result;
use crate::game::{Board, Canonical, Cell, Game, Position, mix};
use crate::learn::built_in::LearnerStats;
use crate::learn::learner::Role;
use crate::network::Tensors;

/// What a row takes besides its values.
const BYTES_PER_ROW: usize = 40;

#[derive(Clone)]
pub struct HashedTable {
    shape: TableShape,
    rows: HashedRows,
    updates: u64,
    /// Takes the updates of positions for which there is no more room.
    spare: f32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct HashedRows {
    /// For each position's digest, where its row starts.
    starts: IndexMap<u64, u32, FxBuildHasher>,
    values: Vec<f32>,
}

/// Where an entry is, or would be.
struct Address {
    digest: u64,
    offset: usize,
    row_length: usize,
}

impl HashedTable {
    /// Finds the entry of each move in a position.
    fn addresses(&self, position: Position) -> impl Fn(Cell) -> Address + use<> {
        let TableShape { keying, symmetry, .. } = self.shape;
        let canonical = Canonical::new(&position, symmetry && keying == Keying::Move);
        let legal = canonical.position.legal();
        let digest = canonical.position.key().digest();
        move |action| match keying {
            Keying::Move => Address {
                digest,
                offset: legal.rank(canonical.cell(action)),
                row_length: legal.len(),
            },
            // Where a player may move twice, either can reach a position, and each has its own value of it.
            Keying::Afterstate => {
                let afterstate = Canonical::new(&position.play(action), symmetry).position;
                let digest = mix(afterstate.key().digest(), position.turn() as u64);
                Address { digest, offset: 0, row_length: 1 }
            }
        }
    }

    fn value(&self, position: &Position, address: &Address) -> &f32 {
        let start = self.rows.starts.get(&address.digest);
        let stored = start.and_then(|&start| self.rows.values.get(start as usize + address.offset));
        stored.unwrap_or_else(|| self.shape.initial_value(position))
    }

    fn is_full(&self) -> bool {
        let HashedRows { starts, values } = &self.rows;
        BYTES_PER_ROW * starts.len() + size_of_val(&values[..]) >= self.shape.most_bytes
    }
}

impl Index<Step<Position>> for HashedTable {
    type Output = f32;

    fn index(&self, Step { state, action }: Step<Position>) -> &f32 {
        self.value(&state, &self.addresses(state)(action))
    }
}

impl IndexMut<Step<Position>> for HashedTable {
    fn index_mut(&mut self, Step { state, action }: Step<Position>) -> &mut f32 {
        let Address { digest, offset, row_length } = self.addresses(state)(action);
        let initial = *self.shape.initial_value(&state);
        let has_room = !self.is_full();
        let HashedRows { starts, values } = &mut self.rows;
        if has_room && !starts.contains_key(&digest) {
            starts.insert(digest, values.len() as u32);
            values.resize(values.len() + row_length, initial);
        }
        match starts.get(&digest).and_then(|&start| values.get_mut(start as usize + offset)) {
            Some(value) => {
                self.updates += 1;
                value
            }
            None => &mut self.spare,
        }
    }
}

impl LookupTable for HashedTable {
    type State = Position;
    type Values = HashedRows;

    fn new(_: Board, shape: TableShape) -> Result<Self> {
        Ok(Self { shape, rows: HashedRows::default(), updates: 0, spare: 0.0 })
    }

    fn state(&self, position: &Position) -> Position {
        *position
    }

    fn episodes(
        &self,
        game: &Game,
        role: Role,
        draw_reward: f32,
    ) -> impl Iterator<Item = Episode<Position>> + use<> {
        Episode::all(game, role, draw_reward, |position| *position).into_iter()
    }

    fn entries(&self, state: Position) -> impl Iterator<Item = TableEntry> {
        let address_of = self.addresses(state);
        state.legal().iter().map(move |action| {
            let address = address_of(action);
            let id = address.digest.wrapping_add(address.offset as u64);
            TableEntry { action, value: *self.value(&state, &address), id }
        })
    }

    fn stats(&self) -> LearnerStats {
        LearnerStats {
            updates: Some(self.updates),
            positions_seen: Some(self.rows.starts.len() as u64),
            is_full: self.is_full(),
            ..LearnerStats::default()
        }
    }

    fn saved(&self) -> (&HashedRows, u64) {
        (&self.rows, self.updates)
    }

    fn restore(&mut self, rows: HashedRows, updates: u64) {
        self.rows = rows;
        self.updates = updates;
    }

    fn tensors(&self, name: &str) -> Tensors {
        let mut tensors = Tensors::of_digests(self.rows.starts.keys().copied());
        tensors.put_words("starts", self.rows.starts.values().copied().collect());
        tensors.put_floats(name, Array1::from(self.rows.values.clone()));
        tensors
    }

    fn fill(&mut self, name: &str, mut tensors: Tensors) -> Result<(), String> {
        let digests = tensors.take_digests()?;
        let starts = tensors.take_words("starts")?;
        let values = tensors.take_floats(name, tensors.rows(name).unwrap_or(0))?.to_vec();
        self.rows = HashedRows { starts: digests.into_iter().zip(starts).collect(), values };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::textbook::listed_table::ListedTable;
    use crate::learn::textbook::q_learning::QLearning;
    use crate::learn::textbook::tabular::UpdateRule;
    use crate::random::Rng;

    fn trained<T: LookupTable>(
        board: Board,
        keying: Keying,
        symmetry: bool,
        most_bytes: usize,
    ) -> T {
        let shape = TableShape { keying, symmetry, initial_values: vec![0.25], most_bytes };
        let mut table = T::new(board, shape).unwrap();
        let mut rng = Rng::new(1);
        for _ in 0..2000 {
            let mut game = Game::new(board);
            game.play_out(|position| Ok(position.random_move(&mut rng))).unwrap();
            for episode in table.episodes(&game, Role::SelfPlay, 0.0) {
                QLearning.update(&mut table, &episode, 0.5, 0.9);
            }
        }
        table
    }

    #[test]
    fn it_learns_just_what_a_listed_table_does() {
        let board = Board::default();
        for (keying, symmetry) in
            itertools::iproduct!([Keying::Move, Keying::Afterstate], [false, true])
        {
            let hashed: HashedTable = trained(board, keying, symmetry, usize::MAX);
            let listed: ListedTable = trained(board, keying, symmetry, usize::MAX);
            let mut loaded = HashedTable::new(board, hashed.shape.clone()).unwrap();
            loaded.fill("values", hashed.tensors("values")).unwrap();
            for position in crate::positions(board).unwrap() {
                assert!(loaded.row(position).eq(listed.row(listed.state(&position))), "{position}");
            }
        }
    }

    #[test]
    fn a_full_table_takes_no_new_position() {
        let table: HashedTable = trained(Board::connect_four(), Keying::Move, false, 6800);
        let stats = table.stats();
        // A row of seven moves takes 68 bytes, and a few rows are shorter.
        assert!(matches!(stats.positions_seen, Some(100..=105)) && stats.is_full);
    }
}
