//! The search for a game that the target loses. It takes turns at two things: trying every reply,
//! a move deeper each time, and playing promising games to their end.

use super::promising;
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

/// Without lines to prune by, trying every reply gets less far, and whole games find more. So a game counts
/// for fewer positions. Its opponent searches longer in each turn, up to a limit.
const POSITIONS_FOR_A_SEARCHED_GAME: u64 = 50;
const SIMULATIONS_PER_POSITION: u64 = 40;
const MOST_SIMULATIONS: u64 = 50_000;

/// For k in a row, the opponent's lines. They show which of its replies can matter.
type OpponentsLines = Option<MakerBreakerGame>;

pub struct CounterexampleSearch<'a, 'b> {
    target: &'a mut Target<'b>,
    start: Position,
    /// How far the start is cleared.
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
        let (mut turn, for_a_game) = match self.start.board().has_lines() {
            true => (FIRST_TURN, POSITIONS_FOR_A_GAME),
            false => (POSITIONS_FOR_A_SEARCHED_GAME, POSITIONS_FOR_A_SEARCHED_GAME),
        };
        let mut rng = Rng::new(self.target.limits.seed);
        let mut prover = Prover::new(500, self.target.limits.stop);
        loop {
            self.turn_ends = self.visited.saturating_add(turn);
            match self.deepen() {
                Err(Halt::TurnIsOver) => {}
                done => return done,
            }
            // Games that have found nothing by now get an ever smaller share.
            let games = (turn / for_a_game).min(4 * (turn / for_a_game).isqrt());
            for _ in 0..if self.cleared < SAFE { games } else { 0 } {
                self.play_out(turn, &mut prover, &mut rng)?;
            }
            turn = turn.saturating_mul(2);
        }
    }

    /// Clears the start further and further, until it is won.
    fn deepen(&mut self) -> Result<(), Halt> {
        let start = self.start;
        let game = start
            .board()
            .has_lines()
            .then(|| MakerBreakerGame::of(&start, self.target.seat.other()));
        while self.cleared < WON {
            let before = self.target.asked;
            self.cleared = self.clear(&start, &|| game.clone(), self.depth)?;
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
    fn clear(
        &mut self,
        position: &Position,
        game: &dyn Fn() -> OpponentsLines,
        wanted: u8,
    ) -> Result<u8, Halt> {
        match position.outcome() {
            Some(outcome) => self.ending(outcome, wanted),
            None if position.turn() == self.target.seat => {
                self.players_turn(position, game, wanted)
            }
            None => self.opponents_turn(position, game().as_ref(), wanted),
        }
    }

    fn players_turn(
        &mut self,
        position: &Position,
        game: &dyn Fn() -> OpponentsLines,
        wanted: u8,
    ) -> Result<u8, Halt> {
        let note = self.target.recall(position);
        // Even 0 must be earned where the player may lose by its own move, as under misère.
        let board = position.board();
        if note.cleared >= wanted && (wanted > 0 || board.has_lines() && board.line_wins()) {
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
            let further =
                self.clear(&position.play(cell), &|| Some(game.as_ref()?.defended(cell)), wanted);
            cleared = cleared.min(further.map_err(after(cell))?);
        }
        self.target.remember(position, moves, cleared);
        Ok(cleared)
    }

    fn opponents_turn(
        &mut self,
        position: &Position,
        game: Option<&MakerBreakerGame>,
        wanted: u8,
    ) -> Result<u8, Halt> {
        if wanted == 0 {
            return Ok(0);
        }
        let (replies, mut cleared) = match game {
            Some(game) => self.replies_that_matter(position, game, wanted),
            None => (position.legal().iter().collect(), WON),
        };
        let then = if wanted < SAFE { wanted - 1 } else { wanted };
        for cell in replies {
            let next = position.play(cell);
            let further = match next.outcome() {
                Some(outcome) => self.ending(outcome, wanted),
                None => self.clear(&next, &|| Some(game?.attacked(cell)), then),
            };
            let further = further.map_err(after(cell))?;
            cleared =
                cleared.min(if further < SAFE { (further + 1).min(SAFE - 1) } else { further });
        }
        let outlasts_the_game = game.is_some_and(|game| cleared >= moves_left(game));
        Ok(if outlasts_the_game { cleared.max(SAFE) } else { cleared })
    }

    /// The replies that could win in time, and how far the others leave the position cleared.
    fn replies_that_matter(
        &self,
        position: &Position,
        game: &MakerBreakerGame,
        wanted: u8,
    ) -> (Vec<Cell>, u8) {
        let moves_left = moves_left(game);
        let needed = game.attack.fewest_gaps.filter(|&gaps| gaps <= moves_left);
        let gaps = |needed| game.free & game.attack.within(needed);
        let can_win_without_a_line =
            !position.board().line_wins() || position.board().restricts(self.target.seat);
        let (replies, cleared) = match needed {
            _ if wanted == WON || can_win_without_a_line => (game.free, WON),
            None => (CellSet::EMPTY, SAFE),
            Some(needed) if needed > wanted => (CellSet::EMPTY, needed - 1),
            Some(needed) if needed == moves_left => (gaps(needed), SAFE),
            Some(needed) if needed == wanted => (gaps(needed), needed),
            Some(_) => (game.free, WON),
        };
        (game.attacks(replies & position.legal()), cleared)
    }

    fn ending(&self, outcome: Outcome, wanted: u8) -> Result<u8, Halt> {
        match outcome.score(self.target.seat) {
            1 => Ok(WON),
            0 if wanted < WON => Ok(SAFE),
            0 => Err(Halt::Held),
            _ => Err(Halt::Lost(Vec::new())),
        }
    }

    /// One game of promising moves, in a turn of this length.
    fn play_out(&mut self, turn: u64, prover: &mut Prover<'_>, rng: &mut Rng) -> Result<(), Halt> {
        let mut position = self.start;
        let mut line = Vec::new();
        let opponent = self.target.seat.other();
        let reversed = |line: Vec<Cell>| Halt::Lost(line.into_iter().rev().collect());
        while position.outcome().is_none() {
            self.target.check_budget()?;
            let cell = if position.turn() == opponent && position.board().has_lines() {
                promising::by_feel(&position, prover, rng)
            } else if position.turn() == opponent {
                let simulations =
                    turn.saturating_mul(SIMULATIONS_PER_POSITION).min(MOST_SIMULATIONS);
                let stop = self.target.limits.stop;
                promising::by_search(&position, simulations as u32, stop, rng)
                    .map_err(Halt::Failed)?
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

/// Those of the opponent, who is to move.
fn moves_left(game: &MakerBreakerGame) -> u8 {
    game.free.len().div_ceil(2) as u8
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
