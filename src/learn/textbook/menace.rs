//! Michie's MENACE (1961): a matchbox for each position, with coloured beads for its moves. A
//! bead drawn at random is the move, and the result adds beads of that colour or takes one away.

use itertools::Itertools;
use rand::RngExt;
use smallvec::SmallVec;

use super::hashed_table::HashedTable;
use super::listed_table::ListedTable;
use super::table::{Keying, LookupTable, TableEntry, TableShape};
use crate::error::Result;
use crate::game::{Board, Cell, Game, MOST_CELLS, Outcome, Position};
use crate::learn::algorithm::Algorithm;
use crate::learn::built_in::{BuiltInLearner, Learned, LearnerStats};
use crate::learn::checkpoint::{pack, unpack};
use crate::learn::hyperparameters::{lists_its_table, symmetry, table_memory};
use crate::learn::learner::{Learner, Role};
use crate::learn::worked_updates::WorkedUpdates;
use crate::network::Tensors;
use crate::player::{Moves, Policy, Reason};
use crate::random::Rng;

const BEADS_FOR_A_WIN: f32 = 3.0;
const BEADS_FOR_A_DRAW: f32 = 1.0;
const BEADS_FOR_A_LOSS: f32 = -1.0;
/// A box for a seat's first move starts with 4 beads of each colour, one for its second with 3, and so on.
const FIRST_BEADS: [f32; 4] = [4.0, 3.0, 2.0, 1.0];

/// The name of the table in a model's file.
const TENSOR: &str = "beads";

pub const MENACE: Algorithm = Algorithm {
    name: "menace",
    about: "Michie's matchboxes and beads",
    self_play_only: false,
    default_games: |_| 200_000,
    declare: |task, settings| {
        let symmetry = symmetry(settings, true);
        let most_bytes = table_memory(settings, task.board);
        Box::new(move |_| match lists_its_table(task.board) {
            true => Ok(Box::new(Matchboxes::<ListedTable>::new(task.board, symmetry, most_bytes)?)),
            false => {
                Ok(Box::new(Matchboxes::<HashedTable>::new(task.board, symmetry, most_bytes)?))
            }
        })
    },
};

#[derive(Clone)]
struct Matchboxes<T> {
    beads: T,
}

impl<T: LookupTable> Learner for Matchboxes<T> {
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
        for episode in self.beads.episodes(game, role, 0.0) {
            let change = match outcome {
                Outcome::Win(winner) if winner == episode.seat => BEADS_FOR_A_WIN,
                Outcome::Draw => BEADS_FOR_A_DRAW,
                Outcome::Win(_) => BEADS_FOR_A_LOSS,
            };
            for step in episode.steps {
                if self.has_a_box(step.state) {
                    self.beads[step] = (self.beads[step] + change).max(0.0);
                }
            }
        }
        Ok(())
    }
}

impl<T: LookupTable> Matchboxes<T> {
    fn new(board: Board, symmetry: bool, most_bytes: usize) -> Result<Self> {
        let initial_values = FIRST_BEADS.to_vec();
        let shape = TableShape { keying: Keying::Move, symmetry, initial_values, most_bytes };
        Ok(Self { beads: T::new(board, shape)? })
    }

    /// A position with only one move needs none.
    fn has_a_box(&self, state: T::State) -> bool {
        self.beads.entries(state).nth(1).is_some()
    }

    /// Each move's share of the beads. Moves that mirror each other are one colour, and split it.
    fn shares(&self, position: &Position) -> SmallVec<[(Cell, f32); MOST_CELLS]> {
        let mut moves = SmallVec::<[TableEntry; MOST_CELLS]>::new();
        moves.extend(self.beads.entries(self.beads.state(position)));
        let sharing = |colour| moves.iter().filter(|other| other.id == colour).count() as f32;
        moves.iter().map(|own| (own.action, own.value / sharing(own.id))).collect()
    }
}

impl<T: LookupTable> Policy for Matchboxes<T> {
    /// Michie's machine resigned at an empty box. Ours plays any legal move, and so can refill it.
    fn moves(&self, position: &Position) -> Moves {
        let by_beads = self.shares(position).into_iter().map(|(cell, share)| (cell, share.into()));
        Moves::weighted(by_beads).unwrap_or_else(|_| Moves::uniform(position.legal()))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let state = self.beads.state(position);
        let is_empty = self.beads.max(state) <= 0.0;
        let text = if is_empty {
            "its box is empty: any legal move"
        } else {
            "it drew this move's bead from its box"
        };
        let beads = self.beads.row(state).map(|(cell, beads)| (cell, beads as u32)).collect();
        Some(Reason { beads, ..Reason::new(text) })
    }
}

impl<T: LookupTable> BuiltInLearner for Matchboxes<T> {
    fn learned(&self) -> Result<Learned> {
        Ok(Learned::new(self.clone(), self.beads.tensors(TENSOR)))
    }

    fn start_from(&mut self, tensors: Tensors) -> Result<(), String> {
        self.beads.fill(TENSOR, tensors)
    }

    fn stats(&self) -> LearnerStats {
        self.beads.stats()
    }

    fn save(&self) -> Vec<u8> {
        pack(&self.beads.saved())
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), String> {
        unpack(saved).map(|(values, updates)| self.beads.restore(values, updates))
    }

    fn work_through(&mut self, game: &Game, role: Role) -> Option<WorkedUpdates> {
        let before = self.beads.clone();
        self.learn(game, role, &mut Rng::new(0)).ok()?;

        let mut lines = Vec::new();
        for episode in before.episodes(game, role, 0.0).filter(|own| role.holds(own.seat)) {
            let plies = game.movers().positions(|mover| mover == episode.seat);
            for (ply, step) in
                plies.zip(episode.steps).filter(|(_, step)| self.has_a_box(step.state))
            {
                let old = before[step];
                let new = self.beads[step];
                let sign = if new < old { '−' } else { '+' };
                lines.push((ply, format!("{old} {sign} {} = {new}", (new - old).abs())));
            }
        }
        lines.sort();
        Some(WorkedUpdates {
            rule: "beads ← beads + 3 for a win, + 1 for a draw, − 1 for a loss",
            key: "Each position has a box, and each move a colour of bead in it. The last free cell needs no box.",
            lines,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Graph, Mark, Node};
    use crate::testing::game;

    fn after(games: &[&str]) -> Matchboxes<ListedTable> {
        let mut boxes = Matchboxes::new(Board::default(), true, 0).unwrap();
        for moves in games {
            boxes.learn(&game(moves), Role::Seat(Mark::X), &mut Rng::new(1)).unwrap();
        }
        boxes
    }

    fn beads(boxes: &Matchboxes<ListedTable>, position: &str) -> Vec<u32> {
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
        let graph = Graph::of(Board::default()).unwrap();
        let has_a_box =
            |&state: &Node| graph.turn(state) == Mark::X && graph.children(state).len() > 1;
        let colours = |state| table.entries(state).map(|entry| entry.id).min();
        assert_eq!(graph.unfinished().filter(has_a_box).map(colours).unique().count(), 304);
    }
}
