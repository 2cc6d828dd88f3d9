//! An analysis board: a game that has been put aside, and a line of moves that follows it or leaves it.

use std::collections::HashMap;

use crate::error::Result;
use crate::game::{Cell, Game, Position};
use crate::judge::review::{Appraisal, Cause};
use crate::report::analysis;
use crate::report::appraisal::word;

/// What a person asks of the board.
#[derive(Clone, Copy)]
pub enum Jump {
    Back,
    Forward,
    /// To the position after so many moves.
    To(usize),
    TurningPoint,
    /// Out of a variation, to where it left the game.
    Return,
}

pub struct AnalysisBoard {
    game: Game,
    /// The game's moves, or a variation.
    line: Vec<Cell>,
    /// As much of the line as is on the board.
    pub shown: Game,
    /// The person has asked for the turning point, which is not known yet.
    pub awaits_cause: bool,
    appraisals: HashMap<Position, Appraisal>,
}

impl AnalysisBoard {
    pub fn new(game: Game) -> Self {
        Self::with_variation(game.clone(), game)
    }

    /// A board that shows the end of a variation.
    pub fn with_variation(game: Game, shown: Game) -> Self {
        let line = shown.moves().to_vec();
        Self { game, line, shown, awaits_cause: false, appraisals: HashMap::new() }
    }

    fn ply(&self) -> usize {
        self.shown.moves().len()
    }

    /// The number of moves that the line shares with the game.
    fn shared_moves(&self) -> usize {
        self.line.iter().zip(self.game.moves()).take_while(|(ours, played)| ours == played).count()
    }

    /// `turning_move` is the number of that move, if it is known.
    pub fn step(&mut self, step: Jump, turning_move: Option<usize>) {
        let ply = match step {
            Jump::Back => self.ply().saturating_sub(1),
            Jump::Forward => self.ply() + 1,
            Jump::To(ply) => ply,
            Jump::TurningPoint => {
                let Some(number) = turning_move else { return };
                self.line = self.game.moves().to_vec();
                number - 1
            }
            Jump::Return => {
                let fork = self.shared_moves().min(self.ply());
                self.line = self.game.moves().to_vec();
                fork
            }
        };
        let moves = &self.line[..ply.min(self.line.len())];
        self.shown =
            Game::from_moves(self.game.position().board(), moves).expect("they were played");
    }

    /// Tries a legal move, for whoever's turn it is.
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        self.shown.play(cell)?;
        self.awaits_cause = false;
        let moves = self.shown.moves();
        if self.game.moves().starts_with(moves) {
            self.line = self.game.moves().to_vec();
        } else if !self.line.starts_with(moves) {
            self.line = moves.to_vec();
        }
        Ok(())
    }

    /// That of the position on the board, once it has been made.
    pub fn appraisal(&self) -> Option<&Appraisal> {
        self.appraisals.get(self.shown.position())
    }

    /// The position on the board, if its moves have no values yet.
    pub fn unappraised(&self) -> Option<Position> {
        (self.shown.outcome().is_none() && self.appraisal().is_none())
            .then(|| *self.shown.position())
    }

    pub fn take_appraisal(&mut self, appraisal: Appraisal) {
        self.appraisals.insert(appraisal.position, appraisal);
    }

    /// The move that the game went on with, unless the board has left the game.
    pub fn next_in_game(&self) -> Option<Cell> {
        let is_in_game = self.game.moves().starts_with(self.shown.moves());
        self.game.moves().get(self.ply()).copied().filter(|_| is_in_game)
    }

    /// Where the board stands, in words.
    pub fn status(&self, cause: Option<&Cause>, label: impl Fn(Cell) -> String) -> String {
        if self.awaits_cause {
            return "Looking for the turning point…".to_owned();
        }
        let ply = self.ply();
        let place = match self.shared_moves() {
            shared if shared < ply => format!("A variation from move {}.", shared + 1),
            _ => format!("After {ply} of {} moves.", self.game.moves().len()),
        };
        let turn = self.shown.position().turn();
        let Some(next) = self.next_in_game() else {
            return match self.shown.outcome() {
                Some(outcome) => format!("{place} The game is over: {outcome}."),
                None => format!("{place} {turn} to move."),
            };
        };
        let cause = cause.filter(|cause| cause.number() == Some(ply + 1));
        let remark = cause.and_then(|cause| analysis::cause(cause, &label)).unwrap_or_else(|| {
            let value = self.appraisal().and_then(|appraisal| appraisal.value(next));
            let value = value.map_or(String::new(), |value| format!(" ({})", word(value)));
            format!("{turn} played {}{value} next.", label(next))
        });
        format!("{place} {remark}")
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::Board;
    use crate::random::Rng;

    #[test]
    fn whatever_is_tried_the_game_is_still_there() {
        let mut rng = Rng::new(1);
        for _ in 0..200 {
            let mut game = Game::new(Board::default());
            game.play_out(|position| Ok(position.random_move(&mut rng))).unwrap();
            let mut board = AnalysisBoard::new(game.clone());
            for _ in 0..12 {
                match rng.random_range(0..4) {
                    0 => board.step(Jump::Back, None),
                    1 => board.step(Jump::Forward, None),
                    2 => board.step(Jump::To(rng.random_range(0..12u8).into()), None),
                    _ if board.shown.outcome().is_some() => {}
                    _ => board.play(board.shown.position().random_move(&mut rng)).unwrap(),
                }
            }
            let tried = board.shown.clone();
            board.step(Jump::Return, None);
            assert!(tried.moves().starts_with(board.shown.moves()));
            assert!(game.moves().starts_with(board.shown.moves()));
            board.step(Jump::To(usize::MAX), None);
            assert_eq!(board.shown.moves(), game.moves());
        }
    }
}
