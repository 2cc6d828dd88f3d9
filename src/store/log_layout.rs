//! The layouts in which people publish games, told apart by their headers.

use super::game_log::HEADER;
use super::sheet::{self, Row, Sheet};
use crate::error::{Result, excerpt};
use crate::game::BySeat;

pub const EXPECTED: &str = "a game log needs a `moves` column, a numbered column for each move \
                            (`1,2,3,…` or `move1,move2,…`), or `game_id` and `move` columns";

/// What people write where a game has no more moves.
const PADDING: [&str; 12] =
    ["", "?", "-", "--", "---", "-1", "-1.0", "na", "nan", "n/a", "null", "none"];

/// No board has this many cells, so a longer game is illegal whatever else it holds.
const MOST_MOVES: usize = 256;

/// Which columns hold what.
pub struct Layout {
    moves: MoveColumns,
    id: Option<usize>,
    names: BySeat<Option<usize>>,
    /// The header is this program's own, so cells are known to start at 1.
    pub is_ours: bool,
}

enum MoveColumns {
    /// One column lists a game's moves.
    List(usize),
    ColumnEach(Vec<usize>),
    RowEach {
        order: Option<usize>,
        cell: usize,
    },
}

impl Layout {
    pub fn recognise(header: &[String]) -> Option<Self> {
        let names: Vec<String> = header
            .iter()
            .map(|name| name.trim_end_matches('.').replace(['_', ' ', '-', '#'], ""))
            .collect();
        let find = |known: &[&str]| {
            known.iter().find_map(|&known| names.iter().position(|name| name == known))
        };
        let id = find(&["gameid", "game", "gameno", "gamenumber", "match", "matchid", "id"]);
        let order = find(&["moveid", "moveno", "movenumber", "ply", "step", "turn"]);
        let cell = find(&["move", "cell", "square", "action"]);
        let moves = if let Some(columns) = numbered_columns(&names) {
            MoveColumns::ColumnEach(columns)
        } else if let Some(column) = find(&["moves", "movelist", "sequence"]) {
            MoveColumns::List(column)
        } else {
            MoveColumns::RowEach { order, cell: cell.filter(|_| id.is_some())? }
        };
        let players = [
            find(&["x", "playerx", "xplayer", "player1"]),
            find(&["o", "playero", "oplayer", "player2"]),
        ];
        // In a row for each move, a lone `x` is more likely a coordinate than a name.
        let named = if players.contains(&None) { [None; 2] } else { players };
        let is_ours = HEADER.iter().all(|&column| find(&[column]).is_some());
        Some(Self { moves, id, names: BySeat(named), is_ours })
    }
}

/// Columns such as `1,2,3` or `move1,move2,move3`, in the order of their numbers.
fn numbered_columns(names: &[String]) -> Option<Vec<usize>> {
    ["move", "m", "turn", "ply", "step", ""].iter().find_map(|prefix| {
        let number = |name: &String| whole_number(name.strip_prefix(prefix)?);
        let mut columns: Vec<(u32, usize)> = names
            .iter()
            .zip(0..)
            .filter_map(|(name, index)| Some((number(name)?, index)))
            .collect();
        // Bare numbers out of order are a game, not a header.
        if !prefix.is_empty() {
            columns.sort_unstable();
        }
        let first = columns.first()?.0;
        let counts_up =
            first <= 1 && columns.iter().zip(first..).all(|(column, number)| column.0 == number);
        (counts_up && columns.len() >= 2).then(|| columns.iter().map(|column| column.1).collect())
    })
}

/// Also reads `5.0`, which is how a column with gaps comes out of pandas.
fn whole_number(word: &str) -> Option<u32> {
    word.parse().ok().or_else(|| {
        let number = (!is_padding(word)).then(|| sheet::parse_number(word).ok())??;
        (f64::from(number as u32) == number).then_some(number as u32)
    })
}

fn is_padding(word: &str) -> bool {
    PADDING.iter().any(|padding| word.eq_ignore_ascii_case(padding))
}

