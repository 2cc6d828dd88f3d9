//! A player as the shortest rule card that can be found for it.
//!
//! A list of rules fits a position if every cell that it offers is among the player's likeliest.
//! Each position that it does not fit needs an exception, and the card's length counts both.

use itertools::Itertools;
use serde::Serialize;

use super::referee::{Difference, Referee, Trap};
use crate::error::Result;
use crate::game::{CellSet, Node};
use crate::judge::audit::ExactReport;
use crate::judge::mistake::MistakeKind;
use crate::judge::tabular_policy::{TabularPolicy, Tabulator};
use crate::parallel;
use crate::player::{
    Card, Exception, Moves, Player, PolicyTable, RULE_COUNT, RulePolicy, reachable,
};
use crate::solve::{Solver, most};

/// Lists kept at each length, on a board with few positions and on one with millions.
const BEAM: [usize; 2] = [64, 2];

/// Chances such as 0.33 and 0.34 are a tie.
const AS_LIKELY: f64 = 0.95;

#[derive(Serialize)]
pub struct Distilled {
    #[serde(flatten)]
    pub card: Card,
    /// The positions in which the card is sure to play one of the player's likeliest moves.
    pub covered: usize,
    /// The share of all positions in which it does.
    pub agreement: f64,
    /// The player's mean probability of one of those moves, in the covered positions.
    pub likeliest_share: f64,
    pub original: ExactReport,
    pub distilled: ExactReport,
}

/// A position to cover.
struct Case {
    node: Node,
    /// Cases that one exception would cover share this.
    shape: u32,
    wanted: u16,
    legal: u16,
    /// What each rule offers.
    offers: [u16; RULE_COUNT],
}

impl Case {
    fn is_fitted_by(&self, rules: &[usize]) -> bool {
        let offered = rules.iter().map(|&rule| self.offers[rule]).find(|&cells| cells != 0);
        offered.unwrap_or(self.legal) & !self.wanted == 0
    }
}

impl Distilled {
    /// Covers the positions that the player can reach, or else `all`.
    pub(in crate::judge) fn of(
        player: &Player,
        rivals: &[Player],
        tabulator: Tabulator<'_>,
        all: bool,
    ) -> Result<Self> {
        let graph = tabulator.graph;
        let board = graph.board().for_lines("a rule card")?;
        let solver = Solver::of(*board)?;
        let original = tabulator.tabulate(player)?;
        let tabular_policy = likeliest(&original);
        let table = &tabular_policy.table;
        let nodes = if all { graph.unfinished().collect() } else { reachable(table) };
        let mirrors = nodes.iter().all(|&node| is_symmetric(table, node));
        let classes = graph.symmetry_classes();
        let case = |&node: &Node| Case {
            node,
            shape: if mirrors { classes[node.index()] } else { node.index() as u32 },
            wanted: table.cells(node).small(),
            legal: graph.position(node).legal().small(),
            offers: RulePolicy::offers(&graph.position(node)).map(CellSet::small),
        };
        let chunks =
            parallel::map(nodes.chunks(1 << 10), |nodes| nodes.iter().map(case).collect_vec());
        let mut cases = chunks.into_iter().flatten().collect_vec();
        cases.sort_by_key(|case| case.shape);
        let rules = shortest(&cases, BEAM[usize::from(!graph.is_quick())]);

        let mut card = Card::new(board, RulePolicy::of(&rules), mirrors);
        let by_rules = Player::new("the rules", card.rules.clone());
        let sides = [&tabular_policy, &tabulator.tabulate(&by_rules)?];
        let rivals = tabulator.rivals(rivals)?;
        let referee = Referee::new(solver, &rivals);
        for &Case { node, .. } in misfits(&cases, &rules) {
            let why = achievement(&referee, node, sides);
            card.add(Exception { position: graph.position(node), play: table.cells(node), why })?;
        }
        let as_card = Player::new("the card", card.clone());
        let of_card = tabulator.tabulate(&as_card)?;
        let agrees = |&node: &Node| (of_card.table.cells(node) - table.cells(node)).is_empty();
        let probability = |&node: &Node| {
            table
                .cells(node)
                .iter()
                .map(|cell| original.table.at(node).probability(cell))
                .sum::<f64>()
        };
        Ok(Self {
            card,
            covered: nodes.len(),
            agreement: graph.unfinished().filter(agrees).count() as f64
                / graph.unfinished().count() as f64,
            likeliest_share: nodes.iter().map(probability).sum::<f64>() / nodes.len() as f64,
            original: ExactReport::of(&original, &rivals)?,
            distilled: ExactReport::of(&of_card, &rivals)?,
        })
    }
}

