//! Rule cards as TOML files that a person can read and edit.

use itertools::Itertools;

use crate::player::{Card, Exception};

const INTRODUCTION: &str = "\
# A noughts rule card. The first rule that offers a cell decides, unless an exception says what to
# play. Cells count from 1 in reading order. With `mirrors`, an exception covers its mirror images.
";

pub fn text(card: &Card) -> String {
    let rules = toml::Value::from(card.rules.names().collect_vec());
    let mut text = format!(
        "{INTRODUCTION}board = \"{}\"\nrules = {rules}\nmirrors = {}\n",
        card.board, card.mirrors
    );
    for Exception { position, play, why } in card.exceptions() {
        let rows = position
            .to_string()
            .split('/')
            .map(|row| format!("  {}\n", row.chars().join(" ")))
            .join("");
        let (play, why) = (play.iter().join(", "), toml::Value::from(why.as_str()));
        text += &format!(
            "\n[[exception]]\nposition = \"\"\"\n{rows}\"\"\"\nplay = [{play}]\nwhy = {why}\n"
        );
    }
    text
}
