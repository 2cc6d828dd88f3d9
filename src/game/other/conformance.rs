//! Checking that a game's rules keep the promises of the [`Rules`] trait.

use itertools::Itertools;

use super::flaw::Flaw;
use crate::error::{Error, Result, usage};
use crate::game::rules::plain_playout;
use crate::game::{
    Board, Cell, CellSet, Grid, LARGEST_AREA, LONGEST_SIDE, Mark, Rules, State, Symmetry,
};
use crate::random::{Rng, stream};

/// The most moves in one game. A search's proofs count no further.
pub const LONGEST_GAME: usize = 900;

const MOST_FEATURES: usize = 4096;
const MOST_SYMMETRIES: usize = 256;

/// What [`check`] plays of a large game.
const GAMES: u64 = 300;
const PLAYOUTS: u32 = 2000;

/// Tests a game's rules, for a call from your own tests. An error shows the moves that lead to the flaw.
///
/// A [small](Rules::is_small) game is checked in every state, which proves its symmetries. A large one is
/// checked in every state of 300 random games, under every symmetry.
pub fn check(rules: impl Rules) -> Result<()> {
    let checker = Checker::new(&rules)?;
    if !rules.is_small() {
        checker.check_games(GAMES, |_| &checker.symmetries)?;
    }
    let name = rules.name().to_owned();
    let board = Board::checked(Box::new(rules), name)?;
    check_playouts(board.rules().expect("it was made of rules"))
}

pub struct Checker<'a> {
    rules: &'a dyn Rules,
    /// The identity, and then those that the rules declare.
    pub symmetries: Vec<Symmetry>,
    actions: CellSet,
    /// Where a state may have marks, if the game has a grid.
    area: Option<CellSet>,
    feature_count: usize,
}

impl<'a> Checker<'a> {
    /// Checks all that the rules say of the game as a whole.
    pub fn new(rules: &'a dyn Rules) -> Result<Self> {
        let refusal = |problem: String| usage!("{}: {problem}", rules.name());
        let actions = rules.actions();
        if !(1..=LARGEST_AREA).contains(&actions) {
            return Err(refusal(format!("a game has 1 to {LARGEST_AREA} actions, not {actions}")));
        }
        if let Some(grid) = rules.grid() {
            check_grid(grid, actions).map_err(refusal)?;
        }
        let first = |count| (0..count).map(Cell::from_index).collect::<CellSet>();
        let declared = rules.symmetries().into_iter().map(|symmetry| symmetry.over(actions));
        let symmetries = [Symmetry::new(0..actions)].into_iter().chain(declared).unique();
        let symmetries = symmetries.collect_vec();
        if symmetries.len() > MOST_SYMMETRIES {
            return Err(refusal(format!("a game has at most {MOST_SYMMETRIES} symmetries")));
        } else if symmetries.iter().any(|symmetry| !symmetry.permutes(actions)) {
            return Err(refusal("a symmetry must give each action a different action".into()));
        }

        let start = rules.start();
        let mut checker = Self {
            rules,
            symmetries,
            actions: first(actions),
            area: rules.grid().map(|grid| first(grid.width * grid.height)),
            feature_count: 0,
        };
        checker.check_start(&start).map_err(|problem| checker.flaw(&problem, &[], &start))?;
        checker.feature_count = rules.features(&start).len();
        if checker.feature_count > MOST_FEATURES {
            return Err(refusal(format!(
                "a game has at most {MOST_FEATURES} features; without features(), each symbol at each place of its pictures is one"
            )));
        }
        Ok(checker)
    }

    fn check_start(&self, start: &State) -> Result<(), String> {
        let rules = self.rules;
        let is_turned = |symmetry| rules.turned(start, symmetry) != *start;
        let problem = if rules.outcome(start).is_some() {
            "the game is over before its first move; an unfinished game has no result"
        } else if start.mover != Mark::X {
            "the first move must be the first player's"
        } else if rules.start() != *start {
            "start() answers differently when it is asked again"
        } else if rules.is_small() && self.symmetries.iter().any(is_turned) {
            "a symmetry changes the start, which in a small game it may not"
        } else if rules.grid().is_none() && rules.show(start).trim().is_empty() {
            "the picture is empty; show() must draw the state"
        } else {
            return Ok(());
        };
        Err(problem.to_owned())
    }

