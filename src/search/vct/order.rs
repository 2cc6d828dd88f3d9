//! Which threats and defences to try first. They are ranked by the open lines through their cells.
//! The order decides only how soon a win is found.

use arrayvec::ArrayVec;

use crate::game::{Cell, CellSet, LARGEST_AREA, Mark, OpenLines, Position};

/// Moves with their costs, the cheapest first.
pub type Ranking = ArrayVec<(i16, Cell), LARGEST_AREA>;

/// The cost of a four, of an open three, and of a closed three, which may prepare a win by fours.
const COSTS: [i16; 3] = [6, 7, 21];
/// What is added for a move that builds on the last threat but one, or on neither.
const DETOURS: [i16; 2] = [4, 10];

/// The mover's fours and threes that cost no more than `depth`, and whether there may be others.
/// `latest` are its last two threats. A `killer` among them comes first and for free.
#[inline(always)]
pub fn threats(
    position: &Position,
    latest: [Option<Cell>; 2],
    killer: Option<Cell>,
    depth: i16,
) -> (Ranking, bool) {
    let lines = lines_of::<5>(position, position.turn());
    let mut all = CellSet::EMPTY;
    let mut following = [CellSet::EMPTY; 2];
    let fours = lines.lacking::<2>().map(|line| *line.cells);
    for cells in fours.chain(lines.lacking::<3>().map(|line| *line.cells)) {
        all = all | cells;
        for (threat, following) in latest.into_iter().zip(&mut following) {
            if threat.is_none_or(|threat| cells.contains(threat)) {
                *following = *following | cells;
            }
        }
    }
    let mut ranking = Ranking::new();
    let moves = all & position.free();
    for cell in moves.iter() {
        let detour = match following.map(|cells| cells.contains(cell)) {
            [true, _] => 0,
            [_, true] => DETOURS[0],
            _ => DETOURS[1],
        };
        let cost = match killer == Some(cell) {
            true => 0,
            false if detour < depth => detour + cost(&lines, cell),
            false => i16::MAX,
        };
        ranking.extend((cost <= depth).then_some((cost, cell)));
    }
    ranking.sort_unstable();
    let has_more = ranking.len() < moves.len();
    (ranking, has_more)
}

/// A threat costs less for what it prepares in the other directions.
#[inline(always)]
fn cost(lines: &OpenLines<5>, cell: Cell) -> i16 {
    let [fours, threes, twos] = [
        lines.counts_through::<2>(cell),
        lines.counts_through::<3>(cell),
        lines.counts_through::<4>(cell),
    ];
    let promise = [0, 1, 2, 3].map(|way| match (fours[way], threes[way], twos[way]) {
        (1.., _, _) | (_, 2.., _) => 8,
        (_, 1, _) => 4,
        (_, _, 2..) => 3,
        _ => 0,
    });
    let best = promise.into_iter().fold(0, i16::max);
    let kind = if fours != [0; 4] {
        0
    } else if best == 8 {
        1
    } else {
        2
    };
    (COSTS[kind] - (promise.iter().sum::<i16>() - best)).max(1)
}

/// The mover's defences. Those that spoil most for the attacker, and build most, are likeliest to hold.
#[inline(always)]
pub fn defences(
    position: &Position,
    own: &OpenLines<4>,
    cells: CellSet,
    killer: Option<Cell>,
) -> Ranking {
    let theirs = lines_of::<5>(position, position.turn().other());
    let mut ranking = Ranking::new();
    for cell in cells.iter() {
        let total = |counts: [u32; 4]| counts.iter().sum::<u32>() as i16;
        let spoilt = 12 * total(theirs.counts_through::<2>(cell))
            + 3 * total(theirs.counts_through::<3>(cell))
            + total(theirs.counts_through::<4>(cell));
        let built = 3 * total(own.counts_through::<2>(cell)) + total(own.counts_through::<3>(cell));
        ranking.push((if killer == Some(cell) { i16::MIN } else { -spoilt - built }, cell));
    }
    ranking.sort_unstable();
    ranking
}

#[inline(always)]
pub fn lines_of<const N: usize>(position: &Position, mark: Mark) -> OpenLines<N> {
    OpenLines::new(position.board(), mark, position.marks(mark), position.free())
}