/// A game as written, before anyone knows where its cells are counted from.
#[derive(Default)]
pub struct Written {
    pub line: u64,
    pub id: String,
    pub names: BySeat<String>,
    pub numbers: Vec<u32>,
    /// Why the text cannot be a game at all.
    pub problem: Option<String>,
    /// With a row for each move, the number that each row gives its move.
    order: Vec<u64>,
    padded: bool,
}

impl Written {
    fn start(row: &Row<'_>, layout: &Layout) -> Self {
        let text = |column: Option<usize>| {
            column.map_or(String::new(), |c| sheet::original_text(&row.field(c)).to_owned())
        };
        Self {
            line: row.line,
            id: text(layout.id),
            names: BySeat(layout.names.0.map(text)),
            ..Self::default()
        }
    }

    fn add_move(&mut self, word: &str) {
        match whole_number(word) {
            Some(_) if self.padded => self.reject("there is a gap between its moves".into()),
            Some(number) if self.numbers.len() < MOST_MOVES => self.numbers.push(number),
            Some(_) => self.reject("it has too many moves".into()),
            None if is_padding(word) => self.padded = true,
            None => self.reject(format!("`{}` is no cell number", excerpt(word))),
        }
    }

    fn reject(&mut self, problem: String) {
        self.problem.get_or_insert(problem);
    }
}

/// The games of a log, one at a time.
pub struct WrittenGames {
    sheet: Sheet,
    pub layout: Layout,
    /// With a row for each move, the game whose rows are being gathered.
    current: Option<Written>,
    /// Some logs count moves through the whole file. While this one has, its last number.
    running_count: Option<u64>,
    is_first: bool,
}

impl WrittenGames {
    pub fn new((sheet, layout): (Sheet, Layout)) -> Self {
        Self { sheet, layout, current: None, running_count: None, is_first: true }
    }

    pub fn next_game(&mut self) -> Result<Option<Written>> {
        while let Some(row) = self.sheet.next_row()? {
            let mut game = Written::start(&row, &self.layout);
            match &self.layout.moves {
                MoveColumns::List(column) => {
                    let is_separator = |c: char| c.is_whitespace() || ",;-|/>[]()".contains(c);
                    let list = row.field(*column);
                    list.split(is_separator)
                        .filter(|word| !word.is_empty())
                        .for_each(|word| game.add_move(word));
                }
                MoveColumns::ColumnEach(columns) => {
                    columns.iter().for_each(|&c| game.add_move(&row.field(c)))
                }
                MoveColumns::RowEach { order, cell } => {
                    // Some sheets name a game in its first row only.
                    let finished = self
                        .current
                        .take_if(|current| !game.id.is_empty() && current.id != game.id);
                    let current = self.current.get_or_insert(game);
                    current.add_move(&row.field(*cell));
                    if let Some(column) =
                        order.filter(|_| current.order.len() < current.numbers.len())
                    {
                        match sheet::parse_number(&row.field(column)) {
                            Ok(number) => current.order.push(number as u64),
                            Err(why) => current.reject(format!("the move's number {why}")),
                        }
                    }
                    match finished {
                        Some(finished) => return Ok(Some(self.in_order(finished))),
                        None => continue,
                    }
                }
            }
            return Ok(Some(game));
        }
        Ok(self.current.take().map(|game| self.in_order(game)))
    }

    /// Sorts a game's rows by their move numbers, and checks that none is missing.
    fn in_order(&mut self, mut game: Written) -> Written {
        let mut moves: Vec<(u64, u32)> =
            game.order.iter().copied().zip(game.numbers.iter().copied()).collect();
        moves.sort_unstable();
        let (Some(&(first, _)), Some(&(last, _))) = (moves.first(), moves.last()) else {
            return game;
        };
        let counts_on = self.running_count.is_some_and(|count| count.checked_add(1) == Some(first));
        self.running_count = (counts_on || std::mem::take(&mut self.is_first)).then_some(last);
        let unbroken = moves.windows(2).all(|pair| pair[1].0 - pair[0].0 == 1);
        if !unbroken || (first > 1 && !counts_on) {
            game.reject(
                "some of its moves are missing or repeated; keep each game's rows together".into(),
            );
        }
        game.numbers = moves.iter().map(|&(_, number)| number).collect();
        game
    }
}
