//! The pattern of marks along a line through a free cell, as one of a few ids.
//!
//! A cell's *line window* is the four cells on each side of it in one direction. Two windows get the
//! same id if they differ only in what no line through the cell could use, or are mirror images. An
//! id is only a row of an embedding table: what the pattern is worth is learned.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use itertools::Itertools;

use crate::game::{Board, ByCell, Cell, LONGEST_SIDE, Position};

/// A cell's pattern id in each of the four directions.
pub type CellPatterns = [u16; 4];

/// The cells on each side of a window's centre.
const REACH: usize = 4;

/// A window has two bits for each cell, which say whose line it could be part of. Off the board
/// both are 0.
type Window = u16;
const BITS_PER_CELL: usize = 2;
const MINE: Window = 0b01;
const THEIRS: Window = 0b10;
const FREE: Window = MINE | THEIRS;

/// The distance from the centre of each cell of a window, from the lowest bits to the highest.
const OFFSETS: [isize; 2 * REACH] = [-1, 1, -2, 2, -3, 3, -4, 4];

/// The id of every window, for one length of line.
pub struct PatternIds {
    of_window: Box<[u16; 1 << Window::BITS]>,
    pub count: usize,
}

impl PatternIds {
    pub fn for_k(k: usize) -> &'static Self {
        static KNOWN: [OnceLock<PatternIds>; LONGEST_SIDE + 1] = [const { OnceLock::new() }; _];
        KNOWN[k].get_or_init(|| Self::new(k))
    }

    /// The ids number the distinct patterns in sorted order. Saved models rely on that.
    fn new(k: usize) -> Self {
        let patterns = (0..=Window::MAX).map(|window| pattern(window, k)).collect_vec();
        let distinct = patterns.iter().unique().sorted().collect_vec();
        let id = |pattern| distinct.partition_point(|&other| other < pattern) as u16;
        let ids = patterns.iter().map(id).collect_vec();
        Self { of_window: ids.try_into().expect("one for each window"), count: distinct.len() }
    }
}

/// What matters of a window: the part of it that the mover can use, and the part that the opponent
/// can. Of that and its mirror image, this is the lower.
fn pattern(window: Window, k: usize) -> [[u8; 2]; 2] {
    let usable = [MINE, THEIRS].map(|player| usable_part(window, player, k));
    let mirrored = usable.map(|[behind, ahead]| [ahead, behind]);
    usable.min(mirrored)
}

/// For each side of the centre, the cells up to the other player's first mark or the edge. They are
/// written as a leading 1 and then a bit for each cell, which is set if the `player` has a mark there.
/// Both sides are 0 if no line would fit.
fn usable_part(window: Window, player: Window, k: usize) -> [u8; 2] {
    let reach = REACH.min(k - 1);
    let sides = [0, 1].map(|side| {
        let cells = (0..reach).map(|distance| cell_of(window, side, distance));
        let usable = cells.take_while(|cell| cell & player != 0);
        usable.fold(1u8, |bits, cell| bits << 1 | u8::from(cell != FREE))
    });
    let [behind, ahead] = sides.map(|bits| bits.ilog2() as usize);
    // A side that reaches the end of the window may go on beyond it.
    let has_no_room = behind.max(ahead) < reach && behind + 1 + ahead < k;
    if has_no_room { [0; 2] } else { sides }
}

/// The bits of the cell on one `side` of a window's centre, with `distance` cells in between.
fn cell_of(window: Window, side: usize, distance: usize) -> Window {
    let place = 2 * distance + side;
    window >> (BITS_PER_CELL * place) & (MINE | THEIRS)
}

/// The padding before and after the board, in places.
const MARGIN: usize = REACH * (LONGEST_SIDE + REACH + 1);
/// Windows are put together for this many places at once, by vector instructions.
const BLOCK: usize = 32;
/// Enough places for the largest board, in whole blocks.
const PLACES: usize = (LONGEST_SIDE * (LONGEST_SIDE + REACH)).next_multiple_of(BLOCK);

/// The board with padding all round, so that looking past the edge needs no test. A *place* is an
/// index into it, counted from the board's first cell.
type PaddedBoard = [Window; PLACES + 2 * MARGIN];

/// Finds the pattern ids of the cells of one board.
#[derive(Clone)]
pub struct PatternReader {
    ids: &'static PatternIds,
    /// The places in a row: the board's width, and padding that the next row shares.
    row_length: usize,
    place_of_cell: Vec<u16>,
    empty_board: PaddedBoard,
    /// For each direction, the window at each place.
    windows: [[Window; PLACES]; 4],
}

impl PatternReader {
    pub fn new(board: Board) -> Self {
        let row_length = board.width() + REACH;
        let place = |cell| {
            let (column, row) = board.coordinates(cell);
            (row * row_length + column) as u16
        };
        let place_of_cell = board.cells().iter().map(place).collect_vec();
        let mut empty_board = [0; _];
        for &place in &place_of_cell {
            empty_board[MARGIN + usize::from(place)] = FREE;
        }
        let ids = PatternIds::for_k(board.k());
        Self { ids, row_length, place_of_cell, empty_board, windows: [[0; _]; 4] }
    }

    /// Fills in the `patterns` of some free `cells`, which must be in reading order. The ids for the
    /// second `copy` of the tables come after all those for the first.
    #[inline(always)]
    pub fn read(
        &mut self,
        position: &Position,
        copy: usize,
        cells: &[Cell],
        patterns: &mut ByCell<CellPatterns>,
    ) {
        let place = |cell: Cell| usize::from(self.place_of_cell[cell.index()]);
        let mut padded = self.empty_board;
        for (mark, bits) in [(position.turn(), MINE), (position.turn().other(), THEIRS)] {
            position.marks(mark).for_each(|cell| padded[MARGIN + place(cell)] = bits);
        }

        let block = |cell: Option<&Cell>| cell.map_or(0, |&cell| place(cell) / BLOCK);
        let blocks = block(cells.first())..block(cells.last()) + 1;
        let windows = &mut self.windows;
        dispatch!(Level::new(), simd => fill_windows(simd, &padded, self.row_length, blocks, windows));

        let of_window = &*self.ids.of_window;
        let first_id = (copy * self.ids.count) as u16;
        for &cell in cells {
            let place = place(cell);
            let id =
                |direction: usize| first_id + of_window[usize::from(windows[direction][place])];
            patterns[cell.index()] = [id(0), id(1), id(2), id(3)];
        }
    }
}

/// Puts together the windows of all places in some blocks, in each of the board's directions.
#[inline(always)]
fn fill_windows<S: Simd>(
    simd: S,
    padded: &PaddedBoard,
    row_length: usize,
    blocks: Range<usize>,
    windows: &mut [[Window; PLACES]; 4],
) {
    let strides = [1, row_length, row_length + 1, row_length - 1].map(|stride| stride as isize);
    for block in blocks.start..blocks.end.min(PLACES / BLOCK) {
        for direction in 0..4 {
            let mut window = u16x32::splat(simd, 0);
            for index in (0..OFFSETS.len()).rev() {
                let offset = OFFSETS[index] * strides[direction];
                let first = (MARGIN + block * BLOCK).wrapping_add_signed(offset);
                window = (window << BITS_PER_CELL as u32)
                    | u16x32::from_slice(simd, &padded[first..][..BLOCK]);
            }
            window.store_slice(&mut windows[direction][block * BLOCK..][..BLOCK]);
        }
    }
}
