//! Gomocup's `.psq`: `Piskvorky WxH, …`, then `column,row,milliseconds` from 1 for each move, the
//! players, and last `result,league`.

use std::path::Path;

use itertools::Itertools;

use super::logged_game::{BY_THE_RECORD, normalised};
use super::record::Record;
use super::rules::rule_named;
use crate::game::{Mark, Outcome};
use crate::wording::excerpt;

pub fn begins(line: &str) -> bool {
    line.trim_start().to_lowercase().starts_with("piskvorky") && size(line).is_some()
}

/// A file holds one game.
pub fn next(text: &mut &str) -> Option<Result<Record, String>> {
    let mut lines =
        std::mem::take(text).lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    let mut record = Record { size: size(lines.next()?), ..Record::default() };
    while let Some(place) = lines.peek().copied().and_then(place) {
        record.moves.push((Mark::at_ply(record.moves.len()), place));
        lines.next();
    }
    let rest = lines.collect_vec();
    if rest.iter().any(|line| fields(line).len() == 3 && place(line).is_some()) {
        record.flaw = Some(format!("`{}` stands among its moves", excerpt(rest[0])));
    }
    let names = rest.iter().take_while(|line| !is_integer(fields(line).first().unwrap_or(&"")));
    record.names.0.iter_mut().zip(names).for_each(|(name, line)| *name = normalised(line));

    let Some(&[result @ ("0" | "1" | "2"), league]) =
        rest.last().map(|line| fields(line)).as_deref()
    else {
        return Some(Ok(record));
    };
    // 1 and 2 follow colour only after an opening of an even number of moves, which is not marked.
    record.claimed = (result == "0").then_some(Outcome::Draw);
    record.declared = Some(BY_THE_RECORD);
    record.may_end_in_forfeit = result != "0";
    Some(rule_named(league).transpose().map(|rule| Record { rule, ..record }))
}

/// Gomocup calls a file `ROUND_PLAYER_PLAYER_RESULT.psq`, and that result does follow colour.
pub fn result_in_name(path: &Path) -> Option<Outcome> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let parts: [&str; 4] = name.strip_suffix(".psq")?.split('_').collect_array()?;
    // A date starts with a longer number.
    let numbers = parts.iter().map(|part| part.parse::<u8>().ok()).collect::<Option<Vec<u8>>>()?;
    [Outcome::Draw, Outcome::Win(Mark::X), Outcome::Win(Mark::O)]
        .get(usize::from(numbers[3]))
        .copied()
}

fn size(header: &str) -> Option<[usize; 2]> {
    header
        .split(|letter: char| !letter.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .map(|digits| digits.parse().unwrap_or(usize::MAX))
        .next_array()
}

fn fields(line: &str) -> Vec<&str> {
    line.split([',', ';', '\t', ' ']).filter(|field| !field.is_empty()).collect()
}

fn is_integer(field: &str) -> bool {
    let digits = field.strip_prefix('-').unwrap_or(field);
    !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
}

/// The column and row of a line that is a move. A number that no board has is off every board.
fn place(line: &str) -> Option<[usize; 2]> {
    let fields = fields(line);
    let ([column, row] | [column, row, _]) = fields[..] else { return None };
    let from_zero =
        |field: &str| field.parse::<usize>().map_or(usize::MAX, |place| place.wrapping_sub(1));
    fields.iter().all(|field| is_integer(field)).then(|| [column, row].map(from_zero))
}
