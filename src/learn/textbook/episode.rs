//! A game as one seat lived it.

use rand_distr::num_traits::pow;

use crate::game::{BySeat, Cell, Game, Mark, Outcome, Position};
use crate::learn::learner::Role;
use crate::settings::Settings;

/// One of the seat's own moves.
#[derive(Clone, Copy)]
pub struct Step<State> {
    pub state: State,
    pub action: Cell,
}

/// What followed a step, once it was the seat's turn again or the game had ended.
pub enum Next<State> {
    Step(Step<State>),
    End { reward: f32 },
}

pub struct Episode<State> {
    pub seat: Mark,
    pub steps: Vec<Step<State>>,
    /// It comes at the end, so an unfinished game from a log has none.
    pub reward: Option<f32>,
}

impl<State: Copy> Episode<State> {
    /// `outcome` is that of the game.
    #[inline]
    pub fn new(
        seat: Mark,
        steps: Vec<Step<State>>,
        outcome: Option<Outcome>,
        draw_reward: f32,
    ) -> Self {
        let reward = |outcome: Outcome| match outcome {
            Outcome::Draw => draw_reward,
            Outcome::Win(_) => outcome.score(seat).into(),
        };
        Self { seat, steps, reward: outcome.map(reward) }
    }

    /// One for each seat that the `role` learns from.
    pub fn all(
        game: &Game,
        role: Role,
        draw_reward: f32,
        state_of: impl Fn(&Position) -> State,
    ) -> Vec<Self> {
        let mut steps = BySeat([Vec::new(), Vec::new()]);
        for (position, action) in game.steps() {
            steps[position.turn()].push(Step { state: state_of(&position), action });
        }
        let episode = |&seat: &Mark| {
            Self::new(seat, std::mem::take(&mut steps[seat]), game.outcome(), draw_reward)
        };
        role.seats().iter().map(episode).collect()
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
