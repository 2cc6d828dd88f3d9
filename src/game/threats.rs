//! What a mark threatens, as the rules of the game imply it.

use super::{CellSet, Mark, OpenLines, Position};

impl Position {
    /// The free cells that would complete a line for `mark`.
    pub fn winning_cells(&self, mark: Mark) -> CellSet {
        OpenLines::<2>::new(self.board(), self.marks(mark), self.free())
            .gaps_of_those_lacking::<1>()
    }

    /// The free cells that would leave `mark` with two or more different winning cells.
    pub(crate) fn forks(&self, mark: Mark) -> CellSet {
        let winning = self.winning_cells(mark);
        // A line with two gaps turns each of them into a threat at the other.
        let lines = OpenLines::<3>::new(self.board(), self.marks(mark), self.free());
        let pairs: Vec<CellSet> =
            lines.lacking::<2>().map(|line| *line.cells & self.free()).collect();
        let candidates = match winning.len() {
            0 | 1 => pairs.iter().fold(CellSet::EMPTY, |all, &pair| all | pair),
            _ => self.free(),
        };
        candidates.filter(|cell| {
            let made = pairs.iter().filter(|pair| pair.contains(cell));
            (made.fold(winning, |all, &pair| all | pair) - cell.into()).len() >= 2
        })
    }
}
