//! `metrics.csv`: a row of numbers for each evaluation of a run.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::table;
use crate::error::Result;
use crate::game::Mark;

/// Player figures. One that was not measured is `None`, and an empty cell in the file.
pub type Row = Vec<(String, Option<f64>)>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Metrics {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Option<f64>>>,
}

/// The name of a column that holds a `figure`, such as `score`, against one rival in one seat.
pub fn versus(figure: &str, rival: &str, seat: Mark) -> String {
    format!("{figure}_{rival}_{}", seat.letter())
}

/// The name of the column that holds the worst-case loss in one seat.
pub fn loss_column(seat: Mark) -> String {
    format!("worst_case_loss_{}", seat.letter())
}

impl Metrics {
    /// Adds a row. The columns are those of all rows so far, in order of appearance.
    pub fn push(&mut self, row: Row) {
        let mut values = vec![None; self.columns.len()];
        for (name, value) in row {
            if let Some(index) = self.index(&name) {
                values[index] = value;
            } else {
                self.columns.push(name);
                self.rows.iter_mut().for_each(|earlier| earlier.push(None));
                values.push(value);
            }
        }
        self.rows.push(values);
    }

    /// A column's value in each row.
    pub fn column(&self, name: &str) -> impl DoubleEndedIterator<Item = Option<f64>> + use<'_> {
        let index = self.index(name);
        self.rows.iter().map(move |row| row[index?])
    }

    /// A column against the number of games, where it was measured.
    pub fn curve(&self, name: &str) -> Vec<(f64, f64)> {
        self.column("games")
            .zip(self.column(name))
            .filter_map(|(games, value)| games.zip(value))
            .collect()
    }

    /// A column's value in the last row.
    pub fn last(&self, name: &str) -> Option<f64> {
        self.column(name).next_back().flatten()
    }

    pub fn last_row(&self) -> impl Iterator<Item = (&str, Option<f64>)> {
        self.columns.iter().map(|name| (name.as_str(), self.last(name)))
    }

    /// The players that the run was scored against.
    pub fn rivals(&self) -> Vec<&str> {
        self.columns
            .iter()
            .filter_map(|name| name.strip_prefix("score_")?.strip_suffix("_x"))
            .collect()
    }

    /// Whether any score is sampled. Only those have intervals.
    pub fn has_sampled_scores(&self) -> bool {
        self.columns.iter().any(|name| name.starts_with("low_"))
    }

    pub fn ends_with_sampled_scores(&self) -> bool {
        self.last_row().any(|(name, value)| name.starts_with("low_") && value.is_some())
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let rows =
            self.rows.iter().map(|row| row.iter().map(|&value| table::number(value)).collect());
        table::save(path, &self.columns, rows)
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column == name)
    }
}
