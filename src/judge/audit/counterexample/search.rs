//! The search for a game that the target loses. It takes turns at two things: trying every reply,
//! a move deeper each time, and playing promising games to their end.

use super::target::{Halt, Target};
use super::verdict::{SeatHunt, Verdict};
use crate::error::Result;
use crate::game::{Board, Cell, CellSet, Outcome, Position};
use crate::random::Rng;
use crate::solve::{MakerBreakerGame, Prover};

/// A position is *cleared* for a number of the opponent's moves if so many cannot beat the player.
/// These two stand for any number, and for a certain win.
const SAFE: u8 = 254;
const WON: u8 = 255;

/// The positions in the first turn at trying every reply. Each turn is twice as long as the last.
const FIRST_TURN: u64 = 1000;

/// One game is played out for so many positions of a turn.
const POSITIONS_FOR_A_GAME: u64 = 1000;

/// The probability that a game takes the most promising move, or else the next, and so on.
const GREED: f64 = 0.4;

pub struct CounterexampleSearch<'a, 'b> {
    target: &'a mut Target<'b>,
    start: Position,
    /// How far the empty board is cleared.
    cleared: u8,
    /// The positions looked at so far, and the count at which this turn ends.
    visited: u64,
    turn_ends: u64,
    /// How far the pass in hand looks, and the positions that the one before it took.
    depth: u8,
    last_pass: u64,
}

impl<'a, 'b> CounterexampleSearch<'a, 'b> {
    pub fn new(target: &'a mut Target<'b>, board: Board) -> Self {
        let start = Position::new(board);
        Self { target, start, cleared: 0, visited: 0, turn_ends: 0, depth: 1, last_pass: 0 }
    }

    pub fn run(mut self) -> Result<SeatHunt> {
        let halt = self.take_turns().err();
        let can_be_held = matches!(halt, Some(Halt::Held));
        let (verdict, losing_line) = match halt {
            Some(Halt::Failed(error)) => return Err(error),
            Some(Halt::Lost(line)) => (Verdict::Loses, Some(line.into_iter().rev().collect())),
            _ if self.cleared == WON => (Verdict::Wins, None),
            _ if self.cleared == SAFE => (Verdict::Safe, None),
            _ => (Verdict::Unknown, None),
        };
        let safe_for_moves = (verdict == Verdict::Unknown).then_some(self.cleared);
        self.target.confirm(matches!(verdict, Verdict::Safe | Verdict::Wins))?;
        Ok(SeatHunt {
            verdict,
            losing_line,
            lost_by_force: false,
            safe_for_moves,
            can_be_held,
            positions: self.target.asked,
            is_judged: true,
        })
    }

    fn take_turns(&mut self) -> Result<(), Halt> {
        let mut turn = FIRST_TURN;
        let mut rng = Rng::new(self.target.limits.seed);
        let mut prover = Prover::new(500, self.target.limits.stop);
        loop {
            self.turn_ends = self.visited.saturating_add(turn);
            match self.deepen() {
                Err(Halt::TurnIsOver) => {}
                done => return done,
            }
            // Games that have found nothing by now get an ever smaller share.
            let games =
                (turn / POSITIONS_FOR_A_GAME).min(4 * (turn / POSITIONS_FOR_A_GAME).isqrt());
            for _ in 0..if self.cleared < SAFE { games } else { 0 } {
                self.play_out(&mut prover, &mut rng)?;
            }
            turn = turn.saturating_mul(2);
        }
    }

    /// Clears the empty board further and further, until it is won.
    fn deepen(&mut self) -> Result<(), Halt> {
        let game = MakerBreakerGame::of(&self.start, self.target.seat.other());
        while self.cleared < WON {
            let before = self.target.asked;
            self.cleared = if self.start.turn() == self.target.seat {
                self.players_turn(&self.start.clone(), || game.clone(), self.depth)?
            } else {
                self.opponents_turn(&self.start.clone(), &game, self.depth)?
            };
            // Once passes stop growing, a limit on the depth only repeats work.
            let has_levelled_off = self.target.asked < 2 * self.last_pass
                && self.target.asked > before.max(FIRST_TURN);
            self.last_pass = self.target.asked;
            let next = self.cleared.saturating_add(1);
            self.depth = if has_levelled_off { next.max(SAFE) } else { next };
        }
        Ok(())
    }

