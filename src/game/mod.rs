//! The rules of the games: k in a row on any board up to 20×20, under one of several [`Rule`]s, and any other
//! game that implements [`Rules`].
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
mod grid;
mod key;
mod legality;
mod mark;
pub(crate) mod move_list;
mod notation;
mod open_lines;
mod opening;
mod other;
mod position;
mod random_play;
mod record;
mod renju;
mod rule;
mod rules;
mod size;
mod symmetry;
mod threats;

pub use board::Board;
pub use cell::{Cell, CellSet};
pub use grid::Grid;
pub use mark::{Mark, Outcome};
pub use other::check;
pub use position::Position;
pub use record::Game;
pub use rule::Rule;
pub use rules::{Rules, State};
pub use symmetry::Symmetry;

pub(crate) use cell::{ByCell, LARGEST_AREA, LONGEST_SIDE};
pub(crate) use graph::{Graph, MOST_CELLS, MarkIndex, MoveSets, Node};
pub(crate) use key::{PositionKey, mix};
pub(crate) use mark::BySeat;
pub(crate) use notation::board_of;
pub(crate) use open_lines::{OpenLine, OpenLines};
pub(crate) use other::{Cube, GameListing, PYTHON};
pub(crate) use position::Marks;
pub(crate) use record::{Ending, PlayedGame};
pub(crate) use renju::Umpire;
pub(crate) use rule::KInARow;
pub(crate) use size::Size;
pub(crate) use symmetry::Canonical;
pub(crate) use threats::Threats;
