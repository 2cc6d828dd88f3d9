//! Can a player be beaten, and how? The answer is [`exact`] for a policy on a small board, comes from
//! [`holdout`] games for a program that rolls its own dice, and else from a search for a
//! [`counterexample`]. An [`Auditor`] chooses among them.

mod counterexample;
mod exact;
mod holdout;
mod report;

pub use counterexample::{Hunt, HuntLimits, SeatHunt, Verdict, hunt};
pub use exact::{
    Audit, Example, Mistakes, SeatAudit, Soundness, audit, audit_table, optimal_share,
};
pub use holdout::Intervals;
pub use report::{
    AuditReport, Auditor, Class, DEFAULT_BUDGET, ExactReport, ExactScore, HuntReport, usual_rivals,
};
