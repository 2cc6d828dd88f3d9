//! A policy as a table. We write `position,p1,…,pN`, and also read other people's moves and values.

mod columns;
mod fill;
mod layout;
mod rows;

use std::io::Write;
use std::path::Path;

use itertools::Itertools;

use self::fill::Filled;
use self::rows::TableFile;
use crate::error::{Error, Result};
use crate::game::Board;
use crate::player::{Moves, PolicyTable};
use crate::progress;
use crate::wording::count;

/// Reads a policy for `board`, or else for the board that its positions show. A position that
/// the table lacks plays any legal move. Its numbers are chances or, if it `is_greedy`, values.
pub fn load(path: &Path, board: Option<Board>, is_greedy: bool) -> Result<PolicyTable> {
    let file = TableFile::open(path, board)?;
    let Filled { mut policy, notes, .. } = match read(&file, is_greedy) {
        Err(Error::File { problem, .. }) if !is_greedy && read(&file, true).is_ok() => {
            return Err(Error::file(path, problem + "; for a table of values, write greedy:FILE"));
        }
        filled => filled?,
    };
    notes.iter().for_each(|note| progress::note(format!("{} {note}.", path.display())));

    let graph = policy.graph();
    let missing = graph.unfinished().filter(|&node| policy.cells(node).is_empty()).collect_vec();
    missing.iter().for_each(|&node| policy.set(node, Moves::uniform(graph.position(node).legal())));
    if let Some(&example) = missing.first() {
        progress::note(format!(
            "{} lacks {} of the {} positions of {}, such as {}. There it plays any legal move.",
            path.display(),
            count(missing.len()),
            count(graph.unfinished().count()),
            graph.board(),
            graph.position(example)
        ));
    }
    Ok(policy)
}

/// Cells count from 1, unless counting from 0 makes more of the moves legal.
fn read(file: &TableFile, is_greedy: bool) -> Result<Filled> {
    let layout =
        columns::layout_of(file, is_greedy).map_err(|why| Error::file(file.path(), why))?;
    let from = |first_cell| fill::from_rows(file, &layout, is_greedy, first_cell);
    let from_one = from(1);
    if !layout.names_moves() || from_one.as_ref().is_ok_and(|filled| filled.taken_cells == 0) {
        return from_one.map_err(|fault| fault.error);
    }
    match (from_one, from(0)) {
        (Ok(one), Ok(zero)) if one.taken_cells == zero.taken_cells => {
            Err(Error::file(file.path(), "its moves fit cells from 0 no better than cells from 1"))
        }
        (Ok(one), Ok(zero)) => Ok(if one.taken_cells < zero.taken_cells { one } else { zero }),
        (Ok(filled), Err(_)) | (Err(_), Ok(filled)) => Ok(filled),
        // The numbering that lasts longer is the file's, and its fault the real one.
        (Err(one), Err(zero)) => Err(if zero.row > one.row { zero } else { one }.error),
    }
}

pub fn write(policy: &PolicyTable, output: impl Write) -> csv::Result<()> {
    let (graph, mut writer) = (policy.graph(), csv::Writer::from_writer(output));
    let cells = graph.board().cells();
    writer.write_field("position")?;
    writer.write_record(cells.iter().map(|cell| format!("p{cell}")))?;
    let mut fields = vec![String::new(); cells.len()];
    for node in graph.unfinished() {
        fields.iter_mut().for_each(|field| field.replace_range(.., "0"));
        policy.at(node).iter().for_each(|(cell, chance)| fields[cell.index()] = chance.to_string());
        writer.write_field(graph.position(node).to_string())?;
        writer.write_record(&fields)?;
    }
    Ok(writer.flush()?)
}
