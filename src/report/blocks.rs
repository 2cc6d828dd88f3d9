//! A document as a list of blocks, so that its Markdown and its page say the same.

use itertools::Itertools;
use serde::Serialize;

use super::text::{TextTable, markdown};

#[derive(Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
pub enum Block {
    Heading(String),
    /// Our own prose, in which backticks mark code. Users' text goes into tables and lists.
    Text(String),
    Table(TextTable),
    /// `stem` is its file's name without the ending.
    Plot {
        name: &'static str,
        stem: String,
    },
    /// Names, each with a remark.
    List(Vec<(String, String)>),
}

pub fn to_markdown(title: &str, blocks: &[Block]) -> String {
    let item =
        |(name, remark): &(String, String)| format!("- {}: {}", markdown(name), markdown(remark));
    let written = blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("## {text}"),
        Block::Text(text) => text.clone(),
        Block::Table(table) => table.markdown(),
        Block::Plot { name, stem } => format!("![{name}]({stem}.png)"),
        Block::List(items) => items.iter().map(item).join("\n"),
    });
    format!("# {}\n\n{}\n", markdown(title), written.format("\n\n"))
}
