//! Kaggle's episodes of ConnectX and tic-tac-toe. Each step has an entry for both agents, and the
//! first of them holds the board. The moves are read from the boards, since an idle agent's action is 0.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::logged_game::{BY_THE_RECORD, normalised};
use super::record::Record;
use crate::game::{Mark, Outcome, Rule};
use crate::wording::excerpt;

#[derive(Deserialize)]
struct KaggleEpisode {
    name: String,
    configuration: Configuration,
    #[serde(default)]
    info: Info,
    steps: Vec<[Agent; 2]>,
}

#[derive(Deserialize)]
struct Configuration {
    columns: Option<usize>,
    rows: Option<usize>,
    inarow: Option<usize>,
}

#[derive(Default, Deserialize)]
struct Info {
    #[serde(default, rename = "TeamNames")]
    teams: Vec<String>,
}

#[derive(Deserialize)]
struct Agent {
    observation: Observation,
    /// `None` after an error, a timeout or an illegal move.
    reward: Option<f64>,
    status: String,
}

#[derive(Deserialize)]
struct Observation {
    /// From the top left: 0 is free, 1 is the first agent's and 2 the second's.
    #[serde(default)]
    board: Vec<u8>,
}

/// Whether this line, in a file with this `start`, is worth reading on from.
pub fn may_begin(line: &str, start: &str) -> bool {
    line.starts_with('{')
        && ["\"configuration\"", "\"observation\""].iter().any(|key| start.contains(key))
}

/// One with a fault in it is still an episode, and no table.
pub fn is_episode(text: &str) -> bool {
    let mut documents = serde_json::Deserializer::from_str(text).into_iter();
    let keys: Option<HashMap<String, IgnoredAny>> = documents.next().and_then(Result::ok);
    keys.is_some_and(|keys| keys.contains_key("configuration") && keys.contains_key("steps"))
}

pub fn next(text: &mut &str) -> Option<Result<Record, String>> {
    let mut episodes = serde_json::Deserializer::from_str(text).into_iter::<KaggleEpisode>();
    let episode = episodes.next()?;
    *text = if episode.is_ok() { &text[episodes.byte_offset()..] } else { "" };
    Some(episode.map_err(|error| format!("its episode cannot be read: {error}")).and_then(record))
}

fn record(
    KaggleEpisode { name, configuration, info, steps }: KaggleEpisode,
) -> Result<Record, String> {
    let Configuration { columns, rows, inarow } = configuration;
    let ([width, height, k], rule) = match name.as_str() {
        "connectx" => {
            ([columns.unwrap_or(7), rows.unwrap_or(6), inarow.unwrap_or(4)], Rule::Gravity)
        }
        "tictactoe" => ([3, 3, 3], Rule::Freestyle),
        _ => {
            return Err(format!(
                "it is an episode of `{}`, which is no game of k in a row",
                excerpt(&name)
            ));
        }
    };
    let mut record =
        Record { size: Some([width, height]), k: Some(k), rule: Some(rule), ..Record::default() };
    record.names.0.iter_mut().zip(&info.teams).for_each(|(name, team)| *name = normalised(team));

    let boards = steps.iter().map(|[first, _]| &first.observation.board);
    for ((before, after), step) in boards.tuple_windows().zip(1..) {
        let changed =
            before.iter().zip(after).positions(|(before, after)| before != after).collect_vec();
        match changed[..] {
            [] if Some(after.len()) == width.checked_mul(height) => {}
            [index] if width > 0 => {
                let mark = if after[index] == 1 { Mark::X } else { Mark::O };
                record.moves.push((mark, [index % width, index / width]));
            }
            _ => {
                record.flaw = Some(format!("the board of step {step} does not follow by one move"))
            }
        }
    }
    if let Some([first, second]) =
        steps.last().filter(|last| last.iter().all(|agent| agent.status != "ACTIVE"))
    {
        let has_failed = first.reward.is_none() || second.reward.is_none();
        record.declared = Some(if has_failed { "by forfeit" } else { BY_THE_RECORD });
        record.claimed = first.reward.partial_cmp(&second.reward).map(|order| match order {
            std::cmp::Ordering::Greater => Outcome::Win(Mark::X),
            std::cmp::Ordering::Equal => Outcome::Draw,
            std::cmp::Ordering::Less => Outcome::Win(Mark::O),
        });
    }
    Ok(record)
}
