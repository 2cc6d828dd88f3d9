//! The logs that a run can learn from. Without the `system` feature there are none.

#[cfg(feature = "system")]
pub use crate::formats::logs::{board_of_log, training::count_games, training::cycle_games};

#[cfg(not(feature = "system"))]
pub use self::no_system::*;

#[cfg(not(feature = "system"))]
mod no_system {
    use std::path::Path;

    use crate::error::{Result, usage};
    use crate::game::{Board, Game, Outcome};
    use crate::settings::LogHints;

    type NextGame = fn() -> Result<(Game, Option<Outcome>)>;

    pub fn board_of_log(_: &Path) -> Option<Board> {
        None
    }

    pub fn count_games(path: &Path, _: Board, _: &LogHints, _: bool) -> Result<u64> {
        refuse(path)
    }

    pub fn cycle_games(path: &Path, _: Board, _: &LogHints) -> Result<NextGame> {
        refuse(path)
    }

    fn refuse<T>(path: &Path) -> Result<T> {
        Err(usage!("`{}` is a file, so it needs the `system` feature of noughts", path.display()))
    }
}
