//! The transposition table: what the search has found out about positions so far.

use rustc_hash::FxHashMap;

use super::answer::{Answer, MOST_ORDER, Reach};
use super::key::Key;
use super::zone::Zone;
use crate::game::{Cell, CellSet};

/// A full table starts afresh. With this many entries it takes under 600 MB.
const MOST_ENTRIES: usize = 3_500_000;

/// Positions with the attacker to move.
#[derive(Default)]
pub struct TranspositionTable {
    entries: FxHashMap<Key, Stored>,
    /// Kept apart, because most entries have none.
    wins: Vec<(Cell, Zone)>,
    holds: Vec<CellSet>,
}

#[derive(Clone, Copy)]
enum Stored {
    Wins(u32),
    Holds(u32),
    /// For each order of threat, the most moves that have been tried in vain.
    Open([u8; MOST_ORDER as usize]),
}

impl TranspositionTable {
    /// The answer, if a search that reaches so far could add nothing to it.
    #[inline(always)]
    pub fn get(&self, key: Key, reach: Reach) -> Option<Answer> {
        match (*self.entries.get(&key)?, reach) {
            (Stored::Wins(index), _) => {
                let (cell, zone) = self.wins[index as usize];
                Some(Answer::Wins(Some(cell), zone))
            }
            (Stored::Holds(index), _) => Some(Answer::Holds(self.holds[index as usize])),
            (Stored::Open(tried), Reach::Threats { order, moves }) => {
                (tried[usize::from(order) - 1] >= moves).then_some(Answer::Open)
            }
            (Stored::Open(_), Reach::Everything) => None,
        }
    }

    pub fn insert(&mut self, key: Key, reach: Reach, answer: Answer) {
        if self.entries.len() >= MOST_ENTRIES {
            *self = Self::default();
        }
        let entry = self.entries.entry(key).or_insert(Stored::Open(Default::default()));
        match (answer, &mut *entry, reach) {
            (Answer::Wins(Some(cell), zone), ..) => {
                *entry = Stored::Wins(self.wins.len() as u32);
                self.wins.push((cell, zone));
            }
            (Answer::Holds(zone), ..) => {
                *entry = Stored::Holds(self.holds.len() as u32);
                self.holds.push(zone);
            }
            (Answer::Open, Stored::Open(tried), Reach::Threats { order, moves }) => {
                tried.iter_mut().take(order.into()).for_each(|most| *most = moves.max(*most));
            }
            _ => {}
        }
    }
}