    /// Tries one symmetry in each state, and the next in the next.
    pub fn check_quickly(&self, games: u64) -> Result<()> {
        let one = |state: usize| &self.symmetries[state % self.symmetries.len()..][..1];
        self.check_games(games, one)
    }

    /// `symmetries` gives those to try in the nth state that is met.
    fn check_games<'s>(
        &self,
        games: u64,
        symmetries: impl Fn(usize) -> &'s [Symmetry],
    ) -> Result<()> {
        let mut states_met = 0;
        for game in 0..games {
            let mut rng = stream(0, game);
            let mut state = self.rules.start();
            let mut moves = Vec::new();
            loop {
                let checked = self.check_state(&state, symmetries(states_met));
                checked.map_err(|problem| self.flaw(&problem, &moves, &state))?;
                states_met += 1;
                if self.rules.outcome(&state).is_some() {
                    break;
                } else if moves.len() == LONGEST_GAME {
                    return Err(self.flaw(&Self::too_long(), &moves, &state));
                }
                let action = self.rules.legal(&state).choose(&mut rng);
                state = self.rules.play(&state, action);
                moves.push(action);
            }
        }
        Ok(())
    }

    pub fn too_long() -> String {
        format!(
            "the game still goes on after {LONGEST_GAME} moves, which is the most that it may take"
        )
    }

    /// Says what is wrong in one state, if anything is.
    pub fn check_state(&self, state: &State, symmetries: &[Symmetry]) -> Result<(), String> {
        let rules = self.rules;
        let wavers = |method| Err(format!("{method}() answers differently when it is asked again"));
        let outcome = rules.outcome(state);
        if outcome != rules.outcome(state) {
            return wavers("outcome");
        } else if self.area.is_some_and(|area| !((state.x | state.o) - area).is_empty()) {
            return Err("a mark lies outside the grid".to_owned());
        }
        if outcome.is_none() {
            let legal = rules.legal(state);
            let features = rules.features(state);
            if legal.is_empty() {
                return Err("the game goes on, but legal() gives no move; a pass is a move".into());
            } else if let Some(action) = (legal - self.actions).first() {
                let last = rules.actions() - 1;
                return Err(format!(
                    "legal() gives {}, but the actions are 0 to {last}",
                    action.index()
                ));
            } else if legal != rules.legal(state) {
                return wavers("legal");
            } else if legal
                .iter()
                .any(|action| rules.play(state, action) != rules.play(state, action))
            {
                return wavers("play");
            } else if features.len() != self.feature_count {
                let [here, first] = [features.len(), self.feature_count];
                return Err(format!("features() gives {here} numbers, and at the start {first}"));
            } else if features.iter().any(|feature| !feature.is_finite()) {
                return Err("features() gives a number that is not finite".to_owned());
            }
        }
        symmetries.iter().try_for_each(|symmetry| self.check_symmetry(state, symmetry))
    }

    /// Turning the state and then playing must be the same as playing and then turning.
    fn check_symmetry(&self, state: &State, symmetry: &Symmetry) -> Result<(), String> {
        let rules = self.rules;
        let image = rules.turned(state, symmetry);
        let commutes = |action| {
            rules.play(&image, symmetry.cell(action))
                == rules.turned(&rules.play(state, action), symmetry)
        };
        let changed = if image.mover != state.mover {
            "the mover"
        } else if rules.outcome(&image) != rules.outcome(state) {
            "the outcome"
        } else if rules.outcome(state).is_some() {
            return Ok(());
        } else if rules.legal(&image) != symmetry.cells(rules.legal(state)) {
            "the legal moves"
        } else if !rules.legal(state).iter().all(commutes) {
            "where a move leads"
        } else {
            return Ok(());
        };
        let images = self.actions.iter().map(|action| symmetry.cell(action).index()).join(", ");
        Err(format!("the symmetry [{images}] is none, since it changes {changed}"))
    }

    pub fn flaw(&self, problem: &str, moves: &[Cell], state: &State) -> Error {
        let picture = match self.rules.grid() {
            None => self.rules.show(state),
            Some(grid) => {
                let symbol = |index| match Cell::from_index(index) {
                    cell if state.x.contains(cell) => 'X',
                    cell if state.o.contains(cell) => 'O',
                    _ => '.',
                };
                let row = |row| (row * grid.width..(row + 1) * grid.width).map(symbol).join(" ");
                (0..grid.height).map(row).join("\n")
            }
        };
        Flaw { game: self.rules.name(), problem, moves, picture: &picture }.error()
    }
}

