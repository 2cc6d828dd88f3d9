//! An ε-greedy learner with a table of values. An [`UpdateRule`] is all that it lacks.

use itertools::Itertools;

use super::episode::{Episode, Next, Step, declare_draw_reward};
use super::hashed_table::HashedTable;
use super::listed_table::ListedTable;
use super::table::{Keying, LookupTable, TableShape};
use crate::error::Result;
use crate::game::{Board, Cell, Game, Position};
use crate::learn::algorithm::{Algorithm, Task};
use crate::learn::built_in::{BuiltInLearner, Learned, LearnerStats};
use crate::learn::checkpoint::{pack, unpack};
use crate::learn::hyperparameters::{
    Epsilon, discount, lists_its_table, symmetry, table_learning_rate, table_memory,
};
use crate::learn::learner::{Learner, Role};
use crate::learn::values::to_f64;
use crate::learn::worked_updates::{WorkedUpdates, figure, operand, step_towards};
use crate::network::Tensors;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;
use crate::settings::Settings;

/// The name of the table in a model's file.
const TENSOR: &str = "values";

pub trait UpdateRule: Copy + Default + 'static {
    const NAME: &str;
    const ABOUT: &str;
    /// The update as a book gives it, and what its symbols stand for.
    const IN_SYMBOLS: [&str; 2];
    const KEYING: Keying = Keying::Move;

    /// Declares any settings that only this rule has.
    fn declare(_settings: &mut Settings<'_>) -> Self {
        Self::default()
    }

    /// Learns from an episode, with step size `alpha` and discount `gamma`.
    fn update<T: LookupTable>(
        self,
        table: &mut T,
        episode: &Episode<T::State>,
        alpha: f32,
        gamma: f32,
    );

    /// The target of each step with its numbers filled in, or `None` where there is no update.
    fn targets_in_numbers<T: LookupTable>(
        self,
        table: &T,
        episode: &Episode<T::State>,
        gamma: f32,
    ) -> Vec<Option<String>>;
}

/// Each step's target in numbers, where that is R + γ × the `value` of the next step.
pub fn one_step_targets<State: Copy>(
    episode: &Episode<State>,
    gamma: f32,
    value: impl Fn(Step<State>) -> Option<f32>,
) -> Vec<Option<String>> {
    let target = |(_, next)| match next {
        Next::Step(next) => Some(format!("0 + {gamma} × {}", operand(value(next)?))),
        Next::End { reward } => Some(format!("{} + {gamma} × 0", figure(reward))),
    };
    episode.transitions().map(target).collect()
}

/// The table that learns by this rule.
pub const fn algorithm<R: UpdateRule>() -> Algorithm {
    Algorithm {
        name: R::NAME,
        about: R::ABOUT,
        self_play_only: false,
        default_games: |_| 200_000,
        declare: |task, settings| {
            let hyper = Hyperparameters::<R>::declare(task, settings);
            Box::new(move |_| match lists_its_table(task.board) {
                true => Ok(Box::new(TabularLearner::<R, ListedTable>::new(task.board, hyper)?)),
                false => Ok(Box::new(TabularLearner::<R, HashedTable>::new(task.board, hyper)?)),
            })
        },
    }
}

#[derive(Clone, Copy)]
struct Hyperparameters<R> {
    learning_rate: f32,
    discount: f32,
    epsilon: Epsilon,
    draw_reward: f32,
    initial_value: f32,
    symmetry: bool,
    most_bytes: usize,
    rule: R,
}

impl<R: UpdateRule> Hyperparameters<R> {
    fn declare(task: Task, settings: &mut Settings<'_>) -> Self {
        let initial = "What every entry of the table starts at";
        Self {
            learning_rate: table_learning_rate(settings, 0.1),
            discount: discount(settings, 0.9),
            epsilon: Epsilon::declare(settings, 0.1),
            draw_reward: declare_draw_reward(settings),
            initial_value: settings.within("initial_value", 0.0, -1000.0..=1000.0, initial) as f32,
            symmetry: symmetry(settings, false),
            most_bytes: table_memory(settings, task.board),
            rule: R::declare(settings),
        }
    }
}

struct TabularLearner<R, T> {
    hyper: Hyperparameters<R>,
    table: T,
    games: u64,
}

