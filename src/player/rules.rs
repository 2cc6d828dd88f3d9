//! Hand-written players: a list of rules, of which the first to offer a cell decides.

use serde::{Serialize, Serializer};

use super::{Moves, Policy, Reason};
use crate::error::{Error, Result};
use crate::game::{Board, CellSet, Position, Threats};
use crate::wording::unknown;

/// A named way to pick out some of the legal moves.
#[derive(Clone, Copy)]
struct RuleOfThumb {
    name: &'static str,
    purpose: &'static str,
    offer: fn(&Position) -> CellSet,
}

/// Every rule. To add one, write its function below and list it here.
const RULES: &[RuleOfThumb] = &[
    RuleOfThumb { name: "win", purpose: "complete a line", offer: win },
    RuleOfThumb { name: "block", purpose: "stop the opponent's line", offer: block },
    RuleOfThumb { name: "fork", purpose: "make two threats at once", offer: fork },
    RuleOfThumb { name: "block-fork", purpose: "leave the opponent no fork", offer: block_fork },
    RuleOfThumb { name: "centre", purpose: "take the middle", offer: centre },
    RuleOfThumb { name: "corner", purpose: "take a corner", offer: corner },
    RuleOfThumb {
        name: "opposite-corner",
        purpose: "face the opponent's corner",
        offer: opposite_corner,
    },
    RuleOfThumb { name: "strong", purpose: "take a corner or the middle", offer: strong },
    RuleOfThumb { name: "side", purpose: "take a side", offer: side },
    RuleOfThumb { name: "first", purpose: "take the first cell that it can", offer: first },
    RuleOfThumb { name: "avoid", purpose: "complete no line of its own", offer: avoid },
    RuleOfThumb {
        name: "mirror",
        purpose: "play opposite a mark of the opponent's",
        offer: mirror,
    },
    RuleOfThumb { name: "safe", purpose: "offer no winning cell above", offer: safe },
];

pub const RULE_COUNT: usize = RULES.len();

impl RuleOfThumb {
    fn named(name: &str) -> Result<Self> {
        let spelled = name.trim().to_lowercase().replace('_', "-").replace("center", "centre");
        let known = RULES.iter().copied().find(|rule| rule.name == spelled);
        let names: Vec<&str> = RULES.iter().map(|rule| rule.name).collect();
        known.ok_or_else(|| Error::Usage(unknown("rule", name, &names)))
    }
}

fn win(position: &Position) -> CellSet {
    position.completing_cells(position.turn())
}

fn block(position: &Position) -> CellSet {
    position.completing_cells(position.turn().other()) & position.legal()
}

fn fork(position: &Position) -> CellSet {
    position.forks(position.turn())
}

fn block_fork(position: &Position) -> CellSet {
    if position.forks(position.turn().other()).is_empty() {
        return CellSet::EMPTY;
    }
    position.legal().filter(|cell| {
        let after = position.play(cell);
        let replies = block(&after).non_empty().unwrap_or(after.legal());
        after.outcome().is_some() || (fork(&after) & replies).is_empty()
    })
}

fn centre(position: &Position) -> CellSet {
    let board = position.board();
    let middle = |length: usize| [(length - 1) / 2, length / 2];
    crossings(board, middle(board.width()), middle(board.height())) & position.legal()
}

fn corner(position: &Position) -> CellSet {
    corners(position.board()) & position.legal()
}

fn opposite_corner(position: &Position) -> CellSet {
    corner(position) & mirror(position)
}

fn strong(position: &Position) -> CellSet {
    corner(position) | centre(position)
}

fn side(position: &Position) -> CellSet {
    let board = position.board();
    (position.legal() - corners(board)).filter(|cell| {
        let (column, row) = board.coordinates(cell);
        column == 0 || row == 0 || column + 1 == board.width() || row + 1 == board.height()
    })
}

fn first(position: &Position) -> CellSet {
    position.legal().first().into_iter().collect()
}

fn avoid(position: &Position) -> CellSet {
    all_but(position, win(position))
}

fn mirror(position: &Position) -> CellSet {
    let theirs = position.marks(position.turn().other());
    position.legal().filter(|cell| theirs.contains(position.board().opposite(cell)))
}

fn safe(position: &Position) -> CellSet {
    if !position.board().has_gravity() {
        return CellSet::EMPTY;
    }
    all_but(position, Threats::of(position).blunders())
}

/// With nothing to avoid it offers nothing, so that the next rule decides.
fn all_but(position: &Position, bad: CellSet) -> CellSet {
    if bad.is_empty() { CellSet::EMPTY } else { position.legal() - bad }
}

fn corners(board: Board) -> CellSet {
    crossings(board, [0, board.width() - 1], [0, board.height() - 1])
}

fn crossings(board: Board, columns: [usize; 2], rows: [usize; 2]) -> CellSet {
    let cells = rows.map(|row| columns.map(|column| board.cell_at(column, row)));
    cells.into_iter().flatten().flatten().collect()
}

