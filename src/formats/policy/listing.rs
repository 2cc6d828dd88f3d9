//! One pass over a table's rows, which files each under its position.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::clash::way_out;
use super::file::TableFile;
use super::layout::ListedEntry;
use super::reading::{Spelling, TableReading, Turns};
use super::values::TableValues;
use crate::error::{Error, Result, usage};
use crate::formats::csv::read::CsvRow;
use crate::game::{BySeat, Cell, CellSet, Graph, Mark, Position};
use crate::player::{Moves, PolicyTable};

/// How far from 1 a row may add up, so that rounded probabilities such as 0.33 are accepted.
const ROUNDING: f64 = 0.05;
const FEWEST_TO_LACK_MIRRORS: usize = 10;

/// What the rows say under one spelling and one choice of turns.
pub struct Listing {
    pub spelling: Spelling,
    pub turns: Option<Turns>,
    pub survey: Survey,
    /// Where the numbers are probabilities, the moves of the games that each mark opens.
    moves: BySeat<PolicyTable>,
    pub values: TableValues,
}

/// What the rows show of themselves, whoever's turn they are for.
#[derive(Default)]
pub struct Survey {
    pub rows: usize,
    /// The rows whose board no game leads to.
    pub impossible: Strays,
    /// Those of finished games that only this mark can have opened.
    endings: BySeat<Strays>,
    /// The moves that are listed for a cell that is taken.
    pub taken_cells: usize,
    /// Whether it has a board that only this mark can have opened.
    pub opened_by: BySeat<bool>,
    /// By node.
    has_position: Vec<bool>,
    /// By opener and node: whether it has numbers there.
    filed: BySeat<Vec<bool>>,
}

/// Rows that are passed over.
#[derive(Clone, Default)]
pub struct Strays {
    pub rows: usize,
    pub first: Option<RowFault>,
}

#[derive(Clone)]
pub struct RowFault {
    pub line: u64,
    /// With the row's place in front.
    pub problem: String,
}

impl Listing {
    /// The outer error is the file's, and the inner one may be the spelling's.
    pub fn of(
        source: &TableFile<'_>,
        spelling: Spelling,
        turns: Option<Turns>,
    ) -> Result<Result<Self, RowFault>> {
        let TableFile { table, graph, layout, .. } = source;
        // Under gravity, a table that names only the top row means the columns.
        let entries = table.sample.iter().flat_map(|row| layout.read(row, spelling));
        let mut named = entries.flat_map(|entry| entry.numbers).filter_map(|(cell, _)| cell);
        let names_columns =
            source.board().has_gravity() && named.all(|cell| cell.index() < source.board().width());
        let listing = Self {
            spelling,
            turns,
            survey: Survey {
                has_position: vec![false; graph.len()],
                filed: BySeat::from_fn(|_| vec![false; graph.len()]),
                ..Survey::default()
            },
            moves: BySeat::from_fn(|_| PolicyTable::empty(graph)),
            values: TableValues::new(graph),
        };
        let mut filing = Filing { source, listing, names_columns, seen: FxHashMap::default() };
        for row in table.rows(source.file)? {
            let row = row?;
            if let Err(why) = filing.add(&row) {
                return Ok(Err(RowFault::at(source, &row, &why)));
            }
        }
        Ok(Ok(filing.listing))
    }

    /// With no answer where the table has none. A position that the other mark opened is ours with
    /// the marks swapped, and serves where ours has no row.
    pub fn policy(&self, reading: &TableReading) -> PolicyTable {
        let graph = self.moves[Mark::X].graph();
        let opener = if self.turns == Some(Turns::Opens(Mark::O)) { Mark::O } else { Mark::X };
        let mut policy = PolicyTable::empty(graph);
        for node in graph.unfinished() {
            let moves = |opener: Mark| match reading.values {
                Some(values) => self.values.best(node, opener, values, reading.unlisted),
                None => Some(self.moves[opener].at(node)).filter(|moves| !moves.cells().is_empty()),
            };
            if let Some(moves) = moves(opener).or_else(|| moves(opener.other())) {
                policy.set(node, moves);
            }
        }
        policy
    }
}

impl Survey {
    /// Whether it has many boards, and no two of them are mirror images. Its program may then keep
    /// one row for them all.
    pub fn lacks_mirror_images(&self, graph: &Graph) -> bool {
        let classes = graph.symmetry_classes();
        let filed = Mark::BOTH.into_iter().flat_map(|opener| {
            self.filed[opener]
                .iter()
                .positions(|&is_filed| is_filed)
                .map(move |node| (opener, classes[node]))
        });
        filed.clone().count() >= FEWEST_TO_LACK_MIRRORS && filed.into_iter().all_unique()
    }

