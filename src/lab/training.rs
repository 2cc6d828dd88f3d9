//! A run that goes on only while the page asks it to.

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};
use web_time::Instant;

use super::form::{self, Typed};
use crate::error::Result;
use crate::game::{BySeat, Game, Mark, PlayedGame};
use crate::judge::metrics::{Evaluation, MetricsTable};
use crate::learn::{Role, WorkedUpdates};
use crate::model::Model;
use crate::random::Rng;
use crate::report::text::row;
use crate::report::view;
use crate::report::{glossary, learning_curve, run_summary};
use crate::stop::Stop;
use crate::train::{LEARNER, Observer, Run, Setup, command, start_learner};
use crate::wording::{count, counted};

/// How long it trains for one request, and so how often the curve grows.
const SLICE: Duration = Duration::from_millis(40);

pub struct LabRun {
    run: Run<'static>,
    /// The model at the last evaluation or pause, with what was found in it, if the page lacks it.
    pub unsent: Option<(Model, Evaluation)>,
    is_finished: bool,
}

/// Keeps the last game, if it is to be shown.
#[derive(Default)]
struct Spectator {
    is_watching: bool,
    seen: Option<(Game, BySeat<String>)>,
}

impl Observer for Spectator {
    fn evaluated(&mut self, _: &Evaluation) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn played(&mut self, _: u64, played: PlayedGame<'_>) -> Result<()> {
        if self.is_watching {
            self.seen = Some((played.game.clone(), BySeat(played.names.0.map(str::to_owned))));
        }
        Ok(())
    }
}

impl LabRun {
    pub fn start(typed: &Typed) -> Result<Self> {
        let run =
            Run::new(&Setup::start(form::settings(typed)?, &[])?, Stop::never(), start_learner)?;
        Ok(Self { run, unsent: None, is_finished: false })
    }

    pub fn train(&mut self) -> Result<Value> {
        let started = Instant::now();
        while !self.is_finished && started.elapsed() < SLICE {
            self.advance(&mut Spectator::default(), u64::MAX)?;
        }
        self.progress()
    }

    /// Hands over the model as it stands.
    pub fn pause(&mut self) -> Result<Value> {
        if !self.is_finished {
            let model = self.run.model()?;
            let evaluation = self.run.examine(&model)?;
            self.unsent = Some((model, evaluation));
        }
        self.progress()
    }

    /// Plays one game, and shows what was learned from it.
    pub fn step(&mut self) -> Result<Value> {
        let before = self.run.learner.save();
        let mut spectator = Spectator { is_watching: true, seen: None };
        self.advance(&mut spectator, 1)?;
        let mut progress = self.pause()?;
        let Some((game, names)) = spectator.seen else { return Ok(progress) };
        let role = Mark::BOTH
            .into_iter()
            .filter(|&seat| names[seat] == LEARNER)
            .exactly_one()
            .map_or(Role::SelfPlay, Role::Seat);
        // A twin of the learner as it was goes through the game again.
        let mut twin = start_learner(&self.run.settings, &mut Rng::new(0))?;
        let working = twin.restore(&before).ok().and_then(|()| twin.work_through(&game, role));
        let [x, o] = names.0;
        let number = count(self.run.games);
        progress["step"] = json!({
            "title": format!("Game {number}: {x} (X) against {o} (O)"),
            "shape": view::shape(self.run.settings.board),
            "position": view::position(game.position()),
            "moves": game.moves().iter().map(|cell| cell.index()).collect_vec(),
            "working": working.map(|working| worked(&game, working)),
            "updates": self.run.learner.stats().updates.map(|steps| counted(steps, "gradient step")),
        });
        Ok(progress)
    }

    fn advance(&mut self, spectator: &mut Spectator, most_games: u64) -> Result<()> {
        let evaluations = self.run.metrics.len();
        let finished = self.run.advance(spectator, most_games)?;
        self.is_finished = finished.is_some();
        if let Some(last) = self.run.metrics.get(evaluations..).and_then(<[_]>::last)
            && let Some(model) = finished.or_else(|| Some(self.run.last_good.clone()?.1))
        {
            self.unsent = Some((model, last.clone()));
        }
        Ok(())
    }

    pub fn progress(&self) -> Result<Value> {
        let Run { settings, metrics, games, learning_time, .. } = &self.run;
        let (title, points) = learning_curve::of(metrics);
        let outcome =
            self.unsent.as_ref().map(|(model, found)| self.outcome(model, found)).transpose()?;
        Ok(json!({
            "board": settings.board,
            "rules": settings.board.fingerprint(),
            "learner": settings.learner.name,
            "games": games,
            "total": settings.games,
            "seconds": learning_time.as_secs_f64(),
            "finished": self.is_finished,
            "title": title,
            "points": points,
            "milestones": view::standards_held(metrics),
            "outcome": outcome,
        }))
    }

    /// All that belongs to one model. The worker adds its file.
    fn outcome(&self, model: &Model, found: &Evaluation) -> Result<Value> {
        let Run { settings, metrics, .. } = &self.run;
        let is_of_the_curve = metrics.last().is_some_and(|last| last.games == found.games);
        let verdict = row![
            ..run_summary::soundness(model, found)?,
            ..run_summary::arrival(metrics).filter(|_| is_of_the_curve),
            ..run_summary::notes(found)
        ];
        Ok(json!({
            "games": model.games(),
            "terms": glossary::notes(&verdict.join(" ")),
            "verdict": verdict,
            "scores": run_summary::scores(found),
            "metrics": metrics_file(metrics),
            "command": settings.board.is_built_in().then(|| command::repeating(settings)),
        }))
    }
}

fn worked(game: &Game, WorkedUpdates { rule, key, lines }: WorkedUpdates) -> Value {
    let movers = game.movers().collect_vec();
    let line = |(ply, sum): (usize, String)| {
        let cell = game.position().board().cell_name(game.moves()[ply]);
        [format!("Move {}, {} at {cell}", ply + 1, movers[ply]), sum]
    };
    let is_rounded = lines.iter().any(|(_, sum)| sum.contains('.'));
    let rounding =
        is_rounded.then_some("The figures are rounded, so a sum may be off in its last digit.");
    json!({ "rule": rule, "key": key, "rounding": rounding, "lines": lines.into_iter().map(line).collect_vec() })
}

fn metrics_file(metrics: &[Evaluation]) -> Option<String> {
    let table = MetricsTable::of(metrics);
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [table.columns.clone()].into_iter().chain(table.rows_as_text()) {
        writer.write_record(row).ok()?;
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}
