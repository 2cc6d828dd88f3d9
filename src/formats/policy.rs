//! A policy as CSV. We write `position,p1,…,pN`, and also read tables of single moves or of values.

use std::io::Write;
use std::path::Path;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::csv::read::{CsvRow, Sheet, parse_number};
use super::csv::write::original_text;
use super::logs::names::plain;
use crate::error::{Error, Result, usage};
use crate::game::{Board, Cell, Graph, Mark, Node, Position, board_of};
use crate::player::{Moves, PolicyTable};
use crate::progress;
use crate::wording::count;

const EXPECTED: &str =
    "a table needs a column `position`, and either `move` or one for each cell, such as `p1,p2,…`";

/// How far from 1 a row may add up, so that rounded chances such as 0.33 are accepted.
const ROUNDING: f64 = 0.05;

enum Columns {
    /// One for each cell.
    Cells(Vec<usize>),
    /// One that lists cells, and in a table of values one with their value.
    Move(usize, Option<usize>),
}

/// Reads a policy for `board`, or else for the board that its positions show. A position that
/// the table lacks plays any free cell. Its numbers are chances or, if it `is_greedy`, values.
pub fn load(path: &Path, board: Option<Board>, is_greedy: bool) -> Result<PolicyTable> {
    let open = || Sheet::below_header(path, |names| columns(names, is_greedy), EXPECTED);
    let (_, (position_column, columns), mut rows) = open()?;
    let first =
        rows.next().ok_or_else(|| Error::file(path, "it has no rows below its header"))??;
    let board = board.or(board_of(original_text(first.field(position_column)))).unwrap_or_default();
    let graph = Graph::of(board)?;
    let read = |first_cell| {
        let (policy, best, columns) = (PolicyTable::empty(graph), FxHashMap::default(), &columns);
        let reader = PolicyReader { is_greedy, position_column, columns, first_cell, policy, best };
        reader.read(open()?.2, path)
    };
    // Cells count from 1, unless only counting from 0 makes every move legal.
    let mut policy = match (read(1), &columns) {
        (Err(error), Columns::Move(..)) => read(0)
            .inspect(|_| progress::note(format!("{} counts cells from 0.", path.display())))
            .map_err(|_| error)?,
        (policy, _) => policy?,
    };
    let missing = graph.unfinished().filter(|&node| policy.cells(node).is_empty()).collect_vec();
    missing.iter().for_each(|&node| policy.set(node, Moves::uniform(graph.position(node).free())));
    if let Some(&example) = missing.first() {
        progress::note(format!(
            "{} lacks {} of the {} positions of {board}, such as {}. There it plays any free cell.",
            path.display(),
            count(missing.len()),
            count(graph.unfinished().count()),
            graph.position(example)
        ));
    }
    Ok(policy)
}

fn columns(names: &[String], is_greedy: bool) -> Option<(usize, Columns)> {
    let find = |wanted: &[&str]| {
        wanted.iter().find_map(|wanted| names.iter().position(|name| plain(name) == *wanted))
    };
    let position = find(&["position", "board", "state"])?;
    let counted = |(prefix, first): (&&str, usize)| {
        let cells =
            (first..).map_while(|number| find(&[&format!("{prefix}{number}")])).collect_vec();
        (!cells.is_empty()).then_some(Columns::Cells(cells))
    };
    let prefixes = ["p", "q", "v", "a", "action", "move", "cell", ""];
    let by_cell = prefixes.iter().cartesian_product([0, 1]).find_map(counted);
    let value = find(&["value", "q", "qvalue", "v", "score"]).filter(|_| is_greedy);
    let by_move = find(&["move", "moves", "bestmove", "best", "action", "cell"])
        .filter(|_| value.is_some() || !is_greedy);
    Some((position, by_cell.or(by_move.map(|column| Columns::Move(column, value)))?))
}

struct PolicyReader<'a> {
    is_greedy: bool,
    position_column: usize,
    columns: &'a Columns,
    first_cell: u8,
    policy: PolicyTable,
    /// With a row for each move, the best value so far.
    best: FxHashMap<Node, f64>,
}