fn check_grid(grid: Grid, actions: usize) -> Result<(), String> {
    let sides = [grid.width, grid.height, grid.block_width, grid.block_height];
    if !sides.iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Err(format!("the sides of a grid and of its blocks are 1 to {LONGEST_SIDE}"));
    }
    match grid.width * grid.height + grid.other_moves.len() {
        named if named == actions => Ok(()),
        named => {
            Err(format!("its grid has {named} cells and other moves, but it has {actions} actions"))
        }
    }
}

/// A game's own playout must end in each way as often as random moves do.
fn check_playouts(rules: &dyn Rules) -> Result<()> {
    let start = rules.start();
    let mut rng = Rng::new(0);
    let own = (0..PLAYOUTS).map(|_| rules.random_playout(&start, &mut rng)).counts();
    let plain = (0..PLAYOUTS).map(|_| plain_playout(rules, start, &mut rng)).counts();
    // The difference of two such counts has a standard deviation of at most √(n / 2).
    let five_deviations = 5.0 * (f64::from(PLAYOUTS) / 2.0).sqrt();
    for outcome in own.keys().chain(plain.keys()) {
        let [own, plain] = [&own, &plain].map(|counts| counts.get(outcome).copied().unwrap_or(0));
        if own.abs_diff(plain) as f64 > five_deviations {
            return Err(usage!(
                "{}: of {PLAYOUTS} games, {own} by random_playout() end in \"{outcome}\", and {plain} by random moves",
                rules.name()
            ));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Outcome;

    /// Two cells are taken from a row of three, and whoever has the first has won. One part is broken.
    struct Broken {
        part: &'static str,
        is_small: bool,
    }

    impl Rules for Broken {
        fn name(&self) -> &str {
            "broken"
        }

        fn actions(&self) -> usize {
            3
        }

        fn grid(&self) -> Option<Grid> {
            Some(Grid::new(3, 1))
        }

        fn is_small(&self) -> bool {
            self.is_small
        }

        fn start(&self) -> State {
            State::EMPTY
        }

        fn legal(&self, state: &State) -> CellSet {
            let free = CellSet::from_bits(0b111) - state.x - state.o;
            match self.part {
                "stuck" if state.x.bits() == 0b010 => CellSet::EMPTY,
                "range" if state.x.bits() == 0b010 => free.with(Cell::from_index(7)),
                _ => free,
            }
        }

        fn play(&self, state: &State, action: Cell) -> State {
            let [mine, theirs] = state.sides();
            let is_idle = self.part == "endless" && !(mine | theirs).is_empty();
            state.handed_over([if is_idle { mine } else { mine.with(action) }, theirs])
        }

        fn outcome(&self, state: &State) -> Option<Outcome> {
            let winner = if state.x.bits() == 1 { Mark::X } else { Mark::O };
            ((state.x | state.o).len() == 2).then_some(Outcome::Win(winner))
        }

        fn symmetries(&self) -> Vec<Symmetry> {
            Vec::from_iter((self.part == "mirror").then(|| Symmetry::new([2, 1, 0])))
        }

        fn random_playout(&self, state: &State, rng: &mut Rng) -> Outcome {
            if self.part == "playout" { Outcome::Draw } else { plain_playout(self, *state, rng) }
        }
    }

    #[test]
    fn each_flaw_is_found_and_shown_in_a_small_game_and_in_a_large_one() {
        let place = "after the actions [1], which a player types as 2:\n\n  . X .";
        for is_small in [true, false] {
            check(Broken { part: "none", is_small }).unwrap();
            let endless = if is_small { "can go on for ever" } else { "after 900 moves" };
            for (part, words) in [
                ("stuck", ["gives no move", place]),
                ("range", ["gives 7, but the actions are 0 to 2", place]),
                ("mirror", ["the symmetry [2, 1, 0] is none", "the outcome"]),
                ("endless", [endless, "after the actions"]),
                ("playout", ["by random_playout()", "by random moves"]),
            ] {
                let error = check(Broken { part, is_small }).unwrap_err().to_string();
                assert!(words.iter().all(|words| error.contains(words)), "{error}");
            }
        }
    }
}
