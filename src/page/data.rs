//! A learner's stages and its rivals, written out and judged in every position, so that they can
//! be played where there are no rules and no network.

use std::sync::Arc;

use itertools::Itertools;

use crate::error::Result;
use crate::game::{Board, BySeat, Graph, Mark, Node};
use crate::judge::audit::{Audit, audit_table, usual_rivals};
use crate::judge::compare::{Chances, Diff, against};
use crate::judge::{Inquiry, MistakeKind};
use crate::model::Model;
use crate::parallel;
use crate::player::{Player, Policy, PolicyTable, Reason, RulePolicy};
use crate::solve::Solver;

/// Of the run's own opponents and rivals.
const MOST_PLAYERS: usize = 6;

pub struct PageData {
    pub solver: Solver,
    /// For each move of the graph, the mistake that it is.
    pub mistakes: Vec<Option<MistakeKind>>,
    pub stages: Vec<Stage>,
    pub rivals: Vec<Rival>,
    /// The last stage beside each rival but `random`, from which it differs nearly everywhere.
    pub diffs: Vec<Diff>,
}

/// The learner after some games.
pub struct Stage {
    pub games: u64,
    pub answers: Answers,
    pub audit: Audit,
    /// Against each rival, by the learner's seat.
    pub results: Vec<BySeat<Chances>>,
}

pub struct Rival {
    pub name: String,
    /// Empty unless it is one of the named rule players.
    pub rules: Vec<&'static str>,
    pub answers: Answers,
}

/// What a policy plays in every position, and why.
pub struct Answers {
    pub table: Arc<PolicyTable>,
    /// For each node of the graph.
    pub reasons: Vec<Reason>,
}

impl PageData {
    /// The rivals are those of `players` that are policies, and the named rule players.
    pub fn of(board: Board, models: &[Model], players: &[Player]) -> Result<Self> {
        let solver = Solver::of(board)?;
        let graph = solver.graph();
        let policies = players.iter().filter(|player| player.policy().is_some()).take(MOST_PLAYERS);
        let named = RulePolicy::named().map(|(name, rules)| Player::new(name, rules));
        let named = named.filter(|player| player.check_board(board).is_ok());
        let players =
            policies.cloned().chain(named).unique_by(|player| player.name.clone()).collect_vec();
        let rivals = players.iter().filter_map(|player| Some((player.name(), player.policy()?)));
        let rivals =
            parallel::try_map(rivals, |(name, policy)| Rival::of(name, policy.as_ref(), graph))?;
        let stages = parallel::try_map(models, |model| Stage::of(model, &solver, &rivals))?;
        let trapped = players.iter().filter(|player| usual_rivals(board).contains(&player.name()));
        let inquiry = Inquiry::on(board).with_rivals(trapped.cloned().collect());
        let last =
            stages.last().map(|last| Player::shared("the learner", last.answers.table.clone()));
        let diffs =
            last.iter().cartesian_product(players.iter().filter(|rival| rival.name != "random"));
        let diffs = diffs.map(|(last, rival)| inquiry.differences(last, rival)).try_collect()?;

        let mistakes = graph
            .all_moves()
            .map(|(node, cell)| MistakeKind::of(&solver, &graph.position(node), cell));
        Ok(Self { solver, mistakes: mistakes.collect(), stages, rivals, diffs })
    }
}

impl Rival {
    fn of(name: &str, policy: &dyn Policy, graph: &'static Graph) -> Result<Self> {
        let answers = Answers::of(policy, graph)?;
        // By its reasons and not by its name, which may be any label.
        let agrees = |rules: &RulePolicy, node: Node| {
            rules.reason(&graph.position(node)).as_ref() == Some(&answers.reasons[node.index()])
        };
        let same = RulePolicy::named()
            .filter(|(_, rules)| rules.check_board(graph.board()).is_ok())
            .find(|(_, rules)| graph.unfinished().all(|node| agrees(rules, node)));
        let rules = same.iter().flat_map(|(_, rules)| rules.names()).collect();
        Ok(Self { name: name.to_owned(), rules, answers })
    }
}

impl Stage {
    fn of(model: &Model, solver: &Solver, rivals: &[Rival]) -> Result<Self> {
        let answers = Answers::of(model, solver.graph())?;
        let results = |rival: &Rival| {
            let [as_x, as_o] =
                Mark::BOTH.map(|seat| against(&answers.table, seat, rival.answers.table.as_ref()));
            Ok(BySeat([as_x?, as_o?]))
        };
        let results = rivals.iter().map(results).collect::<Result<_>>()?;
        Ok(Self {
            games: model.games(),
            audit: audit_table(solver, &answers.table),
            answers,
            results,
        })
    }
}

impl Answers {
    fn of(policy: &dyn Policy, graph: &'static Graph) -> Result<Self> {
        let reason = |node| match graph.outcome(node) {
            None => policy.reason(&graph.position(node)).unwrap_or_default(),
            Some(_) => Reason::default(),
        };
        let table = Arc::new(PolicyTable::of(policy, graph)?);
        Ok(Self { table, reasons: graph.nodes().map(reason).collect() })
    }
}
