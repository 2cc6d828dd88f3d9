//! Keeping a run's folder ready to be resumed.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::stopwatch::Stopwatch;
use super::{saved, snapshots};
use crate::disk::atomic;
use crate::disk::folder::{CHECKPOINT, CONFIG, Folder, GAMES, METRICS, MODEL};
use crate::error::Result;
use crate::formats::checkpoint::{self, Checkpoint};
use crate::formats::logs::write::LogWriter;
use crate::formats::metrics;
use crate::game::PlayedGame;
use crate::judge::metrics::{Evaluation, MetricsTable};
use crate::model::Model;
use crate::progress::{self, Bar};
use crate::stop::Stop;
use crate::train::{
    Logging, Observer, Run, RunSettings, Setup, Watcher, start_learner, untrained_learner,
};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);
/// Checkpoints are at least this many times as far apart as the last one took to write.
const CHECKPOINT_SPACING: u32 = 30;

pub struct Checkpointer<'a> {
    folder: &'a Folder,
    /// The text of `config.toml`.
    config: String,
    /// As they were when this process began.
    settings: &'a RunSettings,
    log: Option<LogWriter>,
    bar: Box<dyn Bar>,
    next_checkpoint: Instant,
    stopwatch: Option<Stopwatch>,
    watcher: Option<Watcher<'a>>,
}

impl<'a> Checkpointer<'a> {
    /// The run as the folder's checkpoint left it, or else at its start.
    pub fn open(
        setup: &'a Setup,
        folder: &'a Folder,
        stop: &'a Stop,
        watcher: Option<Watcher<'a>>,
    ) -> Result<(Self, Run<'a>)> {
        let settings = &setup.settings;
        let path = folder.file(CHECKPOINT);
        let config = saved::config_text(settings)?;
        let stored = path.exists().then(|| checkpoint::load(&path)).transpose()?;
        saved::check_resumable(settings, stored.as_ref().map(|(state, _)| state), folder)?;
        atomic::write(&folder.file(CONFIG), config.as_bytes())?;
        snapshots::tidy(folder.path())?;

        let start = if stored.is_some() { untrained_learner } else { start_learner };
        let mut run = Run::new(setup, stop, start)?;
        let label = folder.path().display().to_string();
        let bar = match settings.minutes {
            Some(minutes) => progress::bar(label + ", seconds", (60.0 * minutes).ceil() as u64),
            None => progress::bar(label, settings.games),
        };
        let games = stored.as_ref().map_or(0, |(state, _)| state.games);
        let mut checkpointer = Self {
            folder,
            config,
            settings,
            log: None,
            bar,
            next_checkpoint: Instant::now() + CHECKPOINT_EVERY,
            stopwatch: Stopwatch::resume(folder.path(), games)?,
            watcher,
        };
        let log_bytes = stored.as_ref().map_or(0, |(state, _)| state.log_bytes);
        match stored {
            Some((state, learned)) => {
                restore(&mut run, state, &learned).map_err(|_| checkpoint::damaged(&path))?
            }
            // Before any result, so that results with no checkpoint are never ours to replace.
            None => checkpointer.checkpoint(&run)?,
        }
        run.source.skip(run.games)?;
        if settings.log != Logging::NONE {
            checkpointer.log =
                Some(LogWriter::at(&folder.file(GAMES), log_bytes, run.settings.board)?);
        }
        Ok((checkpointer, run))
    }

    pub fn save(&mut self, run: &mut Run<'_>) -> Result<()> {
        // Asking for the model first keeps a learner that has diverged from replacing the checkpoint.
        let model = run.model()?;
        self.checkpoint(run)?;
        if run.has_played_all() { Ok(()) } else { self.publish(run, &model) }
    }

    /// Writes the files that people read.
    pub fn publish(&self, run: &Run<'_>, model: &Model) -> Result<()> {
        metrics::save(&self.folder.file(METRICS), &MetricsTable::of(&run.metrics))?;
        model.save(self.folder.file(MODEL))
    }

