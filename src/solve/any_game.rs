//! Alpha-beta for a game that is known by its rules alone, in which a player may move twice.

use std::cmp::Reverse;

use itertools::Itertools;

use super::alpha_beta::AlphaBeta;
use super::prover::key::key;
use crate::game::{Mark, Outcome, Position};

/// A search that has come this deep may have been cut off before the end of a game.
const NEAR_THE_HORIZON: usize = 200;

/// Whether `attacker` can force a win within so many `plies`, unless the node budget runs out. The position
/// lies `depth` moves below the one that was asked about.
pub fn wins(
    search: &mut AlphaBeta,
    position: &Position,
    attacker: Mark,
    plies: u8,
    depth: usize,
) -> Option<bool> {
    let won = Some(Outcome::Win(attacker));
    search.has_met_a_long_game |= depth > NEAR_THE_HORIZON;
    if position.outcome().is_some() || plies == 0 {
        return Some(position.outcome() == won);
    }
    let key = key((position.key(), attacker));
    if let Some(wins) = search.recall(key, plies) {
        return Some(wins);
    }
    let mover = position.turn();
    let attacks = mover == attacker;
    search.spend(position.legal().len())?;

    // The attacker needs one move that wins, and the defender one that does not lose.
    let mut moves = position.legal().iter().map(|cell| (cell, position.play(cell))).collect_vec();
    moves.sort_by_key(|(cell, next)| {
        (next.outcome().is_none(), Reverse(search.history[mover].get(cell).copied()))
    });
    let mut result = !attacks;
    for (cell, next) in moves {
        if wins(search, &next, attacker, plies - 1, depth + 1)? == attacks {
            *search.history[mover].entry(cell).or_default() += 1;
            result = attacks;
            break;
        }
    }
    search.remember(key, plies, result);
    Some(result)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::testing::{dots_and_boxes, random_positions, true_outcome};

    #[test]
    fn it_agrees_with_the_solver_where_players_move_twice() {
        let [large, small] = dots_and_boxes();
        for position in random_positions(large).take(300) {
            let proven = crate::prove(&position, Duration::from_secs(600));
            assert_eq!(proven, Some(true_outcome(&position, small)), "{position}");
        }
    }
}
