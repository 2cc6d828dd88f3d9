//! Turning a table's rows into moves for each position.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::layout::{Content, TableEntry, TableLayout};
use super::rows::TableFile;
use crate::error::{Error, Result, usage};
use crate::formats::csv::read::CsvRow;
use crate::formats::pictures::Picture;
use crate::game::{Board, BySeat, Cell, Graph, Mark, Node, Outcome, Position};
use crate::player::{Moves, PolicyTable};

/// How far from 1 a row may add up, so that rounded chances such as 0.33 are accepted.
const ROUNDING: f64 = 0.05;

pub struct Filled {
    pub policy: PolicyTable,
    /// How many values are for a cell that is taken.
    pub taken_cells: usize,
    /// What was assumed about the file.
    pub notes: Vec<&'static str>,
}

/// Why a table could not be read, and how far it could.
pub struct RowFault {
    pub row: u64,
    pub error: Error,
}

impl From<Error> for RowFault {
    fn from(error: Error) -> Self {
        Self { row: 0, error }
    }
}

pub fn from_rows(
    file: &TableFile,
    layout: &TableLayout,
    is_greedy: bool,
    first_cell: u8,
) -> Result<Filled, RowFault> {
    let graph = Graph::of(file.board)?;
    let is_by_move = is_greedy && layout.names_moves();
    let mut tables = BySeat::from_fn(|_| Choices {
        policy: PolicyTable::empty(graph),
        best: is_by_move.then(FxHashMap::default),
    });
    let (mut values, mut taken_cells) = (FxHashMap::default(), 0);
    let is_afterstates = matches!(layout.content, Content::Afterstate(_));
    let may_clash = is_by_move || is_afterstates || (is_greedy && layout.mover.is_some());
    // Under gravity, a table that names only the top row means the columns.
    let entries = file.sample.iter().flat_map(|row| layout.read(row, first_cell));
    let mut named = entries.flat_map(|entry| entry.numbers).filter_map(|(cell, _)| cell);
    let names_columns = named.all(|cell| cell.index() < file.board.width());
    for row in file.rows()? {
        let row = row?;
        let mut add = || {
            let TableEntry { picture, mover, mut numbers } = layout.read(&row, first_cell)?;
            let clash =
                |what: &str| usage!("{what}{}", way_out(file, layout, first_cell, &row, picture));
            numbers.retain(|(_, number)| !(is_greedy && number.is_nan()));
            for &(cell, value) in numbers.iter().filter(|_| may_clash) {
                if values.insert((picture, cell), value).is_some_and(|earlier| earlier != value) {
                    return Err(clash(
                        "an earlier row gives the same position and move another value",
                    ));
                }
            }
            // With as many marks of each, whoever is to move has opened.
            let (position, opener) = position_of(picture, file.board, mover.unwrap_or(Mark::X))?;
            if is_afterstates || position.outcome().is_some() || numbers.is_empty() {
                return Ok(());
            }
            let meant = |cell| if names_columns { position.landing(cell) } else { cell };
            let numbers = numbers
                .into_iter()
                .filter_map(|(cell, number)| Some((meant(cell?), number)))
                .collect_vec();
            taken_cells +=
                numbers.iter().filter(|(cell, _)| !position.legal().contains(*cell)).count();
            let is_settled = if is_greedy {
                tables[opener].add_values(&position, numbers)
            } else {
                tables[opener].add_chances(&position, numbers)?
            };
            if is_settled {
                Ok(())
            } else {
                Err(clash(&format!("{position} has a second row with other moves")))
            }
        };
        add().map_err(|why| RowFault {
            row: row.line,
            error: Error::file(file.path(), format!("{}: {why}", file.place(&row))),
        })?;
    }

    let mut notes = Vec::from_iter((first_cell == 0).then_some("counts cells from 0"));
    if is_afterstates {
        notes.push(fill_by_afterstates(
            &mut tables,
            &values.into_iter().map(|((picture, _), value)| (picture, value)).collect_vec(),
        )?);
    }
    // With the marks swapped, positions that O opened are ours, and serve where those have no row.
    let [Choices { mut policy, .. }, swapped] = tables.0;
    for node in graph.unfinished().filter(|&node| !swapped.policy.cells(node).is_empty()) {
        if policy.cells(node).is_empty() {
            policy.set(node, swapped.policy.at(node));
        }
    }
    Ok(Filled { policy, taken_cells, notes })
}

/// The position with its opener as X, and who that was: the `likelier` one, if it can have been.
fn position_of(picture: Picture, board: Board, likelier: Mark) -> Result<(Position, Mark)> {
    let opened_by = |opener: Mark| {
        let marks = BySeat([opener, opener.other()].map(|mark| BySeat(picture.marks)[mark]));
        Position::from_marks(board, marks, opener).map(|position| (position, opener))
    };
    opened_by(likelier).or_else(|why| {
        opened_by(likelier.other())
            .map_err(|_| usage!("its board is no position on {board}: {why}"))
    })
}

