//! Victory by continuous threats (VCT): a win by fours, and by threes that threaten a
//! [win by fours](super::vcf).
//!
//! A network overlooks many of these, since each threat looks wasted until the last. The search is
//! depth first, with iterative deepening. It tries every defence, so whatever it claims is true.

mod order;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub use search::{ThreatReport, ThreatResult, Vct};
