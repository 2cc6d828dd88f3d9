//! Victory by continuous threats (VCT): a win by fours, and by threes that threaten a [`vcf`].
//!
//! A network overlooks many of these, since each threat looks wasted until the last. The search is
//! depth first and deepens step by step. It tries every defence, so whatever it claims is true.

mod order;
#[cfg(test)]
mod tests;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::Stop;
use super::vcf::{self, Defences};
use super::zobrist::{self, ZobristKey};
use crate::game::{Cell, CellSet, Position};

/// Depth is the sum of the [`order`]'s costs along a line.
const FIRST_DEPTH: i16 = 16;
const DEPTH_STEP: usize = 8;
/// No line is followed for more moves, which bounds the stack.
const LONGEST: u8 = 120;
/// A table this full, at about 5 MB, forgets its failures.
const MOST_ENTRIES: usize = 200_000;
const BETWEEN_CHECKS: u32 = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ThreatResult {
    Win(Win),
    /// No threats win, however many are tried.
    Nothing,
    #[default]
    Unknown,
}

/// It takes at most so many moves by both players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub first: Cell,
    pub moves: u8,
}

/// What is known of the player to move.
#[derive(Clone, Copy)]
enum Known {
    Wins(Win),
    /// With the defence that lasts longest.
    Loses(Cell),
    /// It has no win to this depth.
    Fails(i16),
}

/// It remembers what it has found, so a search that was cut short goes on where it left off.
#[derive(Clone, Default)]
pub struct Vct {
    table: FxHashMap<ZobristKey, Known>,
    /// The move that last won after a threat and its defence, or that held after a threat.
    killers: FxHashMap<[Option<Cell>; 2], Cell>,
}

struct Attempt<'a> {
    memory: &'a mut Vct,
    stop: &'a Stop,
    /// The positions that it may still look at.
    node_budget: u32,
    /// Whether some threat was left out for want of depth.
    is_cut: bool,
}

/// A position on the way, and the last moves that led to it.
#[derive(Clone, Copy)]
struct Ply {
    position: Position,
    key: ZobristKey,
    moves: u8,
    /// The latest first.
    threats: [Option<Cell>; 2],
    defence: Option<Cell>,
}

impl Vct {
    /// Looks at up to `node_budget` positions for the win of a mover who has no win in one, and says how many.
    pub fn search(
        &mut self,
        position: &Position,
        node_budget: u32,
        stop: &Stop,
    ) -> (ThreatResult, u32) {
        let key = zobrist::of_position(position);
        let root = Ply { position: *position, key, moves: 0, threats: [None; 2], defence: None };
        let mut attempt = Attempt { memory: self, stop, node_budget, is_cut: false };
        let result = (FIRST_DEPTH..i16::MAX).step_by(DEPTH_STEP).find_map(|depth| {
            match attack(&mut attempt, &root, depth, true) {
                Some(win) => Some(ThreatResult::Win(win)),
                None if attempt.node_budget == 0 => Some(ThreatResult::Unknown),
                None => (!std::mem::take(&mut attempt.is_cut)).then_some(ThreatResult::Nothing),
            }
        });
        (result.unwrap_or(ThreatResult::Unknown), node_budget - attempt.node_budget)
    }

    /// The next move of a win that it has found, for the winner or the loser.
    pub fn next_move(&self, position: &Position) -> Option<Cell> {
        match *self.table.get(&zobrist::of_position(position))? {
            Known::Wins(Win { first: cell, .. }) | Known::Loses(cell) => Some(cell),
            Known::Fails(_) => None,
        }
    }

    pub fn forget(&mut self) {
        self.table.clear();
        self.killers.clear();
    }

    fn note(&mut self, key: ZobristKey, known: Known) {
        if self.table.len() >= MOST_ENTRIES {
            let proofs = self.table.drain().filter(|(_, known)| !matches!(known, Known::Fails(_)));
            let kept: Vec<_> = proofs.take(MOST_ENTRIES / 4).collect();
            self.table.extend(kept);
        }
        self.table.insert(key, known);
    }
}

impl Attempt<'_> {
    /// Pays for one position, if it can.
    #[inline(always)]
    fn spend(&mut self) -> Option<()> {
        if self.node_budget.is_multiple_of(BETWEEN_CHECKS) && self.stop.is_requested() {
            self.node_budget = 0;
        }
        self.node_budget = self.node_budget.checked_sub(1)?;
        Some(())
    }
}

