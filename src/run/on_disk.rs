//! One training run: play, judge now and then, and keep the folder ready to be resumed.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::document::Document;
use super::judge::Judge;
use super::saved;
use super::settings::{Logging, Settings};
use super::source::Source;
use crate::error::{Error, Result, usage};
use crate::game::Game;
use crate::learn::{Learned, Resumable};
use crate::player::Player;
use crate::progress;
use crate::random::stream;
use crate::report::run_plots;
use crate::roster;
use crate::search::Stop;
use crate::store::atomic;
use crate::store::checkpoint::{self, Checkpoint};
use crate::store::folder::{CHECKPOINT, CONFIG, Folder, GAMES, METRICS, MODEL};
use crate::store::game_log::LogWriter;
use crate::store::metrics::Metrics;
use crate::store::model::{self, Header};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(1);

/// Checkpoints are at least this many times as far apart as the last one took to write.
const CHECKPOINT_SPACING: u32 = 30;

/// How far a run got.
pub struct Trained {
    pub games: u64,
    /// Time spent by this process on playing, learning and logging, but not on judging or plots.
    pub learning_time: Duration,
    pub metrics: Metrics,
}

/// Whether a run has played all its games and written all its files. The model is written last.
pub fn is_finished(folder: &Path, settings: &Settings) -> bool {
    folder.join(METRICS).exists()
        && model::load_header(&folder.join(MODEL))
            .is_ok_and(|header| header.games == settings.games)
}

/// Starts the run's opponents and rivals.
pub fn start_players(settings: &Settings) -> Result<Vec<Player>> {
    Ok(roster::players(&settings.scored_against(), Some(settings.board), settings.timeout())?.1)
}

/// Trains from the folder's checkpoint, or else from the start, until done or told to `stop`.
pub fn train(
    settings: &Settings,
    players: &[Player],
    folder: &Folder,
    stop: &Stop,
) -> Result<Trained> {
    let mut run = Run::open(settings, players, folder)?;
    let judge = Judge::new(settings, players)?;
    if let Err(error) = run.learn(&judge, stop) {
        // After a fault in the learner or an opponent, the last evaluation is still worth having.
        if let (Error::Failed(problem), Some((games, model))) = (&error, &run.last_good) {
            run.publish(*games, model.as_ref())?;
            let kept = folder.file(MODEL);
            return Err(Error::Failed(format!(
                "{problem}\nThe last good model, after {games} games, is {}",
                kept.display()
            )));
        }
        return Err(error);
    }
    Ok(Trained {
        games: run.state.games,
        learning_time: run.learning_time,
        metrics: run.state.metrics,
    })
}

struct Run<'a> {
    settings: &'a Settings,
    folder: &'a Folder,
    state: Checkpoint,
    learner: Box<dyn Resumable>,
    source: Source,
    log: Option<LogWriter>,
    learning_time: Duration,
    /// The latest model to be evaluated or saved, and its number of games.
    last_good: Option<(u64, Arc<dyn Learned>)>,
    /// The folder holds the last model already, and it stays as it is.
    was_finished: bool,
}

impl<'a> Run<'a> {
    fn open(settings: &'a Settings, players: &[Player], folder: &'a Folder) -> Result<Self> {
        let (path, config) = (folder.file(CHECKPOINT), saved::config_text(settings)?);
        let was_finished = is_finished(folder.path(), settings);
        let saved = path.exists().then(|| checkpoint::load(&path)).transpose()?;
        check_resumable(settings, saved.as_ref().map(|(state, _)| state), folder)?;
        atomic::write(&folder.file(CONFIG), config.as_bytes())?;

        let mut rng = stream(settings.seed, 0);
        let mut learner = (settings.learner.start)(settings.board, settings.values(), &mut rng)?;
        let state = match saved {
            None => {
                let state =
                    Checkpoint { config, games: 0, log_bytes: 0, rng, metrics: Metrics::default() };
                // Before any result, so that results with no checkpoint are never ours to replace.
                checkpoint::save(&path, &state, &learner.save())?;
                state
            }
            Some((state, learned)) => {
                learner.restore(&learned).map_err(|_| checkpoint::damaged(&path))?;
                Checkpoint { config, ..state }
            }
        };
        let log = (settings.log != Logging::NONE)
            .then(|| LogWriter::at(&folder.file(GAMES), state.log_bytes));
        Ok(Self {
            source: Source::open(settings, players, state.games)?,
            log: log.transpose()?,
            settings,
            folder,
            state,
            learner,
            learning_time: Duration::ZERO,
            last_good: None,
            was_finished,
        })
    }

