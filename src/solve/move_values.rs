//! What is known for certain about a position and each of its moves.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::prover::Prover;
use super::solver::Solver;
use crate::game::{Cell, CellSet, Outcome, Position};
use crate::search::Stop;

/// The share of the time that the position itself may take, before its moves get the rest.
const OWN_SHARE: f64 = 0.75;

#[derive(Clone)]
pub struct MoveValues {
    position: Position,
    /// How the game ends under best play.
    pub value: Option<Outcome>,
    /// The same after each move for which it is known.
    pub after: BTreeMap<Cell, Outcome>,
}

impl MoveValues {
    /// All of it on a board that can be solved, and else what can be proven in the time.
    pub fn of(position: &Position, time: Duration, stop: &Stop) -> Self {
        if let Some(solver) = Solver::if_possible(position.board()) {
            let moves = solver.graph().moves(solver.graph().node(position));
            let after = moves.map(|(cell, child)| (cell, solver.value_at(child))).collect();
            return Self { position: *position, value: Some(solver.value(position)), after };
        }
        let (mut prover, started) = (Prover::glancing(stop), Instant::now());
        prover.deepen(time.mul_f64(OWN_SHARE), |prover| prover.value(position), Option::is_some);
        let rest = time.saturating_sub(started.elapsed());
        prover.deepen(rest, |prover| Self::by(prover, position), Self::is_complete)
    }

    /// What the prover finds with its present effort.
    pub fn by(prover: &mut Prover<'_>, position: &Position) -> Self {
        let (me, proven) = (position.turn(), prover.prove(position));
        let value = proven.map(|proven| proven.value);
        let mut known = Self { position: *position, value, after: BTreeMap::new() };
        for cell in known.legal().iter() {
            let follows = value == Some(Outcome::Win(me.other()))
                || proven.is_some_and(|proven| proven.winning_move == Some(cell));
            let after = if follows { value } else { prover.value(&position.play(cell)) };
            known.after.extend(after.map(|after| (cell, after)));
        }
        let best = known.after.values().copied().max_by_key(|after| after.score(me));
        known.value =
            value.or(best.filter(|&best| best == Outcome::Win(me) || known.is_complete()));
        known
    }

    fn legal(&self) -> CellSet {
        if self.position.outcome().is_some() { CellSet::EMPTY } else { self.position.free() }
    }

    pub fn is_complete(&self) -> bool {
        self.after.len() == self.legal().len()
    }

    fn leading_to(&self, is_wanted: impl Fn(Outcome) -> bool) -> CellSet {
        self.after.iter().filter(|&(_, &after)| is_wanted(after)).map(|(&cell, _)| cell).collect()
    }

    /// The moves that are known to keep the value.
    pub fn optimal(&self) -> CellSet {
        self.leading_to(|after| self.value == Some(after))
    }

    /// The moves that are known to change it.
    pub fn mistakes(&self) -> CellSet {
        self.leading_to(|after| self.value.is_some_and(|value| value != after))
    }

    /// The moves that are known to lose.
    pub fn losing(&self) -> CellSet {
        self.leading_to(|after| after == Outcome::Win(self.position.turn().other()))
    }

    /// The optimal moves or, where none is known, all that might still be.
    pub fn advisable(&self) -> CellSet {
        self.optimal().non_empty().unwrap_or(self.legal() - self.mistakes() - self.losing())
    }
}