    /// Clears a position at least as far as `wanted`, and says how far.
    fn players_turn(
        &mut self,
        position: &Position,
        game: impl FnOnce() -> MakerBreakerGame,
        wanted: u8,
    ) -> Result<u8, Halt> {
        let note = self.target.recall(position);
        // Under misère even 0 must be earned, since the player may lose by its own move.
        if note.cleared >= wanted && (wanted > 0 || position.board().line_wins()) {
            return Ok(note.cleared);
        }
        self.visited += 1;
        if self.visited.is_multiple_of(1024) {
            self.target.show(self.cleared);
            self.target.check_budget()?;
        }
        if self.visited > self.turn_ends {
            return Err(Halt::TurnIsOver);
        }
        let moves = self.target.moves(position, note)?;
        let game = game();
        let mut cleared = WON;
        for cell in moves.iter() {
            let next = position.play(cell);
            let further = match next.outcome() {
                Some(outcome) => self.ending(outcome, wanted),
                None => self.opponents_turn(&next, &game.defended(cell), wanted),
            };
            cleared = cleared.min(further.map_err(after(cell))?);
        }
        self.target.remember(position, moves, cleared);
        Ok(cleared)
    }

    fn opponents_turn(
        &mut self,
        position: &Position,
        game: &MakerBreakerGame,
        wanted: u8,
    ) -> Result<u8, Halt> {
        let moves_left = game.free.len().div_ceil(2) as u8;
        let needed = game.attack.fewest_gaps.filter(|&gaps| gaps <= moves_left);
        let gaps = |needed| game.free & game.attack.within(needed);
        let can_win_without_a_line =
            !position.board().line_wins() || position.board().restricts(self.target.seat);
        // The replies that could win in time, and how far the others leave it cleared.
        let (replies, mut cleared) = match needed {
            _ if wanted == 0 => return Ok(0),
            _ if wanted == WON || can_win_without_a_line => (game.free, WON),
            None => (CellSet::EMPTY, SAFE),
            Some(needed) if needed > wanted => (CellSet::EMPTY, needed - 1),
            Some(needed) if needed == moves_left => (gaps(needed), SAFE),
            Some(needed) if needed == wanted => (gaps(needed), needed),
            Some(_) => (game.free, WON),
        };
        let then = if wanted < SAFE { wanted - 1 } else { wanted };
        for cell in game.attacks(replies & position.legal()) {
            let next = position.play(cell);
            let further = match next.outcome() {
                Some(outcome) => self.ending(outcome, wanted),
                None => self.players_turn(&next, || game.attacked(cell), then),
            };
            let further = further.map_err(after(cell))?;
            cleared = cleared.min(if further < SAFE { further + 1 } else { further });
        }
        Ok(if cleared >= moves_left { cleared.max(SAFE) } else { cleared })
    }

    fn ending(&self, outcome: Outcome, wanted: u8) -> Result<u8, Halt> {
        match outcome.score(self.target.seat) {
            1 => Ok(WON),
            0 if wanted < WON => Ok(SAFE),
            0 => Err(Halt::Held),
            _ => Err(Halt::Lost(Vec::new())),
        }
    }

    /// One game in which the opponent builds and blocks by feel, and takes any win that it can prove.
    fn play_out(&mut self, prover: &mut Prover<'_>, rng: &mut Rng) -> Result<(), Halt> {
        let mut position = self.start;
        let mut line = Vec::new();
        let opponent = self.target.seat.other();
        let reversed = |line: Vec<Cell>| Halt::Lost(line.into_iter().rev().collect());
        while position.outcome().is_none() {
            self.target.check_budget()?;
            let cell = if position.turn() == opponent {
                promising_move(&position, prover, rng)
            } else {
                match self.target.moves(&position, self.target.recall(&position)) {
                    Err(Halt::Lost(_)) => return Err(reversed(line)),
                    moves => moves?.choose(rng),
                }
            };
            position = position.play(cell);
            line.push(cell);
        }
        let is_lost = position.outcome() == Some(Outcome::Win(opponent));
        if is_lost { Err(reversed(line)) } else { Ok(()) }
    }
}

fn promising_move(position: &Position, prover: &mut Prover<'_>, rng: &mut Rng) -> Cell {
    let me = position.turn();
    let win = prover.prove(position).and_then(|proven| proven.winning_move);
    win.or((position.winning_cells(me.other()) & position.legal()).first()).unwrap_or_else(|| {
        let safe = position.safe_moves().non_empty().unwrap_or(position.legal());
        let mut ranked = MakerBreakerGame::of(position, me).attacks(safe);
        if !position.board().line_wins() {
            ranked.reverse();
        }
        ranked.iter().copied().find(|_| rng.chance(GREED)).unwrap_or(ranked[0])
    })
}

/// For `map_err`: a losing game gathers its moves on the way back.
fn after(cell: Cell) -> impl FnOnce(Halt) -> Halt {
    move |mut halt| {
        if let Halt::Lost(line) = &mut halt {
            line.push(cell);
        }
        halt
    }
}
