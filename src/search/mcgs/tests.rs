//! Every proof is held against the exact solver.

use std::collections::HashSet;
use std::time::Duration;

use rand::RngExt;

use super::Mcgs;
use super::Tactics::{ForcedMoves, WinsByThrees, WinsInOne};
use super::edge::Edge;
use super::graph::SearchGraph;
use super::node::GraphNode;
use super::tuning::Tuning;
use crate::game::{Cell, Position};
use crate::player::Policy;
use crate::random::Rng;
use crate::search::proof::Proof;
use crate::search::{Budget, Evaluator, Leaf, Query};
use crate::solve::Solver;
use crate::stop::Stop;
use crate::testing::random_positions;

/// Sure of one move at random, so that nearly every move has to be listed later.
#[derive(Clone)]
struct Misguided(Rng);

impl Evaluator for Misguided {
    fn evaluate(&mut self, leaf: Leaf<'_>, logits: &mut Vec<(Cell, f32)>, _: &mut Rng) -> f32 {
        let position = leaf.position;
        logits.extend(position.legal().iter().map(|cell| (cell, self.0.random_range(0.0..100.0))));
        self.0.random_range(-1.0..1.0)
    }
}

fn query(position: &Position, simulations: u32) -> Query<'_> {
    Query { position, budget: Budget::simulations(simulations), stop: Stop::never() }
}

fn with_positions<'a>(graph: &'a SearchGraph, root: &Position) -> Vec<(Position, &'a GraphNode)> {
    let mut found = vec![(*root, &graph.nodes[0])];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(&(position, node)) = found.get(next) {
        for edge in &graph.edges[node.edges()] {
            let child = edge.child().filter(|&child| seen.insert(child));
            found.extend(child.map(|child| (position.play(edge.cell), &graph.nodes[child])));
        }
        next += 1;
    }
    found
}

#[test]
fn what_it_proves_is_true_however_wrong_its_evaluator() {
    for (board, tactics) in [
        ("4x3", WinsInOne),
        ("4x3", ForcedMoves),
        ("4x3", WinsByThrees),
        ("3x3", WinsByThrees),
        ("7x2k4", WinsByThrees),
        ("4x3-misere", WinsByThrees),
        ("4x3-misere", WinsInOne),
        ("4x4-gravity", WinsByThrees),
        ("5x3-gravity", WinsInOne),
        ("6x2k3-exact", WinsByThrees),
        ("4x3-renju", WinsByThrees),
        ("6x2k3-renju", WinsByThrees),
        ("6x2k4-renju", WinsInOne),
    ] {
        let board = board.parse().unwrap();
        let mut rng = Rng::new(1);
        let solver = Solver::of(board).unwrap();
        let mut mcgs = Mcgs::new(Misguided(Rng::new(2)), tactics, 1.1, 0.25);
        let mut proofs = 0;
        // Positions of one game follow each other, so graphs are also taken over.
        for position in random_positions(board).take(600) {
            let mut query = query(&position, 1500);
            mcgs.graph.tuning = if rng.chance(0.5) { Tuning::Plain } else { Tuning::GomokuMatch };
            match rng.random_range(0..4) {
                0 => query.budget.bytes = 20_000,
                1 => {
                    query.budget.every_core = true;
                    query.budget.time = Duration::from_secs(3600);
                }
                _ => {}
            }
            let result = mcgs.search(query, &mut rng).unwrap();
            let line = mcgs.principal_variation(&position);
            assert_eq!(line.first(), Some(&result.best_move()), "{position}");
            let end = line.into_iter().fold(position, |at, cell| at.try_play(cell).unwrap());
            if result.proven_score().is_some() {
                assert_eq!(solver.value(&end), solver.value(&position), "{position}");
            }
            for (position, node) in with_positions(&mcgs.graph, &position) {
                let truth = solver.value(&position).score(position.turn());
                let is_true = |proof: Proof| proof.score() == i16::from(truth);
                assert!(node.proof.is_none_or(is_true), "{position}");
            }
            if result.proven_score().is_some() {
                proofs += 1;
                assert!(solver.moves(&position).cells().contains(result.best_move()), "{position}");
            }
        }
        assert!(proofs > 80, "{proofs} proofs on {board}");
    }
}

#[test]
fn it_spends_its_simulations_and_shares_positions_between_move_orders() {
    let root = Position::new("4x4".parse().unwrap());
    let mut mcgs = Mcgs::new(Misguided(Rng::new(1)), WinsByThrees, 1.1, 0.0);
    let result = mcgs.search(query(&root, 5000), &mut Rng::new(1)).unwrap();
    assert_eq!(result.simulations(), 5000);
    let links = mcgs.graph.edges.iter().filter_map(Edge::child).count();
    assert!(links > mcgs.graph.nodes.len(), "{links} links");
}

#[test]
fn it_goes_on_when_its_memory_is_full() {
    let root = Position::new("5x5".parse().unwrap());
    let mut mcgs = Mcgs::new(Misguided(Rng::new(1)), WinsByThrees, 1.1, 0.0);
    let mut query = query(&root, 20_000);
    query.budget.bytes = 200_000;
    assert_eq!(mcgs.search(query, &mut Rng::new(1)).unwrap().simulations(), 20_000);
    assert!(mcgs.graph.bytes() < 200_000);
}
