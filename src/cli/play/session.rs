//! A person's games against one opponent: turns, undo, hints, saving, the score and the log.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::log::PlayLog;
use crate::cli::output::board_flag;
use crate::error::{Result, usage};
use crate::formats::logs::save_sgf;
use crate::formats::logs::write::save_one;
use crate::game::{Board, BySeat, Cell, CellSet, Game, Mark, Outcome, PlayedGame, Position};
use crate::play::{Cause, Hint};
use crate::player::{Player, Thought};
use crate::random::Rng;
use crate::report::boards::reason_for_ending;
use crate::stop::Stop;
use crate::wording::excerpt;

/// What the log calls the person.
const HUMAN: &str = "human";
/// What stands in a cell that the person may not take.
pub const FORBIDDEN: &str = "#";

pub struct Session {
    pub opponent: Player,
    /// The person's mark.
    pub seat: Mark,
    pub game: Game,
    /// The number of its moves that were given, and with which every game begins.
    given_moves: usize,
    has_resigned: bool,
    /// Where this game has been saved.
    file: Option<PathBuf>,
    /// The position before the opponent's last move, and what it thought there.
    pub thinking: Option<(Position, Thought)>,
    /// Once a game is won and has been looked into.
    pub cause: Option<Cause>,
    pub numpad: bool,
    /// The person's losses, draws and wins.
    results: [u32; 3],
    pub log: Option<PlayLog>,
    rng: Rng,
    /// A search begins each move with this, as in an audit, so that its losing games repeat.
    seed: u64,
}

impl Session {
    pub fn new(game: Game, opponent: Player, seat: Mark, seed: u64) -> Self {
        let given_moves = game.moves().len();
        let rng = Rng::new(seed);
        Self {
            opponent,
            seat,
            game,
            given_moves,
            has_resigned: false,
            file: None,
            thinking: None,
            cause: None,
            numpad: false,
            results: [0; 3],
            log: None,
            rng,
            seed,
        }
    }

    pub fn position(&self) -> Position {
        *self.game.position()
    }

    pub fn board(&self) -> Board {
        self.position().board()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.has_resigned.then_some(Outcome::Win(self.seat.other())))
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn is_opponents_turn(&self) -> bool {
        !self.is_over() && self.position().turn() != self.seat
    }

    /// The cells that are forbidden to the person, on their turn.
    pub fn forbidden(&self) -> CellSet {
        if self.is_over() || self.is_opponents_turn() {
            CellSet::EMPTY
        } else {
            self.position().forbidden()
        }
    }

    /// The move that the opponent was [`thinking`](Self::thinking) about.
    pub fn opponents_move(&self) -> Option<Cell> {
        let (before, _) = self.thinking.as_ref()?;
        self.game.steps().find(|(position, _)| position == before).map(|(_, cell)| cell)
    }

    /// The opponent's moves since the person's last. In some games a player may move twice.
    pub fn opponents_latest_moves(&self) -> Vec<Cell> {
        let own = self.game.movers().positions(|mover| mover == self.seat);
        let first = own.last().map_or(0, |ply| ply + 1).max(self.given_moves);
        self.game.moves()[first..].to_vec()
    }

