//! One game of a session, with all that has become known of it.

use std::path::PathBuf;

use crate::game::{BySeat, Game, Outcome, Position};
use crate::judge::review::Cause;
use crate::player::Thought;

pub struct GameInHand {
    pub game: Game,
    /// The number of its moves that were given.
    pub given_moves: usize,
    /// A result that the moves do not show, as of a resignation.
    pub declared: Option<Outcome>,
    /// Who played it, if it was given when it was over already.
    pub earlier_players: Option<BySeat<String>>,
    /// Where it has been saved.
    pub file: Option<PathBuf>,
    /// The position before the opponent's last move, and what it thought there.
    pub thinking: Option<(Position, Thought)>,
    /// Once it has been looked into.
    pub cause: Option<Cause>,
}

impl GameInHand {
    /// All of the game's moves count as given.
    pub fn new(game: Game) -> Self {
        Self {
            given_moves: game.moves().len(),
            game,
            declared: None,
            earlier_players: None,
            file: None,
            thinking: None,
            cause: None,
        }
    }

    pub fn result(&self) -> Option<Outcome> {
        self.game.outcome().or(self.declared)
    }

    /// The game as it stood after so many moves. What was known of its end no longer holds.
    pub fn taken_back_to(&self, ply: usize) -> Self {
        let mut game = self.game.clone();
        game.take_back_to(ply);
        Self { given_moves: self.given_moves, ..Self::new(game) }
    }
}
