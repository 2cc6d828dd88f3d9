//! All that `audit` says about one player: its audit, and its scores against some rivals.

use serde::Serialize;

use super::survey::{Survey, policy_of};
use super::{Audit, Solver, against, audit_table, ceiling};
use crate::error::{Result, usage};
use crate::game::{Board, Mark};
use crate::player::{Player, PolicyTable};
use crate::search::Stop;

#[derive(Serialize)]
pub struct Assessment {
    pub player: String,
    pub board: Board,
    /// False for a program whose answers vary.
    pub exact: bool,
    #[serde(flatten)]
    pub audit: Audit,
    pub scores: Vec<ExactScore>,
}

/// The player's score against one rival in one seat, beside the best that a flawless player can do.
#[derive(Serialize)]
pub struct ExactScore {
    pub against: String,
    pub seat: Mark,
    pub score: f64,
    pub ceiling: f64,
}

impl Assessment {
    pub fn of(player: &Player, rivals: &[Player], board: Board) -> Result<Self> {
        let solver = Solver::of(board)?;
        let Survey { table, wavers_at } = Survey::announced(player, solver.graph())?;
        let mut scores = Vec::new();
        for rival in rivals {
            let theirs = policy_of(rival, solver.graph(), &Stop::new())?.ok_or_else(|| {
                usage!(
                    "the rival {} has no exact policy; `noughts compare` samples its games",
                    rival.name
                )
            })?;
            let theirs = PolicyTable::of(theirs.as_ref(), solver.graph())?;
            for seat in Mark::BOTH {
                scores.push(ExactScore {
                    against: rival.name.clone(),
                    seat,
                    score: against(&table, seat, &theirs)?.score(seat),
                    ceiling: ceiling(&solver, &theirs, seat),
                });
            }
        }
        let (player, audit) = (player.name.clone(), audit_table(&solver, &table));
        Ok(Self { player, board, exact: wavers_at.is_none(), audit, scores })
    }
}
