//! Generators that the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Board, Cell, CellSet, Game, Mark, Outcome, Position, Rule, Rules, State};
use crate::random::stream;

/// Settings that make a property test try the same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Any board, from 1×1 to 20×20.
pub fn board() -> impl Strategy<Value = Board> {
    (1..=20usize, 1..=20usize, 1..=6usize)
        .prop_map(|(width, height, k)| Board::new(width, height, k.min(width.max(height))).unwrap())
}

/// A position part of the way through a random game on any board.
pub fn unfinished_position() -> impl Strategy<Value = Position> {
    unfinished_position_on(board())
}

pub fn unfinished_position_under_any_rule() -> impl Strategy<Value = Position> {
    let rules = proptest::sample::select(&Rule::ALL);
    unfinished_position_on((board(), rules).prop_map(|(board, rule)| board.with_rule(rule)))
}

fn unfinished_position_on(boards: impl Strategy<Value = Board>) -> impl Strategy<Value = Position> {
    (boards, any::<u64>(), 0..120usize).prop_map(|(board, seed, moves)| {
        Position::new(board).random_game(&mut stream(seed, 0)).take(moves + 1).last().unwrap()
    })
}

/// Cells with a space between them.
pub fn spaced(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

/// A game on 3×3 from its cells' numbers.
pub fn game(moves: &str) -> Game {
    let board = Board::default();
    let cells: Vec<Cell> = moves.split(' ').map(|cell| board.parse_cell(cell).unwrap()).collect();
    Game::from_moves(board, &cells).unwrap()
}

/// The unfinished positions of one random game after another.
pub fn random_positions(board: Board) -> impl Iterator<Item = Position> {
    let mut rng = stream(1, 0);
    std::iter::successors(Some(Position::new(board)), move |position| {
        let next = position.play(position.legal().choose(&mut rng));
        Some(if next.outcome().is_some() { Position::new(board) } else { next })
    })
}

/// How many different sequences of so many moves there are from a position.
pub fn sequences(position: &Position, moves: usize) -> usize {
    match moves {
        1 => position.legal().len(),
        _ => position.legal().iter().map(|cell| sequences(&position.play(cell), moves - 1)).sum(),
    }
}

/// Dots and boxes on 2×2, in which a player may move twice and the last mover may lose. A state's marks are
/// the boxes, and its `extra` the edges.
struct DotsAndBoxes {
    is_small: bool,
}

const BOXES: [u32; 4] = [0b10_1101, 0b101_1010, 0b10_1101 << 5, 0b101_1010 << 5];

impl Rules for DotsAndBoxes {
    fn name(&self) -> &str {
        if self.is_small { "listed-dots" } else { "unlisted-dots" }
    }

    fn actions(&self) -> usize {
        12
    }

    fn is_small(&self) -> bool {
        self.is_small
    }

    fn start(&self) -> State {
        State::EMPTY
    }

    fn legal(&self, state: &State) -> CellSet {
        CellSet::from_bits((0xfff & !state.extra).into())
    }

    fn play(&self, state: &State, action: Cell) -> State {
        let edges = state.extra | 1 << action.index();
        let complete = |edges: u32| {
            let boxes = (0..4).filter(|&index| BOXES[index] & !edges == 0);
            boxes.map(Cell::new).collect::<CellSet>()
        };
        let won = complete(edges) - complete(state.extra);
        let [mine, theirs] = state.sides();
        let next = State { extra: edges, ..state.handed_over([mine | won, theirs]) };
        if won.is_empty() { next } else { State { mover: state.mover, ..next } }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        (state.extra == 0xfff).then(|| match state.x.len() {
            2 => Outcome::Draw,
            boxes => Outcome::Win(if boxes > 2 { Mark::X } else { Mark::O }),
        })
    }

    fn show(&self, state: &State) -> String {
        format!("{:012b}", state.extra)
    }
}

/// The game as a large one, which nothing may list, and as a small one, on which the solver knows the truth.
pub fn dots_and_boxes() -> [Board; 2] {
    [false, true].map(|is_small| Board::from_rules(DotsAndBoxes { is_small }).unwrap())
}

/// The result of best play from a position's state on a small board with the same rules.
pub fn true_outcome(position: &Position, small: Board) -> Outcome {
    let same = Position::from_state(small, position.state()).unwrap();
    crate::solve::Solver::of(small).unwrap().value(&same)
}
