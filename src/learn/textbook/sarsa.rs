//! Sarsa (Rummery and Niranjan, 1994): Q(s, a) moves towards γ Q(s′, a′), the move really played
//! next time, so the values include the cost of exploring.

use super::episode::{Episode, Next};
use super::table::LookupTable;
use super::tabular::{UpdateRule, one_step_targets};

#[derive(Clone, Copy, Default)]
pub struct Sarsa;

impl UpdateRule for Sarsa {
    const NAME: &str = "sarsa";
    const ABOUT: &str = "Textbook Sarsa";
    const IN_SYMBOLS: [&str; 2] = [
        "Q(S, A) ← Q(S, A) + α [R + γ Q(S′, A′) − Q(S, A)]",
        "It plays A in position S, and next A′ in S′. The reward R is 0 until the game ends.",
    ];

    fn update<T: LookupTable>(
        self,
        q: &mut T,
        episode: &Episode<T::State>,
        alpha: f32,
        gamma: f32,
    ) {
        for (step, next) in episode.transitions() {
            let target = match next {
                Next::Step(next) => gamma * q[next],
                Next::End { reward } => reward,
            };
            q[step] += alpha * (target - q[step]);
        }
    }

    fn targets_in_numbers<T: LookupTable>(
        self,
        q: &T,
        episode: &Episode<T::State>,
        gamma: f32,
    ) -> Vec<Option<String>> {
        one_step_targets(episode, gamma, |next| Some(q[next]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::textbook::tabular::tests::worked_example;

    #[test]
    fn the_target_is_the_move_that_was_played_next() {
        assert_eq!(worked_example::<Sarsa>("", &["1 4 2 5 3"]), [0.0, 0.125, 0.75]);
        assert_eq!(worked_example::<Sarsa>("", &["1 4 2 5 9 6"]), [0.0, 0.0, 0.5]);
    }
}
