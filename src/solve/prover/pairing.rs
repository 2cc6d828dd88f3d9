//! A draw without search: if each of the attacker's lines holds a pair of free cells, and no cell
//! is in two pairs, the defender answers every move with its partner.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::maker_breaker::{Line, MakerBreakerGame, weight};
use crate::game::{Cell, CellSet, LARGEST_AREA, LONGEST_SIDE};

/// Lines with more potential than this can hardly ever be paired off.
const MOST_POTENTIAL: f32 = 2.0;

/// The cells of a pairing, if a greedy choice finds one.
#[inline(always)]
pub fn pairing(game: &MakerBreakerGame) -> Option<CellSet> {
    let lines = game.attack.list();
    if game.attack.potential >= MOST_POTENTIAL || lines.len() > 64 {
        return None;
    }
    // Sets of lines are bits here.
    let mut through = [0u64; LARGEST_AREA];
    let mut gaps = [0; 64];
    let mut unpaired = 0;
    for (index, &Line { cells, gaps: count }) in lines.iter().enumerate() {
        (*cells & game.free).for_each(|cell| through[cell.index()] |= 1 << index);
        gaps[index] = count;
        unpaired |= 1 << index;
    }
    let mut spare = game.free;
    while let Some(tightest) = members(unpaired).min_by_key(|&line| gaps[line]) {
        let lines_of = |cell: Cell| through[cell.index()] & unpaired;
        let need = |lines: u64| members(lines).map(|line| weight(gaps[line]) as i32).sum::<i32>();
        let cells: ArrayVec<_, LONGEST_SIDE> = (*lines[tightest].cells & spare)
            .iter()
            .map(|cell| (cell, need(lines_of(cell))))
            .collect();
        // A pair serves the lines that hold both its cells, and takes a cell from the others.
        let cost = |&(&(a, need_a), &(b, need_b)): &(&(Cell, i32), &(Cell, i32))| {
            need_a + need_b - 3 * need(lines_of(a) & lines_of(b))
        };
        let (&(a, _), &(b, _)) = cells.iter().tuple_combinations().min_by_key(cost)?;
        members(lines_of(a) ^ lines_of(b)).for_each(|line| gaps[line] -= 1);
        unpaired &= !(lines_of(a) & lines_of(b));
        spare = spare - CellSet::from(a).with(b);
    }
    Some(game.free - spare)
}

/// The places of the bits that are set.
#[inline(always)]
fn members(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
