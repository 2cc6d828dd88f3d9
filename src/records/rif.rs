//! The XML of the Renju International Federation's database. A `<game>` names its players and its
//! rule by number, gives Black's score in `bresult`, and has its moves in a `<move>`.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use super::logged_game::{BY_THE_RECORD, normalised};
use super::record::Record;
use crate::game::{BySeat, Mark, Outcome, Rule};

/// The rules up to this number are ways to open a game of renju, but for those of standard gomoku.
const LAST_KNOWN_RULE: u32 = 29;
const GOMOKU_RULES: [u32; 4] = [7, 11, 15, 28];

/// Each name by its id.
pub type Players = FxHashMap<String, String>;

pub fn begins(line: &str) -> bool {
    ["<?xml", "<database", "<games", "<game "]
        .iter()
        .any(|start| line.trim_start().starts_with(start))
}

pub fn players(text: &str) -> Players {
    let mut reader = Reader::from_str(text);
    let events =
        std::iter::from_fn(|| reader.read_event().ok().filter(|event| *event != Event::Eof));
    let player = |event| match event {
        Event::Start(tag) | Event::Empty(tag) if is_called(&tag, "player") => {
            let name = [attribute(&tag, "name"), attribute(&tag, "surname")].join(" ");
            Some((attribute(&tag, "id"), normalised(name.trim())))
        }
        _ => None,
    };
    events.filter_map(player).collect()
}

pub fn next(text: &mut &str, players: &Players) -> Option<Result<Record, String>> {
    let whole = std::mem::take(text);
    let mut reader = Reader::from_str(whole);
    // Each game is read from where the last ended, inside elements that were opened before.
    reader.config_mut().allow_unmatched_ends = true;
    let mut record: Option<Record> = None;
    let mut is_in_moves = false;
    loop {
        let offset = reader.buffer_position() as usize;
        match (reader.read_event(), &mut record) {
            (Err(error), _) => return Some(Err(format!("its XML is broken: {error}"))),
            (Ok(Event::Eof), None) => return None,
            (Ok(Event::Eof), Some(_)) => {
                return Some(Err("the file ends in the middle of a game".to_owned()));
            }
            (Ok(Event::Start(tag)), None) if is_called(&tag, "game") => {
                record = Some(Record { offset, ..heading(&tag, players) });
            }
            (Ok(Event::Start(tag)), Some(_)) => is_in_moves = is_called(&tag, "move"),
            (Ok(Event::Text(moves)), Some(record)) if is_in_moves => {
                record.add_named(moves.split_whitespace())
            }
            (Ok(Event::End(tag)), Some(_)) if tag.name().as_ref() == "game" => {
                *text = &whole[reader.buffer_position() as usize..];
                return record.map(Ok);
            }
            (Ok(Event::End(_)), _) => is_in_moves = false,
            _ => {}
        }
    }
}

fn heading(game: &BytesStart<'_>, players: &Players) -> Record {
    let name = |colour| {
        let id = attribute(game, colour);
        players.get(&id).cloned().unwrap_or(id)
    };
    let claimed = match attribute(game, "bresult").as_str() {
        "1" => Some(Outcome::Win(Mark::X)),
        "0.5" => Some(Outcome::Draw),
        "0" => Some(Outcome::Win(Mark::O)),
        _ => None,
    };
    let rule =
        attribute(game, "rule").parse().ok().filter(|rule| (1..=LAST_KNOWN_RULE).contains(rule));
    Record {
        size: Some([15, 15]),
        rule: rule.map(|rule| if GOMOKU_RULES.contains(&rule) { Rule::Exact } else { Rule::Renju }),
        names: BySeat(["black", "white"].map(name)),
        claimed,
        declared: claimed.map(|_| BY_THE_RECORD),
        ..Record::default()
    }
}

fn is_called(tag: &BytesStart<'_>, name: &str) -> bool {
    tag.name().as_ref() == name
}

/// Empty if it is missing.
fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let attribute = tag.try_get_attribute(name).ok().flatten();
    let value =
        attribute.and_then(|own| Some(quick_xml::escape::unescape(&own.value).ok()?.into_owned()));
    value.unwrap_or_default()
}
