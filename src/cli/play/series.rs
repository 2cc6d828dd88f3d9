//! A person's games against one opponent: turns, undo, hints, the score and the log.

use super::record::Record;
use crate::error::{Result, usage};
use crate::game::graph::Node;
use crate::game::{Board, BySeat, Cell, CellSet, Mark, Outcome, Position};
use crate::judge::Solver;
use crate::judge::review::{Mistake, losing_move};
use crate::player::{Player, Policy, Thought};
use crate::random::Rng;
use crate::report::boards::{comment, one_of};
use crate::roster;
use crate::search::Stop;
use crate::wording::excerpt;

/// What the log calls the person.
const HUMAN: &str = "human";

/// The search behind a hint on a board that is too large to solve.
const HINT_SIMULATIONS: u32 = 50_000;

pub struct Series {
    pub opponent: Player,
    /// The person's mark.
    pub seat: Mark,
    pub position: Position,
    pub moves: Vec<Cell>,
    /// The position before the opponent's last move, and what it thought there.
    pub thinking: Option<(Position, Thought)>,
    /// Once a game is won, the move that lost it.
    pub losing_move: Option<Mistake>,
    numpad: bool,
    solver: Option<Solver>,
    /// The person's losses, draws and wins.
    results: [u32; 3],
    log: Option<Record>,
    rng: Rng,
}

impl Series {
    pub fn new(
        board: Board,
        opponent: Player,
        seat: Mark,
        numpad: bool,
        log: Option<Record>,
        rng: Rng,
    ) -> Self {
        Self {
            opponent,
            seat,
            position: Position::new(board),
            moves: Vec::new(),
            thinking: None,
            losing_move: None,
            numpad,
            solver: Solver::if_possible(board),
            results: [0; 3],
            log,
            rng,
        }
    }

    pub fn board(&self) -> Board {
        self.position.board()
    }

    pub fn is_over(&self) -> bool {
        self.position.outcome().is_some()
    }

    pub fn is_opponents_turn(&self) -> bool {
        !self.is_over() && self.position.turn() != self.seat
    }

    pub fn opponent_name(&self) -> String {
        excerpt(&self.opponent.name)
    }

    /// What the person types for a cell.
    pub fn label(&self, cell: Cell) -> String {
        self.board().cell_name(if self.numpad { upside_down(cell) } else { cell })
    }

    /// The cell that the person means.
    pub fn read_cell(&self, text: &str) -> Result<Cell> {
        let cell = self.board().parse_cell(text)?;
        Ok(if self.numpad && text.trim().parse::<u8>().is_ok() { upside_down(cell) } else { cell })
    }

    /// Says why the person cannot play this cell, if they cannot.
    pub fn check(&self, cell: Cell) -> Result<Cell> {
        if self.is_over() {
            return Err(usage!("The game is over"));
        }
        if self.is_opponents_turn() {
            return Err(usage!("{} is still thinking", self.opponent_name()));
        }
        if self.position.free().contains(cell) {
            Ok(cell)
        } else {
            Err(usage!("Cell {} is taken", self.label(cell)))
        }
    }

