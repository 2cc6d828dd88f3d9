//! A network's account of a game: the probability of winning after every move, and where it turned.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;
use web_time::Instant;

use crate::error::Result;
use crate::game::{Cell, Game, Mark, Position};
use crate::model::built_in;
use crate::player::{Forecast, Reason};
use crate::random::Rng;
use crate::search::{Budget, Query};
use crate::stop::Stop;

/// A move that costs its maker this much of its probability is a turning point. Only the largest are kept.
const LEAST_COST: f64 = 0.15;
const MOST_TURNING_POINTS: usize = 5;
/// The moves that get a search of their own where the one played looks wrong.
const ALTERNATIVES: usize = 3;
/// Training games open with random moves, so the network's estimates of the first few mean little.
const UNTRUSTED_MOVES: usize = 6;
/// Even among them, a fall this large is no noise.
const EARLY_COST: f64 = 0.5;
/// The share of the time that is kept for confirming turning points.
const CONFIRMING: f64 = 0.4;
/// A short game does not take all the time.
const FEWEST_SEARCHES: u32 = 30;

#[derive(Serialize)]
pub struct GameAnalysis {
    /// X's, on the empty board and then after each move.
    #[serde(rename = "chances")]
    pub probabilities: Vec<WinProbability>,
    /// In the order of play.
    pub turning_points: Vec<TurningPoint>,
}

/// From 0 to 1, where a draw counts half.
#[derive(Clone, Copy, Serialize)]
pub struct WinProbability {
    #[serde(rename = "chance")]
    pub probability: f64,
    pub proven: bool,
}

#[derive(Clone, Serialize)]
pub struct TurningPoint {
    /// Its place in the game, from 1.
    #[serde(rename = "move")]
    pub number: usize,
    pub seat: Mark,
    pub played: Cell,
    /// That seat's probability with the better move, and with the one played.
    pub before: WinProbability,
    pub after: WinProbability,
    /// The better move, and what is expected to follow.
    pub line: Vec<Cell>,
}

impl GameAnalysis {
    /// By the built-in network, in about this time. `None` on a board that has none, or is small.
    /// The game's first move was made by `opener`.
    pub fn of(game: &Game, opener: Mark, time: Duration, stop: &Stop) -> Result<Option<Self>> {
        let board = game.position().board();
        let model = built_in::model("zero", Some(board)).filter(|_| !board.is_small());
        let Some(model) = model.and_then(|model| model.on(board)) else { return Ok(None) };
        let engine = &model.learned.search.as_ref().expect("every zero model can search").engine;
        let started = Instant::now();
        let think = |position: &Position, time: Duration| {
            let budget = Budget { every_core: true, ..Budget::time(time) };
            let thought = engine.think(Query { position, budget, stop }, &mut Rng::new(1))?;
            Ok(thought.reason.unwrap_or_default())
        };
        let first_pass = time.mul_f64(1.0 - CONFIRMING);
        let longest_search = first_pass / FEWEST_SEARCHES;
        // Some positions need several searches, so each takes less than an even share of what is left.
        let search = |position: &Position, moves_left: usize| {
            let left = first_pass.saturating_sub(started.elapsed());
            think(position, longest_search.min(left / (3 + 5 * moves_left as u32 / 4)))
        };

        // It works back from the end, because what came of a move tells what it was worth.
        let mut probabilities = Vec::new();
        let mut turning_points = Vec::new();
        let mut later = outlook(game.position(), |at| search(at, game.moves().len()))?.0;
        probabilities.push(later.of_x(game.position().turn().opened_by(opener)));
        for (ply, (position, played)) in game.steps().collect_vec().into_iter().enumerate().rev() {
            let seat = position.turn().opened_by(opener);
            let after = later.reversed();
            let (before, line) = best_choice(&position, played, after, |at| search(at, ply))?;
            if before.probability - after.probability >= LEAST_COST && !line.is_empty() {
                turning_points.push(TurningPoint {
                    number: ply + 1,
                    seat,
                    played,
                    before,
                    after,
                    line,
                });
            }
            // No move saves a lost game.
            if before.proven && before.probability == 0.0 {
                probabilities.pop();
                probabilities.push(before.of_x(seat));
            }
            probabilities.push(before.of_x(seat));
            later = before;
        }
        probabilities.reverse();
        turning_points.retain(|point| {
            let is_trusted = point.number > UNTRUSTED_MOVES || point.cost() >= EARLY_COST;
            point.before.proven || point.after.proven || is_trusted
        });
        turning_points.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        turning_points.truncate(MOST_TURNING_POINTS);

        // Two searches for each of five points are each twice as long as any before, and fewer longer.
        let estimated = turning_points.iter().filter(|point| !point.is_proven()).count() as u32;
        let longer = time.mul_f64(CONFIRMING) / (2 * estimated).max(1);
        let confirm = |point: TurningPoint| {
            let position = Position::after(board, &game.moves()[..point.number - 1])?;
            point.confirmed(&position, |at| think(at, longer))
        };
        let confirmed: Vec<_> = turning_points.into_iter().map(confirm).try_collect()?;
        let mut turning_points = confirmed.into_iter().flatten().collect_vec();
        turning_points.sort_by_key(|point| point.number);
        Ok(Some(Self { probabilities, turning_points }))
    }

