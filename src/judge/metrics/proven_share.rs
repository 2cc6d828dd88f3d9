//! How often a policy is optimal on a board that cannot be solved, by proofs about a sample.

use std::sync::Mutex;

use itertools::Itertools;
use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::game::{Board, Outcome, Position};
use crate::parallel::{self, lock};
use crate::player::Policy;
use crate::random::Rng;
use crate::solve::Prover;
use crate::stop::Stop;

/// On larger boards, too many positions would stay unknown.
const MOST_CELLS: usize = 36;
const MOST_CELLS_UNDER_GRAVITY: usize = 42;

pub const POSITIONS: usize = 400;

/// What one value may cost.
const NODE_BUDGET: u64 = 1000;

pub struct ProvenShare {
    positions: Vec<Position>,
    /// Each comes from a prover of its own, so that a resumed run finds just the same.
    values: Mutex<FxHashMap<Position, Option<Outcome>>>,
}

impl ProvenShare {
    /// Draws one position from each of many random games, if proofs on this board are quick.
    pub fn if_quick(board: Board, rng: &mut Rng) -> Option<Self> {
        let most_cells = if board.has_gravity() { MOST_CELLS_UNDER_GRAVITY } else { MOST_CELLS };
        if board.area() > most_cells || !board.has_lines() {
            return None;
        }
        // Alpha-beta alone settles few positions until a third of the board is full.
        let skipped = if board.marks_never_hurt() { 0 } else { board.area() / 3 };
        let draw = |_| {
            let game: Vec<_> = Position::new(board).random_game(rng).skip(skipped).collect();
            (!game.is_empty()).then(|| game[rng.random_range(0..game.len() as u32) as usize])
        };
        let positions = (0..100 * POSITIONS).filter_map(draw).take(POSITIONS).collect_vec();
        (positions.len() == POSITIONS).then(|| Self { positions, values: Mutex::default() })
    }

    /// The shares of the positions in which the policy is proven optimal, and in which it is unknown.
    pub fn of(&self, policy: &dyn Policy) -> Result<[f64; 2]> {
        let verdicts =
            parallel::try_map(&self.positions, |position| self.is_optimal(policy, position))?;
        Ok([Some(true), None].map(|wanted| {
            verdicts.iter().filter(|&&verdict| verdict == wanted).count() as f64 / POSITIONS as f64
        }))
    }

    fn is_optimal(&self, policy: &dyn Policy, position: &Position) -> Result<Option<bool>> {
        let me = position.turn();
        let before = self.value(position);
        let mut verdict = Some(true);
        for cell in policy.moves(position).checked(position)?.cells().iter() {
            if before == Some(Outcome::Win(me.other())) {
                break;
            }
            match (before, self.value(&position.play(cell))) {
                (_, Some(Outcome::Win(winner))) if winner == me => {}
                (Some(before), Some(after)) if before == after => {}
                (Some(_), Some(_)) => return Ok(Some(false)),
                _ => verdict = None,
            }
        }
        Ok(verdict)
    }

    fn value(&self, position: &Position) -> Option<Outcome> {
        let known = lock(&self.values).get(position).copied();
        let value =
            known.unwrap_or_else(|| Prover::new(NODE_BUDGET, Stop::never()).value(position));
        lock(&self.values).insert(*position, value);
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::RulePolicy;
    use crate::solve::Solver;

    #[test]
    fn it_is_the_share_that_the_solver_finds_in_the_same_positions() {
        let board = "4x3".parse().unwrap();
        let sample = ProvenShare::if_quick(board, &mut Rng::new(1)).unwrap();
        let solver = Solver::of(board).unwrap();
        let policy = RulePolicy::parse("win,centre").unwrap();
        let is_optimal = |position: &&Position| {
            (policy.moves(position).cells() - solver.moves(position).cells()).is_empty()
        };
        let exact = sample.positions.iter().filter(is_optimal).count() as f64 / POSITIONS as f64;
        assert!((0.3..0.9).contains(&exact));
        assert_eq!(sample.of(&policy).unwrap(), [exact, 0.0]);
        assert_eq!(sample.of(&solver).unwrap(), [1.0, 0.0]);
    }
}
