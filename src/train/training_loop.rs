//! The loop of every run: play some games, and evaluate when it is due.

use std::time::Duration;

use itertools::Itertools;
use web_time::Instant;

use super::settings::{MOST_EVALUATIONS, RunSettings};
use super::source::Source;
use crate::error::{Result, usage};
use crate::formats::logs::write::LogWriter;
use crate::game::Game;
use crate::judge::compare::Sampler;
use crate::judge::metrics::{Evaluation, MetricsMeter, Returns};
use crate::learn::{LearnerStats, Resumable, Trainee};
use crate::model::Model;
use crate::model::safetensors::Header;
use crate::player::{Player, Policy};
use crate::random::Rng;
use crate::search::Stop;
use crate::wording::counted;
use crate::{progress, spec};

pub struct Run<'a> {
    /// Once a run by the clock is out of time, these are the settings that repeat it.
    pub settings: RunSettings,
    pub games: u64,
    pub rng: Rng,
    pub metrics: Vec<Evaluation>,
    pub returns: Returns,
    /// Time spent by this process on playing, learning and logging, but not on judging.
    pub learning_time: Duration,
    /// The learner at the last evaluation, if the run is rated.
    pub rated: Option<Player>,
    /// What the clock had counted before this process began, and when that was.
    pub clock: (Duration, Instant),
    meter: MetricsMeter<'a>,
    source: Source,
    stop: &'a Stop,
    /// The games to play before handing control back.
    stride: u64,
}

impl<'a> Run<'a> {
    /// A run after `games` games. `players` are its opponents and rivals.
    pub fn new(
        settings: &RunSettings,
        players: &[Player],
        stop: &'a Stop,
        (games, rng): (u64, Rng),
    ) -> Result<Self> {
        let RunSettings { board, eval_games, seed, .. } = *settings;
        Ok(Self {
            settings: settings.clone(),
            rated: None,
            clock: (Duration::ZERO, Instant::now()),
            games,
            rng,
            metrics: Vec::new(),
            returns: Returns::new(settings.opponents.len()),
            learning_time: Duration::ZERO,
            meter: MetricsMeter::new(players, Sampler::new(board, eval_games, seed, stop))?,
            source: Source::open(settings, players, games)?,
            stop,
            stride: 1,
        })
    }

    pub fn has_played_all(&self) -> bool {
        self.games == self.settings.games
    }

    /// The time used, if the run goes by the clock.
    pub fn seconds(&self) -> Option<f64> {
        self.settings.minutes.map(|_| (self.clock.0 + self.clock.1.elapsed()).as_secs_f64())
    }

    pub fn is_evaluation_due(&self) -> bool {
        self.has_played_all() || self.next_due(self.games) == self.games
    }

    /// Judges `policy`, which plays any sampled games as `player`, and records the result.
    pub fn evaluate(
        &mut self,
        policy: &dyn Policy,
        player: &Player,
        stats: LearnerStats,
    ) -> Result<&Evaluation> {
        if self.has_played_all()
            && self.games > 0
            && stats.updates == Some(0)
            && self.settings.init.is_none()
        {
            let games = counted(self.games, "game");
            progress::note(format!(
                "warning: the model is untrained: {games} earned no update; raise the number of games or of updates"
            ));
        }
        let earlier = self.rated.as_ref().zip(self.metrics.last().and_then(|last| last.rating));
        let evaluation = Evaluation {
            rating: self.meter.rate(player, earlier, self.games)?,
            updates: stats.updates,
            rewards: self
                .returns
                .rewards(&self.settings.opponent_names().collect_vec(), stats.draw_reward),
            games: self.games,
            loss: stats.loss.map(f64::from),
            positions_seen: stats.positions_seen,
            ..self.meter.evaluate(policy, player, self.has_played_all())?
        };
        self.rated = evaluation.rating.map(|_| player.clone());
        Ok(self.metrics.push_mut(evaluation))
    }

    /// Plays for a few hundredths of a second, or to the next evaluation or snapshot, and adds to `log`.
    /// A game that is stopped leaves no trace.
    pub fn play_a_while(
        &mut self,
        trainee: &mut dyn Trainee,
        mut log: Option<&mut LogWriter>,
    ) -> Result<()> {
        let (started, mut game) = (Instant::now(), Game::new(self.settings.board));
        let until = self.next_due(self.games + 1).min(self.games + self.stride);
        let until = until.min(self.settings.snapshots.next_due(self.games + 1));
        let evaluated_at = self.metrics.last().map(|last| last.games);
        while self.games < until.min(self.settings.games) {
            self.stop.check()?;
            let before = self.rng.clone();
            let taught =
                self.source.teach(trainee, self.games, &mut game, self.stop, &mut self.rng);
            let seating = taught.inspect_err(|_| self.rng = before)?;
            // Not before now, so that a run stopped in this game can make that evaluation again.
            if evaluated_at == Some(self.games) {
                self.returns = Returns::new(self.settings.opponents.len());
            }
            self.games += 1;
            let Some((seating, outcome)) = seating.zip(game.outcome()) else { continue };
            self.returns.add(seating.opponent, seating.role, outcome);
            if let Some(log) = log.as_mut().filter(|_| self.settings.log.includes(self.games)) {
                log.write(self.games, seating.names, game.moves(), outcome)?;
            }
        }
        self.learning_time += started.elapsed();
        let is_brief = started.elapsed() < Duration::from_millis(20);
        self.stride =
            if is_brief { (2 * self.stride).min(1 << 18) } else { self.stride.div_ceil(2) };
        let is_late = |(minutes, seconds): (f64, f64)| {
            seconds >= 60.0 * minutes || self.metrics.len() as u64 >= MOST_EVALUATIONS
        };
        if self
            .settings
            .minutes
            .zip(self.seconds())
            .is_some_and(|timed| self.has_played_all() || is_late(timed))
        {
            self.settings = self.settings.ended_at(self.games);
        }
        Ok(())
    }

    /// The first evaluation at or after this number of games.
    fn next_due(&self, games: u64) -> u64 {
        if games == 0 || self.settings.eval_every > 0 {
            return games.next_multiple_of(self.settings.eval_every.max(1));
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

/// The run's built-in learner before its first game.
pub fn start_learner(settings: &RunSettings, rng: &mut Rng) -> Result<Box<dyn Resumable>> {
    let mut learner = (settings.learner.start)(settings.board, settings.values(), rng)?;
    if let Some(name) = &settings.init {
        let tensors = spec::load_model(name, Some(settings.board))?.learned.tensors();
        learner.start_from(tensors).map_err(|why| usage!("cannot start from `{name}`: {why}"))?;
    }
    Ok(learner)
}

/// A built-in learner's model as it stands after `games`. Fails if the learner has diverged.
pub fn model_of(learner: &dyn Resumable, settings: &RunSettings, games: u64) -> Result<Model> {
    let header = Header::new(settings.board, settings.learner, settings.for_model(), games);
    Ok(Model { header, learned: learner.model()? })
}
