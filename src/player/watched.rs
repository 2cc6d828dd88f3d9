//! A [`Script`] as a player, watched for dice and for memory.
//!
//! An answer counts as certain only if no dice or clock went into it, and a second run of the
//! script, which has been asked other things, gives it too.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::time::Duration;

use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::script::{Question, Script, ScriptAnswers, ScriptRun, Submission};
use super::{Engine, Moves, Thought};
use crate::error::{Error, Result};
use crate::game::{Board, Game, Position};
use crate::parallel::lock;
use crate::random::{Rng, stream};
use crate::search::Query;
use crate::stop::Stop;

/// Before it is judged, fresh copies are asked about so many early positions, or about as many as
/// cost this much, but at least two.
const FRESH_COPIES: usize = 100;
const COST_OF_FRESH_COPIES: Duration = Duration::from_millis(500);
const EARLY_MOVES: usize = 9;

/// So many faults, and as many disagreements of the two runs, are put to a fresh copy too, lest
/// earlier questions caused them.
const MOST_CHECKED: usize = 2;

/// Where it rolls dice, up to so many answers are fetched at once, if they cost no more than this.
const BATCH: usize = 24;
const COST_OF_A_BATCH: Duration = Duration::from_millis(5);

/// Past so many positions, which is more than 4×4 has, it forgets them all and asks again.
const MOST_KNOWN: usize = 10_000_000;

pub struct Watched {
    state: Mutex<WatchedState>,
    /// The mean cost of an early move.
    pub pace: Duration,
}

struct WatchedState {
    script: Box<dyn Script>,
    known: FxHashMap<Position, Observed>,
    varies_by_run: bool,
    faults: usize,
    disagreements: usize,
}

/// What has been seen of the script in one position.
struct Observed {
    first: Moves,
    rolls_dice: bool,
    reads_clock: bool,
    /// Missing until the control run has been asked.
    cost: Option<Duration>,
    batches: u32,
    fetched_ahead: Vec<Moves>,
}

impl Watched {
    /// Refuses a script whose answers depend on earlier questions.
    pub fn new(script: Box<dyn Script>, board: Board, stop: &Stop) -> Result<Self> {
        let only_seat = script.submission().and_then(|own| own.only_seat);
        let known = FxHashMap::default();
        let mut state =
            WatchedState { script, known, varies_by_run: false, faults: 0, disagreements: 0 };
        let mut positions = early_positions(board);
        positions.retain(|position| only_seat.is_none_or(|seat| seat == position.turn()));
        let pace = state.compare_with_fresh_copies(&positions, stop)?;
        Ok(Self { state: Mutex::new(state), pace })
    }

    /// Whether it used dice or the clock when it chose among moves here.
    pub fn rolls_dice(&self, position: &Position) -> bool {
        lock(&self.state).known.get(position).is_some_and(Observed::varies)
    }

    /// What one more answer costs here, once there have been two.
    pub fn cost(&self, position: &Position) -> Duration {
        lock(&self.state).known.get(position).and_then(|known| known.cost).unwrap_or_default()
    }

    /// Whether another run of the script is, or may be, another player.
    pub fn varies_by_run(&self) -> bool {
        lock(&self.state).varies_by_run
    }

    pub fn submission(&self) -> Option<Submission> {
        lock(&self.state).script.submission()
    }
}

impl Engine for Watched {
    fn think(&self, query: Query<'_>, _: &mut Rng) -> Result<Thought> {
        query.stop.check()?;
        let state = &mut *lock(&self.state);
        let question = first_question(query.position, ScriptRun::Judged, query.stop);
        let moves = match state.known.remove(query.position) {
            None => state.first_answer(question),
            Some(mut known) => {
                let moves = state.later_answer(question, &mut known);
                state.known.insert(*query.position, known);
                moves
            }
        };
        Ok(Thought { moves: moves?, reason: None })
    }

    fn is_program(&self) -> bool {
        true
    }

    fn complaint(&self) -> Option<String> {
        lock(&self.state).script.complaint()
    }

    fn watched(&self) -> Option<&Watched> {
        Some(self)
    }
}

impl Observed {
    fn varies(&self) -> bool {
        self.rolls_dice || self.reads_clock
    }
}

impl WatchedState {
    /// Gives the mean cost of an answer.
    fn compare_with_fresh_copies(
        &mut self,
        positions: &[Position],
        stop: &Stop,
    ) -> Result<Duration> {
        let mut fresh = Vec::new();
        let mut spent = Duration::ZERO;
        for position in positions {
            let question =
                Question { wants_cost: true, ..first_question(position, ScriptRun::Control, stop) };
            let answers = self.attempt(Question { is_fresh: true, ..question })?;
            // A fault has no cost to go by, and may be a slow one.
            spent += answers.as_ref().map_or(COST_OF_FRESH_COPIES / 10, |own| own.cost);
            fresh.push((question, answers));
            if spent > COST_OF_FRESH_COPIES && fresh.len() >= 2 {
                break;
            }
        }
        let mut costs = Vec::new();
        for (question, expected) in fresh.into_iter().rev() {
            let answers = self.attempt(question)?;
            self.varies_by_run |= answers.as_ref().is_some_and(|own| own.loaded_with_dice);
            costs.extend(answers.as_ref().map(|own| own.cost));
            if !agree(&answers, &expected) {
                return Err(self.remembers(question.position));
            }
        }
        Ok(costs.iter().sum::<Duration>().checked_div(costs.len() as u32).unwrap_or_default())
    }