/// A player that follows the first of its rules to offer a cell, and else plays anywhere.
#[derive(Clone)]
pub struct RulePolicy(Vec<RuleOfThumb>);

/// It is stored as its rules' names.
impl Serialize for RulePolicy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.names())
    }
}

impl RulePolicy {
    /// The rule players that have names of their own.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        let lists = [
            ("random", ""),
            ("corners", "win,block,corner,centre,side"),
            ("forks", "win,block,fork,centre,corner,first"),
            ("expert", "win,block,fork,block-fork,centre,opposite-corner,corner,side"),
        ];
        lists.into_iter().map(|(name, list)| (name, Self::parse(list).expect("the rules exist")))
    }

    /// Each rule's name and purpose.
    pub fn all_rules() -> impl Iterator<Item = [&'static str; 2]> {
        RULES.iter().map(|rule| [rule.name, rule.purpose])
    }

    /// Reads rule names with commas between them.
    pub fn parse(list: &str) -> Result<Self> {
        let names = list.split(',').filter(|name| !name.trim().is_empty());
        names.map(RuleOfThumb::named).collect::<Result<_>>().map(Self)
    }

    /// The rules at these places among all rules.
    pub fn of(places: &[usize]) -> Self {
        Self(places.iter().map(|&place| RULES[place]).collect())
    }

    /// What each of all the rules offers in a position.
    pub fn offers(position: &Position) -> [CellSet; RULE_COUNT] {
        std::array::from_fn(|place| (RULES[place].offer)(position))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|rule| rule.name)
    }

    /// What to say after the player's name.
    pub fn in_words(&self) -> String {
        let purposes: Vec<&str> = self.0.iter().map(|rule| rule.purpose).collect();
        match purposes.join("; ") {
            none if none.is_empty() => "plays any legal move".to_owned(),
            all => format!("does the first of these that it can: {all}"),
        }
    }

    fn decide(&self, position: &Position) -> Option<(&RuleOfThumb, CellSet)> {
        self.0.iter().find_map(|rule| Some((rule, (rule.offer)(position).non_empty()?)))
    }
}

impl Policy for RulePolicy {
    fn check_board(&self, board: Board) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { board.for_lines("a rule player").map(drop) }
    }

    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.decide(position).map_or(position.legal(), |(_, cells)| cells))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let (rule, text) = match self.decide(position) {
            Some((rule, _)) => (rule.name, format!("rule {}: {}", rule.name, rule.purpose)),
            None => ("none", "no rule applies: any legal move".to_owned()),
        };
        Some(Reason { rule: Some(rule.to_owned()), ..Reason::new(text) })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, spaced, unfinished_position};

    #[test]
    fn each_rule_offers_its_cells() {
        for (board, rule, position, cells) in [
            ("3x3", "win", "xx./oo./...", "3"),
            ("3x3", "block", "xx./oo./...", "6"),
            ("3x3", "fork", "x.o/.o./..x", "7"),
            ("3x3", "block-fork", "x../.o./..x", "2 4 6 8"),
            ("3x3", "block-fork", "x../.../...", ""),
            ("3x3", "opposite-corner", "x../.../...", "9"),
            ("3x3", "strong", "x../.../...", "3 5 7 9"),
            ("3x3", "first", "xo./.../...", "3"),
            ("4x3", "Center", "", "6 7"),
            ("4x4", "centre", "", "6 7 10 11"),
            ("4x3", "corner", "", "1 4 9 12"),
            ("3x4", "side", "", "2 4 6 7 9 11"),
            ("3x3-misere", "win", "xx./oo./...", "3"),
            ("3x3-misere", "avoid", "xx./oo./...", "6 7 8 9"),
            ("3x3-misere", "avoid", "x../.../...", ""),
            ("3x3-misere", "mirror", ".o./.x./...", "8"),
            ("4x3-gravity", "mirror", "1", "12"),
            ("4x3-gravity", "corner", "1", "12"),
            ("connect-four", "block", "1223371", ""),
            ("connect-four", "safe", "1223371", "22 23 24 35 40 41"),
            ("connect-four", "fork", "3344", "37 40"),
        ] {
            let position = Position::parse(position, board.parse().unwrap()).unwrap();
            let offered = (RuleOfThumb::named(rule).unwrap().offer)(&position);
            assert_eq!(spaced(offered.iter()), cells, "{rule} in {position}");
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn wins_and_forks_agree_with_trying_every_move(position in unfinished_position()) {
            let me = position.turn();
            let wins = |cell| position.play(cell).outcome().and_then(|end| end.winner()) == Some(me);
            prop_assert_eq!(win(&position), position.legal().filter(wins));
            let forks = |cell| position.play(cell).winning_cells(me).len() >= 2;
            prop_assert_eq!(fork(&position), position.legal().filter(forks));
        }
    }
}
