//! What each command of the Gomocup protocol does.

use std::time::{Duration, Instant};

use super::clock::ManagerLimits;
use crate::error::{Result, usage};
use crate::game::{Board, BySeat, Cell, CellSet, Mark, Position, Rule};
use crate::player::{Forecast, Player, Thought};
use crate::program::gomocup::{Gomocup, coordinates, parse_coordinates};
use crate::random::Rng;
use crate::report::boards;
use crate::report::text::signed;
use crate::search::MOST_SIMULATIONS;
use crate::spec::{Launch, PlayerSpec};
use crate::stop::Stop;
use crate::wording::excerpt;

pub struct EngineState {
    name: String,
    launch: Launch,
    rng: Rng,
    limits: ManagerLimits,
    stones: Option<Stones>,
    /// The last board that it was ready for, and its player there.
    player: Option<(Board, Player)>,
    /// The lines of a `BOARD` command so far.
    setup: Option<Vec<String>>,
    /// The last command was unknown, and may have a block of lines that needs no replies of its own.
    is_skipping: bool,
}

struct Stones {
    /// The rule may change after the size is set, so this is only the size.
    board: Board,
    own: CellSet,
    other: CellSet,
}

impl EngineState {
    pub fn new(name: Option<String>, launch: Launch, seed: u64) -> Result<Self> {
        let name = name.unwrap_or_else(|| format!("zero@{MOST_SIMULATIONS}"));
        // A wrong name is refused before any manager waits for a move.
        PlayerSpec::parse(&name, None)?;
        Ok(Self {
            name,
            launch,
            rng: Rng::new(seed),
            limits: ManagerLimits::default(),
            stones: None,
            player: None,
            setup: None,
            is_skipping: false,
        })
    }

    /// Carries out one line, and returns the reply if it has one.
    pub fn obey(&mut self, line: &str, stop: &Stop) -> Result<Option<String>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let word = word.to_uppercase();
        let rest = rest.trim();
        if let Some(setup) = self.setup.as_mut().filter(|_| word != "DONE") {
            setup.extend((!line.is_empty()).then(|| line.to_owned()));
            return Ok(None);
        }
        let is_of_a_block = word == "DONE" || !line.starts_with(char::is_alphabetic);
        if std::mem::take(&mut self.is_skipping) && is_of_a_block {
            self.is_skipping = word != "DONE";
            return Ok(None);
        }
        let reply = match word.as_str() {
            "" => return Ok(None),
            "INFO" => {
                self.limits.note(rest);
                // Loading a model takes time. `INFO` takes no reply, so an error waits for the next move.
                self.ready().ok();
                return Ok(None);
            }
            "BOARD" => {
                self.setup = Some(Vec::new());
                return Ok(None);
            }
            "START" => self.start(rest, rest)?,
            "RECTSTART" => {
                let (width, height) = rest.split_once(',').unwrap_or_default();
                self.start(width, height)?
            }
            "RESTART" => {
                self.limits.new_game();
                self.stones()?.set_up(&[]).map(ok)?
            }
            "TAKEBACK" => self.stones()?.take_back(rest).map(ok)?,
            "PLAY" => self.stones()?.put(rest, true).map(|()| rest.to_owned())?,
            "BEGIN" => self.think(stop)?,
            "TURN" => self.stones()?.put(rest, false).and_then(|()| self.think(stop))?,
            "DONE" if let Some(lines) = self.setup.take() => {
                self.stones()?.set_up(&lines).and_then(|()| self.think(stop))?
            }
            "ABOUT" => format!(r#"name="noughts", version="{}""#, env!("CARGO_PKG_VERSION")),
            _ => {
                self.is_skipping = true;
                format!("UNKNOWN command `{}`", excerpt(line))
            }
        };
        Ok(Some(reply))
    }

    fn start(&mut self, width: &str, height: &str) -> Result<String> {
        self.stones = None;
        let side =
            |text: &str| text.trim().parse().map_err(|_| usage!("`{}` is no size", excerpt(text)));
        let board = Board::new(side(width)?, side(height)?, Gomocup::K)?;
        self.stones = Some(Stones { board, own: CellSet::EMPTY, other: CellSet::EMPTY });
        self.limits.new_game();
        let ready = self.ready();
        // A model for another rule may yet be told that rule.
        let fits = |rule| PlayerSpec::parse(&self.name, Some(board.with_rule(rule))).is_ok();
        if let Err(error) = ready
            && ![Rule::Exact, Rule::Renju].into_iter().any(fits)
        {
            self.stones = None;
            return Err(error);
        }
        Ok(ok(()))
    }

