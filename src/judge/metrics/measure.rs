//! Measuring a learner during its run. Nothing measured here ever reaches the learner.

use std::time::Duration;

use itertools::Itertools;
use rand::RngExt;
use web_time::Instant;

use super::allowance::{JudgingPlan, Occasion, Thoroughness, Wish, work_of};
use super::evaluation::Evaluation;
use super::position_sample::PositionSample;
use super::rivals::ScoredRival;
use crate::error::Result;
use crate::game::{BySeat, Mark, Size};
use crate::judge::audit::optimal_share;
use crate::judge::best_response::worst_case_loss;
use crate::judge::compare::{MatchTime, Rating, Sampler, against};
use crate::parallel;
use crate::player::{Player, PolicyTable};
use crate::random::{Rng, stream};
use crate::solve::Solver;

/// The random stream of sampled evaluations. Training has stream 0.
const JUDGING_STREAM: u64 = 1;

/// The fewest games in each seat behind a score and behind a step of the rating.
const FEWEST_GAMES: u64 = 4;
const FEWEST_RATED_GAMES: u64 = 10;
const FEWEST_POSITIONS: u64 = 40;
const MOST_SEARCHED_POSITIONS: usize = 400;

/// One search costs about this share of a game in which every move is searched.
const SEARCH_AS_SHARE_OF_A_GAME: f64 = 0.1;

pub struct MetricsMeter<'a> {
    plan: JudgingPlan,
    /// It has the most games that a score may rest on.
    sampler: Sampler<'a>,
    solver: Option<Solver>,
    /// Without one, the board is too large to say how often a player is optimal.
    positions: Option<PositionSample>,
    rivals: Vec<ScoredRival>,
    /// When the evaluation in hand began and how long it may take, if there is a limit.
    time_limit: Option<(Instant, Duration)>,
}

/// A learner at one moment.
pub struct Examinee {
    /// Its policy alone.
    pub raw: Player,
    /// Its search, if it has one, with as many simulations as in training.
    pub searching: Option<Player>,
}

