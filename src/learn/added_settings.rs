//! The settings that a learner has gained since its first release, and what older files mean by leaving
//! them out.

use std::sync::LazyLock;

use toml::{Table, toml};

/// Each with the value that gives what the learner did before it had that setting.
pub static FORMER_VALUES: LazyLock<Table> = LazyLock::new(|| {
    toml! {
        optimiser = "adam"
        blocks = 0
        max_pooling = false
        threat_search = true
    }
});

/// What a model file has `recorded`, and the former value of each setting that it leaves out.
pub fn with_former_values(recorded: &Table) -> Table {
    let mut complete = FORMER_VALUES.clone();
    complete.extend(recorded.clone());
    complete
}
