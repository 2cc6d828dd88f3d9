//! One way to read a table as games.

use std::rc::Rc;

use itertools::Itertools;

use super::notation::Notation;
use crate::formats::table::names::{Coded, Rejections};
use crate::formats::table::{Format, Table};
use crate::game::{Board, BySeat, Mark};
use crate::wording::given_as;

#[derive(Clone)]
pub struct Reading {
    pub table: Rc<Table>,
    pub board: Board,
    pub layout: RowLayout,
    pub notation: Notation,
    /// The header or a person says that these columns hold the moves.
    pub is_declared: bool,
    pub id: Option<usize>,
    pub players: Option<BySeat<usize>>,
    pub marks: Option<MarkColumn>,
    /// Who opens a game that does not say.
    pub opener: Mark,
    pub result: Option<ResultColumn>,
    /// The finished games agree with that column, so it can be believed of the others.
    pub trusts_results: bool,
    /// The column that marks attempts which were no moves.
    pub rejections: Option<Rejections>,
    /// Every row has a reply, even that of a game's last move.
    pub pads_replies: bool,
    /// The columns that show the board: one, or one for each cell.
    pub picture: Vec<usize>,
    /// Nearly all games lead to those boards, so one that does not has lost some of its moves.
    pub trusts_boards: bool,
}

#[derive(Clone, PartialEq)]
pub enum RowLayout {
    /// A row for each game, with a list of its moves in one column.
    List(usize),
    /// A row for each game, with a column for each move.
    Wide(Vec<usize>),
    /// A row for each move, which is in one column or, as a row and a column, in two. With `replies`,
    /// a row has a move of each side.
    Long { cell: Vec<usize>, replies: bool, order: Option<usize>, grouping: Grouping },
    /// A row for each game, with a list for each side.
    Sides([usize; 2]),
}

/// How to tell where a game's rows end.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    /// This column changes.
    Id(usize),
    /// This column, which counts the moves, starts again.
    Restart(usize),
    /// The board that each row shows is no fuller than the last.
    NewBoard,
    /// A line is complete, or the board is full.
    GameOver,
}

/// Where a file says who is who.
#[derive(Clone, Copy)]
pub enum MarkColumn {
    /// The mark, or the name, of the player who opens.
    Opener(Coded),
    /// The mark that makes each row's move.
    Mover(Coded),
    /// The name of the player who makes each row's move.
    MoverName(usize),
}

/// Where a table states each game's result.
#[derive(Clone, Copy)]
pub enum ResultColumn {
    Winner(Coded),
    /// With a row for each move: 1 if its maker wins, −1 if it loses and 0 for a draw.
    Movers(usize),
}

impl ResultColumn {
    pub fn column(self) -> usize {
        match self {
            Self::Winner(Coded { column, .. }) | Self::Movers(column) => column,
        }
    }
}

impl Grouping {
    pub fn word(self) -> &'static str {
        match self {
            Self::Id(_) => "id",
            Self::Restart(_) => "counter",
            Self::NewBoard => "board",
            Self::GameOver => "ending",
        }
    }
}

impl RowLayout {
    /// The columns of each side, if they have their own.
    pub fn sides(&self) -> Option<[&[usize]; 2]> {
        let columns = self.move_columns();
        matches!(self, Self::Sides(_) | Self::Long { replies: true, .. })
            .then(|| columns.split_at(columns.len() / 2).into())
    }

    pub fn move_columns(&self) -> &[usize] {
        match self {
            Self::List(column) => std::slice::from_ref(column),
            Self::Sides(columns) => columns,
            Self::Wide(cell) | Self::Long { cell, .. } => cell,
        }
    }
}

