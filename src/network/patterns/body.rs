//! The part of the network that every cell and direction share.
//!
//! Only the cells around the marks get a vector, which keeps the work small on a large board. The
//! distant ones share the logit 0, against which the others are learned.
//!
//! A cell's vector starts as the sum of a row for each of its four classes. Then each line
//! that lacks at most three marks tells each of its gaps what the others could do across it, so a
//! cell also knows what a move there would prepare.
//!
//! Under renju the seats differ, so each table has its rows twice: for X to move, and then for O.

use fearless_simd::{Level, dispatch};
use multiversion::multiversion;
use rand_distr::{Distribution, StandardNormal};
use serde::{Deserialize, Serialize};

use super::pattern_ids::{PatternIds, PatternReader};
use crate::game::{Board, ByCell, Cell, CellSet, Mark, OpenLine, OpenLines, Position};
use crate::nn::Vector;
use crate::random::Rng;

const MOST_GAPS: usize = 3;

/// A line's kind: first the mover's with 1, 2 and 3 gaps, and then the other player's.
pub const fn kind(seat: usize, side: usize, gaps: usize) -> usize {
    (2 * seat + side) * MOST_GAPS + gaps - 1
}

pub fn seats_told_apart(board: Board) -> usize {
    1 + usize::from(board.restricts(Mark::X))
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Body {
    /// For each class, what it adds to its own cell.
    pub own: Vec<Vector>,
    /// For each class, what it tells a line that crosses it.
    pub message_embeddings: Vec<Vector>,
    /// For each kind of line, the bias of what a gap tells it.
    pub line_bias: Vec<Vector>,
    /// For each kind of line, the weight with which it passes that on.
    pub line_gain: Vec<Vector>,
    /// For each kind of line, what it adds to its gaps in any case.
    pub line_own: Vec<Vector>,
}

impl Body {
    pub const NAMES: [&str; 5] =
        ["classes.own", "classes.told", "lines.bias", "lines.gain", "lines.own"];

    pub fn new(board: Board, rng: &mut Rng) -> Self {
        let mut rows = |count, mean: f32, spread: f32| {
            let mut normal = |_| mean + spread * Distribution::<f32>::sample(&StandardNormal, rng);
            (0..count).map(|_| Vector(std::array::from_fn(&mut normal))).collect()
        };
        let seats = seats_told_apart(board);
        let classes = seats * PatternIds::for_k(board.k()).count;
        let kinds = seats * 2 * MOST_GAPS;
        Self {
            own: rows(classes, 0.0, 0.02),
            message_embeddings: rows(classes, 0.0, 0.02),
            line_bias: rows(kinds, 0.05, 0.0),
            line_gain: rows(kinds, 0.0, 0.3),
            line_own: rows(kinds, 0.0, 0.1),
        }
    }

    pub fn tables(&self) -> [&Vec<Vector>; 5] {
        [&self.own, &self.message_embeddings, &self.line_bias, &self.line_gain, &self.line_own]
    }

    pub fn tables_mut(&mut self) -> [&mut Vec<Vector>; 5] {
        [
            &mut self.own,
            &mut self.message_embeddings,
            &mut self.line_bias,
            &mut self.line_gain,
            &mut self.line_own,
        ]
    }

    /// What each gap tells a line, and the sum of that.
    #[inline(always)]
    pub fn messages<const GAPS: usize>(
        &self,
        classes: &ByCell<[u16; 4]>,
        line: &OpenLine<GAPS>,
        kind: usize,
    ) -> ([Vector; GAPS], Vector) {
        let mut messages = [Vector::ZERO; GAPS];
        let mut sum = Vector::ZERO;
        for (gap, message) in line.gaps.iter().zip(&mut messages) {
            let [a, b, c] = crossing(&classes[gap.index()], line.direction);
            *message = (self.message_embeddings[a]
                + self.message_embeddings[b]
                + (self.message_embeddings[c] + self.line_bias[kind]))
                .relu();
            sum += *message;
        }
        (messages, sum)
    }
}

/// A cell's classes in the three directions that cross this one.
#[inline(always)]
pub fn crossing(classes: &[u16; 4], direction: usize) -> [usize; 3] {
    let turned = |turns: usize| usize::from(classes[(direction + turns) % 4]);
    [turned(1), turned(2), turned(3)]
}

pub type NearLines = OpenLines<{ MOST_GAPS + 1 }>;

/// One position's way through the body, kept for the way back and to save allocations.
#[derive(Clone)]
pub struct Activations {
    reader: PatternReader,
    /// Which half of each table it uses.
    pub seat: usize,
    /// The free cells that have a vector, and those that have none.
    pub near: Vec<Cell>,
    pub distant: CellSet,
    pub classes: Box<ByCell<[u16; 4]>>,
    /// The mover's, and then the other player's.
    pub lines: Vec<NearLines>,
    /// Each near cell's vector, before its ReLU.
    pub vectors: Box<ByCell<Vector>>,
    /// √(1 + s) − 1 of the sum of the vectors, so that one threat is not drowned by many hopes.
    pub summary: Vector,
}

impl Activations {
    pub fn new(board: Board) -> Self {
        Self {
            reader: PatternReader::new(board),
            seat: 0,
            near: Vec::new(),
            distant: CellSet::EMPTY,
            classes: Box::new([[0; 4]; _]),
            lines: Vec::new(),
            vectors: Box::new([Vector::ZERO; _]),
            summary: Vector::ZERO,
        }
    }

    /// Lists the near cells with their logits.
    pub fn list_logits(&self, query: &Vector, logits: &mut Vec<(Cell, f32)>) {
        logits.resize(self.near.len(), (Cell::from_index(0), 0.0));
        let pairs = logits.iter_mut().zip(&self.near);
        let vectors = &*self.vectors;
        let query = *query;
        dispatch!(Level::new(), simd => for (logit, &cell) in pairs {
            *logit = (cell, vectors[cell.index()].relu_dot(simd, &query));
        });
    }
}

#[inline(always)]
fn near_lines(position: &Position, mark: Mark) -> NearLines {
    let board = position.board();
    let marks = position.marks(mark);
    let free = position.free();
    if board.counts_overlines(mark) || board.restricts(mark) {
        return NearLines::new(board, mark, marks, free);
    }
    // Under exactly five, many lines with three gaps have a mark just beyond them. They are kept, as a
    // model that learned freestyle is lost without them.
    NearLines::find(board, marks, free, MOST_GAPS)
}

/// All gaps of the lines that carry messages are among these.
#[inline(always)]
fn near_cells(position: &Position) -> CellSet {
    let board = position.board();
    let mut near = CellSet::EMPTY;
    let marks = board.cells() - position.free();
    // Before each player has a mark, or where an empty line carries messages, anywhere matters.
    if marks.len() < 2 || board.k() <= MOST_GAPS {
        return position.free();
    }
    marks.for_each(|mark| near = near | board.around(mark));
    near - marks
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn forward(body: &Body, position: &Position, pass: &mut Activations) {
    let Activations { reader, seat, near, distant, classes, lines, vectors, summary } = pass;
    let classes = &mut **classes;
    let vectors = &mut **vectors;
    let near_cells = near_cells(position);
    *distant = position.free() - near_cells;
    near_cells.list_into(near);
    *seat = position.turn() as usize % seats_told_apart(position.board());
    reader.classify(position, *seat, near, classes);
    for &cell in &*near {
        let own = |direction: usize| body.own[usize::from(classes[cell.index()][direction])];
        vectors[cell.index()] = own(0) + own(1) + (own(2) + own(3));
    }

    lines.clear();
    for (side, mark) in [position.turn(), position.turn().other()].into_iter().enumerate() {
        let lines = lines.push_mut(near_lines(position, mark));
        pass_on::<1>(body, classes, lines, [*seat, side], vectors);
        pass_on::<2>(body, classes, lines, [*seat, side], vectors);
        pass_on::<3>(body, classes, lines, [*seat, side], vectors);
    }

    let mut sum = Vector::ZERO;
    for &cell in &*near {
        sum += vectors[cell.index()].relu();
    }
    *summary = sum.with(sum, |sum, _| (1.0 + sum).sqrt() - 1.0);
}

#[inline(always)]
fn pass_on<const GAPS: usize>(
    body: &Body,
    classes: &ByCell<[u16; 4]>,
    lines: &NearLines,
    [seat, side]: [usize; 2],
    vectors: &mut ByCell<Vector>,
) {
    let kind = kind(seat, side, GAPS);
    for line in lines.lacking::<GAPS>() {
        let (messages, sum) = body.messages(classes, &line, kind);
        for (gap, own) in line.gaps.iter().zip(messages) {
            vectors[gap.index()] += body.line_own[kind] + body.line_gain[kind] * (sum - own);
        }
    }
}
