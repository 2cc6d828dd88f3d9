//! Victory by continuous fours (VCF). A *four* is a line that lacks one mark, so the opponent must
//! block it at once. The attacker makes one after another, until it has two at the same time.
//!
//! The search may miss a win, but whatever it claims is true, under every kind of gomoku.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use super::forced::{Forced, Win, block_or_any_move};
use crate::game::{
    Board, Cell, CellSet, LARGEST_AREA, Mark, OpenLine, OpenLines, Position, Umpire,
};

/// The fours that one search may try, at each leaf of the graph search.
pub const NODE_BUDGET: u32 = 30;

/// Looks for the mover's forced win in an unfinished position, and else for a four to block.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn forced(position: &Position, mut node_budget: u32) -> Option<Forced> {
    let attacker = Attacker::new(position, position.turn());
    if let Some(four) = attacker.lines.lacking::<1>().next() {
        return Some(Forced::Win(Win { first: four.gaps[0], moves: 1 }));
    }
    let to_block = position.winning_cells(position.turn().other());
    match attack(&Attacker { to_block, ..attacker }, &mut node_budget) {
        Some(sequence) => Some(Forced::Win(sequence.win)),
        None if to_block.is_empty() => None,
        None => Some(Forced::Block(block_or_any_move(position))),
    }
}

/// A win by fours for `mark`, as if it were to move. It must have no win in one, and `to_block` are
/// the other player's winning cells.
#[inline(always)]
pub fn sequence(position: &Position, mark: Mark, to_block: CellSet) -> Option<Sequence> {
    let mut node_budget = NODE_BUDGET;
    attack(&Attacker { to_block, ..Attacker::new(position, mark) }, &mut node_budget)
}

/// A win by fours, with the cells that it uses.
pub struct Sequence {
    pub win: Win,
    /// The attacker's moves, and the two cells with which it could finish.
    attacks: CellSet,
    /// The defender's forced answers.
    blocks: CellSet,
    /// Whether it ends in one four whose block renju forbids, and not in two fours.
    is_trap: bool,
}

impl Sequence {
    /// The last four: it is made, the defender cannot stop it, and the line is completed.
    fn last_four(first: Cell, attacks: CellSet, is_trap: bool) -> Self {
        Self { win: Win { first, moves: 3 }, attacks, blocks: CellSet::EMPTY, is_trap }
    }

    /// The same, with one more four and its block in front.
    fn after(self, four: Four) -> Self {
        Self {
            win: Win { first: four.cell, moves: self.win.moves + 2 },
            attacks: self.attacks.with(four.cell),
            blocks: self.blocks.with(four.block),
            is_trap: self.is_trap,
        }
    }
}

/// The moves that might stop a win by fours. Every other move loses.
pub struct Defences {
    pub cells: CellSet,
    /// Those that take a cell of the win. The others are counter-threats.
    pub direct: CellSet,
    /// The moves that the win takes if it is not stopped.
    pub moves_to_lose: u8,
}

/// The mover's defences, if the other player threatens a win by fours. Nothing may be [`forced`] here.
#[inline(always)]
pub fn defences(position: &Position) -> Option<Defences> {
    let board = position.board();
    let me = position.turn();
    // A mark far away can lift one of renju's bans, so any move might spoil a trap.
    let threat = sequence(position, me.other(), CellSet::EMPTY).filter(|win| !win.is_trap)?;
    let direct = threat.attacks | threat.blocks;

    // Else the defender needs a four of its own, which it may make with the help of its forced
    // blocks. Only some of those may have been played by then, so overlines must count too.
    let marks = position.marks(me) | threat.blocks;
    let own = OpenLines::<3>::with_overlines(board, marks, position.free() - threat.blocks);
    let mut cells = direct | own.gaps_of_those_lacking::<1>() | own.gaps_of_those_lacking::<2>();
    if board.restricts(me) {
        cells = cells.filter(|cell| position.foul(cell).is_none());
    }
    Some(Defences { cells, direct, moves_to_lose: threat.win.moves })
}

/// A position of the search. The attacker is to move, and cannot win at once.
struct Attacker {
    board: Board,
    mark: Mark,
    own: CellSet,
    defenders: CellSet,
    /// The attacker's open lines.
    lines: OpenLines<3>,
    /// Where the defender could complete a line.
    to_block: CellSet,
    last_move: Option<Cell>,
}

