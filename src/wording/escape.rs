//! Users' text, written so that it cannot steer a terminal or a shell.

/// Lines of text, with anything else that could steer the terminal written as an escape.
pub fn printable(text: &str) -> String {
    text.split('\n').map(one_line).collect::<Vec<_>>().join("\n")
}

/// A name or a path, with its control characters written as escapes.
pub fn one_line(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if steers(c) { c.escape_debug().to_string() } else { c.into() }).collect()
}

/// Outside text made fit for a message: short, and unable to steer the terminal.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let start = one_line(&text.chars().take(LONGEST).collect::<String>());
    if text.chars().nth(LONGEST).is_some() { start + "…" } else { start }
}

/// The text as one word for this system's shell, if there is a safe way to write it.
pub fn shell_word(text: &str) -> Option<String> {
    match text {
        _ if text.contains(char::is_control) => None,
        _ if cfg!(windows) => windows_word(text),
        _ => shlex::try_quote(text).ok().map(Into::into),
    }
}

/// It must mean the same in the Command Prompt and in PowerShell.
fn windows_word(text: &str) -> Option<String> {
    let is_plain = |letter: char| letter.is_alphanumeric() || r"_-./\:".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        Some(text.to_owned())
    } else if text.contains(['"', '“', '”', '„', '%', '$', '`']) || text.ends_with('\\') {
        None
    } else {
        Some(format!("\"{text}\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_for_windows_is_quoted_where_that_is_enough() {
        let words = [r"runs\mlp-1", r"C:\Users\O'Brien\my runs", "a&b", "%PATH%", "$(calc)"]
            .map(windows_word);
        assert_eq!(
            words.each_ref().map(Option::as_deref),
            [
                Some(r"runs\mlp-1"),
                Some(r#""C:\Users\O'Brien\my runs""#),
                Some(r#""a&b""#),
                None,
                None
            ]
        );
    }
}
