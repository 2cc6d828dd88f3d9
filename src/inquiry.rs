//! The questions of `noughts audit`, `diff`, `distil`, `explain` and `compare`, for a program that wants their answers.

use std::time::Duration;

use serde::Serialize;

use crate::error::Result;
use crate::game::Board;
use crate::game::{Mark, Position};
use crate::judge::audit::{Auditor, DEFAULT_BUDGET, HuntLimits};
use crate::judge::compare::Distilled;
use crate::judge::compare::{Diff, Match, Tournament, check_size};
use crate::judge::review::Explanation;
use crate::player::{Player, check_board};
use crate::report;
use crate::stop::Stop;
use crate::wording::to_json;

/// Judges any [`Player`] as the command line does: exactly where that is possible, and else by
/// proofs or samples.
///
/// ```
/// use noughts::{Inquiry, Moves, Player, Stop};
///
/// let first = Player::from_fn("first", |position| Ok(Moves::only(position.legal().first().unwrap())));
/// let stop = Stop::new();
/// let finding = Inquiry::new(Default::default(), &stop).audit(&first)?;
/// assert!(finding.text.contains("can be beaten"));
/// # Ok::<(), noughts::Error>(())
/// ```
#[non_exhaustive]
pub struct Inquiry<'a> {
    /// Where the players play.
    pub board: Board,
    /// Whom they are scored against, on a board of at most 16 cells. At first, nobody.
    pub rivals: Vec<Player>,
    /// The time for an audit that cannot be exact. At first, four seconds.
    pub budget: Duration,
    /// The games to sample for a matchup, even if it could be exact.
    pub games: Option<u64>,
    /// The seed of sampled games and of searches.
    pub seed: u64,
    stop: &'a Stop,
}

/// An answer as the command of the same name prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// In words and drawings.
    pub text: String,
    /// As JSON, whose keys `docs/formats.md` lists.
    pub json: String,
}

impl<'a> Inquiry<'a> {
    /// An inquiry that gives up when `stop` is requested.
    pub fn new(board: Board, stop: &'a Stop) -> Self {
        Self { board, rivals: Vec::new(), budget: DEFAULT_BUDGET, games: None, seed: 1, stop }
    }

    /// Whether a player can be beaten, and how.
    pub fn audit(&self, player: &Player) -> Result<Finding> {
        self.admit(&[player])?;
        let rivals = || Ok(self.rivals.clone());
        let auditor =
            Auditor::new(self.board, rivals, HuntLimits::time(self.budget, self.seed, self.stop))?;
        Ok(Finding::of(&auditor.audit(player)?, report::audit::report_text))
    }

    /// Where two players play differently, on a board of at most 16 cells.
    pub fn diff(&self, a: &Player, b: &Player) -> Result<Finding> {
        self.admit(&[a, b])?;
        let diff = Diff::of([a, b], &self.rivals, self.board, self.stop)?;
        Ok(Finding::of(&diff, |diff| report::diff::text(diff, false)))
    }

    /// The player as a few rules and their exceptions, in the positions that it can reach or else in `all`.
    /// The board has at most 16 cells.
    pub fn distil(&self, player: &Player, all: bool) -> Result<Finding> {
        self.admit(&[player])?;
        Ok(Finding::of(
            &Distilled::of(player, &self.rivals, self.board, all)?,
            report::distil::text,
        ))
    }

    /// The true value of each move in a position of the board, and what each player makes of it.
    pub fn explain(&self, position: Position, players: &[Player]) -> Result<Finding> {
        check_board(Some(position.board()), self.board)?;
        self.admit(&Vec::from_iter(players))?;
        Ok(Finding::of(
            &Explanation::of(position, Mark::X, players, self.seed, self.budget)?,
            report::explanation::text,
        ))
    }

    /// How often each result comes when `x` moves first.
    pub fn matchup(&self, x: &Player, o: &Player) -> Result<Match> {
        self.admit(&[x, o])?;
        let Self { board, games, seed, stop, .. } = *self;
        games.map_or(Ok(()), check_size)?;
        let players = [x.clone(), o.clone()];
        let tournament = Tournament { stop, ..Tournament::new(&players, board, games, seed) };
        Ok(tournament.play(&[[0, 1]], &mut |_| Ok(()))?.remove(0))
    }

    fn admit(&self, players: &[&Player]) -> Result<()> {
        let mut all = players.iter().copied().chain(&self.rivals);
        all.try_for_each(|player| check_board(player.board(), self.board))
    }
}

impl Finding {
    pub(crate) fn of<T: Serialize>(record: &T, text: impl FnOnce(&T) -> String) -> Self {
        let json = to_json(record);
        Self { text: text(record), json }
    }
}
