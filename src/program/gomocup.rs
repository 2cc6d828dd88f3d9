//! The manager's side of the Gomocup protocol, which makes any gomoku engine a player.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::Protocol;
use super::fault::Fault;
use super::process::{LineEnd, Process};
use crate::game::{Board, BySeat, Cell, Mark, Position};
use crate::parallel::lock;
use crate::player::Moves;
use crate::search::{Budget, MOST_SIMULATIONS, Query};
use crate::stop::Stop;
use crate::wording::excerpt;

/// Some engines drop a command that comes just after their move.
const PAUSE: Duration = Duration::from_millis(25);

/// The time that an engine is told it has, where only its nodes are limited.
const AMPLE_TIME: Duration = Duration::from_secs(3600);

#[derive(Clone)]
pub struct Gomocup {
    /// Its simulations are the engine's nodes.
    limits: Budget,
    phase: Phase,
    /// The moves of the latest game, as far as they are known.
    moves: Arc<Mutex<Vec<Cell>>>,
}

#[derive(Clone, Copy)]
enum Phase {
    Fresh,
    /// It has agreed to a new game.
    Restarted,
    /// A reply is still due, which nobody wants any more.
    Asked,
    /// The position after its move, and when it made it.
    Moved(Position, Instant),
}

impl Gomocup {
    /// The protocol knows no other length of line.
    pub const K: usize = 5;

    pub fn new(limits: Budget) -> Self {
        Self { limits, phase: Phase::Fresh, moves: Arc::default() }
    }

    fn timeout(&self, query: Query<'_>) -> Duration {
        query.budget.time
            + Some(self.limits.time).filter(|&time| time < Duration::MAX).unwrap_or_default()
    }

    /// The one move that has been made since its own, if that is how the position came about.
    fn last_move(&self, position: &Position) -> Option<Cell> {
        let Phase::Moved(before, _) = self.phase else { return None };
        let played = (before.free() - position.free()).first();
        played.filter(|&cell| before.try_play(cell).is_ok_and(|after| after == *position))
    }

    fn start(&self, board: Board) -> String {
        match (board.width(), board.height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        }
    }

    /// Its limits, and a position that it has not seen.
    fn new_game(&self, position: &Position) -> String {
        let Budget { simulations: nodes, time, .. } = self.limits;
        let mut lines = vec![
            format!("INFO timeout_turn {}", time.min(AMPLE_TIME).as_millis()),
            "INFO timeout_match 0".to_owned(),
            format!("INFO rule {}", position.board().rule().gomocup_number().unwrap_or_default()),
        ];
        lines.extend((nodes < MOST_SIMULATIONS).then(|| format!("INFO max_node {nodes}")));
        if position.free() == position.board().cells() {
            lines.push("BEGIN".to_owned());
            return lines.join("\n");
        }
        let stone = |cell: Cell| {
            let owner = if position.mark_at(cell) == Some(position.turn()) { 1 } else { 2 };
            format!("{},{owner}", coordinates(position.board(), cell))
        };
        let stones = lock(&self.moves).iter().copied().map(stone).join("\n");
        lines.push(format!("BOARD\n{stones}\nDONE"));
        lines.join("\n")
    }
}

impl Protocol for Gomocup {
    const PREFIX: &str = "gomocup";
    const EXAMPLE: &str = "gomocup:./pbrain-engine@0.5s";

    const LINE_END: LineEnd = LineEnd::CrLf;
    const IS_TIMED: bool = true;

    fn follow(&self, moves: &[Cell]) {
        *lock(&self.moves) = moves.to_vec();
    }

    /// Ends the game in hand, unless the position goes on from it. An engine need not know `RESTART`.
    fn prepare(&mut self, process: &mut Process, query: Query<'_>) -> Result<bool, Fault> {
        let timeout = self.timeout(query);
        let stop = query.stop;
        match self.phase {
            Phase::Fresh | Phase::Restarted => return Ok(true),
            Phase::Asked => {
                reply(process, timeout, stop)?;
                std::thread::sleep(PAUSE);
            }
            Phase::Moved(_, at) => std::thread::sleep(PAUSE.saturating_sub(at.elapsed())),
        }
        if self.last_move(query.position).is_some() {
            return Ok(true);
        }
        self.phase = Phase::Asked;
        process.tell("RESTART");
        let agrees = reply(process, timeout, stop)? == "OK";
        self.phase = Phase::Restarted;
        Ok(agrees)
    }

