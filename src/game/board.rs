//! A board's size, its lines and its name.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::{Mutex, OnceLock};

use serde::{Deserialize, Serialize};

use super::cell::NARROW_WORDS;
use super::geometry::Geometry;
use super::other::OtherGame;
use super::{Cell, CellSet, Graph, Grid, LONGEST_SIDE, Mark, Rule, Rules, Symmetry};
use crate::error::{Error, Result, usage};
use crate::parallel::lock;
use crate::wording::{excerpt, unknown};

/// Which game is played, and on what.
///
/// K in a row is written `WxH` or `WxHkK`, and then any `-misere`, `-gravity`, `-exact` or `-renju`.
/// `connect-four` is `7x6k4-gravity`, `gomoku` is `15x15`, and the default is `3x3`. The other games are
/// `ultimate`, `3x3x3`, `4x4x4`, and any that is made [of its rules](Self::from_rules).
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Board(&'static Geometry);

impl Board {
    /// A board with sides of 1 to 20 cells, on which `k` in a row win.
    pub fn new(width: usize, height: usize, k: usize) -> Result<Self> {
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(usage!("a board's sides are 1 to {LONGEST_SIDE}, not {width}x{height}"));
        }
        let longest = width.max(height);
        if !(1..=longest).contains(&k) {
            return Err(usage!("a line on {width}x{height} has 1 to {longest} cells, not {k}"));
        }
        Ok(Self::shared(width, height, k, Rule::Freestyle))
    }

    /// The same board under another rule.
    #[must_use]
    pub(crate) fn with_rule(self, rule: Rule) -> Self {
        Self::shared(self.width(), self.height(), self.k(), rule)
    }

    fn shared(width: usize, height: usize, k: usize, rule: Rule) -> Self {
        static KNOWN: Mutex<BTreeMap<([usize; 3], Rule), Board>> = Mutex::new(BTreeMap::new());
        let build = || Self::leak(Geometry::new(width, height, k, rule));
        *lock(&KNOWN).entry(([width, height, k], rule)).or_insert_with(build)
    }

    pub(super) fn leak(geometry: Geometry) -> Self {
        Self(Box::leak(Box::new(geometry)))
    }

    #[inline(always)]
    pub(super) fn other(self) -> Option<&'static OtherGame> {
        self.0.other.as_ref()
    }

    /// The rules of any game but k in a row, whose own are built into [`Position`](super::Position).
    #[inline(always)]
    pub(super) fn rules(self) -> Option<&'static dyn Rules> {
        self.other().map(|game| game.rules.as_ref())
    }

    pub(super) fn graph(self) -> &'static OnceLock<Graph> {
        &self.0.graph
    }

    /// The grid on which it is drawn, unless its positions are shown as pictures.
    pub fn grid(self) -> Option<Grid> {
        self.rules().map_or(Some(Grid::new(self.width(), self.height())), Rules::grid)
    }

    /// Four in a row on 7×6, with falling marks.
    pub(crate) fn connect_four() -> Self {
        Self::shared(7, 6, 4, Rule::Gravity)
    }

    /// Five in a row on 15×15.
    pub(crate) fn gomoku() -> Self {
        Self::shared(15, 15, 5, Rule::Freestyle)
    }

    /// The board of this size with the usual `k`.
    pub(crate) fn sized(width: usize, height: usize) -> Result<Self> {
        Self::new(width, height, usual_k(width, height))
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.0.width
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.0.height
    }

    /// The number of marks in a row that make a line.
    pub(crate) fn k(self) -> usize {
        self.0.k
    }

    /// Which moves are legal, and what a line is worth.
    #[inline(always)]
    pub fn rule(self) -> Rule {
        self.0.rule
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.0.area
    }

    /// The number of different moves: the cells, and any others such as a pass.
    pub fn actions(self) -> usize {
        self.0.actions
    }

    /// Every cell, and any other move.
    pub fn cells(self) -> CellSet {
        self.0.cells
    }

    /// The cell or move with this number, counted from 1 in reading order.
    pub fn cell(self, number: usize) -> Option<Cell> {
        (1..=self.actions()).contains(&number).then(|| Cell::from_index(number - 1))
    }

    /// The cell at a column and row, both counted from 0 at the top left.
    pub(crate) fn cell_at(self, column: usize, row: usize) -> Option<Cell> {
        (column < self.width() && row < self.height())
            .then(|| Cell::from_index(row * self.width() + column))
    }

    /// A cell's column and row, both counted from 0 at the top left.
    pub(crate) fn coordinates(self, cell: Cell) -> (usize, usize) {
        (cell.index() % self.width(), cell.index() / self.width())
    }

    /// The cell in the same column, with the rows counted from the bottom.
    pub(crate) fn upside_down(self, cell: Cell) -> Cell {
        let (column, row) = self.coordinates(cell);
        Cell::from_index((self.height() - 1 - row) * self.width() + column)
    }

    /// Every set of `k` cells in a row. Only k in a row has any.
    pub fn lines(self) -> &'static [CellSet] {
        &self.0.lines
    }

    /// How many places in reading order a step takes in each of the four directions. Never 0.
    #[inline(always)]
    pub(super) fn strides(self) -> [usize; 4] {
        let width = self.width();
        [1, width, width + 1, (width - 1).max(1)]
    }

    /// The cells at which a line starts in one direction.
    #[inline(always)]
    pub(super) fn line_starts(self, direction: usize) -> CellSet {
        self.0.line_starts[direction]
    }

    #[inline(always)]
    pub(super) fn starts_through(self, cell: Cell) -> &'static [CellSet; 4] {
        &self.0.starts_through[cell.index()]
    }

    #[inline(always)]
    pub(super) fn line_from(self, start: Cell, direction: usize) -> &'static CellSet {
        &self.0.lines_from[start.index()][direction]
    }

    /// The cells at most two steps away, or three in a straight line.
    #[inline(always)]
    pub(crate) fn around(self, cell: Cell) -> CellSet {
        self.0.around[cell.index()]
    }

    /// The cells of each row, from the top.
    pub(crate) fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let width = self.width();
        (0..self.height()).map(move |row| (row * width..(row + 1) * width).map(Cell::from_index))
    }

    #[inline(always)]
    pub(crate) fn lines_through(self, cell: Cell) -> &'static [CellSet] {
        &self.0.lines_through[cell.index()]
    }

    /// The cell across the middle from this one. Under gravity it is in the same row.
    pub(crate) fn opposite(self, cell: Cell) -> Cell {
        let (column, row) = self.coordinates(cell);
        let row = if self.has_gravity() { row } else { self.height() - 1 - row };
        Cell::from_index(row * self.width() + self.width() - 1 - column)
    }

    /// The steps from a cell to the edge behind it and ahead of it, in one direction.
    #[inline(always)]
    pub(super) fn room(self, cell: Cell, direction: usize) -> [usize; 2] {
        self.0.room[cell.index()][direction]
    }

    /// Whether `mark`'s cells, which held no line before `cell` was added, now do.
    #[inline]
    pub(super) fn has_line_through(self, cell: Cell, mark: Mark, marks: &CellSet) -> bool {
        match self.0.holds_line.get(usize::from(marks.small())) {
            Some(&holds) => holds,
            None => {
                self.fills_a_line(cell, marks)
                    && (self.counts_overlines(mark) || self.has_exact_run(cell, marks))
            }
        }
    }

    #[inline(always)]
    fn fills_a_line(self, cell: Cell, marks: &CellSet) -> bool {
        let mut lines = self.lines_through(cell).iter();
        match self.is_narrow() {
            true => lines.any(|line| (line.within::<NARROW_WORDS>() - *marks).is_empty()),
            false => lines.any(|&line| (line - *marks).is_empty()),
        }
    }

    /// Whether a set of its cells is one word, as that of Connect Four is.
    #[inline(always)]
    pub(crate) fn fits_one_word(self) -> bool {
        self.area() <= 64
    }

    /// Whether its cells fit the first words of a set, so that the others can be skipped.
    #[inline(always)]
    pub(super) fn is_narrow(self) -> bool {
        self.area() <= 64 * NARROW_WORDS
    }

    /// The other cells within `k` steps of one, in one direction.
    #[inline(always)]
    pub(super) fn sight(self, cell: Cell, direction: usize) -> CellSet {
        self.0.sights[cell.index()][direction]
    }

    fn has_exact_run(self, cell: Cell, marks: &CellSet) -> bool {
        self.strides().into_iter().enumerate().any(|(direction, stride)| {
            let [behind, ahead] = self.room(cell, direction);
            let at = cell.index();
            let is_marked = |index| marks.contains(Cell::from_index(index));
            let behind = (1..=behind).take_while(|steps| is_marked(at - steps * stride)).count();
            let ahead = (1..=ahead).take_while(|steps| is_marked(at + steps * stride)).count();
            behind + 1 + ahead == self.k()
        })
    }

    /// The rotations and reflections that keep the rule, the identity first.
    pub(crate) fn symmetries(self) -> &'static [Symmetry] {
        &self.0.symmetries
    }
}