    /// Where one mark opens every game, an ending that the other opened is impossible too.
    pub fn strays(&self, turns: Option<Turns>) -> Strays {
        let Some(Turns::Opens(mark)) = turns else { return self.impossible.clone() };
        let endings =
            Some(self.endings[mark.other()].clone()).filter(|_| !self.opened_by[mark.other()]);
        let both = [self.impossible.clone(), endings.unwrap_or_default()];
        let rows = both.iter().map(|own| own.rows).sum();
        Strays {
            rows,
            first: both.into_iter().filter_map(|own| own.first).min_by_key(|first| first.line),
        }
    }

    /// Some programs list every way to fill the cells, of which most are impossible.
    pub fn has_few_strays(&self, source: &TableFile<'_>) -> bool {
        let has_all = || source.graph.unfinished().all(|node| self.has_position[node.index()]);
        // In our own format one is a slip of whoever edited it.
        self.impossible.rows == 0
            || (!source.is_ours() && (20 * self.impossible.rows <= self.rows || has_all()))
    }
}

impl Strays {
    fn add(&mut self, fault: impl FnOnce() -> RowFault) {
        self.rows += 1;
        self.first.get_or_insert_with(fault);
    }
}

impl RowFault {
    pub fn of(self, source: &TableFile<'_>) -> Error {
        Error::file(&source.file.path, self.problem)
    }

    fn at(source: &TableFile<'_>, row: &CsvRow, why: &Error) -> Self {
        Self { line: row.line, problem: format!("{}: {why}", source.place(row)) }
    }
}

/// A board, its mover and a move.
type ValueKey = ([u16; 2], Option<Mark>, Option<Cell>);

struct Filing<'a> {
    source: &'a TableFile<'a>,
    listing: Listing,
    names_columns: bool,
    /// Where the table gives each value a row of its own.
    seen: FxHashMap<ValueKey, f64>,
}

