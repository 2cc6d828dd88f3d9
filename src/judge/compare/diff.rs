//! Where two policies play differently, and whether it matters.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::matchup::{against, chances};
use super::referee::{Difference, Play, Referee, Trap};
use crate::error::Result;
use crate::game::{Board, BySeat, Cell, Mark, Node, Outcome, Position};
use crate::judge::tabular_policy::{NamedTable, TabularPolicy};
use crate::player::Reason;
use crate::solve::{Solver, most, sweep};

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

#[derive(Serialize)]
pub struct DecisiveGame {
    pub x: String,
    pub o: String,
    pub moves: Vec<Cell>,
    #[serde(rename = "chance")]
    pub probability: f64,
}

#[derive(Serialize)]
pub struct Shape {
    pub position: Position,
    /// How many of its mirror images, itself included, they differ in.
    pub images: usize,
    pub verdict: Difference,
    /// The probability that one of those comes up when either player meets the other or a rival.
    #[serde(rename = "chance")]
    pub probability: f64,
    /// The same in a game between the two.
    #[serde(rename = "chance_between")]
    pub probability_between: f64,
    pub a: Play,
    pub b: Play,
    pub trap: Option<Trap>,
}

impl Diff {
    pub(in crate::judge) fn of(
        a: &TabularPolicy<'_>,
        b: &TabularPolicy<'_>,
        rivals: &[NamedTable],
    ) -> Result<Self> {
        let graph = a.table.graph();
        let board = graph.board();
        let sides = [a, b];
        let referee = Referee::new(Solver::of(board)?, rivals);
        let arises = reach_probabilities(sides, rivals);
        let between = reach_probabilities(sides, &[]);
        let mut verdicts = BTreeMap::new();
        let mut by_rule = [ByRule::new(), ByRule::new()];
        let mut shapes = FxHashMap::<u32, Vec<(Node, Difference)>>::default();
        let mut disjoint = 0;
        for node in graph.unfinished().filter(|&node| a.table.cells(node) != b.table.cells(node)) {
            let (verdict, _) = referee.judge(node, sides);
            *verdicts.entry(verdict).or_default() += 1;
            disjoint += usize::from((a.table.cells(node) & b.table.cells(node)).is_empty());
            for (side, totals) in sides.iter().zip(&mut by_rule) {
                if let Some(Reason { rule: Some(rule), .. }) = side.reason(&graph.position(node)) {
                    *totals.entry(rule).or_default().entry(verdict).or_default() += 1;
                }
            }
            shapes.entry(graph.symmetry_classes()[node.index()]).or_default().push((node, verdict));
        }
        let shape = |images: Vec<(Node, Difference)>| {
            // A lopsided player can be wrong in only some images. The gravest stands for them all.
            let likelier = |a: Node, b: Node| arises[b.index()].total_cmp(&arises[a.index()]);
            let &(node, _) = images.iter().min_by(|a, b| a.1.cmp(&b.1).then(likelier(a.0, b.0)))?;
            let (verdict, trap) = referee.judge(node, sides);
            let [a, b] = sides.map(|side| referee.choice(node, side));
            let [probability, probability_between] = [&arises, &between]
                .map(|of| images.iter().map(|(image, _)| of[image.index()]).sum());
            let position = graph.position(node);
            let images = images.len();
            Some((
                node,
                Shape { position, images, verdict, probability, probability_between, a, b, trap },
            ))
        };
        let shapes = shapes.into_values().filter_map(shape);
        let shapes = shapes.sorted_by(|(one, a), (other, b)| {
            b.weight().total_cmp(&a.weight()).then(a.verdict.cmp(&b.verdict)).then(one.cmp(other))
        });
        let score = |seat| against(&a.table, seat, &b.table).map(|chances| chances.score(seat));
        let score_as_x = score(Mark::X)?;
        let score_as_o = score(Mark::O)?;
        let better = usize::from(score_as_x + score_as_o < -NOISE);
        let [rules_of_a, rules_of_b] = by_rule;
        Ok(Self {
            a: a.player.name.clone(),
            b: b.player.name.clone(),
            board,
            exact: a.variation().is_exact() && b.variation().is_exact(),
            positions: graph.unfinished().count(),
            different: verdicts.values().sum(),
            disjoint,
            verdicts,
            rules_of_a,
            rules_of_b,
            score_as_x,
            score_as_o,
            decisive_game: decisive_game(sides[better], sides[1 - better]),
            shapes: shapes.map(|(_, shape)| shape).collect(),
        })
    }
}

impl Shape {
    /// How often it comes up, times how much is at stake.
    fn weight(&self) -> f64 {
        let stake = match &self.trap {
            Some(trap) => trap.gain.min(1.0),
            None if self.verdict > Difference::Trap => NOISE,
            None => 1.0,
        };
        self.probability * stake
    }
}

/// For each position, the probability that a side has to move in it, in a game against the other side
/// or a rival.
fn reach_probabilities(sides: [&TabularPolicy<'_>; 2], rivals: &[NamedTable]) -> Vec<f64> {
    let [a, b] = sides.map(|side| &side.table);
    let graph = sides[0].table.graph();
    let with_rivals = [a, b].into_iter().cartesian_product(rivals.iter().map(|(_, table)| table));
    // In a game between the two, it is always a side's move.
    let pairs = with_rivals.map(|pair| (pair, false)).chain([((a, b), true)]).collect_vec();
    let mut total = vec![0.0; graph.len()];
    let games = 2.0 * pairs.len() as f64;
    for (((ours, theirs), both_count), seat) in pairs.into_iter().cartesian_product(Mark::BOTH) {
        let moves = |node: Node, probability: f64| {
            let is_ours = graph.turn(node) == seat;
            total[node.index()] += if is_ours || both_count { probability / games } else { 0.0 };
            Ok(if is_ours { ours } else { theirs }.at(node))
        };
        chances(graph, moves).expect("tables cannot fail");
    }
    total
}

fn decisive_game(winner: &TabularPolicy<'_>, loser: &TabularPolicy<'_>) -> Option<DecisiveGame> {
    let graph = winner.table.graph();
    let in_seat = |seat: Mark| {
        let seated = BySeat::with(seat, winner, loser);
        let steps = |node| {
            let moves = seated[graph.turn(node)].table.at(node);
            graph.moves(node).map(move |(cell, child)| (cell, child, moves.probability(cell)))
        };
        let is_won = |outcome| f64::from(outcome == Outcome::Win(seat));
        let likeliest = sweep(graph, is_won, |node, later| {
            most(steps(node).map(|(_, child, probability)| probability * later.of(child)))
        });
        let worth =
            |&(_, child, probability): &(Cell, Node, f64)| probability * likeliest[child.index()];
        let next = |node| steps(node).min_by(|a, b| worth(b).total_cmp(&worth(a)));
        let path = std::iter::successors(next(Node::START), |&(_, node, _)| next(node));
        let moves = path.map(|(cell, ..)| cell).collect();
        let [x, o] = seated.0.map(|side| side.player.name.clone());
        DecisiveGame { x, o, moves, probability: likeliest[Node::START.index()] }
    };
    let possible = Mark::BOTH.map(in_seat).into_iter().filter(|game| game.probability > 0.0);
    possible.min_by(|a, b| b.probability.total_cmp(&a.probability))
}
