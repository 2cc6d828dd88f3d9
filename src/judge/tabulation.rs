//! A player's answers in every position. Asking a program also shows whether it is a policy.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use web_time::Instant;

use crate::error::{Error, Result, usage};
use crate::game::{Cell, CellSet, Graph, MOST_CELLS, Node, Position};
use crate::player::policy_table::reachable;
use crate::player::{Moves, Player, Policy, PolicyTable};
use crate::progress;
use crate::random::Rng;
use crate::search::Stop;
use crate::solve::Solver;
use crate::wording::excerpt;

/// Programs often roll dice only in the opening, where two askings can agree by luck.
const OPENING: usize = 100;
const OPENING_REPEATS: usize = 15;

/// Checking a program's answers may take this share of the time that they first took, or else a
/// few seconds.
const CHECKING_SHARE: f64 = 0.3;
const LEAST_CHECKING: Duration = Duration::from_millis(1500);

/// Where answers vary, a position is asked about this often if it has always got the same answer,
/// if it has not, and if it has not and comes within the first moves.
const ASKINGS: [u32; 3] = [16, 48, 200];
const FIRST_MOVES: usize = 4;
/// That stops after this long, or after as long as three first passes.
const LONGEST_ASKING: Duration = Duration::from_secs(18);

const SAMPLE_INSTEAD: &str = "`noughts compare` samples its games";

/// What to do when a program gives no legal move.
#[derive(Clone, Copy, PartialEq)]
pub enum OnFault {
    Fail,
    /// Leave the position with no move, which loses the game.
    Forfeit,
}

/// A player's answers in every position.
pub struct Tabulation {
    /// Where answers differed, their average.
    pub table: PolicyTable,
    /// The first position that got different answers. If there is one, the table is a sample.
    pub wavers_at: Option<Position>,
    /// The positions in which a new move still turned up in the later half of the askings.
    pub late_news: Vec<Node>,
    /// How long one answer takes.
    pub pace: Duration,
}

struct Tabulator<'a> {
    player: &'a Player,
    stop: &'a Stop,
    on_fault: OnFault,
    tabulation: Tabulation,
    askings: Vec<u32>,
    /// Where answers have differed, the sum of each cell's chances in them.
    varied: FxHashMap<Node, [f64; MOST_CELLS]>,
}

impl Tabulation {
    /// Asks a policy once, and a program as often as it takes. Refuses a search, and says so if
    /// a program's answers vary.
    pub fn announced(
        player: &Player,
        graph: &'static Graph,
        stop: &Stop,
        on_fault: OnFault,
    ) -> Result<Self> {
        let name = &player.name;
        if let Some(policy) = player.policy() {
            return PolicyTable::of(policy.as_ref(), graph).map(Self::new);
        } else if !player.is_program() {
            return Err(usage!(
                "`{name}` searches at random, so it has no exact policy; {SAMPLE_INSTEAD}"
            ));
        }
        let mut tabulator = Tabulator::ask_and_check(player, graph, stop, on_fault)?;
        if let Some(position) = tabulator.tabulation.wavers_at {
            progress::note(format!(
                "`{name}` answered {position} differently on a second asking, so this result is \
                 not exact: it rests on many answers. For an exact one, have it list all \
                 the cells that it might choose."
            ));
            tabulator.ask_more()?;
        }
        Ok(tabulator.tabulation)
    }

    fn new(table: PolicyTable) -> Self {
        Self { table, wavers_at: None, late_news: Vec::new(), pace: Duration::ZERO }
    }
}

impl<'a> Tabulator<'a> {
    /// One pass, and then as much checking as is cheap beside it.
    fn ask_and_check(
        player: &'a Player,
        graph: &'static Graph,
        stop: &'a Stop,
        on_fault: OnFault,
    ) -> Result<Self> {
        let tabulation = Tabulation::new(PolicyTable::empty(graph));
        let (askings, varied) = (vec![0; graph.len()], FxHashMap::default());
        let mut tabulator = Self { player, stop, on_fault, tabulation, askings, varied };
        let nodes = graph.unfinished().collect_vec();
        let bar = progress::bar(format!("Asking {}", excerpt(&player.name)), nodes.len() as u64);
        let mut costs = Vec::with_capacity(nodes.len());
        for &node in &nodes {
            let asked = Instant::now();
            tabulator.ask(node)?;
            costs.push((node, asked.elapsed()));
            bar.inc(1);
        }
        bar.set_message("and again, to see whether its answers vary".to_owned());
        // The first answer's time includes the start-up, so the opening is asked again for certain.
        let asked = Instant::now();
        tabulator.ask(Node::START)?;
        costs[0].1 = asked.elapsed();
        let pass: Duration = costs.iter().map(|&(_, cost)| cost).sum();
        tabulator.tabulation.pace = pass / nodes.len() as u32;

        // Going backwards also catches programs that remember the game so far.
        let opening = (0..OPENING_REPEATS).flat_map(|_| costs.iter().take(OPENING));
        let half = LEAST_CHECKING.max(pass.mul_f64(CHECKING_SHARE)).saturating_sub(costs[0].1) / 2;
        for checks in [costs.iter().rev().collect_vec(), opening.collect()] {
            let started = Instant::now();
            for &(node, cost) in checks {
                if tabulator.tabulation.wavers_at.is_none() && started.elapsed() + cost < half {
                    tabulator.ask(node)?;
                }
            }
        }
        Ok(tabulator)
    }

