//! A game of your own, with the whole command line: Othello on 6×6.
//!
//! Try `cargo run --release --example 05_othello -- train --minutes 5`, and then `play` or `audit`.

use std::process::ExitCode;

use noughts::game::{Cell, CellSet, Grid, Mark, Outcome, Rules, State, Symmetry};

const SIDE: usize = 6;
const GRID: Grid = Grid { other_moves: &["pass"], ..Grid::new(SIDE, SIDE) };
const PASS: Cell = Cell::new(SIDE * SIDE);

/// Sets of cells have a bit for each, in reading order.
const ALL: u64 = (1 << (SIDE * SIDE)) - 1;
const LEFT_COLUMN: u64 = ALL / ((1 << SIDE) - 1);
const RIGHT_COLUMN: u64 = LEFT_COLUMN << (SIDE - 1);

/// Each is a step to the right and a step down.
const DIRECTIONS: [(i32, i32); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

struct Othello;

impl Rules for Othello {
    fn name(&self) -> &str {
        "othello"
    }

    fn about(&self) -> &str {
        "A disc must enclose a row of the other's discs, which are then turned over. With no such \
         move, pass. When neither player has one, whoever has more discs wins."
    }

    fn actions(&self) -> usize {
        SIDE * SIDE + 1
    }

    fn grid(&self) -> Option<Grid> {
        Some(GRID)
    }

    fn start(&self) -> State {
        let discs = |cells: [usize; 2]| cells.map(Cell::new).into_iter().collect();
        State { x: discs([15, 20]), o: discs([14, 21]), ..State::EMPTY }
    }

    fn legal(&self, state: &State) -> CellSet {
        let [mine, theirs] = state.sides().map(bits);
        match moves(mine, theirs) {
            0 => PASS.into(),
            moves => cells(moves),
        }
    }

    fn play(&self, state: &State, action: Cell) -> State {
        if action == PASS {
            return state.handed_over(state.sides());
        }
        let [mine, theirs] = state.sides().map(bits);
        let disc = 1 << action.index();
        let mut turned = 0;
        for direction in DIRECTIONS {
            let row = rows_from(disc, theirs, direction);
            if step(row, direction) & mine != 0 {
                turned |= row;
            }
        }
        state.handed_over([mine | disc | turned, theirs & !turned].map(cells))
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        let [x, o] = [state.x, state.o].map(bits);
        if moves(x, o) != 0 || moves(o, x) != 0 {
            return None;
        }
        Some(match x.count_ones().cmp(&o.count_ones()) {
            std::cmp::Ordering::Greater => Outcome::Win(Mark::X),
            std::cmp::Ordering::Equal => Outcome::Draw,
            std::cmp::Ordering::Less => Outcome::Win(Mark::O),
        })
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        GRID.symmetries()
    }
}

/// The free cells from which a row of `theirs` leads to one of `mine`.
fn moves(mine: u64, theirs: u64) -> u64 {
    let beyond = |direction| step(rows_from(mine, theirs, direction), direction);
    DIRECTIONS.map(beyond).into_iter().fold(0, |all, cells| all | cells) & !mine & !theirs
}

/// The unbroken rows of `discs` that begin one step from any of the `starts`.
fn rows_from(starts: u64, discs: u64, direction: (i32, i32)) -> u64 {
    (0..SIDE - 2).fold(0, |rows, _| step(starts | rows, direction) & discs)
}

/// Moves some cells by one step, and drops those that leave the board.
fn step(cells: u64, (right, down): (i32, i32)) -> u64 {
    let staying = match right {
        1 => cells & !RIGHT_COLUMN,
        -1 => cells & !LEFT_COLUMN,
        _ => cells,
    };
    staying.rotate_left((right + down * SIDE as i32).rem_euclid(64) as u32) & ALL
}

fn bits(cells: CellSet) -> u64 {
    cells.bits() as u64
}

fn cells(bits: u64) -> CellSet {
    CellSet::from_bits(bits.into())
}

fn main() -> ExitCode {
    noughts::command_line(Othello)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_and_their_symmetries_are_sound() {
        noughts::game::check(Othello).unwrap();
    }

    #[test]
    fn it_has_the_known_numbers_of_move_sequences() {
        fn sequences(state: &State, moves: usize) -> usize {
            let after = |action| sequences(&Othello.play(state, action), moves - 1);
            if moves == 0 { 1 } else { Othello.legal(state).iter().map(after).sum() }
        }
        let counts = [1, 2, 3, 4, 5, 6, 7].map(|moves| sequences(&Othello.start(), moves));
        assert_eq!(counts, [4, 12, 56, 244, 1_364, 7_604, 47_740]);
    }
}