/// A move into one gap of a line that has two, which forces the defender into the other.
#[derive(Clone, Copy)]
struct Four {
    cell: Cell,
    block: Cell,
    /// Whether it builds on the last move. If not, it could have been made first, and is tried there.
    is_new: bool,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn attack(attacker: &Attacker, node_budget: &mut u32) -> Option<Sequence> {
    let Attacker { board, mark, own, defenders, to_block, last_move, .. } = *attacker;
    if to_block.len() > 1 {
        return None;
    }

    // 1. List the fours. One move that makes two of them wins.
    let must_block = to_block.first();
    let mut fours = ArrayVec::<Four, LARGEST_AREA>::new();
    for OpenLine { gaps: [a, b], cells, .. } in attacker.lines.lacking() {
        let is_new = must_block.is_some() || last_move.is_none_or(|last| cells.contains(last));
        for (cell, block) in [(a, b), (b, a)] {
            if must_block.is_some_and(|only| only != cell) {
                continue;
            }
            match fours.iter().find(|known| known.cell == cell) {
                None => fours.push(Four { cell, block, is_new }),
                Some(known) if known.block != block && !attacker.may_be_forbidden(cell) => {
                    let attacks = [cell, block, known.block].into_iter().collect();
                    return Some(Sequence::last_four(cell, attacks, false));
                }
                Some(_) => {}
            }
        }
    }

    // 2. Under renju, so does one four that the defender is forbidden to block.
    let defender_has_bans = board.restricts(mark.other());
    if defender_has_bans && let Some(four) = fours.iter().find(|four| attacker.is_trap(four)) {
        return Some(Sequence::last_four(four.cell, four.cell.into(), true));
    }

    // 3. Play each four and its block, and search on from there.
    for &four in fours.iter().filter(|four| four.is_new && !attacker.may_be_forbidden(four.cell)) {
        *node_budget = node_budget.checked_sub(1)?;
        let own = own.with(four.cell);
        let defenders = defenders.with(four.block);
        let free = board.cells() - own - defenders;
        let lines = OpenLines::new(board, mark, own, free);
        // Only a new four can follow, unless the block has turned an old one into a trap.
        if !lines.has_one_through::<2>(four.cell) && !defender_has_bans {
            continue;
        }
        let defenders_lines = OpenLines::<2>::new(board, mark.other(), defenders, free);
        let to_block = defenders_lines.gaps_of_those_lacking::<1>();
        let last_move = Some(four.cell);
        let next = Attacker { board, mark, own, defenders, lines, to_block, last_move };
        if let Some(rest) = attack(&next, node_budget) {
            return Some(rest.after(four));
        }
    }
    None
}

impl Attacker {
    #[inline(always)]
    fn new(position: &Position, mark: Mark) -> Self {
        let board = position.board();
        let own = position.marks(mark);
        Self {
            board,
            mark,
            own,
            defenders: position.marks(mark.other()),
            lines: OpenLines::new(board, mark, own, position.free()),
            to_block: CellSet::EMPTY,
            last_move: None,
        }
    }

    #[inline(always)]
    fn free(&self) -> CellSet {
        self.board.cells() - self.own - self.defenders
    }

    /// Whether renju might forbid the attacker this move.
    #[inline(always)]
    fn may_be_forbidden(&self, cell: Cell) -> bool {
        let board = self.board;
        board.restricts(self.mark)
            && Umpire { board, x: self.own, free: self.free() }.looks_foul(cell)
    }

    /// Whether renju would forbid X, who defends, to block this four.
    #[inline(always)]
    fn is_trap(&self, four: &Four) -> bool {
        let free = self.free() - four.cell.into();
        Umpire { board: self.board, x: self.defenders, free }.foul(four.block).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;
    use crate::testing::random_positions;

    /// Whether the mover wins within so many moves by threats alone, found by playing each out.
    fn wins_within(position: &Position, moves: u8) -> bool {
        let me = position.turn();
        let wins_by = |cell| {
            let after = position.play(cell);
            let block = after.winning_cells(me).first();
            let block = block.filter(|_| after.winning_cells(me.other()).is_empty());
            block.is_some_and(|block| {
                after.try_play(block).map_or(true, |next| {
                    next.outcome() == Some(Outcome::Win(me)) || wins_within(&next, moves - 2)
                })
            })
        };
        position.outcome().is_none()
            && (!position.winning_cells(me).is_empty()
                || (moves >= 3 && position.legal().iter().any(wins_by)))
    }

    #[test]
    fn a_win_can_be_played_out_and_any_move_but_a_defence_allows_one() {
        let mut long_wins = 0;
        let mut threats = 0;
        for board in [
            "6x6k4",
            "9x8k5",
            "5x5k3",
            "15x15",
            "20x20",
            "6x6k4-exact",
            "9x9-exact",
            "7x7k4-renju",
            "9x9-renju",
        ] {
            for position in random_positions(board.parse().unwrap()).step_by(3).take(400) {
                match forced(&position, NODE_BUDGET) {
                    Some(Forced::Win(Win { moves, .. })) => {
                        assert!(wins_within(&position, moves), "{position}");
                        long_wins += usize::from(moves > 3);
                    }
                    Some(Forced::Block(cell)) => {
                        let blocks = position.winning_cells(position.turn().other());
                        assert!(blocks.contains(cell) || (blocks & position.legal()).is_empty());
                        assert!(!blocks.is_empty() && position.legal().contains(cell));
                    }
                    None if let Some(defences) = defences(&position) => {
                        threats += 1;
                        for cell in (position.legal() - defences.cells).iter() {
                            let after = position.play(cell);
                            let is_lost = (3..=31).step_by(2).any(|n| wins_within(&after, n));
                            assert!(is_lost, "{after}");
                        }
                    }
                    None if position.board().restricts(position.turn()) => {}
                    None => assert!(!wins_within(&position, 3), "{position}"),
                }
            }
        }
        assert!(long_wins > 20 && threats > 20, "{long_wins} wins, {threats} threats");
    }

    #[test]
    fn an_open_three_leaves_the_cells_of_one_open_four() {
        let position = Position::parse("f8 a1 g8 o1 h8", "15x15".parse().unwrap()).unwrap();
        let names =
            defences(&position).unwrap().cells.iter().map(|cell| position.board().cell_name(cell));
        assert_eq!(names.collect::<Vec<_>>(), ["d8", "e8", "i8"]);
    }
}
