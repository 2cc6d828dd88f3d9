//! A position, and the moves that lead on from it.

use super::{Board, BySeat, Cell, CellSet, Mark, OpenLines, Outcome, Rules, State};
use crate::error::{Error, Result, usage};
use crate::wording::{counted, printable};

/// The cells that each player holds.
pub(crate) type Marks = BySeat<CellSet>;

/// Where a game stands. Every `Position` can arise in a legal game.
///
/// K in a row prints as rows joined by `/`, such as `x../.o./...`. `docs/games.md` says how other games do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    board: Board,
    marks: Marks,
    turn: Mark,
    outcome: Option<Outcome>,
    /// For k in a row, kept so that a move need not count them.
    pub(super) free_count: u16,
    /// For other games, that of their [`State`].
    extra: u32,
}

impl Position {
    /// The start of the game.
    pub fn new(board: Board) -> Self {
        match board.rules() {
            Some(rules) => Self::of_state(board, rules.start(), None),
            None => Self::from_parts(board, Marks::default(), None),
        }
    }

    /// For a game other than k in a row.
    pub(super) fn of_state(board: Board, state: State, outcome: Option<Outcome>) -> Self {
        let State { x, o, mover, extra } = state;
        Self { board, marks: BySeat([x, o]), turn: mover, outcome, free_count: 0, extra }
    }

    /// The position that has this [`state`](Self::state). It fails if no game leads there, but on a
    /// large game with [`Rules`] of its own that cannot be told.
    pub fn from_state(board: Board, state: State) -> Result<Self> {
        let Some(rules) = board.rules() else {
            let position = Self::from_marks(board, BySeat([state.x, state.o]), Mark::X);
            return position.map_err(Error::Usage);
        };
        let unfinished = Self::of_state(board, state, None);
        if board.is_small() && unfinished.shortest_moves().is_none() {
            return Err(usage!("no game of {board} leads to this state"));
        }
        Ok(Self { outcome: rules.outcome(&state), ..unfinished })
    }

    /// The position as [`Rules`] see it.
    #[inline(always)]
    pub fn state(&self) -> State {
        let [x, o] = self.marks.0;
        State { x, o, mover: self.turn, extra: self.extra }
    }

    /// What a canonical form is the least of.
    #[inline(always)]
    pub(super) fn order(&self) -> (&Marks, u32) {
        (&self.marks, self.extra)
    }

    /// For k in a row, and for callers that already know the parts to be legal.
    pub(crate) fn from_parts(board: Board, marks: Marks, outcome: Option<Outcome>) -> Self {
        let taken = (marks[Mark::X] | marks[Mark::O]).len();
        let free_count = (board.area() - taken) as u16;
        Self { board, marks, turn: Mark::at_ply(taken), outcome, free_count, extra: 0 }
    }

    /// The position with these marks, or the reason why no game reaches it. The reason calls the
    /// first player `opener`.
    pub(crate) fn from_marks(board: Board, marks: Marks, opener: Mark) -> Result<Self, String> {
        let [firsts, seconds] = marks.0.map(CellSet::len);
        if firsts != seconds && firsts != seconds + 1 {
            let firsts = counted(firsts, "mark");
            let other = opener.other();
            return Err(format!(
                "{opener} has {firsts} and {other} has {seconds}, but they take turns, {opener} first"
            ));
        }
        let mut position = Self::from_parts(board, marks, None);
        let next = position.turn;
        let last = position.turn.other();
        let [next_has_line, last_has_line] =
            [next, last].map(|mark| !position.lines_of(mark).is_empty());
        if next_has_line && last_has_line {
            return Err("both players have a line, but the first line ends the game".into());
        }
        if next_has_line {
            let [last, next] = [last, next].map(|mark| mark.opened_by(opener));
            return Err(format!("{last} has moved after {next} completed a line"));
        }
        let last_moves =
            position.lines_of(last).into_iter().fold(board.cells(), |shared, line| shared & line);
        if last_moves.is_empty() {
            let last = last.opened_by(opener);
            return Err(format!("{last} has lines that no single last move completes"));
        }
        if board.has_gravity() {
            position.check_stacking(last_moves)?;
        }
        if board.restricts(Mark::X)
            && !last_has_line
            && board.lines().iter().any(|&line| (line - marks[Mark::X]).is_empty())
        {
            return Err(format!("{opener} has an overline, which is forbidden"));
        }
        position.outcome = position.outcome_if(last_has_line);
        Ok(position)
    }

