//! A position without its board, as tables and checkpoints hold it.

use serde::{Deserialize, Serialize};

use super::{Board, BySeat, CellSet, Mark, Marks, Position, State};

/// Two positions of one board are the same exactly if their keys are.
///
/// For k in a row it is the marks. Other games add their mover and `extra`, in bits that no cell uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PositionKey(Marks);

impl PositionKey {
    /// A number that stands for the position in files, so the way to work it out must never change. Among
    /// ten million positions, two share one with a probability of 3 in a million.
    pub fn digest(&self) -> u64 {
        self.0.0.iter().flat_map(CellSet::words).fold(0, |digest, &word| mix(digest, word))
    }
}

/// Adds a word to a digest, by the finaliser of SplitMix64.
pub(crate) fn mix(digest: u64, word: u64) -> u64 {
    let mut bits = (digest ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Position {
    #[inline(always)]
    pub(crate) fn key(&self) -> PositionKey {
        if self.board().has_lines() {
            return PositionKey(self.all_marks());
        }
        let State { x, o, mover, extra } = self.state();
        PositionKey(BySeat([x.with_tag(extra), o.with_tag(mover as u32)]))
    }

    /// The unfinished position with this key.
    #[inline]
    pub(crate) fn unfinished(board: Board, key: PositionKey) -> Self {
        Self::from_key(board, key, None)
    }

    #[inline]
    pub(crate) fn from_key(
        board: Board,
        PositionKey(marks): PositionKey,
        outcome: Option<super::Outcome>,
    ) -> Self {
        if board.has_lines() {
            return Self::from_parts(board, marks, outcome);
        }
        let [x, o] = marks.0;
        let mover = if o.tag() == 0 { Mark::X } else { Mark::O };
        let state = State { x: x.with_tag(0), o: o.with_tag(0), mover, extra: x.tag() };
        Self::of_state(board, state, outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    #[test]
    fn a_key_gives_its_position_back() {
        for name in ["3x3", "20x20", "ultimate", "4x4x4"] {
            let board = name.parse().unwrap();
            for position in random_positions(board).take(500) {
                assert_eq!(Position::unfinished(board, position.key()), position);
            }
        }
    }

    #[test]
    fn mixing_is_splitmix64() {
        assert_eq!(mix(0, 0), 0xe220_a839_7b1d_cdaf);
    }
}
