//! One game as a file tells it.

use unicode_normalization::UnicodeNormalization;

use crate::game::{BySeat, Cell, Ending, Game, Mark, Outcome};
use crate::judge::review::RecordedGame;

#[derive(Clone)]
pub struct LoggedGame {
    pub line: u64,
    /// The log's name for the game. Empty if it has none, like `names`.
    pub id: String,
    /// By the marks that the file gives them.
    pub names: BySeat<String>,
    pub opener: Mark,
    /// The moves, with the opener as X, or why they are illegal.
    pub game: Result<Game, String>,
    /// The result that the file states.
    pub claimed: Option<Outcome>,
    /// How the file says that the game was decided, should its moves not end it.
    pub declared: Option<&'static str>,
    /// The move after the legal ones with which X lost a game of renju.
    pub forbidden_move: Option<Cell>,
    /// Whether the file shows a board that its moves do not lead to.
    pub shows_another_board: bool,
    /// Whether more than one move is written, legal or not.
    pub has_moves: bool,
}

impl LoggedGame {
    /// How its moves end the game, by the file's marks.
    pub fn outcome(&self) -> Option<Outcome> {
        let played = self.game.as_ref().ok()?.outcome();
        Some(played.or(self.forbidden_move.map(|_| Outcome::Win(Mark::O)))?.opened_by(self.opener))
    }

    /// `None` unless the game is finished and the file states a result.
    pub fn agrees_with_its_result(&self) -> Option<bool> {
        Some(self.outcome()? == self.claimed?)
    }

    pub fn legal(self) -> Result<RecordedGame, String> {
        let ending = match (self.outcome(), self.declared) {
            (outcome, _) if self.forbidden_move.is_some() => {
                Ending::Declared { outcome, how: "by a forbidden move" }
            }
            (Some(outcome), _) => Ending::Played(outcome),
            (None, Some(how)) => Ending::Declared { outcome: self.claimed, how },
            (None, None) => Ending::Unfinished,
        };
        let Self { game, opener, names, forbidden_move, .. } = self;
        Ok(RecordedGame { game: game?, opener, names, ending, forbidden_move })
    }
}

/// How a game was decided, where a file gives the result alone.
pub const BY_THE_RECORD: &str = "by the record's word";

/// Text with one spelling for each accented letter.
pub fn normalised(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}