impl PolicyReader<'_> {
    fn read(
        mut self,
        rows: impl Iterator<Item = Result<CsvRow>>,
        path: &Path,
    ) -> Result<PolicyTable> {
        let graph = self.policy.graph();
        let mut opened_by_o = Vec::new();
        for row in rows {
            let row = row?;
            let refuse = |why: Error| Error::file(path, row.at(why));
            let picture = original_text(row.field(self.position_column));
            let (position, opener) = Position::parse_any(picture, graph.board()).map_err(refuse)?;
            if position.outcome().is_some() {
                continue;
            }
            let numbers = self.numbers_in(&row).map_err(refuse)?;
            if numbers.is_empty() {
                continue;
            }
            if opener == Mark::O {
                opened_by_o.push((position, numbers, row));
            } else {
                self.add(&position, numbers).map_err(refuse)?;
            }
        }
        // With the marks swapped they are positions of ours, and serve where those have no row.
        opened_by_o.retain(|(position, ..)| self.policy.cells(graph.node(position)).is_empty());
        for (position, numbers, row) in opened_by_o {
            self.add(&position, numbers).map_err(|why| Error::file(path, row.at(why)))?;
        }
        Ok(self.policy)
    }

    /// Each cell that a row gives a number.
    fn numbers_in(&self, row: &CsvRow) -> Result<Vec<(Cell, f64)>> {
        let board = self.policy.graph().board();
        let number = |column| parse_number(row.field(column)).map_err(Error::Usage);
        match self.columns {
            Columns::Cells(columns) => {
                let (wanted, given) = (board.area(), columns.len());
                if given != wanted {
                    return Err(usage!(
                        "{board} needs a column for each of its {wanted} cells, not {given}"
                    ));
                }
                let filled =
                    board.cells().iter().zip(columns).filter(|pair| !row.field(*pair.1).is_empty());
                filled.map(|(cell, &column)| Ok((cell, number(column)?))).collect()
            }
            Columns::Move(column, value) => {
                let words =
                    row.field(*column).split(|c: char| c.is_whitespace() || ",;[]".contains(c));
                let words = words.filter(|word| !word.is_empty()).collect_vec();
                let value = value.map_or(Ok(1.0 / words.len() as f64), number)?;
                // NumPy and pandas write a cell as 5.0 or 5e+00.
                let cell = |word: &str| match word.parse::<f64>() {
                    Ok(cell) => {
                        board.parse_cell(&(cell + 1.0 - f64::from(self.first_cell)).to_string())
                    }
                    Err(_) => board.parse_cell(word),
                };
                words.iter().map(|word| Ok((cell(word)?, value))).collect()
            }
        }
    }

    fn add(&mut self, position: &Position, mut numbers: Vec<(Cell, f64)>) -> Result<()> {
        let Self { policy, best, .. } = self;
        let node = policy.graph().node(position);
        let is_one_move = matches!(self.columns, Columns::Move(_, Some(_)));
        let moves = if !self.is_greedy {
            let total: f64 = numbers.iter().map(|(_, chance)| chance).sum();
            let moves = Moves::weighted(numbers)?.checked(position)?;
            if (total - 1.0).abs() > ROUNDING {
                let fix = "for a table of values, write greedy:FILE";
                return Err(usage!("the chances in {position} add up to {total}, not 1; {fix}"));
            }
            moves
        } else {
            if is_one_move {
                Moves::uniform(numbers.iter().map(|&(cell, _)| cell).collect())
                    .checked(position)?;
            }
            numbers.retain(|&(cell, value)| position.free().contains(cell) && !value.is_nan());
            if let Some(&value) = best.get(&node) {
                numbers.extend(policy.cells(node).iter().map(|cell| (cell, value)));
            }
            let Some(top) = numbers.iter().map(|&(_, value)| value).reduce(f64::max) else {
                return Ok(());
            };
            best.extend(is_one_move.then_some((node, top)));
            numbers.retain(|&(_, value)| value == top);
            Moves::uniform(numbers.iter().map(|&(cell, _)| cell).collect())
        };
        if !is_one_move && !policy.cells(node).is_empty() && policy.at(node) != moves {
            return Err(usage!("{position} has a second row with other moves; keep one"));
        }
        policy.set(node, moves);
        Ok(())
    }
}

pub fn write(policy: &PolicyTable, output: impl Write) -> csv::Result<()> {
    let (graph, mut writer) = (policy.graph(), csv::Writer::from_writer(output));
    let cells = graph.board().cells();
    writer.write_field("position")?;
    writer.write_record(cells.iter().map(|cell| format!("p{cell}")))?;
    let mut fields = vec![String::new(); cells.len()];
    for node in graph.unfinished() {
        fields.iter_mut().for_each(|field| field.replace_range(.., "0"));
        policy.at(node).iter().for_each(|(cell, chance)| fields[cell.index()] = chance.to_string());
        writer.write_field(graph.position(node).to_string())?;
        writer.write_record(&fields)?;
    }
    Ok(writer.flush()?)
}