    /// What to ask of the person, on their turn.
    pub fn prompt(&self) -> &'static str {
        let has_just_moved = self.game.moves().len() > self.given_moves
            && self.game.movers().last() == Some(self.seat);
        if has_just_moved { "Your move again" } else { "Your move" }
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
        if self.board().has_gravity() {
            return self.board().parse_column(text);
        }
        let cell = self.board().parse_cell(text)?;
        Ok(if self.numpad && text.trim().parse::<u8>().is_ok() { upside_down(cell) } else { cell })
    }

    /// The move that choosing a cell means. Under gravity any cell of a column will do.
    pub fn meaning_of(&self, cell: Cell) -> Cell {
        let top = Cell::from_index(self.board().coordinates(cell).0);
        if self.board().has_gravity() { self.position().landing(top) } else { cell }
    }

    /// That move, or why the person cannot make it.
    pub fn check(&self, cell: Cell) -> Result<Cell> {
        let cell = self.meaning_of(cell);
        if let Some(outcome) = self.outcome() {
            Err(usage!("The game is over: {outcome}"))
        } else if self.is_opponents_turn() {
            Err(usage!("{} is still thinking", self.opponent_name()))
        } else if self.position().legal().contains(cell) {
            Ok(cell)
        } else if let Some(obstacle) = self.position().obstacle(cell) {
            Err(usage!("{obstacle}"))
        } else if self.board().has_gravity() {
            Err(usage!("Column {} is full", self.label(cell)))
        } else {
            Err(usage!("Cell {} is taken", self.label(cell)))
        }
    }

    /// Makes a legal move for whoever's turn it is. A move that ends the game scores and logs it.
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        self.game.play(cell)?;
        self.count_if_over()
    }

    pub fn resign(&mut self) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        self.has_resigned = true;
        self.count_if_over()
    }

    /// Writes the game as it stands into a file of its own, and says how that went.
    pub fn save(&mut self) -> String {
        let has_lines = self.board().has_lines();
        let ending = if has_lines { "sgf" } else { "csv" };
        let unused = (1..).map(|number| PathBuf::from(format!("game-{number}.{ending}")));
        let unused = || {
            unused.into_iter().find(|path| !Path::exists(path)).expect("there is no end to numbers")
        };
        let path = self.file.clone().unwrap_or_else(unused);
        let names = BySeat::with(self.seat, HUMAN, &self.opponent.name);
        let save = if has_lines { save_sgf } else { save_one };
        if let Err(error) = save(&path, &self.game, names, self.outcome()) {
            return format!("Not saved: {error}.");
        }
        let board = board_flag(self.board());
        let path = self.file.insert(path).display();
        format!("Saved as {path}. `noughts review {path} --game 1{board}` analyses it.")
    }

    /// The moves so far by name, if there are any.
    pub fn moves(&self) -> Option<String> {
        let names = self.game.moves().iter().map(|&cell| self.label(cell)).join(" ");
        (!names.is_empty()).then(|| format!("Moves: {names}"))
    }

    fn count_if_over(&mut self) -> Result<()> {
        let Some(outcome) = self.outcome() else { return Ok(()) };
        self.results[(outcome.score(self.seat) + 1) as usize] += 1;

        let names = BySeat::with(self.seat, HUMAN, &self.opponent.name);
        let played = PlayedGame { names, game: &self.game, outcome };
        self.log
            .as_mut()
            .filter(|_| !self.game.moves().is_empty())
            .map_or(Ok(()), |log| log.add(played))
    }

    /// The opponent's thinking about this position, which any thread may do.
    pub fn opponents_work(&self) -> impl FnOnce(&Stop) -> Result<Thought> + use<> {
        self.opponent.follow(self.game.moves());
        let opponent = self.opponent.clone();
        let position = self.position();
        let seed = self.seed;
        move |stop| opponent.think(&position, stop, &mut Rng::new(seed))
    }

    /// Makes the move that the opponent has thought out.
    pub fn answer(&mut self, thought: Thought) -> Result<Cell> {
        let cell = thought.moves.sample(&mut self.rng);
        self.thinking = Some((self.position(), thought));
        self.play(cell).map(|()| cell)
    }

    /// Takes back the person's last move and any answer to it. A finished game stays in the score.
    pub fn undo(&mut self) -> &'static str {
        let own = self.game.movers().positions(|mover| mover == self.seat);
        let Some(ply) = own.last().filter(|&ply| ply >= self.given_moves) else {
            return "There is no move to take back.";
        };
        self.rewind(ply);
        "Your last move is taken back."
    }

    /// Starts a new game with the seats swapped.
    pub fn rematch(&mut self) {
        self.seat = self.seat.other();
        self.seed = self.seed.wrapping_add(1);
        self.rewind(self.given_moves);
    }

    fn rewind(&mut self, ply: usize) {
        self.game.take_back_to(ply);
        self.thinking = None;
        self.cause = None;
        self.file = None;
        self.has_resigned = false;
    }

    /// The search for good moves for the person, which any thread may do.
    pub fn hint_work(&self) -> impl FnOnce(&Stop) -> Result<Hint> + use<> {
        let position = self.position();
        let seed = self.seed;
        move |stop| Hint::find(&position, seed, stop)
    }

    /// If a game has been won and not looked into, the search for the cause. Any thread may do it.
    pub fn inquest(&self) -> Option<impl FnOnce(&Stop) -> Result<Cause> + use<>> {
        let winner = self.outcome()?.winner().filter(|_| self.cause.is_none())?;
        let game = self.game.clone();
        Some(move |stop: &Stop| Ok(Cause::find(&game, winner, stop)))
    }

    /// How the game ended and, once that is known, why.
    pub fn verdict(&self) -> Option<String> {
        let why = reason_for_ending(&self.position());
        let result = match self.outcome()?.winner() {
            None => "It is a draw.".to_owned(),
            Some(winner) if winner == self.seat => format!("You win{why}!"),
            Some(_) if self.has_resigned => {
                format!("You resign, and {} wins.", self.opponent_name())
            }
            Some(_) => format!("{} wins{why}.", self.opponent_name()),
        };
        Some([result].into_iter().chain(self.why()).collect::<Vec<_>>().join(" "))
    }

    pub fn why(&self) -> Option<String> {
        self.cause.as_ref()?.text(|cell| self.label(cell))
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
