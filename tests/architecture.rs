//! What each part of the crate may use, checked on its source.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// Each part uses only those before it.
const PARTS: &[&str] = &[
    "wording",
    "error",
    "parallel",
    "progress",
    "random",
    "stop",
    "game",
    "settings",
    "nn",
    "search",
    "player",
    "network",
    "learn",
    "model",
    "solve",
    "stats",
    "judge",
    "report",
    "records",
    "disk",
    "program",
    "formats",
    "spec",
    "play",
    "train",
    "lab",
    "plot",
    "page",
    "run",
    "experiment",
    "export",
    "cli",
];

/// The parts that need an operating system. The others are the core.
const SYSTEM: &[&str] =
    &["disk", "program", "formats", "plot", "page", "run", "experiment", "export", "cli"];

/// All that a learner or a search may use. It leaves out the judge, the rule players, their names
/// and the crate's root, which reaches them all.
const FAIR_FOR_LEARNING: &[&str] = &[
    "parallel",
    "wording",
    "error",
    "random",
    "stop",
    "game",
    "settings",
    "network",
    "nn",
    "search",
    "learn",
    "player::Policy",
    "player::Moves",
    "player::Reason",
    "player::Engine",
];

struct Source {
    file: PathBuf,
    /// The module's path from the crate's root.
    module: Vec<String>,
    /// Without the unit tests.
    code: String,
}

fn sources(folder: &Path) -> Vec<Source> {
    let read = |file: PathBuf| {
        if file.is_dir() {
            return sources(&file);
        } else if file.extension().is_none_or(|ending| ending != "rs") {
            return Vec::new();
        }
        let names = file.with_extension("");
        let module = names.iter().skip(1).map(|name| name.to_str().unwrap().to_owned());
        let text = std::fs::read_to_string(&file).unwrap();
        let text = text.replace("pub mod tests {", "mod tests {");
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        vec![Source { module: module.filter(|name| name != "mod").collect(), code, file }]
    };
    folder.read_dir().unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

fn parts() -> impl Iterator<Item = Source> {
    let is_a_part = |source: &Source| {
        !["lib", "main", "testing", "tests"].contains(&&**source.module.last().unwrap())
    };
    sources(Path::new("src")).into_iter().filter(is_a_part)
}

/// Every path into this crate that some code names, from the crate's root and with braces undone.
fn paths(code: &str, module: &[String]) -> Vec<String> {
    let from_the_root = |path: Vec<String>| {
        let up = path.iter().take_while(|name| *name == "super").count();
        match path.first()?.as_str() {
            "crate" => Some(path[1..].join("::")),
            "super" => Some([&module[..module.len() - up], &path[up..]].concat().join("::")),
            _ => None,
        }
    };
    all_paths(code).into_iter().filter_map(from_the_root).collect()
}

fn all_paths(code: &str) -> Vec<Vec<String>> {
    let code = code.replace("pub(crate)", "").replace("pub(super)", "");
    let mut paths = Vec::new();
    find_paths(code.parse().unwrap(), &[], &mut paths);
    paths
}

/// Adds each run of names joined by `::` to `paths`. The tokens stand in the braces of `prefix`.
fn find_paths(tokens: TokenStream, prefix: &[String], paths: &mut Vec<Vec<String>>) {
    let mut tokens = tokens.into_iter().peekable();
    let mut path = prefix.to_vec();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => find_paths(group.stream(), &path, paths),
            TokenTree::Ident(name) => {
                path.push(name.to_string());
                let mut colon = || tokens.next_if(|next| next.to_string() == ":").is_some();
                if colon() && colon() {
                    continue;
                }
                paths.push(path);
            }
            _ => paths
                .extend((path.len() > prefix.len() || token.to_string() == "*").then_some(path)),
        }
        path = prefix.to_vec();
    }
}

fn is_within(path: &str, allowed: &[&str]) -> bool {
    allowed.iter().any(|start| path == *start || path.starts_with(&format!("{start}::")))
}

#[test]
fn each_part_uses_only_those_before_it() {
    for Source { file, module, code } in parts() {
        let place = PARTS.iter().position(|part| *part == module[0]).expect("a part is not listed");
        for path in paths(&code, &module) {
            assert!(is_within(&path, &PARTS[..=place]), "{file:?} uses crate::{path}");
        }
    }
}