    fn checkpoint(&mut self, run: &Run<'_>) -> Result<()> {
        // Without any evaluation of this very moment, an extended run equals a longer one.
        let earlier = run.metrics.partition_point(|evaluation| evaluation.games < run.games);
        let rated = run.rated.iter().rfind(|(games, _)| *games < run.games);
        let state = Checkpoint {
            config: self.config.clone(),
            games: run.games,
            log_bytes: self.log.as_mut().map_or(Ok(0), LogWriter::sync)?,
            rng: run.rng.clone(),
            metrics: MetricsTable::of(&run.metrics[..earlier]),
            results: run.returns.clone(),
            rated: rated.map(|(_, model)| model.to_bytes()),
            seconds: run.seconds(),
        };
        if let Some(stopwatch) = self.stopwatch.as_ref().filter(|_| run.games > 0) {
            stopwatch.save(run, self.folder.path())?;
        }
        checkpoint::save(&self.folder.file(CHECKPOINT), &state, &run.learner.save())
    }
}

fn restore(run: &mut Run<'_>, state: Checkpoint, learned: &[u8]) -> Result<(), String> {
    run.learner.restore(learned)?;
    run.games = state.games;
    run.rng = state.rng;
    run.metrics = run.settings.evaluations(&state.metrics);
    run.returns.0.iter_mut().zip(state.results.0).for_each(|(counts, saved)| *counts = saved);
    run.earlier_time =
        Duration::try_from_secs_f64(state.seconds.unwrap_or(0.0)).unwrap_or_default();
    if let Some(file) = state.rated {
        let model = Model::decode(&file)?;
        run.rated.push((model.games(), model));
    }
    Ok(())
}

impl Observer for Checkpointer<'_> {
    fn evaluated(&mut self, evaluation: &Evaluation) -> ControlFlow<()> {
        if let Some(share) = evaluation.optimal_share {
            self.bar.set_message(format!("{:.1}% optimal", 100.0 * share));
        } else if let Some(rating) = evaluation.rating {
            self.bar.set_message(format!("{:+.0} Elo", rating.elo));
        }
        self.watcher.as_mut().map_or(ControlFlow::Continue(()), |watch| watch(evaluation))
    }

    fn played(&mut self, number: u64, played: PlayedGame<'_>) -> Result<()> {
        match &mut self.log {
            Some(log) if self.settings.log.includes(number) => log.write(number, played),
            _ => Ok(()),
        }
    }

    fn paused(&mut self, run: &mut Run<'_>) -> Result<()> {
        self.bar.set_position(run.seconds().map_or(run.games, |seconds| seconds as u64));
        let was_just_evaluated = run.metrics.last().is_some_and(|last| last.games == run.games);
        if let Some(stopwatch) = self.stopwatch.as_mut().filter(|_| was_just_evaluated) {
            stopwatch.note(run);
        }
        if run.settings.snapshots.next_due(run.games) == run.games {
            let model = run.model()?;
            run.settings.snapshots.keep(&model, self.folder.path())?;
        }
        let now = Instant::now();
        if now >= self.next_checkpoint {
            self.save(run)?;
            let spacing = CHECKPOINT_EVERY.max(CHECKPOINT_SPACING * now.elapsed());
            self.next_checkpoint = Instant::now() + spacing;
        }
        Ok(())
    }

    fn finished(&mut self, run: &mut Run<'_>) -> Result<Model> {
        // A run that went by the clock, or was called off, knows its length only now.
        if run.settings.values() != self.settings.values() {
            self.config = saved::config_text(&run.settings)?;
            atomic::write(&self.folder.file(CONFIG), self.config.as_bytes())?;
        }
        // A finished run keeps the model that it has, whichever version wrote it.
        let model = match saved::is_finished(self.folder.path(), &run.settings) {
            true => Model::load(self.folder.path())?,
            false => run.model()?,
        };
        self.checkpoint(run).map(|()| model)
    }
}
