//! Working out how a table holds its games. All guessing about logs is here, behind [`reading_of`].
//!
//! No layout is guessed from its look. [`propose`] lists the ways in which a file could be read, and
//! [`evidence`] replays its first games under each. The best is taken only if it accounts for the file.

mod evidence;
mod games;
mod given;
mod labels;
mod notation;
mod propose;
mod reading;
mod refusal;

pub use games::Games;
pub use reading::Reading;

use std::rc::Rc;

use itertools::Itertools;

use self::evidence::Evidence;
use self::given::Given;
use self::labels::with_labels;
use self::notation::Notation;
use self::reading::RowLayout;
use crate::disk::text::TextFile;
use crate::error::{Error, Result};
use crate::formats::logs::write::{BOARD, is_our_table};
use crate::formats::table::{Contents, Table};
use crate::game::{Board, Mark};
use crate::settings::LogHints;

/// The board that a log of our own names.
pub fn stated_board(file: &TextFile) -> Option<Board> {
    Table::candidates(file, Contents::Games).ok()?.0.iter().find_map(board_in)?.ok()
}

fn board_in(table: &Table) -> Option<Result<Board>> {
    let column = table.named(&[BOARD]).next().filter(|_| is_our_table(table))?;
    let name = table.column(column).next()?;
    // Someone else's column of that name may hold pictures.
    let is_a_name =
        name.contains(|symbol: char| symbol.is_alphabetic() && !"xXoObB".contains(symbol));
    Some(name.parse()).filter(|board| board.is_ok() || is_a_name)
}

pub fn reading_of(file: &TextFile, given: Option<Board>, hints: &LogHints) -> Result<Reading> {
    let words = given::layout_words(hints)?;
    let (mut tables, fault) = Table::candidates(file, Contents::Games)?;
    refusal::scored_positions(&file.path, &tables)?;
    let stated =
        tables.iter().find_map(board_in).transpose().map_err(|why| Error::file(&file.path, why))?;
    let board = given.or(stated).unwrap_or_default();
    if let Some(stated) = stated.filter(|&stated| stated != board) {
        return Err(refusal::other_board(&file.path, stated, board));
    }
    let from_one = LogHints { first_cell: Some(1), ..LogHints::default() };
    let hints = if board.has_lines() { hints } else { &from_one };
    tables.retain(|table| board.has_lines() || is_our_table(table));
    if tables.is_empty() {
        board.for_lines("a log in another layout than ours")?;
    }
    let tables: Vec<Rc<Table>> = tables.into_iter().map(Rc::new).collect();
    let proposed = tables.iter().filter_map(|table| {
        Some(propose::readings(table, board, &Given::find(table, hints)?, &words))
    });
    let trials =
        proposed.flatten().map(|reading| (Evidence::of_sample(&reading), reading)).collect_vec();
    let Some(reading) = best(file, &trials)? else {
        return Err(
            fault.unwrap_or_else(|| refusal::no_log(&file.path, &tables, &trials, board, hints))
        );
    };
    let mark_column = Given::find(&reading.table, hints).unwrap_or_default().mark;
    let reading = with_labels(reading, mark_column);
    // Our own layout leaves only the board in doubt.
    if is_our_table(&reading.table) && given.or(stated).is_some() {
        return Ok(reading);
    }

    let evidence = Evidence::of_all(&reading, file)?;
    let names_moves = hints.moves_column.is_some();
    let objection = match names_moves {
        true if !words.is_empty() => None,
        true => illegality(&reading, &evidence),
        false => {
            illegality(&reading, &evidence).or_else(|| objection(&reading, &evidence, &trials))
        }
    };
    let swapped = Reading { opener: Mark::O, ..reading.clone() };
    match objection {
        Some(_) if evidence.disagreeing > 0 && Evidence::of_sample(&swapped).disagreeing == 0 => {
            let objection =
                "nothing says that O opens, though only then do its results agree with its moves";
            Err(refusal::unaccounted(&file.path, &swapped, objection))
        }
        Some(objection) => Err(refusal::unaccounted(&file.path, &reading, &objection)),
        None => {
            Ok(Reading { trusts_boards: !evidence.is_a_pattern(evidence.other_boards), ..reading })
        }
    }
}

