//! Q-learning (Watkins, 1989): Q(s, a) moves towards γ max Q(s′, ·), the best move next time,
//! whichever move is then played.

use super::episode::{Episode, Next};
use super::table::LookupTable;
use super::tabular::{UpdateRule, one_step_targets};

#[derive(Clone, Copy, Default)]
pub struct QLearning;

impl UpdateRule for QLearning {
    const NAME: &str = "q-learning";
    const ABOUT: &str = "Textbook Q-learning";
    const IN_SYMBOLS: [&str; 2] = [
        "Q(S, A) ← Q(S, A) + α [R + γ max Q(S′, a) − Q(S, A)]",
        "It plays A in position S, and S′ is where it has to move next. The reward R is 0 until the game ends.",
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
                Next::Step(next) => gamma * q.max(next.state),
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
        one_step_targets(episode, gamma, |next| Some(q.max(next.state)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::textbook::tabular::tests::worked_example;

    #[test]
    fn the_target_is_the_best_next_move_even_if_another_was_played() {
        assert_eq!(worked_example::<QLearning>("", &[]), [0.0, 0.0, 0.5]);
        // X passes over the win and loses, but its second move still gets ½ × ½ × 0.5.
        assert_eq!(worked_example::<QLearning>("", &["1 4 2 5 9 6"]), [0.0, 0.125, 0.5]);
    }

    #[test]
    fn entries_start_at_the_initial_value_and_mirror_images_share_them_if_asked() {
        assert_eq!(worked_example::<QLearning>("initial_value = 2", &[]), [1.5, 1.5, 1.5]);
        assert_eq!(worked_example::<QLearning>("", &["3 6 2 5 1"]), [0.0, 0.0, 0.5]);
        assert_eq!(
            worked_example::<QLearning>("symmetry = true", &["3 6 2 5 1"]),
            [0.0, 0.125, 0.75]
        );
    }
}
