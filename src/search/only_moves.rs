//! A win by moves that each leave the opponent one answer that does not lose at once.
//!
//! It plays every move out, so it holds under any rule. Under gravity it finds runs of threats, and
//! under misère and late in any game it finds zugzwang. It may miss a win.

use multiversion::multiversion;

use super::vcf::{Forced, last_stand};
use crate::game::{Cell, Position, Threats};

/// The most moves that one search tries.
const NODE_BUDGET: u32 = 60;

/// Looks for the mover's forced win in an unfinished position, and else for its only move. It
/// makes so many times its usual effort.
pub fn forced(position: &Position, efforts: u32) -> Option<Forced> {
    let at = Threats::of(position);
    if let Some((first, moves)) = attack(&at, &mut (efforts * NODE_BUDGET)) {
        return Some(Forced::Win { first, moves });
    }
    let safe = at.safe_moves();

    if safe.len() > 1 {
        None
    } else {
        Some(Forced::Block(safe.first().unwrap_or_else(|| last_stand(position))))
    }
}

/// The first move of a forced win, and the most moves by both players that it takes.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn attack(at: &Threats, node_budget: &mut u32) -> Option<(Cell, u8)> {
    if let Some(cell) = at.wins().first() {
        return Some((cell, 1));
    }
    let mut longer = None;
    for cell in at.safe_moves().iter() {
        let Some(left) = node_budget.checked_sub(1) else { break };
        *node_budget = left;
        let next = at.play(cell);
        let answers = next.safe_moves();
        match answers.first() {
            None if next.position.outcome().is_none() => return Some((cell, 3)),
            Some(answer) if answers.len() == 1 && longer.is_none() => {
                longer =
                    attack(&next.play(answer), node_budget).map(|(_, moves)| (cell, moves + 2));
            }
            _ => {}
        }
    }
    longer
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
                match forced(&position, 1) {
                    Some(Forced::Win { first, moves }) => {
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
