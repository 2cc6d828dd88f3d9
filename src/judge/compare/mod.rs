//! Players beside each other.

pub mod diff;
pub mod distil;
pub mod matches;
pub mod matchup;
pub mod rating;
pub mod sampling;
pub mod tournament;
