//! A run that goes on only while the page asks it to.

use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use serde_json::{Value, json};
use web_time::Instant;

use super::form::{self, Typed};
use crate::error::Result;
use crate::game::{BySeat, Game, Mark, PlayedGame};
use crate::judge::metrics::{Evaluation, MetricsTable, curve};
use crate::learn::{Role, WorkedUpdates};
use crate::model::Model;
use crate::random::Rng;
use crate::report::run_summary;
use crate::report::text::row;
use crate::report::view;
use crate::stop::Stop;
use crate::train::{LEARNER, Observer, Run, Setup, command, start_learner};
use crate::wording::{count, counted};

/// How long it trains for one request, and so how often the curve grows.
const SLICE: Duration = Duration::from_millis(40);

pub struct LabRun {
    run: Run<'static>,
    /// The model at the last evaluation or pause, if the page lacks it.
    pub unsent: Option<Model>,
    /// What the last evaluation found.
    verdict: Vec<String>,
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
        Ok(Self { run, unsent: None, verdict: Vec::new(), is_finished: false })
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
        self.unsent = Some(self.run.model()?);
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
            let soundness = run_summary::soundness(&model, last)?;
            self.verdict = row![
                ..soundness,
                ..run_summary::arrival(&self.run.metrics),
                ..run_summary::notes(last)
            ];
            self.unsent = Some(model);
        }
        Ok(())
    }

    pub fn progress(&self) -> Result<Value> {
        let Run { settings, metrics, games, learning_time, .. } = &self.run;
        let (title, points) = learning_curve(metrics);

        let files = self.unsent.as_ref().map(|model| {
            json!({
                "games": model.games(),
                "metrics": metrics_file(metrics),
                "command": settings.board.is_built_in().then(|| command::repeating(settings)),
            })
        });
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
            "judged": metrics.last().map(|last| last.games),
            "verdict": self.verdict,
            "scores": metrics.last().map(run_summary::scores),
            "files": files,
        }))
    }
}

/// The best measure that the board allows, under its title.
fn learning_curve(metrics: &[Evaluation]) -> (String, Vec<(f64, f64)>) {
    let Some(last) = metrics.last() else { return (String::new(), Vec::new()) };
    let manner = run_summary::manner(last).map_or(String::new(), |manner| format!(", {manner}"));
    if metrics.iter().any(|evaluation| evaluation.optimal_share.is_some()) {
        let title = match last.unknown_share {
            None => "Positions in which it plays optimally",
            Some(_) => "Sampled positions in which it is proven optimal",
        };
        return (format!("{title}{manner}"), curve(metrics, |now| now.optimal_share));
    }
    let wins = |rival| {
        let both_seats = |now: &Evaluation| {
            Some((now.against(rival, Mark::X)?.wins + now.against(rival, Mark::O)?.wins) / 2.0)
        };
        (format!("Sampled games that it wins against {rival}{manner}"), curve(metrics, both_seats))
    };
    // A costly rival is not met at every evaluation.
    let curves = metrics.iter().flat_map(Evaluation::rivals).unique().map(wins);
    curves.max_by_key(|(_, points)| points.len()).unwrap_or_default()
}

fn worked(game: &Game, WorkedUpdates { rule, key, lines }: WorkedUpdates) -> Value {
    let movers = game.movers().collect_vec();
    let line = |(ply, sum): (usize, String)| {
        let cell = game.position().board().cell_name(game.moves()[ply]);
        [format!("Move {}, {} at {cell}", ply + 1, movers[ply]), sum]
    };
    json!({ "rule": rule, "key": key, "lines": lines.into_iter().map(line).collect_vec() })
}

fn metrics_file(metrics: &[Evaluation]) -> Option<String> {
    let table = MetricsTable::of(metrics);
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [table.columns.clone()].into_iter().chain(table.rows_as_text()) {
        writer.write_record(row).ok()?;
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}
