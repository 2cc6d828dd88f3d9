//! Compiles the core to WebAssembly, and packs it with the scripts and styles of `page/` into `docs/lab.html`.

use std::fs::{read_to_string, write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};

use minijinja::{Environment, context};
use wasm_bindgen_cli_support::Bindgen;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
const MOST_MEMORY: u64 = 1 << 30;

/// The files of `page/scripts/` that the lab imports.
const MODULES: &[&str] = &[
    "board",
    "curve",
    "dice",
    "dom",
    "lab/address",
    "lab/analysis",
    "lab/board-picker",
    "lab/compare",
    "lab/core",
    "lab/drafts",
    "lab/form",
    "lab/lesson",
    "lab/main",
    "lab/messages",
    "lab/own-game",
    "lab/play",
    "lab/progress",
    "lab/rules",
    "lab/runs",
    "lab/step",
    "lab/syntax",
    "lab/table",
    "lab/thought",
    "lab/train",
    "lab/widgets",
    "loss",
    "screen",
];

fn main() -> Result<()> {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    let page = std::env::args().nth(1).unwrap_or("docs/lab.html".to_owned());
    let mut bound = Bindgen::new()
        .input_path(compile()?)
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    // Zopfli packs a few percent tighter than zlib, and a few passes find most of that.
    let options = zopfli::Options {
        iteration_count: NonZeroU64::try_from(5)?,
        maximum_block_splits: 200,
        ..Default::default()
    };
    let mut packed = Vec::new();
    zopfli::compress(
        options,
        zopfli::Format::Gzip,
        &bound.wasm_mut().emit_wasm()[..],
        &mut packed,
    )?;
    let data = BASE64_STANDARD.encode(packed);
    let worker = bound.js().to_owned()
        + &read_to_string("page/scripts/lab/bot.js")?
        + &read_to_string("page/scripts/lab/lister.js")?
        + &read_to_string("page/scripts/lab/worker.js")?;
    let modules =
        MODULES.iter().map(|&name| Ok((name, read_to_string(format!("page/scripts/{name}.js"))?)));
    let modules: Vec<_> = modules.collect::<Result<_>>()?;
    let script = context! { modules, main => "lab/main", data };

    let mut files = Environment::new();
    for file in
        ["page/templates", "page/styles"].map(std::fs::read_dir).into_iter().flatten().flatten()
    {
        let file = file?;
        files.add_template_owned(
            file.file_name().to_string_lossy().into_owned(),
            read_to_string(file.path())?,
        )?;
    }
    let html =
        files.get_template("lab.html")?.render(context! { title => "The lab", worker, script })?;
    write(&page, &html)?;
    println!("Wrote {page}: {:.1} MB", html.len() as f64 / 1e6);
    Ok(())
}

fn compile() -> Result<PathBuf> {
    let mut flags = vec![
        "-Ctarget-feature=+simd128".to_owned(),
        format!("-Clink-arg=--max-memory={MOST_MEMORY}"),
    ];
    // Panic messages hold paths, and those of whoever built the page do not belong in it.
    let sources = Path::new(&std::env::var("CARGO_HOME")?).join("registry/src").read_dir()?;
    flags.extend(
        sources
            .flatten()
            .map(|registry| format!("--remap-path-prefix={}=", registry.path().display())),
    );
    let status = Command::new(std::env::var("CARGO")?)
        .args(
            "build --locked --package noughts-lab --profile lab --target-dir target --target"
                .split(' '),
        )
        .arg(TARGET)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .status()?;
    if !status.success() {
        return Err(
            format!("the core did not compile; it needs `rustup target add {TARGET}`").into()
        );
    }
    Ok(["target", TARGET, "lab", "noughts_lab.wasm"].iter().collect())
}
