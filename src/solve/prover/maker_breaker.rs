//! A position as the prover sees it: only the lines that each side could still complete.

use std::cmp::Reverse;

use super::key::{Key, key};
use crate::game::{Cell, CellSet, LARGEST_AREA, LONGEST_SIDE, Mark, Position};

/// A position as a maker–breaker game: the attacker must make a line, and the defender need only
/// stop it. Unlike a pure breaker, the defender also holds by completing a line of its own.
#[derive(Clone)]
pub struct MakerBreakerGame {
    pub free: CellSet,
    pub attack: LiveLines,
    pub defence: LiveLines,
}

/// One side's open lines.
#[derive(Clone)]
pub struct LiveLines {
    list: Vec<Line>,
    /// All their cells, free or not.
    pub cells: CellSet,
    pub fewest_gaps: Option<u8>,
    /// The number of them that the side would expect to complete if coins gave out the free cells.
    pub potential: f32,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub cells: &'static CellSet,
    pub gaps: u8,
}

/// The potential of a complete line, in whole units so that sums are exact.
const WHOLE: u32 = 1 << LONGEST_SIDE;

/// The potential of a line, which each gap halves.
#[inline(always)]
pub fn weight(gaps: u8) -> u32 {
    WHOLE >> gaps
}

impl LiveLines {
    #[inline(always)]
    fn new(list: Vec<Line>) -> Self {
        Self {
            cells: list.iter().fold(CellSet::EMPTY, |all, line| all | *line.cells),
            fewest_gaps: list.iter().map(|line| line.gaps).min(),
            potential: list.iter().map(|line| weight(line.gaps)).sum::<u32>() as f32 / WHOLE as f32,
            list,
        }
    }

    fn of(position: &Position, mark: Mark) -> Self {
        let free = position.free();
        let theirs = position.marks(mark.other());
        let open = position.board().lines().iter().filter(|&&cells| (cells & theirs).is_empty());
        Self::new(open.map(|cells| Line { cells, gaps: (*cells & free).len() as u8 }).collect())
    }

    pub fn list(&self) -> &[Line] {
        &self.list
    }

    #[inline(always)]
    fn filled(&self, cell: Cell) -> Self {
        let fill =
            |&line: &Line| Line { gaps: line.gaps - u8::from(line.cells.contains(cell)), ..line };
        Self::new(self.list.iter().map(fill).collect())
    }

    #[inline(always)]
    fn blocked(&self, cell: Cell) -> Self {
        let mut list = self.list.clone();
        let mut kept = 0;
        // Not `retain`, whose branch no processor can predict.
        for &line in &self.list {
            list[kept] = line;
            kept += usize::from(!line.cells.contains(cell));
        }
        list.truncate(kept);
        Self::new(list)
    }

    /// The cells of those that have at most so many gaps.
    #[inline(always)]
    pub fn within(&self, gaps: u8) -> CellSet {
        if self.fewest_gaps.is_none_or(|fewest| fewest > gaps) {
            return CellSet::EMPTY;
        }
        let near = self.list.iter().filter(|line| line.gaps <= gaps);
        near.fold(CellSet::EMPTY, |all, line| all | *line.cells)
    }
}

impl MakerBreakerGame {
    pub fn of(position: &Position, attacker: Mark) -> Self {
        let [attack, defence] =
            [attacker, attacker.other()].map(|mark| LiveLines::of(position, mark));
        Self { free: position.free(), attack, defence }
    }

    #[inline(always)]
    pub fn attacked(&self, cell: Cell) -> Self {
        let attack = self.attack.filled(cell);
        let defence = self.defence.blocked(cell);
        Self { free: self.free - cell.into(), attack, defence }
    }

    #[inline(always)]
    pub fn defended(&self, cell: Cell) -> Self {
        let attack = self.attack.blocked(cell);
        let defence = self.defence.filled(cell);
        Self { free: self.free - cell.into(), attack, defence }
    }

    /// The free cells that lie on an open line. A move anywhere else is no better than none.
    #[inline(always)]
    pub fn live(&self) -> CellSet {
        self.free & (self.attack.cells | self.defence.cells)
    }

    /// The attacker's moves among these cells, the most promising first.
    #[inline(always)]
    pub fn attacks(&self, cells: CellSet) -> Vec<Cell> {
        self.ranked(cells, [2, 1])
    }

    /// The defender's likewise. Each side thinks more of its own lines than of the other's.
    #[inline(always)]
    pub fn defences(&self, cells: CellSet) -> Vec<Cell> {
        self.ranked(cells, [2, 3])
    }

    #[inline(always)]
    fn ranked(&self, cells: CellSet, shares: [u32; 2]) -> Vec<Cell> {
        let mut ranked = Vec::new();
        cells.list_into(&mut ranked);
        if ranked.len() > 1 {
            let mut weights = [0; LARGEST_AREA];
            for (lines, share) in [&self.attack, &self.defence].into_iter().zip(shares) {
                for &Line { cells: line, gaps } in &lines.list {
                    (*line & cells).for_each(|cell| weights[cell.index()] += share * weight(gaps));
                }
            }
            ranked.sort_unstable_by_key(|&cell| (Reverse(weights[cell.index()]), cell));
        }
        ranked
    }

    /// Covers all that the result depends on: the cells of a side's lines tell which lines they are.
    #[inline(always)]
    pub fn key(&self) -> Key {
        key([self.live(), self.attack.cells, self.defence.cells])
    }
}
