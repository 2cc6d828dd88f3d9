//! The page of a comparison: its ranking, its cross table and a game of each pair.

use itertools::Itertools;
use serde_json::{Value, json};

use super::replays::titled_replays;
use super::{LEAGUE, render, script};
use crate::error::Result;
use crate::formats::logs::sample::SampledGame;
use crate::game::{BySeat, Mark};
use crate::judge::compare::{Comparison, Match};
use crate::report::cross_table::{CrossTable, ranking_table, ranking_title};
use crate::report::glossary;
use crate::report::text::{percent, row, shortened_apart, signed};
use crate::wording::counted;

/// The letters of a name that head a column.
const LONGEST_HEADING: usize = 16;

/// `remarks` are about players that were left out or went wrong.
pub fn of_league(
    comparison: &Comparison,
    games: &[SampledGame],
    remarks: &[String],
) -> Result<String> {
    let Comparison { board, matches, ranking, .. } = comparison;
    let cross_table = match ranking.is_empty() {
        true => CrossTable::new(matches),
        false => {
            CrossTable::among(ranking.iter().map(|own| own.player.as_str()).collect(), matches)
        }
    };
    let players = &cross_table.players;
    let row = |(x, heading): (&&str, String)| {
        let tiles: Value = players.iter().map(|o| cross_table.find(x, o).map(tile)).collect();
        json!({ "name": x, "heading": heading, "tiles": tiles })
    };
    let rows =
        players.iter().zip(shortened_apart(players.iter().copied(), LONGEST_HEADING)).map(row);
    let titled = games.iter().filter_map(|one| {
        let BySeat([x, o]) = &one.names;
        Some((results(cross_table.find(x, o)?), one))
    });
    let terms = glossary::notes(&format!("score {}", players.join(" ")));
    let page = json!({
        "title": format!("{} on {board}", counted(players.len(), "player")),
        "verdict": verdict(comparison).as_slice(),
        "notes": row![board.rule_in_words(), ..terms.into_iter().map(str::to_owned)],
        "method": ranking_title(comparison),
        "ranking": ranking_table(comparison),
        "rows": Value::from_iter(rows),
        "remarks": remarks,
        "script": (!games.is_empty()).then(|| script(LEAGUE, &titled_replays(*board, titled))),
    });
    render("league.html", &page)
}

fn tile(pair: &Match) -> Value {
    let text = signed(pair.x_score(), 2) + if pair.exact { "" } else { "~" };
    json!({ "text": text, "shade": (pair.x_score() * 4.0).round() as i8 })
}

fn results(pair: &Match) -> String {
    let [wins, draws, losses] = pair.chances.all().map(percent);
    let games = pair.sampling.as_ref().map_or("all games, exactly".to_owned(), |sampling| {
        counted(sampling.games, "sampled game")
    });
    format!(
        "As X against {}, {} wins {wins}, draws {draws} and loses {losses} of {games}.",
        pair.o, pair.x
    )
}

/// Who is first, and how its games end.
fn verdict(Comparison { matches, ranking, .. }: &Comparison) -> Option<String> {
    let leaders = ranking.iter().filter(|own| own.place == 1).map(|own| &own.player).collect_vec();
    let (last, others) = leaders.split_last()?;
    let results = results_against_others(matches, leaders[0]);
    if others.is_empty() {
        return Some(format!("{last} comes first. Against the others it {results}."));
    }
    let is_exact = matches.iter().all(|pair| pair.exact);
    let doubt = if is_exact { "" } else { ", as far as these games can tell" };
    Some(format!(
        "{} and {last} share the first place{doubt}. Against the others {} {results}.",
        others.iter().join(", "),
        leaders[0]
    ))
}

fn results_against_others(matches: &[Match], player: &str) -> String {
    let own = matches.iter().filter(|pair| pair.x != pair.o).filter_map(|pair| {
        let seat =
            Mark::BOTH.into_iter().find(|&seat| BySeat([&pair.x, &pair.o])[seat] == player)?;
        Some([pair.chances.wins(seat), pair.chances.draws, pair.chances.wins(seat.other())])
    });
    let own = own.collect_vec();
    let mean =
        |result: usize| own.iter().map(|shares| shares[result]).sum::<f64>() / own.len() as f64;
    let [wins, draws, losses] = [0, 1, 2].map(mean).map(percent);
    format!("wins {wins}, draws {draws} and loses {losses}")
}
