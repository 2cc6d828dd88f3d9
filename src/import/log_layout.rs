//! The layouts in which people publish games, told apart by their headers.

use super::sheet;
use crate::game::BySeat;
use crate::store::game_log::HEADER;

pub const EXPECTED: &str = "a game log needs a `moves` column, a numbered column for each move \
                            (`1,2,3,…` or `move1,move2,…`), or `game_id` and `move` columns";

/// What people write where a game has no more moves.
const PADDING: [&str; 12] =
    ["", "?", "-", "--", "---", "-1", "-1.0", "na", "nan", "n/a", "null", "none"];

/// Which columns hold what.
pub struct Layout {
    pub moves: MoveColumns,
    pub id: Option<usize>,
    pub names: BySeat<Option<usize>>,
    /// The header is this program's own, so cells start at 1 unless the games say otherwise.
    pub is_ours: bool,
}

pub enum MoveColumns {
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
        let order = find(&["moveid", "moveno", "movenumber", "ply", "step"]);
        let cell = find(&["move", "cell", "square", "action"]);
        // Beside a column for one move, `moves` is a count.
        let list =
            find(&["moves", "movelist", "sequence"]).filter(|_| id.and(find(&["move"])).is_none());
        let moves = if let Some(columns) = numbered_columns(&names) {
            MoveColumns::ColumnEach(columns)
        } else if let Some(column) = list {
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
pub fn whole_number(word: &str) -> Option<u32> {
    word.parse().ok().or_else(|| {
        let number = (!is_padding(word)).then(|| sheet::parse_number(word).ok())??;
        (f64::from(number as u32) == number).then_some(number as u32)
    })
}

pub fn is_padding(word: &str) -> bool {
    PADDING.iter().any(|padding| word.eq_ignore_ascii_case(padding))
}
