//! A network's inputs, worked out from planes of marks. They are those of [`Inputs`], and of the cubes' rules.

use super::graph::{Group, Wire};
use super::observation::Planes;
use crate::game::{Board, CellSet, Mark};
use crate::network::Inputs;

/// Some lines, all equally long, on a board of so many cells.
pub struct LineSet {
    pub lines: Vec<Group>,
    pub length: usize,
    pub cells: usize,
}

impl LineSet {
    fn new(lines: &[CellSet], length: usize, cells: usize) -> Self {
        let group = |line: &CellSet| line.iter().map(|cell| cell.index()).collect();
        Self { lines: lines.iter().map(group).collect(), length, cells }
    }

    pub fn counts<'g>(&self, marks: Wire<'g>) -> Wire<'g> {
        marks.sum_in(&self.lines, self.cells)
    }

    /// For each line and each `wanted` pair of counts, whether it has just so many marks of the two `sides`.
    pub fn have_counts<'g>(&self, sides: [Wire<'g>; 2], wanted: &[[usize; 2]]) -> Wire<'g> {
        let graph = sides[0].graph();
        // The two counts are the digits of one number.
        let base = self.length + 1;
        let codes = self.counts(sides[0] + sides[1] * graph.number(base as f32));
        let wanted_codes = wanted.iter().map(|[first, second]| (first + base * second) as f32);
        codes.as_column().equals(graph.floats(&[wanted.len()], wanted_codes)).flattened()
    }

    /// For each line, whether one `free` cell would complete it for the player with these `marks`.
    pub fn lack_one<'g>(&self, marks: Wire<'g>, free: Wire<'g>) -> Wire<'g> {
        self.have_counts([marks, free], &[[self.length - 1, 1]])
    }

    /// The `free` cells of the `chosen` lines.
    pub fn gaps<'g>(&self, chosen: Wire<'g>, free: Wire<'g>) -> Wire<'g> {
        chosen.spread_over(&self.lines, self.cells) * free
    }
}

pub fn of_k_in_a_row(planes: Planes<'_>, board: Board, inputs: Inputs) -> Wire<'_> {
    let Planes { mine, theirs, legal, o_moves } = planes;
    let lines = LineSet::new(board.lines(), board.k(), board.area());
    let mut parts = vec![mine, theirs];
    if inputs != Inputs::Cells && board.k() > 1 {
        let mine_alone = (1..board.k()).map(|count| [count, 0]);
        let theirs_alone = (1..board.k()).map(|count| [0, count]);
        let wanted: Vec<_> = mine_alone.chain(theirs_alone).collect();
        parts.push(lines.have_counts([mine, theirs], &wanted));
    }
    if inputs == Inputs::Threats {
        let free = (mine + theirs).is_zero();
        let x_moves = o_moves.is_zero();
        let my_gaps = completing_cells(&lines, board, mine, o_moves, free);
        let their_gaps = completing_cells(&lines, board, theirs, x_moves, free);
        let threats = mine.graph().joined(&[my_gaps, their_gaps, legal]);
        parts.extend([threats * x_moves, threats * o_moves]);
    }
    mine.graph().joined(&parts)
}

/// Where a player's overlines do not count, a line with one of its marks just beyond an end is not open.
fn completing_cells<'g>(
    lines: &LineSet,
    board: Board,
    marks: Wire<'g>,
    is_o: Wire<'g>,
    free: Wire<'g>,
) -> Wire<'g> {
    let mut open = lines.lack_one(marks, free);
    if !board.counts_overlines(Mark::X) {
        let beyond: Vec<_> = lines.lines.iter().map(|line| beyond_the_ends(line, board)).collect();
        let is_exact = marks.sum_in(&beyond, board.area()).is_zero();
        let may_be_long = is_o * marks.graph().number(board.counts_overlines(Mark::O).into());
        open = open * is_exact.max(may_be_long);
    }
    lines.gaps(open, free)
}

/// The cells that would make a line longer.
fn beyond_the_ends(line: &[usize], board: Board) -> Group {
    let width = board.width();
    let beyond = |[inner, end]: [usize; 2]| {
        let column = (2 * (end % width)).checked_sub(inner % width)?;
        let row = (2 * (end / width)).checked_sub(inner / width)?;
        Some(board.cell_at(column, row)?.index())
    };
    let last = line.len() - 1;
    [[line[1], line[0]], [line[last - 1], line[last]]].into_iter().filter_map(beyond).collect()
}

pub fn of_cube<'g>(planes: Planes<'g>, lines: &[CellSet], board: Board) -> Wire<'g> {
    let Planes { mine, theirs, .. } = planes;
    let lines = LineSet::new(lines, board.width(), board.area());
    let alone: Vec<_> = (1..lines.length).map(|count| [count, 0]).collect();
    let my_lines = lines.have_counts([mine, theirs], &alone);
    let their_lines = lines.have_counts([theirs, mine], &alone);
    mine.graph().joined(&[mine, my_lines, theirs, their_lines])
}

/// Those of a game that has no features of its own.
pub fn raw<'g>(
    Planes { mine, theirs, legal, o_moves }: Planes<'g>,
    extra_bits: Wire<'g>,
) -> Wire<'g> {
    mine.graph().joined(&[mine, theirs, legal, extra_bits, o_moves])
}
