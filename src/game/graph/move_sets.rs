//! A set of moves for each node of a graph, in as few bytes as the board allows.

use super::Node;
use crate::game::{Cell, CellSet};

const BITS: usize = u16::BITS as usize;

/// One set, with a bit for each of the board's actions.
pub type PackedSet = [u16];

#[derive(Clone)]
pub struct MoveSets {
    words: Vec<u16>,
    words_per_set: usize,
}

impl MoveSets {
    /// So many empty sets, for a board with so many `actions`.
    pub fn new(sets: usize, actions: usize) -> Self {
        let words_per_set = actions.div_ceil(BITS);
        Self { words: vec![0; sets * words_per_set], words_per_set }
    }

    pub fn push(&mut self, cells: CellSet) {
        self.words.extend((0..self.words_per_set).map(|word| cells.quarter_word(word)));
    }

    #[inline(always)]
    fn packed(&self, node: Node) -> &PackedSet {
        &self.words[node.index() * self.words_per_set..][..self.words_per_set]
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> CellSet {
        match *self.packed(node) {
            [only] => CellSet::from_small(only),
            _ => self.iter(node).collect(),
        }
    }

    pub fn set(&mut self, node: Node, cells: CellSet) {
        let start = node.index() * self.words_per_set;
        Self::pack(&mut self.words[start..][..self.words_per_set], cells);
    }

    pub fn pack(set: &mut PackedSet, cells: CellSet) {
        set.iter_mut().enumerate().for_each(|(index, word)| *word = cells.quarter_word(index));
    }

    /// The sets in runs of this length, which threads can fill apart.
    pub fn runs_mut(
        &mut self,
        length: usize,
    ) -> impl Iterator<Item = std::slice::ChunksMut<'_, u16>> {
        let words_per_set = self.words_per_set;
        self.words.chunks_mut(length * words_per_set).map(move |run| run.chunks_mut(words_per_set))
    }

    /// A node's moves in order.
    #[inline(always)]
    pub fn iter(&self, node: Node) -> impl Iterator<Item = Cell> + Clone {
        let words = self.packed(node);
        let mut word = 0;
        let mut bits = words[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *words.get(word)?;
            }
            let cell = Cell::from_index(word * BITS + bits.trailing_zeros() as usize);
            bits &= bits - 1;
            Some(cell)
        })
    }

    /// How many of a node's moves come before this one.
    #[inline(always)]
    pub fn rank(&self, node: Node, cell: Cell) -> usize {
        let (earlier, rest) = self.packed(node).split_at(cell.index() / BITS);
        let in_its_word = rest[0] & ((1 << (cell.index() % BITS)) - 1);
        earlier.iter().chain([&in_its_word]).map(|word| word.count_ones() as usize).sum()
    }
}