/// The same player without its less likely moves. One that may play anything would fit any card.
fn likeliest<'a>(original: &TabularPolicy<'a>) -> TabularPolicy<'a> {
    let mut likeliest = original.clone();
    // Where the probabilities are only estimates, their order is noise.
    for node in original.table.graph().unfinished().filter(|_| original.wavers_at.is_none()) {
        let moves = original.table.at(node);
        let top = most(moves.iter().map(|(_, probability)| probability));
        let cells = moves
            .iter()
            .filter(|&(_, probability)| probability >= AS_LIKELY * top)
            .map(|(cell, _)| cell);
        likeliest.table.set(node, Moves::uniform(cells.collect()));
    }
    likeliest
}

/// Whether the player answers each mirror image of a position with the image of its moves.
fn is_symmetric(table: &PolicyTable, node: Node) -> bool {
    let graph = table.graph();
    let position = table.graph().position(node);
    let mut turns = graph.board().symmetries().iter();
    turns.all(|turn| {
        table.cells(graph.node(&turn.position(&position))) == turn.cells(table.cells(node))
    })
}

/// One case for each exception that a list of rules needs. `cases` are in order of their shapes.
fn misfits<'a>(cases: &'a [Case], rules: &[usize]) -> impl Iterator<Item = &'a Case> {
    cases.iter().filter(|case| !case.is_fitted_by(rules)).dedup_by(|a, b| a.shape == b.shape)
}

/// A beam search, which tries each rule at each place of the best lists so far.
fn shortest(cases: &[Case], beam: usize) -> Vec<usize> {
    let rated =
        |rules: Vec<usize>| (rules.len() + misfits(cases, &rules).count(), rules.len(), rules);
    let mut best = rated(Vec::new());
    let mut lists = vec![best.clone()];
    while !lists.is_empty() {
        let longer = lists.iter().flat_map(|(_, length, rules)| {
            let unused = (0..RULE_COUNT).filter(|rule| !rules.contains(rule));
            unused
                .cartesian_product(0..=*length)
                .map(|(rule, place)| [&rules[..place], &[rule], &rules[place..]].concat())
        });
        lists = parallel::map(longer.unique(), rated);
        lists.sort_unstable();
        lists.truncate(beam);
        best = lists.iter().take(1).cloned().fold(best, Ord::min);
    }
    best.2
}

/// What the player's move does that the rules' move does not.
fn achievement(referee: &Referee, node: Node, sides: [&TabularPolicy<'_>; 2]) -> String {
    match referee.judge(node, sides) {
        (Difference::BWrong, _) => match referee.choice(node, sides[1]).mistake {
            Some(kind) if kind != MistakeKind::Other => format!("avoids a mistake: {kind}"),
            _ => "avoids a mistake".to_owned(),
        },
        (Difference::AWrong | Difference::BothWrong, _) => "copies a mistake".to_owned(),
        (_, Some(Trap { by, rival, gain })) if by == sides[0].player.name => {
            format!("sets a trap: {gain:+.3} against {rival}")
        }
        (_, Some(Trap { rival, gain, .. })) => format!("gives up {gain:.3} against {rival}"),
        _ => "only taste".to_owned(),
    }
}
