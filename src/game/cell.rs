//! Cells, and sets of cells as bitboards.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use rand::RngExt;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::random::Rng;

/// The most cells along one side of a board, and on all of it.
pub(crate) const LONGEST_SIDE: usize = 20;
pub(crate) const LARGEST_AREA: usize = LONGEST_SIDE * LONGEST_SIDE;

pub(super) const WORDS: usize = LARGEST_AREA.div_ceil(64);
/// The words that boards of up to 256 cells use.
pub(super) const NARROW_WORDS: usize = 4;

/// A value for each cell of any board.
pub(crate) type ByCell<T> = [T; LARGEST_AREA];

/// A cell of a board, or any other move of a game. It prints as its number, which counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    /// The cell or move with this index, which counts from 0.
    ///
    /// # Panics
    ///
    /// If the index is 400 or more.
    pub const fn new(index: usize) -> Self {
        assert!(index < LARGEST_AREA, "no game has so many moves");
        Self(index as u16)
    }

    pub(crate) fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    /// The place in reading order, from 0.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The number that people and files use, from 1.
    pub(crate) fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A cell is stored as its number.
impl Serialize for Cell {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(self.0 + 1)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match usize::from(u16::deserialize(deserializer)?) {
            number @ 1..=LARGEST_AREA => Ok(Self::from_index(number - 1)),
            number => Err(D::Error::custom(format!("no board has a cell {number}"))),
        }
    }
}

/// A set of cells. It iterates in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CellSet([u64; WORDS]);

/// A set is stored as four words, and as more only if it needs them.
impl Serialize for CellSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_narrow = self.0[NARROW_WORDS..].iter().all(|&word| word == 0);
        self.0[..if is_narrow { NARROW_WORDS } else { WORDS }].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CellSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let words = Vec::<u64>::deserialize(deserializer)?;
        if ![NARROW_WORDS, WORDS].contains(&words.len()) {
            return Err(D::Error::invalid_length(words.len(), &"the words of a set of cells"));
        }
        Ok(Self(std::array::from_fn(|index| words.get(index).copied().unwrap_or(0))))
    }
}

impl CellSet {
    /// The set with no cells.
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set with a cell for each bit that is 1. The lowest bit is the cell with index 0.
    pub const fn from_bits(bits: u128) -> Self {
        let mut words = [0; WORDS];
        words[0] = bits as u64;
        words[1] = (bits >> 64) as u64;
        Self(words)
    }

    /// The first 128 cells as bits.
    pub const fn bits(self) -> u128 {
        self.0[0] as u128 | (self.0[1] as u128) << 64
    }

    /// This set and one more cell.
    #[must_use]
    pub fn with(self, cell: Cell) -> Self {
        self | Self::from(cell)
    }

    /// The same in place, which touches one word.
    #[inline(always)]
    pub(super) fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    /// Its cells in the first `N` words. Whatever is then done with them, the compiler skips the rest.
    #[inline(always)]
    pub(crate) fn within<const N: usize>(&self) -> Self {
        Self(std::array::from_fn(|word| if word < N { self.0[word] } else { 0 }))
    }

    /// Whether `cell` is in the set.
    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    /// The number of cells.
    pub fn len(self) -> usize {
        let count = |words: &[u64]| words.iter().map(|word| word.count_ones() as usize).sum();
        let (narrow, rest) = self.0.split_at(NARROW_WORDS);
        if rest.iter().fold(0, |any, word| any | word) == 0 {
            count(narrow)
        } else {
            count(&self.0)
        }
    }

