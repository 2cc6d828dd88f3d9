//! Numbers and tables for people to read.

use std::fmt;

use comfy_table::{CellAlignment, TableStyle, presets};
use itertools::Itertools;
use serde::Serialize;

use crate::wording::printable;

/// For a program that is taken to have no dice.
pub const NONE_SEEN: &str = "No variation was seen when it was asked again, but noughts cannot see \
    a program's own dice.";

/// A row of a table: each value as text, and after `..` a whole list of texts.
macro_rules! row {
    (@$row:ident) => {};
    (@$row:ident ..$texts:expr $(, $($rest:tt)*)?) => { $row.extend($texts); row!(@$row $($($rest)*)?) };
    (@$row:ident $value:expr $(, $($rest:tt)*)?) => { row!(@$row ..[$value.to_string()], $($($rest)*)?) };
    ($($cells:tt)*) => {{ let mut row = Vec::<String>::new(); row!(@row $($cells)*); row }};
}
pub(crate) use row;

/// A number as an axis shows it: 0.25, 300, 10k, 3M.
pub fn compact(value: f64) -> String {
    let (scaled, unit) = match value.abs() {
        1e12.. => return format!("{value:.0e}"),
        1e6.. => (value / 1e6, "M"),
        1e3.. => (value / 1e3, "k"),
        size if size > 1e-12 && size < 1e-4 => return format!("{value:.0e}"),
        _ => (value, ""),
    };
    format!("{}{unit}", (scaled * 1e4).round() / 1e4 + 0.0)
}

/// A score with its sign, unless it rounds to 0.
pub fn signed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    if is_zero { digits } else { format!("{}{digits}", if value < 0.0 { '-' } else { '+' }) }
}

/// A share as a percentage. Only exactly none is 0%, and only exactly all is 100%.
pub fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".to_owned(),
        1.0 => "100%".to_owned(),
        ..0.0005 => "<0.1%".to_owned(),
        0.9995.. => ">99.9%".to_owned(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

/// A probability of winning, which reads as a result only if it is proven.
pub fn prospect(probability: f64, is_proven: bool) -> String {
    match is_proven {
        true => format!("a proven {}", ["loss", "draw", "win"][(2.0 * probability) as usize]),
        false => format!("an estimated {}", estimate(probability)),
    }
}

/// An estimate never reads as a certainty.
pub fn estimate(probability: f64) -> String {
    format!("{:.0}%", (100.0 * probability).clamp(1.0, 99.0))
}

/// A label cut to at most `length` letters.
pub fn shortened(label: &str, length: usize) -> String {
    cut(label, length / 3, length)
}

/// Labels cut to at most `length` letters, at a place that keeps different ones different. If there is
/// none, they are numbered.
pub fn shortened_apart<'a>(
    labels: impl IntoIterator<Item = &'a str>,
    length: usize,
) -> Vec<String> {
    let labels = labels.into_iter().collect_vec();
    let different = labels.iter().unique().count();
    let mut cuts = [length / 3]
        .into_iter()
        .chain(0..length)
        .map(|kept| labels.iter().map(|label| cut(label, kept, length)).collect_vec());
    cuts.find(|cut| cut.iter().unique().count() == different).unwrap_or_else(|| {
        labels
            .iter()
            .zip(1..)
            .map(|(label, number)| shortened(&format!("{number}. {label}"), length))
            .collect()
    })
}

/// Keeps so many letters of the start, and of the end what fits, since names often differ there.
fn cut(label: &str, kept: usize, length: usize) -> String {
    let letters: Vec<char> = label.chars().filter(|letter| !letter.is_control()).collect();
    if letters.len() <= length {
        return letters.iter().collect();
    }
    let end = &letters[letters.len() - (length - kept - 1)..];
    letters[..kept].iter().chain(&['…']).chain(end).collect()
}

/// Rows of text under a header.
#[derive(Serialize)]
pub struct TextTable {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// So many columns at the left are text, and the rest are figures.
    pub(super) labels: usize,
}

impl TextTable {
    pub fn markdown(&self) -> String {
        self.layout(presets::ASCII_MARKDOWN, |cell| printable(&markdown(cell)))
    }

    fn layout(&self, style: TableStyle, escape: fn(&str) -> String) -> String {
        let escaped = |row: &Vec<String>| row.iter().map(|cell| escape(cell)).collect::<Vec<_>>();
        let mut table = comfy_table::Table::new();
        table.load_style(style).set_header(escaped(&self.header));
        table.add_rows(self.rows.iter().map(escaped));
        let figures = table.column_iter_mut().skip(self.labels);
        figures.for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        table.to_string()
    }
}

/// As the terminal shows it.
impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.layout(presets::UTF8_FULL_CONDENSED, printable))
    }
}

pub fn table(
    header: &[impl ToString],
    rows: impl IntoIterator<Item = Vec<String>>,
    labels: usize,
) -> TextTable {
    let header = header.iter().map(ToString::to_string).collect();
    TextTable { header, rows: rows.into_iter().collect(), labels }
}

/// Users' text, escaped so that Markdown shows it as written.
pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    let letters: Vec<char> =
        text.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    for (index, &letter) in letters.iter().enumerate() {
        let is_letter = |index: usize| letters.get(index).is_some_and(|c| c.is_alphanumeric());
        let inside_a_word = is_letter(index.wrapping_sub(1)) && is_letter(index + 1);
        if "\\`*[]<|&~$".contains(letter) || (letter == '_' && !inside_a_word) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_claims_certainty() {
        let shares = [0.0, 1e-9, 0.5, 0.99999, 1.0];
        assert_eq!(shares.map(percent), ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]);
        assert_eq!([-0.0001, 0.25, -1.0].map(|score| signed(score, 2)), ["0.00", "+0.25", "-1.00"]);
    }

    #[test]
    fn markdown_keeps_text_as_text() {
        assert_eq!(markdown("a|b <i> _x_ learning_rate\n"), r"a\|b \<i> \_x\_ learning_rate ");
    }

    #[test]
    fn shortened_labels_stay_distinct() {
        let labels = ["table, epsilon=0.1, rate=0.5", "table, epsilon=0.2, rate=0.5", "net"];
        assert_eq!(shortened_apart(labels, 12), ["…1, rate=0.5", "…2, rate=0.5", "net"]);
        let everywhere =
            ["a------a------a", "b------a------a", "a------b------a", "a------a------b"];
        assert_eq!(shortened_apart(everywhere, 6), ["1.…--a", "2.…--a", "3.…--a", "4.…--b"]);
    }
}
