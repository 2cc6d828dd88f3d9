//! The totals of a game log: results and mistakes, by player and by opening.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::GameReview;
use super::game::Critique;
use super::game::RecordedGame;
use crate::error::Result;
use crate::game::Ending;
use crate::game::{Board, BySeat, Cell, Mark, Outcome};
use crate::judge::mistake::MistakeKind;
use crate::solve::Oracle;
use crate::stop::Stop;

/// Names beyond this many share one row, so that a log of any length fits in the same memory.
const MOST_PLAYERS: usize = 1000;
const MOST_LISTED: usize = 100;
/// On a board that cannot be solved, only so many games wait for the prover.
const MOST_SEARCHED: usize = 10_000;

#[derive(Default, Serialize)]
pub struct LogSummary {
    pub board: Board,
    /// Its `games` include the invalid ones.
    #[serde(flatten)]
    pub results: Results,
    pub opened_by_o: u64,
    /// The games that a record decides before their end, as by a resignation.
    pub declared: u64,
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
    /// Whether any of it is the log of a run, whose learner explores.
    pub training: bool,
    /// The game, if there is just one.
    pub game: Option<GameReview>,
}

pub type ByKind = BTreeMap<MistakeKind, u64>;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Results {
    pub games: u64,
    pub x_wins: u64,
    pub draws: u64,
    pub o_wins: u64,
    pub unfinished: u64,
    /// Decided, by a record that does not tell for whom.
    pub winner_unknown: u64,
}

impl Results {
    fn add(&mut self, ending: Ending) {
        self.games += 1;
        *match ending.outcome() {
            Some(Outcome::Win(Mark::X)) => &mut self.x_wins,
            Some(Outcome::Draw) => &mut self.draws,
            Some(Outcome::Win(Mark::O)) => &mut self.o_wins,
            None if ending == Ending::Unfinished => &mut self.unfinished,
            None => &mut self.winner_unknown,
        } += 1;
    }
}

#[derive(Serialize)]
pub struct InvalidGame {
    pub file: String,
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
    oracle: Oracle<'static>,
    summary: LogSummary,
    openings: BTreeMap<Cell, Results>,
    players: BySeat<BTreeMap<String, SeatRecord>>,
    /// Games for the prover.
    waiting: Vec<RecordedGame>,
    /// With its line.
    first: Option<(RecordedGame, u64)>,
}

impl LogSummariser {
    pub fn new(board: Board) -> Self {
        let oracle = Oracle::for_board(board, Stop::never());
        let mut mistakes: ByKind = MistakeKind::all(board).iter().map(|&kind| (kind, 0)).collect();
        if let Oracle::Prover(_) = oracle {
            mistakes.extend(MistakeKind::UNPROVEN.map(|kind| (kind, 0)));
        }
        let summary = LogSummary { board, mistakes, ..LogSummary::default() };
        Self {
            oracle,
            summary,
            openings: BTreeMap::new(),
            players: BySeat::default(),
            waiting: Vec::new(),
            first: None,
        }
    }

    pub fn add(&mut self, recorded: RecordedGame, line: u64) {
        self.first.get_or_insert_with(|| (recorded.clone(), line));
        let RecordedGame { ref game, opener, ref names, ending, .. } = recorded;
        let moves = game.moves();
        self.summary.declared += u64::from(matches!(ending, Ending::Declared { .. }));
        self.summary.opened_by_o += u64::from(opener == Mark::O);
        self.summary.results.add(ending);
        if let Some(&cell) = moves.first() {
            self.openings.entry(cell).or_default().add(ending);
        }
        for seat in Mark::BOTH {
            let record = self.record(seat, names);
            record.results.add(ending);
            record.moves += game.moves_by(seat.opened_by(opener)) as u64;
        }
        if let Oracle::Solver(_) = self.oracle {
            self.summary.searched_games += 1;
            let critique = Critique::by(&mut self.oracle, game);
            self.count(critique, opener, names);
        } else if self.waiting.len() < MOST_SEARCHED {
            self.waiting.push(recorded);
        } else {
            self.count(Critique::plain(game), opener, names);
        }
    }

