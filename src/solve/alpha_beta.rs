//! Alpha-beta with a transposition table. It assumes nothing about the rule of k in a row, and leaves other
//! games to [`any_game`].
//!
//! It asks only whether one side can force a win, so its window is null: the first move that
//! answers the question cuts off the rest.

use std::cmp::Reverse;

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::any_game;
use super::prover::key::{Key, key};
use crate::game::{BySeat, Cell, Mark, Outcome, Position, Threats};

/// A full table starts afresh. With this many entries it takes under 400 MB.
const MOST_ENTRIES: usize = 7_000_000;

/// It remembers what it has settled, so a search that was cut short goes on where it left off.
#[derive(Default)]
pub struct AlphaBeta {
    table: FxHashMap<Key, Bounds>,
    /// How many more moves it may look at.
    node_budget: u64,
    /// The moves of each position in the line in hand, with their promise.
    moves: Vec<(i32, Threats)>,
    /// For other games: how often each move has cut off the rest.
    pub(super) history: BySeat<FxHashMap<Cell, u64>>,
    pub(super) has_met_a_long_game: bool,
}

/// The attacker needs at least `fewest` moves of both sides to win, and at most `most`.
#[derive(Clone, Copy)]
struct Bounds {
    fewest: u16,
    most: u16,
}

impl AlphaBeta {
    pub fn unlimited() -> Self {
        Self { node_budget: u64::MAX, ..Self::default() }
    }

    pub fn allow(&mut self, moves: u64) {
        self.node_budget = moves;
    }

    /// Whether `attacker` can force a win within so many moves of both sides, unless the node budget
    /// runs out.
    pub fn wins_within(&mut self, position: &Position, attacker: Mark, plies: u8) -> Option<bool> {
        if !position.board().has_lines() {
            return any_game::wins(self, position, attacker, plies, 0);
        }
        self.moves.clear();
        let plies = position.free().len().min(plies.into()) as u8;
        wins(self, &Threats::of(position), attacker, plies)
    }

    /// A move with which the mover wins within so many, once it is known that there is one.
    pub fn winning_move(&mut self, position: &Position, plies: u8) -> Option<Cell> {
        self.allow(0);
        let mut moves = position.legal().iter();
        moves.find(|&cell| {
            self.wins_within(&position.play(cell), position.turn(), plies - 1) == Some(true)
        })
    }

    /// Whether its deepest search from here has followed every game to its end.
    pub fn has_seen_the_end(&self, position: &Position) -> bool {
        match position.board().has_lines() {
            true => position.free().len() < u8::MAX.into(),
            false => !self.has_met_a_long_game,
        }
    }

    #[inline(always)]
    pub(super) fn recall(&self, key: Key, plies: u8) -> Option<bool> {
        let bounds = self.table.get(&key)?;
        let plies = u16::from(plies);
        (plies >= bounds.most || plies < bounds.fewest).then_some(plies >= bounds.most)
    }

    /// Takes so many moves off the node budget, if it has them.
    #[inline(always)]
    pub(super) fn spend(&mut self, moves: usize) -> Option<()> {
        self.node_budget = self.node_budget.checked_sub(moves as u64)?;
        Some(())
    }

    pub(super) fn remember(&mut self, key: Key, plies: u8, wins: bool) {
        if self.table.len() >= MOST_ENTRIES {
            self.table.clear();
        }
        let bounds = self.table.entry(key).or_insert(Bounds { fewest: 0, most: u16::MAX });
        if wins { bounds.most = plies.into() } else { bounds.fewest = u16::from(plies) + 1 }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn wins(search: &mut AlphaBeta, at: &Threats, attacker: Mark, plies: u8) -> Option<bool> {
    let Threats { position, .. } = at;
    let attacks = position.turn() == attacker;
    if position.outcome().is_some() || plies == 0 {
        return Some(position.outcome() == Some(Outcome::Win(attacker)));
    } else if !at.wins().is_empty() {
        return Some(attacks);
    }
    let moves = at.safe_moves();
    if moves.is_empty() {
        let plies_to_lose = if position.board().line_wins() { 2 } else { 1 };
        return Some(!attacks && plies >= plies_to_lose);
    } else if plies == 1 {
        return Some(false);
    }

    let key = key((position.all_marks(), attacker));
    if let Some(wins) = search.recall(key, plies) {
        return Some(wins);
    }
    search.spend(moves.len())?;

    let first = search.moves.len();
    for cell in moves.iter() {
        let next = at.play(cell);
        search.moves.push((promise(&next, cell), next));
    }
    search.moves[first..].sort_unstable_by_key(|&(promise, _)| Reverse(promise));
    // The attacker needs one move that wins, and the defender one that does not lose.
    let mut result = !attacks;
    for index in first..search.moves.len() {
        let (_, next) = search.moves[index];
        if wins(search, &next, attacker, plies - 1)? == attacks {
            result = attacks;
            break;
        }
    }
    search.moves.truncate(first);
    search.remember(key, plies, result);
    Some(result)
}

/// How good a move looks: by the gaps that its maker now has, and then by the lines through it.
#[inline(always)]
fn promise(after: &Threats, cell: Cell) -> i32 {
    let board = after.position.board();
    let mover = after.position.turn().other();
    let reach = 64 * after.gaps[mover].len() + board.lines_through(cell).len();
    if board.line_wins() { reach as i32 } else { -(reach as i32) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_positions;

    fn by_plain_search(position: &Position, attacker: Mark, plies: u8) -> bool {
        if position.outcome().is_some() || plies == 0 {
            return position.outcome() == Some(Outcome::Win(attacker));
        }
        let mut wins = position
            .legal()
            .iter()
            .map(|cell| by_plain_search(&position.play(cell), attacker, plies - 1));
        if position.turn() == attacker { wins.any(|wins| wins) } else { wins.all(|wins| wins) }
    }

    #[test]
    fn it_agrees_with_plain_search_at_every_depth_under_every_rule() {
        for name in ["3x3", "4x3-misere", "5x4k3-gravity", "connect-four"] {
            let mut search = AlphaBeta::unlimited();
            for position in random_positions(name.parse().unwrap()).take(120) {
                for (attacker, plies) in itertools::iproduct!(Mark::BOTH, [3, 0, 5, 1, 4, 2]) {
                    let wins = search.wins_within(&position, attacker, plies);
                    assert_eq!(
                        wins,
                        Some(by_plain_search(&position, attacker, plies)),
                        "{name} {position} {attacker} {plies}"
                    );
                }
            }
        }
    }
}
