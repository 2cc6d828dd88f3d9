//! Everything that can choose a move.

mod card;
mod engine;
mod function;
mod minimax;
pub mod policy;
mod policy_table;
mod rules;
mod script;
mod watched;

use std::sync::Arc;
use std::time::Duration;

use self::function::Function;
use crate::error::{Error, Result, usage};
use crate::game::{Board, Cell, Graph, Mark, Position};
use crate::random::Rng;
use crate::search::{Budget, Query};
use crate::stop::Stop;

pub use card::{Card, Exception};
pub use engine::{Engine, Thought};
pub use minimax::Minimax;
pub use policy::{Forecast, Moves, Policy, Reason, check_board};
pub use policy_table::{PolicyTable, reachable};
pub use rules::{RULE_COUNT, RulePolicy};
pub use script::{HandedIn, Question, Script, ScriptAnswers, ScriptRun, Submission};
pub use watched::Watched;

/// Anything that can play, with its name: a [`Policy`], a search or a program.
#[derive(Clone)]
pub struct Player {
    pub(crate) name: String,
    kind: PlayerKind,
}

#[derive(Clone)]
enum PlayerKind {
    Policy(Arc<dyn Policy>),
    /// With the one board that it plays on, if it cannot play on all.
    Engine(Arc<dyn Engine>, Budget, Option<Board>),
}

impl Player {
    /// A policy under a name, which results and logs will call it by.
    pub fn new(name: impl Into<String>, policy: impl Policy + 'static) -> Self {
        Self::shared(name, Arc::new(policy))
    }

    /// A player whose `answer` may fail, or vary from one asking to the next. Like a program, it is
    /// asked one position at a time, and judged exactly if its answers repeat. An error or an
    /// illegal move ends the work in hand.
    pub fn from_fn(
        name: impl Into<String>,
        answer: impl Fn(&Position) -> Result<Moves> + Send + Sync + 'static,
    ) -> Self {
        Self::engine(name, Arc::new(Function(answer)), Budget::time(Duration::MAX), None)
    }

    /// A policy that is given as its answer in each of the board's [`positions`](crate::positions),
    /// in their order.
    pub fn from_answers(
        name: impl Into<String>,
        board: Board,
        answers: impl ExactSizeIterator<Item = Result<Moves>>,
    ) -> Result<Self> {
        let graph = Graph::of(board)?;
        let given = answers.len();
        let wanted = graph.unfinished().count();
        if given != wanted {
            return Err(usage!("{board} has {wanted} positions to answer, not {given}"));
        }
        let mut table = PolicyTable::empty(graph);
        for (node, moves) in graph.unfinished().zip(answers) {
            let moves = moves?.checked(&graph.position(node));
            table.set(node, moves.map_err(|error| usage!("{error}"))?);
        }
        Ok(Self::new(name, table))
    }

    pub(crate) fn shared(name: impl Into<String>, policy: Arc<dyn Policy>) -> Self {
        Self { name: name.into(), kind: PlayerKind::Policy(policy) }
    }

    /// Refuses a script whose answers depend on earlier questions.
    pub(crate) fn from_script(name: &str, script: Box<dyn Script>, board: Board) -> Result<Self> {
        let watched = Arc::new(Watched::new(script, board, Stop::never())?);
        Ok(Self::engine(name, watched, Budget::time(Duration::MAX), Some(board)))
    }

    pub(crate) fn engine(
        name: impl Into<String>,
        engine: Arc<dyn Engine>,
        budget: Budget,
        board: Option<Board>,
    ) -> Self {
        Self { name: name.into(), kind: PlayerKind::Engine(engine, budget, board) }
    }

