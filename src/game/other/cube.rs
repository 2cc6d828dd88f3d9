//! Tic-tac-toe in a cube. A line runs through the whole cube, in any of 13 directions.
//!
//! Cells count layer by layer, and the layers are drawn one below the other.

use itertools::{Itertools, iproduct};

use super::features::push_plane;
use crate::game::{Cell, CellSet, Grid, Outcome, Rules, State, Symmetry};

/// A state's `extra` is this once the last move has completed a line, and else 0.
const HAS_A_LINE: u32 = 1;

/// A cell's layer, row and column.
type Point = [usize; 3];

pub struct Cube {
    side: usize,
    name: String,
    about: String,
    cells: CellSet,
    /// Each with a bit for each of its cells.
    lines: Vec<u64>,
    lines_through: Vec<Vec<u64>>,
}

impl Cube {
    /// The `side` is 3 or 4, so that the cells fit one word.
    pub fn new(side: usize) -> Self {
        let mut cube = Self {
            side,
            name: format!("{side}x{side}x{side}"),
            about: format!(
                "The blocks are the layers of a cube. Whoever first has {side} in a row wins: \
                 within a layer, straight through the layers, or diagonally through them."
            ),
            cells: (0..side.pow(3)).map(Cell::from_index).collect(),
            lines: Vec::new(),
            lines_through: Vec::new(),
        };
        // Along a line each coordinate stays, rises or falls, and not all of them stay.
        let rising = (0..side).collect_vec();
        let falling = (0..side).rev().collect_vec();
        let courses =
            (0..side).map(|fixed| vec![fixed; side]).chain([rising, falling]).collect_vec();
        let lines = iproduct!(&courses, &courses, &courses).map(|(layers, rows, columns)| {
            let bit = |step: usize| 1u64 << cube.index([layers[step], rows[step], columns[step]]);
            (0..side).map(bit).fold(0, |line, bit| line | bit)
        });
        cube.lines = lines.filter(|line| line.count_ones() > 1).unique().collect();
        let through =
            |cell: usize| cube.lines.iter().copied().filter(|line| line >> cell & 1 == 1).collect();
        cube.lines_through = (0..side.pow(3)).map(through).collect();
        cube
    }

    /// In the order of its features.
    pub fn lines(&self) -> Vec<CellSet> {
        self.lines.iter().map(|&line| CellSet::from_bits(line.into())).collect()
    }

    fn index(&self, [layer, row, column]: Point) -> usize {
        (layer * self.side + row) * self.side + column
    }
}

impl Rules for Cube {
    fn name(&self) -> &str {
        &self.name
    }

    fn about(&self) -> &str {
        &self.about
    }

    fn actions(&self) -> usize {
        self.side.pow(3)
    }

    fn grid(&self) -> Option<Grid> {
        Some(Grid { block_height: self.side, ..Grid::new(self.side, self.side * self.side) })
    }

    fn start(&self) -> State {
        State::EMPTY
    }

    fn legal(&self, state: &State) -> CellSet {
        self.cells - state.x - state.o
    }

    fn play(&self, state: &State, action: Cell) -> State {
        let [mine, theirs] = state.sides();
        let mine = mine.with(action);
        let has_a_line =
            self.lines_through[action.index()].iter().any(|line| line & !bits(mine) == 0);
        State {
            extra: if has_a_line { HAS_A_LINE } else { 0 },
            ..state.handed_over([mine, theirs])
        }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        if state.extra == HAS_A_LINE {
            return Some(Outcome::Win(state.mover.other()));
        }
        (bits(state.x | state.o) == bits(self.cells)).then_some(Outcome::Draw)
    }

    fn highlights(&self, state: &State) -> [CellSet; 2] {
        [state.x, state.o].map(|marks| {
            let complete = self.lines.iter().filter(|&line| line & !bits(marks) == 0);
            CellSet::from_bits(complete.fold(0, |all, line| all | line).into())
        })
    }

    /// Each side's marks, and for each line that one side alone has entered, how many marks it has there.
    fn features(&self, state: &State) -> Vec<f32> {
        let counts = self.side - 1;
        let mut features = Vec::with_capacity(2 * (self.actions() + counts * self.lines.len()));
        let [mine, theirs] = state.sides();
        for (own, other) in [(mine, theirs), (theirs, mine)] {
            push_plane(&mut features, own, self.actions());
            let start = features.len();
            features.resize(start + counts * self.lines.len(), 0.0);
            for (index, line) in self.lines.iter().enumerate() {
                let marks = (line & bits(own)).count_ones() as usize;
                if marks > 0 && line & bits(other) == 0 {
                    features[start + counts * index + marks - 1] = 1.0;
                }
            }
        }
        features
    }

    /// Besides turning and mirroring the cube, the places along all three axes can be reordered alike, in any
    /// way that keeps opposite places opposite. That makes 48 symmetries for a side of 3, and 192 for 4.
    fn symmetries(&self) -> Vec<Symmetry> {
        let side = self.side;
        let opposite = |place: usize| side - 1 - place;
        let keeps_opposites = |order: &Vec<usize>| {
            (0..side).all(|place| order[opposite(place)] == opposite(order[place]))
        };
        let orders = (0..side).permutations(side).filter(keeps_opposites);
        let symmetries =
            iproduct!(orders, (0..3).permutations(3), 0..8).map(|(order, axes, mirrors)| {
                let image = |point: Point| {
                    self.index(std::array::from_fn(|axis| {
                        let place = order[point[axes[axis]]];
                        if mirrors >> axis & 1 == 1 { opposite(place) } else { place }
                    }))
                };
                Symmetry::new(iproduct!(0..side, 0..side, 0..side).map(Point::from).map(image))
            });
        symmetries.unique().collect()
    }
}

fn bits(cells: CellSet) -> u64 {
    cells.bits() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cubes_have_the_known_lines_and_symmetries() {
        for (side, lines, symmetries) in [(3, 49, 48), (4, 76, 192)] {
            let cube = Cube::new(side);
            assert_eq!((cube.lines.len(), cube.symmetries().len()), (lines, symmetries));
            crate::game::check(cube).unwrap();
        }
    }
}
