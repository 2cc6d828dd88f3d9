//! The tic-tac-toe player of Sutton and Barto's first chapter: the value of the position after my
//! move goes towards γ times that of the position after my next move.

use super::episode::{Episode, Next, Step};
use super::table::{Keying, LookupTable};
use super::tabular::{UpdateRule, one_step_targets};
use crate::settings::Settings;

#[derive(Clone, Copy, Default)]
pub struct Td {
    learn_from_exploration: bool,
}

impl UpdateRule for Td {
    const NAME: &str = "td";
    const ABOUT: &str = "Temporal differences of positions, as in Sutton and Barto's chapter 1";
    const IN_SYMBOLS: [&str; 2] = [
        "V(S) ← V(S) + α [R + γ V(S′) − V(S)]",
        "S is the position after its move, and S′ that after its next. The reward R is 0 until the game ends.",
    ];
    const KEYING: Keying = Keying::Afterstate;

    fn declare(settings: &mut Settings<'_>) -> Self {
        let help = "Also update towards a move that was not greedy";
        Self { learn_from_exploration: settings.value("learn_from_exploration", false, help) }
    }

    /// `v[step]` is the value of the position that the step leads to.
    fn update<T: LookupTable>(
        self,
        v: &mut T,
        episode: &Episode<T::State>,
        alpha: f32,
        gamma: f32,
    ) {
        for (step, next) in episode.transitions() {
            let target = match next {
                Next::Step(next) if self.skips(v, next) => continue,
                Next::Step(next) => gamma * v[next],
                Next::End { reward } => reward,
            };
            v[step] += alpha * (target - v[step]);
        }
    }

    fn targets_in_numbers<T: LookupTable>(
        self,
        v: &T,
        episode: &Episode<T::State>,
        gamma: f32,
    ) -> Vec<Option<String>> {
        one_step_targets(episode, gamma, |next| (!self.skips(v, next)).then(|| v[next]))
    }
}

impl Td {
    /// A move that was not greedy says nothing about the one before it.
    fn skips<T: LookupTable>(self, v: &T, next: Step<T::State>) -> bool {
        v[next] < v.max(next.state) && !self.learn_from_exploration
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::textbook::tabular::tests::worked_example;

    #[test]
    fn moves_that_reach_one_position_share_its_value() {
        assert_eq!(worked_example::<Td>("", &["2 4 1 5 3"]), [0.0, 0.125, 0.75]);
    }

    #[test]
    fn an_exploring_move_is_learned_from_only_if_asked() {
        let games = ["1 4 2 5 3", "1 4 2 5 9 6"];
        assert_eq!(worked_example::<Td>("", &games)[1], 0.125);
        assert_eq!(worked_example::<Td>("learn_from_exploration = true", &games)[1], 0.0625);
    }
}
