//! The update rules of `mlp`: what the two values of a move are fitted to.

use super::replay_buffer::{ReplayBuffer, Successor};
use crate::game::Mark;

#[derive(Debug, PartialEq)]
pub struct Targets {
    pub worst_case: f32,
    /// It is unknown until an opponent has been seen to answer the move.
    pub average: Option<f32>,
}

/// The targets of a move by `mover` that led to `next`.
pub fn targets(replay: &ReplayBuffer, next: Successor, mover: Mark, discount: f32) -> Targets {
    let theirs = match next {
        Successor::End(outcome) => {
            let reward = f32::from(outcome.score(mover));
            return Targets { worst_case: reward, average: Some(reward) };
        }
        Successor::MovesAgain(index) => {
            let ours = replay[index].value;
            let average = Some(discount * ours.average);
            return Targets { worst_case: discount * ours.worst_case, average };
        }
        Successor::Stored(index) => &replay[index],
    };
    // Worst case: the opponent answers with the move that is best for them.
    let worst_case = -discount * theirs.value.worst_case;

    // Average: they give each answer as often as they really did, and we go on with our best move.
    let mut total = 0.0;
    let mut answers = 0.0;
    for answer in theirs.tried.iter().filter(|answer| answer.by_opponents > 0) {
        let value = match answer.next {
            Successor::End(outcome) => -discount * f32::from(outcome.score(mover.other())),
            // The rest of their turn is taken to be the best for them.
            Successor::MovesAgain(more) => -discount * discount * replay[more].value.worst_case,
            Successor::Stored(ours) => discount * discount * replay[ours].value.average,
        };
        total += answer.by_opponents as f32 * value;
        answers += answer.by_opponents as f32;
    }
    Targets { worst_case, average: (answers > 0.0).then(|| total / answers) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{CellSet, Outcome};
    use crate::learn::estimate::Estimate;
    use crate::testing::game;

    #[test]
    fn targets_take_the_best_answer_and_the_mean_of_the_answers_seen() {
        let mut replay = ReplayBuffer::default();
        let game = game("1 4 2");
        let mut remember = |ply: usize, worst_case, average| {
            let (position, _) = game.steps().nth(ply).unwrap();
            replay.add(&position, CellSet::EMPTY, Estimate { worst_case, average })
        };
        let theirs = remember(1, 0.5, 0.0);
        let ours = remember(2, 0.0, 0.5);
        let cells = game.moves();
        let won = Successor::End(Outcome::Win(Mark::O));
        assert_eq!(
            targets(&replay, won, Mark::O, 0.5),
            Targets { worst_case: 1.0, average: Some(1.0) }
        );
        assert_eq!(
            targets(&replay, Successor::Stored(theirs), Mark::X, 0.5),
            Targets { worst_case: -0.25, average: None }
        );

        (0..3).for_each(|_| replay.record(theirs, cells[1], Successor::Stored(ours), true));
        replay.record(theirs, cells[2], won, true);
        let mean = (3.0 * (0.5 * 0.5 * 0.5) - 0.5) / 4.0;
        assert_eq!(
            targets(&replay, Successor::Stored(theirs), Mark::X, 0.5),
            Targets { worst_case: -0.25, average: Some(mean) }
        );
    }
}
