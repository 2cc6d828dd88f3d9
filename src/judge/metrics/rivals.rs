//! A learner's scores against one rival, exact or sampled.

use std::sync::Arc;

use super::evaluation::Score;
use crate::error::Result;
use crate::game::{BySeat, Mark};
use crate::judge::best_response::ceiling;
use crate::judge::compare::{Chances, Match, MatchTime, Sampler, against};
use crate::judge::tabular_policy::Tabulator;
use crate::player::{Player, Policy, PolicyTable};
use crate::solve::Solver;
use crate::stop::Stop;

pub struct ScoredRival {
    pub player: Player,
    /// The rival as a policy, if it is one and the board is small.
    pub policy: Option<Arc<dyn Policy>>,
    /// What `perfect` scores against it, and the ceiling.
    yardsticks: BySeat<Option<(f64, f64)>>,
}

impl ScoredRival {
    pub fn new(player: &Player, solver: Option<Solver>, stop: &Stop) -> Result<Self> {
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

    /// `None` unless the rival is a policy.
    pub fn exact_score(&self, learner: &PolicyTable, seat: Mark) -> Result<Option<Score>> {
        let Some(policy) = self.policy.as_deref() else { return Ok(None) };
        Ok(Some(self.score(seat, against(learner, seat, policy)?, None)))
    }

    /// `None` if not one game ends in the `time`.
    pub fn sampled_score(
        &self,
        learner: &Player,
        seat: Mark,
        sampler: Sampler<'_>,
        time: MatchTime,
    ) -> Result<Option<Score>> {
        let played = sampler.tally_for(time, BySeat::with(seat, learner, &self.player))?;
        let Some(Match { chances, sampling: Some(sample), .. }) = played else { return Ok(None) };
        let interval = chances.score_interval(seat, sample.independent_games);
        Ok(Some(self.score(seat, chances, Some(interval))))
    }

    fn score(&self, seat: Mark, chances: Chances, interval: Option<[f64; 2]>) -> Score {
        let (perfect, ceiling) = self.yardsticks[seat].unzip();
        Score {
            rival: self.player.name.clone(),
            seat,
            score: chances.score(seat),
            wins: chances.wins(seat),
            draws: chances.draws,
            losses: chances.wins(seat.other()),
            interval,
            perfect,
            ceiling,
        }
    }
}
