//! The lines that a player could still complete, found for the whole board at once.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x4, u64x8};

use super::cell::WORDS;
use super::{Board, Cell, CellSet, Mark};

/// For each direction, the cells at which some lines start, padded to a vector's width.
type Starts = [[u64; 8]; 4];

/// A player's lines that hold no mark of the other, and lack fewer than `N` of its own. Where
/// its overlines do not count, a line with one of its marks just beyond an end is not open.
#[derive(Clone)]
pub struct OpenLines<const N: usize> {
    board: Board,
    strides: [usize; 4],
    free: CellSet,
    /// Those of the lines with each number of gaps.
    starts: [Starts; N],
}

/// A line that lacks `GAPS` marks.
#[derive(Clone, Copy)]
pub struct OpenLine<const GAPS: usize> {
    /// An index into the board's [`strides`](Board::strides).
    pub direction: usize,
    /// In reading order.
    pub gaps: [Cell; GAPS],
    pub cells: &'static CellSet,
}

impl<const N: usize> OpenLines<N> {
    #[inline(always)]
    pub fn new(board: Board, mark: Mark, marks: CellSet, free: CellSet) -> Self {
        Self::find(board, marks, free, if board.counts_overlines(mark) { 0 } else { N })
    }

    /// As if overlines counted.
    #[inline(always)]
    pub fn with_overlines(board: Board, marks: CellSet, free: CellSet) -> Self {
        Self::find(board, marks, free, 0)
    }

    /// Of those with fewer than `checked` gaps, it leaves out any that could only become an overline.
    #[inline(always)]
    pub fn find(board: Board, marks: CellSet, free: CellSet, checked: usize) -> Self {
        let mut lines =
            Self { board, strides: board.strides(), free, starts: [Starts::default(); N] };
        dispatch!(Level::new(), simd => match board.is_narrow() {
            true => lines.count_gaps::<_, u64x4<_>>(simd, marks, checked),
            false => lines.count_gaps::<_, u64x8<_>>(simd, marks, checked),
        });
        lines
    }

    /// The lines that lack exactly so many marks.
    ///
    /// They are few and far apart, so this avoids every branch that would depend on where.
    #[inline(always)]
    pub fn lacking<const GAPS: usize>(&self) -> impl Iterator<Item = OpenLine<GAPS>> {
        let mut starts = self.starts[GAPS];
        let words = starts.as_flattened().iter().enumerate();
        let mut filled =
            words.fold(0u32, |all, (index, &word)| all | u32::from(word != 0) << index);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let index = filled.trailing_zeros() as usize;
                let word = starts.as_flattened_mut().get_mut(index)?;
                let start = index % 8 * 64 + word.trailing_zeros() as usize;
                *word &= *word - 1;
                filled ^= u32::from(*word == 0) << index;
                Some(self.line(Cell::from_index(start), index / 8))
            },
        )
    }

    /// Whether a line through this cell lacks exactly so many marks.
    #[inline(always)]
    pub fn has_one_through<const GAPS: usize>(&self, cell: Cell) -> bool {
        let ways = self.starts[GAPS].iter().zip(self.board.starts_through(cell));
        let pairs = ways.flat_map(|(open, through)| open.iter().zip(through.words()));
        pairs.fold(0, |any, (open, through)| any | open & through) != 0
    }

    /// In each direction, how many lines through this cell lack exactly so many marks.
    #[inline(always)]
    pub fn counts_through<const GAPS: usize>(&self, cell: Cell) -> [u32; 4] {
        let through = self.board.starts_through(cell);
        // Loops, because closures would not be compiled for the caller's instruction set.
        let mut counts = [0; 4];
        for direction in 0..4 {
            for (open, through) in
                self.starts[GAPS][direction].iter().zip(through[direction].words())
            {
                counts[direction] += (open & through).count_ones();
            }
        }
        counts
    }

    /// The free cells of all lines that lack exactly so many marks.
    #[inline(always)]
    pub fn gaps_of_those_lacking<const GAPS: usize>(&self) -> CellSet {
        self.lacking::<GAPS>().fold(CellSet::EMPTY, |all, line| all | *line.cells) & self.free
    }

    #[inline(always)]
    fn line<const GAPS: usize>(&self, start: Cell, direction: usize) -> OpenLine<GAPS> {
        let mut gaps = [start; 32];
        let mut count = 0;
        let mut index = start.index();
        for _ in 0..self.board.k() {
            gaps[count % 32] = Cell::from_index(index);
            count += usize::from(self.free.contains(Cell::from_index(index)));
            index += self.strides[direction % 4];
        }
        let cells = self.board.line_from(start, direction);
        OpenLine { direction, gaps: std::array::from_fn(|index| gaps[index]), cells }
    }

    /// Walks along all lines together, a cell at a time, by sliding the board under their starts.
    #[inline(always)]
    fn count_gaps<S: Simd, V: SimdInt<S, Element = u64>>(
        &mut self,
        simd: S,
        cells: CellSet,
        checked: usize,
    ) {
        let all_marks = vector::<S, V>(simd, cells);
        let all_free = vector::<S, V>(simd, self.free);
        for (direction, stride) in self.strides.into_iter().enumerate() {
            let mut marks = all_marks;
            let mut free = all_free;
            let mut lacking = [V::splat(simd, 0); N];
            let starts = self.board.line_starts(direction);
            lacking[0] = vector(simd, starts);
            for _ in 0..self.board.k() {
                for gaps in (1..N).rev() {
                    lacking[gaps] = (lacking[gaps] & marks) | (lacking[gaps - 1] & free);
                }
                lacking[0] &= marks;
                marks = slide(marks, stride as u32);
                free = slide(free, stride as u32);
            }
            if checked > 0 {
                let behind: V = vector(simd, (cells & starts).later(stride));
                let ahead = marks & slide(vector::<S, V>(simd, starts), stride as u32);
                lacking
                    .iter_mut()
                    .take(checked)
                    .for_each(|found| *found ^= *found & (behind | ahead));
            }
            for (found, starts) in lacking.into_iter().zip(&mut self.starts) {
                found.store_slice(&mut starts[direction][..V::LEN]);
            }
        }
    }
}

#[inline(always)]
fn vector<S: Simd, V: SimdInt<S, Element = u64>>(simd: S, cells: CellSet) -> V {
    let mut padded = [0; 8];
    padded[..WORDS].copy_from_slice(cells.words());
    V::from_slice(simd, &padded[..V::LEN])
}

/// Each cell 1 to 63 places earlier in reading order.
#[inline(always)]
fn slide<S: Simd, V: SimdInt<S, Element = u64>>(cells: V, places: u32) -> V {
    (cells >> places) | (cells.shift_elements_left::<1>(0) << (64 - places))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::Position;
    use crate::testing::{seeded, unfinished_position};

    fn check<const GAPS: usize>(position: &Position) {
        let board = position.board();
        let marks = position.marks(Mark::X);
        let free = position.free();
        let open = OpenLines::<4>::new(board, Mark::X, marks, free);
        let listed = open.lacking::<GAPS>().map(|line| (*line.cells, line.gaps.to_vec()));
        let each =
            board.lines().iter().map(|&line| (line, (line - marks).iter().collect::<Vec<_>>()));
        let expected =
            each.filter(|(line, gaps)| gaps.len() == GAPS && (*line - marks - free).is_empty());
        assert_eq!(listed.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn they_are_those_that_a_look_at_each_line_finds(position in unfinished_position()) {
            check::<1>(&position);
            check::<2>(&position);
            check::<3>(&position);
        }
    }
}
