//! The loop of every run: play some games, and evaluate when it is due.

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use web_time::Instant;

use super::settings::{MOST_EVALUATIONS, RunSettings};
use super::setup::Setup;
use super::source::Source;
use super::trainable::Trainable;
use crate::error::{Error, Result};
use crate::game::{Game, PlayedGame};
use crate::judge::compare::Sampler;
use crate::judge::metrics::{Evaluation, Examinee, MetricsMeter, Occasion, Returns};
use crate::learn::{BuiltInLearner, LearnerStats};
use crate::progress;
use crate::random::Rng;
use crate::stop::Stop;
use crate::wording::{Setting, counted};

/// In a run by the clock, the share of the time that one evaluation may take, and that all before the
/// last may take together.
const ONE_EVALUATION: f64 = 0.1;
const EARLIER_EVALUATIONS: f64 = 0.2;

/// Whoever follows a run, to show it or to keep it in a folder.
pub trait Observer<L: Trainable = Box<dyn BuiltInLearner>> {
    /// If it breaks, the run ends there.
    fn evaluated(&mut self, evaluation: &Evaluation) -> ControlFlow<()>;

    fn played(&mut self, _number: u64, _: PlayedGame<'_>) -> Result<()> {
        Ok(())
    }

    /// Called every few hundredths of a second, and wherever a snapshot is due.
    fn paused(&mut self, _: &mut Run<'_, L>) -> Result<()> {
        Ok(())
    }

    /// Called after the last game, for the model to judge and to hand back.
    fn finished(&mut self, run: &mut Run<'_, L>) -> Result<L::Model> {
        run.model()
    }
}

pub struct Run<'a, L: Trainable = Box<dyn BuiltInLearner>> {
    /// Once a run is out of time or called off, these are the settings that repeat it.
    pub settings: RunSettings,
    pub learner: L,
    pub source: Source,
    pub games: u64,
    pub rng: Rng,
    pub metrics: Vec<Evaluation>,
    pub returns: Returns,
    /// The latest model short of the run's last, with its games.
    pub last_good: Option<(u64, L::Model)>,
    /// Those of the last two rated evaluations. The next is rated against the later one.
    pub rated: Vec<(u64, L::Model)>,
    /// Time spent by this process on playing, learning and logging, but not on judging.
    pub learning_time: Duration,
    /// What the clock had counted before this process began.
    pub earlier_time: Duration,
    started: Instant,
    /// All the time that a run by the clock was given.
    time_limit: Option<Duration>,
    /// The time that each evaluation by this process took.
    judging_times: Vec<Duration>,
    meter: MetricsMeter<'a>,
    stop: &'a Stop,
    /// The games to play before the next pause.
    stride: u64,
    has_told_of_a_full_table: bool,
}

