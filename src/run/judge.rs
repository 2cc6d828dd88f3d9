//! Measuring a learner during its run. Nothing measured here ever reaches the learner.

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;

use super::settings::Settings;
use crate::error::Result;
use crate::game::graph::{Graph, Node};
use crate::game::{BySeat, Mark};
use crate::judge::sampling::{self, SampledGames};
use crate::judge::survey::policy_of;
use crate::judge::{self, Chances, Solver};
use crate::learn::Learned;
use crate::player::{Player, Policy, PolicyTable};
use crate::random::stream;
use crate::search::Stop;
use crate::store::metrics::{Row, versus};

/// The random stream of sampled evaluations. Training has stream 0.
const JUDGING_STREAM: u64 = 1;

/// Positions behind an estimate of the optimal share.
const SAMPLED_POSITIONS: usize = 20_000;

pub struct Judge {
    settings: Settings,
    solver: Option<Solver>,
    rivals: Vec<Rival>,
}

struct Rival {
    player: Player,
    /// The rival as a policy, if it is one.
    policy: Option<Arc<dyn Policy>>,
    /// Columns that never change: what `perfect` scores against it, and the ceiling.
    yardsticks: BySeat<Vec<(&'static str, f64)>>,
}

impl Rival {
    fn new(player: &Player, solver: Option<Solver>) -> Result<Self> {
        let mut rival =
            Self { player: player.clone(), policy: None, yardsticks: BySeat::default() };
        let Some(solver) = solver else { return Ok(rival) };
        rival.policy = policy_of(player, solver.graph(), &Stop::new())?;
        if let Some(policy) = rival.policy.as_deref().filter(|_| solver.graph().is_quick()) {
            let table = PolicyTable::of(policy, solver.graph())?;
            for seat in Mark::BOTH {
                let perfect = judge::against(&table, seat.other(), &solver)?.score(seat);
                rival.yardsticks[seat] =
                    vec![("perfect", perfect), ("ceiling", judge::ceiling(&solver, &table, seat))];
            }
            rival.policy = Some(Arc::new(table));
        }
        Ok(rival)
    }

    /// The columns for a result against this rival. Only a sampled score has an `interval`.
    fn columns(&self, seat: Mark, chances: Chances, interval: Option<[f64; 2]>) -> Row {
        let mut figures = vec![
            ("score", chances.score(seat)),
            ("wins", chances.wins(seat)),
            ("draws", chances.draws),
            ("losses", chances.wins(seat.other())),
        ];
        figures.extend(interval.into_iter().flat_map(|[low, high]| [("low", low), ("high", high)]));
        figures.extend(&self.yardsticks[seat]);
        figures
            .iter()
            .map(|&(figure, value)| (versus(figure, &self.player.name, seat), Some(value)))
            .collect()
    }
}

impl Judge {
    pub fn new(settings: &Settings, rivals: &[Player]) -> Result<Self> {
        let solver = Solver::if_possible(settings.board);
        let rivals =
            rivals.iter().map(|player| Rival::new(player, solver)).collect::<Result<_>>()?;
        Ok(Self { settings: settings.clone(), solver, rivals })
    }

    /// The first evaluation at or after this number of games.
    pub fn next_due(&self, games: u64) -> u64 {
        if games == 0 || self.settings.eval_every > 0 {
            return games.next_multiple_of(self.settings.eval_every.max(1));
        }
        let is_cheap = self.solver.is_some_and(|solver| solver.graph().is_quick())
            && self.rivals.iter().all(|rival| rival.policy.is_some());
        let steps: &[u64] =
            if is_cheap { &[10, 12, 16, 20, 25, 32, 40, 50, 63, 80] } else { &[200, 500, 1000] };
        let schedule =
            (0..15).flat_map(|power| steps.iter().map(move |step| step * 10u64.pow(power)));
        schedule.filter(|&due| due >= games).min().unwrap_or(u64::MAX)
    }

