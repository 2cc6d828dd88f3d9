//! The Smart Game Format. Only the main line of each game is read, and Black is X.

use std::str::Chars;

use super::logged_game::{BY_THE_RECORD, normalised};
use super::record::Record;
use super::rules::stated_rule;
use crate::game::{Board, Mark, Outcome};
use crate::wording::excerpt;

const UNKNOWN_ENCODING: &str = "a text in it runs on into what follows; save the file as UTF-8";

pub fn begins(line: &str) -> bool {
    line.trim()
        .strip_prefix('(')
        .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(';'))
}

/// Takes the next game off the front of the text. A parser that builds whole trees could not say on which
/// line a game starts, nor read a large collection one game at a time.
pub fn next(text: &mut &str) -> Option<Result<Record, String>> {
    let mut letters = text.split_once('(')?.1.chars();
    let mut record = Record::default();
    let mut refusal = None;
    let mut depth = 1;
    // The main line ends at the game's first `)`.
    let mut is_main_line = true;
    let mut key = String::new();
    let mut key_is_whole = false;
    while depth > 0
        && let Some(letter) = letters.next()
    {
        key_is_whole |= !letter.is_ascii_alphabetic();
        match letter {
            '(' => depth += 1,
            ')' => {
                depth -= 1;
                is_main_line = false;
            }
            '[' => {
                let value = property_value(&mut letters);
                if has_run_on(&value) {
                    record.flaw = Some(UNKNOWN_ENCODING.to_owned());
                }
                if is_main_line && refusal.is_none() {
                    refusal = note_property(&mut record, &short_name(&key), value.trim()).err();
                }
            }
            _ if letter.is_ascii_alphabetic() => {
                if std::mem::take(&mut key_is_whole) {
                    key.clear();
                }
                key.push(letter);
            }
            _ => {}
        }
    }
    if is_main_line {
        record.flaw = Some("the file ends in the middle of it".to_owned());
    }
    *text = letters.as_str();
    Some(refusal.map_or(Ok(record), Err))
}

/// The text up to the next `]` that no backslash escapes.
fn property_value(letters: &mut Chars<'_>) -> String {
    let mut value = String::new();
    while let Some(letter) = letters.next().filter(|&letter| letter != ']') {
        value.extend(if letter == '\\' { letters.next() } else { Some(letter) });
    }
    value
}

/// In some encodings a letter's second byte is a backslash. If the file was taken for another, that
/// escapes the `]` after it, and the value runs on to the end of the next property.
fn has_run_on(value: &str) -> bool {
    let Some((before, after)) = value.rsplit_once(']') else { return false };
    before.ends_with(|letter: char| !letter.is_ascii()) && after.contains('[')
}

/// Early versions spell a name out, as in `PlayerBlack`, and only its capitals count.
fn short_name(key: &str) -> String {
    match key.to_uppercase().as_str() {
        "BLACK" => "B".to_owned(),
        "WHITE" => "W".to_owned(),
        "SIZE" => "SZ".to_owned(),
        short if short.len() <= 2 => short.to_owned(),
        _ => key.matches(char::is_uppercase).collect(),
    }
}

fn note_property(record: &mut Record, key: &str, value: &str) -> Result<(), String> {
    let shown = excerpt(value);
    let seat = if key.ends_with('B') { Mark::X } else { Mark::O };
    match (key, value.to_lowercase().as_bytes()) {
        ("GM", b"1") | ("RU", b"japanese" | b"chinese" | b"korean" | b"aga" | b"nz" | b"goe") => {
            record.says_go = true
        }
        ("GM", number) if number != b"4" => {
            return Err(format!("it records another game, GM[{shown}]; gomoku is GM[4]"));
        }
        ("RU", _) if let Ok(board) = value.parse::<Board>() => {
            record.rule = Some(board.rule());
            record.k = Some(board.k());
        }
        ("RU", _) => record.rule = stated_rule(value)?,
        ("SZ", _) => {
            let (width, height) = value.split_once(':').unwrap_or((value, value));
            let size = width.trim().parse().ok().zip(height.trim().parse().ok());
            record.size = Some(size.ok_or(format!("SZ[{shown}] is no size"))?.into());
        }
        ("PB" | "PW", _) => record.names[seat] = normalised(value),
        ("RE", result) => (record.claimed, record.declared) = stated(result).unzip(),
        ("B" | "W", &[column, row]) => {
            record.moves.push((seat, [column, row].map(|letter| letter.wrapping_sub(b'a').into())))
        }
        ("B" | "W", _) => record.flaw = Some(format!("{key}[{shown}] is no move")),
        ("AB" | "AW" | "AE", _) => {
            record.flaw = Some("it sets stones up instead of playing them".to_owned())
        }
        _ => {}
    }
    Ok(())
}

fn stated(result: &[u8]) -> Option<(Outcome, &'static str)> {
    let (winner, reason) = match result {
        [b'b', b'+', reason @ ..] => (Mark::X, reason),
        [b'w', b'+', reason @ ..] => (Mark::O, reason),
        b"0" | b"draw" => return Some((Outcome::Draw, BY_THE_RECORD)),
        _ => return None,
    };
    let how = match reason.first() {
        Some(b'r') => "by resignation",
        Some(b't') => "on time",
        Some(b'f') => "by forfeit",
        _ => BY_THE_RECORD,
    };
    Some((Outcome::Win(winner), how))
}
