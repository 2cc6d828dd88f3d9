//! What a player does, for a reader who knows only its name.

use std::path::Path;

use super::{Level, exists, limits, split_label};
use crate::model::built_in;
use crate::player::RulePolicy;

/// What to say after the player's label.
pub fn describe(name: &str) -> String {
    let name = split_label(name).1.trim().to_lowercase();
    let (prefix, rest) = name.split_once(':').unwrap_or((&name, ""));
    let named = RulePolicy::named().find(|(known, _)| *known == name).map(|(_, rules)| rules);
    if let Some(rules) =
        named.or_else(|| RulePolicy::parse(rest).ok().filter(|_| prefix == "rules"))
    {
        return rules.in_words();
    }
    let (source, search) = limits::split(&name);
    let is_a_path = exists(Path::new(source));
    let is_built_in = !built_in::boards_of(source).is_empty();
    match prefix {
        _ if let Some(level) = Level::named(&name).filter(|_| !is_a_path) => level.about(),
        _ if is_built_in && search.is_some() => {
            "is a built-in trained model that searches before it moves"
        }
        _ if is_built_in => "is a built-in trained model",
        "perfect" => "plays any move that keeps the game's value",
        "mcts" | "mcts-sharp" => "searches by playing random games from each position",
        "minimax" => "looks a few moves ahead, and then counts open lines",
        "cmd" | "gomocup" | "python" => "is an outside program",
        _ if search.is_some() => "is a trained model that searches before it moves",
        _ => "is a trained model, a table or a rule card",
    }
    .to_owned()
}
