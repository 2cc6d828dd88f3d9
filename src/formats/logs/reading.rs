//! One way to read a table as games.

use std::rc::Rc;

use itertools::Itertools;

use super::names::Coded;
use super::notation::Notation;
use super::table::{Format, LogTable};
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
    pub winner: Option<Coded>,
}

#[derive(Clone, PartialEq)]
pub enum RowLayout {
    /// A row for each game, with a list of its moves in one column.
    List(usize),
    /// A row for each game, with a column for each move.
    Wide(Vec<usize>),
    /// A row for each move, which is in one column or, as a row and a column, in two.
    Long { cell: Vec<usize>, order: Option<usize>, grouping: Grouping },
}

/// How to tell where a game's rows end.
#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    /// This column changes.
    Id(usize),
    /// This column, which counts the moves, starts again.
    Restart(usize),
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
    pub fn move_columns(&self) -> &[usize] {
        match self {
            Self::List(column) => std::slice::from_ref(column),
            Self::Wide(cell) | Self::Long { cell, .. } => cell,
        }
    }
}

impl Reading {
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
            RowLayout::Long { cell, grouping, .. } => {
                let games = match *grouping {
                    Grouping::Id(column) => format!("games by {}", name(column)),
                    Grouping::Restart(column) => {
                        format!("a new game where {} starts again", name(column))
                    }
                    Grouping::GameOver => "a new game after each that ends".to_owned(),
                };
                let columns = cell.iter().map(|&column| name(column)).join(" and ");
                format!("a move a row, in {columns}; {games}")
            }
        };
        let notation = match self.notation {
            Notation::Number { first: 1 } => "cells from 1".to_owned(),
            Notation::Number { first } => format!("cells from {first}, shown here from 1"),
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
            None => "X opens unless a move is marked".to_owned(),
        };
        format!("{format} on {}: {moves}; {notation}; {marks}", self.board)
    }
}
