//! The totals of a game log: results and mistakes, by player and by opening.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::text::{count, percent, table};
use crate::error::excerpt;
use crate::game::{Board, BySeat, Cell, Mark, Outcome};
use crate::judge::MistakeKind;
use crate::judge::review::Mistake;

/// Names beyond this many share one row, so that a log of any length fits in the same memory.
const MOST_PLAYERS: usize = 1000;
const MOST_LISTED: usize = 100;

#[derive(Clone, Copy, Default, Serialize)]
struct Results {
    games: u64,
    x_wins: u64,
    draws: u64,
    o_wins: u64,
    unfinished: u64,
}

impl Results {
    fn add(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        *match outcome {
            Some(Outcome::Win(Mark::X)) => &mut self.x_wins,
            Some(Outcome::Draw) => &mut self.draws,
            Some(Outcome::Win(Mark::O)) => &mut self.o_wins,
            None => &mut self.unfinished,
        } += 1;
    }

    fn cells(&self) -> impl Iterator<Item = String> {
        [self.games, self.x_wins, self.draws, self.o_wins, self.unfinished].into_iter().map(count)
    }
}

/// One player's games in one seat.
#[derive(Default)]
struct Record {
    results: Results,
    moves: u64,
    mistakes: [u64; MistakeKind::ALL.len()],
}

#[derive(Default)]
pub struct LogSummary {
    results: Results,
    openings: BTreeMap<Cell, Results>,
    players: BySeat<BTreeMap<String, Record>>,
    invalid: u64,
    /// The first illegal games: line and reason.
    listed: Vec<(u64, String)>,
}

impl LogSummary {
    pub fn add(
        &mut self,
        names: &BySeat<String>,
        moves: &[Cell],
        outcome: Option<Outcome>,
        mistakes: impl Iterator<Item = Mistake>,
    ) {
        self.results.add(outcome);
        if let Some(&cell) = moves.first() {
            self.openings.entry(cell).or_default().add(outcome);
        }
        let [as_x, as_o] = &mut self.players.0;
        let mut records = BySeat([record(as_x, &names[Mark::X]), record(as_o, &names[Mark::O])]);
        for seat in Mark::BOTH {
            records[seat].results.add(outcome);
            records[seat].moves += (moves.len() as u64 + u64::from(seat == Mark::X)) / 2;
        }
        mistakes.for_each(|mistake| {
            records[mistake.position.turn()].mistakes[mistake.kind as usize] += 1
        });
    }

    pub fn add_invalid(&mut self, line: u64, reason: String) {
        self.invalid += 1;
        if self.listed.len() < MOST_LISTED {
            self.listed.push((line, reason));
        }
    }

    pub fn is_mostly_invalid(&self) -> bool {
        self.invalid > self.results.games
    }

    fn records(&self) -> Vec<(&str, Mark, &Record)> {
        let in_seat = |seat: Mark| {
            self.players[seat].iter().map(move |(name, record)| (name.as_str(), seat, record))
        };
        let mut records: Vec<_> = Mark::BOTH.into_iter().flat_map(in_seat).collect();
        records.sort_by_key(|&(name, ..)| name);
        records
    }

    fn mistakes(&self) -> [u64; MistakeKind::ALL.len()] {
        std::array::from_fn(|kind| {
            self.records().iter().map(|(.., record)| record.mistakes[kind]).sum()
        })
    }

