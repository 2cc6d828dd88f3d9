//! A table for LaTeX, which needs no package.

use itertools::Itertools;

use super::text::TextTable;

impl TextTable {
    pub fn latex(&self) -> String {
        let alignment = |column| if column < self.labels { 'l' } else { 'r' };
        let columns: String = (0..self.header.len()).map(alignment).collect();
        let line = |row: &Vec<String>| row.iter().map(|cell| escaped(cell)).join(" & ") + r" \\";
        let lines = [
            format!(r"\begin{{tabular}}{{{columns}}}"),
            r"\hline".to_owned(),
            line(&self.header),
            r"\hline".to_owned(),
            self.rows.iter().map(line).join("\n"),
            r"\hline".to_owned(),
            r"\end{tabular}".to_owned(),
        ];
        lines.join("\n") + "\n"
    }
}

/// Text that LaTeX prints as it is written, in any of its font encodings.
fn escaped(text: &str) -> String {
    let is_a_minus = |index: usize| {
        !text[..index].ends_with(|before: char| before.is_alphanumeric() || before == '-')
            && text[index + 1..].starts_with(|after: char| after.is_ascii_digit())
    };
    let escape = |(index, letter): (usize, char)| match letter {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!(r"\{letter}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '~' => r"$\sim$".to_owned(),
        '<' | '>' | '|' => format!("${letter}$"),
        '-' if is_a_minus(index) => "$-$".to_owned(),
        '-' if !text[..index].ends_with('-') => "-".to_owned(),
        // These would join a neighbour, or be read as an option of the line break before them.
        '-' | '[' | '*' | '`' | '\'' => format!("{{{letter}}}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    text.char_indices().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use crate::report::text::{row, table};

    #[test]
    fn a_name_cannot_become_a_command() {
        let latex =
            table(&["arm", "score"], [row![r"[a_b]&\input{x}", "<0.1%~ (-1, a-2--)"]], 1).latex();
        let expected = r"{[}a\_b]\&\textbackslash{}input\{x\} & $<$0.1\%$\sim$ ($-$1, a-2-{-}) \\";
        assert_eq!(latex.lines().nth(4), Some(expected));
        assert!(latex.starts_with(r"\begin{tabular}{lr}"));
    }
}
