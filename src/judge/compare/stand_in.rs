//! A program's answers in every position, which play in its place. A league then needs no process for
//! each player, and a slow one thinks about each position only a few times.

use std::sync::Arc;
use std::time::Duration;

use crate::error::Result;
use crate::game::Graph;
use crate::judge::tabular_policy::{OnFault, TabularPolicy, Tabulator};
use crate::player::{Engine, Player, PolicyTable, Thought};
use crate::random::Rng;
use crate::search::{Budget, Query};
use crate::stop::Stop;

/// Where the program gave no legal move, so does its stand-in.
pub fn stand_in(player: &Player, graph: &'static Graph) -> Result<Player> {
    let answers = Tabulator { on_fault: OnFault::Forfeit, ..Tabulator::new(graph, Stop::never()) }
        .tabulate(player)?;
    Ok(answers.stand_in())
}

impl TabularPolicy<'_> {
    /// A player that gives these answers.
    pub fn stand_in(&self) -> Player {
        let name = self.player.name();
        let table = self.table.clone();
        if self.variation().is_exact() {
            return Player::new(name, table);
        }
        let board = Some(table.graph().board());
        Player::engine(name, Arc::new(Estimated(table)), Budget::time(Duration::MAX), board)
    }
}

/// The average of answers that vary. It is no policy, so that its results do not pass as exact.
struct Estimated(PolicyTable);

impl Engine for Estimated {
    fn think(&self, Query { position, .. }: Query<'_>, _: &mut Rng) -> Result<Thought> {
        Ok(Thought {
            moves: self.0.at(self.0.graph().node(position)).checked(position)?,
            reason: None,
        })
    }
}
