//! The value of a position on any board, or the admission that it is not known.
//!
//! Two questions settle a value: whether X can force a line, and whether O can. [`search`] answers
//! one, and this file shares the node budget out between them. That search is sound only where an extra
//! mark never hurts. Under the other rules and in other games, plain [`AlphaBeta`] answers.

mod answer;
pub mod key;
mod maker_breaker;
mod pairing;
mod search;
#[cfg(test)]
mod tests;
pub mod transposition;
mod zone;

use std::time::Duration;

use rustc_hash::FxHashMap;
use web_time::Instant;

use self::answer::{Answer, MOST_ORDER, Reach};
use self::search::{ProofSearch, attack, defend};
use super::alpha_beta::AlphaBeta;
use crate::game::{Cell, CellSet, Mark, Outcome, Position};
use crate::stop::Stop;

pub use self::maker_breaker::MakerBreakerGame;

/// The node budget of a first look.
pub const GLANCE: u64 = 60;

/// The positions that one search gets at a time. The first turn is taken even when the time is up.
const FIRST_TURN: u64 = 20;
const LONGEST_TURN: u64 = 2500;
/// What alpha-beta gets once the time is up: enough to try each move of the largest board.
const LATE_TURN: u64 = 2;

/// Lines with more potential are too many to search to the end. Only threats are followed then.
const MOST_POTENTIAL: f32 = 8.0;

/// Alpha-beta looks at so many moves in the time that the proof search takes for a position.
const MOVES_FOR_A_POSITION: u64 = 200;

/// It remembers all that it has found, so each question makes related ones cheaper.
pub struct Prover<'a> {
    search: ProofSearch,
    alpha_beta: AlphaBeta,
    /// The positions that one question may search.
    node_budget: u64,
    deadline: Option<Instant>,
    stop: &'a Stop,
    proven: FxHashMap<Position, Proven>,
}

#[derive(Clone, Copy)]
pub struct Proven {
    pub value: Outcome,
    /// A move that wins, if the mover can.
    pub winning_move: Option<Cell>,
    /// The only cells where one more mark of the loser's could change the value.
    pub defences: CellSet,
}

impl Proven {
    /// A value with nothing known of how it comes about.
    pub fn bare(value: Outcome, position: &Position) -> Self {
        Self { value, winning_move: None, defences: position.board().cells() }
    }
}

/// Whether one side can force a line.
struct Goal {
    attacker: Mark,
    game: MakerBreakerGame,
    /// The searches that take turns at it.
    reaches: Vec<Reach>,
}

impl<'a> Prover<'a> {
    /// A prover that searches about so many positions for each value, and so is repeatable.
    pub fn new(node_budget: u64, stop: &'a Stop) -> Self {
        Self {
            search: ProofSearch::default(),
            alpha_beta: AlphaBeta::default(),
            node_budget,
            deadline: None,
            stop,
            proven: FxHashMap::default(),
        }
    }

    /// Goes back to a first look, with this much time for that and all further ones.
    pub fn start_clock(&mut self, time: Duration) {
        self.node_budget = GLANCE;
        self.deadline = Instant::now().checked_add(time);
    }

