//! Starting a run from the saved model that its `init` setting names.

use super::settings::RunSettings;
use super::setup::{self, last, traced};
use crate::error::{Result, usage};
use crate::learn::with_former_values;
use crate::model::Model;
use crate::model::safetensors::Header;
use crate::settings::{Declaration, Entry, SettingType};
use crate::spec;

/// The settings that decide which weights a model has.
const SHAPE: [&str; 6] = ["learner", "inputs", "blocks", "max_pooling", "hidden", "symmetry"];

/// Puts the board, the learner and the learning settings of any `init` model before the entries.
pub fn with_defaults(entries: &[Entry]) -> Result<Vec<Entry>> {
    let Some(init) = last(entries, "init") else { return Ok(entries.to_vec()) };
    let board = last(entries, "board").map(Entry::parse).transpose()?;
    let name: String = init.parse()?;
    if spec::path_of(&name).is_some_and(|path| !spec::exists(path)) {
        let fix = "a run needs the model that it starts from, also to go on";
        return Err(init.error(format!("there is no model at `{name}`; {fix}")));
    }
    let model = traced(spec::load_model(&name, board), Some(init))?;
    Ok([&entries_of(&model.header, &init.origin), entries].concat())
}

/// The model of this name, unless its weights do not fit the settings.
pub fn load(name: &str, settings: &RunSettings) -> Result<Model> {
    let model = spec::load_model(name, Some(settings.board))?;
    let own = setup::settings(&entries_of(&model.header, name))?;
    let differs = |key: &&str| own.values().get(*key) != settings.values().get(*key);
    let Some(key) = SHAPE.into_iter().find(differs) else { return Ok(model) };

    let fix = match spec::path_of(name) {
        Some(_) => "leave that setting out",
        None => {
            "leave that setting out. To start from the built-in model of an earlier release, give \
             its file as `init`"
        }
    };
    Err(usage!("the model was trained with `{key}` = {}; {fix}", own.values()[key]))
}

/// The board, the learner and the learning settings of a model.
fn entries_of(header: &Header, origin: &str) -> Vec<Entry> {
    let entry = |key: &str, value| Entry { key: key.to_owned(), value, origin: origin.to_owned() };
    let recorded = with_former_values(&header.settings);
    let mut entries =
        vec![entry("board", header.board.write()), entry("learner", header.learner.name.into())];
    for Declaration { key, .. } in header.learner.declarations() {
        entries.extend(recorded.get(key).map(|value| entry(key, value.clone())));
    }
    entries
}
