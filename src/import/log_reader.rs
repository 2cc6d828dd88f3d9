//! Reading game logs, ours or anyone's, in constant memory. Results come from replaying the moves.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use super::log_layout::{EXPECTED, Layout};
use super::log_rows::{Written, WrittenGames};
use super::sheet::Sheet;
use crate::error::{Error, Result, usage};
use crate::game::{Board, BySeat, Cell, Position};

/// One way of numbering is taken as settled once it makes this many more games legal.
const DECISIVE_LEAD: i64 = 100;

/// How a log's numbers become cells.
#[derive(Clone, Copy)]
pub struct Notation {
    pub board: Board,
    /// The number of the top left cell, 0 or 1. If `None`, the log must tell.
    pub first_cell: Option<u32>,
}

impl Notation {
    pub fn of(board: Board) -> Self {
        Self { board, first_cell: None }
    }
}

/// One game of a log.
pub struct LoggedGame {
    pub line: u64,
    /// The log's name for the game. Empty if it has none, like `names`.
    pub id: String,
    pub names: BySeat<String>,
    pub moves: Vec<Cell>,
    /// Where the moves lead, or why they are illegal.
    pub end: Result<Position, String>,
}

pub struct LogReader {
    games: WrittenGames,
    board: Board,
    first_cell: u32,
}

impl LogReader {
    pub fn open(path: &Path, notation: Notation) -> Result<Self> {
        let rereadable = |mut file: File| -> io::Result<File> {
            if file.metadata()?.is_file() {
                return Ok(file);
            }
            // A pipe cannot be read twice, and the numbering may only show at its end.
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut file, &mut copy).map(|_| copy)
        };
        let file = File::open(path).and_then(rereadable).map_err(Error::io("read", path))?;
        Self::from_file(file, path, notation)
    }

    pub fn from_file(file: File, path: &Path, notation: Notation) -> Result<Self> {
        let from_the_top = || {
            let copy = (&file)
                .rewind()
                .and_then(|()| file.try_clone())
                .map_err(Error::io("read", path))?;
            Sheet::from_file(copy, path, Layout::recognise, EXPECTED).map(WrittenGames::new)
        };
        let first_cell = match notation.first_cell {
            Some(number) => number,
            None => work_out_first_cell(from_the_top()?, notation.board)?.ok_or_else(|| {
                usage!(
                    "{}: its games fit cells that start at 0 as well as at 1; give 0 or 1 for \
                     the `first_cell` setting",
                    path.display()
                )
            })?,
        };
        Ok(Self { games: from_the_top()?, board: notation.board, first_cell })
    }

    pub fn first_cell(&self) -> u32 {
        self.first_cell
    }

    pub fn next_game(&mut self) -> Result<Option<LoggedGame>> {
        Ok(self.games.next_game()?.map(|written| {
            let mut moves = Vec::with_capacity(written.numbers.len());
            let end = replay(&written, self.board, self.first_cell, |cell| moves.push(cell));
            LoggedGame { line: written.line, id: written.id, names: written.names, moves, end }
        }))
    }
}

/// The numbering under which more games are legal, if there is one or it makes no difference.
fn work_out_first_cell(mut games: WrittenGames, board: Board) -> Result<Option<u32>> {
    let (mut lead_of_one, mut any_legal) = (0i64, false);
    while lead_of_one.abs() < DECISIVE_LEAD {
        let Some(game) = games.next_game()? else { break };
        let [zero, one] = [0, 1].map(|first_cell| replay(&game, board, first_cell, drop).is_ok());
        lead_of_one += i64::from(one) - i64::from(zero);
        any_legal |= zero || one;
    }
    // In our own layout a single game with a 0 is more likely a slip than another numbering.
    let lead_of_one = lead_of_one + i64::from(games.layout.is_ours);
    Ok((lead_of_one != 0 || !any_legal || games.layout.is_ours)
        .then_some(u32::from(lead_of_one >= 0)))
}

fn replay(
    game: &Written,
    board: Board,
    first_cell: u32,
    mut played: impl FnMut(Cell),
) -> Result<Position, String> {
    if let Some(problem) = &game.problem {
        return Err(problem.clone());
    }
    if game.numbers.is_empty() {
        return Err("it has no moves".to_owned());
    }
    let mut position = Position::new(board);
    for (index, &number) in game.numbers.iter().enumerate() {
        // Where cells start at 1, some logs fill the unused columns with 0.
        let rest = &game.numbers[index..];
        if first_cell == 1
            && rest.iter().all(|&n| n == 0)
            && (rest.len() > 1 || position.outcome().is_some())
        {
            break;
        }
        let cell = number.checked_sub(first_cell).and_then(|index| board.cell(index as usize + 1));
        let problem = match cell {
            None => format!("there is no cell {number} on {board}"),
            Some(_) if position.outcome().is_some() => "the game was already over".to_owned(),
            Some(cell) if !position.free().contains(cell) => format!("cell {number} is taken"),
            Some(cell) => {
                position = position.play(cell);
                played(cell);
                continue;
            }
        };
        return Err(format!("move {}: {problem}", index + 1));
    }
    Ok(position)
}
