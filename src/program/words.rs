//! A command line as words, without a shell.

/// A command line's words, split as a shell would, except that the backslashes of a path stay.
/// One that is kept is any on Windows, and elsewhere any before a letter or digit. On Windows an
/// apostrophe within a word is a letter.
pub fn split(line: &str, is_windows: bool) -> Option<Vec<String>> {
    let mut escaped = String::new();
    let mut quote = None;
    let mut letters = line.chars().peekable();
    while let Some(letter) = letters.next() {
        let is_within_a_word = escaped.ends_with(|last: char| !last.is_whitespace());
        escaped.push(letter);
        match (letter, quote) {
            ('\'', None) if is_windows && is_within_a_word => {
                escaped.insert(escaped.len() - 1, '\\')
            }
            ('\'' | '"', None) => quote = Some(letter),
            _ if quote == Some(letter) => quote = None,
            ('\\', None | Some('"')) => {
                let escapee = letters.next_if(|next| !is_windows && !next.is_alphanumeric());
                escaped.push(escapee.unwrap_or('\\'));
            }
            _ => {}
        }
    }
    shlex::split(&escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_backslashes_of_a_path_are_kept() {
        let words = |line, is_windows| split(line, is_windows).unwrap();
        assert_eq!(
            words(r#"..\py.exe "\\share\my bots\" 'C:\a b'"#, true),
            [r"..\py.exe", r"\\share\my bots\", r"C:\a b"]
        );
        assert_eq!(
            words(r#"py bots\a.py my\ bot "a\"b""#, false),
            ["py", r"bots\a.py", "my bot", "a\"b"]
        );
    }

    #[test]
    fn on_windows_a_name_may_have_an_apostrophe() {
        assert_eq!(
            split(r"python C:\Users\O'Brien\bot.py", true).unwrap(),
            ["python", r"C:\Users\O'Brien\bot.py"]
        );
    }
}
