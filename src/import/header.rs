//! Finding a CSV file's header and separator, below any title lines.

use super::sheet::{decode, reader};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// A line that could be the header.
pub struct HeaderLine<T> {
    pub names: Vec<String>,
    pub separator: u8,
    /// What the caller made of the names.
    pub layout: T,
    pub line: u64,
    /// The offset of the next line.
    pub end: usize,
}

/// The header among the first lines of a file. `recognise` gets a line's fields in lowercase.
pub fn find<T>(head: &[u8], recognise: impl Fn(&[String]) -> Option<T>) -> Option<HeaderLine<T>> {
    let (mut found, mut end, mut passed_numbers): (Option<HeaderLine<T>>, _, _) = (None, 0, false);
    for (text, line) in head.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        end += text.len();
        let splits = SEPARATORS.map(|separator| (separator, split(text, separator)));
        let is_blank = splits.iter().any(|(_, names)| names.iter().all(String::is_empty));
        let is_numeric = splits.iter().any(|(_, names)| numbers(names) >= 3);
        let readings = splits.into_iter().rev().filter_map(|(separator, names)| {
            let layout =
                recognise(&names.iter().map(|name| name.to_lowercase()).collect::<Vec<_>>())?;
            Some(HeaderLine { names, separator, layout, line, end })
        });
        let candidate = readings.max_by_key(|header| header.names.len());
        // Once there may have been data, a line of numbers is more data unless it clearly is not.
        let is_doubtful = passed_numbers || found.is_some();
        match candidate.filter(|header| !is_doubtful || is_clearly_a_header(&header.names)) {
            // A title can mention a column's name, so a header right below it takes its place.
            Some(header)
                if found.as_ref().is_none_or(|title| outranks(&header.names, &title.names)) =>
            {
                found = Some(header)
            }
            _ if found.is_some() && !is_blank => break,
            _ => passed_numbers |= is_numeric,
        }
    }
    found
}

/// No numbers at all, or `1` to `9` and a word: a game in that order would have ended sooner.
fn is_clearly_a_header(names: &[String]) -> bool {
    let has_a_word =
        names.iter().any(|name| name.len() > 1 && name.starts_with(char::is_alphabetic));
    numbers(names) == 0 || (numbers(names) >= 9 && has_a_word)
}

/// A row of numbers below a header is never wider than that header.
fn outranks(names: &[String], above: &[String]) -> bool {
    let width = |names: &[String]| names.iter().filter(|name| !name.is_empty()).count();
    numbers(names) == 0 || width(names) > width(above)
}

fn numbers(names: &[String]) -> usize {
    names.iter().filter(|name| name.parse::<i64>().is_ok()).count()
}

fn split(line: &[u8], separator: u8) -> Vec<String> {
    let record = reader(line, separator).into_byte_records().next().and_then(Result::ok);
    record.iter().flatten().map(|field| decode(field).into_owned()).collect()
}
