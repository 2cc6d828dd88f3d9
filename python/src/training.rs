//! A training run, and what it made.

use std::path::PathBuf;

use noughts::Training;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

use crate::call::{self, Cores};
use crate::errors::raised;
use crate::player::Player;

/// What a key of a config can hold.
#[derive(FromPyObject, Serialize)]
#[serde(untagged)]
enum Value {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(PathBuf),
    List(Vec<Value>),
}

#[pyclass(frozen)]
pub struct Trained(noughts::Trained);

/// The `settings` may name the `known` players.
#[pyfunction]
pub fn train(
    py: Python<'_>,
    settings: Vec<(String, Bound<'_, PyAny>)>,
    known: Vec<Player>,
    out: Option<PathBuf>,
) -> PyResult<Trained> {
    let read = |(key, value): (String, Bound<'_, PyAny>)| match value.extract::<Value>() {
        Ok(value) => Ok((key, value)),
        Err(_) => Err(PyValueError::new_err(format!(
            "`{key}` cannot be {value:?}; a setting is a number, a bool, a text or a list of them"
        ))),
    };
    let settings = settings.into_iter().map(read).collect::<PyResult<Vec<_>>>()?;
    let trained = call::long(py, Cores::All, move |stop| {
        let training = Training::new().until(stop);
        let training =
            settings.iter().fold(training, |so_far, (key, value)| so_far.set(key, value));
        let training = known.into_iter().map(|player| player.0).fold(training, Training::knowing);
        match out {
            Some(folder) => training.run_in(folder),
            None => training.run(),
        }
    });
    trained.map(Trained)
}

#[pymethods]
impl Trained {
    #[getter]
    fn learner(&self) -> &str {
        self.0.model.learner()
    }

    #[getter]
    fn games(&self) -> u64 {
        self.0.model.games()
    }

    fn rows(&self) -> Vec<Vec<(String, Option<f64>)>> {
        self.0.rows()
    }

    fn player(&self, name: String) -> Player {
        Player(noughts::Player::new(name, self.0.model.clone()))
    }

    fn searching(&self, simulations: u32) -> Option<Player> {
        self.0.model.searching(simulations).map(Player)
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.model.save(path).map_err(raised)
    }
}
