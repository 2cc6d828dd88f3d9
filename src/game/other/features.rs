//! What a network sees of a game that is known by its rules alone.

use rustc_hash::FxHashSet;

use crate::game::{Board, CellSet, Graph, LARGEST_AREA, Mark, Position, mix};

impl Position {
    /// The numbers that a network sees of an unfinished position: the game's own
    /// [features](crate::game::Rules::features), or else its marks and legal moves.
    pub fn features(&self) -> Vec<f32> {
        let own = self.board().rules().map(|rules| rules.features(&self.state()));
        own.filter(|own| !own.is_empty()).unwrap_or_else(|| self.raw_features())
    }

    /// The mover's marks, the other player's, the legal moves, the bits of `extra`, and whether O is to move.
    pub(crate) fn raw_features(&self) -> Vec<f32> {
        let board = self.board();
        let state = self.state();
        let cells = if board.grid().is_some() { board.area() } else { LARGEST_AREA };
        let mut features = Vec::with_capacity(2 * cells + board.actions() + 33);
        for marks in state.sides() {
            push_plane(&mut features, marks, cells);
        }
        push_plane(&mut features, self.legal(), board.actions());
        push_plane(&mut features, CellSet::from_bits(state.extra.into()), u32::BITS as usize);
        features.push(f32::from(state.mover == Mark::O));
        features
    }
}

impl Board {
    /// Whether its rules say what a network should see.
    pub(crate) fn has_own_features(self) -> bool {
        self.rules().is_some_and(|rules| !rules.features(&rules.start()).is_empty())
    }
}

impl Graph {
    /// How many unfinished positions have the same features as an earlier one.
    pub fn look_alikes(&self) -> usize {
        let mut seen = FxHashSet::default();
        let digest = |position: Position| {
            position.features().into_iter().map(|feature| feature.to_bits().into()).fold(0, mix)
        };
        self.unfinished().filter(|&node| !seen.insert(digest(self.position(node)))).count()
    }
}

/// Appends `length` numbers, which are 1 at these cells' indices and 0 elsewhere.
pub fn push_plane(features: &mut Vec<f32>, cells: CellSet, length: usize) {
    let start = features.len();
    features.resize(start + length, 0.0);
    cells.for_each(|cell| features[start + cell.index()] = 1.0);
}
