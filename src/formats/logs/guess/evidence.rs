//! What replaying a file's games says for a reading, and against it.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use super::games::Games;
use super::reading::{Reading, RowLayout};
use crate::disk::text::TextFile;
use crate::error::Result;
use crate::records::LoggedGame;
use crate::wording::{count, counted};

/// A game that ends exactly at its last move is far less likely by chance than a legal one.
const FINISHED_WEIGHT: u64 = 3;
/// So many games show a pattern. Fewer may be slips or chance.
const SEVERAL: u64 = 3;

#[derive(Default)]
pub struct Evidence {
    pub games: u64,
    /// Games with more than one move written, legal or not.
    with_moves: u64,
    /// Games with more than one move, all legal.
    pub legal: u64,
    pub illegal: u64,
    /// Its line, and what is wrong with it.
    pub first_illegal: Option<(u64, String)>,
    pub finished: u64,
    /// Finished games whose stated result is the replayed one, and those where it is not.
    pub agreeing: u64,
    pub disagreeing: u64,
    /// Unfinished games for which a winner is stated.
    pub cut_short: u64,
    /// Legal games beside a board that they do not lead to.
    pub other_boards: u64,
    /// Equal for two readings that give the same games.
    pub fingerprint: u64,
    /// Equal also if those are mirror images.
    pub outline: u64,
}

impl Evidence {
    pub fn of_sample(reading: &Reading) -> Self {
        let games = Games::new(reading.table.sample.iter().cloned().map(Ok), reading.clone());
        Self::of(games.flatten())
    }

    pub fn of_all(reading: &Reading, file: &TextFile) -> Result<Self> {
        match reading.table.goes_on {
            true => Games::in_file(file, reading)?.process_results(|games| Self::of(games)),
            false => Ok(Self::of_sample(reading)),
        }
    }

    fn of(games: impl Iterator<Item = LoggedGame>) -> Self {
        let mut evidence = Self::default();
        let mut moves = DefaultHasher::new();
        let mut outline = DefaultHasher::new();
        for logged in games {
            evidence.games += 1;
            evidence.with_moves += u64::from(logged.has_moves);
            evidence.agreeing += u64::from(logged.agrees_with_its_result() == Some(true));
            evidence.disagreeing += u64::from(logged.agrees_with_its_result() == Some(false));
            let game = match &logged.game {
                Ok(game) => game,
                Err(why) => {
                    evidence.illegal += 1;
                    evidence.first_illegal.get_or_insert_with(|| (logged.line, why.clone()));
                    continue;
                }
            };
            game.moves().hash(&mut moves);
            (game.moves().len(), game.outcome()).hash(&mut outline);
            let has_winner = logged.claimed.is_some_and(|claimed| claimed.winner().is_some());
            evidence.legal += u64::from(logged.has_moves);
            evidence.finished += u64::from(game.outcome().is_some());
            evidence.cut_short += u64::from(game.outcome().is_none() && has_winner);
            evidence.other_boards += u64::from(logged.shows_another_board);
        }
        Self { fingerprint: moves.finish(), outline: outline.finish(), ..evidence }
    }

    /// Higher is better.
    pub fn weight(&self) -> u64 {
        2 * (self.legal + FINISHED_WEIGHT * self.finished) - self.other_boards.min(self.legal)
    }

    /// Whether the games are more than chance. Columns that are declared to hold moves need only
    /// hold several for some game, since a lone number may as well count them.
    pub fn bears_out(&self, reading: &Reading) -> bool {
        if reading.is_declared {
            return self.games == 0 || self.with_moves > 0 || self.finished > 0;
        }
        // Any column of small numbers can be cut into games, of which a few will end by chance.
        let may_be_chance =
            matches!(reading.layout, RowLayout::Long { .. }) && 10 * self.illegal > self.games;
        self.mostly_finish() && !may_be_chance
    }

    pub fn mostly_finish(&self) -> bool {
        self.finished > 0 && 3 * self.finished >= 2 * self.games
    }

    pub fn are_legal(&self) -> bool {
        self.legal >= SEVERAL && 10 * self.legal >= 9 * self.games
    }

    /// Whether so many of the games are more than a few slips.
    pub fn is_a_pattern(&self, games: u64) -> bool {
        (games >= SEVERAL && 10 * games >= self.games) || 2 * games > self.games
    }

    /// Such as "3 of its 20 games".
    pub fn share(&self, games: u64) -> String {
        format!("{} of its {}", count(games), counted(self.games, "game"))
    }
}
