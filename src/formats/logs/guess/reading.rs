//! One way to read a table as games.

use std::rc::Rc;

use itertools::Itertools;

use super::games::Games;
use super::names::Coded;
use super::names::ResultColumn;
use super::notation::Notation;
use super::table::Rows;
use super::table::{Format, LogTable};
use crate::disk::text::TextFile;
use crate::error::Result;
use crate::game::{Board, BySeat};

#[derive(Clone)]
pub struct Reading {
    pub table: Rc<LogTable>,
    pub board: Board,
    pub layout: RowLayout,
    pub notation: Notation,
    /// The header or a person says that these columns hold the moves.
    pub is_declared: bool,
    pub id: Option<usize>,
    pub players: Option<BySeat<usize>>,
    pub marks: Option<MarkColumn>,
    pub result: Option<ResultColumn>,
    /// The finished games agree with that column, so it can be believed of the others.
    pub trusts_results: bool,
    /// The column that marks attempts which were no moves.
    pub rejections: Option<usize>,
    /// The columns that show the board: one, or one for each cell.
    pub picture: Vec<usize>,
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
    pub fn games(&self, file: &TextFile) -> Result<Games<Rows>> {
        Ok(Games::new(self.table.rows(file)?, self.clone()))
    }

    /// What a game's number in the file counts.
    pub fn unit(&self) -> &'static str {
        self.table.unit()
    }

    pub fn result_column(&self) -> Option<String> {
        Some(self.table.name(self.result?.column()))
    }

    pub fn describe(&self) -> String {
        let name = |column| self.table.name(column);
        let format = match self.table.format {
            Format::Json(_) => "JSON",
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
                let passed = self.rejections.map(|column| {
                    format!("; passing over the attempts that {} rejects", name(column))
                });
                format!("{held} a row, in {columns}; {games}{}", passed.unwrap_or_default())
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
                format!("names in {}, and X opens", name(column))
            }
            None if self.layout.sides().is_some() => "the opener told by the moves".to_owned(),
            None => "X opens unless a move is marked".to_owned(),
        };
        format!("{format} on {}: {moves}; {notation}; {marks}", self.board)
    }
}
