//! Moves and games by chance alone.

use rand::RngExt;

use super::{Cell, CellSet, Mark, Outcome, Position};
use crate::random::Rng;

impl Position {
    /// A uniformly random move in an unfinished position, as `legal().choose(rng)` but faster.
    #[inline(always)]
    pub(crate) fn random_move(&self, rng: &mut Rng) -> Cell {
        let board = self.board();
        if board.has_gravity() || board.restricts(self.turn()) || !board.has_lines() {
            return self.random_among_few(rng);
        }
        let chosen = rng.random_range(0..u32::from(self.free_count)) as usize;
        if self.board().area() > 16 {
            return self.free().nth(chosen);
        }
        CellSet::nth_of_small(!(self.marks(Mark::X).small() | self.marks(Mark::O).small()), chosen)
    }

    /// Not inlined, which would slow the tables under the other rules.
    #[inline(never)]
    fn random_among_few(&self, rng: &mut Rng) -> Cell {
        if !self.board().has_lines() {
            return self.legal().choose(rng);
        }
        // Judging the cell that is drawn costs far less than finding all that are forbidden.
        let mut cells = self.resting_cells();
        loop {
            let cell = cells.choose(rng);
            if self.foul(cell).is_none() {
                return cell;
            }
            cells = cells - cell.into();
        }
    }

    /// This unfinished position, and those that follow it in a random game.
    pub(crate) fn random_game(self, rng: &mut Rng) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |position| {
            Some(position.play(position.random_move(rng))).filter(|next| next.outcome().is_none())
        })
    }

    /// How the game ends if both players move at random from here.
    pub(crate) fn random_playout(&self, rng: &mut Rng) -> Outcome {
        if let Some(outcome) = self.outcome() {
            return outcome;
        }
        if let Some(rules) = self.board().rules() {
            return rules.random_playout(&self.state(), rng);
        }
        if self.board().restricts(Mark::X) {
            return self.play(self.random_move(rng)).random_playout(rng);
        }
        let mut free = Vec::with_capacity(self.board().area());
        free.extend(self.legal().iter());
        let mut turn = self.turn();
        let mut marks = self.all_marks();
        while !free.is_empty() {
            let cell = free.swap_remove(rng.random_range(0..free.len() as u32) as usize);
            marks[turn].insert(cell);
            if self.board().has_line_through(cell, turn, &marks[turn]) {
                return self.line_by(turn);
            }
            if self.board().has_gravity() {
                free.extend(cell.index().checked_sub(self.board().width()).map(Cell::from_index));
            }
            turn = turn.other();
        }
        Outcome::Draw
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Board;
    use crate::random::stream;

    #[test]
    fn random_playouts_end_as_often_as_random_games() {
        let start = Position::new(Board::default());
        let mut rng = stream(1, 0);
        let wins = (0..20_000).filter(|_| start.random_playout(&mut rng) == Outcome::Win(Mark::X));
        assert!((wins.count() as f64 / 20_000.0 - 737.0 / 1260.0).abs() < 0.01);
    }

    #[test]
    fn playouts_keep_every_rule() {
        fn x_wins(position: &Position) -> f64 {
            let probabilities = position.legal().iter().map(|cell| x_wins(&position.play(cell)));
            match position.outcome() {
                Some(outcome) => f64::from(outcome == Outcome::Win(Mark::X)),
                None => probabilities.sum::<f64>() / position.legal().len() as f64,
            }
        }
        for name in ["3x3-misere", "4x3-gravity", "4x2k3-exact", "3x3-renju"] {
            let start = Position::new(name.parse().unwrap());
            let mut rng = stream(1, 0);
            let wins =
                (0..20_000).filter(|_| start.random_playout(&mut rng) == Outcome::Win(Mark::X));
            assert!((wins.count() as f64 / 20_000.0 - x_wins(&start)).abs() < 0.01, "{name}");
        }
    }
}