    /// `kinds` are the kinds of mistake that were looked for.
    pub fn text(&self, board: Board, kinds: &[MistakeKind]) -> String {
        let Results { games, x_wins, draws, o_wins, unfinished } = self.results;
        let share = |number: u64| {
            format!("{} ({})", count(number), percent(number as f64 / games.max(1) as f64))
        };
        let mut text = format!(
            "{} legal games on {board}: X won {}, {} were drawn, O won {}.\n{} \
             unfinished, {} illegal.",
            count(games),
            share(x_wins),
            share(draws),
            share(o_wins),
            count(unfinished),
            count(self.invalid)
        );
        if games == 0 {
            return text;
        }
        let results = ["games", "X wins", "draws", "O wins", "unfinished"];
        let records = self.records();
        let who = |name: &str, seat: Mark| {
            [if name.is_empty() { "(unnamed)".to_owned() } else { excerpt(name) }, seat.to_string()]
        };
        let rows = records.iter().map(|&(name, seat, record)| {
            let Results { games, x_wins, draws, o_wins, unfinished } = record.results;
            let wins = BySeat([x_wins, o_wins]);
            who(name, seat)
                .into_iter()
                .chain([games, wins[seat], draws, wins[seat.other()], unfinished].map(count))
                .collect()
        });
        text += &format!(
            "\n\nBy player\n{}",
            table(&["player", "as", "games", "wins", "draws", "losses", "unfinished"], rows, 2)
        );
        let rows = self.openings.iter().map(|(&cell, found)| {
            std::iter::once(board.cell_name(cell)).chain(found.cells()).collect()
        });
        text += &format!(
            "\n\nBy opening\n{}",
            table(&[&["first move"], &results[..]].concat(), rows, 1)
        );

        let row = |who: [String; 2], moves: u64, mistakes: &[u64]| -> Vec<String> {
            who.into_iter()
                .chain([count(moves)])
                .chain(kinds.iter().map(|&kind| count(mistakes[kind as usize])))
                .collect()
        };
        let total = row(
            ["all".to_owned(), String::new()],
            records.iter().map(|(.., record)| record.moves).sum(),
            &self.mistakes(),
        );
        let rows = records
            .iter()
            .map(|&(name, seat, record)| row(who(name, seat), record.moves, &record.mistakes))
            .chain([total]);
        let header: Vec<String> = ["player", "as", "moves"]
            .map(str::to_owned)
            .into_iter()
            .chain(kinds.iter().map(|kind| kind.to_string().replace(' ', "\n")))
            .collect();
        let limit = if kinds.len() < MistakeKind::ALL.len() {
            " (the board is too large to find deeper ones)"
        } else {
            ""
        };
        text + &format!("\n\nMistakes{limit}\n{}", table(&header, rows, 2))
    }

    pub fn json(&self, board: Board, kinds: &[MistakeKind]) -> Value {
        let by_kind = |counts: &[u64]| -> BTreeMap<_, _> {
            kinds.iter().map(|&kind| (kind, counts[kind as usize])).collect()
        };
        let with = |mut head: Value, results: &Results| {
            head.as_object_mut().into_iter().for_each(|head| {
                head.extend(json!(results).as_object().cloned().unwrap_or_default())
            });
            head
        };
        let player = |&(name, seat, record): &(&str, Mark, &Record)| {
            with(
                json!({ "player": name, "seat": seat, "moves": record.moves, "mistakes": by_kind(&record.mistakes) }),
                &record.results,
            )
        };
        let mut summary = with(json!({ "board": board }), &self.results);
        summary["games"] = json!(self.results.games + self.invalid);
        summary["invalid"] = json!(self.invalid);
        summary["invalid_games"] = self
            .listed
            .iter()
            .map(|(line, reason)| json!({ "line": line, "reason": reason }))
            .collect();
        summary["mistakes"] = json!(by_kind(&self.mistakes()));
        summary["players"] = self.records().iter().map(player).collect();
        summary["openings"] = self
            .openings
            .iter()
            .map(|(cell, found)| with(json!({ "cell": cell }), found))
            .collect();
        summary
    }
}

fn record<'a>(records: &'a mut BTreeMap<String, Record>, name: &str) -> &'a mut Record {
    let has_room = records.len() < MOST_PLAYERS || records.contains_key(name);
    records.entry(if has_room { name } else { "(all others)" }.to_owned()).or_default()
}
