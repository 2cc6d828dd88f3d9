//! A known policy, written under every convention, reads back as itself or is refused with the right
//! reading on offer.

use std::io::Write;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Map, Value, json};

use super::choose;
use super::file::TableFile;
use super::reading::Stated;
use crate::disk::text::TextFile;
use crate::game::{Board, Cell, CellSet, Graph, Mark, Node};
use crate::random::Rng;
use crate::solve::Solver;
use crate::testing::seeded;

#[derive(Clone, Debug)]
struct Convention {
    /// What stands for X, O and a free cell.
    symbols: [&'static str; 3],
    turns: &'static str,
    values: &'static str,
    content: Entries,
    is_sparse: bool,
    is_bottom_up: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Entries {
    List,
    Cells { first: usize },
    Pairs { is_column_first: bool },
    Afterstates,
}

/// The true value of each position for whoever has just moved, with a share of them redrawn.
fn planted_values(board: Board, seed: u64) -> Vec<i8> {
    let solver = Solver::of(board).unwrap();
    let graph = solver.graph();
    let mut rng = Rng::new(seed);
    let value = |node| match graph.outcome(node).is_none() && rng.chance(0.1) {
        true => i8::from(rng.chance(0.5)) - i8::from(rng.chance(0.5)),
        false => solver.value_at(node).score(graph.turn(node).other()),
    };
    graph.nodes().map(value).collect()
}

fn best_cells(graph: &Graph, values: &[i8], node: Node) -> CellSet {
    let best = graph.moves(node).max_set_by_key(|(_, child)| values[child.index()]);
    best.into_iter().map(|(cell, _)| cell).collect()
}

impl Convention {
    /// The cell's column and row as they are written.
    fn place(&self, board: Board, cell: Cell) -> [usize; 2] {
        let (column, row) = board.coordinates(cell);
        [column, if self.is_bottom_up { board.height() - 1 - row } else { row }]
    }

    fn index(&self, board: Board, cell: Cell) -> usize {
        let [column, row] = self.place(board, cell);
        row * board.width() + column
    }

    /// The table's mark for the opener, in a row that is for the turn of this seat.
    fn opener(&self, seat: Mark) -> Mark {
        match self.turns {
            "opens=x" => Mark::X,
            "opens=o" => Mark::O,
            "mover=x" => seat,
            _ => seat.other(),
        }
    }

    fn key(&self, graph: &Graph, node: Node, opener: Mark) -> String {
        let mut cells = vec![self.symbols[2]; graph.board().area()];
        for seat in Mark::BOTH {
            let symbol = self.symbols[usize::from(seat.opened_by(opener) == Mark::O)];
            for cell in graph.position(node).marks(seat).iter() {
                cells[self.index(graph.board(), cell)] = symbol;
            }
        }
        if self.symbols[0] == "X" { cells.concat() } else { format!("({})", cells.join(", ")) }
    }

    fn write(&self, graph: &Graph, values: &[i8]) -> Value {
        let board = graph.board();
        let mut table = Map::new();
        for node in graph.unfinished() {
            let opener = self.opener(graph.turn(node));
            let mover = graph.turn(node).opened_by(opener).letter();
            let sign = if ["mover", mover].contains(&self.values) { 1 } else { -1 };
            let moves =
                graph.moves(node).map(|(cell, child)| (cell, child, sign * values[child.index()]));
            let listed = moves.clone().filter(|&(.., value)| !self.is_sparse || value != 0);
            let entry = match self.content {
                Entries::Afterstates => {
                    table.extend(
                        listed.map(|(_, child, value)| {
                            (self.key(graph, child, opener), json!(value))
                        }),
                    );
                    continue;
                }
                Entries::List => {
                    let mut list = vec![0; board.area()];
                    moves.for_each(|(cell, _, value)| list[self.index(board, cell)] = value);
                    json!(list)
                }
                Entries::Cells { first } => listed
                    .map(|(cell, _, value)| ((self.index(board, cell) + first).to_string(), value))
                    .collect(),
                Entries::Pairs { is_column_first } => {
                    let pair = |cell| match self.place(board, cell) {
                        [column, row] if is_column_first => format!("({column}, {row})"),
                        [column, row] => format!("({row}, {column})"),
                    };
                    listed.map(|(cell, _, value)| (pair(cell), value)).collect()
                }
            };
            table.insert(self.key(graph, node, opener), entry);
        }
        table.into()
    }

    fn stated(&self) -> String {
        let x = self.symbols[0].replace('X', "1");
        let rows = if self.is_bottom_up { "bottom-up" } else { "top-down" };
        format!("{},values={},unlisted=0,x={x},rows={rows}", self.turns, self.values)
    }
}

fn conventions() -> impl Strategy<Value = Convention> {
    use prop::sample::select;
    let symbols =
        &[["X", "O", " "], ["X", "O", "-"], ["1", "-1", "0"], ["2", "1", "0"], ["0", "1", "2"]];
    let contents = &[
        Entries::List,
        Entries::Cells { first: 0 },
        Entries::Cells { first: 1 },
        Entries::Pairs { is_column_first: false },
        Entries::Pairs { is_column_first: true },
        Entries::Afterstates,
    ];
    let turns = select(&["opens=x", "opens=o", "mover=x", "mover=o"]);
    let values = select(&["mover", "x", "o", "other"]);
    (select(symbols), turns, values, select(contents), any::<[bool; 2]>()).prop_map(
        |(symbols, turns, values, content, [is_sparse, is_bottom_up])| Convention {
            symbols,
            turns,
            values,
            content,
            is_sparse,
            is_bottom_up,
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_table_under_any_convention_gets_its_true_moves_or_a_refusal_that_offers_them(
        mut convention in conventions(),
        board in "3x3|3x3-misere|4x3-gravity",
        seed: u64,
    ) {
        let board: Board = board.parse().unwrap();
        convention.is_bottom_up &= board.has_gravity();
        let graph = Graph::of(board).unwrap();
        let values = planted_values(board, seed);
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(convention.write(graph, &values).to_string().as_bytes()).unwrap();
        let text = TextFile::open(file.path()).unwrap();
        let table = TableFile::open(&text, Some(board), true).unwrap();
        let is_true = |stated: &str| {
            let understood = choose::reading_of(&table, &Stated::parse(stated).unwrap());
            let policy = understood.map_err(|error| error.to_string())?.policy;
            Ok(graph.unfinished().all(|node| policy.at_or_any(node).cells() == best_cells(graph, &values, node)))
        };

        prop_assert_eq!(is_true(&convention.stated()), Ok::<_, String>(true));
        match is_true("") {
            Ok(is_true) => prop_assert!(is_true),
            Err(refusal) => {
                let offers = refusal.lines().filter(|line| line.contains("greedy:"));
                let mut offers = offers.filter_map(|line| line.trim_end_matches(['\'', '"']).rsplit(':').next());
                prop_assert!(offers.any(|stated| is_true(stated) == Ok(true)), "{refusal}");
            }
        }
    }
}
