//! Gomoku records, whose formats leave nothing to guess and which bring their own board.

mod pgn;
mod psq;
pub mod save;
mod sgf;

use std::io::Read;
use std::rc::Rc;

use super::game::LoggedGame;
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::game::{Board, BySeat, Cell, Game, Mark, Outcome, Rule};
use crate::wording::{Setting, excerpt};

const LARGEST_MEGABYTES: u64 = 256;

/// Takes the next game off the front of a text, and says why if the whole file cannot be used.
type Parser = fn(&mut &str) -> Option<Result<Record, String>>;

/// A file of records. Its games are parsed as they are asked for.
#[derive(Clone)]
pub struct Records {
    pub format: &'static str,
    pub board: Board,
    parser: Parser,
    text: Rc<String>,
    /// Where the next game starts: its offset and its line.
    next: (usize, u64),
    /// The result that the file's name states.
    named_result: Option<Outcome>,
}

/// One game as its file has it.
#[derive(Default)]
struct Record {
    /// Width and height.
    size: Option<[usize; 2]>,
    rule: Option<Rule>,
    /// The length of a line, which only our own records state.
    k: Option<usize>,
    names: BySeat<String>,
    /// Who moved, and the column and row from 0.
    moves: Vec<(Mark, [usize; 2])>,
    claimed: Option<Outcome>,
    declared: Option<&'static str>,
    /// The manager writes down a move on a taken cell, and then ends the game against its maker.
    may_end_in_forfeit: bool,
    flaw: Option<String>,
    forbidden_move: Option<Cell>,
}

impl Records {
    /// `None` if the file is no record. A `board` that is given says how many in a row win, and the
    /// rule if the record does not.
    pub fn open(file: &TextFile, board: Option<Board>) -> Result<Option<Self>> {
        let mut start = Vec::new();
        file.read()?.take(4096).read_to_end(&mut start).map_err(Error::io("read", &file.path))?;
        let start = String::from_utf8_lossy(&start);
        let is_begun = |line: &str| psq::begins(line) || sgf::begins(line) || pgn::begins(line);
        let Some(title) = start.split_inclusive('\n').position(is_begun) else { return Ok(None) };
        let first = start.lines().nth(title).unwrap_or_default();
        let (format, parser, text): (_, Parser, _) = if psq::begins(first) {
            ("a Gomocup record", psq::next, file.read_all(LARGEST_MEGABYTES)?)
        } else if pgn::begins(first) {
            ("PGN", pgn::next, file.read_all(LARGEST_MEGABYTES)?)
        } else {
            ("SGF", sgf::next, file.declared_as(sgf::charset(&start))?.read_all(LARGEST_MEGABYTES)?)
        };
        let offset = text.split_inclusive('\n').take(title).map(str::len).sum();

        let refusal = |why| Error::file(&file.path, why);
        let first = parser(&mut &text[offset..]).transpose().map_err(refusal)?.unwrap_or_default();
        let [width, height] =
            first.size.or(board.map(|board| [board.width(), board.height()])).unwrap_or([15; 2]);
        let own =
            first.k.map_or_else(|| Board::sized(width, height), |k| Board::new(width, height, k));
        let own = own.map_err(|why| refusal(why.to_string()))?;
        let own = own.with_rule(first.rule.or(board.map(Board::rule)).unwrap_or_default());
        let board = board.unwrap_or(own);
        if (board.width(), board.height(), board.rule()) != (width, height, own.rule())
            || first.k.is_some_and(|k| k != board.k())
        {
            let fix = format!("correct {}, or keep each board's games apart", Setting("board"));
            return Err(refusal(format!("it is played on {own}, not {board}; {fix}")));
        }
        let named_result = psq::result_in_name(&file.path);
        Ok(Some(Self {
            format,
            board,
            parser,
            text: text.into(),
            next: (offset, title as u64 + 1),
            named_result,
        }))
    }
}

impl Iterator for Records {
    type Item = LoggedGame;

