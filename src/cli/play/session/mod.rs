//! A person's games against one opponent: turns, undo, saving, the score and the log.

mod analysing;
mod game_in_hand;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::game_in_hand::GameInHand;
use super::analysis::AnalysisBoard;
use super::log::PlayLog;
use crate::cli::output::board_flag;
use crate::error::{Result, usage};
use crate::formats::logs::save_sgf;
use crate::formats::logs::write::save_one;
use crate::game::{Board, BySeat, Cell, CellSet, Game, Mark, Outcome, PlayedGame, Position};
use crate::play::Hint;
use crate::player::{Player, Thought};
use crate::random::Rng;
use crate::report::analysis;
use crate::report::boards::reason_for_ending;
use crate::report::text::shortened;
use crate::stop::Stop;
use crate::wording::excerpt;

/// So that the score fits a line of the screen.
const LONGEST_NAME: usize = 18;
/// What the log calls the person.
pub const HUMAN: &str = "human";
/// What stands in a cell that the person may not take.
pub const FORBIDDEN: &str = "#";

pub struct Session {
    pub opponent: Player,
    /// Who the opponent is, in words.
    pub introduction: String,
    /// The person's mark.
    pub seat: Mark,
    pub current: GameInHand,
    /// Where a rematch begins.
    start: Game,
    /// While it is open, the game waits.
    pub analysis: Option<AnalysisBoard>,
    /// The game that the person left, to play on from its analysis.
    left: Option<GameInHand>,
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
        let rng = Rng::new(seed);
        Self {
            opponent,
            introduction: String::new(),
            seat,
            start: game.clone(),
            current: GameInHand::new(game),
            analysis: None,
            left: None,
            numpad: false,
            results: [0; 3],
            log: None,
            rng,
            seed,
        }
    }

    /// What is on the board.
    pub fn shown(&self) -> &Game {
        self.analysis.as_ref().map_or(&self.current.game, |analysis| &analysis.shown)
    }

    pub fn position(&self) -> Position {
        *self.shown().position()
    }

    pub fn board(&self) -> Board {
        self.position().board()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.shown().outcome().or(self.current.declared.filter(|_| self.analysis.is_none()))
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn is_opponents_turn(&self) -> bool {
        self.analysis.is_none() && !self.is_over() && self.position().turn() != self.seat
    }

    /// The cells that are forbidden to the person, on their turn.
    pub fn forbidden(&self) -> CellSet {
        if self.is_over() || self.is_opponents_turn() {
            CellSet::EMPTY
        } else {
            self.position().forbidden()
        }
    }

    /// The move that the opponent was [`thinking`](GameInHand::thinking) about.
    pub fn opponents_move(&self) -> Option<Cell> {
        let (before, _) = self.current.thinking.as_ref()?;
        self.current.game.steps().find(|(position, _)| position == before).map(|(_, cell)| cell)
    }

    /// The opponent's moves since the person's last. In some games a player may move twice.
    pub fn opponents_latest_moves(&self) -> Vec<Cell> {
        let own = self.current.game.movers().positions(|mover| mover == self.seat);
        let first = own.last().map_or(0, |ply| ply + 1).max(self.current.given_moves);
        self.current.game.moves()[first..].to_vec()
    }

    pub fn has_moved(&self) -> bool {
        self.current.game.movers().skip(self.current.given_moves).any(|mover| mover == self.seat)
    }

    /// What to ask of the person, on their turn.
    pub fn prompt(&self) -> &'static str {
        let has_just_moved = self.current.game.moves().len() > self.current.given_moves
            && self.current.game.movers().last() == Some(self.seat);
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
        if let Some(analysis) = &mut self.analysis {
            return analysis.play(cell);
        }
        self.current.game.play(cell)?;
        self.current.cause = None;
        self.count_if_over()
    }

    pub fn resign(&mut self) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        self.current.declared = Some(Outcome::Win(self.seat.other()));
        self.current.cause = None;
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
        let path = self.current.file.clone().unwrap_or_else(unused);
        let names = match &self.current.earlier_players {
            Some(players) => BySeat::from_fn(|mark| players[mark].as_str()),
            None => BySeat::with(self.seat, HUMAN, &self.opponent.name),
        };
        let save = if has_lines { save_sgf } else { save_one };
        if let Err(error) = save(&path, &self.current.game, names, self.current.result()) {
            return format!("Not saved: {error}.");
        }
        let board = board_flag(self.board());
        let path = self.current.file.insert(path).display();
        format!("Saved as {path}. `noughts review {path}{board}` finds its mistakes.")
    }

    /// The moves so far by name, if there are any.
    pub fn moves(&self) -> Option<String> {
        let names = self.shown().moves().iter().map(|&cell| self.label(cell)).join(" ");
        (!names.is_empty()).then(|| format!("Moves: {names}"))
    }

    fn count_if_over(&mut self) -> Result<()> {
        let Some(outcome) = self.outcome() else { return Ok(()) };
        self.results[(outcome.score(self.seat) + 1) as usize] += 1;

        let names = BySeat::with(self.seat, HUMAN, &self.opponent.name);
        let played = PlayedGame { names, game: &self.current.game, outcome };
        self.log
            .as_mut()
            .filter(|_| !self.current.game.moves().is_empty())
            .map_or(Ok(()), |log| log.add(played))
    }

    /// The opponent's thinking about this position, which any thread may do.
    pub fn opponents_work(&self) -> impl FnOnce(&Stop) -> Result<Thought> + use<> {
        let opponent = self.opponent.clone();
        let game = self.current.game.clone();
        let seed = self.seed;
        move |stop| {
            opponent.follow(game.moves());
            opponent.think(game.position(), stop, &mut Rng::new(seed))
        }
    }

    /// Makes the move that the opponent has thought out.
    pub fn answer(&mut self, thought: Thought) -> Result<Cell> {
        let cell = thought.moves.sample(&mut self.rng);
        self.current.thinking = Some((self.position(), thought));
        self.play(cell).map(|()| cell)
    }

    /// Takes back the person's last move and any answer to it. A finished game stays in the score.
    pub fn undo(&mut self) -> &'static str {
        let own = self.current.game.movers().positions(|mover| mover == self.seat);
        let Some(ply) = own.last().filter(|&ply| ply >= self.current.given_moves) else {
            return "There is no move to take back.";
        };
        self.current = self.current.taken_back_to(ply);
        "Your last move is taken back."
    }

    /// Starts a new game with the seats swapped.
    pub fn rematch(&mut self) {
        self.seed = self.seed.wrapping_add(1);
        self.left = None;
        self.current = GameInHand::new(self.start.clone());
        self.seat = self.seat.other();
    }

    /// The search for good moves for the person, which any thread may do.
    pub fn hint_work(&self) -> impl FnOnce(&Stop) -> Result<Hint> + use<> {
        let position = self.position();
        let seed = self.seed;
        move |stop| Hint::find(&position, seed, stop)
    }

    /// How the game ended and, once that is known, why.
    pub fn verdict(&self) -> Option<String> {
        let why = reason_for_ending(&self.position());
        let outcome = self.outcome().filter(|_| self.analysis.is_none())?;
        let result = match outcome.winner() {
            _ if self.current.earlier_players.is_some() => {
                format!("That game is over: {outcome}{why}.")
            }
            None => "It is a draw.".to_owned(),
            Some(winner) if winner == self.seat => format!("You win{why}!"),
            Some(_) if self.current.declared.is_some() => {
                format!("You resign, and {} wins.", self.opponent_name())
            }
            Some(_) => format!("{} wins{why}.", self.opponent_name()),
        };
        Some([result].into_iter().chain(self.why()).collect::<Vec<_>>().join(" "))
    }

    pub fn why(&self) -> Option<String> {
        analysis::cause(self.current.cause.as_ref()?, |cell| self.label(cell))
    }

    pub fn score(&self) -> String {
        let [losses, draws, wins] = self.results;
        format!(
            "you {wins}, {} {losses}, drawn {draws}",
            shortened(&self.opponent.name, LONGEST_NAME)
        )
    }
}

/// The cell of a 3×3 board in the same column and the opposite row.
fn upside_down(cell: Cell) -> Cell {
    Cell::from_index(6 - cell.index() / 3 * 3 + cell.index() % 3)
}
