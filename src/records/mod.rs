//! Records in formats that have a definition, which leave nothing to guess and bring their own board.

mod kaggle;
mod logged_game;
mod pgn;
mod psq;
mod record;
mod rif;
mod rules;
mod sgf;

use std::path::Path;
use std::rc::Rc;

pub use self::logged_game::{BY_THE_RECORD, LoggedGame, normalised};
use self::record::Record;
use crate::error::{Error, Result};
use crate::game::{Board, Outcome, Rule};
use crate::wording::Setting;

/// Those of files that hold records and nothing else.
pub const ENDINGS: [&str; 4] = ["psq", "sgf", "pgn", "rif"];

/// So many bytes show whether a file may be a record.
pub const TELLING_BYTES: usize = 4096;

/// Takes the next game off the front of a text, and says why if the whole file cannot be used.
type Parser = Rc<dyn Fn(&mut &str) -> Option<Result<Record, String>>>;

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

impl Records {
    /// Whether a file that starts so is worth reading whole.
    pub fn may_start(start: &str) -> bool {
        title_lines(start).is_some()
    }

    /// `None` if the text of the file at `path` is no record. A `board` that is given says how many in a
    /// row win, and the rule if the record does not.
    pub fn parse(path: &Path, text: String, board: Option<Board>) -> Result<Option<Self>> {
        let Some(mut records) = Self::of_any_format(path, text) else { return Ok(None) };
        board
            .map(|board| board.for_lines(format_args!("a record in {}", records.format)))
            .transpose()?;
        let refusal = |why| Error::file(path, why);
        let first = records.clone().next_record().map(|(first, _)| first);
        let first = first.unwrap_or_else(|| Err(format!("it holds no game in {}", records.format)));
        let first = first.map_err(refusal)?;
        records.board = board_of(&first, board).map_err(refusal)?;
        if board.is_none()
            && first.rule.is_none()
            && let Some((line, rule)) = records.game_that_the_rule_decides()
        {
            let own = records.board;
            let setting = Setting("board");
            return Err(refusal(format!(
                "it names no rule, and the game at line {line} ends one way on {own} and another on \
                 {}; give the right board in {setting}",
                own.with_rule(rule)
            )));
        }
        Ok(Some(records))
    }

    /// Its board is yet to be found.
    fn of_any_format(path: &Path, text: String) -> Option<Self> {
        let title = title_lines(&text[..text.floor_char_boundary(TELLING_BYTES)])?;
        let first = text.lines().nth(title).unwrap_or_default();
        let offset = text.split_inclusive('\n').take(title).map(str::len).sum();
        let (format, parser): (_, Parser) = if psq::begins(first) {
            ("a Gomocup record", Rc::new(psq::next))
        } else if pgn::begins(first) {
            ("PGN", Rc::new(pgn::next))
        } else if sgf::begins(first) {
            ("SGF", Rc::new(sgf::next))
        } else if rif::begins(first) {
            let players = rif::players(&text[offset..]);
            ("RIF's XML", Rc::new(move |text| rif::next(text, &players)))
        } else if kaggle::is_episode(&text[offset..]) {
            ("a Kaggle episode", Rc::new(kaggle::next))
        } else {
            return None;
        };
        Some(Self {
            format,
            board: Board::gomoku(),
            parser,
            text: text.into(),
            next: (offset, title as u64 + 1),
            named_result: psq::result_in_name(path),
        })
    }

    /// With the line on which it starts.
    fn next_record(&mut self) -> Option<(Result<Record, String>, u64)> {
        let breaks = |text: &str| text.matches('\n').count() as u64;
        let (offset, line) = self.next;
        let before = &self.text[offset..];
        let mut rest = before;
        let record = (self.parser)(&mut rest)?;
        let taken = &before[..before.len() - rest.len()];
        self.next = (offset + taken.len(), line + breaks(taken));
        let skipped = record.as_ref().map_or(0, |record| record.offset);
        let skipped = skipped.max(taken.len() - taken.trim_start().len());
        Some((record, line + breaks(&taken[..skipped])))
    }

    /// The line of a game that ends otherwise under another rule of gomoku, and that rule. A rule
    /// under which games would go on after their end is not the file's.
    fn game_that_the_rule_decides(&self) -> Option<(u64, Rule)> {
        let games = || {
            let mut records = self.clone();
            let all = std::iter::from_fn(move || records.next_record());
            all.filter_map(|(record, line)| Some((record.ok()?, line)))
        };
        let outcome = |record: &Record, board| {
            let replayed = record.clone().replayed(board, 0);
            replayed.game.is_ok().then(|| replayed.outcome())
        };
        let others = [Rule::Exact, Rule::Renju]
            .into_iter()
            .filter(|_| self.board.k() == Board::gomoku().k());
        others.into_iter().find_map(|rule| {
            let other = self.board.with_rule(rule);
            let (_, line) =
                games().find(|(own, _)| outcome(own, self.board) != outcome(own, other))?;
            games().all(|(own, _)| own.fits(other) || !own.fits(self.board)).then_some((line, rule))
        })
    }
}

/// The number of lines before a record begins, if one does.
fn title_lines(start: &str) -> Option<usize> {
    let is_begun = |line: &str| {
        let begins = [psq::begins, sgf::begins, pgn::begins, rif::begins];
        begins.iter().any(|begins| begins(line)) || kaggle::may_begin(line, start)
    };
    start.split_inclusive('\n').position(is_begun)
}

/// The board of a file's `first` game, which must agree with any that is `given`.
fn board_of(first: &Record, given: Option<Board>) -> Result<Board, String> {
    let setting = Setting("board");
    let [width, height] =
        first.size.or(given.map(|board| [board.width(), board.height()])).unwrap_or([15; 2]);
    if first.says_go && first.rule.is_none() && given.is_none() {
        return Err(format!(
            "it says that it is a game of Go. If it is gomoku from an editor made for Go, give its \
             board in {setting}, such as {width}x{height} or {width}x{height}-renju"
        ));
    }
    let own = first.k.map_or_else(|| Board::sized(width, height), |k| Board::new(width, height, k));
    let own = own.map_err(|why| why.to_string())?;
    let own = own.with_rule(first.rule.or(given.map(Board::rule)).unwrap_or_default());
    let board = given.unwrap_or(own);
    let agrees = [board.width(), board.height()] == [width, height]
        && board.rule() == own.rule()
        && first.k.is_none_or(|k| k == board.k());
    agrees.then_some(board).ok_or_else(|| {
        format!("it is played on {own}, not {board}; correct {setting}, or keep each board's games apart")
    })
}

impl Iterator for Records {
    type Item = LoggedGame;

    fn next(&mut self) -> Option<LoggedGame> {
        let (record, line) = self.next_record()?;
        let mut record =
            record.unwrap_or_else(|why| Record { flaw: Some(why), ..Record::default() });
        if self.named_result.is_some() {
            record.claimed = self.named_result;
            record.declared = Some(BY_THE_RECORD);
        }
        Some(record.replayed(self.board, line))
    }
}