    fn learn(&mut self, judge: &Judge, stop: &Stop) -> Result<()> {
        let total = self.settings.games;
        let bar = progress::bar(self.folder.path().display().to_string(), total)
            .with_position(self.state.games);
        let mut next_checkpoint = Instant::now() + CHECKPOINT_EVERY;
        let mut stride = 1;
        while self.state.games < total {
            let games = self.state.games;
            if judge.next_due(games) == games {
                self.evaluate(judge)?;
                let share = self.state.metrics.last("optimal_share");
                bar.set_message(
                    share.map_or(String::new(), |share| format!("{:.1}% optimal", 100.0 * share)),
                );
            }
            let took =
                self.play_until(judge.next_due(games + 1).min(games + stride).min(total), stop)?;
            // Look at the clock a few dozen times a second, however fast the learner is.
            stride = if took < Duration::from_millis(20) {
                (2 * stride).min(1 << 18)
            } else {
                stride.div_ceil(2)
            };
            bar.set_position(self.state.games);

            let (now, stopping) = (Instant::now(), stop.is_requested());
            if self.state.games < total && (stopping || now >= next_checkpoint) {
                let model = self.snapshot()?;
                self.checkpoint()?;
                self.publish(self.state.games, model.as_ref())?;
                next_checkpoint =
                    Instant::now() + CHECKPOINT_EVERY.max(CHECKPOINT_SPACING * now.elapsed());
                if stopping {
                    return Ok(());
                }
            }
        }
        self.finish(judge)
    }

    /// Plays at least one game. Returns how long the games took.
    fn play_until(&mut self, target: u64, stop: &Stop) -> Result<Duration> {
        let (started, mut game) = (Instant::now(), Game::new(self.settings.board));
        loop {
            let played = self.source.teach(
                self.learner.as_mut(),
                self.state.games,
                &mut game,
                &Stop::new(),
                &mut self.state.rng,
            )?;
            self.state.games += 1;
            if let (Some(log), Some(names), Some(outcome)) = (&mut self.log, played, game.outcome())
                && self.settings.log.includes(self.state.games)
            {
                log.write(self.state.games, names, game.moves(), outcome)?;
            }
            if self.state.games == target || stop.is_requested() {
                self.learning_time += started.elapsed();
                return Ok(started.elapsed());
            }
        }
    }

    fn finish(&mut self, judge: &Judge) -> Result<()> {
        // A learner that has diverged must not replace the last good checkpoint.
        self.snapshot()?;
        // The checkpoint leaves out the last evaluation, so that an extended run
        // equals a longer one.
        self.checkpoint()?;
        let model = self.evaluate(judge)?;
        if self.settings.plots {
            for (name, figure) in run_plots::figures(
                &self.state.metrics,
                model.as_ref(),
                self.settings.board,
                self.settings.learner,
            ) {
                figure.save(&self.folder.file(name), self.settings.svg)?;
            }
        }
        self.publish(self.state.games, model.as_ref())
    }

    /// The model as it stands. Fails if the learner has diverged.
    fn snapshot(&mut self) -> Result<Arc<dyn Learned>> {
        let model = self.learner.model()?;
        // A model with all its games marks the run as finished, so only `finish` may
        // write that one.
        if self.state.games < self.settings.games {
            self.last_good = Some((self.state.games, Arc::clone(&model)));
        }
        Ok(model)
    }

    fn evaluate(&mut self, judge: &Judge) -> Result<Arc<dyn Learned>> {
        let (model, figures) = (self.snapshot()?, self.learner.figures());
        let mut row = vec![("games".to_owned(), Some(self.state.games as f64))];
        row.extend(judge.measure(Arc::clone(&model), self.state.games == self.settings.games)?);
        row.push(("loss".to_owned(), figures.loss.map(f64::from)));
        row.push(("positions_seen".to_owned(), figures.positions_seen.map(|count| count as f64)));
        self.state.metrics.push(row);
        Ok(model)
    }

    fn checkpoint(&mut self) -> Result<()> {
        self.state.log_bytes = self.log.as_mut().map_or(Ok(0), LogWriter::sync)?;
        checkpoint::save(&self.folder.file(CHECKPOINT), &self.state, &self.learner.save())
    }

    /// Writes the files that people read.
    fn publish(&self, games: u64, model: &dyn Learned) -> Result<()> {
        self.state.metrics.save(&self.folder.file(METRICS))?;
        if self.was_finished {
            return Ok(());
        }
        let header = Header::new(
            self.settings.board,
            self.settings.learner,
            self.settings.for_model(),
            games,
        );
        model::save(&self.folder.file(MODEL), &header, model)
    }
}

fn check_resumable(settings: &Settings, state: Option<&Checkpoint>, folder: &Folder) -> Result<()> {
    let problem = match state {
        None => [GAMES, METRICS, MODEL]
            .iter()
            .any(|name| folder.file(name).exists())
            .then(|| format!("it has results but no {CHECKPOINT}")),
        Some(state) if settings.games < state.games => {
            Some(format!("it has played {} games already", state.games))
        }
        Some(state) => {
            let began_with = Document { name: CHECKPOINT.to_owned(), text: state.config.clone() };
            saved::change_since(&began_with, settings, true)?
        }
    };
    let fix = "put that right, or train into a new folder";
    problem.map_or(Ok(()), |problem| {
        Err(usage!("cannot resume {}: {problem}; {fix}", folder.path().display()))
    })
}