/// Names the columns in which a row differs from the earlier ones for its board.
fn way_out(
    file: &TableFile,
    layout: &TableLayout,
    first_cell: u8,
    row: &CsvRow,
    picture: Picture,
) -> String {
    let moves = |row: &CsvRow| {
        let entry = layout.read(row, first_cell).ok().filter(|entry| entry.picture == picture)?;
        Some(entry.numbers.iter().map(|(cell, _)| *cell).collect_vec())
    };
    let is_single = matches!(layout.content, Content::Move { value: Some(_), .. });
    let is_same =
        |other: &CsvRow| moves(other).is_some_and(|cells| !is_single || Some(cells) == moves(row));
    let earlier = file.rows().into_iter().flatten().flatten().find(is_same).unwrap_or_default();
    // An index differs in every row, and so tells nothing.
    let is_index = |column: usize| {
        file.sample
            .iter()
            .zip(0..)
            .all(|(row, place)| row.field(column).trim().parse() == Ok(place))
    };
    let differs = |&column: &usize| {
        !layout.uses(column) && !is_index(column) && earlier.field(column) != row.field(column)
    };
    match (0..row.fields.len()).filter(differs).map(|column| file.column_name(column)).join(" and ")
    {
        columns if columns.is_empty() => "; keep one".to_owned(),
        columns => format!("; {columns} tells them apart, so keep the rows with one value of that"),
    }
}

/// The moves of the games that one mark opens.
struct Choices {
    policy: PolicyTable,
    /// Where a position's values may be spread over rows, the best so far.
    best: Option<FxHashMap<Node, f64>>,
}

impl Choices {
    /// Each of these says whether the moves agree with any that the position has already.
    fn add_chances(&mut self, position: &Position, chances: Vec<(Cell, f64)>) -> Result<bool> {
        let total: f64 = chances.iter().map(|(_, chance)| chance).sum();
        let moves = Moves::weighted(chances)?.checked(position)?;
        if (total - 1.0).abs() > ROUNDING {
            return Err(usage!("the chances in {position} add up to {total}, not 1"));
        }
        Ok(self.set(self.policy.graph().node(position), moves))
    }

    fn add_values(&mut self, position: &Position, mut values: Vec<(Cell, f64)>) -> bool {
        let node = self.policy.graph().node(position);
        values.retain(|&(cell, _)| position.legal().contains(cell));
        if let Some(&value) = self.best.as_ref().and_then(|best| best.get(&node)) {
            values.extend(self.policy.cells(node).iter().map(|cell| (cell, value)));
        }
        let Some(top) = values.iter().map(|&(_, value)| value).reduce(f64::max) else {
            return true;
        };
        let moves = Moves::uniform(
            values.iter().filter(|&&(_, value)| value == top).map(|&(cell, _)| cell).collect(),
        );
        let may_change = self.best.as_mut().map(|best| best.insert(node, top)).is_some();
        self.set(node, moves) || may_change
    }

    fn set(&mut self, node: Node, moves: Moves) -> bool {
        let agrees = self.policy.cells(node).is_empty() || self.policy.at(node) == moves;
        self.policy.set(node, moves);
        agrees
    }
}

/// Chooses the moves that lead to the best of these boards. Returns whose values they turn out to be.
fn fill_by_afterstates(
    tables: &mut BySeat<Choices>,
    values: &[(Picture, f64)],
) -> Result<&'static str> {
    let graph = tables[Mark::X].policy.graph();
    let read = |picture, likelier| position_of(picture, graph.board(), likelier);
    // With as many marks of each, only a line shows who moved last.
    let only_opened_by = |opener: Mark| {
        values.iter().any(|&(picture, _)| {
            picture.counts().0.iter().all_equal()
                && read(picture, opener.other()).is_ok_and(|(_, own)| own == opener)
        })
    };
    let likelier =
        if only_opened_by(Mark::O) && !only_opened_by(Mark::X) { Mark::O } else { Mark::X };
    let boards: Vec<_> = values
        .iter()
        .map(|&(picture, value)| Ok((read(picture, likelier)?, value)))
        .collect::<Result<_>>()?;

    // The boards that a mark has won lie at the end of the scale that it aims for.
    let mean = |winner: Option<Mark>| {
        let has_won = |((position, opener), _): &&((Position, Mark), f64)| {
            winner.is_none_or(|winner| {
                position.outcome() == Some(Outcome::Win(winner.opened_by(*opener)))
            })
        };
        let own = boards.iter().filter(has_won).map(|(_, value)| *value).collect_vec();
        own.iter().sum::<f64>() / own.len() as f64
    };
    let minimiser = Mark::BOTH.into_iter().find(|&mark| mean(Some(mark)) < mean(None));

    let by_node: FxHashMap<_, _> = boards
        .iter()
        .map(|((position, opener), value)| ((graph.node(position), *opener), *value))
        .collect();
    for (node, opener) in
        graph.unfinished().flat_map(|node| Mark::BOTH.map(|opener| (node, opener)))
    {
        let sign = if minimiser == Some(graph.turn(node).opened_by(opener)) { -1.0 } else { 1.0 };
        let known = graph
            .moves(node)
            .filter_map(|(cell, child)| Some((cell, sign * by_node.get(&(child, opener))?)));
        tables[opener].add_values(&graph.position(node), known.collect());
    }
    Ok(match minimiser {
        None => "values the board after a move, for the player who made it",
        Some(Mark::O) => "values the board after a move for X, so O plays for the lowest",
        Some(Mark::X) => "values the board after a move for O, so X plays for the lowest",
    })
}
