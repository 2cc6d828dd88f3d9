//! The best response to a policy: the opponent who does it the most harm.

use crate::game::{Cell, Mark, Node, Outcome};
use crate::player::PolicyTable;
use crate::solve::{Solver, most, sweep};

pub fn worst_case_loss(policy: &PolicyTable, seat: Mark) -> f64 {
    worst_case(policy, seat, |outcome| f64::from(outcome == Outcome::Win(seat.other()))).min(1.0)
}

/// The expected `harm` to the policy in `seat`, against the opponent who makes it largest.
pub fn worst_case(policy: &PolicyTable, seat: Mark, harm: impl Fn(Outcome) -> f64 + Sync) -> f64 {
    harms(policy, seat, harm)[Node::START.index()]
}

/// The same from each position on. Having no move does the harm of a loss.
pub fn harms(policy: &PolicyTable, seat: Mark, harm: impl Fn(Outcome) -> f64 + Sync) -> Vec<f64> {
    let graph = policy.graph();
    let forfeit = harm(Outcome::Win(seat.other()));
    sweep(graph, harm, |node, later| {
        if graph.turn(node) == seat && policy.cells(node).is_empty() {
            forfeit
        } else if graph.turn(node) == seat {
            policy.expect(node, |child| later.of(child))
        } else {
            most(graph.children(node).iter().map(|&child| later.of(child)))
        }
    })
}

/// For each position in which the opponent moves, the move that most often beats the policy in `seat`, if
/// any can. Of equal ones it is the quickest.
pub fn exploiting_moves(policy: &PolicyTable, seat: Mark) -> Vec<Option<Cell>> {
    let graph = policy.graph();
    let losses = harms(policy, seat, |outcome| f64::from(outcome == Outcome::Win(seat.other())));
    let losses_at = |node: Node| losses[node.index()];
    let best_moves = |node: Node| {
        let is_best = move |loss: f64| loss > 0.0 && loss == losses_at(node);
        graph.moves(node).filter(move |&(_, child)| is_best(losses_at(child)))
    };
    let mean_length = sweep(
        graph,
        |_| 0.0,
        |node, later| match graph.turn(node) == seat {
            true => 1.0 + policy.expect(node, |child| later.of(child)),
            false => {
                1.0 + best_moves(node)
                    .map(|(_, child)| later.of(child))
                    .reduce(f64::min)
                    .unwrap_or(0.0)
            }
        },
    );
    let quickest = |node: Node| {
        let moves = best_moves(node).filter(|_| graph.turn(node) != seat);
        moves.min_by(|a, b| mean_length[a.1.index()].total_cmp(&mean_length[b.1.index()]))
    };
    graph.nodes().map(|node| quickest(node).map(|(cell, _)| cell)).collect()
}

pub fn losing_line(policy: &PolicyTable, seat: Mark) -> Option<Vec<Cell>> {
    const NEVER: u16 = u16::MAX;
    let graph = policy.graph();
    let possible = |node| {
        let is_theirs = graph.turn(node) != seat;
        let mine = policy.cells(node);
        graph.moves(node).filter(move |&(cell, _)| is_theirs || mine.contains(cell))
    };
    let at_end = |outcome| if outcome == Outcome::Win(seat.other()) { 0 } else { NEVER };
    let moves_to_loss = sweep(graph, at_end, |node, later| {
        // With no move at all, the game is forfeit on the spot.
        possible(node).map(|(_, child)| later.of(child).saturating_add(1)).min().unwrap_or(0)
    });
    let step = |node| possible(node).min_by_key(|&(_, child)| moves_to_loss[child.index()]);
    let line = std::iter::successors(step(Node::START), |&(_, node)| step(node));
    (moves_to_loss[Node::START.index()] != NEVER).then(|| line.map(|(cell, _)| cell).collect())
}

/// The best score that a flawless player in `seat` can get against `opponent`.
pub fn ceiling(solver: &Solver, opponent: &PolicyTable, seat: Mark) -> f64 {
    best_scores(solver, opponent, seat)[Node::START.index()]
}

/// The same from each position on.
pub fn best_scores(solver: &Solver, opponent: &PolicyTable, seat: Mark) -> Vec<f64> {
    let graph = solver.graph();
    let score = |outcome: Outcome| f64::from(outcome.score(seat));
    sweep(graph, score, |node, later| match graph.turn(node) == seat {
        true => most(solver.optimal_moves(node).map(|(_, child)| later.of(child))),
        false => opponent.expect(node, |child| later.of(child)),
    })
}
