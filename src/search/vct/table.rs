//! The transposition table of the search by threats.

use rustc_hash::FxHashMap;

use crate::game::Cell;
use crate::search::forced::Win;
use crate::search::zobrist::ZobristKey;

/// A table this full, at about 5 MB, forgets all its failures and most of its proofs.
const MOST_ENTRIES: usize = 200_000;
const PROOFS_KEPT: usize = MOST_ENTRIES / 4;

/// The depth of a failure that no deeper search could change.
pub const ANY_DEPTH: i16 = i16::MAX;

/// What is known of the player to move.
#[derive(Clone, Copy)]
pub enum Known {
    Wins(Win),
    Loses { longest_defence: Cell },
    HasNoWin { depth: i16 },
}

#[derive(Clone, Default)]
pub struct ThreatTable(FxHashMap<ZobristKey, Known>);

impl ThreatTable {
    #[inline(always)]
    pub fn get(&self, key: ZobristKey) -> Option<Known> {
        self.0.get(&key).copied()
    }

    pub fn insert(&mut self, key: ZobristKey, known: Known) {
        if self.0.len() >= MOST_ENTRIES {
            let proofs =
                self.0.drain().filter(|(_, known)| !matches!(known, Known::HasNoWin { .. }));
            let kept: Vec<_> = proofs.take(PROOFS_KEPT).collect();
            self.0.extend(kept);
        }
        self.0.insert(key, known);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}
