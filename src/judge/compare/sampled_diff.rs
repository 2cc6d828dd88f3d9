//! Where two players differ on a game that is too large to list, from a sample of the positions that they meet.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::RngExt;
use serde::Serialize;

use super::openings::random_openings;
use super::rating::Duel;
use super::referee::Difference;
use super::sampling::Sampler;
use crate::error::Result;
use crate::game::{Board, BySeat, Cell, Game, Mark, Position};
use crate::judge::valuation::{Estimator, SIMULATIONS, Valuation};
use crate::player::Player;
use crate::random::stream;
use crate::solve::Prover;
use crate::stats::wilson;
use crate::stop::Stop;
use crate::{parallel, progress};

/// What the proof of one value may cost.
const NODE_BUDGET: u64 = 300;

#[derive(Serialize)]
pub struct SampledDiff {
    pub a: String,
    pub b: String,
    pub board: Board,
    /// Always false.
    pub exact: bool,
    /// One from each game, so that they are independent.
    pub positions: u64,
    /// Those in which they choose different moves, given the same dice.
    pub different: u64,
    pub different_interval: [f64; 2],
    /// The different positions, by what is proven of them.
    pub verdicts: BTreeMap<Difference, u64>,
    /// Wilson's 95% interval for each of those, as a share of all the positions.
    pub verdict_intervals: BTreeMap<Difference, [f64; 2]>,
    /// A's results in the games.
    pub duel: Duel,
    /// The player whose search gave any estimates.
    pub estimator: String,
    /// Every different position, those that matter most first.
    pub disputes: Vec<Dispute>,
}

#[derive(Serialize)]
pub struct Dispute {
    pub position: Position,
    pub verdict: Difference,
    /// For the mover.
    pub value: Valuation,
    pub a: DisputedMove,
    pub b: DisputedMove,
}

#[derive(Serialize)]
pub struct DisputedMove {
    #[serde(rename = "move")]
    pub cell: Cell,
    pub reason: Option<String>,
    /// For its maker.
    pub value: Valuation,
}

impl SampledDiff {
    /// They play the sampler's number of games in each seat, from random openings.
    pub(in crate::judge) fn of(a: &Player, b: &Player, sampler: Sampler<'_>) -> Result<Self> {
        let board = sampler.board;
        let (duel, positions) = play(a, b, sampler)?;
        let estimator = Estimator::new(board, sampler.stop);
        let bar = progress::bar("Comparing", positions.len() as u64);

        // A program is asked one position at a time.
        let ask = |(index, position): (usize, &Position)| {
            let answer = |player: &Player| {
                let mut rng = stream(sampler.seed, index as u64);
                let thought = player.think(position, sampler.stop, &mut rng)?;
                let reason = thought.reason.map(|reason| reason.text);
                Ok((thought.moves.sample(&mut rng), reason))
            };
            Ok((*position, answer(a)?, answer(b)?))
        };
        let answers: Vec<_> = match a.is_program() || b.is_program() {
            true => positions.iter().enumerate().map(ask).collect::<Result<_>>()?,
            false => parallel::try_map(positions.iter().enumerate(), ask)?,
        };
        let disputes = parallel::try_map(answers, |(position, a, b)| {
            bar.inc(1);
            (a.0 != b.0)
                .then(|| Dispute::judge(position, [a, b], &estimator, sampler.stop))
                .transpose()
        })?;
        let mut disputes = disputes.into_iter().flatten().collect_vec();
        disputes.sort_by(|one, other| other.stake().total_cmp(&one.stake()));

        let positions = positions.len() as u64;
        let interval = |count: u64| wilson(count as f64 / positions as f64, positions);
        let verdicts = Difference::OF_A_SAMPLE.map(|verdict| {
            (verdict, disputes.iter().filter(|dispute| dispute.verdict == verdict).count() as u64)
        });
        Ok(Self {
            a: a.name.clone(),
            b: b.name.clone(),
            board,
            exact: false,
            positions,
            different: disputes.len() as u64,
            different_interval: interval(disputes.len() as u64),
            verdicts: verdicts.into(),
            verdict_intervals: verdicts.map(|(verdict, count)| (verdict, interval(count))).into(),
            duel,
            estimator: estimator.name,
            disputes,
        })
    }
}

/// The first player's results, and from each game one position that came after its opening.
fn play(a: &Player, b: &Player, sampler: Sampler<'_>) -> Result<(Duel, Vec<Position>)> {
    let bar = progress::bar("Playing", 2 * sampler.games);
    let mut rng = stream(sampler.seed, u64::MAX);
    let mut positions = Vec::new();
    let mut in_seat = |seat: Mark| {
        let seed = rng.random();
        let openings = random_openings(sampler.board, sampler.games as usize, seed);
        let opening_moves = openings.first().map_or(0, |opening: &Game| opening.moves().len());
        let sampler = Sampler { seed, openings: &openings, ..sampler };
        sampler.play(BySeat::with(seat, a, b), &mut |played| {
            bar.inc(1);
            let met = played.game.steps().skip(opening_moves).collect_vec();
            positions.push(met[rng.random_range(0..met.len() as u32) as usize].0);
            Ok(())
        })
    };
    let as_x = in_seat(Mark::X)?;
    let as_o = in_seat(Mark::O)?;
    Ok((Duel::of(BySeat([&as_x, &as_o])).expect("both were sampled"), positions))
}

impl Dispute {
    /// Each of the `choices` is a move and its reason.
    fn judge(
        position: Position,
        choices: [(Cell, Option<String>); 2],
        estimator: &Estimator<'_>,
        stop: &Stop,
    ) -> Result<Self> {
        let mover = position.turn();
        let mut prover = Prover::new(NODE_BUDGET, stop);
        let mut value_of = |position: Position| match prover.value(&position) {
            Some(outcome) => Ok(Valuation::of_proof(outcome, mover)),
            None => estimator.value(&position, mover, SIMULATIONS),
        };
        let [a, b] = choices.map(|(cell, reason)| {
            value_of(position.play(cell)).map(|value| DisputedMove { cell, reason, value })
        });
        let [a, b] = [a?, b?];
        let value = value_of(position)?;

        let proven = value.proven_score();
        let scores = [&a, &b].map(|own| own.value.proven_score());
        // The position is worth at least what either move is proven to keep.
        let at_least = proven.max(scores[0]).max(scores[1]);
        let verdict = match scores.map(|score| score.is_some() && score < at_least) {
            [true, true] => Difference::BothWrong,
            [true, false] => Difference::AWrong,
            [false, true] => Difference::BWrong,
            _ if proven == Some(-1) => Difference::Lost,
            _ if scores == [Some(1); 2] => Difference::Taste,
            _ if proven.is_some() && scores == [proven; 2] => Difference::Taste,
            _ => Difference::Unproven,
        };
        Ok(Self { position, verdict, value, a, b })
    }

    /// How much of the mover's probability of winning the worse move gives away, as far as is known.
    pub fn stake(&self) -> f64 {
        let before = Some(self.value).filter(|value| value.proven);
        let known =
            [self.a.value, self.b.value].into_iter().chain(before).map(Valuation::probability);
        known.minmax().into_option().map_or(0.0, |(least, most)| most - least)
    }
}
