//! The totals of a game log: results and mistakes, by player and by opening.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::game::Critique;
use crate::game::{Board, BySeat, Cell, Game, Mark, Outcome};
use crate::judge::mistake::MistakeKind;
use crate::search::Stop;
use crate::solve::prover::Prover;
use crate::solve::solver::Solver;

/// Names beyond this many share one row, so that a log of any length fits in the same memory.
const MOST_PLAYERS: usize = 1000;
const MOST_LISTED: usize = 100;
/// On a board that cannot be solved, only so many games wait for the prover.
const MOST_SEARCHED: usize = 10_000;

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
    pub openings: Vec<FirstMove>,
    /// The legal games, from the first on, in which more than missed wins and blocks was looked for.
    pub searched_games: u64,
    /// The moves of which it is not known whether they kept the value.
    pub unproven_moves: u64,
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
pub struct FirstMove {
    pub cell: Cell,
    #[serde(flatten)]
    pub results: Results,
}

/// A summary in the making.
pub struct LogSummariser {
    solver: Option<Solver>,
    summary: LogSummary,
    openings: BTreeMap<Cell, Results>,
    players: BySeat<BTreeMap<String, SeatRecord>>,
    /// Games for the prover, with their openers and names.
    waiting: Vec<(Vec<Cell>, Mark, BySeat<String>)>,
}

impl LogSummariser {
    pub fn new(board: Board) -> Self {
        let solver = Solver::if_possible(board);
        let kinds = MistakeKind::ALL
            .into_iter()
            .chain(MistakeKind::UNPROVEN.into_iter().filter(|_| solver.is_none()));
        let summary = LogSummary {
            board,
            results: Results::default(),
            opened_by_o: 0,
            invalid: 0,
            invalid_games: Vec::new(),
            mistakes: kinds.map(|kind| (kind, 0)).collect(),
            searched_games: 0,
            unproven_moves: 0,
            players: Vec::new(),
            openings: Vec::new(),
        };
        Self {
            solver,
            summary,
            openings: BTreeMap::new(),
            players: BySeat::default(),
            waiting: Vec::new(),
        }
    }

    /// `game` has the opener as X, and `names` are by the log's own marks.
    pub fn add(&mut self, game: &Game, opener: Mark, names: &BySeat<String>) {
        let (moves, outcome) = (game.moves(), game.outcome().map(|end| end.opened_by(opener)));
        self.summary.opened_by_o += u64::from(opener == Mark::O);
        self.summary.results.add(outcome);
        if let Some(&cell) = moves.first() {
            self.openings.entry(cell).or_default().add(outcome);
        }
        for seat in Mark::BOTH {
            let record = self.record(seat, names);
            record.results.add(outcome);
            record.moves += (moves.len() as u64 + u64::from(seat == opener)) / 2;
        }
        match self.solver {
            Some(solver) => {
                self.summary.searched_games += 1;
                self.count(Critique::exact(&solver, moves), opener, names);
            }
            None if self.waiting.len() < MOST_SEARCHED => {
                self.waiting.push((moves.to_vec(), opener, names.clone()))
            }
            None => self.count(Critique::plain(self.summary.board, moves), opener, names),
        }
    }

    fn record(&mut self, seat: Mark, names: &BySeat<String>) -> &mut SeatRecord {
        let records = &mut self.players[seat];
        let has_room = records.len() < MOST_PLAYERS || records.contains_key(&names[seat]);
        let name = if has_room { &names[seat] } else { "(all others)" };
        if !records.contains_key(name) {
            let mistakes = self.summary.mistakes.keys().map(|&kind| (kind, 0)).collect();
            let record = SeatRecord {
                player: name.to_owned(),
                seat,
                moves: 0,
                mistakes,
                results: Results::default(),
            };
            records.insert(name.to_owned(), record);
        }
        records.get_mut(name).expect("it has just been added")
    }

    fn count(&mut self, critique: Critique, opener: Mark, names: &BySeat<String>) {
        self.summary.unproven_moves += critique.unproven_moves as u64;
        for mistake in critique.mistakes {
            *self
                .record(mistake.seat.opened_by(opener), names)
                .mistakes
                .entry(mistake.kind)
                .or_default() += 1;
            *self.summary.mistakes.entry(mistake.kind).or_default() += 1;
        }
    }

    /// Gives each waiting game a glance, and then a closer look, for as long as the time lasts.
    fn search(&mut self, time: Duration) {
        let (board, waiting) = (self.summary.board, std::mem::take(&mut self.waiting));
        let mut critiques: Vec<Option<Critique>> = waiting.iter().map(|_| None).collect();
        let look = |prover: &mut Prover<'_>| {
            for (critique, (moves, ..)) in critiques.iter_mut().zip(&waiting) {
                if !prover.is_out_of_time() && !critique.as_ref().is_some_and(Critique::is_complete)
                {
                    *critique = Some(Critique::by(prover, board, moves));
                }
            }
            critiques.iter().flatten().all(Critique::is_complete)
        };
        Prover::glancing(&Stop::new()).deepen(time, look, |&is_complete| is_complete);
        for (critique, (moves, opener, names)) in critiques.into_iter().zip(waiting) {
            self.summary.searched_games += u64::from(critique.is_some());
            self.count(critique.unwrap_or_else(|| Critique::plain(board, &moves)), opener, &names);
        }
    }

    pub fn add_invalid(&mut self, line: u64, reason: String) {
        self.summary.results.games += 1;
        self.summary.invalid += 1;
        if self.summary.invalid_games.len() < MOST_LISTED {
            self.summary.invalid_games.push(InvalidGame { line, reason });
        }
    }

    /// Proofs may take this `time`.
    pub fn finish(mut self, time: Duration) -> LogSummary {
        self.search(time);
        let records = self.players.0.into_iter().flat_map(BTreeMap::into_values);
        LogSummary {
            players: records.sorted_by(|a, b| a.player.cmp(&b.player)).collect(),
            openings: self
                .openings
                .into_iter()
                .map(|(cell, results)| FirstMove { cell, results })
                .collect(),
            ..self.summary
        }
    }
}
