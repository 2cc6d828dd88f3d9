//! A win by moves that each leave the opponent one answer that does not lose at once.
//!
//! It plays every move out, so it holds under any rule. Under gravity it finds runs of threats, and
//! under misère and late in any game it finds zugzwang. It may miss a win.

use multiversion::multiversion;

use super::forced::{Forced, Win, block_or_any_move};
use crate::game::{Position, Threats};

/// The moves that one search may try, at each leaf of the graph search.
pub const NODE_BUDGET: u32 = 60;

/// Looks for the mover's forced win in an unfinished position, and else for its only safe move.
pub fn forced(position: &Position, mut node_budget: u32) -> Option<Forced> {
    let threats = Threats::of(position);
    if let Some(win) = attack(&threats, &mut node_budget) {
        return Some(Forced::Win(win));
    }
    let safe = threats.safe_moves();
    if safe.len() > 1 {
        return None;
    }
    Some(Forced::Block(safe.first().unwrap_or_else(|| block_or_any_move(position))))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn attack(threats: &Threats, node_budget: &mut u32) -> Option<Win> {
    if let Some(first) = threats.wins().first() {
        return Some(Win { first, moves: 1 });
    }
    // After finding a long win it still looks for one in three moves.
    let mut long_win = None;
    for first in threats.safe_moves().iter() {
        if *node_budget == 0 {
            break;
        }
        *node_budget -= 1;
        let next = threats.play(first);
        let answers = next.safe_moves();
        match answers.first() {
            None if next.position.outcome().is_none() => return Some(Win { first, moves: 3 }),
            Some(only_answer) if answers.len() == 1 && long_win.is_none() => {
                let rest = attack(&next.play(only_answer), node_budget);
                long_win = rest.map(|rest| Win { first, moves: rest.moves + 2 });
            }
            _ => {}
        }
    }
    long_win
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;
    use crate::solve::Solver;

    #[test]
    fn what_it_claims_is_true_under_every_rule() {
        for name in ["3x3", "3x3-misere", "4x3-misere", "4x3-gravity", "4x4-gravity"] {
            let solver = Solver::of(name.parse().unwrap()).unwrap();
            let mut longest = 0;
            for position in solver.graph().unfinished().map(|node| solver.graph().position(node)) {
                let me = position.turn();
                let after = |cell| solver.value(&position.play(cell));
                match forced(&position, NODE_BUDGET) {
                    Some(Forced::Win(Win { first, moves })) => {
                        assert_eq!(after(first), Outcome::Win(me), "{name} {position}");
                        longest = longest.max(moves);
                    }
                    Some(Forced::Block(only)) => {
                        let mut others = (position.legal() - only.into()).iter();
                        assert!(
                            others.all(|cell| after(cell) == Outcome::Win(me.other())),
                            "{name} {position}"
                        );
                    }
                    None => {}
                }
            }
            assert!(longest >= 5, "{name}");
        }
    }
}
