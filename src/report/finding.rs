//! The judge's records as the commands print them, for other programs.

use serde::Serialize;

use super::{audit, diff, distil, explanation, glossary, sampled_diff};
use crate::error::Result;
use crate::game::{Mark, Position};
use crate::judge::Inquiry;
use crate::player::Player;
use crate::wording::to_json;

/// An answer as the command of the same name prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// In words and drawings.
    pub text: String,
    /// As JSON, whose keys `docs/formats.md` lists.
    pub json: String,
}

impl Finding {
    pub(crate) fn of<T: Serialize>(record: &T, text: impl FnOnce(&T) -> String) -> Self {
        Self { text: glossary::annotated(&text(record)), json: to_json(record) }
    }
}

impl Inquiry<'_> {
    /// Whether a player can be beaten, and how.
    pub fn audit(&self, player: &Player) -> Result<Finding> {
        Ok(Finding::of(&self.auditor()?.audit(player)?, audit::report_text))
    }

    /// Where two players play differently. On a large game, or if either searches, it is a sample.
    pub fn diff(&self, a: &Player, b: &Player) -> Result<Finding> {
        Ok(match self.usual_sample(a, b) {
            None => Finding::of(&self.differences(a, b)?, |record| diff::text(record, false)),
            Some(positions) => {
                let record = self.sampled_differences(a, b, positions)?;
                Finding::of(&record, |record| sampled_diff::text(record, false))
            }
        })
    }

    /// The player as a few rules and their exceptions, in the positions that it can reach or else in `all`.
    /// The board is a small one of k in a row.
    pub fn distil(&self, player: &Player, all: bool) -> Result<Finding> {
        Ok(Finding::of(&self.distilled(player, all)?, distil::text))
    }

    /// The true value of each move in a position of the board, and what each player makes of it.
    pub fn explain(&self, position: Position, players: &[Player]) -> Result<Finding> {
        Ok(Finding::of(&self.explanation(position, Mark::X, players)?, explanation::text))
    }
}
