//! Pages that are one file each, put together from the templates, styles and scripts in `page/`.
//! Templates escape all text, and a script gets its data in base 64, so names stay text.

mod arena;

pub mod data;
mod league;
mod replays;
mod run;

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use crate::plot::Figure;
use crate::report::blocks::Block;
use crate::report::glossary;
use crate::wording::to_json;

pub use self::league::of_league;
pub use self::run::{Exhibit, RunPage};

/// Files of one folder of `page/`, each with its name.
macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../page/", $folder, "/", $name)))),*]
    };
}

type Files = &'static [(&'static str, &'static str)];

const STYLES: Files = files!("styles": "page.css", "board.css", "plots.css");
const TEMPLATES: Files = files!("templates":
    "shell.html", "parts.html", "study.html", "league.html", "run.html", "arena.html", "contrasts.html", "replay.html");

/// The modules of each script. The last imports the others.
const ARENA: Files = files!("scripts": "dom.js", "dice.js", "game.js", "commentary.js", "board.js", "screen.js", "curve.js", "loss.js", "arena.js");
const TRAINING_GAMES: Files =
    files!("scripts": "dom.js", "board.js", "screen.js", "replay.js", "training-games.js");
const LEAGUE: Files =
    files!("scripts": "dom.js", "board.js", "screen.js", "replay.js", "league.js");

/// `shell.html` shows the page's `title`, `verdict`, `notes` and any `script`, and the page's own
/// template the rest.
fn render(template: &str, page: &Value) -> Result<String> {
    let render = || {
        let mut files = Environment::new();
        for (name, text) in TEMPLATES.iter().chain(STYLES) {
            files.add_template(name, text)?;
        }
        files.get_template(template)?.render(Serde(page))
    };
    render().map_err(|error| Error::Failed(format!("cannot write the page: {error}")))
}

fn script(files: Files, data: &Value) -> Value {
    let modules =
        files.iter().map(|(name, code)| (name.trim_end_matches(".js"), code)).collect_vec();
    let main = modules.last().map(|&(name, _)| name);
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(2));
    let packed = packer.write_all(to_json(data).as_bytes()).and_then(|()| packer.finish());
    let data = BASE64_STANDARD.encode(packed.expect("writing to memory cannot fail"));
    json!({ "modules": modules, "main": main, "data": data })
}

/// A study's report. `figures` come with the stems by which the blocks name them.
pub fn of_experiment(
    title: &str,
    verdict: Vec<String>,
    blocks: &[Block],
    figures: &[(String, Figure)],
) -> Result<String> {
    let is_shown = |(own, _): &&(String, Figure)| {
        blocks.iter().any(|block| matches!(block, Block::Plot { stem, .. } if stem == own))
    };
    let pictures =
        figures.iter().filter(is_shown).map(|(stem, figure)| Ok((stem, json!(figure.parts()?))));
    let pictures: Value = pictures.collect::<Result<_>>()?;
    let note = "Arms are ranked by their optimal share and then their score, over all seeds and without search.";
    let notes = [vec![note], glossary::notes(&format!("{note} {}", verdict.join(" ")))].concat();
    let page = json!({
        "title": title, "verdict": verdict, "notes": notes, "blocks": blocks, "pictures": pictures,
    });
    render("study.html", &page)
}