/// What an evaluation cannot work out exactly.
#[derive(Clone, Copy)]
enum Estimand<'a> {
    Scores { learner: &'a Player, rival: &'a ScoredRival },
    OptimalShare { learner: &'a Player },
    Rating { earlier: &'a Player, its_rating: Rating },
}

impl Examinee {
    pub fn at_its_best(&self) -> &Player {
        self.searching.as_ref().unwrap_or(&self.raw)
    }
}

impl<'a> MetricsMeter<'a> {
    pub fn new(rivals: &[Player], sampler: Sampler<'a>, plan: JudgingPlan) -> Result<Self> {
        let Sampler { board, seed, stop, .. } = sampler;
        let is_ever_thorough = plan.thoroughness != Thoroughness::Quick;
        let is_solved = is_ever_thorough || board.size() <= Size::Quick;
        let solver = is_solved.then(|| Solver::of(board).ok()).flatten();
        let rivals = rivals.iter().map(|player| ScoredRival::new(player, solver, stop));
        Ok(Self {
            plan,
            sampler,
            solver,
            positions: PositionSample::draw(board, solver, &mut stream(seed, JUDGING_STREAM)),
            rivals: rivals.collect::<Result<_>>()?,
            time_limit: None,
        })
    }

    /// Keeps the sampled games of the next evaluation within this time. A figure that gets no game is left out.
    pub fn allow(&mut self, time: Duration) {
        self.time_limit = Some((Instant::now(), time));
    }

    /// Whether an evaluation of a policy takes only milliseconds.
    pub fn is_quick(&self) -> bool {
        self.solver.is_some_and(|solver| solver.graph().is_quick())
            && self.rivals.iter().all(|rival| rival.policy.is_some())
    }

    /// On a large board the learner is also rated against the last of its `earlier` selves that has a rating.
    pub fn evaluate(
        &self,
        learner: &Examinee,
        earlier: Option<(&Player, Rating)>,
        occasion: Occasion,
    ) -> Result<Evaluation> {
        let mut evaluation = self.exact_figures(&learner.raw, occasion)?;
        evaluation.searching = learner
            .searching
            .as_ref()
            .and_then(Player::search_budget)
            .map(|budget| Box::new(Evaluation::of_a_search(budget.simulations)));
        let is_rated =
            !self.sampler.board.is_small() && self.plan.thoroughness != Thoroughness::Quick;
        evaluation.rating = (is_rated && earlier.is_none()).then(Rating::default);
        if !self.plan.is_thorough_at(occasion) {
            return Ok(evaluation);
        }

        let estimands = self.estimands(learner, earlier, &evaluation);
        let wishes = estimands.iter().map(|&one| self.wish(one, learner, occasion)).collect_vec();
        let matches = 2 * estimands.len() as u32;
        for (estimand, size) in estimands.into_iter().zip(self.plan.sizes(&wishes, occasion)) {
            if size == 0 {
                continue;
            }
            let sampler = Sampler { games: size, seed: self.dice().random(), ..self.sampler };
            let time = || self.match_time(matches);
            match estimand {
                Estimand::Scores { learner, rival } => {
                    for seat in Mark::BOTH {
                        let score = rival.sampled_score(learner, seat, sampler, time())?;
                        record_of(learner, &mut evaluation).scores.extend(score);
                    }
                }
                Estimand::OptimalShare { learner } => {
                    let positions = self.positions.as_ref().expect("else it is not estimated");
                    let [optimal, unknown] = positions.shares(learner, size as usize, sampler)?;
                    let record = record_of(learner, &mut evaluation);
                    record.optimal_share = Some(optimal);
                    record.unknown_share = self.solver.is_none().then_some(unknown);
                    record.sampled_positions = Some(size);
                }
                Estimand::Rating { earlier, its_rating } => {
                    // New dice each time, or the same luck would be added up again and again.
                    let seed = stream(sampler.seed, occasion.games).random();
                    let sampler = Sampler { seed, ..sampler };
                    evaluation.rating =
                        its_rating.after(earlier, learner.at_its_best(), sampler, time)?;
                }
            }
        }
        let place = |name: &str| self.rivals.iter().position(|rival| rival.player.name == name);
        evaluation.scores.sort_by_key(|score| place(&score.rival));
        Ok(evaluation)
    }

    /// Where these take seconds, only the run's last evaluation has them.
    fn exact_figures(&self, learner: &Player, occasion: Occasion) -> Result<Evaluation> {
        let solver = self.solver.filter(|solver| occasion.is_last || solver.graph().is_quick());
        let Some((solver, policy)) = solver.zip(learner.policy()) else {
            return Ok(Evaluation::default());
        };
        let table = PolicyTable::of(policy.as_ref(), solver.graph())?;
        let losses = BySeat::from_fn(|seat| worst_case_loss(&table, seat));
        let is_safe = |seat| losses[seat] == 0.0 || solver.due(seat) < 0;
        let meetings = self.rivals.iter().cartesian_product(Mark::BOTH);
        let scores = parallel::try_map(meetings, |(rival, seat)| rival.exact_score(&table, seat))?;
        Ok(Evaluation {
            optimal_share: Some(optimal_share(&solver, &table)),
            worst_case_loss_x: Some(losses[Mark::X]),
            worst_case_loss_o: Some(losses[Mark::O]),
            unbeatable: Some(Mark::BOTH.into_iter().all(is_safe)),
            self_play_score: Some(against(&table, Mark::X, &table)?.score(Mark::X)),
            scores: scores.into_iter().flatten().collect(),
            ..Evaluation::default()
        })
    }

    /// All that is missing from the `exact` figures.
    fn estimands<'b>(
        &'b self,
        learner: &'b Examinee,
        earlier: Option<(&'b Player, Rating)>,
        exact: &Evaluation,
    ) -> Vec<Estimand<'b>> {
        let mut estimands = Vec::new();
        for learner in [&learner.raw].into_iter().chain(&learner.searching) {
            let is_exact = exact.is_exact() && !learner.searches();
            if self.positions.is_some() && !is_exact {
                estimands.push(Estimand::OptimalShare { learner });
            }
            let rivals = self.rivals.iter().filter(|rival| !is_exact || rival.policy.is_none());
            estimands.extend(rivals.map(|rival| Estimand::Scores { learner, rival }));
        }
        let rating = |(earlier, its_rating)| Estimand::Rating { earlier, its_rating };
        estimands.extend(earlier.map(rating));
        estimands
    }

    fn wish(&self, estimand: Estimand<'_>, examinee: &Examinee, occasion: Occasion) -> Wish {
        let Sampler { board, games, .. } = self.sampler;
        // A game in each seat is as much work as one of each player with itself.
        let of_a_pair = |one, other| work_of(one, board) + work_of(other, board);
        match estimand {
            Estimand::Scores { learner, rival } => Wish {
                work_of_each: of_a_pair(learner, &rival.player),
                fewest: FEWEST_GAMES,
                most: games,
            },
            Estimand::OptimalShare { learner } => {
                let proofs = self.plan.proofs(occasion).max(FEWEST_POSITIONS as usize);
                let size = self.positions.as_ref().map_or(0, |sample| sample.size(proofs));
                Wish {
                    work_of_each: SEARCH_AS_SHARE_OF_A_GAME * work_of(learner, board),
                    fewest: FEWEST_POSITIONS,
                    most: if learner.searches() { size.min(MOST_SEARCHED_POSITIONS) } else { size }
                        as u64,
                }
            }
            // Errors add up along the run, so a step takes more games than a score does.
            Estimand::Rating { earlier, .. } => Wish {
                work_of_each: of_a_pair(examinee.at_its_best(), earlier),
                fewest: FEWEST_RATED_GAMES,
                most: games.max(50).min(5 * games),
            },
        }
    }

    /// For one of so many `matches`.
    fn match_time(&self, matches: u32) -> MatchTime {
        let Some((begun, all)) = self.time_limit else { return MatchTime::ENDLESS };
        MatchTime { share: all / matches, at_most: all.saturating_sub(begun.elapsed()) }
    }

    /// The same for every evaluation, so that curves show the learner's changes and not luck's.
    fn dice(&self) -> Rng {
        stream(self.sampler.seed, JUDGING_STREAM)
    }
}

/// The part of an evaluation that is about this player: the learner's policy, or its search.
fn record_of<'a>(learner: &Player, evaluation: &'a mut Evaluation) -> &'a mut Evaluation {
    match learner.searches() {
        true => evaluation.searching.as_mut().expect("a search has a record"),
        false => evaluation,
    }
}
