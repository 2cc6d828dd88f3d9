//! The one route from a question to its record. The command line, the lab, the pages and other programs
//! all ask here. [`report`](crate::report) then puts the records into words.

use std::time::Duration;

use super::audit::{Auditor, DEFAULT_BUDGET, HuntLimits};
use super::compare::{Diff, Distilled, Match, SampledDiff, Sampler, Tournament, check_size};
use super::review::Explanation;
use super::tabular_policy::{TabularPolicy, Tabulator};
use crate::error::Result;
use crate::game::{Board, Graph, Mark, Position};
use crate::player::{Player, check_board};
use crate::stop::Stop;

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
    /// Whom they are scored against, on a small board. At first, nobody.
    pub rivals: Vec<Player>,
    /// The time for an audit that cannot be exact. At first, four seconds.
    pub budget: Duration,
    /// The games to sample for a matchup, even if it could be exact.
    pub games: Option<u64>,
    /// The seed of sampled games and of searches.
    pub seed: u64,
    stop: &'a Stop,
}

impl<'a> Inquiry<'a> {
    /// An inquiry that gives up when `stop` is requested.
    pub fn new(board: Board, stop: &'a Stop) -> Self {
        Self { board, rivals: Vec::new(), budget: DEFAULT_BUDGET, games: None, seed: 1, stop }
    }

    /// How often each result comes when `x` moves first.
    pub fn matchup(&self, x: &Player, o: &Player) -> Result<Match> {
        let players = [x.clone(), o.clone()];
        Ok(self.tournament(&players)?.play(&[[0, 1]], &mut |_| Ok(()))?.remove(0))
    }

    /// One that nothing calls off.
    pub(crate) fn on(board: Board) -> Self {
        Self::new(board, Stop::never())
    }

    pub(crate) fn with_rivals(self, rivals: Vec<Player>) -> Self {
        Self { rivals, ..self }
    }

    /// It asks the rivals once, and can then audit any number of players.
    pub(crate) fn auditor(&self) -> Result<Auditor<'a>> {
        self.check_boards([])?;
        Auditor::new(self.board, &self.rivals, HuntLimits::time(self.budget, self.seed, self.stop))
    }

    pub(crate) fn differences(&self, a: &Player, b: &Player) -> Result<Diff> {
        self.check_boards([a])?;
        self.differences_from(&self.tabulator()?.tabulate(a)?, b)
    }

    /// The positions to sample for a diff, unless both players can be listed in all.
    pub(crate) fn usual_sample(&self, a: &Player, b: &Player) -> Option<u64> {
        if self.board.is_small() && !a.searches() && !b.searches() {
            return None;
        }
        Some(if a.policy().and(b.policy()).is_some() { 1000 } else { 200 })
    }

    /// The differences in about so many `positions` from the games between the two.
    pub(crate) fn sampled_differences(
        &self,
        a: &Player,
        b: &Player,
        positions: u64,
    ) -> Result<SampledDiff> {
        self.check_boards([a, b])?;
        SampledDiff::of(a, b, Sampler::new(self.board, positions.div_ceil(2), self.seed, self.stop))
    }

    /// As [`differences`](Self::differences), where the first player has been asked already.
    pub(crate) fn differences_from(&self, a: &TabularPolicy<'_>, b: &Player) -> Result<Diff> {
        self.check_boards([b])?;
        let tabulator = self.tabulator()?;
        Diff::of(a, &tabulator.tabulate(b)?, &tabulator.rivals(&self.rivals)?)
    }

    pub(crate) fn distilled(&self, player: &Player, everywhere: bool) -> Result<Distilled> {
        self.check_boards([player])?;
        Distilled::of(player, &self.rivals, self.tabulator()?, everywhere)
    }

    pub(crate) fn explanation(
        &self,
        position: Position,
        opener: Mark,
        players: &[Player],
    ) -> Result<Explanation> {
        check_board(Some(position.board()), self.board)?;
        self.check_boards(players)?;
        Explanation::of(position, opener, players, self.seed, self.budget, self.stop)
    }

    pub(crate) fn tournament<'p>(&self, players: &'p [Player]) -> Result<Tournament<'p>>
    where
        'a: 'p,
    {
        self.check_boards(players)?;
        let Self { board, games, seed, stop, .. } = *self;
        games.map_or(Ok(()), check_size)?;
        Ok(Tournament { players, board, games, seed, openings: &[], stop })
    }

    fn tabulator(&self) -> Result<Tabulator<'a>> {
        Ok(Tabulator::new(Graph::of(self.board)?, self.stop))
    }

    /// Refuses any of these players, or of the rivals, that belongs to another board.
    fn check_boards<'p>(&'p self, players: impl IntoIterator<Item = &'p Player>) -> Result<()> {
        let mut all = players.into_iter().chain(&self.rivals);
        all.try_for_each(|player| player.check_board(self.board))
    }
}
