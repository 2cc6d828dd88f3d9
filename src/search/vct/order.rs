//! Move ordering: which threats and defences to try first. Both are ranked by the open lines through
//! their cells. The order decides only how soon a win is found.
//!
//! The names are those of five in a row. A move into a line with two gaps makes a *four*, with three
//! gaps a *three*, and with four gaps a *two*. A three is *open* if it lies in two lines of one direction.

use arrayvec::ArrayVec;

use crate::game::{Cell, CellSet, LARGEST_AREA, Mark, OpenLines, Position};

/// Moves with their costs, the cheapest first.
pub type Ranking = ArrayVec<(i16, Cell), LARGEST_AREA>;

// What a threat costs of the search's depth.
const COST_OF_A_FOUR: i16 = 6;
const COST_OF_AN_OPEN_THREE: i16 = 7;
/// It threatens nothing by itself, but may prepare a win by fours.
const COST_OF_A_CLOSED_THREE: i16 = 21;

// What is added for a threat that does not build on the last one.
const DETOUR_TO_THE_ONE_BEFORE: i16 = 4;
const DETOUR_ELSEWHERE: i16 = 10;

// What is taken off for what a threat also makes in each other direction.
const CREDIT_FOR_A_THREAT: i16 = 8;
const CREDIT_FOR_A_CLOSED_THREE: i16 = 4;
const CREDIT_FOR_AN_OPEN_TWO: i16 = 3;

// What a defence gains for each four, three and two that it denies the attacker or makes itself.
const FOUR_DENIED: i16 = 12;
const THREE_DENIED: i16 = 3;
const TWO_DENIED: i16 = 1;
const FOUR_MADE: i16 = 3;
const THREE_MADE: i16 = 1;

/// The attacker's last two threats.
#[derive(Clone, Copy, Default)]
pub struct RecentThreats {
    pub last: Option<Cell>,
    pub before_last: Option<Cell>,
}

/// The mover's fours and threes that cost no more than `depth`, and whether any were left out. A
/// `killer` among them comes first and costs nothing.
#[inline(always)]
pub fn threats(
    position: &Position,
    recent: RecentThreats,
    killer: Option<Cell>,
    depth: i16,
) -> (Ranking, bool) {
    let lines = lines_of::<5>(position, position.turn());
    let mut all = CellSet::EMPTY;
    let mut beside_last = CellSet::EMPTY;
    let mut beside_the_one_before = CellSet::EMPTY;
    let fours = lines.lacking::<2>().map(|line| *line.cells);
    let threes = lines.lacking::<3>().map(|line| *line.cells);
    for cells in fours.chain(threes) {
        all = all | cells;
        if recent.last.is_none_or(|threat| cells.contains(threat)) {
            beside_last = beside_last | cells;
        }
        if recent.before_last.is_none_or(|threat| cells.contains(threat)) {
            beside_the_one_before = beside_the_one_before | cells;
        }
    }

    let moves = all & position.free();
    let mut ranking = Ranking::new();
    for cell in moves.iter() {
        let detour = if beside_last.contains(cell) {
            0
        } else if beside_the_one_before.contains(cell) {
            DETOUR_TO_THE_ONE_BEFORE
        } else {
            DETOUR_ELSEWHERE
        };
        let cost = if killer == Some(cell) {
            0
        } else if detour < depth {
            detour + cost(&lines, cell)
        } else {
            continue;
        };
        if cost <= depth {
            ranking.push((cost, cell));
        }
    }
    ranking.sort_unstable();
    let has_more = ranking.len() < moves.len();
    (ranking, has_more)
}

#[inline(always)]
fn cost(lines: &OpenLines<5>, cell: Cell) -> i16 {
    let fours = lines.counts_through::<2>(cell);
    let threes = lines.counts_through::<3>(cell);
    let twos = lines.counts_through::<4>(cell);
    let credit = |direction: usize| match (fours[direction], threes[direction], twos[direction]) {
        (1.., _, _) | (_, 2.., _) => CREDIT_FOR_A_THREAT,
        (_, 1, _) => CREDIT_FOR_A_CLOSED_THREE,
        (_, _, 2..) => CREDIT_FOR_AN_OPEN_TWO,
        _ => 0,
    };
    let credits = [0, 1, 2, 3].map(credit);
    let of_the_threat_itself = credits.into_iter().fold(0, i16::max);
    let of_other_directions = credits.iter().sum::<i16>() - of_the_threat_itself;
    let cost = if fours != [0; 4] {
        COST_OF_A_FOUR
    } else if of_the_threat_itself == CREDIT_FOR_A_THREAT {
        COST_OF_AN_OPEN_THREE
    } else {
        COST_OF_A_CLOSED_THREE
    };
    (cost - of_other_directions).max(1)
}

/// Some defences of the mover, whose lines are `own`. The likeliest to hold come first.
#[inline(always)]
pub fn defences(
    position: &Position,
    own: &OpenLines<4>,
    cells: CellSet,
    killer: Option<Cell>,
) -> Ranking {
    let theirs = lines_of::<5>(position, position.turn().other());
    let total = |counts: [u32; 4]| counts.iter().sum::<u32>() as i16;
    let mut ranking = Ranking::new();
    for cell in cells.iter() {
        let gain = FOUR_DENIED * total(theirs.counts_through::<2>(cell))
            + THREE_DENIED * total(theirs.counts_through::<3>(cell))
            + TWO_DENIED * total(theirs.counts_through::<4>(cell))
            + FOUR_MADE * total(own.counts_through::<2>(cell))
            + THREE_MADE * total(own.counts_through::<3>(cell));
        let cost = if killer == Some(cell) { i16::MIN } else { -gain };
        ranking.push((cost, cell));
    }
    ranking.sort_unstable();
    ranking
}

#[inline(always)]
pub fn lines_of<const N: usize>(position: &Position, mark: Mark) -> OpenLines<N> {
    OpenLines::new(position.board(), mark, position.marks(mark), position.free())
}
