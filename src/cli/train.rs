//! `noughts train`

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::flags::Flags;
use super::output::{program, say, say_json, shell_word};
use super::signals;
use crate::error::{Error, Result, usage};
use crate::game::Mark;
use crate::game::graph::Graph;
use crate::progress;
use crate::report::text::{count, percent, signed, table};
use crate::run::document::Document;
use crate::run::on_disk::{self, Trained};
use crate::run::settings::Settings;
use crate::run::{config, saved};
use crate::store::folder::{CONFIG, Folder};
use crate::store::metrics::{Metrics, versus};

#[derive(Args)]
pub struct Arguments {
    /// The run's folder [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Take settings from a file; flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Go on with the run in --out; a larger --games extends a finished one
    #[arg(long, requires = "out")]
    resume: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: Flags,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let stop = signals::stop_flag();
    let settings = settings(&arguments)?;
    let players = on_disk::start_players(&settings)?;
    let folder = match &arguments.out {
        Some(out) if arguments.resume => Folder::lock(out)?,
        Some(out) if saved::holds_run(out) => {
            Folder::lock_empty(out, "choose a new --out, or add --resume to go on with its run")?
        }
        Some(out) => Folder::lock_empty(out, "choose a new --out")?,
        None => Folder::lock_numbered(Path::new("runs"), settings.learner.name)?,
    };
    let go_on = format!("{} train --resume --out {}", program(), shell_word(folder.path()));
    let trained =
        on_disk::train(&settings, &players, &folder, stop).map_err(|error| match error {
            Error::Io { .. } if folder.file(CONFIG).exists() => {
                Error::Failed(format!("{error}\nOnce that is mended, go on with: {go_on}"))
            }
            other => other,
        })?;
    if trained.games < settings.games {
        let (done, total) = (count(trained.games), count(settings.games));
        return Err(Error::Failed(format!(
            "stopped after {done} of {total} games. Go on with: {go_on}"
        )));
    }
    if arguments.json {
        say_json(&json(&settings, &trained, folder.path()))
    } else {
        say(summary(&settings, &trained, folder.path())?)
    }
}

fn settings(arguments: &Arguments) -> Result<Settings> {
    let (flags, file) =
        (&arguments.flags.0, arguments.config.as_deref().map(Document::read).transpose()?);
    let mut given = file.as_ref().map_or(Ok(Vec::new()), Document::entries)?;
    config::refuse_borrowed_steps(&given, flags)?;
    given.extend_from_slice(flags);
    // Runs of format 1 wrote down the settings of every learner.
    let typed =
        if file.as_ref().is_some_and(saved::is_a_runs_own) { flags } else { &given }.clone();
    if let Some(out) = arguments.out.as_deref().filter(|_| arguments.resume) {
        if !saved::holds_run(out) {
            return Err(usage!(
                "{} holds no run to resume; start it without --resume",
                out.display()
            ));
        }
        given.splice(..0, saved::config(out)?.entries()?);
    }
    let settings = config::resolve(&given)?;
    typed.iter().filter_map(|entry| config::ignored(entry, &settings)).for_each(progress::note);
    Ok(settings)
}

fn json(settings: &Settings, trained: &Trained, out: &Path) -> serde_json::Value {
    let figures: serde_json::Map<_, _> =
        trained.metrics.last_row().map(|(name, value)| (name.to_owned(), json!(value))).collect();
    json!({
        "out": out.to_string_lossy(),
        "games": trained.games,
        "learning_seconds": trained.learning_time.as_secs_f64(),
        "board": settings.board,
        "learner": settings.learner,
        "seed": settings.seed,
        "metrics": figures,
    })
}

fn summary(settings: &Settings, trained: &Trained, out: &Path) -> Result<String> {
    let Settings { board, learner, .. } = *settings;
    let (games, seconds) = (count(trained.games), trained.learning_time.as_secs_f64());
    let mut text = format!(
        "Trained {} on {board}: {games} games, {seconds:.2} s of learning.\n",
        learner.name
    );
    if let Some(share) = trained.metrics.last("optimal_share") {
        let positions = Graph::of(board)?.unfinished().count();
        let optimal = (share * positions as f64).round() as usize;
        let unbeatable = trained.metrics.last("unbeatable") == Some(1.0);
        text += &format!("It {}\n", super::audit::verdict(optimal, positions, unbeatable));
    }
    let model = shell_word(out) + if learner.self_play_only { "@400" } else { "" };
    Ok(text
        + &format!(
            "\n{}\n\nFiles are in {}\nPlay it: {} play {model}",
            comparison(&trained.metrics),
            out.display(),
            program()
        ))
}

/// The last evaluation against each rival.
fn comparison(metrics: &Metrics) -> String {
    let pairs: Vec<(&str, Mark)> = metrics
        .rivals()
        .into_iter()
        .flat_map(|rival| Mark::BOTH.map(|seat| (rival, seat)))
        .collect();
    let figure = |name: &str, (rival, seat): (&str, Mark)| metrics.last(&versus(name, rival, seat));
    let measured = |name: &&'static str| pairs.iter().any(|&pair| figure(name, pair).is_some());
    let scores: Vec<&str> =
        ["score", "low", "high", "perfect", "ceiling"].into_iter().filter(measured).collect();
    let row = |&pair: &(&str, Mark)| {
        let mut row = vec![pair.0.to_owned(), pair.1.to_string()];
        row.extend(
            ["wins", "draws", "losses"]
                .map(|name| figure(name, pair).map_or(String::new(), percent)),
        );
        row.extend(
            scores
                .iter()
                .map(|name| figure(name, pair).map_or(String::new(), |score| signed(score, 3))),
        );
        row
    };
    let method = if measured(&"low") {
        "Sampled results, with the score's 95% interval from low to high"
    } else {
        "Exact results"
    };
    let header = [&["against", "as", "wins", "draws", "losses"], &scores[..]].concat();
    let legend = if measured(&"ceiling") {
        "\n`perfect` is what minimax scores; no flawless player can pass the ceiling."
    } else {
        ""
    };
    format!("{method}\n{}{legend}", table(&header, pairs.iter().map(row), 2))
}
