//! Boards as other people's programs store them: a string, a list, a tuple's text, or a column
//! for each cell.

use std::borrow::Cow;

use itertools::Itertools;

use crate::formats::csv::read::CsvRow;
use crate::formats::csv::write::original_text;
use crate::game::{Board, BySeat, Cell, CellSet, LONGEST_SIDE, Mark};

const BRACKETS: [char; 4] = ['(', ')', '[', ']'];
const QUOTES: [char; 2] = ['\'', '"'];

/// The cells of each mark, by the file's own marks. No game need lead to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Picture {
    pub marks: [CellSet; 2],
    /// The cells that hold a 0 and no mark. Some programs mean X by it.
    pub zeros: CellSet,
    pub has_letters: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Letter(Mark),
    Number(Mark),
    Zero,
    Free,
}

fn symbol(text: &str) -> Option<Symbol> {
    let text = text
        .trim_matches(|c: char| c.is_whitespace() || BRACKETS.contains(&c) || QUOTES.contains(&c));
    let number = text.strip_suffix(".0").or(text.strip_suffix('.')).unwrap_or(text);
    Some(match number {
        "x" | "X" => Symbol::Letter(Mark::X),
        "o" | "O" => Symbol::Letter(Mark::O),
        "1" => Symbol::Number(Mark::X),
        "2" | "-1" => Symbol::Number(Mark::O),
        "0" | "-0" => Symbol::Zero,
        "" | "-" | "_" | "b" | "B" | "None" | "null" => Symbol::Free,
        _ => return None,
    })
}

impl Picture {
    /// From a field for each cell.
    pub fn of_cells<'a>(fields: impl IntoIterator<Item = &'a str>, board: Board) -> Option<Self> {
        let symbols: Vec<Symbol> =
            fields.into_iter().take(board.area()).map(symbol).collect::<Option<_>>()?;
        let count = |wanted| symbols.iter().filter(|&&symbol| symbol == wanted).count();
        let [xs, os] = Mark::BOTH.map(|mark| count(Symbol::Letter(mark)));
        let has_numbers = symbols.iter().any(|symbol| matches!(symbol, Symbol::Number(_)));
        // Beside an x, people type 0 for an o.
        let zero_is_o = xs > 0 && os == 0 && count(Symbol::Zero) <= xs + 1;
        let cells_of = |mark| {
            let is_own = |symbol: &Symbol| match *symbol {
                Symbol::Letter(own) | Symbol::Number(own) => own == mark,
                other => other == Symbol::Zero && zero_is_o && mark == Mark::O,
            };
            symbols.iter().positions(is_own).map(Cell::from_index).collect()
        };
        let is_whole = symbols.len() == board.area() && !(has_numbers && xs + os > 0);
        let marks: [CellSet; 2] = Mark::BOTH.map(cells_of);
        let zeros =
            symbols.iter().positions(|&symbol| symbol == Symbol::Zero).map(Cell::from_index);
        let zeros = zeros.collect::<CellSet>() - marks[1];
        is_whole.then_some(Self { marks, zeros, has_letters: xs + os > 0 })
    }

    /// From one column of a row, or from one for each cell. What follows the board in its field is
    /// returned too.
    pub fn in_row(row: &CsvRow, columns: &[usize], board: Board) -> Option<(Self, String)> {
        let &[column] = columns else {
            let cells = columns.iter().map(|&column| row.field(column));
            return Some((Self::of_cells(cells, board)?, String::new()));
        };
        let text = original_text(row.field(column));
        let whole = Self::of_text(text, board);
        if whole.as_ref().is_some_and(|(_, rest)| rest.starts_with(['|', ':', ',', ';'])) {
            return whole;
        }
        // People type a space after a comma, and that is no free cell.
        Self::of_text(text.trim(), board).filter(|(_, rest)| rest.is_empty()).or(whole)
    }

    /// From one field. What follows the board in it, such as a move, is returned too.
    pub fn of_text(text: &str, board: Board) -> Option<(Self, String)> {
        let text = &*without_numpy(text);
        let listed = |items: Vec<&str>| {
            Some((Self::of_cells(items.iter().copied(), board)?, items[board.area()..].join(" ")))
        };
        let spaced = || {
            text.split(|c: char| {
                c.is_whitespace() || BRACKETS.contains(&c) || QUOTES.contains(&c) || c == ','
            })
            .filter(|item| !item.is_empty())
            .collect()
        };
        [',', '|', ';']
            .into_iter()
            .find_map(|separator| listed(text.split(separator).collect()))
            .or_else(|| listed(spaced()))
            .or_else(|| Self::of_letters(text, board))
    }

    /// From a character for each cell, in one string or in one for each row.
    fn of_letters(text: &str, board: Board) -> Option<(Self, String)> {
        let mut parts = text.split(QUOTES);
        let text = match parts.next() {
            Some(before) if before.len() < text.len() => {
                let quoted: String = parts.clone().step_by(2).collect();
                quoted + &parts.skip(1).step_by(2).join(" ")
            }
            _ => text.to_owned(),
        };
        let has_minus = !text.contains(['x', 'X', 'o', 'O']) && !text.contains("--");
        let mut cells = Vec::new();
        let mut rest = text.as_str();
        while cells.len() < board.area() {
            rest = rest.trim_start_matches(['/', '|', '\n']);
            let (cell, after) = rest
                .split_at_checked(if has_minus && rest.starts_with("-1") { 2 } else { 1 })
                .filter(|(cell, _)| !cell.starts_with(BRACKETS))?;
            cells.push(cell);
            rest = after;
        }
        Some((Self::of_cells(cells, board)?, rest.to_owned()))
    }

    pub fn counts(&self) -> BySeat<usize> {
        BySeat(self.marks.map(CellSet::len))
    }

    pub fn takes_turns(&self) -> bool {
        self.marks[0].len().abs_diff(self.marks[1].len()) <= 1
    }
}

