//! `noughts experiment`

use std::path::{Path, PathBuf};

use super::consent::Consent;
use super::games;
use super::output::show;
use super::signals;
use crate::disk::folder::{Folder, PAGE, RUNS};
use crate::error::{Error, Result};
use crate::experiment::plan::Plan;
use crate::experiment::records;
use crate::experiment::report::Overview;
use crate::experiment::schedule::{self, Shard};
use crate::formats::config::Document;
use crate::progress;
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// The experiment: the keys of a run's config.toml, with `seeds`, `sweep` and arms
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,

    /// The experiment's folder; runs that it already holds are kept [default: runs/FILE]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// The number of runs at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,

    /// Do only share K of N of the runs, and write no report
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Save the report's plots as SVG too
    #[arg(long)]
    svg: bool,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    consent: Consent,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let document = Document::read(&arguments.file)?;
    games::load_named_in(&document, &arguments.consent)?;
    let mut plan = Plan::read(&document)?;
    let stem = arguments.file.file_stem().unwrap_or_default();
    let out = arguments.out.unwrap_or_else(|| Path::new(RUNS).join(stem));
    plan.fit_to(&out)?;
    plan.arms.iter_mut().try_for_each(|arm| arm.keep_defaults(&out))?;
    schedule::check_folder(&plan, &out)?;
    let file = arguments.file.display().to_string();
    arguments.consent.ask(&file, schedule::programs_to_start(&plan, &out))?;
    let jobs = arguments.jobs.map(usize::from);
    let stop = signals::stop_flag();
    let tally = schedule::run_missing(&plan, &out, arguments.shard, jobs, stop)?;
    signals::stop_watching();
    if tally.unfinished > 0 {
        let runs = counted(tally.unfinished, "run");
        let fix = "Run the same command again to go on.";
        return Err(Error::Failed(format!("{runs} still to finish. {fix}")));
    }

    let trained = tally.trained;
    let already_done = tally.already_done;
    let failed = tally.failures.len();
    let mut text = format!(
        "{} trained, {already_done} already done, {failed} failed.",
        counted(trained, "run")
    );
    let path_of = |name| arguments.shard.is_none().then(|| out.join(name).display().to_string());
    let report = path_of("report.md");
    let page = path_of(PAGE).filter(|_| plan.has_page());
    if let Some(report) = &report {
        let title = plan.title.clone().unwrap_or_else(|| stem.to_string_lossy().into_owned());
        let mut gathered = records::gather(&plan, &out, title)?;
        let labels = plan.shared_labels();
        let shared = |(run, error): (String, String)| (run, labels.in_text(&error));
        gathered.failures = tally.failures.into_iter().map(shared).collect();
        let folder = Folder::lock(&out)?;
        gathered.write(&folder, arguments.svg || plan.asks_for_svg())?;
        if page.is_none() && folder.file(PAGE).is_file() {
            progress::note("warning: the old page is out of date, as no arm has plots now");
        }
        let table = Overview::of(&gathered).table;
        let verdicts = gathered.verdicts().join("\n");
        text += &format!(
            "\n{table}\n{verdicts}\n\nThe report, which explains the columns, is {report}"
        );
        text.extend(page.iter().map(|page| format!("\nOpen it in a browser: {page}")));
    } else {
        text += "\nOnce every shard is done, run it without --shard for the report.";
    }
    let receipt = serde_json::json!({
        "out": out.display().to_string(), "trained": trained, "already_done": already_done,
        "failed": failed, "report": report, "page": page,
    });
    show(&receipt, arguments.json, |_| text)?;
    let problem = format!("{failed} of the runs failed; running it again retries them");
    if failed == 0 { Ok(()) } else { Err(Error::Failed(problem)) }
}
