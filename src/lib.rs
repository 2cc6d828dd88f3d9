//! A lab for learning tic-tac-toe by play and judging the result exactly.
//!
//! A [`Policy`] gives the probability of each move in a position. That is enough to say exactly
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
//!         Moves::uniform(cells.unwrap_or(position.legal()))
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
//! | Judge a policy exactly, on a small board | [`audit`], [`matchup`], [`solve()`] |
//! | On any board, prove a position's value, or find a game that a player loses | [`prove`], [`hunt`] |
//! | Sample games on any board | [`sample`] |
//! | Get the command line's answers about any player, and call them off | [`Inquiry`], [`Stop`] |
//! | Get a built-in player | [`policy`], [`player()`] |
//! | Train in memory, or into a run folder | [`Training`], [`train()`] |
//! | Keep what was learned | [`Model`] |
//! | Write a learner | [`Learner`] |
//! | Write a game, and get the command line for it | [`game::Rules`], [`command_line`] |
//!
//! `docs/rust.md` has an example of each, and the numbered files in `examples/` are whole programs.
//!
//! Without its default feature, `system`, the crate needs no files, processes or threads, and
//! builds for WebAssembly. It then lacks only what takes a path or starts a program.

// The default build checks every item. Without `system`, those that only the command line uses are idle.
#![cfg_attr(not(feature = "system"), allow(dead_code, unused_imports))]

mod error;
pub mod game;
mod judge;
mod learn;
mod model;
mod network;
mod nn;
mod parallel;
mod play;
mod player;
mod progress;
mod random;
mod records;
mod report;
mod search;
mod settings;
mod solve;
mod spec;
mod stats;
mod stop;
#[cfg(test)]
mod testing;
mod train;
mod wording;

#[cfg(feature = "system")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "system")]
mod disk;
#[cfg(feature = "system")]
mod experiment;
#[cfg(feature = "system")]
mod export;
#[cfg(feature = "system")]
mod formats;
#[doc(hidden)]
pub mod lab;
#[cfg(feature = "system")]
mod page;
#[cfg(feature = "system")]
mod plot;
#[cfg(feature = "system")]
mod program;
#[cfg(feature = "system")]
mod run;

#[cfg(feature = "system")]
pub use cli::command_line;
pub use error::{Error, Result};
#[cfg(feature = "system")]
pub use formats::logs::LogReview;
pub use game::graph::positions;
pub use judge::audit::{Audit, Example, Hunt, Mistakes, SeatAudit, SeatHunt, Verdict, audit, hunt};
pub use judge::compare::{Chances, Match, Rating, Sampling, matchup, sample};
pub use judge::metrics::{Evaluation, Reward, Score};
pub use judge::{Inquiry, MistakeKind};
pub use learn::{Learner, Role};
pub use model::Model;
pub use player::{Moves, Player, Policy, Reason};
pub use random::Rng;
pub use report::Finding;
#[cfg(feature = "system")]
pub use run::train;
pub use settings::Call;
pub use solve::{prove, solve};
pub use spec::{board, board_of, player, player_called, policy};
pub use stop::Stop;
pub use train::{Trained, Training};

#[cfg(all(doctest, feature = "system"))]
#[doc = include_str!("../docs/rust.md")]
struct ExamplesOfTheManual;
