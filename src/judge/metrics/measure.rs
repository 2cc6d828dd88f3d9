//! Measuring a learner during its run. Nothing measured here ever reaches the learner.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use web_time::Instant;

use super::evaluation::{Evaluation, Score};
use super::proven_share::ProvenShare;
use crate::error::Result;
use crate::game::{BySeat, Mark, Node};
use crate::judge::audit::optimal_share;
use crate::judge::best_response::{ceiling, worst_case_loss};
use crate::judge::compare::{Chances, Match, MatchTime, Rating, Sampler, against};
use crate::judge::tabular_policy::Tabulator;
use crate::parallel;
use crate::player::{Player, Policy, PolicyTable};
use crate::random::{Rng, stream};
use crate::solve::{Oracle, Solver};
use crate::stop::Stop;

/// The random stream of sampled evaluations. Training has stream 0.
const JUDGING_STREAM: u64 = 1;

/// Positions behind an estimate of the optimal share.
const SAMPLED_POSITIONS: usize = 20_000;

pub struct MetricsMeter<'a> {
    sampler: Sampler<'a>,
    /// With neither, the board is too large to say how often a player is optimal.
    solver: Option<Solver>,
    proven_share: Option<ProvenShare>,
    rivals: Vec<ScoredRival>,
    /// When the evaluation in hand began and how long it may take, if there is a limit.
    time_limit: Option<(Instant, Duration)>,
}

struct ScoredRival {
    player: Player,
    /// The rival as a policy, if it is one.
    policy: Option<Arc<dyn Policy>>,
    /// What `perfect` scores against it, and the ceiling.
    yardsticks: BySeat<Option<(f64, f64)>>,
}

impl ScoredRival {
    fn new(player: &Player, solver: Option<Solver>, stop: &Stop) -> Result<Self> {
        let mut rival =
            Self { player: player.clone(), policy: None, yardsticks: BySeat::default() };
        let Some(solver) = solver else { return Ok(rival) };
        rival.policy = Tabulator::new(solver.graph(), stop).policy(player)?;
        if let Some(policy) = rival.policy.as_deref().filter(|_| solver.graph().is_quick()) {
            let table = PolicyTable::of(policy, solver.graph())?;
            for seat in Mark::BOTH {
                let perfect = against(&table, seat.other(), &solver)?.score(seat);
                rival.yardsticks[seat] = Some((perfect, ceiling(&solver, &table, seat)));
            }
            rival.policy = Some(Arc::new(table));
        }
        Ok(rival)
    }

    fn score(&self, seat: Mark, chances: Chances, interval: Option<[f64; 2]>) -> Score {
        let (perfect, ceiling) = self.yardsticks[seat].unzip();
        let wins = chances.wins(seat);
        let losses = chances.wins(seat.other());
        let rival = self.player.name.clone();
        let score = wins - losses;
        let draws = chances.draws;
        Score { rival, seat, score, wins, draws, losses, interval, perfect, ceiling }
    }
}

impl<'a> MetricsMeter<'a> {
    /// `sampler` plays the games behind any score that cannot be exact.
    pub fn new(rivals: &[Player], sampler: Sampler<'a>) -> Result<Self> {
        let Sampler { board, seed, stop, .. } = sampler;
        let (solver, proven_share) = match Oracle::for_board(board, stop) {
            Oracle::Solver(solver) => (Some(solver), None),
            Oracle::Prover(_) => {
                (None, ProvenShare::if_quick(board, &mut stream(seed, JUDGING_STREAM)))
            }
        };
        let rivals = rivals.iter().map(|player| ScoredRival::new(player, solver, stop));
        Ok(Self {
            rivals: rivals.collect::<Result<_>>()?,
            sampler,
            solver,
            proven_share,
            time_limit: None,
        })
    }

    /// Keeps the sampled games of the next evaluation within this time. A figure that gets no game is left out.
    pub fn allow(&mut self, time: Duration) {
        self.time_limit = Some((Instant::now(), time));
    }

    fn match_time(&self) -> MatchTime {
        let Some((begun, all)) = self.time_limit else { return MatchTime::ENDLESS };
        let matches = 2 * (self.rivals.len() as u32 + 1);
        MatchTime { share: all / matches, at_most: all.saturating_sub(begun.elapsed()) }
    }