/// Text without the types that NumPy prints, as in `np.int64(0)` or `array([0, 1])`.
pub fn without_numpy(text: &str) -> Cow<'_, str> {
    if !text.contains("np.") && !text.contains("array(") {
        return text.into();
    }
    let text = text.replace("array(", "(");
    let mut parts = text.split("np.");
    let before = parts.next().unwrap_or_default().to_owned();
    let bare = parts.map(|part| match part.split_once('(') {
        Some((_type, inside)) => inside.replacen(')', "", 1),
        None => part.to_owned(),
    });
    std::iter::once(before).chain(bare).collect::<String>().into()
}

/// A board as a program prints it, such as `[[1, 0, 0], [0, -1, 0], [0, 0, 1]]`, as a picture of ours.
/// It is on `board`, or else on the board that its rows show.
pub fn printed_array(text: &str, board: Option<Board>) -> Option<String> {
    let inside = without_numpy(text);
    let inside = inside.trim().strip_prefix(['[', '('])?.trim_matches(BRACKETS);
    let rows = inside.matches(['[', '(']).count() + 1;
    let whole = |board: Board| {
        let (picture, rest) = Picture::of_text(text.trim(), board)?;
        (!rest.contains(char::is_alphanumeric)).then_some((picture, board))
    };
    let sizes = (3..=LONGEST_SIDE).rev().map(|width| (width, if rows > 1 { rows } else { width }));
    let mut shown = sizes.filter_map(|(width, height)| Board::sized(width, height).ok());
    let (picture, board) = board.map_or_else(|| shown.find_map(whole), whole)?;
    let symbol = |cell| match picture.marks.map(|marks| marks.contains(cell)) {
        [true, _] => 'x',
        [_, true] => 'o',
        _ => '.',
    };
    let symbols = board.cells().iter().map(symbol).collect_vec();
    Some(symbols.chunks(board.width()).map(String::from_iter).join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_array_brings_its_size_and_a_list_of_moves_is_none() {
        for (text, picture) in [
            ("[[1, 0, 0], [0, -1, 0], [0, 0, 1]]", Some("x../.o./..x")),
            (
                "array([[1., 0., 0., 0.],\n [0., 2., 0., 0.],\n [0., 0., 0., 1.]])",
                Some("x.../.o../...x"),
            ),
            ("['X', ' ', ' ', ' ', 'O', ' ', ' ', ' ', ' ']", Some("x../.o./...")),
            ("[1, 2]", None),
            ("[5, 1, 2, 3, 4, 6, 7, 8, 9]", None),
        ] {
            assert_eq!(printed_array(text, None).as_deref(), picture, "{text}");
        }
    }

    #[test]
    fn free_cells_at_the_start_of_a_key_are_kept() {
        let row = CsvRow { fields: vec!["   X     |O-0".to_owned()], ..CsvRow::default() };
        let (picture, rest) = Picture::in_row(&row, &[0], Board::default()).unwrap();
        assert_eq!(picture.marks.map(CellSet::first), [Some(Cell::from_index(3)), None]);
        assert_eq!(rest, "|O-0");
    }

    #[test]
    fn every_usual_form_shows_the_same_board() {
        let expected = [[0, 8].as_slice(), &[4]]
            .map(|cells| cells.iter().copied().map(Cell::from_index).collect());
        for text in [
            "X   O   X",
            "x---o---x",
            "x../.0./..x",
            "100020001",
            "1000-10001",
            "X, , , ,O, , , ,X",
            "(1, 0, 0, 0, -1, 0, 0, 0, 1)",
            "[ 1.  0.  0.  0. -1.  0.  0.  0.  1.]",
            "[[1 0 0]\n [0 2 0]\n [0 0 1]]",
            "(('X', ' ', ' '), (' ', 'O', ' '), (' ', ' ', 'X'))",
            "['X', None, None, None, 'O', None, None, None, 'X']",
            "('X  ', ' O ', '  X')",
            "(np.int64(1), np.int64(0), np.int64(0), 0, np.float64(-1.0), 0, 0, 0, np.int64(1))",
        ] {
            let (picture, rest) = Picture::of_text(text, Board::default()).expect(text);
            assert!(picture.marks == expected && !rest.contains(char::is_alphanumeric), "{text}");
            for key in [format!("({text}, 2)"), format!("('{text}', 2)"), format!("{text}_2")] {
                // Not every way to join them is in use, but none may give another board or move.
                if let Some((picture, rest)) = Picture::of_text(&key, Board::default()) {
                    assert!(
                        picture.marks == expected && rest.matches(char::is_alphanumeric).eq(["2"]),
                        "{key}"
                    );
                }
            }
        }
    }
}