    /// The position as it looks where `opener` moves first. With O that is no game of ours, so it
    /// is only for drawing and for playing on from, and never for a policy or the graph.
    pub(crate) fn opened_by(&self, opener: Mark) -> Self {
        Self {
            marks: BySeat::from_fn(|mark| self.marks[mark.opened_by(opener)]),
            turn: self.turn.opened_by(opener),
            outcome: self.outcome.map(|outcome| outcome.opened_by(opener)),
            ..*self
        }
    }

    /// The same position with its marks rotated or reflected into these.
    pub(super) fn turned(&self, marks: Marks) -> Self {
        Self { marks, ..*self }
    }

    /// The position after these moves from the start.
    pub(crate) fn after(board: Board, moves: &[Cell]) -> Result<Self> {
        moves.iter().try_fold(Self::new(board), |position, &cell| position.try_play(cell))
    }

    /// The board that the position is on.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The player to move.
    pub fn turn(&self) -> Mark {
        self.turn
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The cells that hold `mark`.
    pub fn marks(&self, mark: Mark) -> CellSet {
        self.marks[mark]
    }

    /// The mark in `cell`, if there is one.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks[mark].contains(cell))
    }

    /// The cells that hold no mark.
    pub fn free(&self) -> CellSet {
        self.board.cells() - self.marks[Mark::X] - self.marks[Mark::O]
    }

    /// The cells in which the mover may play: none once the game is over, under gravity only the
    /// lowest free cell of each column, and under renju none that is [`forbidden`](Self::forbidden).
    #[inline(always)]
    pub fn legal(&self) -> CellSet {
        if self.outcome.is_some() {
            CellSet::EMPTY
        } else if let Some(rules) = self.board.rules() {
            rules.legal(&self.state())
        } else if self.board.restricts(self.turn) {
            self.free() - self.forbidden()
        } else {
            self.resting_cells()
        }
    }

    /// The free cells in which a mark would come to rest, allowed or not.
    #[inline(always)]
    pub(crate) fn resting_cells(&self) -> CellSet {
        self.board.playable(self.free())
    }

    /// The position after a move, or why the move is illegal.
    pub fn try_play(&self, cell: Cell) -> Result<Self> {
        self.check(cell).map(|()| self.play(cell))
    }

    /// The position after a move that the caller knows to be legal.
    #[inline]
    pub(crate) fn play(&self, cell: Cell) -> Self {
        let mut next = *self;
        next.advance(cell);
        next
    }

    /// The same in place.
    #[inline(always)]
    pub(crate) fn advance(&mut self, cell: Cell) {
        debug_assert!(self.legal().contains(cell));
        if let Some(rules) = self.board.rules() {
            return self.advance_by(rules, cell);
        }
        let mover = self.turn;
        self.advance_quietly(cell);
        self.outcome =
            self.outcome_if(self.board.has_line_through(cell, mover, &self.marks[mover]));
    }

    #[inline(never)]
    fn advance_by(&mut self, rules: &dyn Rules, cell: Cell) {
        let state = rules.play(&self.state(), cell);
        *self = Self::of_state(self.board, state, rules.outcome(&state));
    }

    /// The same for a move of k in a row that is also known not to end the game.
    #[inline(always)]
    pub(crate) fn advance_quietly(&mut self, cell: Cell) {
        self.marks[self.turn].insert(cell);
        self.turn = self.turn.other();
        self.free_count -= 1;
    }

    pub(crate) fn all_marks(&self) -> Marks {
        self.marks
    }

    /// The lines that `mark` has completed.
    fn lines_of(&self, mark: Mark) -> Vec<CellSet> {
        let lines = OpenLines::<1>::new(self.board, mark, self.marks[mark], self.free());
        lines.lacking::<0>().map(|line| *line.cells).collect()
    }