fn usual_k(width: usize, height: usize) -> usize {
    width.min(height).min(5)
}

impl Default for Board {
    fn default() -> Self {
        Self::shared(3, 3, 3, Rule::Freestyle)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.width(), self.height(), self.k()].hash(state);
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(rules) = self.rules() {
            return f.write_str(rules.name());
        }
        let Geometry { width, height, k, rule, .. } = *self.0;
        write!(f, "{width}x{height}")?;
        if k != usual_k(width, height) {
            write!(f, "k{k}")?;
        }
        if rule == Rule::Freestyle { Ok(()) } else { write!(f, "-{}", rule.name()) }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || {
            usage!(
                "`{}` is no board; write 3x3, 4x3, 6x6k4, 15x15-renju, connect-four, ultimate, 4x4x4 or python:FILE",
                excerpt(text)
            )
        };
        if let Some(other) = Self::of_other(text.trim()) {
            return other;
        }
        let number = |digits: &str| digits.trim().parse().map_err(|_| wrong());
        let name = text.trim().to_lowercase().replace('è', "e").replace('_', "-");
        if matches!(name.replace(['-', ' '], "").as_str(), "connectfour" | "connect4") {
            return Ok(Self::connect_four());
        } else if name == "gomoku" {
            return Ok(Self::gomoku());
        }
        let (size, rule) = name.split_once('-').unwrap_or((&name, Rule::Freestyle.name()));
        let (width, rest) = size.split_once(['x', '×']).ok_or_else(wrong)?;
        let board = match rest.split_once('k') {
            Some((height, k)) => Self::new(number(width)?, number(height)?, number(k)?)?,
            None => Self::sized(number(width)?, number(rest)?)?,
        };
        let named = |name: &str| Rule::ALL.into_iter().find(|known| known.name() == name.trim());
        match named(rule) {
            Some(rule) => Ok(board.with_rule(rule)),
            None if rule.split('-').all(|name| named(name).is_some()) => {
                let choices = rule.split('-').map(|name| format!("{size}-{name}"));
                let choices = choices.collect::<Vec<_>>().join(" or ");
                Err(usage!("rules do not combine; choose {choices}"))
            }
            None => Err(Error::Usage(unknown("rule", rule, &Rule::ALL.map(Rule::name)))),
        }
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        board.to_string()
    }
}

impl TryFrom<String> for Board {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_is_part_of_the_name() {
        let read = |name: &str| name.parse::<Board>().map(|board| board.to_string());
        for (name, written) in [
            ("3X3-Misère", "3x3-misere"),
            ("3x3-freestyle", "3x3"),
            ("Connect 4", "7x6k4-gravity"),
            ("connect-four", "7x6k4-gravity"),
            ("4x4_gravity", "4x4-gravity"),
            ("20X20-Exact", "20x20-exact"),
            ("15x15-renju", "15x15-renju"),
        ] {
            assert_eq!(read(name).unwrap(), written);
        }
        assert!(read("3x3-miser").unwrap_err().to_string().contains("misere"));
        assert_ne!(Board::default(), Board::default().with_rule(Rule::Misere));
    }
}
