//! Where two policies play differently, and whether it matters.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::matchup::{against, chances};
use crate::error::Result;
use crate::game::graph::Node;
use crate::game::{Board, BySeat, Cell, Mark, Outcome, Position};
use crate::judge::audit::report::tabulate;
use crate::judge::best_response::best_scores;
use crate::judge::mistake::MistakeKind;
use crate::judge::tabulate::{OnFault, Tabulation};
use crate::player::{Moves, Player, PolicyTable, Reason};
use crate::search::Stop;
use crate::solve::induction::{most, sweep};
use crate::solve::solver::Solver;

/// Differences in score below this are rounding.
const NOISE: f64 = 1e-9;

#[derive(Serialize)]
pub struct Diff {
    pub a: String,
    pub b: String,
    pub board: Board,
    /// False if either is a program whose answers vary.
    pub exact: bool,
    pub positions: usize,
    /// The positions in which their sets of possible moves differ, and those where they share none.
    pub different: usize,
    pub disjoint: usize,
    /// The different positions, by verdict.
    pub verdicts: BTreeMap<Difference, usize>,
    /// The same for each rule that fires, if the player is a list of rules.
    pub rules_of_a: ByRule,
    pub rules_of_b: ByRule,
    /// A's score against B, as X and as O.
    pub score_as_x: f64,
    pub score_as_o: f64,
    /// The likeliest game that the better of them wins against the other.
    pub decisive_game: Option<DecisiveGame>,
    /// One position for each set of mirror images, those that matter most first.
    pub shapes: Vec<Shape>,
}

pub type ByRule = BTreeMap<String, BTreeMap<Difference, usize>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    BothWrong,
    AWrong,
    BWrong,
    /// Both are safe, but one can score more against a rival.
    Trap,
    Taste,
}

#[derive(Serialize)]
pub struct DecisiveGame {
    pub x: String,
    pub o: String,
    pub moves: Vec<Cell>,
    pub chance: f64,
}

#[derive(Serialize)]
pub struct Shape {
    pub position: Position,
    /// How many of its mirror images, itself included, they differ in.
    pub images: usize,
    pub verdict: Difference,
    /// The chance that one of those comes up when either player meets the other or a rival.
    pub chance: f64,
    pub a: Play,
    pub b: Play,
    pub trap: Option<Trap>,
}

/// What one player does in a position.
#[derive(Serialize)]
pub struct Play {
    pub moves: Moves,
    pub reason: Option<String>,
    /// The worst of its moves, if that is a mistake.
    pub mistake: Option<MistakeKind>,
}

#[derive(Clone, Serialize)]
pub struct Trap {
    /// The name of the player whose move scores more.
    pub by: String,
    pub rival: String,
    /// By how much, if both go on as well as a flawless player can.
    pub gain: f64,
}

/// A player with its answer in every position.
pub struct Side<'a> {
    pub player: &'a Player,
    pub table: &'a PolicyTable,
}

impl Side<'_> {
    fn reason(&self, position: &Position) -> Option<Reason> {
        self.player.policy()?.reason(position)
    }
}

/// Weighs one move against another.
pub struct Referee {
    solver: Solver,
    /// For each rival and seat, the most that flawless play scores from each position.
    rivals: Vec<(String, BySeat<Vec<f32>>)>,
}

impl Referee {
    pub fn new(solver: Solver, rivals: &[(String, PolicyTable)]) -> Self {
        let scores = |table| {
            BySeat::from_fn(|seat| {
                best_scores(&solver, table, seat).into_iter().map(|score| score as f32).collect()
            })
        };
        Self {
            solver,
            rivals: rivals.iter().map(|(name, table)| (name.clone(), scores(table))).collect(),
        }
    }

    /// The verdict on a position in which two sides differ, and any trap.
    pub fn judge(&self, node: Node, sides: [&Side<'_>; 2]) -> (Difference, Option<Trap>) {
        let is_wrong = |side: &Side<'_>| {
            !(side.table.cells(node) - self.solver.optimal_cells(node)).is_empty()
        };
        match sides.map(is_wrong) {
            [true, true] => return (Difference::BothWrong, None),
            [true, false] => return (Difference::AWrong, None),
            [false, true] => return (Difference::BWrong, None),
            [false, false] => {}
        }
        let seat = self.solver.graph().turn(node);
        let leads = self.rivals.iter().map(|(rival, scores)| {
            let [a, b] = sides
                .map(|side| side.table.expect(node, |child| scores[seat][child.index()].into()));
            (rival, a - b)
        });
        // Scores are kept at single precision.
        let lead = leads
            .filter(|(_, lead)| lead.abs() > 1e-6)
            .min_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let trap = lead.map(|(rival, lead)| Trap {
            by: sides[usize::from(lead < 0.0)].player.name.clone(),
            rival: rival.clone(),
            gain: lead.abs(),
        });
        (if trap.is_some() { Difference::Trap } else { Difference::Taste }, trap)
    }

    pub fn choice(&self, node: Node, side: &Side<'_>) -> Play {
        let (position, moves) = (self.solver.graph().position(node), side.table.at(node));
        let mistake = moves
            .cells()
            .iter()
            .filter_map(|cell| MistakeKind::of(&self.solver, &position, cell))
            .min();
        Play { reason: side.reason(&position).map(|reason| reason.text), moves, mistake }
    }
}