    /// Whether the move with this number is proven to have left the result as it was.
    pub fn proves_idle(&self, number: usize) -> bool {
        let [before, after] = [number - 1, number].map(|moves| self.probabilities[moves]);
        before.proven && after.proven && before.probability == after.probability
    }
}

/// The mover's probability, given that it is `after` with the move `played`, and the line of any better move.
fn best_choice(
    position: &Position,
    played: Cell,
    after: WinProbability,
    search: impl Fn(&Position) -> Result<Reason> + Copy,
) -> Result<(WinProbability, Vec<Cell>)> {
    if after.proven && after.probability == 1.0 {
        return Ok((after, Vec::new()));
    }
    let (hoped, line, mut visits) = outlook(position, search)?;
    let mut best = (WinProbability { proven: false, ..after }, Vec::new());
    if hoped.proven {
        return Ok((
            hoped,
            Some(line).filter(|line| line.first() != Some(&played)).unwrap_or_default(),
        ));
    } else if hoped.probability - after.probability < LEAST_COST {
        return Ok((
            if hoped.probability < after.probability { best.0 } else { hoped },
            Vec::new(),
        ));
    }
    // The search may only have missed what the game showed. So other moves get the same second look.
    visits.sort_by_key(|&(_, visits)| std::cmp::Reverse(visits));
    for (cell, _) in visits.into_iter().filter(|&(cell, _)| cell != played).take(ALTERNATIVES) {
        let (theirs, line, _) = outlook(&position.play(cell), search)?;
        let mine = theirs.reversed();
        if mine.probability > best.0.probability {
            let proven = mine.proven && mine.probability == 1.0;
            best = (WinProbability { proven, ..mine }, [vec![cell], line].concat());
        }
        if hoped.probability - best.0.probability < LEAST_COST / 2.0 {
            break;
        }
    }
    Ok(best)
}

type Outlook = (WinProbability, Vec<Cell>, Vec<(Cell, u32)>);

/// The mover's probability, the line that leads to it, and the visits of each move.
fn outlook(position: &Position, search: impl Fn(&Position) -> Result<Reason>) -> Result<Outlook> {
    if let Some(outcome) = position.outcome() {
        let probability = f64::from(1 + outcome.score(position.turn())) / 2.0;
        return Ok((WinProbability { probability, proven: true }, Vec::new(), Vec::new()));
    }
    let Reason { forecast, visits, .. } = search(position)?;
    let forecast: Forecast = forecast.expect("a search makes one");
    Ok((
        WinProbability { probability: forecast.probability(), proven: forecast.is_proven },
        forecast.line,
        visits,
    ))
}

impl WinProbability {
    /// The other player's.
    pub fn reversed(self) -> Self {
        Self { probability: 1.0 - self.probability, ..self }
    }

    fn of_x(self, owner: Mark) -> Self {
        if owner == Mark::X { self } else { self.reversed() }
    }
}

impl TurningPoint {
    fn is_proven(&self) -> bool {
        self.before.proven && self.after.proven
    }

    /// Itself, if a new search of each of its two moves that is not proven finds the cost again.
    fn confirmed(
        self,
        position: &Position,
        search: impl Fn(&Position) -> Result<Reason> + Copy,
    ) -> Result<Option<Self>> {
        let again = |known: WinProbability, cell: Cell| match known.proven {
            true => Ok(known),
            false => outlook(&position.play(cell), search).map(|(theirs, ..)| theirs.reversed()),
        };
        let cost = again(self.before, self.line[0])?.probability
            - again(self.after, self.played)?.probability;
        Ok((cost >= LEAST_COST).then_some(self))
    }

    pub(super) fn cost(&self) -> f64 {
        self.before.probability - self.after.probability
    }
}