    fn first_answer(&mut self, question: Question<'_>) -> Result<Moves> {
        let answers = match self.script.ask(question) {
            Err(Error::Failed(fault)) => {
                self.faults += 1;
                if self.faults <= MOST_CHECKED {
                    self.check_fresh(question, &None)?;
                }
                return Err(Error::Failed(fault));
            }
            answers => answers?,
        };
        if self.known.len() >= MOST_KNOWN {
            self.known.clear();
        }
        let has_choice = question.position.legal().len() > 1;
        let known = Observed {
            first: answers.moves[0].clone(),
            rolls_dice: answers.rolled_dice && has_choice,
            reads_clock: answers.read_clock && has_choice,
            cost: None,
            batches: 0,
            fetched_ahead: Vec::new(),
        };
        self.known.insert(*question.position, known);
        Ok(answers.moves[0].clone())
    }

    fn later_answer(&mut self, question: Question<'_>, known: &mut Observed) -> Result<Moves> {
        let cost = match known.cost {
            Some(cost) => cost,
            None => *known.cost.insert(self.ask_the_control(question, known)?),
        };
        if !known.varies() {
            return Ok(known.first.clone());
        }
        if known.fetched_ahead.is_empty() {
            known.batches += 1;
            let count = (COST_OF_A_BATCH.div_duration_f64(cost) as usize).clamp(1, BATCH);
            let seed = seed_for(question.position, known.batches);
            known.fetched_ahead = self.script.ask(Question { seed, count, ..question })?.moves;
        }
        Ok(known.fetched_ahead.swap_remove(0))
    }

    /// Puts the judged run's first question to the control run. Gives the cost of another answer.
    fn ask_the_control(&mut self, judged: Question<'_>, known: &Observed) -> Result<Duration> {
        let question = Question { run: ScriptRun::Control, wants_cost: known.varies(), ..judged };
        let control = self.attempt(question)?;
        let first = Some(ScriptAnswers {
            moves: vec![known.first.clone()],
            rolled_dice: known.rolls_dice,
            read_clock: known.reads_clock,
            loaded_with_dice: false,
            cost: Duration::ZERO,
        });
        if !agree(&control, &first) {
            self.disagreements += 1;
            if self.disagreements <= MOST_CHECKED {
                self.check_fresh(judged, &first)?;
                self.check_fresh(question, &control)?;
            }
            self.varies_by_run = true;
        }
        Ok(control.map_or(Duration::ZERO, |own| own.cost))
    }

    /// Refuses the script unless a fresh copy answers as its run did.
    fn check_fresh(
        &mut self,
        question: Question<'_>,
        answers: &Option<ScriptAnswers>,
    ) -> Result<()> {
        let fresh = self.attempt(Question { is_fresh: true, ..question })?;
        if agree(&fresh, answers) { Ok(()) } else { Err(self.remembers(question.position)) }
    }

    /// `None` if it gives no legal move.
    fn attempt(&mut self, question: Question<'_>) -> Result<Option<ScriptAnswers>> {
        match self.script.ask(question) {
            Err(Error::Failed(_)) => Ok(None),
            answers => answers.map(Some),
        }
    }

    fn remembers(&self, position: &Position) -> Error {
        self.script.refusal(format!(
            "its answer to {position} depends on earlier questions, or on dice that noughts cannot \
             see, so no verdict would hold. It must choose from the board and its mark alone; \
             reset whatever it keeps between moves."
        ))
    }
}

/// With the same dice, only the clock excuses another answer.
fn agree(one: &Option<ScriptAnswers>, other: &Option<ScriptAnswers>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.moves == other.moves || one.read_clock || other.read_clock,
        _ => one.is_none() && other.is_none(),
    }
}

fn first_question<'a>(position: &'a Position, run: ScriptRun, stop: &'a Stop) -> Question<'a> {
    let seed = seed_for(position, 0);
    Question { position, run, is_fresh: false, seed, count: 1, wants_cost: false, stop }
}

/// It depends on nothing that was asked before, so that any order gives the same answers.
fn seed_for(position: &Position, batch: u32) -> u32 {
    FxBuildHasher.hash_one((position.to_string(), batch)) as u32
}

/// The earliest first. The empty board is left out: it is the judged run's own first question.
fn early_positions(board: Board) -> Vec<Position> {
    let of_game = |seed| {
        let mut rng = stream(0, seed);
        let mut game = Game::new(board);
        game.play_out(|position| Ok(position.legal().choose(&mut rng))).ok();
        game.steps().map(|(position, _)| position).take(EARLY_MOVES).skip(1).collect_vec()
    };
    let positions = (0..FRESH_COPIES as u64).flat_map(of_game).unique().take(FRESH_COPIES);
    positions.sorted_by_key(|position| board.area() - position.free().len()).collect()
}
