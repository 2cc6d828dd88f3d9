//! The terms that a newcomer would not know, each explained where it first appears.

use itertools::Itertools;

/// The words that stand for a term, and what is said of it.
const TERMS: [(&[&str], &str); 11] = [
    (
        &["optimal", "optimally"],
        "Optimal means that it plays no move that throws away a win or a draw.",
    ),
    (&["flawless"], "Flawless means optimal in every position, even those that it never reaches."),
    (&["unbeatable"], "Unbeatable means that no opponent can win a game against it."),
    (
        &["worst-case loss"],
        "The worst-case loss is how often it loses to its most dangerous opponent.",
    ),
    (
        &["exploitability"],
        "Exploitability is how far an opponent can hold its score below best play.",
    ),
    (&["score"], "A score is the chance of a win less the chance of a loss, from -1 to +1."),
    (&["elo"], "Elo measures strength: a player that is 200 ahead takes 3 points in 4."),
    (&["fork"], "A fork is two threats at once, of which only one can be blocked."),
    (&["corners"], "The built-in `corners` wins or blocks if it can, and else likes corners."),
    (&["forks"], "The built-in `forks` wins, blocks, or makes two threats at once if it can."),
    (&["expert"], "The built-in `expert` both makes and prevents two threats at once."),
];

/// A sentence for each term in a text.
pub fn notes(text: &str) -> Vec<&'static str> {
    let text = text.to_lowercase();
    let is_used = |(words, _): &&(&[&str], _)| words.iter().any(|word| holds_word(&text, word));
    TERMS.iter().filter(is_used).map(|&(_, note)| note).collect()
}

/// A text in which each paragraph ends with the notes on the terms that it is the first to use.
pub fn annotated(text: &str) -> String {
    let mut said = Vec::new();
    let annotate = |paragraph: &str| {
        let new = notes(paragraph).into_iter().filter(|note| !said.contains(note)).collect_vec();
        said.extend(&new);
        paragraph.to_owned() + &new.iter().map(|note| format!("\n  {note}")).join("")
    };
    text.split("\n\n").map(annotate).join("\n\n")
}

/// A part of a longer word, of a path or of a file's name does not count.
fn holds_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(start, _)| {
        let before = &text[..start];
        let after = &text[start + word.len()..];
        let joins = |letter: char| letter.is_alphanumeric() || "_-/\\".contains(letter);
        !before.ends_with(joins) && !after.strip_prefix('.').unwrap_or(after).starts_with(joins)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_explained_once_after_the_paragraph_that_first_uses_it() {
        let text =
            annotated("It is\nunbeatable.\n\nUnbeatable by runs/forks or forks.py, or by corners.");
        let [unbeatable, corners] = ["unbeatable", "corners"].map(|word| notes(word)[0]);
        let second = "Unbeatable by runs/forks or forks.py, or by corners.";
        assert_eq!(text, format!("It is\nunbeatable.\n  {unbeatable}\n\n{second}\n  {corners}"));
    }
}
