//! Positions and games that somebody played: one [`position`], one [`game`], or a whole [`log`].

mod analysis;
mod game;
mod log;
mod position;

pub use analysis::{GameAnalysis, TurningPoint, WinProbability};
pub use game::{Critique, GameReview, Mistake, RecordedGame, losing_move};
pub use log::{ByKind, InvalidGame, LogSummariser, LogSummary, Results, SeatRecord};
pub use position::{CellValues, Explanation, Opinion};
