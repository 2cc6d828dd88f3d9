//! Gomoku records, which bring their own board: Gomocup's `.psq` files, and SGF.

use std::io::Read;

use itertools::Itertools;

use super::games::{LoggedGame, as_typed};
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::game::{Board, BySeat, Game, Mark, Outcome};
use crate::wording::{Setting, excerpt};

const LARGEST_MEGABYTES: u64 = 256;

pub struct Records {
    pub format: &'static str,
    pub board: Board,
    pub games: Vec<LoggedGame>,
}

/// One game as its file has it.
#[derive(Default)]
struct Record {
    line: u64,
    /// Width and height.
    size: Option<[usize; 2]>,
    names: BySeat<String>,
    /// Who moved, and the column and row from 0.
    moves: Vec<(Mark, [usize; 2])>,
    claimed: Option<Outcome>,
    flaw: Option<String>,
}

/// `None` if the file is of neither kind. A `board` that is given says how many in a row win.
pub fn read(file: &TextFile, board: Option<Board>) -> Result<Option<Records>> {
    let mut start = Vec::new();
    file.read()?.take(1024).read_to_end(&mut start).map_err(Error::io("read", &file.path))?;
    let start: String = String::from_utf8_lossy(&start).split_whitespace().collect();
    let (format, records) = if start.to_lowercase().starts_with("piskvorky") {
        ("a Gomocup record", psq(&file.read_all(LARGEST_MEGABYTES)?).map(|record| vec![record]))
    } else if start.starts_with("(;") {
        ("SGF", sgf(&file.read_all(LARGEST_MEGABYTES)?))
    } else {
        return Ok(None);
    };
    let refusal = |why| Error::file(&file.path, why);
    let records = records.map_err(refusal)?;
    let given = board.map(|board| [board.width(), board.height()]);
    let [width, height] = records.first().and_then(|first| first.size).or(given).unwrap_or([15; 2]);
    let own = Board::sized(width, height).map_err(|why| refusal(why.to_string()))?;
    let board = board.unwrap_or(own);
    if [board.width(), board.height()] != [width, height] {
        let setting = Setting("board");
        return Err(refusal(format!("it is played on {own}, not {board}; correct {setting}")));
    }
    let games = records.into_iter().map(|record| record.replayed(board)).collect();
    Ok(Some(Records { format, board, games }))
}

impl Record {
    fn replayed(self, board: Board) -> LoggedGame {
        let opener = self.moves.first().map_or(Mark::X, |&(mark, _)| mark);
        let mut game = Game::new(board);
        let mut play = |(&(mark, [column, row]), number): (&(Mark, [usize; 2]), usize)| {
            if mark != game.position().turn().opened_by(opener) {
                return Err(format!("move {number} is out of turn"));
            }
            let cell =
                board.cell_at(column, row).ok_or(format!("move {number} is off the board"))?;
            game.play(cell).map_err(|why| format!("move {number}: {why}"))
        };
        let other_size = self.size.filter(|&size| size != [board.width(), board.height()]);
        let flaw = other_size.map(|[width, height]| {
            format!("it is on {width}x{height}, and the first game on {board}")
        });
        let flaw =
            flaw.or(self.flaw).or_else(|| self.moves.iter().zip(1..).try_for_each(&mut play).err());
        let Self { line, names, claimed, .. } = self;
        let game = flaw.map_or(Ok(game), Err);
        LoggedGame { line, id: String::new(), names, opener, game, claimed, has_moves: true }
    }
}

