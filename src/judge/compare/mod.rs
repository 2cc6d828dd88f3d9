//! Players beside each other: their exact [`matchup`](mod@matchup) or [`sampling`] of their games, a
//! [`tournament`] of many, and the [`diff`] of two.

mod diff;
mod distil;
mod matches;
mod matchup;
mod ranking;
mod rating;
mod referee;
mod sampling;
mod tournament;

pub use diff::{DecisiveGame, Diff, Shape};
pub use distil::Distilled;
pub use matches::{Match, Sampling};
pub use matchup::{Chances, against, matchup};
pub use ranking::{Comparison, Standing};
pub use rating::{Duel, Rating};
pub use referee::{Difference, Play, Trap};
pub use sampling::{MOST_SAMPLED, MatchTime, Sampler, check_size, sample};
pub use tournament::Tournament;
