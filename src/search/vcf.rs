//! Victory by continuous fours (VCF): a win by threats that must each be blocked at once.
//!
//! The search here may miss a win, but whatever it claims is true, under every kind of gomoku.

use arrayvec::ArrayVec;
use multiversion::multiversion;

use crate::game::{
    Board, Cell, CellSet, LARGEST_AREA, Mark, OpenLine, OpenLines, Position, Umpire,
};

/// The most threats that one search tries.
const NODE_BUDGET: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Forced {
    /// This move wins, with at most so many moves by both players.
    Win { first: Cell, moves: u8 },
    /// Any other move loses at once.
    Block(Cell),
}

impl Forced {
    pub fn win_in_one(position: &Position) -> Option<Self> {
        position.winning_cells(position.turn()).first().map(|first| Self::Win { first, moves: 1 })
    }

    pub fn cell(self) -> Cell {
        let (Self::Win { first: cell, .. } | Self::Block(cell)) = self;
        cell
    }
}

/// Looks for the mover's forced win in an unfinished position, and else for a line to block. It
/// makes so many times its usual effort.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn forced(position: &Position, efforts: u32) -> Option<Forced> {
    let attacker = Attacker::new(position, position.turn());
    if let Some(line) = attacker.lines.lacking::<1>().next() {
        return Some(Forced::Win { first: line.gaps[0], moves: 1 });
    }
    let to_block = position.winning_cells(position.turn().other());
    match attack(&Attacker { to_block, ..attacker }, &mut (efforts * NODE_BUDGET)) {
        Some(win) => Some(Forced::Win { first: win.first, moves: win.length }),
        None => (!to_block.is_empty()).then(|| Forced::Block(last_stand(position))),
    }
}

/// A block, if one is allowed. Even where it is in vain, the opponent might miss its win.
pub fn last_stand(position: &Position) -> Cell {
    let blocks = position.winning_cells(position.turn().other());
    let block = blocks.iter().find(|&cell| position.foul(cell).is_none());
    block.or_else(|| position.legal().first()).expect("an unfinished position has a move")
}

/// A win for `mark` if it were to move, where it cannot win at once and must block these cells.
#[inline(always)]
pub fn sequence(position: &Position, mark: Mark, to_block: CellSet) -> Option<Sequence> {
    attack(&Attacker { to_block, ..Attacker::new(position, mark) }, &mut { NODE_BUDGET })
}

/// Where nothing is [`forced`] but the other player threatens a forced win, the moves that might
/// stop it. Every other move loses.
#[inline(always)]
pub fn defences(position: &Position) -> Option<Defences> {
    let board = position.board();
    let turn = position.turn();
    let free = position.free();
    // A mark far away can lift a ban, and so spoil a trap.
    let Sequence { attacks, blocks, length, .. } =
        sequence(position, turn.other(), CellSet::EMPTY).filter(|win| !win.is_trap)?;
    // The sequence plays out as it is, unless a move takes one of its cells, or makes a threat of
    // its own, alone or with some of the blocks. So lines count that all of them would make too long.
    let own = OpenLines::<3>::with_overlines(board, position.marks(turn) | blocks, free - blocks);
    let mut cells =
        attacks | blocks | own.gaps_of_those_lacking::<1>() | own.gaps_of_those_lacking::<2>();
    if board.restricts(turn) {
        cells = cells.filter(|cell| position.foul(cell).is_none());
    }
    Some(Defences { cells, direct: attacks | blocks, length })
}

pub struct Defences {
    pub cells: CellSet,
    /// Those that stand in the way of the threat.
    pub direct: CellSet,
    /// The moves that the win takes after any other.
    pub length: u8,
}

/// A win by moves that each force a block, of which the last makes two threats at once, or a trap.
pub struct Sequence {
    pub first: Cell,
    pub length: u8,
    /// The attacker's moves, and the two cells with which it could finish.
    attacks: CellSet,
    blocks: CellSet,
    /// Whether it ends in a threat whose block is forbidden.
    is_trap: bool,
}

