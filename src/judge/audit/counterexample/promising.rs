//! The opponent's moves in a game that is played to its end, in the hope of a loss.

use crate::error::Result;
use crate::game::{Cell, Position};
use crate::random::Rng;
use crate::search::{Budget, Mcts, Query, Searcher};
use crate::solve::{MakerBreakerGame, Prover};
use crate::stop::Stop;

/// The probability that a game takes the most promising move, or else the next, and so on.
const GREED: f64 = 0.4;

/// For k in a row: it builds and blocks by feel, and takes any win that it can prove.
pub fn by_feel(position: &Position, prover: &mut Prover<'_>, rng: &mut Rng) -> Cell {
    let me = position.turn();
    let win = prover.prove(position).and_then(|proven| proven.winning_move);
    win.or((position.winning_cells(me.other()) & position.legal()).first()).unwrap_or_else(|| {
        let safe = position.safe_moves().non_empty().unwrap_or(position.legal());
        let mut ranked = MakerBreakerGame::of(position, me).attacks(safe);
        if !position.board().line_wins() {
            ranked.reverse();
        }
        ranked.iter().copied().find(|_| rng.chance(GREED)).unwrap_or(ranked[0])
    })
}

/// For other games: the choice of a tree search.
pub fn by_search(
    position: &Position,
    simulations: u32,
    stop: &Stop,
    rng: &mut Rng,
) -> Result<Cell> {
    let query = Query { position, budget: Budget::simulations(simulations), stop };
    Ok(Mcts::with_playouts(false).search(query, rng)?.best_move())
}
