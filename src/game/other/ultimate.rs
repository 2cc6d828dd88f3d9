//! Ultimate tic-tac-toe: nine small boards, of which three in a row win.
//!
//! Cells count in reading order over the whole 9×9 grid. The small boards, and the places within one,
//! count from 0 to 8 in reading order, and a set of either is nine bits.

use rand::RngExt;

use super::features::push_plane;
use crate::game::{BySeat, Cell, CellSet, Grid, Mark, Outcome, Rules, State, Symmetry};
use crate::random::Rng;

const GRID: Grid = Grid { block_width: 3, block_height: 3, ..Grid::new(9, 9) };
const ALL_NINE: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// For each set of places, the others that would complete a line with it.
static COMPLETING: [u16; 512] = {
    let mut completing = [0; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let lacking = LINES[index / 512] & !(index % 512) as u16;
        if lacking.count_ones() == 1 {
            completing[index % 512] |= lacking;
        }
        index += 1;
    }
    completing
};

pub struct Ultimate;

/// What a state's `extra` holds: the game on the large board.
#[derive(Clone, Copy)]
struct LargeBoard {
    won: BySeat<u16>,
    /// The small boards that are won or full.
    finished: u16,
    /// The small board in which the mover must play, unless any unfinished one will do.
    target: Option<usize>,
}

impl LargeBoard {
    fn unpack(extra: u32) -> Self {
        let field = |index: u32| (extra >> (9 * index)) as u16 & ALL_NINE;
        let target = usize::from(field(3)).checked_sub(1);
        Self { won: BySeat([field(0), field(1)]), finished: field(2), target }
    }

    fn pack(self) -> u32 {
        let target = self.target.map_or(0, |board| board as u16 + 1);
        let fields = [self.won[Mark::X], self.won[Mark::O], self.finished, target];
        fields.into_iter().rev().fold(0, |extra, field| extra << 9 | u32::from(field))
    }

    /// Takes note of a move to a `place` of a `board`, where the mover had `mine` and `taken` were taken.
    #[inline(always)]
    fn record(&mut self, mover: Mark, board: usize, place: usize, mine: u16, taken: u16) {
        let wins = COMPLETING[usize::from(mine)] >> place & 1 == 1;
        let fills = taken | 1 << place == ALL_NINE;
        self.won[mover] |= u16::from(wins) << board;
        self.finished |= u16::from(wins || fills) << board;
        self.target = (self.finished >> place & 1 == 0).then_some(place);
    }

    #[inline(always)]
    fn outcome(self) -> Option<Outcome> {
        let has_a_line = |won: u16| LINES.iter().any(|line| line & !won == 0);
        let winner = Mark::BOTH.into_iter().find(|&mark| has_a_line(self.won[mark]));
        winner.map(Outcome::Win).or((self.finished == ALL_NINE).then_some(Outcome::Draw))
    }

    /// The small boards in which the mover may play.
    fn playable(self) -> u16 {
        self.target.map_or(ALL_NINE & !self.finished, |board| 1 << board)
    }
}

impl Rules for Ultimate {
    fn name(&self) -> &str {
        "ultimate"
    }

    fn about(&self) -> &str {
        "Three in a row win a small board, and three small boards in a row win the game. Your move's \
         place in its small board names the board in which your opponent must play. If that one is \
         won or full, any unfinished one will do."
    }

    fn actions(&self) -> usize {
        81
    }

    fn grid(&self) -> Option<Grid> {
        Some(GRID)
    }

    fn start(&self) -> State {
        State::EMPTY
    }

    fn legal(&self, state: &State) -> CellSet {
        cells_of_boards(LargeBoard::unpack(state.extra).playable()) - state.x - state.o
    }

    fn play(&self, state: &State, action: Cell) -> State {
        let [mine, theirs] = state.sides();
        let (board, place) = board_and_place(action);
        let mut large = LargeBoard::unpack(state.extra);
        large.record(state.mover, board, place, places(mine, board), places(mine | theirs, board));
        State { extra: large.pack(), ..state.handed_over([mine.with(action), theirs]) }
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        LargeBoard::unpack(state.extra).outcome()
    }

    fn highlights(&self, state: &State) -> [CellSet; 2] {
        LargeBoard::unpack(state.extra).won.0.map(cells_of_boards)
    }

