//! Michie's MENACE (1961): a matchbox for each position, with coloured beads for its moves. A
//! bead drawn at random is the move, and the result adds beads of that colour or takes one away.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rand::RngExt;

use super::episode::{Episode, Step};
use super::value_table::{Keying, ValueTable};
use crate::error::Result;
use crate::game::{Board, Cell, Game, MOST_CELLS, Mark, Position};
use crate::learn::Working;
use crate::learn::algorithm::checkpoint_holds;
use crate::learn::common::{self, require_small};
use crate::learn::{Algorithm, Learned, Learner, LearnerStats, Resumable, Role, Task};
use crate::network::Tensors;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;
use crate::settings::Settings;

const BEADS: &str = "beads";

#[derive(Clone, Copy)]
pub struct Menace {
    symmetry: bool,
}

#[derive(Clone)]
struct Matchboxes {
    beads: ValueTable,
}

/// Four beads of each colour for a seat's first move, then three, two and one.
fn first_beads(position: &Position) -> f32 {
    (4.0 - position.marks(position.turn()).len() as f32).max(1.0)
}

impl Learner for Matchboxes {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let probabilities = self.probabilities(position);
        let mut drawn =
            rng.random::<f32>() * probabilities.iter().map(|(_, share)| share).sum::<f32>();
        let reached = probabilities.iter().find(|(_, share)| {
            drawn -= share;
            drawn < 0.0
        });
        reached.map_or_else(|| position.random_move(rng), |&(cell, _)| cell)
    }

    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> Result<()> {
        let (beads, Some(outcome)) = (&mut self.beads, game.outcome()) else { return Ok(()) };
        let states = beads.graph.path(game.moves());
        for &seat in role.seats() {
            let change = match outcome.score(seat) {
                1 => 3.0,
                0 => 1.0,
                _ => -1.0,
            };
            for step in Episode::new(game, &states, seat, 0.0).steps {
                // The last free cell needs no box.
                if beads.graph.children(step.state).len() > 1 {
                    beads[step] = (beads[step] + change).max(0.0);
                }
            }
        }
        Ok(())
    }
}

impl Matchboxes {
    /// Each move's share of the beads. Moves that mirror each other are one colour, and split it.
    fn probabilities(&self, position: &Position) -> ArrayVec<(Cell, f32), MOST_CELLS> {
        let moves: ArrayVec<_, MOST_CELLS> =
            self.beads.entries(self.beads.graph.node(position)).collect();
        let sharing = |colour| moves.iter().filter(|&&(_, other)| other == colour).count() as f32;
        let share = |colour| self.beads.values[colour] / sharing(colour);
        moves.iter().map(|&(cell, colour)| (cell, share(colour))).collect()
    }
}

impl Policy for Matchboxes {
    /// Michie's machine resigned at an empty box. Ours plays any legal move, and so can refill it.
    fn moves(&self, position: &Position) -> Moves {
        let by_beads =
            self.probabilities(position).into_iter().map(|(cell, share)| (cell, share.into()));
        Moves::weighted(by_beads).unwrap_or_else(|_| Moves::uniform(position.legal()))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let state = self.beads.graph.node(position);
        let is_empty = self.beads.max(state) <= 0.0;
        let text =
            if is_empty { "its box is empty: any legal move" } else { "a bead drawn from its box" };
        let beads = self.beads.row(state).map(|(cell, beads)| (cell, beads as u32)).collect();
        Some(Reason { beads, ..Reason::new(text) })
    }
}

impl Algorithm for Menace {
    const NAME: &str = "menace";
    const ABOUT: &str = "Michie's matchboxes and beads";

    fn declare(Task { board, .. }: Task, settings: &mut Settings<'_>) -> Self {
        require_small(settings, board);
        Self { symmetry: common::symmetry(settings, true) }
    }

    fn start(self, board: Board, _: &mut Rng) -> Result<Box<dyn Resumable>> {
        let beads = ValueTable::new(board, Keying::Move, self.symmetry, first_beads)?;
        Ok(Box::new(Matchboxes { beads }))
    }
}

