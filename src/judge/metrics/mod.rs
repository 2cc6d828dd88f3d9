//! What is measured of a learner during its run.

pub mod evaluation;
pub mod measure;
pub mod proven_share;
pub mod rows;
