//! Training that is set up in code.

use std::ops::ControlFlow;

use itertools::Itertools;
use serde::Serialize;

use super::settings::{Origin, RunSettings};
use super::setup::{self, Setup};
use super::trainable::{Trainable, start_learner};
use super::training_loop::{Observer, Run};
use crate::error::{Result, usage};
use crate::judge::metrics::{Evaluation, MetricsTable};
use crate::learn::Learner;
use crate::model::Model;
use crate::player::{Player, Policy};
use crate::random::Rng;
use crate::settings::{Entry, SettingType};
use crate::spec::is_self;
use crate::stop::Stop;

/// A training run that is set up in code. It writes no files, unless it is [given a folder](Self::run_in).
///
/// ```
/// use std::ops::ControlFlow;
///
/// let trained = noughts::Training::new()
///     .set("learner", "qtable")
///     .set("opponents", ["self"])
///     .watch(|now| if now.is_flawless() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
///     .run()?;
/// assert!(trained.model.games() <= 400);
/// # Ok::<(), noughts::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Training<'a> {
    entries: Vec<Result<Entry>>,
    opponents: Vec<Player>,
    known: Vec<Player>,
    pub(crate) watcher: Option<Watcher<'a>>,
    pub(crate) stop: Option<&'a Stop>,
}

pub type Watcher<'a> = Box<dyn FnMut(&Evaluation) -> ControlFlow<()> + 'a>;

/// What a [`Training`] run made.
#[non_exhaustive]
pub struct Trained {
    /// The learner as the run left it.
    pub model: Model,
    /// Every evaluation, from that of the untrained learner to that of the model.
    pub metrics: Vec<Evaluation>,
}

impl Trained {
    /// The rows of `metrics.csv`: each figure under its column's name, or `None` if not measured.
    pub fn rows(&self) -> Vec<Vec<(String, Option<f64>)>> {
        let MetricsTable { columns, rows } = MetricsTable::of(&self.metrics);
        rows.into_iter().map(|row| columns.iter().cloned().zip(row).collect()).collect()
    }
}

impl<'a> Training<'a> {
    /// A run with the defaults of `noughts train`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives any key of a `config.toml` a value. A wrong one is refused when the run starts.
    pub fn set(mut self, key: &str, value: impl Serialize) -> Self {
        let value =
            toml::Value::try_from(value).map_err(|why| usage!("`{key}` cannot be set: {why}"));
        self.entries.push(value.map(|value| entry(key, value)));
        self
    }

    /// Adds an opponent. Those added take the place of the default ones, and join any that the
    /// `opponents` setting names, such as `self`.
    pub fn against(mut self, opponent: Player) -> Self {
        self.opponents.push(opponent);
        self
    }

    /// Lets the settings `opponents` and `rivals` name this player.
    pub fn knowing(mut self, player: Player) -> Self {
        self.known.push(player);
        self
    }

    /// Makes the run give up when `stop` is requested.
    pub fn until(mut self, stop: &'a Stop) -> Self {
        self.stop = Some(stop);
        self
    }

    /// Shows each evaluation to `watcher` as it is made. If it breaks, the run ends there.
    pub fn watch(mut self, watcher: impl FnMut(&Evaluation) -> ControlFlow<()> + 'a) -> Self {
        self.watcher = Some(Box::new(watcher));
        self
    }

    /// Trains the built-in learner that the settings name.
    pub fn run(mut self) -> Result<Trained> {
        let (model, metrics) = self.run_in_memory(start_learner)?;
        Ok(Trained { model, metrics })
    }

    /// Trains your own learner, and returns its evaluations. They judge a clone of it as a
    /// [`Policy`], which should be its best play, without exploration.
    pub fn run_learner<L>(mut self, learner: &mut L) -> Result<Vec<Evaluation>>
    where
        L: Learner + Policy + Clone + 'static,
    {
        let is_foreign = |key: &str| {
            ["learner", "init"].contains(&key)
                || RunSettings::declarations().iter().all(|own| own.key != key)
        };
        if let Some(entry) = self.entries.iter().flatten().find(|entry| is_foreign(&entry.key)) {
            return Err(usage!("`{}` is no setting of a run with your own learner", entry.key));
        }
        let start = |settings: &RunSettings, _: &mut Rng| {
            learner.check_board(settings.board).map(|()| learner)
        };
        Ok(self.run_in_memory(start)?.1)
    }

    fn run_in_memory<L: Trainable>(
        &mut self,
        start: impl FnOnce(&RunSettings, &mut Rng) -> Result<L>,
    ) -> Result<(L::Model, Vec<Evaluation>)> {
        if self.entries.iter().flatten().any(|entry| entry.key == "snapshots") {
            return Err(usage!("`snapshots` are files, so they need a run folder"));
        }
        let mut run = Run::new(&self.prepare()?, self.stop.unwrap_or(Stop::never()), start)?;
        Ok((run.train(self)?, run.metrics))
    }

    pub(crate) fn prepare(&mut self) -> Result<Setup> {
        let mut entries: Vec<Entry> = self.entries.drain(..).collect::<Result<_>>()?;
        let own: Vec<String> = self.opponents.iter().map(|player| player.name.clone()).collect();
        let given = [&self.opponents[..], &self.known].concat();
        let names = || given.iter().map(|player| &player.name);
        if let Some(name) = names().duplicates().chain(names().filter(|name| is_self(name))).next()
        {
            return Err(usage!("the name `{name}` is taken; give each opponent its own"));
        }
        if !own.is_empty() {
            let named = entries.iter().rfind(|entry| entry.key == "opponents");
            let named: Vec<String> = named.map_or(Ok(Vec::new()), Entry::parse)?;
            entries.push(entry("opponents", [own, named].concat().write()));
        }
        setup::load_game(&entries)?;
        let mut settings = setup::resolve(&entries, &given)?;
        if !given.is_empty() {
            settings.origin = Origin::Program;
        }
        setup::check_typed(&entries, &settings)?;
        Setup::start(settings, &given)
    }
}

impl<L: Trainable> Observer<L> for Training<'_> {
    fn evaluated(&mut self, evaluation: &Evaluation) -> ControlFlow<()> {
        self.watcher.as_mut().map_or(ControlFlow::Continue(()), |watch| watch(evaluation))
    }
}

fn entry(key: &str, value: toml::Value) -> Entry {
    Entry { key: key.to_owned(), value, origin: "the training's settings".to_owned() }
}
