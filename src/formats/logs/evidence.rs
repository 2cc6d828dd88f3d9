//! What replaying a file's games says for a reading.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use super::games::{Games, LoggedGame};
use super::reading::{Reading, RowLayout};

/// A game that ends exactly at its last move is far less likely by chance than a legal one.
const FINISHED_WEIGHT: u64 = 3;

#[derive(Default)]
pub struct Evidence {
    pub games: u64,
    /// Games with more than one move written, legal or not.
    with_moves: u64,
    /// Games with more than one move, all legal.
    legal: u64,
    pub illegal: u64,
    finished: u64,
    legal_moves: usize,
    lengths: FxHashSet<usize>,
    /// Finished games whose stated result is the replayed one, and those where it is not.
    pub agreeing: u64,
    pub disagreeing: u64,
    /// Equal for two readings that give the same games.
    pub fingerprint: u64,
}

impl Evidence {
    pub fn of_sample(reading: &Reading) -> Self {
        let games = Games::new(reading.table.sample.iter().cloned().map(Ok), reading.clone());
        Self::of(games.flatten())
    }

    pub fn of(games: impl Iterator<Item = LoggedGame>) -> Self {
        let (mut evidence, mut hasher) = (Self::default(), DefaultHasher::new());
        for logged in games {
            evidence.games += 1;
            evidence.with_moves += u64::from(logged.has_moves);
            evidence.agreeing += u64::from(logged.agrees_with_its_result() == Some(true));
            evidence.disagreeing += u64::from(logged.agrees_with_its_result() == Some(false));
            let Ok(game) = &logged.game else {
                evidence.illegal += 1;
                continue;
            };
            game.moves().hash(&mut hasher);
            evidence.finished += u64::from(game.outcome().is_some());
            if logged.has_moves {
                evidence.legal += 1;
                evidence.legal_moves += game.moves().len();
                evidence.lengths.insert(game.moves().len());
            }
        }
        Self { fingerprint: hasher.finish(), ..evidence }
    }

    /// Higher is better.
    pub fn weight(&self) -> u64 {
        self.legal + FINISHED_WEIGHT * self.finished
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
        let mostly_finished =
            self.finished > 0 && 3 * self.finished >= 2 * self.games && !may_be_chance;
        let long_and_legal = self.legal >= 4
            && 10 * self.legal >= 9 * self.games
            && self.legal_moves as u64 >= 3 * self.legal
            && self.lengths.len() > 1;
        mostly_finished || long_and_legal
    }
}
