//! The body's forward pass: from a position to a vector for each cell, and a summary of them all.
//!
//! Only the free cells near a mark get a vector, which keeps the work small on a large board. The
//! distant ones all have the logit 0, and the network learns the other logits relative to that.

use fearless_simd::{Level, dispatch};
use multiversion::multiversion;

use super::body::{Body, MOST_GAPS, Owner, line_kind, table_copies};
use super::pattern_ids::{CellPatterns, PatternReader};
use crate::game::{Board, ByCell, Cell, CellSet, Mark, OpenLine, OpenLines, Position};
use crate::nn::Vector;

pub const DISTANT_LOGIT: f32 = 0.0;

/// One player's open lines that carry messages.
pub type MessageLines = OpenLines<{ MOST_GAPS + 1 }>;

/// All that the forward pass works out. The backward pass needs it, and reusing it saves allocations.
#[derive(Clone)]
pub struct Activations {
    reader: PatternReader,
    /// Which copy of each of the body's tables is in use.
    pub copy: usize,
    /// The free cells that have a vector.
    pub near: Vec<Cell>,
    /// The other free cells.
    pub distant: CellSet,
    pub patterns: Box<ByCell<CellPatterns>>,
    /// The mover's lines, and then the opponent's.
    pub lines: Vec<(Owner, MessageLines)>,
    /// Each near cell's vector, before its ReLU.
    pub vectors: Box<ByCell<Vector>>,
    pub summary: Vector,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn forward(body: &Body, position: &Position, activations: &mut Activations) {
    let Activations { reader, copy, near, distant, patterns, lines, vectors, summary } =
        activations;
    let patterns = &mut **patterns;
    let vectors = &mut **vectors;
    let mover = position.turn();

    // 1. Read the pattern in each of the four directions from each near cell.
    let near_cells = near_cells(position);
    near_cells.list_into(near);
    *distant = position.free() - near_cells;
    *copy = if table_copies(position.board()) == 2 { mover as usize } else { 0 };
    reader.read(position, *copy, near, patterns);

    // 2. A cell's vector starts as the sum of the embeddings of its four patterns.
    for &cell in &*near {
        let ids = patterns[cell.index()];
        let embedding = |direction: usize| body.cell_embeddings[usize::from(ids[direction])];
        vectors[cell.index()] = embedding(0) + embedding(1) + (embedding(2) + embedding(3));
    }

    // 3. Pass messages between the gaps of each open line, so that a cell also knows what a move on it
    //    would prepare elsewhere. For each gap:
    //      message = ReLU(bias + the embeddings of its patterns in the three other directions)
    //      vector += the line's embedding + gain × the sum of the other gaps' messages
    lines.clear();
    for (owner, mark) in [(Owner::Mover, mover), (Owner::Opponent, mover.other())] {
        let (_, lines) = lines.push_mut((owner, message_lines(position, mark)));
        pass_messages::<1>(body, patterns, lines, line_kind(*copy, owner, 1), vectors);
        pass_messages::<2>(body, patterns, lines, line_kind(*copy, owner, 2), vectors);
        pass_messages::<3>(body, patterns, lines, line_kind(*copy, owner, 3), vectors);
    }

    // 4. Pool the vectors. The square root keeps many weak signals from drowning one threat.
    let mut sum = Vector::ZERO;
    for &cell in &*near {
        sum += vectors[cell.index()].relu();
    }
    *summary = sum.map(|sum| (1.0 + sum).sqrt() - 1.0);
}

/// On each line that lacks `GAPS` marks, each gap receives the messages of the others.
#[inline(always)]
fn pass_messages<const GAPS: usize>(
    body: &Body,
    patterns: &ByCell<CellPatterns>,
    lines: &MessageLines,
    kind: usize,
    vectors: &mut ByCell<Vector>,
) {
    for line in lines.lacking::<GAPS>() {
        let Messages { sent, sum } = Messages::along(&line, kind, body, patterns);
        for (gap, own) in line.gaps.iter().zip(sent) {
            let received = sum - own;
            vectors[gap.index()] +=
                body.line_embeddings[kind] + body.message_gains[kind] * received;
        }
    }
}

/// What each gap of a line sends along it.
pub struct Messages<const GAPS: usize> {
    pub sent: [Vector; GAPS],
    pub sum: Vector,
}

impl<const GAPS: usize> Messages<GAPS> {
    /// A gap's message is made of its patterns in the three directions that cross the line.
    #[inline(always)]
    pub fn along(
        line: &OpenLine<GAPS>,
        kind: usize,
        body: &Body,
        patterns: &ByCell<CellPatterns>,
    ) -> Self {
        let embeddings = &body.message_embeddings;
        let mut sent = [Vector::ZERO; GAPS];
        let mut sum = Vector::ZERO;
        for (gap, message) in line.gaps.iter().zip(&mut sent) {
            let [a, b, c] = crossing_patterns(&patterns[gap.index()], line.direction);
            let bias = body.message_biases[kind];
            *message = (embeddings[a] + embeddings[b] + (embeddings[c] + bias)).relu();
            sum += *message;
        }
        Self { sent, sum }
    }
}

/// A cell's pattern ids in the three directions other than this one.
#[inline(always)]
pub fn crossing_patterns(patterns: &CellPatterns, direction: usize) -> [usize; 3] {
    let turned = |turns: usize| usize::from(patterns[(direction + turns) % 4]);
    [turned(1), turned(2), turned(3)]
}

#[inline(always)]
fn message_lines(position: &Position, mark: Mark) -> MessageLines {
    let board = position.board();
    let marks = position.marks(mark);
    let free = position.free();
    if board.counts_overlines(mark) || board.restricts(mark) {
        return MessageLines::new(board, mark, marks, free);
    }
    // Under exactly five, many lines with three gaps could only become an overline. They still
    // carry messages, since a model that learned freestyle plays badly without them.
    MessageLines::find(board, marks, free, MOST_GAPS)
}

/// The free cells around the marks. They include every gap of a line that carries messages.
#[inline(always)]
fn near_cells(position: &Position) -> CellSet {
    let board = position.board();
    let marks = board.cells() - position.free();
    // Any cell may matter until both players have moved, or if even an empty line carries messages.
    if marks.len() < 2 || board.k() <= MOST_GAPS {
        return position.free();
    }
    let mut near = CellSet::EMPTY;
    marks.for_each(|mark| near = near | board.around(mark));
    near - marks
}

impl Activations {
    pub fn new(board: Board) -> Self {
        Self {
            reader: PatternReader::new(board),
            copy: 0,
            near: Vec::new(),
            distant: CellSet::EMPTY,
            patterns: Box::new([[0; 4]; _]),
            lines: Vec::new(),
            vectors: Box::new([Vector::ZERO; _]),
            summary: Vector::ZERO,
        }
    }

    /// Fills `logits` with those of the near cells: each vector's ReLU, dotted with the query.
    pub fn near_logits(&self, query: &Vector, logits: &mut Vec<(Cell, f32)>) {
        logits.resize(self.near.len(), (Cell::from_index(0), 0.0));
        let pairs = logits.iter_mut().zip(&self.near);
        let vectors = &*self.vectors;
        let query = *query;
        dispatch!(Level::new(), simd => for (logit, &cell) in pairs {
            *logit = (cell, vectors[cell.index()].relu_dot(simd, &query));
        });
    }

    pub fn distant_logits(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.distant.iter().map(|cell| (cell, DISTANT_LOGIT))
    }
}