/// The reading that the games bear out best, if they bear out any and only one is best.
fn best(file: &TextFile, trials: &[(Evidence, Reading)]) -> Result<Option<Reading>> {
    // A title that has a column's name in it is the header of no rows, or of rows that are no games.
    let has_games = trials.iter().any(|(evidence, _)| evidence.games > 0);
    let borne_out = trials.iter().filter(|(evidence, reading)| {
        evidence.bears_out(reading) && (evidence.games > 0 || !has_games)
    });
    let mut best = borne_out.max_set_by_key(|(evidence, reading)| rank(evidence, reading));
    let retried: Vec<_>;
    if best.iter().any(|(evidence, _)| evidence.fingerprint != best[0].0.fingerprint)
        && best[0].1.table.goes_on
    {
        let whole = |(_, reading): &(Evidence, Reading)| {
            Ok((Evidence::of_all(reading, file)?, reading.clone()))
        };
        retried = best.into_iter().map(whole).collect::<Result<_>>()?;
        best = retried.iter().max_set_by_key(|(evidence, reading)| rank(evidence, reading));
    }
    let mut tied = best.into_iter().unique_by(|(evidence, _)| evidence.fingerprint);
    match (tied.next(), tied.next()) {
        (Some((evidence, reading)), Some((_, rival)))
            if evidence.weight() > 0 && !is_our_table(&reading.table) =>
        {
            Err(refusal::ambiguous(&file.path, reading, rival))
        }
        (first, _) => Ok(first.map(|(_, reading)| reading.clone())),
    }
}

/// Says so if too many games are illegal to be slips.
fn illegality(reading: &Reading, own: &Evidence) -> Option<String> {
    let (line, why) = own.first_illegal.as_ref().filter(|_| own.is_a_pattern(own.illegal))?;
    let games = own.share(own.illegal);
    Some(format!("then {games} would be illegal, from {} {line}: {why}", reading.unit()))
}

/// What else a reading leaves unexplained, if anything.
fn objection(reading: &Reading, own: &Evidence, trials: &[(Evidence, Reading)]) -> Option<String> {
    let sampled = Evidence::of_sample(reading);
    let is_rival = |(evidence, other): &&(Evidence, Reading)| {
        let is_elsewhere = Rc::ptr_eq(&other.table, &reading.table)
            && other
                .layout
                .move_columns()
                .iter()
                .all(|column| !reading.layout.move_columns().contains(column));
        // Beside games that break off, even unfinished ones may be their missing half.
        let replays = evidence.are_legal() && (evidence.mostly_finish() || !own.mostly_finish());
        is_elsewhere && replays && evidence.outline != sampled.outline
    };
    let results = reading.result_column().unwrap_or_default();
    if let Some((_, rival)) = trials.iter().find(is_rival) {
        let columns = rival
            .layout
            .move_columns()
            .iter()
            .map(|&column| rival.table.name(column))
            .join(" and ");
        Some(format!("there are moves in {columns} too"))
    } else if own.is_a_pattern(own.disagreeing) {
        Some(format!("{results} disagrees with the moves in {}", own.share(own.disagreeing)))
    } else if own.is_a_pattern(own.other_boards) {
        Some(format!(
            "the moves do not lead to the board that it shows in {}",
            own.share(own.other_boards)
        ))
    } else if own.is_a_pattern(own.cut_short) && own.cut_short > own.finished.max(2) {
        Some(format!(
            "{results} names a winner where the moves make no line, in {}",
            own.share(own.cut_short)
        ))
    } else {
        None
    }
}

/// The best reading has the highest rank.
fn rank(evidence: &Evidence, reading: &Reading) -> (u64, bool, i64, usize) {
    // In our own layout a single game with a 0 is more likely a slip than another numbering.
    let head_start =
        is_our_table(&reading.table) && reading.notation == Notation::Number { first: 1 };
    // A game often still ends without its first moves, so a column that fits belongs to it.
    let width = if let RowLayout::Wide(columns) = &reading.layout { columns.len() } else { 0 };
    let illegal = if evidence.weight() > 0 { evidence.illegal as i64 } else { 0 };
    let tidiness = if head_start { i64::MAX } else { reading.table.known_names() as i64 - illegal };
    (evidence.weight() + 2 * u64::from(head_start), reading.is_declared, tidiness, width)
}
