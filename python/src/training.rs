//! A training run, and what it made.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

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

/// The `settings` may name the `known` players. `callback` gets the row of each evaluation, and
/// ends the run by returning true.
#[pyfunction]
pub fn train(
    py: Python<'_>,
    settings: Vec<(String, Bound<'_, PyAny>)>,
    known: Vec<Player>,
    out: Option<PathBuf>,
    callback: Option<Py<PyAny>>,
) -> PyResult<Trained> {
    let read = |(key, value): (String, Bound<'_, PyAny>)| match value.extract::<Value>() {
        Ok(value) => Ok((key, value)),
        Err(_) => Err(PyValueError::new_err(format!(
            "`{key}` cannot be {value:?}; a setting is a number, a bool, a text or a list of them"
        ))),
    };
    let settings = settings.into_iter().map(read).collect::<PyResult<Vec<_>>>()?;
    let trained = call::long(py, Cores::All, move |stop| {
        let mut failure = None;
        let mut training = Training::new().until(stop);
        if let Some(callback) = callback.map(Arc::new) {
            let failure = &mut failure;
            training = training.watch(move |evaluation| {
                let callback = Arc::clone(&callback);
                let row = evaluation.row();
                let is_enough = call::back(move |py| callback.call1(py, (row,))?.is_truthy(py));
                match is_enough.map_err(|error| *failure = Some(error)) {
                    Ok(false) => ControlFlow::Continue(()),
                    Ok(true) | Err(()) => ControlFlow::Break(()),
                }
            });
        }
        let training =
            settings.iter().fold(training, |so_far, (key, value)| so_far.set(key, value));
        let training = known.into_iter().map(|player| player.0).fold(training, Training::knowing);
        let trained = match out {
            Some(folder) => training.run_in(folder),
            None => training.run(),
        };
        failure.map_or(trained, Err)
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
