//! The open lines along which cells pass messages.

use crate::game::{Mark, OpenLine, OpenLines, Position};

/// A line carries messages if it lacks at most this many marks.
pub const MOST_GAPS: usize = 3;

/// For each of the two players, there is a kind of line for each number of gaps.
pub const LINE_KINDS: usize = 2 * MOST_GAPS;

/// One player's open lines, by the number of marks that they lack.
#[derive(Clone, Default)]
pub struct MessageLines {
    pub one_gap: LinesOfAKind<1>,
    pub two_gaps: LinesOfAKind<2>,
    pub three_gaps: LinesOfAKind<3>,
}

#[derive(Clone, Default)]
pub struct LinesOfAKind<const GAPS: usize> {
    /// The row for these lines in any table that has one for each kind.
    pub kind: usize,
    pub lines: Vec<OpenLine<GAPS>>,
}

impl MessageLines {
    /// Lists the lines of `owner`. Their kinds count on from `first_kind`.
    #[inline(always)]
    pub fn list(&mut self, position: &Position, owner: Mark, first_kind: usize) {
        let found = open_lines(position, owner);
        self.one_gap.list(&found, first_kind);
        self.two_gaps.list(&found, first_kind + 1);
        self.three_gaps.list(&found, first_kind + 2);
    }
}

impl<const GAPS: usize> LinesOfAKind<GAPS> {
    #[inline(always)]
    fn list(&mut self, found: &OpenLines<{ MOST_GAPS + 1 }>, kind: usize) {
        self.kind = kind;
        self.lines.clear();
        // A loop, because `extend` would not be compiled for the caller's instruction set.
        for line in found.lacking() {
            self.lines.push(line);
        }
    }
}

#[inline(always)]
fn open_lines(position: &Position, owner: Mark) -> OpenLines<{ MOST_GAPS + 1 }> {
    let board = position.board();
    let marks = position.marks(owner);
    let free = position.free();
    if board.counts_overlines(owner) || board.restricts(owner) {
        return OpenLines::new(board, owner, marks, free);
    }
    // Under exactly five, many lines with three gaps could only become an overline. They still
    // carry messages, since a model that learned freestyle plays badly without them.
    OpenLines::find(board, marks, free, MOST_GAPS)
}