    fn exchange(&mut self, process: &mut Process, query: Query<'_>) -> Result<Moves, Fault> {
        let Query { position, stop, .. } = query;
        let board = query.position.board();
        let timeout = self.timeout(query);
        let last_move = self.last_move(position);
        let moves = in_order_of_play(position, &lock(&self.moves));
        self.follow(&moves);
        process.part_with("END");
        if let Phase::Fresh = std::mem::replace(&mut self.phase, Phase::Asked) {
            process.tell(&self.start(board));
            let answer = reply(process, timeout, stop)?;
            if answer != "OK" {
                let problem = format!("refused {board}: `{}`", excerpt(&answer));
                return Err(Fault { problem, crashes: u32::MAX });
            }
        }
        process.tell(&match last_move {
            Some(cell) => format!("TURN {}", coordinates(board, cell)),
            None => self.new_game(position),
        });
        let answer = reply(process, timeout, stop)?;
        let cell = parse_coordinates(board, &answer).filter(|&cell| position.free().contains(cell));
        let wrong = || format!("replied `{}`, and not with a free cell", excerpt(&answer));
        let cell = cell.ok_or_else(|| Fault::crash(wrong()))?;
        if let Some(obstacle) = position.obstacle(cell) {
            return Err(Fault::crash(format!("replied `{answer}`, but {obstacle}")));
        }
        lock(&self.moves).push(cell);
        self.phase = Phase::Moved(position.play(cell), Instant::now());
        Ok(Moves::only(cell))
    }
}

/// A position's stones as a game, which an engine replays under renju. It begins with as many of
/// the `known` moves as fit. For the rest any order must do in which none is forbidden.
fn in_order_of_play(position: &Position, known: &[Cell]) -> Vec<Cell> {
    let fits = |&(ply, cell): &(usize, Cell)| position.mark_at(cell) == Some(Mark::at_ply(ply));
    let mut moves =
        known.iter().copied().enumerate().take_while(fits).map(|(_, cell)| cell).collect_vec();
    let first_moves = moves.iter().copied().collect();
    let count = position.board().area() - position.free().len();
    let mut marks = position.all_marks();
    let mut last_moves = Vec::new();
    for mover in (moves.len()..count).rev().map(Mark::at_ply) {
        let without = |cell: Cell| BySeat::from_fn(|mark| marks[mark] - cell.into());
        let was_legal = |&cell: &Cell| {
            Position::from_parts(position.board(), without(cell), None).obstacle(cell).is_none()
        };
        let Some(last) = (marks[mover] - first_moves).iter().find_or_first(was_legal) else {
            break;
        };
        marks = without(last);
        last_moves.push(last);
    }
    moves.extend(last_moves.into_iter().rev());
    moves
}

/// The next line that is meant as an answer. Engines print much else.
fn reply(process: &mut Process, timeout: Duration, stop: &Stop) -> Result<String, Fault> {
    let asked = Instant::now();
    loop {
        let line = process.next_line(asked, timeout, stop)?;
        let line = line.trim_start_matches(['\u{feff}', ' ']);
        let starts_with = |word: &str| {
            line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        if line.eq_ignore_ascii_case("OK") {
            return Ok("OK".to_owned());
        } else if starts_with("SUGGEST ") {
            process.tell(&format!("PLAY {}", &line["SUGGEST ".len()..]));
        } else if starts_with("ERROR")
            || starts_with("UNKNOWN")
            || line.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        {
            return Ok(line.to_owned());
        }
    }
}

/// A cell as the protocol writes it: column and row from 0.
pub fn coordinates(board: Board, cell: Cell) -> String {
    let (column, row) = board.coordinates(cell);
    format!("{column},{row}")
}

pub fn parse_coordinates(board: Board, text: &str) -> Option<Cell> {
    let (column, row) = text.split_once(',')?;
    board.cell_at(column.trim().parse().ok()?, row.trim().parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::random::Rng;

    #[test]
    fn stones_of_unknown_order_are_listed_as_a_legal_game() {
        let mut rng = Rng::new(1);
        for _ in 0..40 {
            let mut game = Game::new("9x9-renju".parse().unwrap());
            game.play_out(|position| Ok(position.random_move(&mut rng))).unwrap();
            let (position, _) = game.steps().last().unwrap();
            let moves = in_order_of_play(&position, &game.moves()[..3]);
            assert_eq!(moves[..3], game.moves()[..3]);
            assert_eq!(Position::after(position.board(), &moves).unwrap(), position);
        }
    }
}
