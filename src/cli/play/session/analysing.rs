//! The way from a session's game to the analysis board, and back.

use std::path::PathBuf;

use super::Session;
use crate::cli::play::analysis::{AnalysisBoard, Jump};
use crate::game::{Cell, Game, Outcome};
use crate::judge::review::Cause;

/// A game that waits while the person plays on from its analysis.
pub struct ShelvedGame {
    game: Game,
    given_moves: usize,
    declared: Option<Outcome>,
    is_from_a_record: bool,
    file: Option<PathBuf>,
    cause: Option<Cause>,
}

impl Session {
    /// Analyses a game that is over. It counts for nothing, and a rematch begins where it would have.
    pub fn open_finished(&mut self, game: Game, declared: Option<Outcome>) {
        self.begin(game, self.seat);
        self.declared = declared;
        self.is_from_a_record = true;
        self.analyse(Jump::To(usize::MAX));
    }

    /// Takes a step on the analysis board, which it opens if need be. Returns any remark.
    pub fn analyse(&mut self, step: Jump) -> Option<&'static str> {
        if matches!(step, Jump::Return) {
            self.unshelve();
        }
        let open = || AnalysisBoard::new(self.game.clone());
        let number = self.cause.as_ref().map(Cause::number);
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
        if shown.moves() != self.game.moves() || self.declared.is_some() {
            let Self { given_moves, declared, is_from_a_record, .. } = *self;
            let game = self.game.clone();
            let file = self.file.take();
            let cause = self.cause.take();
            self.left.get_or_insert(ShelvedGame {
                game,
                given_moves,
                declared,
                is_from_a_record,
                file,
                cause,
            });
            self.begin(shown, self.seat);
        }
        format!("You play on from here, as {}.", self.seat)
    }

    pub fn has_left_a_game(&self) -> bool {
        self.left.is_some()
    }

    /// Brings back the game that was left, on an analysis board that shows as much of it as was followed.
    fn unshelve(&mut self) {
        let Some(left) = self.left.take() else { return };
        let followed =
            self.shown().moves().iter().zip(left.game.moves()).take_while(|(a, b)| a == b).count();
        let mut analysis = AnalysisBoard::new(left.game.clone());
        analysis.step(Jump::To(followed.min(self.given_moves)), None);
        self.analysis = Some(analysis);
        self.begin(left.game, self.seat);
        self.given_moves = left.given_moves;
        self.declared = left.declared;
        self.is_from_a_record = left.is_from_a_record;
        self.file = left.file;
        self.cause = left.cause;
    }

    /// The game and its result, if its cause is wanted and not known yet: it is analysed, or was lost.
    pub fn inquest(&self) -> Option<(Game, Option<Outcome>)> {
        let result = self.game.outcome().or(self.declared);
        let is_wanted = self.analysis.is_some() || result.and_then(Outcome::winner).is_some();
        (is_wanted && self.cause.is_none()).then(|| (self.game.clone(), result))
    }

    /// Jumps to the turning point if the person has been waiting for that. Returns any remark.
    pub fn take_cause(&mut self, cause: Cause) -> Option<&'static str> {
        self.cause = Some(cause);
        self.analysis.as_ref().filter(|analysis| analysis.awaits_cause)?;
        self.analyse(Jump::TurningPoint)
    }

    /// Where the analysis board stands, in words.
    pub fn analysis_status(&self) -> Option<String> {
        Some(self.analysis.as_ref()?.status(self.cause.as_ref(), |cell| self.label(cell)))
    }

    /// The move that lost the game on the board.
    pub fn blamed(&self) -> Option<Cell> {
        self.cause.as_ref().filter(|_| self.analysis.is_none() && self.is_over())?.cell()
    }
}
