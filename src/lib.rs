//! A lab for learning tic-tac-toe by play and judging the result exactly.
//!
//! A [`Policy`] gives the chance of each move in a position. That is enough to say exactly
//! whether it can be beaten, and how it fares against any other:
//!
//! ```
//! use noughts::game::{Board, Position};
//! use noughts::{Moves, Policy};
//!
//! /// Wins if it can, blocks if it must, and otherwise plays anywhere.
//! struct Careful;
//!
//! impl Policy for Careful {
//!     fn moves(&self, position: &Position) -> Moves {
//!         let me = position.turn();
//!         let urgent = [position.winning_cells(me), position.winning_cells(me.other())];
//!         let cells = urgent.into_iter().find(|cells| !cells.is_empty());
//!         Moves::uniform(cells.unwrap_or(position.free()))
//!     }
//! }
//!
//! let board = Board::default();
//! let audit = noughts::audit(&Careful, board)?;
//! assert!(!audit.is_unbeatable());
//! println!("optimal in {} of {} positions", audit.optimal, audit.positions);
//!
//! let trained = noughts::policy("mlp", board)?;
//! assert_eq!(noughts::matchup(&Careful, trained.as_ref(), board)?.x_wins, 0.0);
//! # Ok::<(), noughts::Error>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Judge a policy exactly, up to 16 cells | [`audit`], [`matchup`], [`solve`] |
//! | On any board, prove a position's value, or find a game that a player loses | [`prove`], [`hunt`] |
//! | Sample games on any board | [`sample`] |
//! | Get the command line's answers about any player, and call them off | [`Inquiry`], [`Stop`] |
//! | Get a built-in player | [`policy`], [`player()`] |
//! | Train in memory, or into a run folder | [`Training`], [`train`] |
//! | Keep what was learned | [`Model`] |
//! | Write a learner | [`Learner`] |
//!
//! The numbered files in `examples/` take these one at a time.

#[doc(hidden)]
pub mod cli;
mod error;
mod form;
pub mod game;
mod import;
mod inquiry;
mod judge;
mod learn;
mod nn;
mod player;
mod progress;
mod random;
mod report;
mod roster;
mod run;
mod search;
mod store;
mod study;
#[cfg(test)]
mod testing;
mod wording;

pub use error::{Error, Result};
pub use game::graph::positions;
pub use inquiry::{Finding, Inquiry};
pub use judge::evaluation::{Evaluation, Reward, Score};
pub use judge::hunt::{Hunt, SeatHunt, Verdict, hunt};
pub use judge::matches::{Match, Sampling, sample};
pub use judge::prover::prove;
pub use judge::rating::Rating;
pub use judge::{Audit, Chances, Example, MistakeKind, Mistakes, SeatAudit, audit, matchup, solve};
pub use learn::{Learner, Role};
pub use player::{Moves, Player, Policy, Reason};
pub use random::Rng;
pub use roster::{board_of, player, policy};
pub use run::train;
pub use run::training::{Trained, Training};
pub use search::Stop;
pub use store::model::Model;