    fn record(&mut self, seat: Mark, names: &BySeat<String>) -> &mut SeatRecord {
        let records = &mut self.players[seat];
        let has_room = records.len() < MOST_PLAYERS || records.contains_key(&names[seat]);
        let name = if has_room { &names[seat] } else { "(all others)" };
        if !records.contains_key(name) {
            let mistakes = self.summary.mistakes.keys().map(|&kind| (kind, 0)).collect();
            let player = name.to_owned();
            let results = Results::default();
            records
                .insert(player.clone(), SeatRecord { player, seat, moves: 0, mistakes, results });
        }
        records.get_mut(name).expect("it has just been added")
    }

    fn count(&mut self, critique: Critique, opener: Mark, names: &BySeat<String>) {
        self.summary.unproven_moves += critique.unproven_moves as u64;
        for mistake in critique.mistakes {
            let record = self.record(mistake.seat.opened_by(opener), names);
            *record.mistakes.entry(mistake.kind).or_default() += 1;
            *self.summary.mistakes.entry(mistake.kind).or_default() += 1;
        }
    }

    /// Gives each waiting game a glance, and then a closer look, for as long as the time lasts.
    fn search(&mut self, time: Duration) {
        let waiting = std::mem::take(&mut self.waiting);
        let mut critiques: Vec<Option<Critique>> = waiting.iter().map(|_| None).collect();
        let look = |oracle: &mut Oracle<'_>| {
            for (critique, RecordedGame { game, .. }) in critiques.iter_mut().zip(&waiting) {
                let is_settled = critique.as_ref().is_some_and(Critique::is_complete);
                if !is_settled && !oracle.is_out_of_time() {
                    *critique = Some(Critique::by(oracle, game));
                }
            }
            critiques.iter().flatten().all(Critique::is_complete)
        };
        self.oracle.deepen(time, look, |&is_complete| is_complete);
        for (critique, RecordedGame { game, opener, names, .. }) in
            critiques.into_iter().zip(waiting)
        {
            self.summary.searched_games += u64::from(critique.is_some());
            self.count(critique.unwrap_or_else(|| Critique::plain(&game)), opener, &names);
        }
    }

    pub fn add_invalid(&mut self, invalid: InvalidGame) {
        self.summary.results.games += 1;
        self.summary.invalid += 1;
        if self.summary.invalid_games.len() < MOST_LISTED {
            self.summary.invalid_games.push(invalid);
        }
    }

    /// Reviews a game in full. Its proofs serve the totals too.
    fn review(&mut self, recorded: RecordedGame, line: u64, time: Duration) -> Result<()> {
        let review = GameReview::of(recorded, line, time, Stop::never())?;
        if let Some(RecordedGame { names, .. }) = self.waiting.pop() {
            let critique = Critique {
                mistakes: review.mistakes.clone(),
                unproven_moves: review.unproven_moves,
            };
            self.summary.searched_games += 1;
            self.count(critique, Mark::X, &names);
        }
        self.summary.game = Some(review);
        Ok(())
    }

    /// Proofs may take this `time`.
    pub fn finish(mut self, time: Duration) -> Result<LogSummary> {
        match self.first.take().filter(|_| self.summary.results.games == 1) {
            Some((only, line)) => self.review(only, line, time)?,
            None => self.search(time),
        }
        let records = self.players.0.into_iter().flat_map(BTreeMap::into_values);
        let players = records.sorted_by(|a, b| a.player.cmp(&b.player)).collect();
        let openings = self.openings.into_iter().map(|(cell, results)| FirstMove { cell, results });
        Ok(LogSummary { players, openings: openings.collect(), ..self.summary })
    }
}