/// `Piskvorky WxH, …`, then `column,row,milliseconds` from 1 for each move, and then the players.
fn psq(text: &str) -> Result<Record, String> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let numbers = |text: &str| {
        let parts = text.split(|letter: char| !letter.is_ascii_digit());
        parts.filter_map(|digits| digits.parse().ok()).collect::<Vec<usize>>()
    };
    let size = lines.next().and_then(|header| numbers(header).first_chunk().copied());
    let size = size.ok_or("its first line has no size, such as `Piskvorky 15x15`")?;
    let mut record = Record { line: 1, size: Some(size), ..Record::default() };
    let as_move = |line: &str| {
        let ([column, row] | [column, row, _]) = numbers(line)[..] else { return None };
        let is_move = !line.contains(char::is_alphabetic) && !line.starts_with('-');
        is_move.then_some([column, row].map(|place| place.wrapping_sub(1)))
    };
    while let Some(place) = lines.peek().copied().and_then(as_move) {
        record.moves.push((Mark::at_ply(record.moves.len()), place));
        lines.next();
    }
    let rest = lines.collect_vec();
    if rest.iter().any(|line| numbers(line).len() == 3 && as_move(line).is_some()) {
        record.flaw = Some(format!("`{}` stands among its moves", excerpt(rest[0])));
    }
    let names = rest.iter().take_while(|line| line.parse::<i64>().is_err());
    record.names.0.iter_mut().zip(names).for_each(|(name, line)| *name = as_typed(line));
    Ok(record)
}

/// The main line of each game, which ends at the game's first `)`. Black is X.
fn sgf(text: &str) -> Result<Vec<Record>, String> {
    let (mut records, mut letters) = (Vec::<Record>::new(), text.chars());
    let (mut line, mut depth, mut is_main_line) = (1, 0usize, false);
    let (mut key, mut key_is_whole) = (String::new(), false);
    while let Some(letter) = letters.next() {
        key_is_whole |= !letter.is_ascii_alphabetic();
        match letter {
            '\n' => line += 1,
            '(' => {
                if depth == 0 {
                    records.push(Record { line, ..Record::default() });
                    is_main_line = true;
                }
                depth += 1;
            }
            ')' => (depth, is_main_line) = (depth.saturating_sub(1), false),
            '[' => {
                let mut value = String::new();
                while let Some(letter) = letters.next().filter(|&letter| letter != ']') {
                    value.extend(if letter == '\\' { letters.next() } else { Some(letter) });
                }
                line += value.matches('\n').count() as u64;

                if let Some(record) = records.last_mut().filter(|_| is_main_line) {
                    note_property(record, &key, value.trim())?;
                }
            }
            _ if letter.is_ascii_alphabetic() && depth > 0 => {
                if std::mem::take(&mut key_is_whole) {
                    key.clear();
                }
                key.push(letter.to_ascii_uppercase());
            }
            _ => {}
        }
    }
    if let Some(last) = records.last_mut().filter(|_| is_main_line) {
        last.flaw = Some("the file ends in the middle of it".to_owned());
    }
    Ok(records)
}

fn note_property(record: &mut Record, key: &str, value: &str) -> Result<(), String> {
    let shown = excerpt(value);
    let seat = if key.ends_with('B') { Mark::X } else { Mark::O };
    match (key, value.to_lowercase().as_bytes()) {
        ("GM", number) if number != b"4" => {
            return Err(format!("it records another game, GM[{shown}]; gomoku is GM[4]"));
        }
        ("SZ", _) => {
            let (width, height) = value.split_once(':').unwrap_or((value, value));
            let size = width.trim().parse().ok().zip(height.trim().parse().ok());
            record.size = Some(size.ok_or(format!("SZ[{shown}] is no size"))?.into());
        }
        ("PB" | "PW", _) => record.names[seat] = as_typed(value),
        ("RE", [b'b', b'+', ..]) => record.claimed = Some(Outcome::Win(Mark::X)),
        ("RE", [b'w', b'+', ..]) => record.claimed = Some(Outcome::Win(Mark::O)),
        ("RE", b"0" | b"draw") => record.claimed = Some(Outcome::Draw),
        ("B" | "W", &[column, row]) => {
            record.moves.push((seat, [column, row].map(|letter| letter.wrapping_sub(b'a').into())))
        }
        ("B" | "W", _) => record.flaw = Some(format!("{key}[{shown}] is no move")),
        ("AB" | "AW" | "AE", _) => {
            record.flaw = Some("it sets stones up instead of playing them".to_owned())
        }
        _ => {}
    }
    Ok(())
}