    /// Whether the set has no cells.
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        let mut word = 0;
        let mut bits = self.0[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Cell::from_index(word * 64 + bit))
        })
    }

    /// Visits the cells in reading order, faster than [`iter`](Self::iter) does a large set.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(Cell)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(Cell::from_index(word * 64 + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }

    /// Makes `cells` a list of them.
    #[inline(always)]
    pub(crate) fn list_into(self, cells: &mut Vec<Cell>) {
        cells.resize(self.len(), Cell(0));
        let mut places = cells.iter_mut();
        self.for_each(|cell| places.next().into_iter().for_each(|place| *place = cell));
    }

    /// How many of its cells come before this one.
    pub(crate) fn rank(self, cell: Cell) -> usize {
        let (earlier, rest) = self.0.split_at(cell.index() / 64);
        let in_its_word = rest[0] & ((1 << (cell.index() % 64)) - 1);
        earlier.iter().chain([&in_its_word]).map(|word| word.count_ones() as usize).sum()
    }

    /// The lowest-numbered cell.
    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    /// This set, or `None` if it is empty.
    pub(crate) fn non_empty(self) -> Option<Self> {
        (!self.is_empty()).then_some(self)
    }

    /// Each cell 1 to 63 places earlier in reading order: by a board's width, the cells above.
    #[inline(always)]
    pub(super) fn earlier(self, places: usize) -> Self {
        let next = |word: usize| self.0.get(word + 1).map_or(0, |next| next << (64 - places));
        Self(std::array::from_fn(|word| self.0[word] >> places | next(word)))
    }

    /// Each cell so many places later, which may be off the board.
    #[inline(always)]
    pub(super) fn later(self, places: usize) -> Self {
        let previous =
            |word: usize| word.checked_sub(1).map_or(0, |word| self.0[word] >> (64 - places));
        Self(std::array::from_fn(|word| self.0[word] << places | previous(word)))
    }

    /// The cells that pass a test.
    pub(crate) fn filter(self, mut keep: impl FnMut(Cell) -> bool) -> Self {
        self.iter().filter(|&cell| keep(cell)).collect()
    }

    /// A uniformly random cell of a set that is not empty.
    #[inline]
    pub(crate) fn choose(self, rng: &mut Rng) -> Cell {
        if self == Self::from_small(self.small()) {
            let place = rng.random_range(0..self.small().count_ones());
            return Self::nth_of_small(self.small(), place as usize);
        }
        self.nth(rng.random_range(0..self.len() as u32) as usize)
    }

    pub(super) fn nth(self, place: usize) -> Cell {
        self.iter().nth(place).expect("the place is below the length")
    }

    /// The same for a [`small`](Self::small) set, with no branch.
    #[inline(always)]
    pub(super) fn nth_of_small(bits: u16, place: usize) -> Cell {
        let [low, high] = bits.to_le_bytes().map(|byte| &BYTES[usize::from(byte)]);
        let in_high = 8 + high.bits[place.wrapping_sub(low.count.into()) % 8];
        let is_low = place < low.count.into();
        Cell(std::hint::select_unpredictable(is_low, low.bits[place % 8], in_high).into())
    }

    /// The first 16 cells as bits: all that a small board of k in a row has.
    pub(crate) fn small(self) -> u16 {
        self.0[0] as u16
    }

    pub(crate) fn from_small(bits: u16) -> Self {
        Self(std::array::from_fn(|word| if word == 0 { bits.into() } else { 0 }))
    }

    /// The nth 16 cells as bits.
    #[inline(always)]
    pub(super) fn quarter_word(self, index: usize) -> u16 {
        (self.0[index / 4] >> (16 * (index % 4))) as u16
    }

    /// The last 32 bits belong to no cell, so a [`PositionKey`](super::PositionKey) keeps a number there.
    pub(super) fn with_tag(mut self, tag: u32) -> Self {
        self.0[WORDS - 1] = self.0[WORDS - 1] & u64::from(u32::MAX) | u64::from(tag) << 32;
        self
    }

    pub(super) fn tag(self) -> u32 {
        (self.0[WORDS - 1] >> 32) as u32
    }

    /// For `serialize_with`: the cells' numbers. The set's own form is that of checkpoints.
    pub(crate) fn serialize_list<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }

    /// A bit for each cell, in reading order.
    pub(super) fn words(&self) -> &[u64; WORDS] {
        &self.0
    }
}

/// The bits that are set in a byte. Looking one up spares a loop of unpredictable length.
#[derive(Clone, Copy)]
struct Byte {
    count: u8,
    bits: [u8; 8],
}

static BYTES: [Byte; 256] = {
    let mut bytes = [Byte { count: 0, bits: [0; 8] }; 256];
    let mut value = 1usize;
    while value < bytes.len() {
        let highest = value.ilog2();
        let mut byte = bytes[value - (1 << highest)];
        byte.bits[byte.count as usize] = highest as u8;
        byte.count += 1;
        bytes[value] = byte;
        value += 1;
    }
    bytes
};

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        // A table, because writing one word and then reading them all stalls the processor.
        static SINGLETONS: ByCell<CellSet> = {
            let mut sets = [CellSet::EMPTY; _];
            let mut index = 0;
            while index < sets.len() {
                sets[index].0[index / 64] = 1 << (index % 64);
                index += 1;
            }
            sets
        };
        SINGLETONS[cell.index()]
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

/// Implements an operator word by word.
macro_rules! wordwise {
    ($($operator:ident $method:ident $operation:expr),*) => {$(
        impl $operator for CellSet {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| $operation(self.0[word], other.0[word])))
            }
        }
    )*};
}
wordwise!(BitOr bitor u64::bitor, BitAnd bitand u64::bitand, Sub sub |a: u64, b: u64| a & !b);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_and_sets_are_stored_as_narrow_as_they_can_be() {
        let [near, far] = [224, 399].map(Cell::from_index);
        for (cell, stored) in
            [(near, "[225,[0,0,0,4294967296]]"), (far, "[400,[0,0,0,0,0,0,32768]]")]
        {
            let both = (cell, CellSet::from(cell));
            assert_eq!(serde_json::to_string(&both).unwrap(), stored);
            assert_eq!(serde_json::from_str::<(Cell, CellSet)>(stored).unwrap(), both);
        }
        assert_eq!(rmp_serde::to_vec(&near).unwrap(), rmp_serde::to_vec(&225u8).unwrap());
        assert!(["0", "401"].iter().all(|text| serde_json::from_str::<Cell>(text).is_err()));
    }
}
