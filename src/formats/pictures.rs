//! Boards as other people's programs store them: a string, a list, a tuple's text, or a column
//! for each cell.

use itertools::Itertools;

use crate::game::{Board, BySeat, Cell, CellSet, Mark};

const BRACKETS: [char; 4] = ['(', ')', '[', ']'];
const QUOTES: [char; 2] = ['\'', '"'];

/// The cells of each mark, by the file's own marks. No game need lead to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Picture {
    pub marks: [CellSet; 2],
    /// Numbers may stand for the mover and the other, and letters never do.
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
        is_whole.then(|| Self { marks: Mark::BOTH.map(cells_of), has_letters: xs + os > 0 })
    }

    /// From one field. What follows the board in it, such as a move, is returned too.
    pub fn of_text(text: &str, board: Board) -> Option<(Self, String)> {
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
        let (mut cells, mut rest) = (Vec::new(), text.as_str());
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
}

#[cfg(test)]
mod tests {
    use super::*;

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
