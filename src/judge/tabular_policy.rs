//! A player's answers in every position. Asking a program also shows whether it is a policy.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use web_time::Instant;

use super::Variation;
use crate::error::{Error, Result, usage};
use crate::game::Mark;
use crate::game::{Cell, CellSet, Graph, Node, Position};
use crate::player::{Moves, Player, Policy, PolicyTable, Reason, reachable};
use crate::progress;
use crate::random::Rng;
use crate::solve::Solver;
use crate::stop::Stop;
use crate::wording::excerpt;

/// Programs often roll dice only in the opening, where two askings can agree by luck.
pub const OPENING: usize = 100;
pub const OPENING_REPEATS: usize = 15;

/// Checking the answers of a program whose dice we cannot see may take this share of the time that
/// they first took, or else a few seconds.
const CHECKING_SHARE: f64 = 0.3;
const LEAST_CHECKING: Duration = Duration::from_millis(1500);

/// Where answers vary, a position is asked about this often if it has always got the same answer,
/// if it has not, and if it has not and comes within the first moves.
const ASKINGS: [u32; 3] = [16, 48, 200];
const FIRST_MOVES: usize = 4;
/// A script that rolls dice in few positions is asked more there: so often in all, but at most so
/// often in each.
const ASKINGS_OF_RARE_DICE: [u32; 2] = [20_000, 1000];
/// Asking stops once it has cost this much, or as much as three first passes.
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
#[derive(Clone)]
pub struct TabularPolicy<'a> {
    pub player: &'a Player,
    pub tabulator: Tabulator<'a>,
    /// Where answers differed, their average.
    pub table: PolicyTable,
    /// The first position that got different answers, or one from dice. If there is one, the table
    /// is a sample.
    pub wavers_at: Option<Position>,
    /// The positions in which a new move still turned up in the later half of the askings.
    pub late_news: Vec<Node>,
    /// How long a program's answer takes in each position. For a script this is worked out from
    /// what it does, so that a busy machine gives it the same verdict.
    costs: Vec<Duration>,
    askings: Vec<u32>,
    /// Where answers may differ, the sum of each cell's probabilities in them.
    varied: FxHashMap<Node, Vec<f64>>,
}

/// Asks players about every position of a graph.
#[derive(Clone, Copy)]
pub struct Tabulator<'a> {
    pub graph: &'static Graph,
    pub stop: &'a Stop,
    pub on_fault: OnFault,
    /// The positions of any other seat are left with no move.
    pub seats: &'a [Mark],
}

impl<'a> Tabulator<'a> {
    /// One for which a program's fault is an error.
    pub fn new(graph: &'static Graph, stop: &'a Stop) -> Self {
        Self { graph, stop, on_fault: OnFault::Fail, seats: &Mark::BOTH }
    }

