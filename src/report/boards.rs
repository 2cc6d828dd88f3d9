//! Boards drawn in plain text.

use itertools::Itertools;

use super::text::row;
use crate::game::{Board, Cell, CellSet, Graph, Mark, Position};
use crate::judge::MistakeKind;
use crate::judge::review::{Mistake, losing_move};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;
/// A sentence names at most so many cells.
pub const MOST_NAMED: usize = 9;

/// Some lines of text that belong together, such as a board under its caption.
pub type Drawing = Vec<String>;

/// A board with grid lines, or beyond 9 cells with coordinates. `free` gives a free cell's text.
pub fn grid(position: &Position, width: usize, free: impl Fn(Cell) -> String) -> Drawing {
    let board = position.board();
    let content = |cell| position.mark_at(cell).map_or_else(|| free(cell), |mark| mark.to_string());
    let padded = |cell| format!("{:^width$}", content(cell));
    let rows = board.rows().map(|row| row.map(padded).collect_vec());
    if board.uses_digits() {
        let rule = vec!["-".repeat(width); board.width()].join("+");
        return rows.flat_map(|row| [rule.clone(), row.join("|")]).skip(1).collect();
    }
    with_coordinates(board, width, rows.map(|row| row.concat()))
}

/// A board under a caption, and beyond 16 cells with coordinates. The `marked` cells are in brackets,
/// and those that are free show the mover's mark.
pub fn sketch(caption: String, position: &Position, marked: CellSet) -> Drawing {
    let symbol = |cell| match position.mark_at(cell) {
        mark if marked.contains(cell) => format!("[{}]", mark.unwrap_or(position.turn())),
        Some(mark) => format!(" {mark} "),
        None => " . ".to_owned(),
    };
    let board = position.board();
    let rows = position.board().rows().map(|row| row.map(symbol).collect());
    let rows = if Graph::fits(board) { rows.collect() } else { with_coordinates(board, 3, rows) };
    row![caption, ..rows]
}

fn with_coordinates(board: Board, width: usize, rows: impl Iterator<Item = String>) -> Drawing {
    let letters =
        (0..board.width()).map(|column| format!("{:^width$}", board.column_label(column)));
    let numbered = rows.zip(0..).map(|(cells, row)| format!("{:>2} {cells}", board.row_label(row)));
    std::iter::once(format!("   {}", letters.collect::<String>())).chain(numbered).collect()
}

/// The board after each of some legal moves, or beyond 16 cells one board with the moves numbered.
pub fn game(board: Board, opener: Mark, moves: &[Cell]) -> String {
    if !Graph::fits(board) {
        let width = 3 + moves.len().max(1).ilog10() as usize;
        let symbol = |cell| {
            let ply = moves.iter().position(|&played| played == cell);
            let text = ply.map_or(".".to_owned(), |ply| {
                format!("{}{}", Mark::at_ply(ply).opened_by(opener), ply + 1)
            });
            format!("{text:^width$}")
        };
        let rows = board.rows().map(|row| row.map(symbol).collect());
        return side_by_side(&[with_coordinates(board, width, rows)]);
    }
    let mut position = Position::new(board).opened_by(opener);
    let step = |(index, &cell): (usize, &Cell)| {
        let caption = format!("{}. {} {}", index + 1, position.turn(), board.cell_name(cell));
        position = position.play(cell);
        sketch(caption, &position, cell.into())
    };
    side_by_side(&moves.iter().enumerate().map(step).collect::<Vec<_>>())
}

/// A game that `loser` lost, and below it the move that lost it, if that can be told at once.
pub fn lost_game(board: Board, moves: &[Cell], loser: Mark) -> String {
    let drawing = game(board, Mark::X, moves);
    match losing_move(board, moves, loser) {
        Some(mistake) => format!("{drawing}\n\n{}", blame(&mistake, |cell| board.cell_name(cell))),
        None => drawing,
    }
}

/// A sentence on the move that lost a game.
pub fn blame(mistake: &Mistake, name: impl Fn(Cell) -> String) -> String {
    let Mistake { number, seat, played, proven, .. } = *mistake;
    let when = if proven { "" } else { " at the latest" };
    format!(
        "Move {number}, {seat} at {}, lost it{when}: {}.",
        name(played),
        comment(mistake, &name)
    )
}

/// Blocks next to each other, in as many rows as the page needs.
pub fn side_by_side(blocks: &[Drawing]) -> String {
    let width = blocks.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
    let band = |blocks: &[Drawing]| {
        let line = |index| {
            let part =
                |block: &Drawing| format!("{:width$}", block.get(index).map_or("", String::as_str));
            format!("  {}", blocks.iter().map(part).join("")).trim_end().to_owned()
        };
        (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(line).join("\n")
    };
    blocks.chunks((PAGE_WIDTH / width).max(1)).map(band).join("\n\n")
}

/// Alternatives, such as "2, 4 or 6".
pub fn one_of(names: impl Iterator<Item = String>) -> String {
    // Under gravity, cells in reading order are not columns in order.
    let mut names = names.sorted_by_key(|name| name.parse::<usize>().ok()).collect_vec();
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED - 1.., [format!("one of {} more", names.len() - (MOST_NAMED - 1))]);
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} or {last}", names.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// What was wrong with a move, such as "allowed fork, turning a draw into a loss; 2 or
/// 4 was right".
pub fn comment(mistake: &Mistake, name: impl Fn(Cell) -> String) -> String {
    let kind = fault(mistake.kind);
    let right = one_of(mistake.right.iter().map(name));

    match (mistake.kind, mistake.scores) {
        (MistakeKind::MissedForcedWin, _) => format!(
            "{right} wins by force, and no win was found after this move (not proven wrong)"
        ),
        (MistakeKind::AllowedForcedWin, _) if mistake.right.is_empty() => {
            "it allows a forced win (not proven that any move holds)".to_owned()
        }
        (MistakeKind::AllowedForcedWin, _) => {
            format!("it allows a forced win, and none was found after {right} (not proven to hold)")
        }
        (_, [Some(before), Some(after)]) if mistake.proven => {
            format!("{kind}, turning {}; {right} was right", cost([before, after]))
        }
        (MistakeKind::MissedWin, _) => format!("{kind}; {right} won at once"),
        (_, [Some(-1), _]) => format!("{kind}, in a game that was lost already"),
        _ => format!("{kind}; only {right} did not lose at once"),
    }
}

/// The mover's scores before and after a mistake, as in "a win into a draw".
pub fn cost(scores: [i8; 2]) -> String {
    scores.map(|score| ["a loss", "a draw", "a win"][(score + 1) as usize]).join(" into ")
}

/// Some cells of a board as alternatives.
pub fn cells(board: Board, cells: CellSet) -> String {
    one_of(cells.iter().map(|cell| board.cell_name(cell)))
}

/// The cells of a game, as a person would type them.
pub fn moves(board: Board, moves: &[Cell]) -> String {
    moves.iter().map(|&cell| board.cell_name(cell)).join(" ")
}

/// What to add to a result that no line explains.
pub fn reason_for_ending(position: &Position) -> &'static str {
    if position.is_lost_to_bans() { ", as every free cell is forbidden" } else { "" }
}

/// A kind of mistake, as a sentence names it.
pub fn fault(kind: MistakeKind) -> String {
    if kind == MistakeKind::Other { "a mistake".to_owned() } else { kind.to_string() }
}
