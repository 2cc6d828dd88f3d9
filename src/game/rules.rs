//! The [`Rules`] trait: all that the lab needs to know about a game.

use super::{Cell, CellSet, Grid, Mark, Outcome, Symmetry};
use crate::random::Rng;

/// A game for two players, with no chance and nothing hidden, that always ends.
///
/// A player may move twice in a row, a pass is a move, and the last mover need not be the winner.
/// Every method must give the same answer whenever it is asked the same.
/// [`Board::from_rules`](super::Board::from_rules) makes a board of it, and [`check`](super::check) tests it.
pub trait Rules: Send + Sync + 'static {
    /// What commands and files call the game.
    fn name(&self) -> &str;

    /// How many different moves there are, up to 400. Each is a [`Cell`] with an index below this.
    fn actions(&self) -> usize;

    /// The first state, in which X is to move.
    fn start(&self) -> State;

    /// The moves of an unfinished state; at least one.
    fn legal(&self, state: &State) -> CellSet;

    /// The state after a legal move.
    fn play(&self, state: &State, action: Cell) -> State;

    /// How the game has ended, or `None` while it goes on.
    fn outcome(&self, state: &State) -> Option<Outcome>;

    /// The grid on which a state's marks are drawn. A game without one must [`show`](Self::show) itself.
    fn grid(&self) -> Option<Grid> {
        None
    }

    /// A picture of a state, for a game that has no grid.
    fn show(&self, _state: &State) -> String {
        String::new()
    }

    /// The cells of the grid to pick out as X's and as O's, such as a line that has won.
    fn highlights(&self, _state: &State) -> [CellSet; 2] {
        [CellSet::EMPTY; 2]
    }

    /// The rules in a few sentences, for a person who is about to play.
    fn about(&self) -> &str {
        ""
    }

    /// Whether it has at most three million states. They are then listed, and every answer is exact.
    fn is_small(&self) -> bool {
        false
    }

    /// What a network sees of an unfinished state: always equally many numbers, best from the mover's
    /// side. With none, it sees the state's fields and the legal moves.
    fn features(&self, _state: &State) -> Vec<f32> {
        Vec::new()
    }

    /// The ways to turn the game that change nothing about it. Learners then need fewer games.
    fn symmetries(&self) -> Vec<Symmetry> {
        Vec::new()
    }

    /// A state under one of those symmetries. Write it if `extra` has to be turned too.
    fn turned(&self, state: &State, symmetry: &Symmetry) -> State {
        State { x: symmetry.cells(state.x), o: symmetry.cells(state.o), ..*state }
    }

    /// How the game ends if both players move at random. Write it only to make `mcts` faster.
    fn random_playout(&self, state: &State, rng: &mut Rng) -> Outcome {
        plain_playout(self, *state, rng)
    }
}

/// Where a game stands. Its [`Rules`] give the fields their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// X's marks on the grid. Without a grid, 400 bits for any purpose.
    pub x: CellSet,
    /// The same for O.
    pub o: CellSet,
    /// The player to move.
    pub mover: Mark,
    /// Anything else that the rules must remember.
    pub extra: u32,
}

impl State {
    /// No marks, and X to move.
    pub const EMPTY: Self = Self { x: CellSet::EMPTY, o: CellSet::EMPTY, mover: Mark::X, extra: 0 };

    /// The mover's marks, and then the other player's.
    pub fn sides(&self) -> [CellSet; 2] {
        if self.mover == Mark::X { [self.x, self.o] } else { [self.o, self.x] }
    }

    /// The state in which the mover has left these [`sides`](Self::sides), and the other player is to move.
    #[must_use]
    pub fn handed_over(&self, [mine, theirs]: [CellSet; 2]) -> Self {
        let [x, o] = if self.mover == Mark::X { [mine, theirs] } else { [theirs, mine] };
        Self { x, o, mover: self.mover.other(), extra: self.extra }
    }
}

pub(super) fn plain_playout(
    rules: &(impl Rules + ?Sized),
    mut state: State,
    rng: &mut Rng,
) -> Outcome {
    loop {
        if let Some(outcome) = rules.outcome(&state) {
            return outcome;
        }
        state = rules.play(&state, rules.legal(&state).choose(rng));
    }
}
