//! Hand-written players: a list of rules, of which the first to offer a cell decides.

use serde::{Serialize, Serializer};

use super::{Moves, Policy, Reason};
use crate::error::{Error, Result};
use crate::game::{Board, Cell, CellSet, Position};
use crate::wording::unknown;

/// A named way to pick out some of the free cells.
#[derive(Clone, Copy)]
struct Rule {
    name: &'static str,
    purpose: &'static str,
    offer: fn(&Position) -> CellSet,
}

/// Every rule. To add one, write its function below and list it here.
const RULES: &[Rule] = &[
    Rule { name: "win", purpose: "complete a line", offer: win },
    Rule { name: "block", purpose: "stop the opponent's line", offer: block },
    Rule { name: "fork", purpose: "make two threats at once", offer: fork },
    Rule { name: "block-fork", purpose: "leave the opponent no fork", offer: block_fork },
    Rule { name: "centre", purpose: "take the middle", offer: centre },
    Rule { name: "corner", purpose: "take a corner", offer: corner },
    Rule { name: "opposite-corner", purpose: "face the opponent's corner", offer: opposite_corner },
    Rule { name: "strong", purpose: "take a corner or the middle", offer: strong },
    Rule { name: "side", purpose: "take a side", offer: side },
    Rule { name: "first", purpose: "take the first free cell", offer: first },
];

pub const RULE_COUNT: usize = RULES.len();

impl Rule {
    fn named(name: &str) -> Result<Self> {
        let spelled = name.trim().to_lowercase().replace('_', "-").replace("center", "centre");
        let known = RULES.iter().copied().find(|rule| rule.name == spelled);
        let names: Vec<&str> = RULES.iter().map(|rule| rule.name).collect();
        known.ok_or_else(|| Error::Usage(unknown("rule", name, &names)))
    }
}

fn win(position: &Position) -> CellSet {
    position.winning_cells(position.turn())
}

fn block(position: &Position) -> CellSet {
    position.winning_cells(position.turn().other())
}

fn fork(position: &Position) -> CellSet {
    position.forks(position.turn())
}

fn block_fork(position: &Position) -> CellSet {
    if position.forks(position.turn().other()).is_empty() {
        return CellSet::EMPTY;
    }
    position.free().filter(|cell| {
        let after = position.play(cell);
        let replies = block(&after).non_empty().unwrap_or(after.free());
        after.outcome().is_some() || (fork(&after) & replies).is_empty()
    })
}

fn centre(position: &Position) -> CellSet {
    let board = position.board();
    let middle = |length: usize| [(length - 1) / 2, length / 2];
    crossings(board, middle(board.width()), middle(board.height())) & position.free()
}

fn corner(position: &Position) -> CellSet {
    corners(position.board()) & position.free()
}

fn opposite_corner(position: &Position) -> CellSet {
    let theirs = position.marks(position.turn().other());
    let last = position.board().area() - 1;
    corner(position).filter(|cell| theirs.contains(Cell::from_index(last - cell.index())))
}

fn strong(position: &Position) -> CellSet {
    corner(position) | centre(position)
}

fn side(position: &Position) -> CellSet {
    let board = position.board();
    (position.free() - corners(board)).filter(|cell| {
        let (column, row) = board.coordinates(cell);
        column == 0 || row == 0 || column + 1 == board.width() || row + 1 == board.height()
    })
}

fn first(position: &Position) -> CellSet {
    position.free().first().into_iter().collect()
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
pub struct RulePolicy(Vec<Rule>);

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
        names.map(Rule::named).collect::<Result<_>>().map(Self)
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
            none if none.is_empty() => "plays any free cell".to_owned(),
            all => format!("does the first of these that it can: {all}"),
        }
    }

    fn decide(&self, position: &Position) -> Option<(&Rule, CellSet)> {
        self.0.iter().find_map(|rule| Some((rule, (rule.offer)(position).non_empty()?)))
    }
}

impl Policy for RulePolicy {
    fn moves(&self, position: &Position) -> Moves {
        Moves::uniform(self.decide(position).map_or(position.free(), |(_, cells)| cells))
    }

    fn reason(&self, position: &Position) -> Option<Reason> {
        let (rule, text) = match self.decide(position) {
            Some((rule, _)) => (rule.name, format!("rule {}: {}", rule.name, rule.purpose)),
            None => ("none", "no rule applies: any free cell".to_owned()),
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
        ] {
            let position = Position::parse(position, board.parse().unwrap()).unwrap();
            let offered = (Rule::named(rule).unwrap().offer)(&position);
            assert_eq!(spaced(offered.iter()), cells, "{rule} in {position}");
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn wins_and_forks_agree_with_trying_every_move(position in unfinished_position()) {
            let me = position.turn();
            let wins = |cell| position.play(cell).outcome().and_then(|end| end.winner()) == Some(me);
            prop_assert_eq!(win(&position), position.free().filter(wins));
            let forks = |cell| position.play(cell).winning_cells(me).len() >= 2;
            prop_assert_eq!(fork(&position), position.free().filter(forks));
        }
    }
}