    /// Rounds of asking, each about the positions whose answers are still too few.
    fn ask_more(&mut self) -> Result<()> {
        let (graph, started) = (self.tabulation.table.graph(), Instant::now());
        let nodes = graph.unfinished().filter(|&node| graph.children(node).len() > 1).collect_vec();
        let limit = LONGEST_ASKING.max(self.tabulation.pace * 3 * nodes.len() as u32);
        let solver = Solver::of(graph.board())?;
        let early = graph.layers().get(FIRST_MOVES).map_or(graph.len(), |layer| layer.start);
        let label = format!("Asking {} more", excerpt(&self.player.name));
        let bar = progress::bar(label, u64::from(ASKINGS[2]));
        for _ in (0..ASKINGS[2]).take_while(|_| started.elapsed() < limit) {
            let met: FxHashSet<Node> = reachable(&self.tabulation.table).into_iter().collect();
            for &node in &nodes {
                // Off its own paths, all that matters is whether it ever errs.
                let (cells, right) =
                    (self.tabulation.table.cells(node), solver.optimal_cells(node));
                let is_in_doubt =
                    (cells - right).is_empty() && right != graph.position(node).free();
                let wanted = match self.varied.contains_key(&node) {
                    _ if !is_in_doubt && !met.contains(&node) => 0,
                    true => ASKINGS[1 + usize::from(node.index() < early)],
                    false => ASKINGS[usize::from(node.index() < early)],
                };
                if self.askings[node.index()] < wanted {
                    self.ask(node)?;
                    let is_late = 2 * self.askings[node.index()] > wanted;
                    if is_late && self.tabulation.table.cells(node) != cells {
                        self.tabulation.late_news.push(node);
                    }
                }
            }
            bar.inc(1);
        }
        Ok(())
    }

    /// Asks once, and brings the table up to date. A position that has had a fault keeps it.
    fn ask(&mut self, node: Node) -> Result<()> {
        let table = &mut self.tabulation.table;
        let (position, before, known) =
            (table.graph().position(node), self.askings[node.index()], table.at(node));
        if before > 0 && known.cells().is_empty() {
            return Ok(());
        }
        self.askings[node.index()] += 1;
        let answer = match self.player.think(&position, self.stop, &mut Rng::new(0)) {
            Ok(thought) => thought.moves,
            Err(Error::Failed(_)) if self.on_fault == OnFault::Forfeit => {
                Moves::uniform(CellSet::EMPTY)
            }
            Err(error) => return Err(error),
        };
        if before == 0 || answer.cells().is_empty() {
            table.set(node, answer);
        } else if answer != known || self.varied.contains_key(&node) {
            self.tabulation.wavers_at.get_or_insert(position);
            let total = |index| f64::from(before) * known.chance(Cell::from_index(index));
            let totals = self.varied.entry(node).or_insert_with(|| std::array::from_fn(total));
            answer.iter().for_each(|(cell, chance)| totals[cell.index()] += chance);
            let weights = position.free().iter().map(|cell| (cell, totals[cell.index()]));
            table.set(node, Moves::weighted(weights)?);
        }
        Ok(())
    }
}

/// The player as a policy, if it is one. A program is one if it is quick to ask about every
/// position, and never changes its answer.
pub fn policy_of(
    player: &Player,
    graph: &'static Graph,
    stop: &Stop,
    on_fault: OnFault,
) -> Result<Option<Arc<dyn Policy>>> {
    if !(player.is_program() && graph.is_quick()) {
        return Ok(player.policy().cloned());
    }
    let tabulation = Tabulator::ask_and_check(player, graph, stop, on_fault)?.tabulation;
    let Some(position) = tabulation.wavers_at else { return Ok(Some(Arc::new(tabulation.table))) };
    progress::note(format!(
        "`{}` answered {position} differently on a second asking, so its results are sampled, \
         not exact",
        player.name
    ));
    Ok(None)
}

/// A rival's name, and its answer in every position.
pub type NamedTable = (String, PolicyTable);

pub fn tabulate(rivals: &[Player], graph: &'static Graph, stop: &Stop) -> Result<Vec<NamedTable>> {
    let table = |rival: &Player| {
        let name = rival.name.clone();
        match policy_of(rival, graph, stop, OnFault::Fail)? {
            Some(policy) => Ok((name, PolicyTable::of(policy.as_ref(), graph)?)),
            None => Err(usage!("the rival {name} has no exact policy; {SAMPLE_INSTEAD}")),
        }
    };
    rivals.iter().map(table).collect()
}
