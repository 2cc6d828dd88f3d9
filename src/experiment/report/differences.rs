//! The settings in which a board's arms differ, and those among them that blur a comparison of algorithms.

use itertools::Itertools;
use toml::Value;

use super::arm::ArmRecord;
use crate::report::blocks::Block;
use crate::report::text::{TextTable, row, table};
use crate::wording::{count, listed};

/// A table or a list names this many arms at most. Each run's `config.toml` has all its settings.
const MOST_ARMS: usize = 40;
const MOST_NAMED: usize = 6;

/// Something besides its update rule that can make one learner look better than another.
struct Confounder {
    name: &'static str,
    /// What an arm has of it, in words.
    of: fn(&ArmRecord) -> String,
}

const CONFOUNDERS: [Confounder; 5] = [
    Confounder { name: "inputs", of: inputs },
    Confounder { name: "symmetry", of: symmetry },
    Confounder { name: "search in training", of: search },
    Confounder { name: "training opponents", of: |arm| setting(arm, "opponents") },
    Confounder { name: "training games", of: |arm| count(arm.games) },
];

/// A table sees no more than a network that is shown the cells.
fn inputs(arm: &ArmRecord) -> String {
    match arm.settings.get("inputs").and_then(Value::as_str) {
        None | Some("cells") => "the position alone".to_owned(),
        Some(inputs) => inputs.to_owned(),
    }
}

/// A pattern network has no such setting, since it cannot tell mirror images apart.
fn symmetry(arm: &ArmRecord) -> String {
    let is_on = arm.settings.get("symmetry").and_then(Value::as_bool).unwrap_or(true);
    if is_on && arm.board.symmetries().len() > 1 { "on" } else { "off" }.to_owned()
}

fn search(arm: &ArmRecord) -> String {
    let simulations = arm.settings.get("simulations");
    simulations.map_or("none".to_owned(), |number| format!("{number} simulations a move"))
}

fn setting(arm: &ArmRecord, key: &str) -> String {
    arm.settings.get(key).map_or("–".to_owned(), plain)
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(values) if values.is_empty() => "none".to_owned(),
        Value::Array(values) => values.iter().map(plain).join(", "),
        other => other.to_string(),
    }
}

/// Those in which two arms with different learners differ.
fn confounders(arms: &[&ArmRecord]) -> Vec<&'static Confounder> {
    let has_several_learners = !arms.iter().map(|arm| arm.learner.name).all_equal();
    let varies = |one: &&Confounder| !arms.iter().map(|arm| (one.of)(arm)).all_equal();
    CONFOUNDERS.iter().filter(|_| has_several_learners).filter(varies).collect()
}

/// A sentence on what the learners of a board differ in besides their algorithm, if anything.
pub fn caveat(arms: &[&ArmRecord]) -> Option<String> {
    let names = confounders(arms).iter().map(|confounder| confounder.name).collect_vec();
    (!names.is_empty()).then(|| {
        format!(
            "Besides their algorithm, the arms differ in {}. So a gap between two learners may come \
             from that.",
            listed(names)
        )
    })
}

/// `arms` are those of one board, each once.
pub fn blocks(arms: &[&ArmRecord]) -> Vec<Block> {
    let [first, _, ..] = arms else { return Vec::new() };
    let heading = Block::Heading(format!("How the arms on {} differ", first.board));
    let keys = arms.iter().flat_map(|arm| arm.settings.keys()).map(String::as_str).unique();
    let differs = |key: &&str| !arms.iter().map(|arm| arm.settings.get(*key)).all_equal();
    let keys = keys.filter(differs).collect_vec();
    if keys.is_empty() {
        return vec![heading, Block::Text("They have the same settings.".to_owned())];
    }

    let mut blocks = vec![heading];
    if let Some(caveat) = caveat(arms) {
        let item = |one: &Confounder| (one.name.to_owned(), groups(arms, one));
        let fix = "Compare arms that are alike in these, or add an arm that changes one of them.";
        blocks.push(Block::Text(format!("{caveat} {fix}")));
        blocks.push(Block::List(confounders(arms).into_iter().map(item).collect()));
    }
    let lacks_one = |arm: &&ArmRecord| keys.iter().any(|key| !arm.settings.contains_key(*key));
    let dash =
        if arms.iter().any(lacks_one) { " A dash is a setting that the arm lacks." } else { "" };
    let introduction = "These are all the settings in which they differ, defaults included.";
    blocks.push(Block::Text(format!("{introduction}{dash}")));
    blocks.push(Block::Table(settings_table(arms, &keys)));
    blocks
}

/// Such as "off for a and b; on for c".
fn groups(arms: &[&ArmRecord], confounder: &Confounder) -> String {
    let group = |value: String| {
        let members = arms.iter().filter(|arm| (confounder.of)(arm) == value);
        let mut names = members.map(|arm| arm.short_name.clone()).collect_vec();
        if names.len() > MOST_NAMED {
            let others = format!("{} others", count(names.len() - (MOST_NAMED - 1)));
            names.splice(MOST_NAMED - 1.., [others]);
        }
        format!("{value} for {}", listed(names))
    };
    arms.iter().map(|arm| (confounder.of)(arm)).unique().take(MOST_ARMS).map(group).join("; ")
}

/// Whichever are more, the arms or the keys, go down the side.
fn settings_table(arms: &[&ArmRecord], keys: &[&str]) -> TextTable {
    if arms.len() <= keys.len() {
        let header = row!["setting", ..arms.iter().map(|arm| arm.short_name.clone())];
        let row = |key: &&str| row![key, ..arms.iter().map(|arm| setting(arm, key))];
        return table(&header, keys.iter().map(row), 1);
    }
    let header = row!["arm", ..keys.iter().map(|&key| key.to_owned())];
    let row = |arm: &&ArmRecord| row![arm.short_name, ..keys.iter().map(|key| setting(arm, key))];
    let hidden = arms.len().saturating_sub(MOST_ARMS);
    let more = (hidden > 0).then(|| vec![format!("and {} more, in summary.csv", count(hidden))]);
    table(&header, arms.iter().take(MOST_ARMS).map(row).chain(more), 1)
}
