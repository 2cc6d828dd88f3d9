//! Michie's MENACE (1961): a matchbox for each position, with coloured beads for its moves. A
//! bead drawn at random is the move, and the result adds beads of that colour or takes one away.

use arrayvec::ArrayVec;
use rand::RngExt;

use super::episode::{Episode, Step};
use super::value_table::{Keying, ValueTable};
use crate::error::Result;
use crate::game::{Board, Cell, Game, MOST_CELLS, Mark, Node, Outcome, Position};
use crate::learn::algorithm::Algorithm;
use crate::learn::built_in::{BuiltInLearner, Learned, LearnerStats};
use crate::learn::checkpoint::checkpoint_holds;
use crate::learn::hyperparameters::{require_small_board, symmetry};
use crate::learn::learner::{Learner, Role};
use crate::learn::worked_updates::WorkedUpdates;
use crate::network::Tensors;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;

const BEADS_FOR_A_WIN: f32 = 3.0;
const BEADS_FOR_A_DRAW: f32 = 1.0;
const BEADS_FOR_A_LOSS: f32 = -1.0;
/// A box for a seat's first move starts with this many beads of each colour. Each later one has one
/// fewer, but at least one.
const FIRST_BEADS: f32 = 4.0;

/// The name of the table in a model's file.
const TENSOR: &str = "beads";

pub const MENACE: Algorithm = Algorithm {
    name: "menace",
    about: "Michie's matchboxes and beads",
    self_play_only: false,
    default_games: |_| 200_000,
    declare: |task, settings| {
        require_small_board(settings, task.board);
        let symmetry = symmetry(settings, true);
        Box::new(move |_| Ok(Box::new(Matchboxes::new(task.board, symmetry)?)))
    },
};

#[derive(Clone)]
struct Matchboxes {
    beads: ValueTable,
}

impl Learner for Matchboxes {
    fn choose(&mut self, position: &Position, rng: &mut Rng) -> Cell {
        let shares = self.shares(position);
        let total: f32 = shares.iter().map(|(_, share)| share).sum();
        let mut drawn = rng.random::<f32>() * total;
        for (cell, share) in shares {
            drawn -= share;
            if drawn < 0.0 {
                return cell;
            }
        }
        position.random_move(rng)
    }

    fn learn(&mut self, game: &Game, role: Role, _: &mut Rng) -> Result<()> {
        let Some(outcome) = game.outcome() else { return Ok(()) };
        let states = self.beads.graph.path(game.moves());
        for &seat in role.seats() {
            let change = match outcome {
                Outcome::Win(winner) if winner == seat => BEADS_FOR_A_WIN,
                Outcome::Draw => BEADS_FOR_A_DRAW,
                Outcome::Win(_) => BEADS_FOR_A_LOSS,
            };
            for step in Episode::new(game, &states, seat, 0.0).steps {
                if self.has_a_box(step.state) {
                    self.beads[step] = (self.beads[step] + change).max(0.0);
                }
            }
        }
        Ok(())
    }
}

impl Matchboxes {
    fn new(board: Board, symmetry: bool) -> Result<Self> {
        let first_beads = |position: &Position| {
            let own_moves_so_far = position.marks(position.turn()).len();
            (FIRST_BEADS - own_moves_so_far as f32).max(1.0)
        };
        Ok(Self { beads: ValueTable::new(board, Keying::Move, symmetry, first_beads)? })
    }

    /// A position with only one move needs none.
    fn has_a_box(&self, state: Node) -> bool {
        self.beads.graph.children(state).len() > 1
    }

    /// Each move's share of the beads. Moves that mirror each other are one colour, and split it.
    fn shares(&self, position: &Position) -> ArrayVec<(Cell, f32), MOST_CELLS> {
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
        let by_beads = self.shares(position).into_iter().map(|(cell, share)| (cell, share.into()));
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

impl BuiltInLearner for Matchboxes {
    fn learned(&self) -> Result<Learned> {
        Ok(Learned::new(self.clone(), self.beads.tensors(TENSOR)))
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.beads.fill(TENSOR, tensors)
    }

    fn stats(&self) -> LearnerStats {
        self.beads.stats(0.0)
    }

    checkpoint_holds!(beads.values, beads.updates);

    fn work_through(&mut self, game: &Game, role: Role) -> Option<WorkedUpdates> {
        let before = self.beads.clone();
        self.learn(game, role, &mut Rng::new(0)).ok()?;

        let states = before.graph.path(game.moves());
        let mut lines = Vec::new();
        for (ply, (state, &action)) in states.into_iter().zip(game.moves()).enumerate() {
            if role.holds(Mark::at_ply(ply)) && self.has_a_box(state) {
                let old = before[Step { state, action }];
                let new = self.beads[Step { state, action }];
                let sign = if new < old { '−' } else { '+' };
                lines.push((ply, format!("{old} {sign} {} = {new}", (new - old).abs())));
            }
        }
        Some(WorkedUpdates {
            rule: "beads ← beads + 3 for a win, + 1 for a draw, − 1 for a loss",
            key: "Each position has a box, and each move a colour of bead in it. The last free cell needs no box.",
            lines,
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::testing::game;

    fn after(games: &[&str]) -> Matchboxes {
        let mut boxes = Matchboxes::new(Board::default(), true).unwrap();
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