impl Filing<'_> {
    fn add(&mut self, row: &CsvRow) -> Result<()> {
        let TableFile { layout, is_greedy, .. } = self.source;
        let mut entry = layout.read(row, self.listing.spelling)?;
        entry.numbers.retain(|(_, number)| !(*is_greedy && number.is_nan()));
        self.refuse_second_values(row, &entry)?;
        self.listing.survey.rows += 1;
        let (position, opener) = match self.position_of(row, &entry) {
            Ok(Some(found)) => found,
            Ok(None) => return Ok(()),
            Err(why) => {
                self.listing.survey.impossible.add(|| RowFault::at(self.source, row, &why));
                return Ok(());
            }
        };
        let afterstate =
            entry.numbers.iter().find(|(cell, _)| cell.is_none()).map(|&(_, value)| value);
        if entry.numbers.is_empty() || (position.outcome().is_some() && afterstate.is_none()) {
            return Ok(());
        }
        self.listing.survey.filed[opener][self.source.graph.node(&position).index()] = true;

        let meant =
            |cell| if self.names_columns { position.landing(cell) } else { self.upright(cell) };
        let numbers =
            entry.numbers.iter().filter_map(|&(cell, number)| Some((meant(cell?), number)));
        let numbers = numbers.collect_vec();
        if layout.names_moves() {
            let taken = numbers.iter().filter(|(cell, _)| !position.legal().contains(*cell));
            self.listing.survey.taken_cells += taken.count();
        }
        // The first symmetry changes nothing.
        let symmetries = self.source.board().symmetries();
        let symmetries =
            if self.listing.spelling.has_mirrors { symmetries } else { &symmetries[..1] };
        let mut agrees = true;
        for symmetry in symmetries.iter().unique_by(|symmetry| symmetry.position(&position)) {
            let image = symmetry.position(&position);
            let numbers =
                numbers.iter().map(|&(cell, number)| (symmetry.cell(cell), number)).collect_vec();
            match afterstate {
                Some(value) => self.listing.values.add_afterstate(&image, opener, value),
                None if *is_greedy => {
                    agrees &= self.listing.values.add_moves(&image, opener, &numbers)
                }
                None => agrees &= self.add_probabilities(&image, opener, numbers)?,
            }
        }
        if !agrees {
            let fix = way_out(self.source, self.listing.spelling, row, entry.marks);
            return Err(usage!("{position} has a second row with other moves{fix}"));
        }
        Ok(())
    }

    fn refuse_second_values(&mut self, row: &CsvRow, entry: &ListedEntry) -> Result<()> {
        let layout = &self.source.layout;
        if !self.source.is_greedy || !(layout.names_moves() || layout.is_of_afterstates()) {
            return Ok(());
        }
        let mover = entry.mover.filter(|_| !layout.is_of_afterstates());
        for &(cell, value) in &entry.numbers {
            let earlier = self.seen.insert((entry.marks.0.map(CellSet::small), mover, cell), value);
            if earlier.is_some_and(|earlier| earlier != value) {
                let fix = way_out(self.source, self.listing.spelling, row, entry.marks);
                return Err(usage!(
                    "an earlier row gives the same position and move another value{fix}"
                ));
            }
        }
        Ok(())
    }

    /// The row's position with its opener as X, and who that was. `None` if it is for the turn of a
    /// mark that the table does not play.
    fn position_of(
        &mut self,
        row: &CsvRow,
        entry: &ListedEntry,
    ) -> Result<Option<(Position, Mark)>> {
        let TableFile { graph, layout, .. } = self.source;
        let board = graph.board();
        let marks = BySeat::from_fn(|mark| {
            entry.marks[mark].iter().map(|cell| self.upright(cell)).collect()
        });
        let opened_by = |opener: Mark| -> Result<(Position, Mark), String> {
            let marks: BySeat<CellSet> = BySeat([marks[opener], marks[opener.other()]]);
            Ok((Position::from_marks(board, marks, opener)?, opener))
        };
        let mut possible = match Mark::BOTH.map(opened_by) {
            [Err(why), Err(_)] => {
                let numbers = "; in numbers 0 is a free cell, or else 0 and 1 are the marks";
                let hint = if entry.has_letters { "" } else { numbers };
                return Err(usage!("its board is no position on {board}: {why}{hint}"));
            }
            both => both.into_iter().flatten().collect_vec(),
        };
        let survey = &mut self.listing.survey;
        match possible[..] {
            [(position, opener)] if position.outcome().is_some() && !layout.is_of_afterstates() => {
                let why = usage!("its game is over, and only {opener} can have opened it");
                survey.endings[opener].add(|| RowFault::at(self.source, row, &why));
            }
            [(_, opener)] => survey.opened_by[opener] = true,
            _ => {}
        }
        possible
            .iter()
            .for_each(|(position, _)| survey.has_position[graph.node(position).index()] = true);

        // An afterstate's mover has just moved.
        let mover = |&(position, opener): &(Position, Mark)| {
            let next = position.turn().opened_by(opener);
            if layout.is_of_afterstates() { next.other() } else { next }
        };
        match (self.listing.turns, entry.mover) {
            (Some(Turns::Opens(mark)), _) => possible.sort_by_key(|&(_, opener)| opener != mark),
            // How a game ended is news to both sides.
            (Some(Turns::Always(mark)), _) => {
                possible.retain(|found| mover(found) == mark || found.0.outcome().is_some())
            }
            (None, Some(mark)) if possible[0].0.outcome().is_none() => {
                possible.retain(|found| mover(found) == mark);
                if possible.is_empty() {
                    return Err(usage!(
                        "it is for {mark}, but its board has {} to move",
                        mark.other()
                    ));
                }
            }
            (None, _) => {}
        }
        Ok(possible.first().copied())
    }

    fn upright(&self, cell: Cell) -> Cell {
        if self.listing.spelling.is_bottom_up {
            self.source.board().upside_down(cell)
        } else {
            cell
        }
    }

    /// Returns whether they agree with any that the position has already.
    fn add_probabilities(
        &mut self,
        position: &Position,
        opener: Mark,
        numbers: Vec<(Cell, f64)>,
    ) -> Result<bool> {
        let total: f64 = numbers.iter().map(|(_, probability)| probability).sum();
        let moves = Moves::weighted(numbers)?.checked(position)?;
        if (total - 1.0).abs() > ROUNDING {
            return Err(usage!("the chances in {position} add up to {total}, not 1"));
        }
        let policy = &mut self.listing.moves[opener];
        let node = self.source.graph.node(position);
        let agrees = policy.cells(node).is_empty() || policy.at(node) == moves;
        policy.set(node, moves);
        Ok(agrees)
    }
}
