//! Listing any small game by its rules. A hash table finds a position's node by its key.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Graph, Index, Node};
use crate::error::{Error, Result, usage};
use crate::game::other::{Checker, LONGEST_GAME};
use crate::game::{Board, Cell, Outcome, Position, PositionKey, Rules};
use crate::wording::count;

/// The most positions of a small game. With so many, one in Python takes about two gigabytes.
pub const MOST_POSITIONS: usize = 3_000_000;

pub fn too_many_positions(game: &str, most: usize) -> Error {
    usage!(
        "{game} has more than {} positions, which is the most that can be listed. Make it smaller, \
         or write it in Rust as a large game, which may have any number: see the trait \
         noughts::game::Rules in docs/games.md",
        count(most)
    )
}

#[derive(Default)]
pub struct KeyIndex {
    keys: IndexSet<PositionKey, FxBuildHasher>,
    /// For each node but the first, the last step of a shortest way there.
    parents: Vec<Option<(Node, Cell)>>,
}

impl KeyIndex {
    pub fn position(&self, board: Board, node: Node, outcome: Option<Outcome>) -> Position {
        Position::from_key(board, self.keys[node.index()], outcome)
    }

    pub fn find(&self, position: &Position) -> Option<Node> {
        self.keys.get_index_of(&position.key()).map(Node::from_index)
    }

    /// The fewest moves that lead to a node.
    pub fn moves_to(&self, node: Node) -> Vec<Cell> {
        let step_to = |node: Node| self.parents[node.index()];
        let back = std::iter::successors(step_to(node), |&(parent, _)| step_to(parent));
        let mut moves = back.map(|(_, cell)| cell).collect_vec();
        moves.reverse();
        moves
    }
}

/// The positions in the order in which they were found, where a move may lead to an earlier one.
struct Unsorted<'a> {
    checker: Checker<'a>,
    graph: Graph,
    index: KeyIndex,
}

pub fn list(board: Board, rules: &dyn Rules) -> Result<Graph> {
    let mut unsorted = Unsorted {
        checker: Checker::new(rules)?,
        graph: Graph::empty(board),
        index: KeyIndex::default(),
    };
    unsorted.search_breadth_first()?;
    let depths = unsorted.depths()?;
    Ok(unsorted.sorted_by(&depths))
}

impl Unsorted<'_> {
    fn search_breadth_first(&mut self) -> Result<()> {
        let board = self.graph.board;
        let start = Position::new(board);
        self.find_or_add(&start, None);
        let mut node = Node::START;
        while node.index() < self.graph.len() {
            let position = self.position(node);
            let checked = self.checker.check_state(&position.state(), &board.symmetries()[1..]);
            checked.map_err(|problem| self.flaw(&problem, self.index.moves_to(node), node))?;
            self.graph.legal.push(position.legal());
            for cell in position.legal().iter() {
                let child = self.find_or_add(&position.play(cell), Some((node, cell)));
                self.graph.edges.push(child);
            }
            self.graph.first_edge.push(self.graph.edges.len() as u32);
            if self.graph.len() > MOST_POSITIONS {
                return Err(too_many_positions(&board.to_string(), MOST_POSITIONS));
            }
            node = Node::from_index(node.index() + 1);
        }
        Ok(())
    }

    /// Its legal moves are asked for only once it has been checked.
    fn find_or_add(&mut self, position: &Position, parent: Option<(Node, Cell)>) -> Node {
        let (index, is_new) = self.index.keys.insert_full(position.key());
        if is_new {
            self.index.parents.push(parent);
            self.graph.turns.push(position.turn());
            self.graph.outcomes.push(position.outcome());
        }
        Node::from_index(index)
    }

    /// The most moves that lead to each position, by Kahn's topological sort.
    fn depths(&self) -> Result<Vec<usize>> {
        let graph = &self.graph;
        let mut unsorted_parents = vec![0u32; graph.len()];
        graph.edges.iter().for_each(|child| unsorted_parents[child.index()] += 1);
        let mut depths = vec![0; graph.len()];
        let mut ready = Vec::from_iter((unsorted_parents[0] == 0).then_some(Node::START));
        while let Some(node) = ready.pop() {
            if depths[node.index()] > LONGEST_GAME {
                let problem = format!(
                    "a game can take more than {LONGEST_GAME} moves to get here, which is the most that it may take"
                );
                return Err(self.flaw(&problem, self.index.moves_to(node), node));
            }
            for &child in graph.children(node) {
                depths[child.index()] = depths[child.index()].max(depths[node.index()] + 1);
                unsorted_parents[child.index()] -= 1;
                ready.extend((unsorted_parents[child.index()] == 0).then_some(child));
            }
        }
        match unsorted_parents.iter().all(|&count| count == 0) {
            true => Ok(depths),
            false => Err(self.cycle(|node| unsorted_parents[node.index()] > 0)),
        }
    }

    /// Each position that could not be sorted has a parent that could not either. So going from parent
    /// to parent must come round to a position again.
    fn cycle(&self, is_unsorted: impl Fn(Node) -> bool) -> Error {
        let graph = &self.graph;
        let mut parents = vec![None; graph.len()];
        for node in graph.nodes().filter(|&node| is_unsorted(node)) {
            for (cell, child) in graph.moves(node) {
                parents[child.index()].get_or_insert((node, cell));
            }
        }
        let step_to = |node: Node| parents[node.index()].expect("it has such a parent");
        let mut node = graph.nodes().find(|&node| is_unsorted(node)).expect("there is one");
        let mut passed = IndexSet::<Node, FxBuildHasher>::default();
        while passed.insert(node) {
            node = step_to(node).0;
        }
        let round = passed.iter().skip_while(|&&earlier| earlier != node).collect_vec();
        let actions = round.iter().rev().map(|&&later| step_to(later).1.index()).join(", ");
        let problem = format!(
            "the game can go on for ever, since from this state the actions [{actions}] lead back to it. \
             If those moves should be illegal, mend legal(). If not, count the moves in the state, \
             and call a draw after so many"
        );
        self.flaw(&problem, self.index.moves_to(node), node)
    }

    /// The graph with a layer for each depth, so that every move leads to a later layer.
    fn sorted_by(self, depths: &[usize]) -> Graph {
        let order = self.graph.nodes().sorted_by_key(|node| depths[node.index()]).collect_vec();
        let mut renumbered = vec![Node::START; order.len()];
        for (index, node) in order.iter().enumerate() {
            renumbered[node.index()] = Node::from_index(index);
        }

        let mut graph = Graph::empty(self.graph.board);
        let mut index = KeyIndex::default();
        index.keys.reserve_exact(order.len());
        for layer in order.chunk_by(|a, b| depths[a.index()] == depths[b.index()]) {
            graph.layers.push(graph.len()..graph.len() + layer.len());
            for &node in layer {
                let parent = self.index.parents[node.index()];
                index.parents.push(parent.map(|(parent, cell)| (renumbered[parent.index()], cell)));
                index.keys.insert(self.index.keys[node.index()]);
                graph.push(&self.position(node));
                let children = self.graph.children(node).iter();
                graph.edges.extend(children.map(|child| renumbered[child.index()]));
                graph.first_edge.push(graph.edges.len() as u32);
            }
        }
        Graph { index: Index::Keys(index), ..graph }
    }

    fn position(&self, node: Node) -> Position {
        self.index.position(self.graph.board, node, self.graph.outcome(node))
    }

    fn flaw(&self, problem: &str, moves: Vec<Cell>, node: Node) -> Error {
        self.checker.flaw(problem, &moves, &self.position(node).state())
    }
}
