//! What happens when two policies meet.

use serde::Serialize;

use crate::error::Result;
use crate::game::{Board, BySeat, Graph, Mark, Node, Outcome};
use crate::player::{Moves, Policy, PolicyTable};
use crate::stats::adjusted_wald;

/// The probability of each result of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chances {
    /// The probability that X wins.
    pub x_wins: f64,
    /// The probability of a draw.
    pub draws: f64,
    /// The probability that O wins.
    pub o_wins: f64,
}

impl Chances {
    /// The probability that `seat` wins.
    pub(crate) fn wins(&self, seat: Mark) -> f64 {
        BySeat([self.x_wins, self.o_wins])[seat]
    }

    /// The probability that `seat` wins, less the probability that it loses.
    pub fn score(&self, seat: Mark) -> f64 {
        self.wins(seat) - self.wins(seat.other())
    }

    /// A 95% interval for a seat's score, if these are the shares of so many games.
    pub(crate) fn score_interval(&self, seat: Mark, games: u64) -> [f64; 2] {
        adjusted_wald(self.score(seat), self.draws, games)
    }

    /// X's wins, the draws and O's wins.
    pub(crate) fn all(&self) -> [f64; 3] {
        [self.x_wins, self.draws, self.o_wins]
    }

    pub(crate) fn add(&mut self, outcome: Outcome, probability: f64) {
        match outcome {
            Outcome::Win(Mark::X) => self.x_wins += probability,
            Outcome::Draw => self.draws += probability,
            Outcome::Win(Mark::O) => self.o_wins += probability,
        }
    }

    /// Scaled to add up to 1, so that a certain result is exactly 1.
    pub(crate) fn normalised(self) -> Self {
        let total = self.x_wins + self.draws + self.o_wins;
        Self { x_wins: self.x_wins / total, draws: self.draws / total, o_wins: self.o_wins / total }
    }
}

/// The exact chances when `x` plays `o`, on a small board.
pub fn matchup(x: &dyn Policy, o: &dyn Policy, board: Board) -> Result<Chances> {
    x.check_board(board).and(o.check_board(board))?;
    let graph = Graph::of(board)?;
    Ok(chances(graph, |node, _| ask(BySeat([x, o])[graph.turn(node)], graph, node))?.0)
}

/// The exact chances when `ours`, in `seat`, plays `theirs`.
pub fn against(ours: &PolicyTable, seat: Mark, theirs: &dyn Policy) -> Result<Chances> {
    let graph = ours.graph();
    let moves = |node, _| {
        if graph.turn(node) == seat { Ok(ours.at(node)) } else { ask(theirs, graph, node) }
    };
    Ok(chances(graph, moves)?.0)
}

fn ask(policy: &dyn Policy, graph: &Graph, node: Node) -> Result<Moves> {
    let position = graph.position(node);
    policy.moves(&position).checked(&position)
}

/// Pours probability forwards from the empty board, so that a policy is only asked about
/// positions that can arise. `moves` is told the probability of each. A player with no move forfeits,
/// and each seat's probability of that is returned too.
pub fn chances(
    graph: &Graph,
    mut moves: impl FnMut(Node, f64) -> Result<Moves>,
) -> Result<(Chances, BySeat<f64>)> {
    let mut chances = Chances::default();
    let mut forfeits = BySeat([0.0; 2]);
    let mut reach = vec![0.0; graph.len()];
    reach[Node::START.index()] = 1.0;
    for node in graph.nodes() {
        let here = reach[node.index()];
        if here == 0.0 {
            continue;
        }
        if let Some(outcome) = graph.outcome(node) {
            chances.add(outcome, here);
            continue;
        }
        let moves = moves(node, here)?;
        if moves.cells().is_empty() {
            chances.add(Outcome::Win(graph.turn(node).other()), here);
            forfeits[graph.turn(node)] += here;
        }
        for (cell, probability) in moves.iter() {
            reach[graph.play(node, cell).index()] += here * probability;
        }
    }
    Ok((chances.normalised(), forfeits))
}