    fn next(&mut self) -> Option<LoggedGame> {
        let breaks = |text: &str| text.matches('\n').count() as u64;
        let (offset, line) = self.next;
        let (before, mut rest) = (&self.text[offset..], &self.text[offset..]);
        let record = (self.parser)(&mut rest)?;
        let taken = &before[..before.len() - rest.len()];
        self.next = (offset + taken.len(), line + breaks(taken));

        let mut record =
            record.unwrap_or_else(|why| Record { flaw: Some(why), ..Record::default() });
        if self.named_result.is_some() {
            (record.claimed, record.declared) =
                (self.named_result, Some(super::game::BY_THE_RECORD));
        }
        Some(
            record.replayed(
                self.board,
                line + breaks(&taken[..taken.len() - taken.trim_start().len()]),
            ),
        )
    }
}

impl Record {
    fn replayed(mut self, board: Board, line: u64) -> LoggedGame {
        let opener = self.moves.first().map_or(Mark::X, |&(mark, _)| mark);
        if self.may_end_in_forfeit
            && let Some((&(mark, place), earlier)) = self.moves.split_last()
            && earlier.iter().any(|&(_, taken)| taken == place)
        {
            self.moves.pop();
            (self.claimed, self.declared) = (Some(Outcome::Win(mark.other())), Some("by forfeit"));
        }
        let game = self.game(board, opener);
        let Self { names, claimed, declared, forbidden_move, .. } = self;
        LoggedGame {
            line,
            id: String::new(),
            names,
            opener,
            game,
            claimed,
            declared,
            forbidden_move,
            shows_another_board: false,
            has_moves: true,
        }
    }

    /// Its legal moves. A forbidden one ends the game against its maker.
    fn game(&mut self, board: Board, opener: Mark) -> Result<Game, String> {
        if let Some([width, height]) =
            self.size.filter(|&size| size != [board.width(), board.height()])
        {
            return Err(format!("it is on {width}x{height}, and the first game on {board}"));
        } else if let Some(rule) = self.rule.filter(|&rule| rule != board.rule()) {
            return Err(format!("its rule is {}, and the first game is on {board}", rule.name()));
        } else if let Some(k) = self.k.filter(|&k| k != board.k()) {
            return Err(format!("its lines have {k} cells, and the first game is on {board}"));
        } else if board.restricts(Mark::X) && opener != Mark::X {
            return Err("White moves first, which renju does not allow".to_owned());
        } else if let Some(flaw) = &self.flaw {
            return Err(flaw.clone());
        }
        let mut game = Game::new(board);
        for (&(mark, [column, row]), number) in self.moves.iter().zip(1..) {
            if mark != game.position().turn().opened_by(opener) {
                return Err(format!("move {number} is out of turn"));
            }
            let cell = board
                .cell_at(column, row)
                .ok_or_else(|| format!("move {number} is off the board"))?;
            if game.position().forbidden().contains(cell) {
                self.forbidden_move = Some(cell);
                break;
            }
            game.play(cell).map_err(|why| format!("move {number}: {why}"))?;
        }
        Ok(game)
    }
}

/// The rule that a name or one of Gomocup's numbers stands for. `None` if the name means nothing to us.
fn rule_named(name: &str) -> Option<Result<Rule, String>> {
    const NAMES: [(Rule, &[&str]); 3] = [
        (Rule::Renju, &["renju", "rif"]),
        (Rule::Exact, &["standard", "exact"]),
        (Rule::Freestyle, &["free", "fastgame", "gomoku"]),
    ];
    let lowered = name.to_lowercase();
    if lowered == "8" || lowered.contains("caro") {
        return Some(Err(lacking("caro")));
    }
    let whole = Rule::ALL.into_iter().find(|rule| rule.name() == lowered);
    let part = NAMES.iter().find(|(_, words)| words.iter().any(|word| lowered.contains(word)));
    whole
        .or(part.map(|&(rule, _)| rule))
        .or_else(|| Rule::from_gomocup(lowered.parse().ok()?))
        .map(Ok)
}

/// Refuses a rule that we lack, under which the same moves could have another winner.
fn stated_rule(name: &str) -> Result<Option<Rule>, String> {
    match rule_named(name) {
        None if !name.is_empty() => Err(lacking(&format!("`{}`", excerpt(name)))),
        known => known.transpose(),
    }
}

fn lacking(rule: &str) -> String {
    format!(
        "its rule is {rule}, and noughts knows gomoku only as freestyle, exactly five and renju"
    )
}
