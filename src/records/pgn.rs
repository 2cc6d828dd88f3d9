//! Chess's PGN as gomoku sites such as PlayOK use it: lines of `[Tag "value"]`, and then the moves.

use super::logged_game::{BY_THE_RECORD, normalised};
use super::record::Record;
use super::rules::stated_rule;
use crate::game::move_list::move_words;
use crate::game::{BySeat, Mark, Outcome, Rule};
use crate::wording::excerpt;

/// These stand among the moves where a player chooses a colour.
const SWAPS: [&str; 3] = ["white", "black", "--"];

/// PlayOK's `GameType` is a kind and a size. In this kind, six in a row do not win.
const PLAYOK_GOMOKU: &str = "61";

pub fn begins(line: &str) -> bool {
    tag(line).is_some()
}

pub fn next(text: &mut &str) -> Option<Result<Record, String>> {
    let mut tags = Vec::new();
    let mut moves = String::new();
    for line in text.split_inclusive('\n') {
        match tag(line) {
            Some(_) if !moves.trim().is_empty() => break,
            Some((name, _)) if tags.iter().any(|(earlier, _)| *earlier == name) => break,
            Some(tag) => tags.push(tag),
            None if line.starts_with(['#', '%']) => {}
            None => moves += line,
        }
        *text = &text[line.len()..];
    }
    (!tags.is_empty()).then(|| record(&tags, &moves))
}

/// A tag's name in lowercase, and its value.
fn tag(line: &str) -> Option<(String, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    (!name.is_empty() && name.chars().all(char::is_alphanumeric))
        .then(|| (name.to_lowercase(), value))
}

fn record(tags: &[(String, &str)], moves: &str) -> Result<Record, String> {
    let mut record = Record::default();
    for (name, value) in tags {
        match name.as_str() {
            "black" => record.names[Mark::X] = normalised(value),
            "white" => record.names[Mark::O] = normalised(value),
            "rule" | "rules" | "variant" => record.rule = stated_rule(value)?,
            "size" | "boardsize" => record.size = Some(size(value)?),
            "gametype" => {
                let (kind, side) = value.split_once(',').unwrap_or((value, ""));
                record.rule = record.rule.or((kind == PLAYOK_GOMOKU).then_some(Rule::Exact));
                record.size = record.size.or(size(side).ok());
            }
            "result" => {
                record.claimed = match *value {
                    "1-0" => Some(Outcome::Win(Mark::X)),
                    "0-1" => Some(Outcome::Win(Mark::O)),
                    "1/2-1/2" => Some(Outcome::Draw),
                    _ => None,
                }
            }
            _ => {}
        }
    }
    record.declared = record.claimed.map(|_| BY_THE_RECORD);

    let uncommented: String =
        moves.split(['{', '}']).step_by(2).collect::<Vec<_>>().join(" ").to_lowercase();
    if uncommented.split_whitespace().any(|word| SWAPS.contains(&word)) {
        // The tags tell of the players, and no longer of the colours.
        record.names = BySeat::default();
        record.claimed = record.claimed.filter(|&claimed| claimed == Outcome::Draw);
    }
    record.add_named(move_words(&uncommented).into_iter().filter(|word| !SWAPS.contains(word)));
    Ok(record)
}

fn size(side: &str) -> Result<[usize; 2], String> {
    side.parse().map(|side| [side; 2]).map_err(|_| format!("`{}` is no size", excerpt(side)))
}
