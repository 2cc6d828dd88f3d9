//! Constant-α Monte Carlo control: Q(s, a) moves towards the return that really followed, and
//! towards no other estimate.

use super::episode::Episode;
use super::table::LookupTable;
use super::tabular::UpdateRule;
use crate::learn::worked_updates::figure;

#[derive(Clone, Copy, Default)]
pub struct MonteCarlo;

impl UpdateRule for MonteCarlo {
    const NAME: &str = "monte-carlo";
    const ABOUT: &str = "Textbook Monte Carlo control";
    const IN_SYMBOLS: [&str; 2] = [
        "Q(S, A) ← Q(S, A) + α [G − Q(S, A)]",
        "It plays A in position S. The return G is the final reward, times γ for each of its moves still to come.",
    ];

    fn update<T: LookupTable>(
        self,
        q: &mut T,
        episode: &Episode<T::State>,
        alpha: f32,
        gamma: f32,
    ) {
        for (step, target) in episode.returns(gamma) {
            q[step] += alpha * (target - q[step]);
        }
    }

    fn targets_in_numbers<T: LookupTable>(
        self,
        _: &T,
        episode: &Episode<T::State>,
        gamma: f32,
    ) -> Vec<Option<String>> {
        episode.returns(gamma).map(|(_, target)| Some(figure(target))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::textbook::tabular::tests::worked_example;

    #[test]
    fn the_target_is_the_discounted_reward_and_an_unfinished_game_has_none() {
        assert_eq!(worked_example::<MonteCarlo>("", &["1 4 2"]), [0.125, 0.25, 0.5]);
        // A draw in five own moves: half way from 0.125 to 0.5 × ½⁴.
        let after_a_draw =
            worked_example::<MonteCarlo>("draw_reward = 0.5", &["1 5 9 2 8 7 3 6 4"]);
        assert_eq!(after_a_draw, [0.078_125, 0.25, 0.5]);
    }
}
