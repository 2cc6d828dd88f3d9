//! The canonical form of a position, as [`Canonical`](crate::game::Canonical) finds it.

use itertools::Itertools;

use super::graph::{Group, Wire};
use super::observation::Planes;
use crate::game::{Board, Cell, Symmetry};

/// A set of cells is compared word by word, and a float holds a quarter of a word exactly.
const WORD: usize = 64;
const CHUNK: usize = 16;

/// More than any key, and than any cell's index.
const OUT_OF_THE_RUNNING: f32 = 1e6;

#[derive(Clone, Copy)]
pub struct Turning<'g> {
    pub planes: Planes<'g>,
    /// Where each move lies now. Moves that mirror each other get the same place.
    pub cells: Wire<'g>,
}

/// The image with the lowest marks of X, then of O, and then the lowest `tie_break` of its legal moves.
/// A plane of marks has so many `cells`.
pub fn canonical<'g>(
    planes: Planes<'g>,
    board: Board,
    cells: usize,
    tie_break: Option<Wire<'g>>,
) -> Turning<'g> {
    let graph = planes.mine.graph();
    let images_of = |plane: Wire<'g>, length| plane.rearranged(&sources(board, length));
    let mine = images_of(planes.mine, cells);
    let theirs = images_of(planes.theirs, cells);
    let legal = images_of(planes.legal, board.actions());

    let mut keys = Vec::new();
    for (if_x_moves, if_o_moves) in [(mine, theirs), (theirs, mine)] {
        let marks = planes.o_moves.as_column().select(if_o_moves, if_x_moves);
        keys.extend(chunk_weights(cells).map(|weights| marks.dot(graph.floats(&[cells], weights))));
    }
    keys.extend(tie_break.map(|weights| legal.dot(weights)));

    // Each key leaves only those symmetries in the running that give it its lowest value.
    let out = graph.number(OUT_OF_THE_RUNNING);
    let mut is_running = graph.number(1.0);
    for key in keys {
        let key = is_running.select(key, out);
        is_running = key.equals(key.lowest());
    }

    // Those that are left all give the same image.
    let is_chosen = is_running.as_column();
    let chosen = |images: Wire<'g>| (images * is_chosen).highest().flattened();
    let targets = board.symmetries().iter().cartesian_product(board.cells().iter().collect_vec());
    let targets = targets.map(|(symmetry, cell)| symmetry.cell(cell).index() as f32);
    let targets = graph.floats(&[board.symmetries().len(), board.actions()], targets);
    Turning {
        planes: Planes {
            mine: chosen(mine),
            theirs: chosen(theirs),
            legal: chosen(legal),
            ..planes
        },
        cells: is_chosen.select(targets, out).lowest().flattened(),
    }
}

/// For each symmetry, the cell that it takes to each of so many places.
fn sources(board: Board, length: usize) -> Vec<Group> {
    let by_target = |symmetry: &Symmetry| {
        (0..length).sorted_by_key(|&index| symmetry.cell(Cell::from_index(index))).collect()
    };
    board.symmetries().iter().map(by_target).collect()
}

/// For each chunk of a set of cells, the most significant first, what each cell adds to it.
fn chunk_weights(cells: usize) -> impl Iterator<Item = Vec<f32>> {
    let words = (0..cells).step_by(WORD);
    let starts = words.flat_map(move |word| (word..cells.min(word + WORD)).step_by(CHUNK).rev());
    starts.map(move |start| {
        let is_within = |cell| (start..start + CHUNK).contains(&cell);
        (0..cells)
            .map(|cell| if is_within(cell) { (1 << (cell - start)) as f32 } else { 0.0 })
            .collect()
    })
}
