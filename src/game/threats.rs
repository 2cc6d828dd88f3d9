//! What a mark threatens, as the rules of the game imply it.

use super::{CellSet, Mark, Position};

impl Position {
    /// The free cells that would complete a line for `mark`.
    pub fn winning_cells(&self, mark: Mark) -> CellSet {
        self.gaps(mark).filter(|gap| gap.len() == 1).fold(CellSet::EMPTY, |all, gap| all | gap)
    }

    /// The free cells that would leave `mark` with two or more different winning cells.
    pub(crate) fn forks(&self, mark: Mark) -> CellSet {
        let winning = self.winning_cells(mark);
        // A line with two gaps turns each of them into a threat at the other.
        let pairs: Vec<CellSet> = self.gaps(mark).filter(|gap| gap.len() == 2).collect();
        let candidates = match winning.len() {
            0 | 1 => pairs.iter().fold(CellSet::EMPTY, |all, &pair| all | pair),
            _ => self.free(),
        };
        candidates.filter(|cell| {
            let made = pairs.iter().filter(|pair| pair.contains(cell));
            (made.fold(winning, |all, &pair| all | pair) - cell.into()).len() >= 2
        })
    }

    /// For each line that `mark` can still complete, the cells that it lacks.
    fn gaps(&self, mark: Mark) -> impl Iterator<Item = CellSet> {
        let (mine, theirs) = (self.marks(mark), self.marks(mark.other()));
        let open = self.board().lines().iter().filter(move |&&line| (line & theirs).is_empty());
        open.map(move |&line| line - mine)
    }
}
