//! Asking a program about every position, to find out whether it is a policy.

use std::sync::Arc;

use crate::error::{Result, usage};
use crate::game::Position;
use crate::game::graph::{Graph, Node};
use crate::player::{Moves, Player, Policy, PolicyTable};
use crate::progress;
use crate::random::Rng;
use crate::search::Stop;

/// A player's answers in every position.
pub struct Survey {
    /// Where answers differed, their average.
    pub table: PolicyTable,
    /// The first position that got different answers. If there is one, the table is a sample.
    pub wavers_at: Option<Position>,
}

impl Survey {
    /// Like [`of`](Self::of), but refuses a search, and says so if a program wavers.
    pub fn announced(player: &Player, graph: &'static Graph) -> Result<Self> {
        let name = &player.name;
        if player.policy().is_none() && !player.is_program() {
            return Err(usage!(
                "`{name}` searches at random, so it has no exact policy; `noughts compare` samples \
             its games"
            ));
        }
        let survey = Self::of(player, graph, &Stop::new())?;
        if let Some(position) = survey.wavers_at {
            progress::note(format!(
                "`{name}` answered {position} differently on a second asking, so this result is \
             not exact: it rests on the answers seen. For an exact one, have the program list \
             all the cells that it might choose, as in `1 3 7 9`."
            ));
        }
        Ok(survey)
    }

    /// Asks a policy once about each position, and anything else more than once.
    fn of(player: &Player, graph: &'static Graph, stop: &Stop) -> Result<Self> {
        /// Programs often roll dice only in the opening, where two askings can agree by luck.
        const OPENING: usize = 100;
        if let Some(policy) = player.policy() {
            return Ok(Self { table: PolicyTable::of(policy.as_ref(), graph)?, wavers_at: None });
        }
        let mut rng = Rng::new(0);

        let mut survey = Self { table: PolicyTable::empty(graph), wavers_at: None };
        let nodes: Vec<Node> = graph.unfinished().collect();
        let repeats = |node: Node| if node.index() < OPENING { 15 } else { 1 };
        let bar =
            progress::bar("Asking the program", nodes.iter().map(|&node| 1 + repeats(node)).sum());
        let mut ask = |position: &Position| -> Result<Moves> {
            bar.inc(1);
            Ok(player.think(position, stop, &mut rng)?.moves)
        };
        for &node in &nodes {
            survey.table.set(node, ask(&graph.position(node))?);
        }
        // A separate pass in another order also catches programs that remember the game so far.
        for &node in nodes.iter().rev() {
            let position = graph.position(node);
            let mut answers = vec![survey.table.at(node)];
            for _ in 0..repeats(node) {
                answers.push(ask(&position)?);
            }
            if answers.iter().any(|answer| *answer != answers[0]) {
                survey.wavers_at = Some(position);
                let total = |cell| (cell, answers.iter().map(|answer| answer.chance(cell)).sum());
                survey.table.set(node, Moves::weighted(position.free().iter().map(total))?);
            }
        }
        Ok(survey)
    }
}

/// The player as a policy, if it is one. A program is one if it is quick to ask about every
/// position, and never changes its answer.
pub fn policy_of(
    player: &Player,
    graph: &'static Graph,
    stop: &Stop,
) -> Result<Option<Arc<dyn Policy>>> {
    if !(player.is_program() && graph.is_quick()) {
        return Ok(player.policy().cloned());
    }
    let survey = Survey::of(player, graph, stop)?;
    let Some(position) = survey.wavers_at else { return Ok(Some(Arc::new(survey.table))) };
    progress::note(format!(
        "`{}` answered {position} differently on a second asking, so its results are sampled, \
         not exact",
        player.name
    ));
    Ok(None)
}
