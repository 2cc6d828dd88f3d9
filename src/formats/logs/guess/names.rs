//! What people call a log's columns, and what they write in them for marks and results.

use crate::formats::csv::read::plain;
use crate::game::{Mark, Outcome};

/// Each list has its likeliest name first.
pub type Names = &'static [&'static str];

pub const GAME: Names = &[
    "gameid",
    "game",
    "gameno",
    "gamenumber",
    "gamenum",
    "gameindex",
    "match",
    "matchid",
    "episode",
    "id",
];
pub const ORDER: Names = &[
    "moveid",
    "moveno",
    "movenumber",
    "movenum",
    "moveindex",
    "ply",
    "step",
    "turnnumber",
    "turn",
];
pub const LIST: Names =
    &["moves", "movelist", "sequence", "movesequence", "movehistory", "history", "actions"];
pub const CELL: Names = &["move", "cell", "square", "action", "position"];
/// The names of a row, and of the column that goes with it.
pub const COORDINATES: [(Names, Names); 2] =
    [(&["row", "moverow", "r"], &["col", "column", "movecol", "c"]), (&["y"], &["x"])];
pub const MOVER: Names =
    &["mark", "side", "symbol", "piece", "colour", "color", "player", "currentplayer", "turn"];
pub const OPENER: Names = &[
    "opener",
    "first",
    "firstplayer",
    "firstmark",
    "firstmove",
    "firstmover",
    "firstturn",
    "starter",
    "start",
    "starts",
    "started",
    "startedby",
    "startplayer",
    "startingplayer",
    "whostarted",
    "wentfirst",
    "goesfirst",
];
pub const WINNER: Names = &["winner", "result", "outcome", "wonby", "winnerid"];
pub const PLAYERS: [(Names, Names); 4] = [
    (
        &["x", "playerx", "xplayer", "playerxid", "playerxname", "xid", "xname"],
        &["o", "playero", "oplayer", "playeroid", "playeroname", "oid", "oname"],
    ),
    (
        &["black", "blackplayer", "blackid", "blackname"],
        &["white", "whiteplayer", "whiteid", "whitename"],
    ),
    (
        &["player1", "player1id", "player1name", "p1"],
        &["player2", "player2id", "player2name", "p2"],
    ),
    (&["firstplayer"], &["secondplayer"]),
];

/// What a log calls an attempt that was no move: in any column, or as a column that is true.
const REJECTED: Names =
    &["occupied", "taken", "invalid", "illegal", "rejected", "invalidmove", "illegalmove"];
const ACCEPTED: Names =
    &["accepted", "valid", "legal", "isvalid", "islegal", "validmove", "legalmove"];

/// Whether a field, in a column of this plain name, says that its row's move was not made.
pub fn rejects(column: &str, field: &str) -> bool {
    let is_any = |words: Names| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    is_any(REJECTED)
        || (ACCEPTED.contains(&column) && is_any(&["false", "no", "0"]))
        || (REJECTED.contains(&column) && is_any(&["true", "yes", "1"]))
}

/// The mark in a column's name, such as `x_moves`.
pub fn mark_in(name: &str) -> Option<Mark> {
    name.split(|letter: char| !letter.is_alphanumeric()).find_map(mark)
}

pub fn is_list_name(name: &str) -> bool {
    LIST.contains(&plain(name).as_str())
}

pub fn is_game_name(name: &str) -> bool {
    GAME.contains(&plain(name).as_str())
}

/// Whether this name would be found in a log's header.
pub fn is_known(name: &str) -> bool {
    let pairs = COORDINATES.into_iter().chain(PLAYERS).flat_map(|(one, other)| [one, other]);
    let mut lists = [GAME, ORDER, LIST, CELL, MOVER, OPENER, WINNER].into_iter().chain(pairs);
    let name = plain(name);
    lists.any(|names| names.contains(&name.as_str()))
}

/// A mark written as a word.
pub fn mark(word: &str) -> Option<Mark> {
    let is_any = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    if is_any(&["x", "х", "Х", "×", "black", "cross"]) {
        Some(Mark::X)
    } else {
        is_any(&["o", "о", "О", "white", "nought"]).then_some(Mark::O)
    }
}

/// A column of marks or results, and how it spells X if it uses numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Coded {
    pub column: usize,
    /// X is 0 and O is 1. Otherwise X is 1, O is 2 or −1, and 0 is nobody.
    pub x_is_zero: bool,
}

impl Coded {
    pub fn mark(self, word: &str) -> Option<Mark> {
        match (word.strip_suffix(".0").unwrap_or(word), self.x_is_zero) {
            ("0", true) | ("1", false) => Some(Mark::X),
            ("1", true) | ("2" | "-1", false) => Some(Mark::O),
            _ => mark(word),
        }
    }

    /// Also reads `X wins` and `o_win`.
    pub fn outcome(self, word: &str) -> Option<Outcome> {
        let draws: &[&str] = if self.x_is_zero { &["2", "-1"] } else { &["0"] };
        let mut draws = draws.iter().chain(&["draw", "tie", "d", "t", "drawn", "cat"]);
        let is_draw = draws.any(|known| word.eq_ignore_ascii_case(known));
        let winner = || match word.split_once([' ', '_']) {
            Some((winner, rest)) if plain(rest).starts_with('w') => mark(winner),
            _ => self.mark(word),
        };
        is_draw.then_some(Outcome::Draw).or_else(|| winner().map(Outcome::Win))
    }
}

/// Where a table states each game's result.
#[derive(Clone, Copy)]
pub enum ResultColumn {
    Winner(Coded),
    /// With a row for each move: 1 if its maker wins, −1 if it loses and 0 for a draw.
    Movers(usize),
}

impl ResultColumn {
    pub fn column(self) -> usize {
        match self {
            Self::Winner(Coded { column, .. }) | Self::Movers(column) => column,
        }
    }
}
