//! A run in its folder, which is kept ready to be resumed.

use std::path::Path;
use std::time::{Duration, Instant};

use serde::{Serialize, Serializer};

use super::{plots_and_page, saved};
use crate::disk::atomic;
use crate::disk::folder::{CHECKPOINT, CONFIG, Folder, GAMES, METRICS, MODEL, PAGE};
use crate::error::{Error, Result};
use crate::formats;
use crate::formats::checkpoint::{self, Checkpoint};
use crate::formats::logs::write::LogWriter;
use crate::game::Board;
use crate::judge::metrics::{Evaluation, MetricsTable, Returns};
use crate::learn::{LearnerKind, Resumable};
use crate::model::Model;
use crate::model::safetensors::Header;
use crate::player::Player;
use crate::random::Rng;
use crate::search::Stop;
use crate::train::settings::{Logging, RunSettings};
use crate::train::training_loop::{Run, model_of, start_learner};
use crate::{progress, spec};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

/// Checkpoints are at least this many times as far apart as the last one took to write.
const CHECKPOINT_SPACING: u32 = 30;

/// How far a run got.
#[derive(Serialize)]
pub struct Summary {
    pub out: String,
    pub games: u64,
    /// Spent by this process on playing, learning and logging, but not on judging or plots.
    pub learning_seconds: f64,
    pub board: Board,
    pub learner: LearnerKind,
    pub seed: u64,
    #[serde(serialize_with = "last_row")]
    pub metrics: Vec<Evaluation>,
    /// The path of its page, if it has one.
    pub page: Option<String>,
    /// Missing if the run was stopped.
    #[serde(skip)]
    pub model: Option<Model>,
}

fn last_row<S: Serializer>(metrics: &[Evaluation], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(MetricsTable::of(metrics).last_row())
}

/// Whether a run has played all its games and written all its files. The model is written last.
pub fn is_finished(folder: &Path, settings: &RunSettings) -> bool {
    folder.join(METRICS).exists()
        && Header::load(&folder.join(MODEL)).is_ok_and(|header| header.games == settings.games)
}

/// Starts the run's opponents and rivals.
pub fn start_players(settings: &RunSettings) -> Result<Vec<Player>> {
    Ok(spec::players(&settings.scored_against(), Some(settings.board), settings.timeout())?.1)
}

/// Trains from the folder's checkpoint, or else from the start, until done or told to `stop`.
pub fn train(
    settings: &RunSettings,
    players: &[Player],
    folder: &Folder,
    stop: &Stop,
) -> Result<Summary> {
    let mut kept = KeptRun::open(settings, players, folder, stop)?;
    let model = match kept.play_all().and_then(|()| kept.finish(players)) {
        Ok(model) => Some(model),
        Err(Error::Stopped) => kept.save().map(|()| None)?,
        // After a fault in the learner or an opponent, the last evaluation is still worth having.
        Err(Error::Failed(problem)) if let Some(model) = &kept.last_good => {
            kept.publish(model)?;
            let (games, file) = (model.games(), folder.file(MODEL));
            return Err(Error::Failed(format!(
                "{problem}\nThe last good model, after {games} games, is {}",
                file.display()
            )));
        }
        Err(error) => return Err(error),
    };
    let RunSettings { board, learner, seed, .. } = *settings;
    let Run { games, metrics, learning_time, .. } = kept.run;
    let (out, learning_seconds) =
        (folder.path().display().to_string(), learning_time.as_secs_f64());
    let page = settings.has_page().then(|| folder.file(PAGE).display().to_string());
    Ok(Summary { out, games, learning_seconds, board, learner, seed, metrics, page, model })
}

struct KeptRun<'a> {
    run: Run<'a>,
    learner: Box<dyn Resumable>,
    folder: &'a Folder,
    /// The text of `config.toml`.
    config: String,
    log: Option<LogWriter>,
    /// The latest model to be evaluated or saved, short of the run's last.
    last_good: Option<Model>,
    /// Those of the last two rated evaluations. The next is rated against the later one.
    rated: Vec<Model>,
}

impl<'a> KeptRun<'a> {
    fn open(
        settings: &'a RunSettings,
        players: &[Player],
        folder: &'a Folder,
        stop: &'a Stop,
    ) -> Result<Self> {
        let (path, config) = (folder.file(CHECKPOINT), saved::config_text(settings)?);
        let stored = path.exists().then(|| checkpoint::load(&path)).transpose()?;
        saved::check_resumable(settings, stored.as_ref().map(|(state, _)| state), folder)?;
        atomic::write(&folder.file(CONFIG), config.as_bytes())?;

        let mut rng = Rng::new(settings.seed);
        let mut learner = start_learner(settings, &mut rng)?;
        let state = match stored {
            None => {
                let (config, metrics) = (config.clone(), MetricsTable::default());
                let state = Checkpoint {
                    config,
                    games: 0,
                    log_bytes: 0,
                    rng,
                    metrics,
                    results: Returns::default(),
                    rated: None,
                    seconds: None,
                };
                // Before any result, so that results with no checkpoint are never ours to replace.
                checkpoint::save(&path, &state, &learner.save())?;
                state
            }
            Some((state, learned)) => {
                learner.restore(&learned).map(|()| state).map_err(|_| checkpoint::damaged(&path))?
            }
        };
        let log = (settings.log != Logging::NONE)
            .then(|| LogWriter::at(&folder.file(GAMES), state.log_bytes))
            .transpose()?;
        let mut run = Run::new(settings, players, stop, (state.games, state.rng))?;
        run.metrics = settings.evaluations(&state.metrics);
        run.returns.0.iter_mut().zip(state.results.0).for_each(|(counts, saved)| *counts = saved);
        run.clock.0 = state
            .seconds
            .and_then(|used| Duration::try_from_secs_f64(used).ok())
            .unwrap_or_default();
        let rated = state
            .rated
            .map(|file| Model::decode(&file))
            .transpose()
            .map_err(|_| checkpoint::damaged(&path))?;
        run.rated = rated.as_ref().map(Model::as_measured);
        Ok(Self {
            run,
            learner,
            folder,
            config,
            log,
            last_good: None,
            rated: rated.into_iter().collect(),
        })
    }

