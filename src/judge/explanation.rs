//! What players would do in a position, beside what is true.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Solver;
use crate::error::Result;
use crate::game::{Board, Cell, CellSet, Mark, Outcome, Position};
use crate::player::{Moves, Player, Policy, Thought};
use crate::random::Rng;
use crate::search::Stop;

#[derive(Serialize)]
pub struct Explanation {
    pub position: Position,
    pub board: Board,
    /// Who moved first. All marks here are as the user wrote them.
    pub opener: Mark,
    /// Missing if the game is over.
    pub turn: Option<Mark>,
    #[serde(serialize_with = "Outcome::serialize_word")]
    pub result: Option<Outcome>,
    /// This and the true values are missing if the board is too large.
    #[serde(serialize_with = "Outcome::serialize_word")]
    pub best_play: Option<Outcome>,
    /// The mover's score under best play after each move.
    pub true_values: Option<ByCell>,
    /// For each move that wins or loses, the moves that the winner then needs, counting this one.
    pub moves_to_win: BTreeMap<Cell, u8>,
    pub players: Vec<Opinion>,
}

/// One player's choice, and what it can say for it.
#[derive(Serialize)]
pub struct Opinion {
    pub player: String,
    pub moves: Moves,
    pub optimal: Option<bool>,
    /// Those of its moves that change the game's value.
    #[serde(skip)]
    pub mistakes: CellSet,
    pub reason: Option<String>,
    pub values: Option<ByCell>,
    pub averages: Option<ByCell>,
    pub visits: BTreeMap<Cell, u32>,
    pub beads: BTreeMap<Cell, u32>,
    pub chances: ByCell,
}

pub type ByCell = BTreeMap<Cell, f64>;

impl Explanation {
    /// `position` has the opener as X, as every player expects.
    pub fn of(position: Position, opener: Mark, players: &[Player], seed: u64) -> Result<Self> {
        let (board, turn) =
            (position.board(), position.outcome().is_none().then_some(position.turn()));
        let solver = Solver::if_possible(board);
        let true_values = solver.map(|solver| {
            let moves = solver.graph().moves(solver.graph().node(&position));
            moves
                .map(|(cell, child)| (cell, solver.value_at(child).score(position.turn()).into()))
                .collect()
        });
        let moves_to_win = solver
            .iter()
            .flat_map(|solver| {
                let plies = solver.plies_to_end();
                let decisive = solver
                    .graph()
                    .moves(solver.graph().node(&position))
                    .filter(|&(_, child)| solver.value_at(child) != Outcome::Draw);
                decisive.map(move |(cell, child)| (cell, plies[child.index()] / 2 + 1))
            })
            .collect();
        let opinion = |player: &Player| {
            let Thought { moves, reason } =
                player.think(&position, &Stop::new(), &mut Rng::new(seed))?;
            let mistakes = solver.map(|solver| moves.cells() - solver.moves(&position).cells());
            Ok(Opinion {
                player: player.name.clone(),
                moves,
                optimal: mistakes.map(CellSet::is_empty),
                mistakes: mistakes.unwrap_or_default(),
                values: reason.as_ref().map(|reason| reason.values.iter().copied().collect()),
                averages: reason.as_ref().map(|reason| reason.averages.iter().copied().collect()),
                visits: reason.iter().flat_map(|reason| reason.visits.iter().copied()).collect(),
                beads: reason.iter().flat_map(|reason| reason.beads.iter().copied()).collect(),
                chances: reason.iter().flat_map(|reason| reason.chances.iter().copied()).collect(),
                reason: reason.map(|reason| reason.text),
            })
        };
        Ok(Self {
            position: position.opened_by(opener),
            board,
            opener,
            turn: turn.map(|turn| turn.opened_by(opener)),
            result: position.opened_by(opener).outcome(),
            best_play: solver.map(|solver| solver.value(&position).opened_by(opener)),
            true_values,
            moves_to_win,
            players: players
                .iter()
                .filter(|_| turn.is_some())
                .map(opinion)
                .collect::<Result<_>>()?,
        })
    }
}
