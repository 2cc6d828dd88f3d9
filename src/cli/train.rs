//! `noughts train`

use std::path::{Path, PathBuf};

use clap::Args;

use super::consent::Consent;
use super::flags::Flags;
use super::games;
use super::output::{board_flag, path_word, program, show};
use super::signals;
use crate::disk::folder::{CONFIG, Folder, RUNS};
use crate::error::{Error, Result, usage};
use crate::formats::config::Document;
use crate::report::text::row;
use crate::run::on_disk::{self, Summary};
use crate::run::saved;
use crate::train::{RunSettings, Setup, setup};
use crate::wording::{count, counted};

#[derive(Args)]
pub struct Arguments {
    /// The run's folder [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Take settings from a file; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Go on with the run in --out; a larger --games, or --minutes more, extends a finished one
    #[arg(long, requires = "out")]
    resume: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    consent: Consent,

    #[command(flatten)]
    flags: Flags,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let settings = settings(&arguments)?;
    let resumed = arguments.out.as_deref().filter(|_| arguments.resume);
    let trained = match resumed.filter(|out| saved::is_finished(out, &settings)) {
        Some(out) => on_disk::redraw(&settings, &Folder::lock(out)?)?,
        None => train(&settings, &arguments)?,
    };
    let model = trained.model.as_ref().expect("a run that was stopped is an error");
    let is_new = settings.init.is_none();
    let text = crate::report::run_summary::text(
        model,
        &trained.metrics,
        trained.learning_seconds,
        is_new,
    )?;
    let search = model.simulations_in_play().map_or(String::new(), |count| format!("@{count}"));
    let play = |path: &Path| {
        format!("{} play {}{search}{}", program(), path_word(path), board_flag(settings.board))
    };
    let out = Path::new(&trained.out);
    let kept = settings.snapshots.files_before(trained.games, out);
    let earlier = match kept.get(kept.len().saturating_sub(1) / 2) {
        Some((games, path)) => {
            format!("Play it as it was after {}: {}", counted(*games, "game"), play(path))
        }
        None => "To play it as it was earlier too, train with --snapshots tenfold".to_owned(),
    };
    let ending = row![
        format!("Files are in {}", trained.out),
        ..trained.page.iter().map(|page| format!("Open it in a browser: {page}")),
        earlier,
        format!("Play it: {}", play(out))
    ];
    show(&trained, arguments.json, |_| format!("{text}\n\n{}", ending.join("\n")))
}

/// Trains to the end, or says how to go on.
fn train(settings: &RunSettings, arguments: &Arguments) -> Result<Summary> {
    let is_typed = |key: &str| arguments.flags.0.iter().any(|flag| flag.key == key);
    let from_files = settings.programs().into_iter().filter(|(key, _)| !is_typed(key));
    let file = arguments.config.clone().or(arguments.out.as_ref().map(|out| out.join(CONFIG)));
    let file = file.unwrap_or_default().display().to_string();
    arguments.consent.ask(&file, from_files.map(|(_, code)| code))?;

    let stop = signals::stop_flag();
    let setup = Setup::start(settings.clone(), &[])?;
    let folder = match &arguments.out {
        Some(out) if arguments.resume => Folder::lock(out)?,
        Some(out) if saved::holds_run(out) => {
            Folder::lock_empty(out, "choose a new --out, or add --resume to go on with its run")?
        }
        Some(out) => Folder::lock_empty(out, "choose a new --out")?,
        None => Folder::lock_numbered(Path::new(RUNS), settings.learner.name)?,
    };
    let go_on = format!("{} train --resume --out {}", program(), path_word(folder.path()))
        + &board_flag(settings.board);
    let trained = on_disk::train(&setup, &folder, stop).map_err(|error| match error {
        Error::Io { .. } if folder.file(CONFIG).exists() => {
            Error::Failed(format!("{error}\nOnce that is mended, go on with: {go_on}"))
        }
        Error::Stopped => Error::Failed(format!("stopped. Go on with: {go_on}")),
        other => other,
    })?;
    if trained.model.is_some() {
        return Ok(trained);
    }
    let total =
        settings.minutes.map_or(format!(" of {}", count(settings.games)), |_| String::new());
    let games = count(trained.games);
    Err(Error::Failed(format!("stopped after {games}{total} games. Go on with: {go_on}")))
}

fn settings(arguments: &Arguments) -> Result<RunSettings> {
    let flags = &arguments.flags.0;
    let file = arguments.config.as_deref().map(Document::read).transpose()?;
    let is_flag = |key| flags.iter().any(|flag| flag.key == key);
    let load_games = |file: &Document| match is_flag("board") {
        true => Ok(()),
        false => games::load_named_in(file, &arguments.consent),
    };
    file.iter().try_for_each(load_games)?;
    let mut given = file.as_ref().map_or(Ok(Vec::new()), saved::entries_of_any)?;
    setup::refuse_borrowed_steps(&given, flags)?;
    given.extend_from_slice(flags);
    // Runs of format 1 wrote down the settings of every learner.
    let typed =
        if file.as_ref().is_some_and(saved::is_a_runs_own) { flags } else { &given }.clone();
    if let Some(out) = arguments.out.as_deref().filter(|_| arguments.resume) {
        if !saved::holds_run(out) {
            let out = out.display();
            return Err(usage!("{out} holds no run to resume; start it without --resume"));
        }
        let config = saved::config(out)?;
        load_games(&config)?;
        given.splice(..0, saved::entries(&config)?);
    }
    // A length given as a flag replaces one of the other kind from a file.
    for [kept, dropped] in [["minutes", "games"], ["games", "minutes"]] {
        given.retain(|entry| entry.key != dropped || is_flag(dropped) || !is_flag(kept));
    }
    let resolve = if arguments.resume { setup::resolve_begun } else { setup::resolve };
    let settings = resolve(&given, &[])?;
    setup::check_typed(&typed, &settings)?;
    Ok(settings)
}
