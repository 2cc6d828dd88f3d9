//! An ε-greedy learner with a table of values. An [`UpdateRule`] is all that it lacks.

use std::sync::Arc;

use super::episode::{Episode, Next, Step, declare_draw_reward};
use super::value_table::{Keying, ValueTable};
use crate::error::Result;
use crate::game::{Board, Cell, Game, Node, Position};
use crate::learn::algorithm::checkpoint_holds;
use crate::learn::common::{self, Epsilon};
use crate::learn::working::{Working, figure, nudge, operand};
use crate::learn::{Algorithm, Learned, Learner, LearnerStats, Resumable, Role, Task, widened};
use crate::network::Tensors;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;
use crate::settings::Settings;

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
    fn update(self, table: &mut ValueTable, episode: &Episode<Node>, alpha: f32, gamma: f32);

    /// The target of each step with its numbers filled in, or `None` where there is no update.
    fn targets_in_numbers(
        self,
        table: &ValueTable,
        episode: &Episode<Node>,
        gamma: f32,
    ) -> Vec<Option<String>>;
}

/// The same for targets of the form R + γ × the `value` of what comes next.
pub fn one_step_targets(
    episode: &Episode<Node>,
    gamma: f32,
    value: impl Fn(Step<Node>) -> Option<f32>,
) -> Vec<Option<String>> {
    let target = |(_, next)| match next {
        Next::Step(next) => Some(format!("0 + {gamma} × {}", operand(value(next)?))),
        Next::End { reward } => Some(format!("{} + {gamma} × 0", figure(reward))),
    };
    episode.transitions().map(target).collect()
}

#[derive(Clone, Copy)]
pub struct Tabular<R> {
    learning_rate: f32,
    discount: f32,
    epsilon: Epsilon,
    draw_reward: f32,
    initial_value: f32,
    symmetry: bool,
    rule: R,
}

impl<R: UpdateRule> Algorithm for Tabular<R> {
    const NAME: &str = R::NAME;
    const ABOUT: &str = R::ABOUT;

    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        let initial = "What every entry of the table starts at";
        Self {
            learning_rate: common::table_rate(settings, board, 0.1),
            discount: common::discount(settings, 0.9),
            epsilon: Epsilon::declare(settings, 0.1),
            draw_reward: declare_draw_reward(settings),
            initial_value: settings.within("initial_value", 0.0, -1000.0..=1000.0, initial) as f32,
            symmetry: common::symmetry(settings, false),
            rule: R::declare(settings),
        }
    }

    fn start(self, board: Board, _: &mut Rng) -> Result<Box<dyn Resumable>> {
        Ok(Box::new(TabularLearner { table: self.table(board)?, hyper: self, games: 0 }))
    }
}

impl<R: UpdateRule> Tabular<R> {
    fn table(&self, board: Board) -> Result<ValueTable> {
        ValueTable::new(board, R::KEYING, self.symmetry, |_| self.initial_value)
    }
}

struct TabularLearner<R> {
    hyper: Tabular<R>,
    table: ValueTable,
    games: u64,
}

impl<R: UpdateRule> Learner for TabularLearner<R> {
    #[inline]
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        if rng.chance(self.hyper.epsilon.after(self.games)) {
            position.random_move(rng)
        } else {
            self.table.best(self.table.graph.node(position)).choose(rng)
        }
    }

    /// No state comes twice in an episode, so learning afterwards in move order is the same as
    /// learning after each move.
    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> Result<()> {
        let Tabular { rule, learning_rate, discount, draw_reward, .. } = self.hyper;
        let states = self.table.graph.path(game.moves());
        for &seat in role.seats() {
            let episode = Episode::new(game, &states, seat, draw_reward);
            rule.update(&mut self.table, &episode, learning_rate, discount);
        }
        self.games += 1;
        Ok(())
    }
}

impl<R: UpdateRule> Resumable for TabularLearner<R> {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        Ok(Arc::new(Greedy(self.table.clone())))
    }

    fn stats(&self) -> LearnerStats {
        self.table.stats(self.hyper.draw_reward)
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.table.fill(VALUES, tensors)
    }

    fn work_through(&mut self, game: &Game, role: Role) -> Option<Working> {
        let before = self.table.clone();
        let Tabular { rule, learning_rate, discount, draw_reward, .. } = self.hyper;
        self.learn(game, role, &mut Rng::new(0)).ok()?;
        let mut lines = Vec::new();
        for &seat in role.seats() {
            let episode = Episode::new(game, &before.graph.path(game.moves()), seat, draw_reward);
            let targets = rule.targets_in_numbers(&before, &episode, discount);
            for ((&step, target), ply) in
                episode.steps.iter().zip(targets).zip((seat as usize..).step_by(2))
            {
                lines.push((
                    ply,
                    match target {
                        Some(target) => {
                            nudge(before[step], learning_rate, &target, self.table[step])
                        }
                        None => "no update, as its next move explored".to_owned(),
                    },
                ));
            }
        }
        let [rule, key] = R::IN_SYMBOLS;
        Some(Working { rule, key, lines })
    }

    checkpoint_holds!(table.values, table.updates, games);
}

const VALUES: &str = "values";

/// Plays the moves with the highest value.
struct Greedy(ValueTable);

impl Policy for Greedy {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.0.best(self.0.graph.node(position)))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let values = widened(self.0.row(self.0.graph.node(position)));
        Some(Reason { values, ..Reason::new("the best learned value") })
    }
}

impl Learned for Greedy {
    fn tensors(&self) -> Tensors {
        self.0.tensors(VALUES)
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
        let hyper: Tabular<R> = tuned(&format!("learning_rate = 0.5\ndiscount = 0.5\n{settings}"));
        let mut learner =
            TabularLearner { table: hyper.table(Board::default()).unwrap(), hyper, games: 0 };
        let won = game("1 4 2 5 3");
        for played in std::iter::once(won.clone()).chain(other.iter().map(|moves| game(moves))) {
            learner.learn(&played, Role::Seat(Mark::X), &mut Rng::new(1)).unwrap();
        }
        let episode = Episode::new(&won, &learner.table.graph.path(won.moves()), Mark::X, 0.0);
        episode.steps.iter().map(|&step| learner.table[step]).collect()
    }
}