impl<R: UpdateRule, T: LookupTable> TabularLearner<R, T> {
    fn new(board: Board, hyper: Hyperparameters<R>) -> Result<Self> {
        let shape = TableShape {
            keying: R::KEYING,
            symmetry: hyper.symmetry,
            initial_values: vec![hyper.initial_value],
            most_bytes: hyper.most_bytes,
        };
        Ok(Self { hyper, table: T::new(board, shape)?, games: 0 })
    }
}

impl<R: UpdateRule, T: LookupTable> Learner for TabularLearner<R, T> {
    #[inline]
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        if rng.chance(self.hyper.epsilon.after(self.games)) {
            position.random_move(rng)
        } else {
            self.table.best(self.table.state(position)).choose(rng)
        }
    }

    /// No state comes twice in an episode, so learning afterwards in move order is the same as
    /// learning after each move.
    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> Result<()> {
        let Hyperparameters { rule, learning_rate, discount, draw_reward, .. } = self.hyper;
        for episode in self.table.episodes(game, role, draw_reward) {
            rule.update(&mut self.table, &episode, learning_rate, discount);
        }
        self.games += 1;
        Ok(())
    }
}

impl<R: UpdateRule, T: LookupTable> BuiltInLearner for TabularLearner<R, T> {
    fn learned(&self) -> Result<Learned> {
        Ok(Learned::new(Greedy { table: self.table.clone() }, self.table.tensors(TENSOR)))
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.table.fill(TENSOR, tensors)
    }

    fn stats(&self) -> LearnerStats {
        LearnerStats { draw_reward: self.hyper.draw_reward, ..self.table.stats() }
    }

    fn save(&self) -> Vec<u8> {
        let (values, updates) = self.table.saved();
        pack(&(values, updates, self.games))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        let (values, updates, games) = unpack(saved)?;
        self.table.restore(values, updates);
        self.games = games;
        Ok(())
    }

    fn work_through(&mut self, game: &Game, role: Role) -> Option<WorkedUpdates> {
        let Hyperparameters { rule, learning_rate, discount, draw_reward, .. } = self.hyper;
        let before = self.table.clone();
        self.learn(game, role, &mut Rng::new(0)).ok()?;
        let after = &self.table;

        let mut lines = Vec::new();
        for episode in before.episodes(game, role, draw_reward) {
            let targets = rule.targets_in_numbers(&before, &episode, discount);
            let plies = game.movers().positions(|mover| mover == episode.seat);
            for (ply, (&step, target)) in plies.zip(episode.steps.iter().zip(targets)) {
                let line = match target {
                    Some(target) => step_towards(before[step], learning_rate, &target, after[step]),
                    None => "no update, as its next move explored".to_owned(),
                };
                lines.push((ply, line));
            }
        }
        let [rule, key] = R::IN_SYMBOLS;
        Some(WorkedUpdates { rule, key, lines })
    }
}

/// Plays the moves with the highest value.
struct Greedy<T> {
    table: T,
}

impl<T: LookupTable> Policy for Greedy<T> {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.table.best(self.table.state(position)))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let values = to_f64(self.table.row(self.table.state(position)));
        Some(Reason { values, ..Reason::new("it has learned to expect the most from this move") })
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::game::Mark;
    use crate::learn::algorithm::tuned;
    use crate::testing::game;

    /// The values of X's moves in its win along the top row, after learning from that game
    /// and then from the `other` ones, with α and γ both one half.
    pub fn worked_example<R: UpdateRule>(settings: &str, other: &[&str]) -> Vec<f32> {
        let settings = format!("learning_rate = 0.5\ndiscount = 0.5\n{settings}");
        let hyper = tuned(Hyperparameters::<R>::declare, &settings);
        let mut learner = TabularLearner::<R, ListedTable>::new(Board::default(), hyper).unwrap();
        let won = game("1 4 2 5 3");
        for played in std::iter::once(won.clone()).chain(other.iter().map(|moves| game(moves))) {
            learner.learn(&played, Role::Seat(Mark::X), &mut Rng::new(1)).unwrap();
        }
        let episode = learner.table.episodes(&won, Role::Seat(Mark::X), 0.0).next().unwrap();
        episode.steps.iter().map(|&step| learner.table[step]).collect()
    }
}
