//! The totals of a game log: results and mistakes, by player and by opening.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::review::mistakes_in;
use super::{MistakeKind, Solver};
use crate::game::{Board, BySeat, Cell, Game, Mark, Outcome};

/// Names beyond this many share one row, so that a log of any length fits in the same memory.
const MOST_PLAYERS: usize = 1000;
const MOST_LISTED: usize = 100;

#[derive(Serialize)]
pub struct LogSummary {
    pub board: Board,
    /// Its `games` include the invalid ones.
    #[serde(flatten)]
    pub results: Results,
    pub opened_by_o: u64,
    pub invalid: u64,
    /// The first of them.
    pub invalid_games: Vec<InvalidGame>,
    /// Each kind that was looked for, with its count.
    pub mistakes: ByKind,
    pub players: Vec<SeatRecord>,
    pub openings: Vec<Opening>,
}

pub type ByKind = BTreeMap<MistakeKind, u64>;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Results {
    pub games: u64,
    pub x_wins: u64,
    pub draws: u64,
    pub o_wins: u64,
    pub unfinished: u64,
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
}

#[derive(Serialize)]
pub struct InvalidGame {
    pub line: u64,
    pub reason: String,
}

/// One player's games in one seat.
#[derive(Serialize)]
pub struct SeatRecord {
    pub player: String,
    pub seat: Mark,
    pub moves: u64,
    pub mistakes: ByKind,
    #[serde(flatten)]
    pub results: Results,
}

#[derive(Serialize)]
pub struct Opening {
    pub cell: Cell,
    #[serde(flatten)]
    pub results: Results,
}

/// A summary in the making.
pub struct Summariser {
    solver: Option<Solver>,
    summary: LogSummary,
    openings: BTreeMap<Cell, Results>,
    players: BySeat<BTreeMap<String, SeatRecord>>,
}

impl Summariser {
    pub fn new(board: Board) -> Self {
        let solver = Solver::if_possible(board);
        let kinds = if solver.is_some() { &MistakeKind::ALL[..] } else { &MistakeKind::PLAIN };
        let summary = LogSummary {
            board,
            results: Results::default(),
            opened_by_o: 0,
            invalid: 0,
            invalid_games: Vec::new(),
            mistakes: kinds.iter().map(|&kind| (kind, 0)).collect(),
            players: Vec::new(),
            openings: Vec::new(),
        };
        Self { solver, summary, openings: BTreeMap::new(), players: BySeat::default() }
    }

    /// `game` has the opener as X, and `names` are by the log's own marks.
    pub fn add(&mut self, game: &Game, opener: Mark, names: &BySeat<String>) {
        let (moves, outcome) = (game.moves(), game.outcome().map(|end| end.opened_by(opener)));
        self.summary.opened_by_o += u64::from(opener == Mark::O);
        self.summary.results.add(outcome);
        if let Some(&cell) = moves.first() {
            self.openings.entry(cell).or_default().add(outcome);
        }
        let ([as_x, as_o], kinds) = (&mut self.players.0, &self.summary.mistakes);
        let mut records = BySeat([(as_x, Mark::X), (as_o, Mark::O)].map(|(records, seat)| {
            let has_room = records.len() < MOST_PLAYERS || records.contains_key(&names[seat]);
            let name = if has_room { &names[seat] } else { "(all others)" };
            let record = records.entry(name.to_owned()).or_insert_with(|| {
                let mistakes = kinds.keys().map(|&kind| (kind, 0)).collect();
                SeatRecord {
                    player: name.to_owned(),
                    seat,
                    moves: 0,
                    mistakes,
                    results: Results::default(),
                }
            });
            record.results.add(outcome);
            record.moves += (moves.len() as u64 + u64::from(seat == opener)) / 2;
            record
        }));
        for mistake in mistakes_in(self.solver.as_ref(), self.summary.board, moves) {
            *records[mistake.seat.opened_by(opener)].mistakes.entry(mistake.kind).or_default() += 1;
            *self.summary.mistakes.entry(mistake.kind).or_default() += 1;
        }
    }

    pub fn add_invalid(&mut self, line: u64, reason: String) {
        self.summary.results.games += 1;
        self.summary.invalid += 1;
        if self.summary.invalid_games.len() < MOST_LISTED {
            self.summary.invalid_games.push(InvalidGame { line, reason });
        }
    }

    pub fn finish(self) -> LogSummary {
        let records = self.players.0.into_iter().flat_map(BTreeMap::into_values);
        LogSummary {
            players: records.sorted_by(|a, b| a.player.cmp(&b.player)).collect(),
            openings: self
                .openings
                .into_iter()
                .map(|(cell, results)| Opening { cell, results })
                .collect(),
            ..self.summary
        }
    }
}