impl<'a, L: Trainable> Run<'a, L> {
    /// `start` makes the untrained learner.
    pub fn new(
        setup: &Setup,
        stop: &'a Stop,
        start: impl FnOnce(&RunSettings, &mut Rng) -> Result<L>,
    ) -> Result<Self> {
        let Setup { settings, players } = setup;
        let RunSettings { board, seed, .. } = *settings;
        let sampler = Sampler::new(board, settings.judging.most_games(board), seed, stop);
        let mut rng = Rng::new(seed);
        Ok(Self {
            settings: settings.clone(),
            learner: start(settings, &mut rng)?,
            started: Instant::now(),
            time_limit: settings.minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes)),
            meter: MetricsMeter::new(players, sampler, settings.judging_plan())?,
            source: Source::open(setup)?,
            games: 0,
            rng,
            metrics: Vec::new(),
            returns: Returns::new(settings.opponents.len()),
            last_good: None,
            rated: Vec::new(),
            learning_time: Duration::ZERO,
            earlier_time: Duration::ZERO,
            judging_times: Vec::new(),
            stop,
            stride: 1,
            has_told_of_a_full_table: false,
        })
    }

    /// Trains to the end, and returns the last model to be evaluated.
    pub fn train(&mut self, observer: &mut impl Observer<L>) -> Result<L::Model> {
        loop {
            if let Some(model) = self.advance(observer, u64::MAX)? {
                return Ok(model);
            }
        }
    }

    /// Makes any evaluation that is due, and plays a while, but at most so many games. Returns the model
    /// once the run is over.
    pub fn advance(
        &mut self,
        observer: &mut impl Observer<L>,
        most_games: u64,
    ) -> Result<Option<L::Model>> {
        let mut is_called_off = false;
        if !self.has_played_all() && self.next_due(self.games) == self.games {
            let model = self.model()?;
            is_called_off = observer.evaluated(self.evaluate(&model)?).is_break();
        }
        if is_called_off {
            self.settings = self.settings.ended_at(self.games);
        } else if !self.has_played_all() {
            observer.paused(self)?;
            self.play_a_while(observer, most_games)?;
        }
        if !self.has_played_all() {
            return Ok(None);
        }
        // The run may have ended just after an evaluation, which the last one replaces.
        self.metrics.pop_if(|last| last.games == self.games);
        self.rated.pop_if(|(games, _)| *games == self.games);
        let model = observer.finished(self)?;
        let last = self.evaluate(&model)?;
        if !is_called_off {
            let _ = observer.evaluated(last);
        }
        Ok(Some(model))
    }

    pub fn has_played_all(&self) -> bool {
        self.games == self.settings.games
    }

    /// The time used, if the run goes by the clock.
    pub fn seconds(&self) -> Option<f64> {
        self.settings.minutes.map(|_| (self.earlier_time + self.started.elapsed()).as_secs_f64())
    }

    /// The model as it stands.
    pub fn model(&mut self) -> Result<L::Model> {
        // The end of a run by the clock changes the settings, which a model holds.
        if let Some((_, model)) =
            self.last_good.as_ref().filter(|last| last.0 == self.games && !self.has_played_all())
        {
            return Ok(model.clone());
        }
        let model = self.learner.model(&self.settings, self.games)?;
        // A model with all its games marks a run's folder as finished, so it is no fallback.
        if !self.has_played_all() {
            self.last_good = Some((self.games, model.clone()));
        }
        Ok(model)
    }

    /// What an evaluation would find now, between two that are due. It leaves no trace in the run.
    pub fn examine(&self, model: &L::Model) -> Result<Evaluation> {
        let new_games = self.games - self.metrics.last().map_or(0, |last| last.games);
        let occasion = Occasion { games: self.games, new_games, is_last: false };
        Ok(Evaluation {
            games: self.games,
            ..self.meter.evaluate(&L::examinee(model), None, occasion)?
        })
    }

    fn evaluate(&mut self, model: &L::Model) -> Result<&Evaluation> {
        let LearnerStats { loss, updates, positions_seen, is_full, draw_reward } =
            self.learner.learner_stats();
        let games = self.games;
        let is_last = self.has_played_all();
        if is_last && games == 0 && self.time_limit.is_some() {
            let [minutes, simulations] = ["minutes", "simulations"].map(Setting);
            progress::note(format!(
                "warning: the time ran out before a round of games had ended; raise {minutes} or lower {simulations}"
            ));
        } else if is_last && games > 0 && updates == Some(0) && self.settings.init.is_none() {
            let games = counted(games, "game");
            let fix = "raise the number of games or of updates";
            progress::note(format!(
                "warning: the model is untrained: {games} earned no update; {fix}"
            ));
        }
        if is_full && !std::mem::replace(&mut self.has_told_of_a_full_table, true) {
            progress::note(format!(
                "warning: the table is full with {}, and takes no new one; {} gives it more room",
                counted(positions_seen.unwrap_or(0), "position"),
                Setting("memory")
            ));
        }
        if let Some(all) = self.time_limit {
            let left =
                all.mul_f64(EARLIER_EVALUATIONS).saturating_sub(self.judging_times.iter().sum());
            self.meter.allow(if is_last {
                all.mul_f64(ONE_EVALUATION)
            } else {
                all.mul_f64(ONE_EVALUATION).min(left / 2)
            });
        }
        let started = Instant::now();
        let earlier = self.rated.last().map(|(_, model)| L::examinee(model));
        let its_rating = self.metrics.iter().rev().find_map(|past| past.rating);
        let earlier = earlier.as_ref().map(Examinee::at_its_best).zip(its_rating);
        let new_games = games - self.metrics.last().map_or(0, |last| last.games);
        let occasion = Occasion { games, new_games, is_last };
        let evaluation = Evaluation {
            rewards: self
                .returns
                .rewards(&self.settings.opponent_names().collect_vec(), draw_reward),
            loss: loss.map(f64::from),
            games,
            updates,
            positions_seen,
            ..self.meter.evaluate(&L::examinee(model), earlier, occasion)?
        };
        self.judging_times.push(started.elapsed());
        self.rated.drain(..self.rated.len().saturating_sub(1));
        self.rated.extend(evaluation.rating.map(|_| (games, model.clone())));
        Ok(self.metrics.push_mut(evaluation))
    }

    /// Plays for a few hundredths of a second, or to the next evaluation or snapshot. A game that is
    /// stopped leaves no trace.
    fn play_a_while(&mut self, observer: &mut impl Observer<L>, most_games: u64) -> Result<()> {
        let started = Instant::now();
        let mut game = Game::new(self.settings.board);
        let until = self.next_due(self.games + 1).min(self.games + self.stride.min(most_games));
        let until = until.min(self.settings.snapshots.next_due(self.games + 1));
        let in_time = self.stop.or_after(self.time_to_learn());
        let evaluated_at = self.metrics.last().map(|last| last.games);
        while self.games < until.min(self.settings.games) {
            self.stop.check()?;
            let before = self.rng.clone();
            let learner = self.learner.learner();
            let taught = self.source.teach(learner, self.games, &mut game, &in_time, &mut self.rng);
            let seating = match taught.inspect_err(|_| self.rng = before) {
                Err(Error::Stopped) if !self.stop.is_requested() => break,
                taught => taught?,
            };
            // Not before now, so that a run stopped in this game can make that evaluation again.
            if evaluated_at == Some(self.games) {
                self.returns = Returns::new(self.settings.opponents.len());
            }
            self.games += 1;
            if let Some((seating, outcome)) = seating.zip(game.outcome()) {
                self.returns.add(seating.opponent, seating.role, outcome);
                observer.played(
                    self.games,
                    PlayedGame { names: seating.names, game: &game, outcome },
                )?;
            }
        }
        self.learning_time += started.elapsed();
        let is_brief = started.elapsed() < Duration::from_millis(20);
        self.stride =
            if is_brief { (2 * self.stride).min(1 << 18) } else { self.stride.div_ceil(2) };
        let is_late =
            self.time_to_learn().is_zero() || self.metrics.len() as u64 >= MOST_EVALUATIONS;
        if self.settings.minutes.is_some() && (is_late || self.has_played_all()) {
            self.settings = self.settings.ended_at(self.games);
        }
        Ok(())
    }

    /// What is left, less what the last evaluation is likely to take.
    fn time_to_learn(&self) -> Duration {
        let Some(all) = self.time_limit else { return Duration::MAX };
        let longest = self.judging_times.iter().copied().max().unwrap_or_default();
        let reserve = longest.min(all.mul_f64(ONE_EVALUATION));
        all.saturating_sub(reserve + self.earlier_time + self.started.elapsed())
    }

    /// The first evaluation at or after this number of games.
    fn next_due(&self, games: u64) -> u64 {
        if games == 0 || self.settings.judging.eval_every > 0 {
            return games.next_multiple_of(self.settings.judging.eval_every.max(1));
        }
        let steps: &[u64] = match self.meter.is_quick() {
            true => &[10, 12, 16, 20, 25, 32, 40, 50, 63, 80],
            false => &[200, 500, 1000],
        };
        let schedule =
            (0..15).flat_map(|power| steps.iter().map(move |step| step * 10u64.pow(power)));
        schedule.filter(|&due| due >= games).min().unwrap_or(u64::MAX)
    }
}
