//! Hyperparameters that mean the same to several learners. Each gives its own default.

use crate::form::Form;
use crate::game::Board;
use crate::game::graph::{Graph, MOST_CELLS};

pub fn declare_discount(form: &mut Form<'_>, default: f64) -> f32 {
    form.share("discount", default, "What a result is worth one move earlier") as f32
}

pub fn declare_symmetry(form: &mut Form<'_>, default: bool) -> bool {
    form.value("symmetry", default, "Treat rotations and reflections of a position as one")
}

pub fn declare_replay(form: &mut Form<'_>, default: usize) -> usize {
    form.within("replay", default, 1..=5_000_000, "The most samples to keep for replay")
}

/// Declares the step size of a table, which needs a row for every position of its board.
pub fn declare_table(form: &mut Form<'_>, board: Board, learning_rate: f64) -> f32 {
    require_small(form, board);
    let rate = form.share("learning_rate", learning_rate, "The step size of the table's update");
    form.require(rate > 0.0, "learning_rate", "must be above 0");
    rate as f32
}

pub fn require_small(form: &mut Form<'_>, board: Board) {
    let too_large = format_args!(
        "cannot be a table on {board}: it needs a row for every position, which limits it to \
         {MOST_CELLS} cells (4x4); use zero"
    );
    form.require(Graph::fits(board), "learner", too_large);
}