    /// The board under the manager's rule, and the player for it.
    fn ready(&mut self) -> Result<(Board, Player)> {
        let board = self.stones()?.board.with_rule(self.limits.rule()?);
        let player = match self.player.take().filter(|&(known, _)| known == board) {
            Some((_, player)) => player,
            None => PlayerSpec::parse(&self.name, Some(board))?.start(
                &self.name,
                board,
                &self.launch,
            )?,
        };
        Ok(self.player.insert((board, player)).clone())
    }

    fn stones(&mut self) -> Result<&mut Stones> {
        self.stones.as_mut().ok_or_else(|| usage!("there is no board; send START first"))
    }

    fn think(&mut self, stop: &Stop) -> Result<String> {
        let started = Instant::now();
        let budget = self.limits.for_a_move();
        let (board, player) = self.ready()?;
        let position = self.stones()?.position(board)?;
        let player = player.within(budget);
        let Thought { moves, reason } = player.think(&position, stop, &mut self.rng)?;
        // After `END` nothing may be written.
        stop.check()?;
        let cell = moves.sample(&mut self.rng);
        self.limits.spend(started.elapsed());
        let stones = self.stones()?;
        stones.own = stones.own.with(cell);
        let forecast = reason.and_then(|reason| reason.forecast);
        let message = forecast.map(|forecast| message(board, &forecast, started.elapsed()));
        Ok(message.unwrap_or_default() + &coordinates(board, cell))
    }
}

/// A line that managers show beside the board.
fn message(board: Board, forecast: &Forecast, time: Duration) -> String {
    let Forecast { value, is_proven, line, simulations } = forecast;
    let kind = if *is_proven { "proven" } else { "estimate" };
    let line = boards::moves(board, line);
    let value = signed(*value, 2);
    let time = time.as_millis();
    format!(
        "MESSAGE eval {value} ({kind}) | simulations {simulations} | time {time} ms | pv {line}\n"
    )
}

fn ok((): ()) -> String {
    "OK".to_owned()
}

impl Stones {
    fn cell(&self, text: &str) -> Result<Cell> {
        parse_coordinates(self.board, text)
            .ok_or_else(|| usage!("`{}` is no cell of {}", excerpt(text), self.board))
    }

    fn put(&mut self, text: &str, is_own: bool) -> Result<()> {
        let cell = self.cell(text)?;
        if (self.own | self.other).contains(cell) {
            return Err(usage!("{text} is taken"));
        }
        let marks = if is_own { &mut self.own } else { &mut self.other };
        *marks = marks.with(cell);
        Ok(())
    }

    fn take_back(&mut self, text: &str) -> Result<()> {
        let cell = self.cell(text)?;
        if !(self.own | self.other).contains(cell) {
            return Err(usage!("{text} has no stone to take back"));
        }
        self.own = self.own - cell.into();
        self.other = self.other - cell.into();
        Ok(())
    }

    /// Each stone is `x,y,1` for its own or `x,y,2` for the other player's.
    fn set_up(&mut self, lines: &[String]) -> Result<()> {
        self.own = CellSet::EMPTY;
        self.other = CellSet::EMPTY;
        lines.iter().try_for_each(|stone| match stone.rsplit_once(',') {
            Some((cell, owner)) if ["1", "2"].contains(&owner.trim()) => {
                self.put(cell, owner.trim() == "1")
            }
            _ => Err(usage!("`{}` is no stone; write x,y,1 or x,y,2", excerpt(stone))),
        })
    }

    /// The position, if it is one in which this engine is to move.
    fn position(&self, board: Board) -> Result<Position> {
        let seat = match self.other.len().checked_sub(self.own.len()) {
            Some(0) => Mark::X,
            Some(1) => Mark::O,
            _ => {
                let [own, other] = [self.own, self.other].map(CellSet::len);
                return Err(usage!("it is not my turn: the stones are {own} to {other}"));
            }
        };
        let position =
            Position::from_marks(board, BySeat::with(seat, self.own, self.other), Mark::X);
        let position = position.map_err(|why| usage!("{why}"))?;
        position.outcome().map_or(Ok(position), |_| Err(usage!("the game is over")))
    }
}