impl Ply {
    #[inline(always)]
    fn after(&self, cell: Cell) -> Self {
        let key = self.key ^ zobrist::of_move(self.position.turn(), cell);
        let mut next = Self { key, moves: self.moves + 1, ..*self };
        next.position.advance_quietly(cell);
        next
    }
}

/// The attacker is to move. Unless `may_face_a_four`, it is known to have nothing to block.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn attack(attempt: &mut Attempt<'_>, at: &Ply, depth: i16, may_face_a_four: bool) -> Option<Win> {
    let position = &at.position;
    let me = at.position.turn();
    let known = attempt.memory.table.get(&at.key).copied();
    match known {
        Some(Known::Wins(win)) => return Some(win),
        Some(Known::Fails(tried)) if tried >= depth => {
            attempt.is_cut |= tried < i16::MAX;
            return None;
        }
        Some(Known::Loses(_)) => return None,
        _ if at.moves >= LONGEST => return None,
        _ => attempt.spend()?,
    }
    let to_block =
        if may_face_a_four { position.winning_cells(me.other()) } else { CellSet::EMPTY };
    let was_cut = std::mem::take(&mut attempt.is_cut);
    let try_move = |attempt: &mut Attempt<'_>, first, next: Ply, depth| {
        position.foul(first).is_none().then_some(())?;
        Some(Win { first, moves: defend(attempt, &next, depth)?.saturating_add(1) })
    };
    let win = if known.is_none()
        && let Some(fours) = vcf::sequence(position, me, to_block)
    {
        Some(Win { first: fours.first, moves: fours.length })
    } else if let Some(block) = to_block.first() {
        (to_block.len() == 1).then(|| try_move(attempt, block, at.after(block), depth)).flatten()
    } else {
        let context = [at.threats[0], at.defence];
        let killer = attempt.memory.killers.get(&context).copied();
        let (threats, has_more) = order::threats(position, at.threats, killer, depth);
        attempt.is_cut = has_more;
        let win = threats.iter().find_map(|&(cost, cell)| {
            let next =
                Ply { threats: [Some(cell), at.threats[0]], defence: None, ..at.after(cell) };
            try_move(attempt, cell, next, depth - cost)
        });
        attempt.memory.killers.extend(win.map(|win| (context, win.first)));
        win
    };
    let failure = Known::Fails(if attempt.is_cut { depth } else { i16::MAX });
    if win.is_some() || attempt.node_budget > 0 {
        attempt.memory.note(at.key, win.map_or(failure, Known::Wins));
    }
    attempt.is_cut |= was_cut;
    win
}

/// The defender is to move, and has no win in one. Returns the moves until it has lost, if it must.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn defend(attempt: &mut Attempt<'_>, at: &Ply, depth: i16) -> Option<u8> {
    attempt.spend()?;
    let position = &at.position;
    let me = at.position.turn();
    let to_block = position.winning_cells(me.other());
    if let Some(block) = to_block.first() {
        if to_block.len() > 1 || position.foul(block).is_some() {
            return Some(2);
        }
        let next = Ply { defence: Some(block), ..at.after(block) };
        return Some(attack(attempt, &next, depth, true)?.moves.saturating_add(1));
    }
    let Defences { cells, direct, length } = vcf::defences(position)?;
    let own = order::lines_of::<4>(position, me);
    let fours = own.gaps_of_those_lacking::<2>();
    if !fours.is_empty() && vcf::sequence(position, me, CellSet::EMPTY).is_some() {
        return None;
    }
    let context = [None, at.threats[0]];
    let mut longest = None;
    let killer = attempt.memory.killers.get(&context).copied();
    for &(_, cell) in &order::defences(position, &own, cells, killer) {
        let defence = Some(cell).filter(|&cell| direct.contains(cell)).or(at.defence);
        let Some(win) =
            attack(attempt, &Ply { defence, ..at.after(cell) }, depth, fours.contains(cell))
        else {
            let is_news = longest.is_some() && attempt.node_budget > 0;
            attempt.memory.killers.extend(is_news.then_some((context, cell)));
            return None;
        };
        longest = longest.max(Some((win.moves, cell)));
    }
    if let Some(cell) = longest.map(|(_, cell)| cell).or_else(|| position.legal().first()) {
        attempt.memory.note(at.key, Known::Loses(cell));
    }
    Some(longest.map_or(0, |(moves, _)| moves).max(length).saturating_add(1))
}