    /// The cells that a game other than k in a row picks out as each player's.
    pub(crate) fn highlights(&self) -> Marks {
        self.board.rules().map_or(Marks::default(), |rules| BySeat(rules.highlights(&self.state())))
    }

    /// The fewest moves that lead here, on a small game with [`Rules`] of its own.
    pub fn shortest_moves(&self) -> Option<Vec<Cell>> {
        self.board.rules()?;
        super::Graph::of(self.board).ok()?.moves_to(self)
    }

    /// The position as text, if its board has no grid.
    pub fn picture(&self) -> Option<String> {
        let rules = self.board.rules().filter(|rules| rules.grid().is_none())?;
        Some(printable(rules.show(&self.state()).trim_end()))
    }

    /// The cells of every completed line of k in a row.
    pub(crate) fn cells_in_a_row(&self) -> CellSet {
        if !self.board.has_lines() {
            return CellSet::EMPTY;
        }
        let lines = Mark::BOTH.into_iter().flat_map(|mark| self.lines_of(mark));
        lines.fold(CellSet::EMPTY, |all, line| all | line)
    }

    /// How the game ends if `mark` completes a line.
    pub(super) fn line_by(&self, mark: Mark) -> Outcome {
        Outcome::Win(if self.board.line_wins() { mark } else { mark.other() })
    }

    fn outcome_if(&self, last_mover_has_line: bool) -> Option<Outcome> {
        if last_mover_has_line {
            Some(self.line_by(self.turn.other()))
        } else if self.free_count == 0 {
            Some(Outcome::Draw)
        } else {
            (self.board.restricts(self.turn) && self.is_stuck()).then_some(Outcome::Win(Mark::O))
        }
    }

    /// Whether every free cell is forbidden. The mover cannot pass, and so loses.
    #[inline(never)]
    fn is_stuck(&self) -> bool {
        self.free().iter().all(|cell| self.foul(cell).is_some())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, unfinished_position_under_any_rule};

    /// Walks outwards from a cell in each direction, with no bitboards and no list of lines.
    fn runs(position: &Position, cell: Cell) -> [usize; 4] {
        let board = position.board();
        let (column, row) = position.board().coordinates(cell);
        let run = |right: isize, down: isize| {
            let at = |n| {
                board.cell_at(
                    column.wrapping_add_signed(n * right),
                    row.wrapping_add_signed(n * down),
                )
            };
            let is_alike = |&next: &Cell| position.mark_at(next) == position.mark_at(cell);
            (1..).map_while(at).take_while(is_alike).count()
        };
        let through = |(right, down): (isize, isize)| 1 + run(right, down) + run(-right, -down);
        [(1, 0), (0, 1), (1, 1), (1, -1)].map(through)
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn a_move_decides_exactly_if_it_makes_k_in_a_row(position in unfinished_position_under_any_rule()) {
            let board = position.board();
            let me = position.turn();
            for cell in position.legal().iter() {
                let after = position.play(cell);
                let runs = runs(&after, cell);
                let is_long = runs.iter().any(|&run| run > board.k());
                let is_line = runs.contains(&board.k()) || is_long && board.counts_overlines(me);
                let winner = is_line.then_some(if board.line_wins() { me } else { me.other() });
                let is_stuck = !is_line && !after.free().is_empty() && after.is_stuck();
                prop_assert_eq!(after.outcome().and_then(Outcome::winner), winner.or(is_stuck.then_some(me)));
                prop_assert_eq!(after.cells_in_a_row().is_empty(), !is_line);
            }
        }

        #[test]
        fn a_printed_position_reads_back(position in unfinished_position_under_any_rule()) {
            let board: Board = position.board().to_string().parse().unwrap();
            prop_assert_eq!(Position::parse(&position.to_string(), board).unwrap(), position);
        }

        #[test]
        fn any_text_is_read_or_refused(text in "[xoXb0-9a./ ,хé-]{0,20}") {
            if let Err(error) = Position::parse(&text, Board::default()) {
                prop_assert!(error.to_string().contains("is no position on 3x3: "));
            }
        }
    }
}