/// These compile for WebAssembly, and only fail once they are called.
#[test]
fn the_core_asks_nothing_of_the_system() {
    let is_core = |source: &Source| {
        !SYSTEM.contains(&&*source.module[0]) && source.module != ["spec", "system"]
    };
    for Source { file, code, .. } in parts().filter(is_core) {
        for path in all_paths(&code).iter().map(|path| path.join("::")) {
            let system = [
                "std::fs",
                "std::thread",
                "std::process",
                "std::env",
                "std::time::Instant",
                "std::time::SystemTime",
            ];
            assert!(!is_within(&path, &system), "{file:?} uses {path}");
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes = HashMap::new();
    for Source { file, code, .. } in parts() {
        for line in code.lines() {
            let line = line.trim_start_matches("pub(crate) ").trim_start_matches("pub ");
            let Some(("struct" | "enum" | "trait" | "type", rest)) = line.split_once(' ') else {
                continue;
            };
            let name = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            // Each command has its own arguments, and each learner its hyperparameters.
            if let Some(other) = homes.insert(name.to_owned(), file.clone())
                && !["Arguments", "Hyperparameters", "Preset"].contains(&name)
            {
                panic!("{name} is in both {file:?} and {other:?}");
            }
        }
    }
    assert!(homes.contains_key("Position"));
}

#[test]
fn learning_cannot_reach_the_judge_or_the_rule_players() {
    let learning: Vec<_> = parts()
        .filter(|source| ["learn", "network", "search"].contains(&&*source.module[0]))
        .collect();
    assert!(learning.iter().any(|source| source.module.len() > 2), "subfolders are read too");
    for Source { file, module, code } in learning {
        for path in paths(&code, &module) {
            assert!(is_within(&path, FAIR_FOR_LEARNING), "{file:?} uses crate::{path}");
        }
        let may_see_threats = module[0] == "search" || module == ["network", "inputs"];
        assert!(may_see_threats || !sees_threats(&code), "{file:?} looks for threats");
    }
}

/// Whether some code uses `game/threats.rs`, whose names are read from that file. Only a search
/// may, and the inputs that `inputs = "threats"` gives a network.
fn sees_threats(code: &str) -> bool {
    let own = std::fs::read_to_string("src/game/threats.rs").unwrap();
    let of_position = own.split("impl Position {").nth(1).unwrap().split("\n}").next().unwrap();
    let methods: Vec<_> =
        of_position.split(" fn ").skip(1).filter_map(|rest| rest.split('(').next()).collect();
    let is_a_use = |path: &Vec<String>| match &path[..] {
        // That is only the name of the setting.
        [.., owner, last] if last == "Threats" => owner != "Inputs",
        _ => path.iter().any(|name| name == "Threats" || methods.contains(&name.as_str())),
    };
    all_paths(code).iter().any(is_a_use)
}

#[test]
fn every_way_to_see_a_threat_is_seen() {
    for code in ["Threats::of(position).gaps", "position.safe_moves()", "Position::forks(at, me)"] {
        assert!(sees_threats(code), "{code}");
    }
    assert!(!sees_threats("inputs == Inputs::Threats"));
}

#[test]
fn every_way_to_reach_the_judge_is_seen() {
    for code in [
        r#"fn peek() { crate::policy("perfect", board); }"#,
        "use crate::{game::Board, judge::Solver};",
        "use crate::player::{Moves, RulePolicy};",
        "use super::super::super::judge;",
        "use crate::*;",
        "use crate as root;",
        r#"fn peek(solver: crate::judge::Solver) {}"#,
        r#"fn peek() { println!("{}", crate::solve(&position)); }"#,
    ] {
        let paths = paths(code, &["learn", "zero", "trainer"].map(str::to_owned));
        assert!(paths.iter().any(|path| !is_within(path, FAIR_FOR_LEARNING)), "{code}: {paths:?}");
    }
}

#[test]
fn only_the_command_line_speaks_of_flags() {
    for Source { file, code, .. } in parts().filter(|source| source.module[0] != "cli") {
        // A run's config.toml starts with the command that repeats it.
        for line in code.lines().filter(|line| !line.contains("# A noughts run.")) {
            let names_a_flag =
                line.split(" --").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
            assert!(!names_a_flag, "{file:?}: {line}");
        }
    }
}