    /// Whether an evaluation takes only milliseconds.
    pub fn is_quick(&self) -> bool {
        self.solver.is_some_and(|solver| solver.graph().is_quick())
            && self.rivals.iter().all(|rival| rival.policy.is_some())
    }

    /// Judges `policy`, and samples any games with `player`. Where an exact answer takes seconds,
    /// only the run's last evaluation gets it.
    pub fn evaluate(
        &self,
        policy: &dyn Policy,
        player: &Player,
        is_last: bool,
    ) -> Result<Evaluation> {
        let mut evaluation = Evaluation::default();
        let mut table = None;
        if let Some(solver) = self.solver.filter(|solver| is_last || solver.graph().is_quick()) {
            evaluation =
                soundness(&solver, table.insert(PolicyTable::of(policy, solver.graph())?))?;
        } else if let Some(solver) = &self.solver {
            evaluation.optimal_share = Some(self.sampled_share(solver, policy));
        } else if let Some(sample) = &self.proven_share {
            [evaluation.optimal_share, evaluation.unknown_share] = sample.of(policy)?.map(Some);
        }
        let meetings: Vec<_> =
            self.rivals.iter().flat_map(|rival| Mark::BOTH.map(|seat| (rival, seat))).collect();
        let exact = |&(rival, seat): &(&ScoredRival, Mark)| {
            let both = table.as_ref().zip(rival.policy.as_deref());
            both.map(|(ours, theirs)| against(ours, seat, theirs)).transpose()
        };
        let exact = parallel::try_map(&meetings, exact)?;
        let sampler = Sampler { seed: self.dice().random(), ..self.sampler };
        for ((rival, seat), exact) in meetings.into_iter().zip(exact) {
            if let Some(chances) = exact {
                evaluation.scores.push(rival.score(seat, chances, None));
            } else if let Some(Match { chances, sampling: Some(sample), .. }) =
                sampler.tally_for(self.match_time(), BySeat::with(seat, player, &rival.player))?
            {
                evaluation.scores.push(rival.score(
                    seat,
                    chances,
                    Some(chances.score_interval(seat, sample.games)),
                ));
            }
        }
        Ok(evaluation)
    }

    /// Where nothing is exact, rates `player` against its last evaluated self, if it has one.
    pub fn rate(
        &self,
        player: &Player,
        earlier: Option<(&Player, Rating)>,
        games: u64,
    ) -> Result<Option<Rating>> {
        match earlier {
            _ if self.solver.is_some() => Ok(None),
            None => Ok(Some(Rating::default())),
            Some((earlier, rating)) => {
                // New dice each time, or the same luck would be added up again and again.
                let seed = stream(self.dice().random(), games).random();
                rating
                    .after(earlier, player, Sampler { seed, ..self.sampler }, || self.match_time())
            }
        }
    }

    /// The same for every evaluation, so that curves show the learner's changes and not luck's.
    fn dice(&self) -> Rng {
        stream(self.sampler.seed, JUDGING_STREAM)
    }

    fn sampled_share(&self, solver: &Solver, policy: &dyn Policy) -> f64 {
        let graph = solver.graph();
        let mut rng = self.dice();
        let nodes = std::iter::repeat_with(|| {
            Node::from_index(rng.random_range(0..graph.len() as u32) as usize)
        });
        let sample = nodes.filter(|&node| graph.outcome(node).is_none()).take(SAMPLED_POSITIONS);
        let is_optimal =
            |&node: &Node| solver.approves(node, policy.moves(&graph.position(node)).cells());
        sample.filter(is_optimal).count() as f64 / SAMPLED_POSITIONS as f64
    }
}

/// The exact figures that need no opponent.
fn soundness(solver: &Solver, policy: &PolicyTable) -> Result<Evaluation> {
    let losses = BySeat::from_fn(|seat| worst_case_loss(policy, seat));
    let is_safe = |seat| losses[seat] == 0.0 || solver.due(seat) < 0;
    Ok(Evaluation {
        optimal_share: Some(optimal_share(solver, policy)),
        worst_case_loss_x: Some(losses[Mark::X]),
        worst_case_loss_o: Some(losses[Mark::O]),
        unbeatable: Some(Mark::BOTH.into_iter().all(is_safe)),
        self_play_score: Some(against(policy, Mark::X, policy)?.score(Mark::X)),
        ..Evaluation::default()
    })
}
