//! `noughts export`

use std::path::PathBuf;

use super::output::say;
use crate::disk::atomic;
use crate::error::{Result, usage};
use crate::export::{self, Exported, Port};
use crate::game::Board;
use crate::spec;

#[derive(clap::Args)]
pub struct Arguments {
    /// A run folder, a model file, or the built-in mlp or zero
    player: String,

    /// The file to write
    #[arg(long, value_name = "FILE.onnx")]
    out: PathBuf,

    /// The game [default: the model's own]
    #[arg(long)]
    board: Option<Board>,
}

pub fn run(Arguments { player, out, board }: Arguments) -> Result<()> {
    // This also keeps a slip from replacing the model itself.
    if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("onnx")) {
        return Err(usage!("--out must end in .onnx, as in --out model.onnx"));
    }
    if let Some(network) = spec::without_search(&player) {
        return Err(usage!(
            "a search cannot be exported, but its network can; name it as `{network}`"
        ));
    }
    let model = spec::load_model(&player, board)?;
    let Exported { bytes, inputs, outputs, caveat } = export::onnx(&model)?;
    atomic::write(&out, &bytes)?;

    let mut lines =
        vec![format!("Wrote {} on {} to {}", model.learner(), model.header.board, out.display())];
    for (heading, ports) in [("It takes:", inputs), ("It gives:", outputs)] {
        let line = |port: &Port| format!("  {}, {}: {}", port.name, port.type_text(), port.meaning);
        lines.push(heading.to_owned());
        lines.extend(ports.iter().map(line));
    }
    lines.extend(caveat.map(str::to_owned));
    say(lines.join("\n"))
}
