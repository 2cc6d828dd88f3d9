//! What a free cell sees along one direction, as one of a few classes.
//!
//! Each player sees up to four cells each way, as far as the other's first mark or the edge, and
//! sees nothing if no line of its own would fit there. Sights that are alike for both players,
//! mirrored or not, are one class. A class is only a number: what it is worth is learned.

use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32};
use itertools::Itertools;

use crate::game::{Board, ByCell, Cell, LONGEST_SIDE, Position};

/// The most cells that a cell sees each way.
const REACH: usize = 4;

/// A cell takes two bits, which say for whom it could be part of a line. Off the board both are 0.
const MINE: u16 = 0b01;
const THEIRS: u16 = 0b10;
const FREE: u16 = MINE | THEIRS;

/// The steps from a cell to those that it sees, in the order of their bits in a sight.
const STEPS: [isize; 2 * REACH] = [-1, 1, -2, 2, -3, 3, -4, 4];

/// The class of every sight, for one length of line.
pub struct PatternIds {
    of_window: Box<[u16; 1 << 16]>,
    pub count: usize,
}

impl PatternIds {
    pub fn for_k(k: usize) -> &'static Self {
        static KNOWN: [OnceLock<PatternIds>; LONGEST_SIDE + 1] = [const { OnceLock::new() }; _];
        KNOWN[k].get_or_init(|| Self::new(k))
    }

    /// Classes are numbered in the order of their views, which saved models rely on.
    fn new(k: usize) -> Self {
        let views = (0..=u16::MAX).map(|window| view(window, k)).collect_vec();
        let distinct = views.iter().unique().sorted().collect_vec();
        let class = |view| distinct.partition_point(|&other| other < view) as u16;
        let of_window = views.iter().map(class).collect_vec();
        Self { of_window: of_window.try_into().expect("one for each sight"), count: distinct.len() }
    }
}

/// What the mover and then the other player see of a sight, whichever way round is the lower.
fn view(window: u16, k: usize) -> [[u8; 2]; 2] {
    let reach = REACH.min(k - 1);
    let [mine, theirs] = [MINE, THEIRS].map(|player| {
        // A 1, and then a bit for each cell in view from the nearest on: 1 for a mark.
        let ways = [0, 1].map(|way| {
            let cells = (0..reach).map(|step| window >> (4 * step + 2 * way) & FREE);
            let open = cells.take_while(|cell| cell & player != 0);
            open.fold(1u8, |seen, cell| seen << 1 | u8::from(cell != FREE))
        });
        let [back, ahead] = ways.map(|seen| seen.ilog2() as usize);
        let is_cramped = back.max(ahead) < reach && back + 1 + ahead < k;
        if is_cramped { [0; 2] } else { ways }
    });
    [mine, theirs].min([mine, theirs].map(|[back, ahead]| [ahead, back]))
}

/// The places of the frame above and below the board.
const MARGIN: usize = REACH * (LONGEST_SIDE + REACH + 1);
/// Sights are put together for so many places at once.
const BLOCK: usize = 32;
/// Enough for the largest board, in whole blocks.
const PLACES: usize = (LONGEST_SIDE * (LONGEST_SIDE + REACH)).next_multiple_of(BLOCK);

type Frame = [u16; PLACES + 2 * MARGIN];

/// Reads the classes of a board's cells. It lays the board in a frame, so that looking past the
/// edge needs no test.
#[derive(Clone)]
pub struct PatternReader {
    classes: &'static PatternIds,
    /// The length of a row of the frame: the board's, and a margin that the next row shares.
    width: usize,
    place_of: Vec<u16>,
    empty: Frame,
    windows: [[u16; PLACES]; 4],
}

impl PatternReader {
    pub fn new(board: Board) -> Self {
        let width = board.width() + REACH;
        let place = |(column, row)| (row * width + column) as u16;
        let place_of =
            board.cells().iter().map(|cell| place(board.coordinates(cell))).collect_vec();
        let mut empty = [0; _];
        place_of.iter().for_each(|&place| empty[MARGIN + usize::from(place)] = FREE);

        Self { classes: PatternIds::for_k(board.k()), width, place_of, empty, windows: [[0; _]; 4] }
    }

    /// Notes the class of each of the `free` cells, which are in reading order, in each direction.
    /// The classes of the second `seat` are numbered after all those of the first.
    #[inline(always)]
    pub fn classify(
        &mut self,
        position: &Position,
        seat: usize,
        free: &[Cell],
        classes: &mut ByCell<[u16; 4]>,
    ) {
        let mut frame = self.empty;
        for (mark, bits) in [(position.turn(), MINE), (position.turn().other(), THEIRS)] {
            let set = |cell: Cell| frame[MARGIN + usize::from(self.place_of[cell.index()])] = bits;
            position.marks(mark).for_each(set);
        }
        let block_of = |cell: Option<&Cell>| {
            cell.map_or(0, |cell| usize::from(self.place_of[cell.index()]) / BLOCK)
        };
        let blocks = block_of(free.first())..block_of(free.last()) + 1;
        dispatch!(Level::new(), simd => look(simd, &frame, self.width, blocks, &mut self.windows));
        let of_window = &*self.classes.of_window;
        let first = (seat * self.classes.count) as u16;
        for cell in free {
            let place = usize::from(self.place_of[cell.index()]);
            let class =
                |direction: usize| first + of_window[usize::from(self.windows[direction][place])];
            classes[cell.index()] = [class(0), class(1), class(2), class(3)];
        }
    }
}

/// Puts together what each place of some blocks sees, in the order of the board's directions.
#[inline(always)]
fn look<S: Simd>(
    simd: S,
    frame: &Frame,
    width: usize,
    blocks: Range<usize>,
    windows: &mut [[u16; PLACES]; 4],
) {
    let strides = [1, width, width + 1, width - 1].map(|stride| stride as isize);
    for block in blocks.start..blocks.end.min(PLACES / BLOCK) {
        for direction in 0..4 {
            let mut window = u16x32::splat(simd, 0);
            for index in (0..STEPS.len()).rev() {
                let first =
                    (MARGIN + block * BLOCK).wrapping_add_signed(STEPS[index] * strides[direction]);
                window = (window << 2) | u16x32::from_slice(simd, &frame[first..][..BLOCK]);
            }
            window.store_slice(&mut windows[direction][block * BLOCK..][..BLOCK]);
        }
    }
}
