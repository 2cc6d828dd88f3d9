//! The player whose loss is sought: asking it, remembering its answers, and keeping to the budget.

use std::time::Duration;

use rustc_hash::FxHashMap;
use web_time::Instant;

use crate::error::{Error, Result};
use crate::game::{Cell, CellSet, Mark, Position};
use crate::judge::tabular_policy::{OPENING, OPENING_REPEATS};
use crate::player::Player;
use crate::progress::{self, Bar};
use crate::random::Rng;
use crate::solve::prover::key::{Key, key};
use crate::stop::Stop;
use crate::wording::{count, excerpt};

/// With so many positions in mind, a seat takes about 600 MB.
const MOST_NOTES: usize = 14_000_000;

/// A program's answers are asked for again at the end, or once there are so many.
const MOST_UNCONFIRMED: usize = 1_000_000;

/// Where a script rolls dice, the moves of so many answers are followed.
const SAMPLES: usize = 12;

/// What a question to a script takes beside the script's own work.
const COST_OF_ASKING: Duration = Duration::from_micros(100);

/// When a hunt gives up, and the seed of its dice. A limit on positions alone makes it repeatable.
#[derive(Clone, Copy)]
pub struct HuntLimits<'a> {
    pub time: Duration,
    /// For each seat.
    pub positions: u64,
    pub seed: u64,
    pub stop: &'a Stop,
}

impl<'a> HuntLimits<'a> {
    pub fn time(time: Duration, seed: u64, stop: &'a Stop) -> Self {
        Self { time, positions: u64::MAX, seed, stop }
    }

    pub fn positions(positions: u64, seed: u64) -> Self {
        Self { time: Duration::MAX, positions, seed, stop: Stop::never() }
    }

    /// A script's time as the positions that it can answer in it, so that a busy machine gives it
    /// the same verdict.
    fn for_player(self, player: &Player) -> Self {
        let Some(watched) = player.watched() else { return self };
        let affordable = self.time.div_duration_f64(watched.pace + COST_OF_ASKING).ceil() as u64;
        Self { time: Duration::MAX, positions: self.positions.min(affordable), ..self }
    }
}

/// Why a search was cut short.
pub enum Halt {
    /// The player loses this game, whose moves are in reverse.
    Lost(Vec<Cell>),
    /// The player fails to win some game.
    Held,
    TurnIsOver,
    BudgetIsSpent,
    Failed(Error),
}

/// What is known of a position in which the player is to move.
#[derive(Clone, Copy, Default)]
pub struct Note {
    /// Its move, if it has just one.
    answer: Option<Cell>,
    /// See [`CounterexampleSearch`](super::search::CounterexampleSearch).
    pub cleared: u8,
    free: u16,
}

pub struct Target<'a> {
    pub seat: Mark,
    pub limits: HuntLimits<'a>,
    /// How often the player has been asked.
    pub asked: u64,
    pub has_wavered: bool,
    player: &'a Player,
    started: Instant,
    notes: FxHashMap<Key, Note>,
    /// The answers of a program that it has given only once.
    unconfirmed: Vec<(Position, CellSet)>,
    bar: Box<dyn Bar>,
}

impl<'a> Target<'a> {
    pub fn new(player: &'a Player, seat: Mark, limits: HuntLimits<'a>) -> Self {
        let bar = progress::bar(format!("Following {} as {seat}", excerpt(&player.name)), None);
        Self {
            seat,
            limits: limits.for_player(player),
            asked: 0,
            has_wavered: false,
            player,
            started: Instant::now(),
            notes: FxHashMap::default(),
            unconfirmed: Vec::new(),
            bar,
        }
    }

    pub fn check_budget(&self) -> Result<(), Halt> {
        self.limits.stop.check().map_err(Halt::Failed)?;
        let is_spent =
            self.asked >= self.limits.positions || self.started.elapsed() >= self.limits.time;
        if is_spent { Err(Halt::BudgetIsSpent) } else { Ok(()) }
    }

    pub fn show(&self, safe_for: u8) {
        let seconds = self.started.elapsed().as_secs();
        let asked = count(self.asked);
        self.bar.set_message(format!(
            "{seconds} s, {asked} positions, no loss within {safe_for} moves"
        ));
    }

    pub fn recall(&self, position: &Position) -> Note {
        self.notes.get(&key(position.key())).copied().unwrap_or_default()
    }

    pub fn remember(&mut self, position: &Position, moves: CellSet, cleared: u8) {
        if self.notes.len() >= MOST_NOTES {
            self.forget_the_endings();
        }
        let answer = moves.first().filter(|_| moves.len() == 1);
        let free = position.free().len() as u16;
        self.notes.insert(key(position.key()), Note { answer, cleared, free });
    }

    /// The later half of the positions are the cheapest to work out again.
    fn forget_the_endings(&mut self) {
        let mut free: Vec<u16> = self.notes.values().map(|note| note.free).collect();
        let median = *free.select_nth_unstable(MOST_NOTES / 2).1;
        self.notes = self.notes.drain().filter(|(_, note)| note.free > median).collect();
    }

    /// Every move that the player may make. A program that gives none has lost.
    pub fn moves(&mut self, position: &Position, note: Note) -> Result<CellSet, Halt> {
        if let Some(cell) = note.answer {
            return Ok(cell.into());
        }
        self.check_budget()?;
        self.asked += 1;
        let mut moves = self.ask(position)?;
        if self.player.watched().is_some_and(|watched| watched.rolls_dice(position)) {
            self.has_wavered = true;
            for _ in 1..SAMPLES {
                self.asked += 1;
                moves = moves | self.ask(position)?;
            }
        } else if self.player.is_program() {
            self.unconfirmed.push((*position, moves));
        }
        if self.unconfirmed.len() >= MOST_UNCONFIRMED {
            self.confirm(true).map_err(Halt::Failed)?;
        }
        Ok(moves)
    }

    /// Asks a program again, backwards, about every position that the verdict rests on. For a
    /// proof, one whose dice we cannot see is asked about its openings many times.
    pub fn confirm(&mut self, is_proof: bool) -> Result<()> {
        let answers = std::mem::take(&mut self.unconfirmed);
        let repeats = if is_proof && self.player.watched().is_none() { OPENING_REPEATS } else { 0 };
        let openings = (0..repeats).flat_map(|_| answers.iter().take(OPENING));
        for (position, moves) in answers.iter().rev().chain(openings) {
            match self.ask(position) {
                Ok(again) if again == *moves => {}
                Err(Halt::Failed(error)) => return Err(error),
                _ => {
                    self.has_wavered = true;
                    break;
                }
            }
        }
        Ok(())
    }

    fn ask(&self, position: &Position) -> Result<CellSet, Halt> {
        // A program has a timeout of its own, which tells a slow one from one that hangs.
        let left = if self.player.is_program() {
            Duration::MAX
        } else {
            self.limits.time.saturating_sub(self.started.elapsed())
        };
        let stop = self.limits.stop.or_after(left);
        match self.player.ask(position, &stop, &mut Rng::new(self.limits.seed)) {
            Err(Error::Stopped) if !self.limits.stop.is_requested() => Err(Halt::BudgetIsSpent),
            Err(Error::Failed(_)) if self.player.is_program() => Err(Halt::Lost(Vec::new())),
            answer => answer.map(|moves| moves.cells()).map_err(Halt::Failed),
        }
    }
}
