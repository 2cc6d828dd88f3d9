//! How often a player is optimal in a sample of positions, by the solver or else by proofs.

use std::sync::Mutex;

use itertools::Itertools;
use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::game::{Board, CellSet, Node, Outcome, Position};
use crate::judge::compare::Sampler;
use crate::parallel::{self, lock};
use crate::player::Player;
use crate::random::{Rng, stream};
use crate::solve::{Prover, Solver};
use crate::stop::Stop;

/// On larger boards, too many positions would stay unknown.
const MOST_CELLS: usize = 36;
const MOST_CELLS_UNDER_GRAVITY: usize = 42;

const SOLVED_POSITIONS: usize = 20_000;
pub const PROVEN_POSITIONS: usize = 400;

/// What one value may cost.
const NODE_BUDGET: u64 = 1000;

pub enum PositionSample {
    /// Drawn evenly from all the unfinished positions.
    Solved(Solver, Vec<Node>),
    /// One from each of many random games.
    Proven {
        positions: Vec<Position>,
        /// Each comes from a prover of its own, so that a resumed run finds just the same.
        values: Mutex<FxHashMap<Position, Option<Outcome>>>,
    },
}

impl PositionSample {
    /// `None` if there is no solver, and proofs on this board are slow.
    pub fn draw(board: Board, solver: Option<Solver>, rng: &mut Rng) -> Option<Self> {
        if let Some(solver) = solver {
            let graph = solver.graph();
            let draw = || Node::from_index(rng.random_range(0..graph.len() as u32) as usize);
            let nodes = std::iter::repeat_with(draw).filter(|&node| graph.outcome(node).is_none());
            return Some(Self::Solved(solver, nodes.take(SOLVED_POSITIONS).collect()));
        }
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
        let positions =
            (0..100 * PROVEN_POSITIONS).filter_map(draw).take(PROVEN_POSITIONS).collect_vec();
        (positions.len() == PROVEN_POSITIONS)
            .then(|| Self::Proven { positions, values: Mutex::default() })
    }

    /// How many of its positions can be judged, if only so many may be proven.
    pub fn size(&self, proofs: usize) -> usize {
        match self {
            Self::Solved(_, nodes) => nodes.len(),
            Self::Proven { positions, .. } => positions.len().min(proofs),
        }
    }

    /// Of the first `size` positions, the shares in which the player is known to be optimal, and in which
    /// that is unknown. A search has the sampler's dice.
    pub fn shares(&self, player: &Player, size: usize, sampler: Sampler<'_>) -> Result<[f64; 2]> {
        let verdict = |index: usize| {
            let mut rng = stream(sampler.seed, index as u64);
            let mut moves = |position| player.ask(&position, sampler.stop, &mut rng);
            Ok(match self {
                Self::Solved(solver, nodes) => {
                    let cells = moves(solver.graph().position(nodes[index]))?.cells();
                    Some(solver.approves(nodes[index], cells))
                }
                Self::Proven { positions, values } => {
                    let cells = moves(positions[index])?.cells();
                    is_optimal(&positions[index], cells, |position| proven_value(position, values))
                }
            })
        };
        let verdicts = parallel::try_map(0..size, verdict)?;
        Ok([Some(true), None].map(|wanted| {
            verdicts.iter().filter(|&&verdict| verdict == wanted).count() as f64 / size as f64
        }))
    }
}

/// Whether all these moves keep the position's `value`, if that is known.
fn is_optimal(
    position: &Position,
    moves: CellSet,
    value: impl Fn(&Position) -> Option<Outcome>,
) -> Option<bool> {
    let me = position.turn();
    let before = value(position);
    let mut verdict = Some(true);
    if before == Some(Outcome::Win(me.other())) {
        return verdict;
    }
    for cell in moves.iter() {
        match (before, value(&position.play(cell))) {
            (_, Some(Outcome::Win(winner))) if winner == me => {}
            (Some(before), Some(after)) if before == after => {}
            (Some(_), Some(_)) => return Some(false),
            _ => verdict = None,
        }
    }
    verdict
}

fn proven_value(
    position: &Position,
    values: &Mutex<FxHashMap<Position, Option<Outcome>>>,
) -> Option<Outcome> {
    let known = lock(values).get(position).copied();
    let value = known.unwrap_or_else(|| Prover::new(NODE_BUDGET, Stop::never()).value(position));
    lock(values).insert(*position, value);
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::{Policy, RulePolicy};

    #[test]
    fn proofs_find_the_share_that_the_solver_finds_in_the_same_positions() {
        let board = "4x3".parse().unwrap();
        let sample = PositionSample::draw(board, None, &mut Rng::new(1)).unwrap();
        let PositionSample::Proven { positions, .. } = &sample else { panic!("it has no solver") };
        let solver = Solver::of(board).unwrap();
        let policy = RulePolicy::parse("win,centre").unwrap();
        let is_optimal = |position: &&Position| {
            (policy.moves(position).cells() - solver.moves(position).cells()).is_empty()
        };
        let exact = positions.iter().filter(is_optimal).count() as f64 / PROVEN_POSITIONS as f64;
        assert!((0.3..0.9).contains(&exact));
        let sampler = Sampler::new(board, 1, 1, Stop::never());
        let shares = |player| sample.shares(&player, PROVEN_POSITIONS, sampler).unwrap();
        assert_eq!(shares(Player::new("", policy)), [exact, 0.0]);
        assert_eq!(shares(Player::new("", solver)), [1.0, 0.0]);
    }
}
