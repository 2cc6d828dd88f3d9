//! The settings that a learner has gained since its first release, and what older files mean by leaving
//! them out.

use toml::{Table, Value, toml};

/// Each with the value that gives what the learner did before it had that setting. Some depend on the
/// `recorded` settings.
pub fn former_values(recorded: &Table) -> Table {
    let inputs = recorded.get("inputs").and_then(Value::as_str);
    let searches_a_graph = matches!(inputs, Some("patterns" | "threats"));
    let c_puct = if searches_a_graph { 1.1 } else { 1.5 };
    toml! {
        optimiser = "adam"
        blocks = 0
        max_pooling = false
        threat_search = true
        c_puct = c_puct
        value_weight = 1.0
    }
}

/// What a model file has `recorded`, and the former value of each setting that it leaves out.
pub fn with_former_values(recorded: &Table) -> Table {
    let mut complete = former_values(recorded);
    complete.extend(recorded.clone());
    complete
}