/// A player who is to move, and cannot win at once.
struct Attacker {
    board: Board,
    mark: Mark,
    /// Its own, and then the defender's.
    marks: [CellSet; 2],
    lines: OpenLines<3>,
    /// Where the defender could complete a line.
    to_block: CellSet,
    last_move: Option<Cell>,
}

impl Attacker {
    #[inline(always)]
    fn new(position: &Position, mark: Mark) -> Self {
        let board = position.board();
        let marks = [position.marks(mark), position.marks(mark.other())];
        let lines = OpenLines::new(board, mark, marks[0], position.free());
        Self { board, mark, marks, lines, to_block: CellSet::EMPTY, last_move: None }
    }
}

/// A move into one gap of a line that has two, which forces the defender into the other.
#[derive(Clone, Copy)]
struct Threat {
    cell: Cell,
    block: Cell,
    /// One that owes nothing to the last move could have been made before it.
    is_new: bool,
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn attack(attacker: &Attacker, node_budget: &mut u32) -> Option<Sequence> {
    let Attacker { board, mark, marks: [own, other], to_block, last_move, .. } = *attacker;
    let umpire = |x, also_taken: CellSet| Umpire {
        board,
        x,
        free: board.cells() - own - other - also_taken,
    };
    let is_barred = |cell| board.restricts(mark) && umpire(own, CellSet::EMPTY).looks_foul(cell);
    let must_block = to_block.first();
    if to_block.len() > 1 {
        return None;
    }
    let mut threats = ArrayVec::<Threat, LARGEST_AREA>::new();
    for OpenLine { gaps: [a, b], cells, .. } in attacker.lines.lacking() {
        let is_new = must_block.is_some() || last_move.is_none_or(|last| cells.contains(last));
        for (cell, block) in [(a, b), (b, a)] {
            match threats.iter().find(|known| known.cell == cell) {
                _ if must_block.is_some_and(|only| only != cell) => {}
                None => threats.push(Threat { cell, block, is_new }),
                Some(known) if known.block == block || is_barred(cell) => {}
                Some(known) => {
                    let attacks = [cell, block, known.block].into_iter().collect();
                    let blocks = CellSet::EMPTY;
                    return Some(Sequence {
                        first: cell,
                        length: 3,
                        attacks,
                        blocks,
                        is_trap: false,
                    });
                }
            }
        }
    }
    if board.restricts(mark.other()) {
        let is_trap =
            |threat: &&Threat| umpire(other, threat.cell.into()).foul(threat.block).is_some();
        if let Some(&Threat { cell, .. }) = threats.iter().find(is_trap) {
            let attacks = cell.into();
            let blocks = CellSet::EMPTY;
            return Some(Sequence { first: cell, length: 3, attacks, blocks, is_trap: true });
        }
    }
    for &Threat { cell, block, .. } in
        threats.iter().filter(|threat| threat.is_new && !is_barred(threat.cell))
    {
        *node_budget = node_budget.checked_sub(1)?;
        let marks = [own.with(cell), other.with(block)];
        let free = board.cells() - marks[0] - marks[1];
        let lines = OpenLines::new(board, mark, marks[0], free);
        // The block may have made a trap of any other threat.
        if !lines.has_one_through::<2>(cell) && !board.restricts(mark.other()) {
            continue;
        }
        let to_block =
            OpenLines::<2>::new(board, mark.other(), marks[1], free).gaps_of_those_lacking::<1>();
        if let Some(rest) = attack(
            &Attacker { board, mark, marks, lines, to_block, last_move: Some(cell) },
            node_budget,
        ) {
            let attacks = rest.attacks.with(cell);
            let blocks = rest.blocks.with(block);
            return Some(Sequence {
                first: cell,
                length: rest.length + 2,
                attacks,
                blocks,
                ..rest
            });
        }
    }
    None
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
                match forced(&position, 1) {
                    Some(Forced::Win { moves, .. }) => {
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
