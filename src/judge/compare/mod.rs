//! Players beside each other: their exact [`matchup`](mod@matchup) or [`sampling`] of their games, a
//! [`tournament`] of many, a [`sequential`] match, and the [`diff`] of two, or on a large game their [`sampled_diff`].

mod diff;
mod distil;
mod matches;
mod matchup;
mod openings;
mod ranking;
mod rating;
mod referee;
mod sampled_diff;
mod sampling;
mod sequential;
mod stand_in;
mod tournament;

pub use diff::{DecisiveGame, Diff, Shape};
pub use distil::Distilled;
pub use matches::{Match, Sampling};
pub use matchup::{Chances, against, matchup};
pub use openings::random_openings;
pub use ranking::{Comparison, Standing};
pub use rating::{Duel, Rating};
pub use referee::{Difference, Play, Trap};
pub use sampled_diff::{Dispute, DisputedMove, SampledDiff};
pub use sampling::{MOST_SAMPLED, MatchTime, Sampler, check_size, sample};
pub use sequential::SequentialMatch;
pub use stand_in::stand_in;
pub use tournament::Tournament;
