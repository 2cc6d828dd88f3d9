//! Phrases that many messages share.

use super::escape::excerpt;

/// A whole number with commas: 4,520.
pub fn count(number: impl TryInto<u64>) -> String {
    match number.try_into().unwrap_or(0) {
        number @ ..1000 => number.to_string(),
        number => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// A number of things: "1 game", "4,520 games".
pub fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    let number = count(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Some words as the start of a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a", "a and b" or "a, b and c".
pub fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Says that `typed` is no known `kind` of thing, with the nearest name or else all of them.
pub fn unknown(kind: &str, typed: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let nearest = nearest(typed, &known);
    let typed = excerpt(typed);
    match nearest {
        Some(name) => format!("unknown {kind} `{typed}`; did you mean `{name}`?"),
        None => format!("unknown {kind} `{typed}`; choose from {}", known.join(", ")),
    }
}

/// The known name that may have been meant.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let lowercase = typed.to_lowercase();
    // The usual measure is blind to one slip in a very short word.
    let is_one_slip = |name| strsim::osa_distance(&lowercase, name) <= 1;
    let likeness = |name| strsim::jaro_winkler(&lowercase, name) + f64::from(is_one_slip(name));
    let alike = known.iter().map(|name| (likeness(name), name)).filter(|rated| rated.0 > 0.8);
    alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, &name)| name)
}
