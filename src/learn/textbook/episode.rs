//! A game as one seat lived it.

use rand_distr::num_traits::pow;

use crate::game::{Cell, Game, Mark, Outcome};
use crate::settings::Settings;

/// One of the seat's own moves.
#[derive(Clone, Copy)]
pub struct Step<State> {
    pub state: State,
    pub action: Cell,
}

/// What followed a step, once the opponent had answered.
pub enum Next<State> {
    Step(Step<State>),
    End { reward: f32 },
}

pub struct Episode<State> {
    pub steps: Vec<Step<State>>,
    /// It comes at the end, so an unfinished game from a log has none.
    pub reward: Option<f32>,
}

impl<State: Copy> Episode<State> {
    /// `states` are those that the game passed through, from the empty board on.
    #[inline]
    pub fn new(game: &Game, states: &[State], seat: Mark, draw_reward: f32) -> Self {
        let own_plies = (seat as usize..game.moves().len()).step_by(2);
        let step = |ply: usize| Step { state: states[ply], action: game.moves()[ply] };
        let reward = |outcome: Outcome| match outcome {
            Outcome::Draw => draw_reward,
            Outcome::Win(_) => outcome.score(seat).into(),
        };
        Self { steps: own_plies.map(step).collect(), reward: game.outcome().map(reward) }
    }

    /// Each step in move order, with what followed it.
    pub fn transitions(&self) -> impl Iterator<Item = (Step<State>, Next<State>)> {
        let later = self.steps.iter().skip(1).map(|&step| Next::Step(step));
        let end = self.reward.map(|reward| Next::End { reward });
        self.steps.iter().copied().zip(later.chain(end))
    }

    /// Each step with its return: the reward, discounted once for each own move still to come.
    pub fn returns(&self, discount: f32) -> impl Iterator<Item = (Step<State>, f32)> {
        self.steps.iter().enumerate().filter_map(move |(index, &step)| {
            let still_to_come = self.steps.len() - 1 - index;
            Some((step, self.reward? * pow(discount, still_to_come)))
        })
    }
}

pub fn declare_draw_reward(settings: &mut Settings<'_>) -> f32 {
    let help = "The reward for a draw; a win is 1 and a loss -1";
    settings.within("draw_reward", 0.0, -1.0..=1.0, help) as f32
}
