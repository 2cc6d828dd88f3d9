//! The way from a session's game to the analysis board, and back.

use super::{GameInHand, Session};
use crate::cli::play::analysis::{AnalysisBoard, Jump};
use crate::game::{BySeat, Cell, Game, Outcome};
use crate::judge::review::Cause;

impl Session {
    /// Analyses a game that is over. It counts for nothing, and a rematch begins where it would have.
    pub fn open_finished(&mut self, game: Game, declared: Option<Outcome>, names: BySeat<String>) {
        self.current =
            GameInHand { declared, earlier_players: Some(names), ..GameInHand::new(game) };
        self.analyse(Jump::To(usize::MAX));
    }

    /// Takes a step on the analysis board, which it opens if need be. Returns any remark.
    pub fn analyse(&mut self, step: Jump) -> Option<&'static str> {
        if matches!(step, Jump::Return) && self.take_up_the_game_left() {
            return Some("Your unfinished game is now a variation. Go back once more to drop it.");
        }
        let open = || AnalysisBoard::new(self.current.game.clone());
        let number = self.current.cause.as_ref().map(Cause::number);
        let analysis = self.analysis.get_or_insert_with(open);
        analysis.awaits_cause = matches!(step, Jump::TurningPoint) && number.is_none();
        analysis.step(step, number.flatten());
        (matches!(step, Jump::TurningPoint) && number == Some(None))
            .then_some("No move was found that turned this game.")
    }

    /// Takes up the game from the analysis board's position. The person keeps their seat.
    pub fn play_on(&mut self) -> String {
        let Some(AnalysisBoard { shown, .. }) =
            self.analysis.take_if(|board| board.shown.outcome().is_none())
        else {
            return "First step back to the position that you want to play on from.".to_owned();
        };
        if shown.moves() != self.current.game.moves() || self.current.declared.is_some() {
            let left = std::mem::replace(&mut self.current, GameInHand::new(shown));
            self.left.get_or_insert(left);
        }
        format!("You play on from here, as {}.", self.seat)
    }

    pub fn has_left_a_game(&self) -> bool {
        self.left.is_some()
    }

    /// Brings back the game that was left, with the one played since as a variation of it.
    /// Returns whether that one was still being played.
    fn take_up_the_game_left(&mut self) -> bool {
        let Some(left) = self.left.take() else { return false };
        let is_being_played = self.has_moved() && self.current.result().is_none();
        let since = std::mem::replace(&mut self.current, left);
        let mut analysis = AnalysisBoard::with_variation(self.current.game.clone(), since.game);
        if !is_being_played {
            analysis.step(Jump::To(since.given_moves), None);
        }
        self.analysis = Some(analysis);
        is_being_played
    }

    /// The game and its result, if its cause is wanted and not known yet: it is analysed, or was lost.
    pub fn inquest(&self) -> Option<(Game, Option<Outcome>)> {
        let result = self.current.result();
        let is_wanted = self.analysis.is_some() || result.and_then(Outcome::winner).is_some();
        (is_wanted && self.current.cause.is_none()).then(|| (self.current.game.clone(), result))
    }

    /// Jumps to the turning point if the person has been waiting for that. Returns any remark.
    pub fn take_cause(&mut self, cause: Cause) -> Option<&'static str> {
        self.current.cause = Some(cause);
        self.analysis.as_ref().filter(|analysis| analysis.awaits_cause)?;
        self.analyse(Jump::TurningPoint)
    }

    /// Where the analysis board stands, in words.
    pub fn analysis_status(&self) -> Option<String> {
        Some(self.analysis.as_ref()?.status(self.current.cause.as_ref(), |cell| self.label(cell)))
    }

    /// The move that lost the game on the board.
    pub fn blamed(&self) -> Option<Cell> {
        self.current.cause.as_ref().filter(|_| self.analysis.is_none() && self.is_over())?.cell()
    }
}
