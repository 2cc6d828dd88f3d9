//! What is measured of a learner during its run: a [`MetricsMeter`] makes each [`Evaluation`].

mod allowance;
mod evaluation;
mod measure;
mod milestone;
mod position_sample;
mod returns;
mod rivals;
mod rows;
mod timeline;

pub use allowance::{JudgingPlan, Occasion, Thoroughness, WORK_OF_A_NETWORK, WORK_OF_A_TABLE};
pub use evaluation::{Evaluation, Metric, Reward, Score, curve};
pub use measure::{Examinee, MetricsMeter};
pub use milestone::{FLAWLESS, MILESTONES, Milestone, milestones};
pub use position_sample::PROVEN_POSITIONS;
pub use returns::Returns;
pub use rows::{MetricsTable, column_of};
pub use timeline::Timeline;
