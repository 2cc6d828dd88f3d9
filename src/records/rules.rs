//! What records call the rules of gomoku.

use crate::game::Rule;
use crate::wording::excerpt;

/// The rule that a name or one of Gomocup's numbers stands for. `None` if the name means nothing to us.
pub fn rule_named(name: &str) -> Option<Result<Rule, String>> {
    const NAMES: [(Rule, &[&str]); 3] = [
        // Renju's tournaments differ only in how a game is opened.
        (
            Rule::Renju,
            &["renju", "rif", "yamaguchi", "taraguchi", "tarannikov", "soosyrv", "sakata"],
        ),
        (Rule::Exact, &["standard", "exact"]),
        (Rule::Freestyle, &["free", "fastgame", "gomoku"]),
    ];
    let lowered = name.to_lowercase();
    if lowered == "8" || lowered.contains("caro") {
        return Some(Err(lacking("caro")));
    }
    let whole = Rule::ALL.into_iter().find(|rule| rule.name() == lowered);
    let part = NAMES.iter().find(|(_, words)| words.iter().any(|word| lowered.contains(word)));
    whole
        .or(part.map(|&(rule, _)| rule))
        .or_else(|| Rule::from_gomocup(lowered.parse().ok()?))
        .map(Ok)
}

/// Refuses a rule that we lack, under which the same moves could have another winner.
pub fn stated_rule(name: &str) -> Result<Option<Rule>, String> {
    match rule_named(name) {
        None if !name.is_empty() => Err(lacking(&format!("`{}`", excerpt(name)))),
        known => known.transpose(),
    }
}

fn lacking(rule: &str) -> String {
    format!(
        "its rule is {rule}, and noughts knows gomoku only as freestyle, exactly five and renju"
    )
}