    /// Asks a policy once, and a program as often as it takes. Refuses a search, and says so if
    /// a program's answers vary.
    pub fn tabulate(self, player: &'a Player) -> Result<TabularPolicy<'a>> {
        let name = &player.name;
        if let Some(policy) = player.policy() {
            return Ok(self.begin(player, PolicyTable::of(policy.as_ref(), self.graph)?));
        } else if !player.is_program() {
            return Err(usage!(
                "`{name}` searches at random, so it has no exact policy; {SAMPLE_INSTEAD}"
            ));
        }
        let mut answers = self.ask_and_check(player)?;
        if let Some(position) = answers.wavers_at {
            // A student's function cannot list its choices, and a class has many that roll dice.
            if player.watched().is_none() {
                progress::note(format!(
                    "`{name}` answered {position} differently on a second asking, so this result is \
                     not exact: it rests on many answers. For an exact one, have it list all \
                     the cells that it might choose."
                ));
            }
            answers.ask_more()?;
        }
        Ok(answers)
    }

    /// The player as a policy, if it is one. A program is one if it is quick to ask about every
    /// position, and never changes its answer.
    pub fn policy(self, player: &Player) -> Result<Option<Arc<dyn Policy>>> {
        if !(player.is_program() && self.graph.is_quick()) {
            return Ok(player.policy().cloned());
        }
        let answers = self.ask_and_check(player)?;
        let Some(cause) = answers.variation().cause() else {
            return Ok(Some(Arc::new(answers.table)));
        };
        progress::note(format!("`{}` {cause}, so its results are sampled, not exact", player.name));
        Ok(None)
    }

    pub fn rivals(self, rivals: &[Player]) -> Result<Vec<NamedTable>> {
        let table = |rival: &Player| match self.policy(rival)? {
            Some(policy) => Ok((rival.name.clone(), PolicyTable::of(policy.as_ref(), self.graph)?)),
            None => Err(usage!("the rival {} has no exact policy; {SAMPLE_INSTEAD}", rival.name)),
        };
        rivals.iter().map(table).collect()
    }

    fn begin(self, player: &'a Player, table: PolicyTable) -> TabularPolicy<'a> {
        TabularPolicy {
            player,
            tabulator: self,
            table,
            wavers_at: None,
            late_news: Vec::new(),
            costs: Vec::new(),
            askings: Vec::new(),
            varied: FxHashMap::default(),
        }
    }

    /// One pass over a program, and then a check of its answers.
    fn ask_and_check(self, player: &'a Player) -> Result<TabularPolicy<'a>> {
        let mut answers = self.begin(player, PolicyTable::empty(self.graph));
        answers.askings = vec![0; self.graph.len()];
        answers.costs = vec![Duration::ZERO; self.graph.len()];
        let nodes = self.graph.unfinished().collect_vec();
        let bar = progress::bar(format!("Asking {}", excerpt(&player.name)), nodes.len() as u64);
        for &node in &nodes {
            answers.ask(node)?;
            bar.inc(1);
        }
        bar.set_message("and again, to see whether its answers vary".to_owned());
        // Going backwards also catches programs that remember the game so far.
        match player.watched() {
            Some(_) => nodes.iter().rev().try_for_each(|&node| answers.ask(node))?,
            None => answers.check_while_cheap(&nodes)?,
        }
        Ok(answers)
    }
}

impl TabularPolicy<'_> {
    pub fn reason(&self, position: &Position) -> Option<Reason> {
        self.player.policy()?.reason(position)
    }

    pub fn variation(&self) -> Variation {
        Variation::of(self.player, self.wavers_at.is_some())
    }

    /// What a program's answers in one game take, if it plays both sides to a full board.
    pub fn cost_of_a_game(&self) -> Duration {
        let mean = |costs: &[Duration]| costs.iter().sum::<Duration>() / costs.len().max(1) as u32;
        self.table.graph().layers().iter().map(|layer| mean(&self.costs[layer.clone()])).sum()
    }

    fn check_while_cheap(&mut self, nodes: &[Node]) -> Result<()> {
        // The first answer's time includes the start-up, so the opening is asked again for certain.
        self.ask(Node::START)?;
        let pass: Duration = self.costs.iter().sum();
        let checking = LEAST_CHECKING.max(pass.mul_f64(CHECKING_SHARE));
        let half = checking.saturating_sub(self.costs[Node::START.index()]) / 2;
        let opening = (0..OPENING_REPEATS).flat_map(|_| nodes.iter().take(OPENING));
        for checks in [nodes.iter().rev().collect_vec(), opening.collect()] {
            let started = Instant::now();
            for &node in checks {
                if self.wavers_at.is_none() && started.elapsed() + self.costs[node.index()] < half {
                    self.ask(node)?;
                }
            }
        }
        Ok(())
    }

    /// Rounds of asking, each about the positions whose answers are still too few.
    fn ask_more(&mut self) -> Result<()> {
        let graph = self.table.graph();
        let is_watched = self.player.watched().is_some();
        let may_vary = |node: &Node| match is_watched {
            true => self.varied.contains_key(node),
            false => graph.children(*node).len() > 1,
        };
        let nodes = graph.unfinished().filter(may_vary).collect_vec();
        let [in_all, in_each] = ASKINGS_OF_RARE_DICE;
        let least = if is_watched { (in_all / nodes.len() as u32).min(in_each) } else { 0 };
        let rounds = least.max(ASKINGS[2]);
        let limit = LONGEST_ASKING.max(3 * self.costs.iter().sum::<Duration>());
        let solver = Solver::of(graph.board())?;
        let early = graph.layers().get(FIRST_MOVES).map_or(graph.len(), |layer| layer.start);
        let label = format!("Asking {} more", excerpt(&self.player.name));
        let bar = progress::bar(label, u64::from(rounds));
        let mut spent = Duration::ZERO;
        for _ in 0..rounds {
            let met: FxHashSet<Node> = reachable(&self.table).into_iter().collect();
            for &node in &nodes {
                // Off its own paths, all that matters is whether it ever errs.
                let cells = self.table.cells(node);
                let right = solver.optimal_cells(node);
                let is_in_doubt =
                    (cells - right).is_empty() && right != graph.position(node).legal();
                let wanted = match self.varied.contains_key(&node) {
                    _ if !is_in_doubt && !met.contains(&node) => 0,
                    true => least.max(ASKINGS[1 + usize::from(node.index() < early)]),
                    false => ASKINGS[usize::from(node.index() < early)],
                };
                if self.askings[node.index()] < wanted {
                    self.ask(node)?;
                    spent += self.costs[node.index()];
                    let is_late = 2 * self.askings[node.index()] > wanted;
                    if is_late && self.table.cells(node) != cells {
                        self.late_news.push(node);
                    }
                }
            }
            bar.inc(1);
            if spent > limit {
                break;
            }
        }
        Ok(())
    }

    /// Asks once, and brings the table up to date. A position that has had a fault keeps it.
    fn ask(&mut self, node: Node) -> Result<()> {
        let position = self.table.graph().position(node);
        let before = self.askings[node.index()];
        let known = self.table.at(node);
        let has_failed = before > 0 && known.cells().is_empty();
        if has_failed || !self.tabulator.seats.contains(&position.turn()) {
            return Ok(());
        }
        self.askings[node.index()] += 1;
        let asked = Instant::now();
        let answer = match self.player.think(&position, self.tabulator.stop, &mut Rng::new(0)) {
            Ok(thought) => thought.moves,
            Err(Error::Failed(_)) if self.tabulator.on_fault == OnFault::Forfeit => {
                Moves::uniform(CellSet::EMPTY)
            }
            Err(error) => return Err(error),
        };
        let watched = self.player.watched();
        self.costs[node.index()] = watched.map_or(asked.elapsed(), |own| own.cost(&position));
        let rolls_dice = watched.is_some_and(|own| own.rolls_dice(&position));
        if before == 0 || answer.cells().is_empty() {
            self.table.set(node, answer);
        } else if answer != known || rolls_dice || self.varied.contains_key(&node) {
            self.wavers_at.get_or_insert(position);
            let total = |index| f64::from(before) * known.probability(Cell::from_index(index));
            let totals = self
                .varied
                .entry(node)
                .or_insert_with(|| (0..position.board().actions()).map(total).collect());
            answer.iter().for_each(|(cell, probability)| totals[cell.index()] += probability);
            let weights = position.legal().iter().map(|cell| (cell, totals[cell.index()]));
            self.table.set(node, Moves::weighted(weights)?);
        }
        Ok(())
    }
}

/// A rival's name, and its answer in every position.
pub type NamedTable = (String, PolicyTable);
