//! The [`Policy`] trait, and what a policy answers.

use rand::RngExt;
use serde::{Serialize, Serializer};

use crate::error::{Error, Result, usage};
use crate::game::{Board, Cell, CellSet, Mark, Outcome, Position};
use crate::random::Rng;

/// A way to play that depends on the position alone.
///
/// Because it states its probabilities instead of rolling dice, a policy can be judged exactly.
pub trait Policy: Send + Sync {
    /// The probability of each move. Called only for unfinished positions; must name only legal moves,
    /// and must always give the same answer for the same position.
    fn moves(&self, position: &Position) -> Moves;

    /// The one board on which the policy may be asked to play, if it cannot play on all.
    fn board(&self) -> Option<Board> {
        None
    }

    /// Says why the policy cannot play on a board, if it cannot.
    fn check_board(&self, board: Board) -> Result<()> {
        check_board(self.board(), board)
    }

    /// Why the policy plays as it does here, if it can say.
    fn reason(&self, _position: &Position) -> Option<Reason> {
        None
    }
}

/// Refuses a player that belongs to another board than this one.
pub fn check_board(own: Option<Board>, board: Board) -> Result<()> {
    let other = own.filter(|&own| own != board);
    other.map_or(Ok(()), |own| Err(usage!("the player is for {own}, not {board}")))
}

/// A player's explanation of its choice.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// A short phrase, such as the rule that fired.
    pub text: String,
    /// The name of the rule that fired, if the player is a list of rules.
    pub rule: Option<String>,
    /// What the player thinks that moves are worth, from −1 to 1. May be empty.
    pub values: Vec<(Cell, f64)>,
    /// The average returns by which a learner chooses among its safe moves. May be empty.
    pub averages: Vec<(Cell, f64)>,
    /// How many simulations a search spent on each move that it tried. May be empty.
    pub visits: Vec<(Cell, u32)>,
    /// MENACE's beads for each move. Moves that mirror each other share theirs. May be empty.
    pub beads: Vec<(Cell, u32)>,
    /// The probabilities that a policy network gives the moves, of which it plays the best. May be empty.
    #[serde(rename = "chances")]
    pub probabilities: Vec<(Cell, f64)>,
    #[serde(skip)]
    pub(crate) forecast: Option<Forecast>,
}

/// How a search expects the game to go on.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// For the mover, from −1 to 1.
    pub value: f64,
    pub is_proven: bool,
    /// The principal variation: its move, the best answer, and so on.
    pub line: Vec<Cell>,
    pub simulations: u32,
}

impl Forecast {
    /// The mover's probability of winning, in which a draw counts half.
    pub fn probability(&self) -> f64 {
        (1.0 + self.value) / 2.0
    }

    /// The result, if it is proven, where this mark is to move.
    pub fn outcome(&self, mover: Mark) -> Option<Outcome> {
        let winner = if self.value > 0.0 { mover } else { mover.other() };
        self.is_proven.then_some(if self.value == 0.0 {
            Outcome::Draw
        } else {
            Outcome::Win(winner)
        })
    }
}

impl Reason {
    /// A reason in words alone.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// A probability for each of the cells that a player may choose.
#[derive(Clone, Debug, PartialEq)]
pub struct Moves {
    cells: CellSet,
    /// One for each cell in order, or none if all are equally likely.
    probabilities: Vec<f64>,
}

/// Moves are stored as a map from each cell's number to its probability.
impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl Moves {
    /// Always this cell.
    pub fn only(cell: Cell) -> Self {
        Self::uniform(cell.into())
    }

    /// Any of these cells, all equally likely.
    pub fn uniform(cells: CellSet) -> Self {
        Self { cells, probabilities: Vec::new() }
    }

    /// Cells in proportion to their weights, which must not be negative or all 0.
    pub fn weighted(weights: impl IntoIterator<Item = (Cell, f64)>) -> Result<Self> {
        let mut weights: Vec<(Cell, f64)> = weights.into_iter().collect();
        if let Some((cell, weight)) = weights.iter().find(|(_, w)| !(w.is_finite() && *w >= 0.0)) {
            return Err(usage!("cell {cell} has weight {weight}; a weight is a number from 0 up"));
        }
        weights.retain(|&(_, weight)| weight > 0.0);
        weights.sort_by_key(|&(cell, _)| cell);
        let cells: CellSet = weights.iter().map(|&(cell, _)| cell).collect();
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        if cells.len() < weights.len() {
            Err(usage!("a cell is named twice"))
        } else if !total.is_normal() {
            Err(usage!("the weights add up to {total}; at least one cell needs a chance"))
        } else if weights.iter().all(|&(_, weight)| weight == weights[0].1) {
            Ok(Self::uniform(cells))
        } else {
            Ok(Self {
                cells,
                probabilities: weights.iter().map(|(_, weight)| weight / total).collect(),
            })
        }
    }

    /// The cells that may be played.
    pub fn cells(&self) -> CellSet {
        self.cells
    }

    /// Each cell that may be played, with its probability.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, f64)> {
        let even = 1.0 / self.cells.len() as f64;
        let probability =
            move |index: usize| self.probabilities.get(index).copied().unwrap_or(even);
        self.cells.iter().enumerate().map(move |(index, cell)| (cell, probability(index)))
    }

    /// The probability that `cell` is played.
    pub fn probability(&self, cell: Cell) -> f64 {
        self.iter().find(|&(other, _)| other == cell).map_or(0.0, |(_, probability)| probability)
    }

    pub(crate) fn is_uniform(&self) -> bool {
        self.probabilities.is_empty()
    }

    /// Draws one of the cells by its probability.
    ///
    /// # Panics
    ///
    /// If there is no cell.
    pub fn sample(&self, rng: &mut Rng) -> Cell {
        if self.is_uniform() {
            return self.cells.choose(rng);
        }
        let mut left: f64 = rng.random();
        let reached = self.iter().find(|(_, probability)| {
            left -= probability;
            left < 0.0
        });
        // Rounding can leave the probabilities a hair short of 1.
        reached.map_or_else(|| self.cells.choose(rng), |(cell, _)| cell)
    }

    /// These moves, if they are legal in `position`.
    pub(crate) fn checked(self, position: &Position) -> Result<Self> {
        let problem = match (self.cells - position.legal()).first() {
            Some(cell) => {
                position.obstacle(cell).unwrap_or_else(|| format!("cell {cell} is not free"))
            }
            None if self.cells.is_empty() => "there is no move".to_owned(),
            None => return Ok(self),
        };
        Err(Error::Failed(format!("{problem} in {position}")))
    }
}