impl Diff {
    pub fn of(players: [&Player; 2], rivals: &[Player], board: Board, stop: &Stop) -> Result<Self> {
        let solver = Solver::of(board)?;
        let graph = solver.graph();
        let [a, b] = [
            Tabulation::announced(players[0], graph, stop, OnFault::Fail)?,
            Tabulation::announced(players[1], graph, stop, OnFault::Fail)?,
        ];
        let sides = [
            &Side { player: players[0], table: &a.table },
            &Side { player: players[1], table: &b.table },
        ];
        let rivals = tabulate(rivals, graph, stop)?;
        let (referee, arises) = (Referee::new(solver, &rivals), chance_of_arising(sides, &rivals));

        let (mut verdicts, mut by_rule) = (BTreeMap::new(), [ByRule::new(), ByRule::new()]);
        let (mut shapes, mut disjoint) = (FxHashMap::<u32, Vec<(Node, Difference)>>::default(), 0);
        for node in graph.unfinished().filter(|&node| a.table.cells(node) != b.table.cells(node)) {
            let (verdict, _) = referee.judge(node, sides);
            *verdicts.entry(verdict).or_default() += 1;
            disjoint += usize::from((a.table.cells(node) & b.table.cells(node)).is_empty());
            for (side, totals) in sides.iter().zip(&mut by_rule) {
                if let Some(rule) =
                    side.reason(&graph.position(node)).and_then(|reason| reason.rule)
                {
                    *totals.entry(rule).or_default().entry(verdict).or_default() += 1;
                }
            }
            shapes.entry(graph.symmetry_classes()[node.index()]).or_default().push((node, verdict));
        }
        let shape = |images: Vec<(Node, Difference)>| {
            // A lopsided player can be wrong in only some images. The gravest stands for them all.
            let likelier = |a: Node, b: Node| arises[b.index()].total_cmp(&arises[a.index()]);
            let &(node, _) = images.iter().min_by(|a, b| a.1.cmp(&b.1).then(likelier(a.0, b.0)))?;
            let ((verdict, trap), [a, b]) =
                (referee.judge(node, sides), sides.map(|side| referee.choice(node, side)));
            let chance = images.iter().map(|(image, _)| arises[image.index()]).sum();
            Some((
                node,
                Shape {
                    position: graph.position(node),
                    images: images.len(),
                    verdict,
                    chance,
                    a,
                    b,
                    trap,
                },
            ))
        };
        let shapes = shapes.into_values().filter_map(shape);
        let shapes = shapes.sorted_by(|(one, a), (other, b)| {
            b.weight().total_cmp(&a.weight()).then(a.verdict.cmp(&b.verdict)).then(one.cmp(other))
        });
        let [score_as_x, score_as_o] = [
            against(&a.table, Mark::X, &b.table)?.score(Mark::X),
            against(&a.table, Mark::O, &b.table)?.score(Mark::O),
        ];
        let [rules_of_a, rules_of_b] = by_rule;
        Ok(Self {
            a: players[0].name.clone(),
            b: players[1].name.clone(),
            board,
            exact: a.wavers_at.or(b.wavers_at).is_none(),
            positions: graph.unfinished().count(),
            different: verdicts.values().sum(),
            disjoint,
            verdicts,
            rules_of_a,
            rules_of_b,
            score_as_x,
            score_as_o,
            decisive_game: decisive_game(if score_as_x + score_as_o < -NOISE {
                [sides[1], sides[0]]
            } else {
                sides
            }),
            shapes: shapes.map(|(_, shape)| shape).collect(),
        })
    }
}

impl Shape {
    /// How often it comes up, times how much is at stake.
    fn weight(&self) -> f64 {
        let stake = if self.verdict == Difference::Taste {
            NOISE
        } else {
            self.trap.as_ref().map_or(1.0, |trap| trap.gain.min(1.0))
        };
        self.chance * stake
    }
}

/// For each position, the chance that a side has to move in it, in a game against the other side
/// or a rival.
fn chance_of_arising(sides: [&Side<'_>; 2], rivals: &[(String, PolicyTable)]) -> Vec<f64> {
    let graph = sides[0].table.graph();
    let (mut total, games) = (vec![0.0; graph.len()], 4 * (1 + rivals.len()));
    for ([ours, other], seat) in
        [sides, [sides[1], sides[0]]].into_iter().cartesian_product(Mark::BOTH)
    {
        for theirs in rivals.iter().map(|(_, table)| table).chain([other.table]) {
            let mut moves = |node: Node, chance: f64| {
                let is_ours = graph.turn(node) == seat;
                total[node.index()] += if is_ours { chance / games as f64 } else { 0.0 };
                Ok(if is_ours { ours.table } else { theirs }.at(node))
            };
            chances(graph, &mut moves).expect("tables cannot fail");
        }
    }
    total
}

fn decisive_game([winner, loser]: [&Side<'_>; 2]) -> Option<DecisiveGame> {
    let graph = winner.table.graph();
    let in_seat = |seat: Mark| {
        let seated = BySeat::with(seat, winner, loser);
        let steps = |node| {
            let moves = seated[graph.turn(node)].table.at(node);
            graph.moves(node).map(move |(cell, child)| (cell, child, moves.chance(cell)))
        };
        let likeliest = sweep(
            graph,
            |outcome| f64::from(outcome == Outcome::Win(seat)),
            |node, later| most(steps(node).map(|(_, child, chance)| chance * later.of(child))),
        );
        let next = |node| {
            steps(node).min_by(|a, b| {
                (b.2 * likeliest[b.1.index()]).total_cmp(&(a.2 * likeliest[a.1.index()]))
            })
        };
        let moves = std::iter::successors(next(Node::START), |&(_, node, _)| next(node))
            .map(|(cell, ..)| cell)
            .collect();
        let [x, o] = seated.0.map(|side| side.player.name.clone());
        DecisiveGame { x, o, moves, chance: likeliest[Node::START.index()] }
    };
    Mark::BOTH
        .map(in_seat)
        .into_iter()
        .filter(|game| game.chance > 0.0)
        .min_by(|a, b| b.chance.total_cmp(&a.chance))
}
