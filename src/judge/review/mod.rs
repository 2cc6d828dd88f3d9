//! Positions and games that somebody played: one [`position`], one [`game`], or a whole [`log`].

mod analysis;
mod appraisal;
mod cause;
mod game;
mod log;
mod position;

pub use analysis::{GameAnalysis, TurningPoint, WinProbability};
pub use appraisal::Appraisal;
pub use cause::Cause;
pub use game::{GameReview, Mistake, RecordedGame, losing_move};
pub use log::{ByKind, InvalidGame, LogSummariser, LogSummary, Results, SeatRecord};
pub use position::{CellValues, Explanation, Opinion};
