//! Pages that are one file each, put together from the templates, styles and scripts in `page/`.
//! Templates escape all text, and a script gets its data in base 64, so names stay text.

mod arena;
mod contrasts;
pub mod data;
mod replays;
mod run;

use std::collections::BTreeMap;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use itertools::Itertools;
use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::plot::Figure;
use crate::report::blocks::Block;
use crate::wording::to_json;

pub use self::run::{Exhibit, RunPage};

/// Files of one folder of `page/`, each with its name.
macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../page/", $folder, "/", $name)))),*]
    };
}

type Files = &'static [(&'static str, &'static str)];

const STYLES: Files = files!("styles": "page.css", "board.css");
const TEMPLATES: Files = files!("templates":
    "shell.html", "parts.html", "study.html", "run.html", "arena.html", "contrasts.html", "replay.html");

/// The modules of each script, every one after those that it imports.
const ARENA: Files =
    files!("scripts": "dom.js", "game.js", "commentary.js", "board.js", "curve.js", "arena.js");
const REPLAY: Files = files!("scripts": "dom.js", "replay.js");

/// What `shell.html` shows, around the `content` that a page's own template does.
#[derive(Serialize)]
struct Page<T> {
    title: String,
    verdict: Vec<String>,
    notes: Vec<String>,
    script: Option<Script>,
    #[serde(flatten)]
    content: T,
}

impl<T: Serialize> Page<T> {
    fn render(&self, template: &str) -> Result<String> {
        let render = || {
            let mut files = Environment::new();
            for (name, text) in TEMPLATES.iter().chain(STYLES) {
                files.add_template(name, text)?;
            }
            files.get_template(template)?.render(Serde(self))
        };
        render().map_err(|error| Error::Failed(format!("cannot write the page: {error}")))
    }
}

#[derive(Serialize)]
struct Script {
    code: String,
    data: String,
}

impl Script {
    /// A page on the disk may import nothing, so the modules are joined into one.
    fn new(modules: Files, data: &impl Serialize) -> Self {
        let lines = modules.iter().flat_map(|(_, code)| code.lines());
        let json = to_json(data);
        let mut packer = GzEncoder::new(Vec::new(), Compression::new(2));
        let packed = packer.write_all(json.as_bytes()).and_then(|()| packer.finish());
        Self {
            code: lines.filter(|line| !line.starts_with("import ")).join("\n"),
            data: BASE64_STANDARD.encode(packed.expect("writing to memory cannot fail")),
        }
    }
}

#[derive(Serialize)]
struct Picture {
    source: String,
    description: String,
    width: u32,
    height: u32,
}

impl Picture {
    fn of(figure: &Figure) -> Result<Self> {
        let ((kind, bytes), (width, height)) = (figure.picture()?, figure.size());
        let source = format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes));
        Ok(Self {
            source,
            description: format!("{}. {}", figure.title, figure.note),
            width,
            height,
        })
    }
}

/// A study's report. `figures` come with the stems by which the blocks name them.
pub fn of_study(
    title: &str,
    verdict: Vec<String>,
    blocks: &[Block],
    figures: &[(String, Figure)],
) -> Result<String> {
    #[derive(Serialize)]
    struct ExperimentContent<'a> {
        blocks: &'a [Block],
        pictures: BTreeMap<&'a str, Picture>,
    }
    let pictures = figures.iter().map(|(stem, figure)| Ok((stem.as_str(), Picture::of(figure)?)));
    let content = ExperimentContent { blocks, pictures: pictures.collect::<Result<_>>()? };
    let note = "Arms are ranked by their optimal share and then their score, over all seeds. The \
                rest of the page shows how sure that is.";
    let notes = vec![note.to_owned()];
    Page { title: title.to_owned(), verdict, notes, script: None, content }.render("study.html")
}