    /// Makes a legal move for whoever's turn it is. A move that ends the game scores and logs it.
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        self.position = self.position.try_play(cell)?;
        self.moves.push(cell);
        let Some(outcome) = self.position.outcome() else { return Ok(()) };
        self.results[(outcome.score(self.seat) + 1) as usize] += 1;
        self.losing_move = losing_move(self.solver.as_ref(), self.board(), &self.moves);
        let names = BySeat::with(self.seat, HUMAN, &self.opponent.name);
        self.log.as_mut().map_or(Ok(()), |log| log.add(names, &self.moves, outcome))
    }

    /// The opponent's thinking about this position, which any thread may do.
    pub fn opponents_work(&self) -> impl FnOnce(&Stop) -> Result<(Thought, Rng)> + use<> {
        let (opponent, position, mut rng) =
            (self.opponent.clone(), self.position, self.rng.clone());
        move |stop| Ok((opponent.think(&position, stop, &mut rng)?, rng))
    }

    /// Makes the move that the opponent has thought out.
    pub fn answer(&mut self, (thought, rng): (Thought, Rng)) -> Result<Cell> {
        self.rng = rng;
        let cell = thought.moves.sample(&mut self.rng);
        self.thinking = Some((self.position, thought));
        self.play(cell).map(|()| cell)
    }

    /// Takes back the person's last move and any answer to it. A finished game stays in the score.
    pub fn undo(&mut self) -> &'static str {
        let Some(ply) = (0..self.moves.len()).rfind(|&ply| Mark::at_ply(ply) == self.seat) else {
            return "There is no move to take back.";
        };
        self.rewind(ply);
        "Your last move is taken back."
    }

    /// Starts a new game with the seats swapped.
    pub fn rematch(&mut self) {
        self.seat = self.seat.other();
        self.rewind(0);
    }

    fn rewind(&mut self, ply: usize) {
        self.moves.truncate(ply);
        self.position = self
            .moves
            .iter()
            .fold(Position::new(self.board()), |position, &cell| position.play(cell));
        (self.thinking, self.losing_move) = (None, None);
    }

    /// The search for good moves for the person, which any thread may do.
    pub fn hint_work(&self) -> impl FnOnce(&Stop) -> Result<CellSet> + use<> {
        let (solver, position, mut rng) = (self.solver, self.position, self.rng.clone());
        move |stop| {
            if position.outcome().is_some() {
                return Ok(CellSet::EMPTY);
            }
            let Some(solver) = solver else {
                let adviser = roster::player(
                    &roster::strongest(position.board(), HINT_SIMULATIONS),
                    position.board(),
                )?;
                return Ok(adviser.choose(&position, stop, &mut rng)?.into());
            };
            let mut urgent = [position.turn(), position.turn().other()].into_iter();
            let urgent = urgent.find_map(|mark| position.winning_cells(mark).non_empty());
            Ok(urgent.unwrap_or(solver.moves(&position).cells()))
        }
    }

    /// A sentence about the moves that the search for a hint found.
    pub fn hint(&self, cells: CellSet) -> String {
        let prospect = match self.solver.map(|solver| solver.value(&self.position).score(self.seat))
        {
            _ if self.is_over() => return "The game is over.".to_owned(),
            None => "looks best to a quick search",
            Some(1) => "wins with best play",
            Some(0) => "keeps the draw",
            Some(_) => "is worth a try, but best play beats you now",
        };
        format!("Hint: {} {prospect}.", one_of(cells.iter().map(|cell| self.label(cell))))
    }

    /// How the game ended, and the move that decided it.
    pub fn verdict(&self) -> Option<String> {
        let Some(winner) = self.position.outcome()?.winner() else {
            return Some("It is a draw.".to_owned());
        };
        let result = if winner == self.seat {
            "You win!".to_owned()
        } else {
            format!("{} wins.", self.opponent_name())
        };
        let was_forced =
            self.solver.is_some_and(|solver| solver.value_at(Node::START) == Outcome::Win(winner));
        Some(match &self.losing_move {
            Some(mistake) => {
                let (number, loser, cell) =
                    (mistake.number, winner.other(), self.label(mistake.played));
                format!(
                    "{result} Move {number}, {loser} at {cell}, lost it: {}.",
                    comment(mistake, |cell| self.label(cell))
                )
            }
            None if was_forced => {
                format!("{result} On this board {winner} can always force a win.")
            }
            None => result,
        })
    }

    pub fn score(&self) -> String {
        let [losses, draws, wins] = self.results;
        format!("you {wins}, {} {losses}, drawn {draws}", self.opponent_name())
    }
}

/// The cell of a 3×3 board in the same column and the opposite row.
fn upside_down(cell: Cell) -> Cell {
    Cell::from_index(6 - cell.index() / 3 * 3 + cell.index() % 3)
}