impl Reading {
    /// What a game's number in the file counts.
    pub fn unit(&self) -> &'static str {
        self.table.unit()
    }

    pub fn result_column(&self) -> Option<String> {
        Some(self.table.name(self.result?.column()))
    }

    /// What a person calls its layout.
    pub fn words(&self) -> Vec<&'static str> {
        let mut words = match self.layout {
            RowLayout::List(_) => vec!["list"],
            RowLayout::Wide(_) => vec!["wide"],
            RowLayout::Sides(_) => vec!["sides"],
            RowLayout::Long { replies: false, grouping, .. } => vec!["long", grouping.word()],
            RowLayout::Long { replies: true, grouping, .. } => vec!["replies", grouping.word()],
        };
        words.push(match self.notation {
            Notation::Number { .. } => "cells",
            Notation::Column { .. } => "columns",
            Notation::Pair { row_first: true, .. } => "row-column",
            Notation::Pair { row_first: false, .. } => "column-row",
            Notation::Name => "names",
        });
        words.extend((self.opener == Mark::O).then_some("o-opens"));
        words
    }

    /// The settings that state it, ready to be pasted.
    pub fn stated(&self) -> String {
        let typed = |column| self.table.typed_name(column);
        let game = match self.layout {
            RowLayout::Long {
                grouping: Grouping::Id(column) | Grouping::Restart(column), ..
            } => Some(column),
            _ => None,
        };
        let settings = [
            ("layout", Some(self.words().join(","))),
            ("moves_column", Some(self.layout.move_columns().iter().copied().map(typed).join(","))),
            ("game_column", game.map(typed)),
            ("first_cell", self.notation.first().map(|first| first.to_string())),
        ];
        given_as(settings.iter().filter_map(|(key, value)| Some((*key, value.as_deref()?))))
    }

    pub fn describe(&self) -> String {
        let name = |column| self.table.name(column);
        let format = match self.table.format {
            Format::Json(_) | Format::Entries(_) => "JSON",
            Format::Csv { .. } if self.table.header.is_empty() => "CSV with no header",
            Format::Csv { .. } => "CSV",
        };
        let moves = match &self.layout {
            RowLayout::List(column) => format!("a game a row, its moves in {}", name(*column)),
            RowLayout::Wide(columns) => {
                let [first, last] = [columns[0], columns[columns.len() - 1]].map(name);
                format!("a game a row, its moves in {first} to {last}")
            }
            RowLayout::Sides([one, other]) => {
                format!("a game a row, each side's moves in {} and {}", name(*one), name(*other))
            }
            RowLayout::Long { cell, replies, grouping, .. } => {
                let games = match *grouping {
                    Grouping::Id(column) => format!("games by {}", name(column)),
                    Grouping::Restart(column) => {
                        format!("a new game where {} starts again", name(column))
                    }
                    Grouping::NewBoard => "a new game where the board starts again".to_owned(),
                    Grouping::GameOver => "a new game after each that ends".to_owned(),
                };
                let columns = cell.iter().map(|&column| name(column)).join(" and ");
                let held = if *replies { "a move and its reply" } else { "a move" };
                let passed = self.rejections.map(|Rejections { column, .. }| {
                    format!("; passing over the attempts that {} rejects", name(column))
                });
                let padded =
                    if self.pads_replies { "; a reply after a game's end is padding" } else { "" };
                format!("{held} a row, in {columns}; {games}{}{padded}", passed.unwrap_or_default())
            }
        };
        let notation = match self.notation {
            Notation::Number { first: 1 } => "cells from 1".to_owned(),
            Notation::Number { first } => format!("cells from {first}, shown here from 1"),
            Notation::Column { first: 1 } => "columns from 1".to_owned(),
            Notation::Column { first } => format!("columns from {first}, shown here from 1"),
            Notation::Pair { first, row_first: true } => format!("row and column from {first}"),
            Notation::Pair { first, row_first: false } => format!("column and row from {first}"),
            Notation::Name => "cells by name, with a1 at the top left".to_owned(),
        };
        let marks = match self.marks {
            Some(MarkColumn::Opener(coded)) => format!("who opens in {}", name(coded.column)),
            Some(MarkColumn::Mover(coded)) => format!("marks in {}", name(coded.column)),
            Some(MarkColumn::MoverName(column)) => {
                format!("names in {}, and {} opens", name(column), self.opener)
            }
            None if self.layout.sides().is_some() => "the opener told by the moves".to_owned(),
            None => format!("{} opens unless a move is marked", self.opener),
        };
        format!("{format} on {}: {moves}; {notation}; {marks}", self.board)
    }
}