    /// The legal moves and the finished boards. For each side: its marks in the unfinished boards, the
    /// cells that would win it one, the boards that it has won, those that would win it the game, and its
    /// count in each line of the large board that is still open to it.
    fn features(&self, state: &State) -> Vec<f32> {
        let large = LargeBoard::unpack(state.extra);
        let unfinished = ALL_NINE & !large.finished;
        let open_cells = cells_of_boards(unfinished);
        let free = open_cells - state.x - state.o;
        let mut features = Vec::with_capacity(512);
        push_plane(&mut features, self.legal(state), 81);
        push_plane(&mut features, CellSet::from_small(large.finished), 9);
        for (marks, mark) in state.sides().into_iter().zip([state.mover, state.mover.other()]) {
            let completing =
                (0..9).map(|board| cells(board, COMPLETING[usize::from(places(marks, board))]));
            let won = large.won[mark];
            push_plane(&mut features, marks & open_cells, 81);
            push_plane(&mut features, CellSet::from_bits(completing.sum()) & free, 81);
            push_plane(&mut features, CellSet::from_small(won), 9);
            push_plane(
                &mut features,
                CellSet::from_small(COMPLETING[usize::from(won)] & unfinished),
                9,
            );
            for line in LINES {
                let is_open = line & large.finished & !won == 0;
                let count = (line & won).count_ones();
                features.extend([0, 1, 2].map(|wanted| f32::from(is_open && count == wanted)));
            }
        }
        features
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        GRID.symmetries()
    }

    fn turned(&self, state: &State, symmetry: &Symmetry) -> State {
        let image = |board| board_and_place(symmetry.cell(Cell::from_index(corner(board)))).0;
        let images = |boards| members(boards).map(|board| 1 << image(board)).sum();
        let LargeBoard { won, finished, target } = LargeBoard::unpack(state.extra);
        let large = LargeBoard {
            won: BySeat(won.0.map(images)),
            finished: images(finished),
            target: target.map(image),
        };
        State {
            x: symmetry.cells(state.x),
            o: symmetry.cells(state.o),
            extra: large.pack(),
            ..*state
        }
    }

    /// Keeps nine bits for each small board, which is several times as fast as whole states.
    fn random_playout(&self, state: &State, rng: &mut Rng) -> Outcome {
        let by_board = |marks| std::array::from_fn::<_, 9, _>(|board| places(marks, board));
        let mut marks = BySeat([state.x, state.o].map(by_board));
        let mut taken = by_board(state.x | state.o);
        let mut large = LargeBoard::unpack(state.extra);
        let mut mover = state.mover;
        let mut outcome = large.outcome();
        loop {
            if let Some(outcome) = outcome {
                return outcome;
            }
            let (board, place) = random_move(large.playable(), &taken, rng);
            large.record(mover, board, place, marks[mover][board], taken[board]);
            marks[mover][board] |= 1 << place;
            taken[board] |= 1 << place;
            mover = mover.other();
            // Only a move that finishes its small board can end the game.
            if large.finished >> board & 1 == 1 {
                outcome = large.outcome();
            }
        }
    }
}

/// A board and a place, drawn uniformly from the free places of these `boards`.
#[inline(always)]
fn random_move(boards: u16, taken: &[u16; 9], rng: &mut Rng) -> (usize, usize) {
    let free = |board: usize| ALL_NINE & !taken[board];
    let total = members(boards).map(|board| free(board).count_ones()).sum();
    let mut drawn = rng.random_range(0..total);
    for board in members(boards) {
        if drawn < free(board).count_ones() {
            return (board, CellSet::nth_of_small(free(board), drawn as usize).index());
        }
        drawn -= free(board).count_ones();
    }
    unreachable!("the draw is below the total")
}

#[inline(always)]
fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// The index of a small board's top left cell.
fn corner(board: usize) -> usize {
    27 * (board / 3) + 3 * (board % 3)
}

fn board_and_place(cell: Cell) -> (usize, usize) {
    let row = cell.index() / 9;
    let column = cell.index() % 9;
    (3 * (row / 3) + column / 3, 3 * (row % 3) + column % 3)
}

/// The places that some cells take in one small board.
fn places(cells: CellSet, board: usize) -> u16 {
    let rows = (cells.bits() >> corner(board)) as u32;
    (rows & 0o7 | rows >> 6 & 0o70 | rows >> 12 & 0o700) as u16
}

/// Undoes [`places`], and gives the cells as bits.
fn cells(board: usize, places: u16) -> u128 {
    let places = u128::from(places);
    (places & 0o7 | (places & 0o70) << 6 | (places & 0o700) << 12) << corner(board)
}

fn cells_of_boards(boards: u16) -> CellSet {
    CellSet::from_bits(members(boards).map(|board| cells(board, ALL_NINE)).sum())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;
    use crate::testing::sequences;

    #[test]
    fn it_has_the_known_numbers_of_move_sequences() {
        let start = Position::new("ultimate".parse().unwrap());
        let counts = [1, 2, 3, 4, 5, 6].map(|depth| sequences(&start, depth));
        assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256, 4_020_960]);
    }

    #[test]
    fn it_keeps_the_promises_of_the_trait() {
        crate::game::check(Ultimate).unwrap();
    }
}
