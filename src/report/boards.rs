//! Boards drawn in plain text.

use itertools::Itertools;

use super::text::row;
use crate::game::{Board, Cell, CellSet, Mark, Position};
use crate::judge::MistakeKind;
use crate::judge::review::{Mistake, losing_move};

/// What to call a position at the start of a sentence.
pub fn title(position: &Position) -> String {
    match position.shortest_moves().as_deref() {
        None => position.to_string(),
        Some([]) => "At the start".to_owned(),
        Some([_]) => format!("After the move {position}"),
        Some(_) => format!("After the moves {position}"),
    }
}

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;
/// A sentence names at most so many cells.
pub const MOST_NAMED: usize = 9;

/// Some lines of text that belong together, such as a board under its caption.
pub type Drawing = Vec<String>;

/// A board with grid lines, or beyond 9 cells with coordinates. `free` gives a free cell's text. Moves
/// that are no cells are listed below with theirs.
pub fn grid(position: &Position, width: usize, free: impl Fn(Cell) -> String) -> Drawing {
    let board = position.board();
    let padded =
        |cell| format!("{:^width$}", occupant(position, cell).unwrap_or_else(|| free(cell)));
    let drawing = match position.picture() {
        Some(picture) => picture.lines().map(str::to_owned).collect(),
        None if board.uses_digits() => {
            let rule = vec!["-".repeat(width); board.width()].join("+");
            let rows = board.rows().map(|row| row.map(padded).join("|"));
            rows.flat_map(|row| [rule.clone(), row]).skip(1).collect()
        }
        None => with_coordinates(board, width, padded),
    };
    row![..drawing, ..other_moves(position, free)]
}

/// The mark in a cell or, in lowercase, that of the player whose the cell has become.
fn occupant(position: &Position, cell: Cell) -> Option<String> {
    let owner = || Mark::BOTH.into_iter().find(|&mark| position.highlights()[mark].contains(cell));
    position
        .mark_at(cell)
        .map(|mark| mark.to_string())
        .or_else(|| Some(owner()?.letter().to_owned()))
}

/// The legal moves that are no cells: a line for each that has a `text`, or else their names.
fn other_moves(position: &Position, text: impl Fn(Cell) -> String) -> Drawing {
    const NAMES_IN_A_LINE: usize = 16;
    let board = position.board();
    let first = if board.grid().is_some() { board.area() } else { 0 };
    let moves = position.legal().iter().filter(|cell| cell.index() >= first);
    let texts = moves.map(|cell| (board.cell_name(cell), text(cell))).collect_vec();
    let is_told = |(name, text): &&(String, String)| text != "." && text != name;
    let lines = match texts.iter().any(|one| is_told(&one)) {
        true => texts.iter().map(|(name, text)| format!("{name:>4}: {text:>7}")).collect_vec(),
        false => {
            let names = texts
                .chunks(NAMES_IN_A_LINE)
                .map(|line| line.iter().map(|(name, _)| name).join(" "));
            names
                .enumerate()
                .map(|(index, names)| {
                    format!("{:6} {names}", if index == 0 { "legal:" } else { "" })
                })
                .collect()
        }
    };
    if lines.is_empty() { lines } else { row!["", ..lines] }
}

/// A board under a caption, and if it is large with coordinates. The `marked` cells are in brackets,
/// and those that are free show the mover's mark. A picture has no cells to mark.
pub fn sketch(caption: String, position: &Position, marked: CellSet) -> Drawing {
    let symbol = |cell| match position.mark_at(cell) {
        mark if marked.contains(cell) => format!("[{}]", mark.unwrap_or(position.turn())),
        _ => format!(" {} ", occupant(position, cell).unwrap_or(".".to_owned())),
    };
    let board = position.board();
    let rows = match position.picture() {
        Some(picture) => picture.lines().map(str::to_owned).collect(),
        None if board.is_small() => board.rows().map(|row| row.map(symbol).collect()).collect(),
        None => with_coordinates(board, 3, symbol),
    };
    row![caption, ..rows]
}

/// Each cell's `text` is `width` wide. Lines part the blocks of a grid that has some.
fn with_coordinates(board: Board, width: usize, text: impl Fn(Cell) -> String) -> Drawing {
    let grid = board.grid().expect("only a grid has coordinates");
    let joined =
        |parts: Vec<String>, gap: &str| parts.chunks(grid.block_width).map(<[_]>::concat).join(gap);
    let letters = (0..grid.width).map(|column| format!("{:^width$}", board.column_label(column)));
    let mut lines = vec![format!("   {}", joined(letters.collect(), " "))];
    for (row, cells) in board.rows().enumerate() {
        if row > 0 && row % grid.block_height == 0 {
            lines.push(format!("   {}", joined(vec!["-".repeat(width); grid.width], "+")));
        }
        lines.push(format!(
            "{:>2} {}",
            board.row_label(row),
            joined(cells.map(&text).collect(), "|")
        ));
    }
    lines
}

/// On a small board, the position after each of some legal moves. On a large one, the last position with
/// the moves numbered on it or, where marks may move, below it.
pub fn game(board: Board, opener: Mark, moves: &[Cell]) -> String {
    const MOVES_IN_A_LINE: usize = 6;
    let mut position = Position::new(board).opened_by(opener);
    let step = |(index, &cell): (usize, &Cell)| {
        let caption = format!("{}. {} {}", index + 1, position.turn(), board.cell_name(cell));
        position = position.play(cell);
        (caption, position, cell)
    };
    let steps = moves.iter().enumerate().map(step).collect_vec();
    if board.is_small() {
        let sketches =
            steps.into_iter().map(|(caption, after, cell)| sketch(caption, &after, cell.into()));
        return side_by_side(&sketches.collect_vec());
    } else if !board.has_lines() {
        let line = |steps: &[(String, _, _)]| {
            steps.iter().map(|(caption, ..)| format!("{caption:11}")).join(" ")
        };
        let last = sketch(String::new(), &position, moves.last().copied().into_iter().collect());
        return side_by_side(&[row![
            ..last.into_iter().skip(1),
            "",
            ..steps.chunks(MOVES_IN_A_LINE).map(line)
        ]]);
    }
    let width = 3 + moves.len().max(1).ilog10() as usize;
    let symbol = |cell| {
        let ply = moves.iter().position(|&played| played == cell);
        let text = ply.map_or(".".to_owned(), |ply| {
            format!("{}{}", Mark::at_ply(ply).opened_by(opener), ply + 1)
        });
        format!("{text:^width$}")
    };
    side_by_side(&[with_coordinates(board, width, symbol)])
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
            format!(
                "it allows a forced win, and no win was found against {right} instead (not proven to hold)"
            )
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
