//! The value of every legal move in a position: proven if it can be, and else estimated.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;

use crate::error::Result;
use crate::game::{Cell, Outcome, Position};
use crate::judge::valuation::{Estimator, SIMULATIONS, Valuation};
use crate::parallel;
use crate::solve::MoveValues;
use crate::stop::Stop;

/// Where a position has many moves, they share so many simulations, and then the best few get a full search.
const SHARED_SIMULATIONS: u32 = 10 * SIMULATIONS;
const SECOND_LOOKS: usize = 8;

pub struct Appraisal {
    pub position: Position,
    pub known: MoveValues,
    /// For the mover, of each move that is not proven.
    pub estimates: BTreeMap<Cell, Valuation>,
}

impl Appraisal {
    /// What a person at an analysis board waits for proofs.
    pub const BRIEF: Duration = Duration::from_millis(600);

    /// Proofs may take this `time`. With none, there are no estimates either.
    pub fn of(position: Position, time: Duration, stop: &Stop) -> Result<Self> {
        let known = MoveValues::of(&position, time, stop);
        stop.check()?;
        let open =
            position.legal().iter().filter(|cell| !known.after.contains_key(cell)).collect_vec();
        if open.is_empty() || time.is_zero() {
            return Ok(Self { position, known, estimates: BTreeMap::new() });
        }

        let mover = position.turn();
        let mut proofs = Vec::new();
        let mut estimates = BTreeMap::new();
        for (cell, value) in search(&position, open, stop)? {
            match value.proven_score() {
                Some(1) => proofs.push((cell, Outcome::Win(mover))),
                Some(0) => proofs.push((cell, Outcome::Draw)),
                Some(_) => proofs.push((cell, Outcome::Win(mover.other()))),
                None => drop(estimates.insert(cell, value)),
            }
        }
        Ok(Self { position, known: known.with(proofs), estimates })
    }

    /// For the mover.
    pub fn value(&self, cell: Cell) -> Option<Valuation> {
        let proof = self
            .known
            .after
            .get(&cell)
            .map(|&after| Valuation::of_proof(after, self.position.turn()));
        proof.or(self.estimates.get(&cell).copied())
    }

    /// The moves that have a value, the best first.
    pub fn ranked(&self) -> Vec<(Cell, Valuation)> {
        let values =
            self.position.legal().iter().filter_map(|cell| Some((cell, self.value(cell)?)));
        // No estimate is as good as a proven win, or as bad as a proven loss.
        let merit = |value: &Valuation| value.score * if value.proven { 2.0 } else { 1.0 };
        values.sorted_by(|a, b| merit(&b.1).total_cmp(&merit(&a.1))).collect()
    }
}

fn search(position: &Position, moves: Vec<Cell>, stop: &Stop) -> Result<BTreeMap<Cell, Valuation>> {
    let estimator = Estimator::new(position.board(), stop);
    let look = |moves: Vec<Cell>, simulations: u32| {
        let value = |cell| estimator.value(&position.play(cell), position.turn(), simulations);
        parallel::try_map(moves, |cell| Ok((cell, value(cell)?)))
    };
    let share = (SHARED_SIMULATIONS / moves.len() as u32).min(SIMULATIONS);
    let first_looks: Vec<_> = look(moves, share)?;
    let doubtful = first_looks.iter().filter(|(_, value)| !value.proven && share < SIMULATIONS);
    let best = doubtful.sorted_by(|a, b| b.1.score.total_cmp(&a.1.score)).take(SECOND_LOOKS);
    let second_looks = look(best.map(|&(cell, _)| cell).collect(), SIMULATIONS)?;
    Ok(first_looks.into_iter().chain(second_looks).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_has_a_value_and_none_has_two() {
        let position = Position::parse("4 4 3", "connect-four".parse().unwrap()).unwrap();
        let appraisal = Appraisal::of(position, Duration::from_millis(1), Stop::never()).unwrap();
        assert_eq!(appraisal.known.after.len() + appraisal.estimates.len(), 7);
        // Any other move lets X make an open three on the bottom row.
        let best = appraisal
            .ranked()
            .into_iter()
            .take(2)
            .map(|(cell, _)| position.board().cell_name(cell));
        assert_eq!(best.sorted().collect_vec(), ["2", "5"]);
    }
}