    /// What results and logs call the player.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same player under another name.
    #[must_use]
    pub fn renamed(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The player as a policy, unless it searches or runs a program.
    pub fn policy(&self) -> Option<&Arc<dyn Policy>> {
        match &self.kind {
            PlayerKind::Policy(policy) => Some(policy),
            PlayerKind::Engine(..) => None,
        }
    }

    /// The one board on which the player can play, if it cannot play on all.
    pub fn board(&self) -> Option<Board> {
        match &self.kind {
            PlayerKind::Policy(policy) => policy.board(),
            PlayerKind::Engine(.., board) => *board,
        }
    }

    /// Says why the player cannot play on a board, if it cannot.
    pub(crate) fn check_board(&self, board: Board) -> Result<()> {
        match &self.kind {
            PlayerKind::Policy(policy) => policy.check_board(board),
            PlayerKind::Engine(.., own) => check_board(*own, board),
        }
    }

    /// The moves that it may make. A search gives the one that it finds with these dice.
    pub fn ask(&self, position: &Position, stop: &Stop, rng: &mut Rng) -> Result<Moves> {
        self.check_board(position.board())?;
        if position.outcome().is_some() {
            return Err(usage!("the game is over in {position}"));
        }
        match self.policy() {
            Some(policy) => self.legal(policy.moves(position), position),
            None => Ok(self.think(position, stop, rng)?.moves),
        }
    }

    /// The same player, which keeps to these limits too if it is a search of ours.
    pub(crate) fn within(&self, limits: Budget) -> Self {
        let mut player = self.clone();
        if let PlayerKind::Engine(engine, budget, _) = &mut player.kind
            && !engine.is_program()
        {
            budget.simulations = budget.simulations.min(limits.simulations);
            budget.time = budget.time.min(limits.time);
            budget.bytes = budget.bytes.min(limits.bytes);
            budget.every_core |= limits.every_core;
        }
        player
    }

    /// The same player, which uses every core if it is a graph search that goes by the clock.
    pub(crate) fn on_every_core(&self) -> Self {
        self.within(Budget { every_core: true, ..Budget::simulations(u32::MAX) })
    }

    /// What has gone wrong with it so far, if it is a program.
    pub(crate) fn complaint(&self) -> Option<String> {
        let PlayerKind::Engine(engine, ..) = &self.kind else { return None };
        engine.complaint()
    }

    /// Tells it how the game in hand began, which a position does not show.
    pub(crate) fn follow(&self, moves: &[Cell]) {
        if let PlayerKind::Engine(engine, ..) = &self.kind {
            engine.follow(moves);
        }
    }

    pub(crate) fn mean_time(&self) -> Option<Duration> {
        let PlayerKind::Engine(engine, ..) = &self.kind else { return None };
        engine.mean_time()
    }

    pub(crate) fn watched(&self) -> Option<&Watched> {
        let PlayerKind::Engine(engine, ..) = &self.kind else { return None };
        engine.watched()
    }

    pub(crate) fn submission(&self) -> Option<Submission> {
        self.watched()?.submission()
    }

    /// The seats that it knows.
    pub(crate) fn seats(&self) -> &'static [Mark] {
        match self.submission().and_then(|own| own.only_seat) {
            None => &Mark::BOTH,
            Some(Mark::X) => &[Mark::X],
            Some(Mark::O) => &[Mark::O],
        }
    }

    pub(crate) fn is_program(&self) -> bool {
        matches!(&self.kind, PlayerKind::Engine(engine, ..) if engine.is_program())
    }

    /// A legal move in an unfinished position.
    pub(crate) fn choose(&self, position: &Position, stop: &Stop, rng: &mut Rng) -> Result<Cell> {
        match &self.kind {
            PlayerKind::Policy(policy) => {
                Ok(self.legal(policy.moves(position), position)?.sample(rng))
            }
            PlayerKind::Engine(engine, budget, _) => {
                engine.choose(Query { position, budget: *budget, stop }, rng)
            }
        }
    }

    /// Whether it is a search of ours.
    pub(crate) fn searches(&self) -> bool {
        self.policy().is_none() && !self.is_program()
    }

    /// What it may spend on a move, if it is a search of ours.
    pub(crate) fn search_budget(&self) -> Option<Budget> {
        let PlayerKind::Engine(_, budget, _) = &self.kind else { return None };
        self.searches().then_some(*budget)
    }

    /// Whether it is a search of ours whose moves depend on the machine's speed.
    pub(crate) fn goes_by_the_clock(&self) -> bool {
        self.search_budget().is_some_and(|budget| budget.goes_by_the_clock())
    }

    /// The choice in an unfinished position, with the reasons that the player can give.
    pub(crate) fn think(&self, position: &Position, stop: &Stop, rng: &mut Rng) -> Result<Thought> {
        match &self.kind {
            PlayerKind::Policy(policy) => {
                let moves = self.legal(policy.moves(position), position)?;
                Ok(Thought { moves, reason: policy.reason(position) })
            }
            PlayerKind::Engine(engine, budget, _) => {
                engine.think(Query { position, budget: *budget, stop }, rng)
            }
        }
    }

    fn legal(&self, moves: Moves, position: &Position) -> Result<Moves> {
        moves.checked(position).map_err(|error| Error::Failed(format!("`{}`: {error}", self.name)))
    }
}
