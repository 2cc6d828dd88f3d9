//! Can a policy be beaten, how, and where is it wrong?

use std::ops::Range;

use serde::Serialize;

use crate::error::Result;
use crate::game::{Board, BySeat, Cell, CellSet, Mark, Node, Position};
use crate::judge::best_response::{losing_line, worst_case, worst_case_loss};
use crate::judge::mistake::MistakeKind;
use crate::parallel;
use crate::player::{Policy, PolicyTable};
use crate::solve::Solver;

const EXAMPLES_OF_EACH_KIND: usize = 3;

/// The exact verdict on a policy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The number of unfinished positions on the board.
    pub positions: usize,
    /// The positions in which every move that the policy may play keeps the game's value.
    pub optimal: usize,
    flawless: bool,
    unbeatable: bool,
    /// How the policy holds up when it moves first.
    #[serde(skip_serializing_if = "SeatAudit::is_left_out")]
    pub as_x: SeatAudit,
    /// How it holds up when it moves second.
    #[serde(skip_serializing_if = "SeatAudit::is_left_out")]
    pub as_o: SeatAudit,
    /// The positions that are not optimal, by kind. Each counts once, under its first kind.
    pub mistakes: Vec<Mistakes>,
    /// The optimal positions in which it may put off a win in one move for a later win.
    pub wins_put_off: usize,
}

/// How a policy fares in one seat against its worst enemy.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatAudit {
    /// The probability of losing to the opponent who makes that probability largest.
    pub worst_case_loss: f64,
    /// How far below the game's value the best opponent can hold the policy's score: 0 to 2.
    pub exploitability: f64,
    /// Whether this seat loses even under best play.
    pub lost_by_force: bool,
    /// The moves of a shortest game that the policy can lose.
    pub losing_line: Option<Vec<Cell>>,
    #[serde(skip)]
    is_judged: bool,
}

impl SeatAudit {
    /// Whether the player does not know this seat.
    pub(crate) fn is_left_out(&self) -> bool {
        !self.is_judged
    }
}

/// All of a policy's mistakes of one kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistakes {
    /// What they have in common.
    pub kind: MistakeKind,
    /// The number of positions.
    pub count: usize,
    /// A few of those with the fewest marks.
    pub examples: Vec<Example>,
}

/// One wrong move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The position before the move.
    pub position: Position,
    /// A wrong move that the policy may play.
    pub played: Cell,
    /// The moves that keep the game's value.
    #[serde(serialize_with = "CellSet::serialize_list")]
    pub right: CellSet,
}

/// What a verdict in one sentence rests on.
#[derive(Clone, Copy)]
pub struct Soundness {
    pub optimal: usize,
    pub positions: usize,
    /// In every seat but the `lost_seat`, which loses whoever takes it.
    pub unbeatable: bool,
    pub lost_seat: Option<Mark>,
}

impl Soundness {
    pub fn of_share(board: Board, optimal_share: f64, unbeatable: bool) -> Result<Self> {
        let solver = Solver::of(board)?;
        let positions = solver.graph().unfinished().count();
        let optimal = (optimal_share * positions as f64).round() as usize;
        let lost_seat = Mark::BOTH.into_iter().find(|&seat| solver.due(seat) < 0);
        Ok(Self { optimal, positions, unbeatable, lost_seat })
    }
}

impl Audit {
    pub(crate) fn soundness(&self) -> Soundness {
        let Self { optimal, positions, unbeatable, .. } = *self;
        let lost_seat = Mark::BOTH.into_iter().find(|&seat| self.seat(seat).lost_by_force);
        Soundness { optimal, positions, unbeatable, lost_seat }
    }
    pub(crate) fn seats(&self) -> impl Iterator<Item = Mark> {
        Mark::BOTH.into_iter().filter(|&seat| !self.seat(seat).is_left_out())
    }

    /// False for a program that gave no legal move in any position.
    pub(crate) fn has_moved(&self) -> bool {
        self.mistakes
            .iter()
            .all(|all| all.kind != MistakeKind::NoMove || all.count < self.positions)
    }

    /// The verdict on one seat.
    pub fn seat(&self, seat: Mark) -> &SeatAudit {
        BySeat([&self.as_x, &self.as_o])[seat]
    }

