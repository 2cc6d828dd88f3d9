//! The command line that repeats a run.

use itertools::Itertools;
use toml::{Table, Value};

use super::RunSettings;
use crate::wording::shell_word;

/// The keys that are written out even at their defaults, because they say what the run is.
const ALWAYS_NAMED: [&str; 4] = ["board", "learner", "games", "seed"];

/// A setting's flag, without its dashes. The flag for a list of players names one of them.
pub fn long_name(key: &str) -> String {
    match key {
        "opponents" => "opponent".to_owned(),
        "rivals" => "rival".to_owned(),
        _ => key.replace('_', "-"),
    }
}

/// A command for this system's shell, with as few flags as will do.
pub fn repeating(settings: &RunSettings) -> String {
    let flags: Option<Vec<_>> =
        needed(settings).iter().map(|(key, value)| flags(key, value)).collect();
    flags.map_or_else(by_config, |flags| format!("noughts train {}", flags.join(" ")))
}

/// The same, unless it would show others a path or a program's arguments.
pub fn for_sharing(settings: &RunSettings) -> String {
    if settings.shared_values() == *settings.values() { repeating(settings) } else { by_config() }
}

fn by_config() -> String {
    format!("noughts train {}", flag("config", "config.toml").unwrap_or_default())
}

/// The settings that the others do not imply. Defaults depend on each other, so each is tried.
fn needed(settings: &RunSettings) -> Table {
    let mut kept = settings.values().clone();
    // A model to start from brings defaults of its own.
    let inherited = settings.init.iter().flat_map(|_| settings.learner.declarations());
    let fixed = inherited.map(|declaration| declaration.key).chain(ALWAYS_NAMED).collect_vec();
    for key in settings.values().keys().filter(|key| !fixed.contains(&key.as_str())) {
        let mut fewer = kept.clone();
        fewer.retain(|other, _| other != key);
        if RunSettings::new(&fewer).is_ok_and(|implied| implied.values() == settings.values()) {
            kept = fewer;
        }
    }
    kept
}

/// `None` for what no shell can be given safely.
fn flags(key: &str, value: &Value) -> Option<String> {
    match value {
        Value::Array(items) if items.is_empty() => flag(key, "none"),
        Value::Array(items) if items[0].is_str() => {
            Some(items.iter().map(|item| flags(key, item)).collect::<Option<Vec<_>>>()?.join(" "))
        }
        Value::Array(numbers) => flag(key, &numbers.iter().join(",")),
        Value::String(text) => flag(key, text),
        other => flag(key, &other.to_string()),
    }
}

fn flag(key: &str, text: &str) -> Option<String> {
    let word = shell_word(text)?;
    let gap = if text.starts_with('-') { '=' } else { ' ' };
    Some(format!("--{}{gap}{word}", long_name(key)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_from_the_defaults_becomes_a_flag() {
        let usual = "--board 3x3 --learner mlp --games 40000 --seed 1";
        let quote = if cfg!(windows) { "\"" } else { "'" };
        for (config, flags) in [
            ("", usual.to_owned()),
            ("svg = false\nlog = 'all'", usual.to_owned()),
            ("log = 5\nhidden = [8, 4]", format!("{usual} --log 5 --hidden '8,4'")),
            (
                "rivals = ['-a b=forks', 'expert']",
                format!("{usual} --rival='-a b=forks' --rival expert"),
            ),
            ("rivals = []", format!("{usual} --rival none")),
        ] {
            let settings = RunSettings::new(&config.parse().unwrap()).unwrap();
            let expected = format!("noughts train {flags}").replace('\'', quote);
            assert_eq!(repeating(&settings), expected);
        }
    }
}
