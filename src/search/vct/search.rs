//! The search itself: [`attack`] and [`defend`] call each other.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::order::{self, RecentThreats};
use super::table::{ANY_DEPTH, Known, ThreatTable};
use crate::game::{Cell, CellSet, Position};
use crate::search::forced::Win;
use crate::search::vcf::{self, Defences};
use crate::search::zobrist::{self, ZobristKey};
use crate::stop::Stop;

/// The depth of a line is the sum of the costs that the [`order`] gives its threats.
const FIRST_DEPTH: i16 = 16;
const DEPTH_STEP: usize = 8;
/// No line is followed for more moves than this, which bounds the stack.
const LONGEST_LINE: u8 = 120;
const NODES_BETWEEN_CHECKS: u32 = 256;

/// It remembers what it has found, so a search that ran out of nodes goes on where it left off.
#[derive(Clone, Default)]
pub struct Vct {
    table: ThreatTable,
    /// Killer moves: for two recent moves, the move that last worked after them. It is tried first.
    killers: FxHashMap<[Option<Cell>; 2], Cell>,
}

#[derive(Clone, Copy, Default)]
pub struct ThreatReport {
    pub result: ThreatResult,
    pub nodes_used: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ThreatResult {
    Win(Win),
    /// No threats win, however many are tried.
    Nothing,
    /// The node budget ran out.
    #[default]
    Unknown,
}

impl Vct {
    /// Looks for a win by threats for the mover, who must have no win in one.
    pub fn search(&mut self, position: &Position, node_budget: u32, stop: &Stop) -> ThreatReport {
        let root = ThreatNode {
            position: *position,
            key: zobrist::of_position(position),
            moves_from_root: 0,
            threats: RecentThreats::default(),
            last_defence: None,
        };
        let mut search =
            ThreatSearch { memory: self, stop, nodes_left: node_budget, is_cut_off: false };
        let result = search.deepen(&root);
        ThreatReport { result, nodes_used: node_budget - search.nodes_left }
    }

    /// The next move of a win that it has found, for the winner or for the loser.
    pub fn next_move(&self, position: &Position) -> Option<Cell> {
        match self.table.get(zobrist::of_position(position))? {
            Known::Wins(win) => Some(win.first),
            Known::Loses { longest_defence } => Some(longest_defence),
            Known::HasNoWin { .. } => None,
        }
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.killers.clear();
    }
}

/// One search under way.
struct ThreatSearch<'a> {
    memory: &'a mut Vct,
    stop: &'a Stop,
    nodes_left: u32,
    /// Whether the depth limit has kept some threat from being tried.
    is_cut_off: bool,
}

impl ThreatSearch<'_> {
    fn deepen(&mut self, root: &ThreatNode) -> ThreatResult {
        for depth in (FIRST_DEPTH..ANY_DEPTH).step_by(DEPTH_STEP) {
            self.is_cut_off = false;
            match attack(self, root, depth, true) {
                Some(win) => return ThreatResult::Win(win),
                None if self.nodes_left == 0 => break,
                None if !self.is_cut_off => return ThreatResult::Nothing,
                None => {}
            }
        }
        ThreatResult::Unknown
    }

    /// Counts a node. Returns `None` if the budget has no room for it.
    #[inline(always)]
    fn count_node(&mut self) -> Option<()> {
        if self.nodes_left.is_multiple_of(NODES_BETWEEN_CHECKS) && self.stop.is_requested() {
            self.nodes_left = 0;
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        Some(())
    }
}

/// A position of the search, with the last moves that led to it.
#[derive(Clone, Copy)]
struct ThreatNode {
    position: Position,
    key: ZobristKey,
    moves_from_root: u8,
    threats: RecentThreats,
    /// The move that stood in the way of the last threat.
    last_defence: Option<Cell>,
}

impl ThreatNode {
    #[inline(always)]
    fn after(&self, cell: Cell) -> Self {
        let mut next = *self;
        next.key ^= zobrist::of_move(self.position.turn(), cell);
        next.moves_from_root += 1;
        next.position.advance_quietly(cell);
        next
    }

    #[inline(always)]
    fn after_threat(&self, cell: Cell) -> Self {
        let threats = RecentThreats { last: Some(cell), before_last: self.threats.last };
        Self { threats, last_defence: None, ..self.after(cell) }
    }
}