    /// Whether the policy is optimal in every position, even those that it never reaches.
    pub fn is_flawless(&self) -> bool {
        self.flawless
    }

    /// Whether the policy cannot lose in any seat that the game does not lose by force.
    pub fn is_unbeatable(&self) -> bool {
        self.unbeatable
    }
}

/// Judges a policy exactly, on a small board.
pub fn audit(policy: &dyn Policy, board: Board) -> Result<Audit> {
    policy.check_board(board)?;
    let solver = Solver::of(board)?;
    Ok(audit_table(&solver, &PolicyTable::of(policy, solver.graph())?))
}

pub fn audit_table(solver: &Solver, policy: &PolicyTable) -> Audit {
    audit_seats(solver, policy, &Mark::BOTH)
}

/// Only the positions in which one of these `seats` moves count.
pub fn audit_seats(solver: &Solver, policy: &PolicyTable, seats: &[Mark]) -> Audit {
    let nodes =
        || solver.graph().unfinished().filter(|&node| seats.contains(&solver.graph().turn(node)));
    let positions = nodes().count();
    let mistakes = mistakes(solver, policy, nodes());
    let seat = |seat| {
        let value = solver.due(seat);
        let worst_score = -worst_case(policy, seat, |outcome| f64::from(-outcome.score(seat)));
        SeatAudit {
            worst_case_loss: worst_case_loss(policy, seat),
            exploitability: f64::from(value) - worst_score,
            lost_by_force: value < 0,
            losing_line: losing_line(policy, seat).filter(|_| seats.contains(&seat)),
            is_judged: seats.contains(&seat),
        }
    };
    let optimal = positions - mistakes.iter().map(|kind| kind.count).sum::<usize>();
    let [as_x, as_o] = Mark::BOTH.map(seat);
    let unbeatable =
        [&as_x, &as_o].iter().all(|seat| seat.lost_by_force || seat.losing_line.is_none());
    let puts_off = |&node: &Node| {
        let position = solver.graph().position(node);
        let cells = policy.cells(node);
        let wins = position.winning_cells(position.turn());
        !wins.is_empty() && !(cells - wins).is_empty() && solver.approves(node, cells)
    };
    let wins_put_off = nodes().filter(puts_off).count();
    let flawless = optimal == positions;
    Audit { positions, optimal, flawless, unbeatable, as_x, as_o, mistakes, wins_put_off }
}

/// The share of unfinished positions in which the policy is optimal.
pub fn optimal_share(solver: &Solver, policy: &PolicyTable) -> f64 {
    let graph = solver.graph();
    let is_optimal =
        |&node: &Node| graph.outcome(node).is_none() && solver.approves(node, policy.cells(node));
    let count =
        |layer: &Range<usize>| layer.clone().map(Node::from_index).filter(is_optimal).count();
    parallel::map(graph.layers(), count).iter().sum::<usize>() as f64
        / graph.unfinished().count() as f64
}

fn mistakes(
    solver: &Solver,
    policy: &PolicyTable,
    nodes: impl Iterator<Item = Node>,
) -> Vec<Mistakes> {
    let graph = solver.graph();
    let mut count = 0;
    let kinds = MistakeKind::all(graph.board());
    let mut all: Vec<_> =
        kinds.iter().map(|&kind| Mistakes { kind, count: 0, examples: Vec::new() }).collect();
    for node in nodes {
        count += usize::from(policy.cells(node).is_empty());
        let position = graph.position(node);
        let right = solver.optimal_cells(node);
        let wrong = (policy.cells(node) - right).iter();
        let place = |kind| kinds.iter().position(|&known| known == kind);
        let placed = wrong
            .filter_map(|cell| Some((place(MistakeKind::of(solver, &position, cell)?)?, cell)));
        if let Some((place, played)) = placed.min() {
            let mistakes = &mut all[place];
            mistakes.count += 1;
            if mistakes.examples.len() < EXAMPLES_OF_EACH_KIND {
                mistakes.examples.push(Example { position, played, right });
            }
        }
    }

    let faults =
        (count > 0).then(|| Mistakes { kind: MistakeKind::NoMove, count, examples: Vec::new() });
    all.into_iter().chain(faults).collect()
}
