//! A policy as a table. We write `position,p1,…,pN`, and also read other people's moves and values.

mod by_moves;
mod choose;
mod clash;
mod columns;
mod file;
mod layout;
mod listing;
mod reading;
#[cfg(test)]
mod tests;
mod values;

use std::io::Write;
use std::path::Path;

use itertools::Itertools;

use self::choose::Understood;
use self::file::TableFile;
use self::reading::{Stated, Turns};
use crate::disk::text::TextFile;
use crate::error::{Error, Result, usage};
use crate::game::{Board, Mark};
use crate::player::PolicyTable;
use crate::progress;
use crate::wording::{count, counted};

/// Reads a policy for `board`, or else for the board that its positions show. A position that
/// the table lacks plays any legal move. Its numbers are probabilities or, if it `is_greedy`, values.
/// Any parts of its reading that are `stated` look like `opens=o,first=0`.
pub fn load(
    path: &Path,
    stated: &str,
    board: Option<Board>,
    is_greedy: bool,
) -> Result<PolicyTable> {
    if let Some(board) = board.filter(|board| !board.has_lines()) {
        if is_greedy || !stated.is_empty() {
            board.for_lines("a table in another layout than ours")?;
        }
        return Ok(with_gaps_filled(by_moves::load(&TextFile::open(path)?, board)?, path));
    }
    let stated = Stated::parse(stated)?;
    if !is_greedy && (stated.values.is_some() || stated.unlisted.is_some()) {
        return Err(usage!("`values` and `unlisted` are for a table of values; write greedy:FILE"));
    }
    let file = TextFile::open(path)?;
    let read = |is_greedy| {
        let source = TableFile::open(&file, board, is_greedy)?;
        Ok((choose::reading_of(&source, &stated)?, source.is_ours()))
    };
    let fits = |is_greedy| {
        TableFile::open(&file, board, is_greedy).is_ok_and(|own| choose::fits(&own, &stated))
    };
    let (Understood { reading, policy, strays }, is_ours) = match read(is_greedy) {
        Err(Error::File { problem, .. }) if !is_greedy && !fits(false) && fits(true) => {
            return Err(Error::file(path, problem + "; for a table of values, write greedy:FILE"));
        }
        understood => understood?,
    };

    let name = path.display();
    let [_, meaning] = reading.in_words(&[]);
    if !meaning.is_empty() && (!is_ours || reading.spelling.first == 0) {
        let is_x_first = reading.turns == Some(Turns::Opens(Mark::X));
        let renamed = if is_x_first { "" } else { " In what follows, X is whoever opens." };
        progress::note(format!("Read {name} like this: {meaning}.{renamed}"));
    }
    if let Some(first) = strays.first {
        let rows = counted(strays.rows, "row");
        progress::note(format!(
            "Passed over {rows} of {name} that no game leads to, from {}.",
            first.problem
        ));
    }
    Ok(with_gaps_filled(policy, path))
}

/// Lets it play any legal move where the file has none, and says so.
fn with_gaps_filled(mut policy: PolicyTable, path: &Path) -> PolicyTable {
    let name = path.display();
    let graph = policy.graph();
    let missing = graph.unfinished().filter(|&node| policy.cells(node).is_empty()).collect_vec();
    let is_missing = |&seat: &Mark| {
        graph.unfinished().all(|node| graph.turn(node) != seat || policy.cells(node).is_empty())
    };
    if let Ok(seat) = Mark::BOTH.into_iter().filter(is_missing).exactly_one() {
        let other = seat.other();
        progress::note(format!(
            "{name} has no move for {seat}, so only its results as {other} are its own."
        ));
    }
    missing.iter().for_each(|&node| policy.set(node, policy.at_or_any(node)));
    if let Some(&example) = missing.first() {
        progress::note(format!(
            "{name} lacks {} of the {} positions of {}, such as {}. There it plays any legal move.",
            count(missing.len()),
            count(graph.unfinished().count()),
            graph.board(),
            graph.position(example)
        ));
    }
    policy
}

pub fn write(policy: &PolicyTable, output: impl Write) -> csv::Result<()> {
    let graph = policy.graph();
    let mut writer = csv::Writer::from_writer(output);
    let cells = graph.board().cells();
    writer.write_field("position")?;
    writer.write_record(cells.iter().map(|cell| format!("p{cell}")))?;
    let mut fields = vec![String::new(); cells.len()];
    for node in graph.unfinished() {
        fields.iter_mut().for_each(|field| field.replace_range(.., "0"));
        policy
            .at(node)
            .iter()
            .for_each(|(cell, probability)| fields[cell.index()] = probability.to_string());
        writer.write_field(graph.position(node).to_string())?;
        writer.write_record(&fields)?;
    }
    Ok(writer.flush()?)
}
