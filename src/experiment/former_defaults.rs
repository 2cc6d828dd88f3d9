//! A study that began in an earlier release goes on with that release's defaults.

use toml::{Table, Value, toml};

use crate::formats::config::Document;
use crate::run::saved;
use crate::settings::Entry;
use crate::train::RunSettings;

/// Every run that was made with today's defaults has this key in its config, and no earlier one has.
const NEWEST_KEY: &str = "judging";

/// The values that each key of such a run once had by default, and may not have today.
fn former_defaults(run: &RunSettings) -> Table {
    let mut defaults = toml! {
        rivals = [["forks", "mcts:1000"], ["forks", "mcts:200"], ["mcts:1000", "mcts:10000"]]
        eval_games = [10, 40, 500]
    };
    defaults.extend(match run.values().get("inputs").and_then(Value::as_str) {
        Some("lines") if run.simulations().is_some() => toml! { inputs = ["lines"] },
        Some("patterns") => toml! {
            learning_rate = [0.008]
            half_life = [1000]
            updates = [0.6]
            simulations = [100]
            optimiser = ["adam"]
            blocks = [0]
            max_pooling = [false]
            threat_search = [true]
        },
        Some("threats") if run.simulations().is_some() => toml! {
            hidden = [[128, 128]]
            half_life = [5000]
            updates = [2.0]
            simulations = [150]
            random_opening = [12]
            sampled_moves = [3]
            value_weight = [1.0]
            value_trust = [8.0]
        },
        _ => Table::new(),
    });
    if run.init.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("zero")) {
        defaults.extend(of_built_in_models());
    }
    defaults
}

/// A run takes over the settings of its `init` model. These are those of that release's built-in models
/// for gomoku and Connect Four.
fn of_built_in_models() -> Table {
    toml! {
        learning_rate = [0.002, 0.003, 0.008]
        half_life = [1000, 4000, 20000]
        hidden = [[64, 64], [256, 128]]
        updates = [0.6, 1.5, 2.0]
        replay = [1000000, 2000000]
        simulations = [50, 150, 160]
        lambda = [0.85, 0.9, 1.0]
    }
}

/// The settings of a run that were defaults when its config was written. `None` for a run of this release.
pub fn of(config: &Document) -> Option<Vec<Entry>> {
    if config.entries().ok()?.iter().any(|entry| entry.key == NEWEST_KEY) {
        return None;
    }
    let run = saved::settings(config).ok()?;
    let entry = |(key, defaults): (String, Value)| {
        let value = run.values().get(&key)?.clone();
        let was_a_default = defaults.as_array()?.contains(&value);
        was_a_default.then(|| Entry { key, value, origin: config.name.clone() })
    };
    Some(former_defaults(&run).into_iter().filter_map(entry).collect())
}