impl Learned for Matchboxes {
    fn tensors(&self) -> Tensors {
        self.beads.tensors(BEADS)
    }
}

impl Resumable for Matchboxes {
    fn model(&self) -> Result<Arc<dyn Learned>> {
        Ok(Arc::new(self.clone()))
    }

    fn stats(&self) -> LearnerStats {
        self.beads.stats(0.0)
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.beads.fill(BEADS, tensors)
    }

    fn work_through(&mut self, game: &Game, role: Role) -> Option<Working> {
        let before = self.beads.clone();
        self.learn(game, role, &mut Rng::new(0)).ok()?;
        let line = |(ply, (state, &action)): (usize, (_, &Cell))| {
            let [old, new] = [&before, &self.beads].map(|beads| beads[Step { state, action }]);
            let is_boxed = role.holds(Mark::at_ply(ply)) && before.graph.children(state).len() > 1;
            is_boxed.then(|| {
                (
                    ply,
                    format!(
                        "{old} {} {} = {new}",
                        if new < old { '−' } else { '+' },
                        (new - old).abs()
                    ),
                )
            })
        };
        Some(Working {
            rule: "beads ← beads + 3 for a win, + 1 for a draw, − 1 for a loss",
            key: "Each position has a box, and each move a colour of bead in it. The last free cell needs no box.",
            lines: before
                .graph
                .path(game.moves())
                .into_iter()
                .zip(game.moves())
                .enumerate()
                .filter_map(line)
                .collect(),
        })
    }

    checkpoint_holds!(beads.values, beads.updates);
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::game::{Mark, Node};
    use crate::testing::game;

    fn after(games: &[&str]) -> Matchboxes {
        let beads = ValueTable::new(Board::default(), Keying::Move, true, first_beads).unwrap();
        let mut boxes = Matchboxes { beads };
        for moves in games {
            boxes.learn(&game(moves), Role::Seat(Mark::X), &mut Rng::new(1)).unwrap();
        }
        boxes
    }

    fn beads(boxes: &Matchboxes, position: &str) -> Vec<u32> {
        let position = Position::parse(position, Board::default()).unwrap();
        boxes.reason(&position).unwrap().beads.iter().map(|&(_, beads)| beads).collect()
    }

    #[test]
    fn a_win_adds_three_beads_a_draw_one_and_a_loss_takes_one() {
        let boxes = after(&["1 4 2 5 3", "5 1 9 3 2 8 4 6 7", "2 5 4 1 6 9"]);
        assert_eq!(beads(&boxes, ""), [7, 3, 7, 3, 5, 3, 7, 3, 7]);
        assert_eq!(beads(&boxes, "1 4"), [6, 3, 3, 3, 3, 3, 3]);
        assert_eq!(beads(&boxes, "1 4 2 5"), [5, 2, 2, 2, 2]);
        // The first box holds 7 + 3 + 5 beads, and four corners share theirs.
        let probabilities = boxes.moves(&Position::new(Board::default()));
        let probabilities = [0, 4].map(|cell| probabilities.probability(Cell::from_index(cell)));
        assert_eq!(probabilities, [7.0 / 60.0, 1.0 / 3.0]);
    }

    #[test]
    fn an_empty_box_plays_anywhere() {
        let boxes = after(&["1 4 2 5 9 6", "2 5 4 1 6 9", "5 1 9 2 8 3"].repeat(5));
        let start = Position::new(Board::default());
        assert_eq!(beads(&boxes, ""), [0; 9]);
        assert_eq!(boxes.moves(&start), Moves::uniform(start.free()));
    }

    #[test]
    fn as_x_it_needs_michies_304_boxes() {
        let table = after(&[]).beads;
        let has_a_box = |&state: &Node| {
            table.graph.turn(state) == Mark::X && table.graph.children(state).len() > 1
        };
        let colours = |state| table.entries(state).map(|(_, entry)| entry).min();
        assert_eq!(table.graph.unfinished().filter(has_a_box).map(colours).unique().count(), 304);
    }
}