    /// Raises the node budget, unless the time is up or all that is left is beyond the search.
    pub fn try_harder(&mut self) -> bool {
        self.node_budget = self.node_budget.saturating_mul(3);
        self.node_budget < u64::MAX && !self.is_out_of_time()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.stop.is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// How the game ends under best play.
    pub fn value(&mut self, position: &Position) -> Option<Outcome> {
        self.prove(position).map(|proven| proven.value)
    }

    pub fn prove(&mut self, position: &Position) -> Option<Proven> {
        if let Some(value) = position.outcome() {
            return Some(Proven::bare(value, position));
        }
        let proven = match self.proven.get(position) {
            Some(&proven) => proven,
            None if position.board().marks_never_hurt() => self.search_for(position)?,
            None => self.search_plainly(position)?,
        };
        self.proven.insert(*position, proven);
        Some(proven)
    }

    /// Looks for short wins first, since on a large board no others can be found.
    fn search_plainly(&mut self, position: &Position) -> Option<Proven> {
        let me = position.turn();
        let mut spent = 0;
        for (plies, attacker) in itertools::iproduct!([2, 4, 8, u8::MAX], [me, me.other()]) {
            let wins = loop {
                let longest = if self.is_out_of_time() { LATE_TURN } else { LONGEST_TURN };
                let turn = longest.min(self.node_budget - spent);
                self.alpha_beta.allow(turn * MOVES_FOR_A_POSITION);
                if let Some(wins) = self.alpha_beta.wins_within(position, attacker, plies) {
                    break wins;
                }
                spent += turn;
                if spent >= self.node_budget || self.is_out_of_time() {
                    return None;
                }
            };
            if wins {
                let winning_move = if attacker == me {
                    self.alpha_beta.winning_move(position, plies)
                } else {
                    None
                };
                return Some(Proven {
                    winning_move,
                    ..Proven::bare(Outcome::Win(attacker), position)
                });
            }
        }
        self.alpha_beta.has_seen_the_end(position).then(|| Proven::bare(Outcome::Draw, position))
    }

    fn search_for(&mut self, position: &Position) -> Option<Proven> {
        let mut open = [position.turn(), position.turn().other()]
            .map(|attacker| Some(self.question(position, attacker)));
        let mut turn = FIRST_TURN;
        let before = self.search.positions;
        loop {
            for slot in &mut open {
                let Some(question) = slot else { continue };
                match question.pursue(&mut self.search, position.turn(), turn) {
                    Answer::Wins(winning_move, zone) => {
                        let value = Outcome::Win(question.attacker);
                        return Some(Proven { value, winning_move, defences: zone.defences() });
                    }
                    Answer::Holds(_) => *slot = None,
                    Answer::Open => {}
                }
            }
            if open.iter().all(Option::is_none) {
                return Some(Proven::bare(Outcome::Draw, position));
            }
            let has_tried_all = open.iter().flatten().all(|question| question.reaches.is_empty());
            let is_spent = self.search.positions - before >= self.node_budget;
            if has_tried_all || is_spent || self.is_out_of_time() {
                return None;
            }
            turn = LONGEST_TURN.min(2 * turn);
        }
    }

    fn question(&self, position: &Position, attacker: Mark) -> Goal {
        let game = MakerBreakerGame::of(position, attacker);
        let orders = (1..=MOST_ORDER).filter(|_| self.search.shortcuts.threats);
        let threats = orders.map(|order| Reach::Threats { order, moves: 2 });
        let everything = (game.attack.potential < MOST_POTENTIAL).then_some(Reach::Everything);
        Goal { attacker, reaches: threats.chain(everything).collect(), game }
    }
}

impl Goal {
    /// Gives each search a turn. One that follows threats looks further each time that it ends, and
    /// leaves off once no game is that long.
    fn pursue(&mut self, search: &mut ProofSearch, mover: Mark, positions: u64) -> Answer {
        let longest = self.game.free.len().div_ceil(2).min(30) as u8;
        let has_moves_left =
            |reach: &Reach| !matches!(*reach, Reach::Threats { moves, .. } if moves > longest);
        let start = if mover == self.attacker { attack } else { defend };
        for reach in &mut self.reaches {
            search.allow(if *reach == Reach::Everything { 3 * positions } else { positions });
            while has_moves_left(reach) {
                match (start(search, &self.game, *reach), &mut *reach) {
                    (Some(Answer::Open), Reach::Threats { moves, .. }) => *moves += 1,
                    (None | Some(Answer::Open), _) => break,
                    (Some(answer), _) => return answer,
                }
            }
        }
        self.reaches.retain(has_moves_left);
        Answer::Open
    }
}
