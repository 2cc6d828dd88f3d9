//! What is measured of a learner during its run: a [`MetricsMeter`] makes each [`Evaluation`].

mod evaluation;
mod measure;
mod milestone;
mod proven_share;
mod returns;
mod rows;

pub use evaluation::{Evaluation, Metric, Reward, Score, curve};
pub use measure::MetricsMeter;
pub use milestone::{FLAWLESS, MILESTONES, Milestone, milestones};
pub use proven_share::POSITIONS;
pub use returns::Returns;
pub use rows::{MetricsTable, column_of};