    fn play_all(&mut self) -> Result<()> {
        let label = self.folder.path().display().to_string();
        let minutes = self.run.settings.minutes;
        let bar = match minutes {
            Some(minutes) => {
                progress::bar(format!("{label}, seconds"), (60.0 * minutes).ceil() as u64)
            }
            None => progress::bar(label, self.run.settings.games),
        };
        let mut next_checkpoint = Instant::now() + CHECKPOINT_EVERY;
        while !self.run.has_played_all() {
            if self.run.is_evaluation_due() {
                let model = self.model()?;
                let Evaluation { optimal_share, rating, .. } = self.evaluate(&model)?;
                let share = optimal_share.map(|share| format!("{:.1}% optimal", 100.0 * share));
                bar.set_message(
                    share
                        .or(rating.map(|rating| format!("{:+.0} Elo", rating.elo)))
                        .unwrap_or_default(),
                );
            }
            if self.run.settings.snapshots.next_due(self.run.games) == self.run.games {
                let model = self.model()?;
                self.run.settings.snapshots.keep(&model, self.folder.path())?;
            }
            self.run.play_a_while(self.learner.as_mut(), self.log.as_mut())?;
            bar.set_position(self.run.seconds().map_or(self.run.games, |seconds| seconds as u64));
            let now = Instant::now();
            if now >= next_checkpoint && !self.run.has_played_all() {
                self.save()?;
                next_checkpoint =
                    Instant::now() + CHECKPOINT_EVERY.max(CHECKPOINT_SPACING * now.elapsed());
            }
        }
        // A run by the clock knows its length only now.
        if minutes.is_some() {
            self.config = saved::config_text(&self.run.settings)?;
            atomic::write(&self.folder.file(CONFIG), self.config.as_bytes())?;
        }
        Ok(())
    }

    fn finish(&mut self, players: &[Player]) -> Result<Model> {
        let settings = &self.run.settings.clone();

        // A finished run keeps the model that it has, whichever version wrote it.
        let was_finished = is_finished(self.folder.path(), settings);
        let model =
            if was_finished { Model::load(self.folder.file(MODEL))? } else { self.model()? };
        self.checkpoint()?;
        self.evaluate(&model)?;
        settings.snapshots.keep(&model, self.folder.path())?;
        plots_and_page::write(settings, &self.run.metrics, &model, players, self.folder)?;
        self.publish(&model).map(|()| model)
    }

    /// The model as it stands. Asking for it first keeps a learner that has diverged from
    /// replacing the last good checkpoint.
    fn model(&mut self) -> Result<Model> {
        if let Some(model) = self.last_good.as_ref().filter(|model| model.games() == self.run.games)
        {
            return Ok(model.clone());
        }
        let model = model_of(self.learner.as_ref(), &self.run.settings, self.run.games)?;
        // A model with all its games marks the run as finished, so only `finish` writes that one.
        if !self.run.has_played_all() {
            self.last_good = Some(model.clone());
        }
        Ok(model)
    }

    fn evaluate(&mut self, model: &Model) -> Result<&Evaluation> {
        let evaluation = self.run.evaluate(model, &model.as_measured(), self.learner.stats())?;
        self.rated.drain(..self.rated.len().saturating_sub(1));
        self.rated.extend(evaluation.rating.map(|_| model.clone()));
        Ok(evaluation)
    }

    fn save(&mut self) -> Result<()> {
        let model = self.model()?;
        self.checkpoint()?;
        if self.run.has_played_all() { Ok(()) } else { self.publish(&model) }
    }

    fn checkpoint(&mut self) -> Result<()> {
        let Run { games, rng, metrics, .. } = &self.run;
        // Without any evaluation of this very moment, an extended run equals a longer one.
        let earlier = &metrics[..metrics.partition_point(|evaluation| evaluation.games < *games)];
        let state = Checkpoint {
            config: self.config.clone(),
            games: *games,
            log_bytes: self.log.as_mut().map_or(Ok(0), LogWriter::sync)?,
            rng: rng.clone(),
            metrics: MetricsTable::of(earlier),
            results: self.run.returns.clone(),
            rated: self.rated.iter().rfind(|model| model.games() < *games).map(Model::encode),
            seconds: self.run.seconds(),
        };
        checkpoint::save(&self.folder.file(CHECKPOINT), &state, &self.learner.save())
    }

    /// Writes the files that people read.
    fn publish(&self, model: &Model) -> Result<()> {
        formats::metrics::save(&self.folder.file(METRICS), &MetricsTable::of(&self.run.metrics))?;
        model.save(self.folder.file(MODEL))
    }
}