    /// Measures a model. Where an exact answer takes seconds, only the run's last one gets it.
    pub fn measure(&self, model: Arc<dyn Learned>, is_last: bool) -> Result<Row> {
        let exact_by = self.solver.filter(|solver| is_last || solver.graph().is_quick());
        let table =
            exact_by.map(|solver| PolicyTable::of(model.as_ref(), solver.graph())).transpose()?;
        let mut row = match exact_by.zip(table.as_ref()) {
            Some((solver, table)) => soundness(&solver, table),
            None => soundness_row(
                self.solver.map(|solver| self.sampled_share(&solver, model.as_ref())),
                [None; 2],
                None,
            ),
        };
        let player = as_measured(model, &self.settings);
        let meetings: Vec<_> =
            self.rivals.iter().flat_map(|rival| Mark::BOTH.map(|seat| (rival, seat))).collect();
        let exact = |&(rival, seat): &(&Rival, Mark)| {
            let both = table.as_ref().zip(rival.policy.as_deref());
            both.map(|(ours, theirs)| judge::against(ours, seat, theirs)).transpose()
        };
        let exact: Vec<_> = meetings.par_iter().map(exact).collect::<Result<_>>()?;
        for ((rival, seat), exact) in meetings.into_iter().zip(exact) {
            let (chances, interval) = match exact {
                Some(chances) => (chances, None),
                None => {
                    let sample = self.sample(BySeat::with(seat, &player, &rival.player))?;
                    (sample.shares, Some(sample.score_interval(seat)))
                }
            };
            row.extend(rival.columns(seat, chances, interval));
        }
        Ok(row)
    }

    fn sample(&self, players: BySeat<&Player>) -> Result<SampledGames> {
        let seed = stream(self.settings.seed, JUDGING_STREAM).random();
        sampling::sample(
            players,
            self.settings.board,
            (self.settings.eval_games, seed),
            &Stop::new(),
            |_, _| Ok(()),
        )
    }

    fn sampled_share(&self, solver: &Solver, policy: &dyn Policy) -> f64 {
        let (graph, mut rng) = (solver.graph(), stream(self.settings.seed, JUDGING_STREAM));
        let nodes = std::iter::repeat_with(|| {
            Node::from_index(rng.random_range(0..graph.len() as u32) as usize)
        });
        let sample = nodes.filter(|&node| graph.outcome(node).is_none()).take(SAMPLED_POSITIONS);
        let is_optimal = |&node: &Node| {
            (policy.moves(&graph.position(node)).cells() - solver.optimal_cells(node)).is_empty()
        };
        sample.filter(is_optimal).count() as f64 / SAMPLED_POSITIONS as f64
    }
}

/// Where no solver can check its raw policy, a model is measured as it will be used: searching.
pub fn as_measured(model: Arc<dyn Learned>, settings: &Settings) -> Player {
    match Arc::clone(&model).engine().filter(|_| !Graph::fits(settings.board)) {
        Some((engine, budget)) => Player::engine("learner", engine, budget, Some(settings.board)),
        None => Player::shared("learner", model),
    }
}

/// The exact figures that need no opponent.
fn soundness(solver: &Solver, policy: &PolicyTable) -> Row {
    let share = judge::optimal_share(solver, policy);
    let losses = BySeat::from_fn(|seat| judge::worst_case_loss(policy, seat));
    let is_safe = |seat| losses[seat] == 0.0 || solver.value_at(Node::START).score(seat) < 0;
    soundness_row(Some(share), losses.0.map(Some), Some(Mark::BOTH.into_iter().all(is_safe)))
}

fn soundness_row(
    share: Option<f64>,
    [as_x, as_o]: [Option<f64>; 2],
    unbeatable: Option<bool>,
) -> Row {
    let figures = [
        ("optimal_share", share),
        ("worst_case_loss_x", as_x),
        ("worst_case_loss_o", as_o),
        ("unbeatable", unbeatable.map(f64::from)),
        ("exact", Some(f64::from(unbeatable.is_some()))),
    ];
    figures.map(|(name, value)| (name.to_owned(), value)).into()
}
