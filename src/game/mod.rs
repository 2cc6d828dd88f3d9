//! The rules of the game: k in a row on any board up to 20×20, under one of several [`Rule`]s.
//!
//! ```
//! use noughts::game::{Board, Mark, Position};
//!
//! let board = Board::default();
//! let position = Position::parse("xx./oo./...", board)?;
//! let after = position.try_play(board.parse_cell("3")?)?;
//! assert_eq!(after.to_string(), "xxx/oo./...");
//! assert_eq!(after.outcome().and_then(|outcome| outcome.winner()), Some(Mark::X));
//! # Ok::<(), noughts::Error>(())
//! ```

mod board;
mod cell;
mod geometry;
pub(crate) mod graph;
mod gravity;
mod mark;
pub(crate) mod move_list;
mod notation;
mod open_lines;
mod opening;
mod position;
mod random_play;
mod record;
mod renju;
mod rule;
mod symmetry;
mod threats;

pub use board::Board;
pub use cell::{Cell, CellSet};
pub use mark::{Mark, Outcome};
pub use position::Position;
pub use record::Game;
pub use rule::Rule;

pub(crate) use cell::{ByCell, LARGEST_AREA, LONGEST_SIDE};
pub(crate) use graph::{Graph, MOST_CELLS, Node};
pub(crate) use mark::BySeat;
pub(crate) use notation::board_of;
pub(crate) use open_lines::{OpenLine, OpenLines};
pub(crate) use position::Marks;
pub(crate) use record::{Ending, PlayedGame};
pub(crate) use renju::Umpire;
pub(crate) use symmetry::{Canonical, Symmetry};
pub(crate) use threats::Threats;
