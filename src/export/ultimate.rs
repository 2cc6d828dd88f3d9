//! What a network sees of ultimate tic-tac-toe, worked out from planes of marks.

use itertools::Itertools;

use super::features::LineSet;
use super::graph::{Group, OnnxGraph, Wire};
use super::observation::Planes;

pub const CAVEAT: &str = "Once a single small board is left, an observation does not show whether the \
    last move pointed to it. This model sees that, and the file takes it that it did.";

const CELLS: usize = 81;
const BOARDS: usize = 9;

/// In the order of the game's features.
const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

/// The bits of a state's `extra` that are left for the small board in which the mover must play.
const TARGET_BITS: usize = 5;

/// What the marks have made of the small boards.
struct SmallBoards<'g> {
    /// By the mover, and by the other player.
    won: [Wire<'g>; 2],
    /// Won or full.
    finished: Wire<'g>,
}

fn cell(board: usize, place: usize) -> usize {
    27 * (board / 3) + 3 * (board % 3) + 9 * (place / 3) + place % 3
}

fn cells_of_boards() -> Vec<Group> {
    (0..BOARDS).map(|board| (0..9).map(|place| cell(board, place)).collect()).collect()
}

/// Those of the first small board, then those of the second, and so on.
fn small_lines() -> LineSet {
    let lines = (0..BOARDS).cartesian_product(LINES);
    let lines = lines.map(|(board, line)| line.map(|place| cell(board, place)).into());
    LineSet { lines: lines.collect(), length: 3, cells: CELLS }
}

impl<'g> SmallBoards<'g> {
    fn of(Planes { mine, theirs, .. }: Planes<'g>) -> Self {
        let lines = small_lines();
        let lines_of_board =
            |board: usize| (board * LINES.len()..(board + 1) * LINES.len()).collect();
        let lines_of_boards: Vec<Group> = (0..BOARDS).map(lines_of_board).collect();
        let won = [mine, theirs].map(|marks| {
            lines.counts(marks).is(3.0).sum_in(&lines_of_boards, lines.lines.len()).clamp(0.0, 1.0)
        });
        let is_full = (mine + theirs).sum_in(&cells_of_boards(), CELLS).is(9.0);
        Self { won, finished: is_full.max(won[0] + won[1]) }
    }
}

pub fn features(planes: Planes<'_>) -> Wire<'_> {
    let Planes { mine, theirs, legal, .. } = planes;
    let SmallBoards { won, finished } = SmallBoards::of(planes);
    let unfinished = finished.is_zero();
    let open_cells = unfinished.spread_over(&cells_of_boards(), CELLS);
    let free = open_cells * (mine + theirs).is_zero();
    let small = small_lines();
    let large = LineSet { lines: LINES.map(Vec::from).into(), length: 3, cells: BOARDS };

    let mut parts = vec![legal, finished];
    for (marks, won) in [mine, theirs].into_iter().zip(won) {
        parts.extend([
            marks * open_cells,
            small.gaps(small.lack_one(marks, free), free),
            won,
            large.gaps(large.lack_one(won, unfinished), unfinished),
            large.have_counts([won, finished - won], &[[0, 0], [1, 0], [2, 0]]),
        ]);
    }
    legal.graph().joined(&parts)
}

/// Those of a state's `extra`: the boards of X, those of O, the finished ones, and the target's number.
pub fn extra_bits(planes: Planes<'_>) -> Wire<'_> {
    let Planes { legal, o_moves, .. } = planes;
    let graph = legal.graph();
    let SmallBoards { won: [mine, theirs], finished } = SmallBoards::of(planes);
    let playable = legal.sum_in(&cells_of_boards(), CELLS).clamp(0.0, 1.0);
    let target = playable * playable.sum().is(1.0);
    let boards_with =
        |bit: usize| (0..BOARDS).filter(|board| (board + 1) >> bit & 1 == 1).collect();
    let boards_by_bit: Vec<Group> = (0..TARGET_BITS).map(boards_with).collect();
    graph.joined(&[
        o_moves.select(theirs, mine),
        o_moves.select(mine, theirs),
        finished,
        target.sum_in(&boards_by_bit, BOARDS),
    ])
}

/// Of two images with the same marks, the one whose target is the earlier board is canonical. These weights
/// of the legal moves put them in that order.
pub fn tie_break(graph: &OnnxGraph) -> Wire<'_> {
    let board_of = |cell: usize| 3 * (cell / 27) + cell % 9 / 3;
    graph.floats(&[CELLS], (0..CELLS).map(|cell| board_of(cell) as f32))
}
