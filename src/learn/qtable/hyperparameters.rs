//! The hyperparameters of `qtable`, and the length of its runs.

use crate::game::{Board, Graph, Size};
use crate::learn::algorithm::Task;
use crate::learn::estimate::Chooser;
use crate::learn::explore::Explorer;
use crate::learn::hyperparameters::{
    discount, lists_its_table, symmetry, table_learning_rate, table_memory, updates,
};
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Hyperparameters {
    pub learning_rate: f32,
    pub discount: f32,
    pub symmetry: bool,
    pub replays_per_game: usize,
    pub chooser: Chooser,
    pub explorer: Explorer,
    pub most_bytes: usize,
}

impl Hyperparameters {
    pub fn declare(Task { board, meets_others }: Task, settings: &mut Settings<'_>) -> Self {
        // The game has no dice, so a worst-case target can be taken whole.
        let learning_rate = 1.0;
        let replays = if board.size() == Size::Tiny { 100.0 } else { 10.0 };
        let replayed = "Earlier positions replayed after each game";
        let margin = 0.01;
        // Even the latest win must be worth more than the margin, or it would pass for a draw.
        let usual_discount = if lists_its_table(board) { 0.95 } else { 0.995 };
        // Every move that it weighs is turned by every symmetry.
        let has_few_symmetries = board.symmetries().len() <= 8;
        // Playing well only serves to find out how other players answer good moves.
        let epsilon = if meets_others { 0.5 } else { 1.0 };
        Self {
            learning_rate: table_learning_rate(settings, learning_rate),
            discount: discount(settings, usual_discount),
            symmetry: symmetry(settings, has_few_symmetries),
            replays_per_game: updates(settings, replays, replayed).ceil() as usize,
            chooser: Chooser::declare(settings, margin),
            explorer: Explorer::declare(settings, epsilon),
            most_bytes: table_memory(settings, board),
        }
    }
}

/// On a small board, enough to have explored all of it.
pub fn default_games(board: Board) -> u64 {
    match board.size() {
        Size::Large => 10_000,
        // Until all is explored, each game makes a move that is new, or completes one that was not.
        _ if !board.has_lines() => {
            let moves = Graph::of(board).map_or(0, Graph::edge_count) as u64;
            moves.next_multiple_of(10_000)
        }
        Size::Tiny => 100_000,
        Size::Quick => 200_000,
        Size::Slow if board.has_gravity() => 200_000,
        Size::Slow => 3_000_000,
    }
}
