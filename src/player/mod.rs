//! Everything that can choose a move.

mod mcts;
mod policy;
mod policy_table;
mod process;
mod program;
mod rules;
pub mod search;

use std::sync::Arc;

pub use mcts::Mcts;
pub(crate) use policy::check_board;
pub use policy::{Moves, Policy, Reason};
pub use policy_table::PolicyTable;
pub use process::stop_all_programs;
pub use program::Program;
pub use rules::RulePolicy;

use crate::error::Result;
use crate::game::{Cell, Position};
use crate::random::Rng;

/// A player whose moves can only be sampled, because no list of their chances exists.
pub trait Searcher: Send + Sync {
    fn search(&self, position: &Position, rng: &mut Rng) -> search::Findings;
}

/// Any player. Only a [`Policy`] can be judged exactly.
#[derive(Clone)]
pub enum Player {
    Policy(Arc<dyn Policy>),
    Search(Arc<dyn Searcher>),
    Program(Arc<Program>),
}

/// What a player would do in a position, and why.
pub struct Thought {
    pub moves: Moves,
    pub reason: Option<Reason>,
}

impl Player {
    pub fn from_policy(policy: impl Policy + 'static) -> Self {
        Self::Policy(Arc::new(policy))
    }

    pub fn policy(&self) -> Option<&dyn Policy> {
        match self {
            Self::Policy(policy) => Some(policy.as_ref()),
            Self::Search(_) | Self::Program(_) => None,
        }
    }

    /// A legal move in an unfinished position.
    pub fn choose(&self, position: &Position, rng: &mut Rng) -> Result<Cell> {
        Ok(match self {
            Self::Policy(policy) => policy.moves(position).sample(rng),
            Self::Search(searcher) => searcher.search(position, rng).best(),
            Self::Program(program) => program.ask(position)?.sample(rng),
        })
    }

    /// The choice in an unfinished position, with the reasons that the player can give.
    pub fn think(&self, position: &Position, rng: &mut Rng) -> Result<Thought> {
        let (moves, reason) = match self {
            Self::Policy(policy) => (policy.moves(position), policy.reason(position)),
            Self::Search(searcher) => {
                let findings = searcher.search(position, rng);
                (Moves::only(findings.best()), Some(findings.reason()))
            }
            Self::Program(program) => (program.ask(position)?, None),
        };
        Ok(Thought { moves, reason })
    }
}