/// The attacker is to move. If `may_face_a_four` is false, it is known to have nothing to block.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn attack(
    search: &mut ThreatSearch<'_>,
    node: &ThreatNode,
    depth: i16,
    may_face_a_four: bool,
) -> Option<Win> {
    let position = &node.position;
    let me = position.turn();
    let known = search.memory.table.get(node.key);
    match known {
        Some(Known::Wins(win)) => return Some(win),
        Some(Known::Loses { .. }) => return None,
        Some(Known::HasNoWin { depth: tried }) if tried >= depth => {
            search.is_cut_off |= tried < ANY_DEPTH;
            return None;
        }
        _ if node.moves_from_root >= LONGEST_LINE => return None,
        _ => search.count_node()?,
    }

    let was_cut_off_elsewhere = std::mem::take(&mut search.is_cut_off);
    let try_move = |search: &mut ThreatSearch<'_>, first, next: ThreatNode, depth| {
        if position.foul(first).is_some() {
            return None;
        }
        Some(Win { first, moves: defend(search, &next, depth)?.saturating_add(1) })
    };
    let to_block =
        if may_face_a_four { position.winning_cells(me.other()) } else { CellSet::EMPTY };
    // A node that is in the table has been searched for a win by fours before.
    let win = if known.is_none()
        && let Some(fours) = vcf::sequence(position, me, to_block)
    {
        Some(fours.win)
    } else if to_block.len() > 1 {
        None
    } else if let Some(block) = to_block.first() {
        try_move(search, block, node.after(block), depth)
    } else {
        let context = [node.threats.last, node.last_defence];
        let killer = search.memory.killers.get(&context).copied();
        let (threats, has_more) = order::threats(position, node.threats, killer, depth);
        search.is_cut_off = has_more;
        let win = threats.iter().find_map(|&(cost, cell)| {
            try_move(search, cell, node.after_threat(cell), depth - cost)
        });
        if let Some(win) = win {
            search.memory.killers.insert(context, win.first);
        }
        win
    };

    // A failure for want of nodes shows nothing.
    if let Some(win) = win {
        search.memory.table.insert(node.key, Known::Wins(win));
    } else if search.nodes_left > 0 {
        let depth = if search.is_cut_off { depth } else { ANY_DEPTH };
        search.memory.table.insert(node.key, Known::HasNoWin { depth });
    }
    search.is_cut_off |= was_cut_off_elsewhere;
    win
}

/// The defender is to move, and has no win in one. If every defence fails, this returns the number
/// of moves until it has lost.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn defend(search: &mut ThreatSearch<'_>, node: &ThreatNode, depth: i16) -> Option<u8> {
    search.count_node()?;
    let position = &node.position;
    let me = position.turn();

    // A four must be blocked.
    let to_block = position.winning_cells(me.other());
    if let Some(block) = to_block.first() {
        if to_block.len() > 1 || position.foul(block).is_some() {
            return Some(2);
        }
        let next = ThreatNode { last_defence: Some(block), ..node.after(block) };
        return Some(attack(search, &next, depth, true)?.moves.saturating_add(1));
    }

    // Any other move was a threat only if the attacker now has a win by fours, and the defender none.
    let Defences { cells, direct, moves_to_lose } = vcf::defences(position)?;
    let own_lines = order::lines_of::<4>(position, me);
    let own_fours = own_lines.gaps_of_those_lacking::<2>();
    if !own_fours.is_empty() && vcf::sequence(position, me, CellSet::EMPTY).is_some() {
        return None;
    }

    let context = [None, node.threats.last];
    let killer = search.memory.killers.get(&context).copied();
    let mut longest: Option<(u8, Cell)> = None;
    for &(_, cell) in &order::defences(position, &own_lines, cells, killer) {
        let last_defence = if direct.contains(cell) { Some(cell) } else { node.last_defence };
        let next = ThreatNode { last_defence, ..node.after(cell) };
        let Some(win) = attack(search, &next, depth, own_fours.contains(cell)) else {
            // This defence holds. It is worth remembering if the order did not put it first.
            if longest.is_some() && search.nodes_left > 0 {
                search.memory.killers.insert(context, cell);
            }
            return None;
        };
        longest = longest.max(Some((win.moves, cell)));
    }
    if let Some(cell) = longest.map(|(_, cell)| cell).or_else(|| position.legal().first()) {
        search.memory.table.insert(node.key, Known::Loses { longest_defence: cell });
    }
    Some(longest.map_or(0, |(moves, _)| moves).max(moves_to_lose).saturating_add(1))
}
