//! A dense network as an ONNX file, which plays as the model does wherever ONNX runs.
//!
//! The graph does all that the model does. It reads an [`observation`], gives it the same [`turning`] and
//! the same [`features`], runs the layers, and picks the [`moves`]. [`graph`] writes sums as ONNX's
//! operators, and [`proto`] is the file's format.

mod features;
mod graph;
mod moves;
mod observation;
mod proto;
mod turning;
mod ultimate;

use self::graph::{OnnxGraph, Wire};
use crate::error::{Error, Result, usage};
use crate::game::Board;
use crate::learn::DenseModel;
use crate::model::Model;
use crate::network::dense;
use crate::nn::DenseNetwork;

pub use self::graph::Port;

pub struct Exported {
    pub bytes: Vec<u8>,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    /// Where the file may play otherwise than the model, if anywhere.
    pub caveat: Option<&'static str>,
}

pub fn onnx(model: &Model) -> Result<Exported> {
    let DenseModel { layout, readout } =
        model.learned.dense.as_ref().ok_or_else(|| refusal(model))?;
    let network =
        dense::from_tensors(layout, model.learned.tensors.clone()).map_err(Error::Failed)?;
    let board = layout.board;

    let graph = OnnxGraph::default();
    let shown = observation::show(&graph, layout)?;
    let outputs = layers(&network, shown.features);
    let (policy, value) = moves::choose(outputs, *readout, &shown, board.actions());

    let policy_meaning = "the probability with which the model plays each action";
    let (policy, actions) = as_actions(policy, board);
    graph.output("policy", policy, &[actions], policy_meaning);
    graph.output(
        "value",
        value,
        &[],
        "what it expects for the player to move; a win is 1 and a loss −1",
    );
    let title = format!("{} on {board}, after {} games", model.learner(), model.games());
    let caveat = shown.caveat;
    let (bytes, inputs, outputs) = graph.finish(&title);
    Ok(Exported { bytes, inputs, outputs, caveat })
}

fn layers<'g>(network: &DenseNetwork, features: Wire<'g>) -> Wire<'g> {
    let graph = features.graph();
    let mut values = features;
    for (depth, layer) in network.layers.iter().enumerate() {
        if depth > 0 {
            values = values.relu();
        }
        let weights = graph.floats(layer.weights.shape(), layer.weights.iter().copied());
        let bias = graph.floats(layer.bias.shape(), layer.bias.iter().copied());
        values = values.dot(weights) + bias;
    }
    values
}

/// Under gravity an environment's actions are the columns. It also returns the number of actions.
fn as_actions(of_cells: Wire<'_>, board: Board) -> (Wire<'_>, usize) {
    if !board.has_gravity() {
        return (of_cells, board.actions());
    }
    let width = board.width();
    let column = |first: usize| (first..board.area()).step_by(width).collect();
    let columns: Vec<_> = (0..width).map(column).collect();
    (of_cells.sum_in(&columns, board.area()), width)
}

fn refusal(model: &Model) -> Error {
    let learner = model.learner();
    let instead = if model.learned.search.is_some() {
        return usage!(
            "a pattern network cannot be exported. To play it from another program, run `noughts engine`, \
             or load it in Python with `noughts.player`; for a file, train with `inputs` set to `lines`"
        );
    } else if model.header.board.is_small() {
        "`noughts policy` prints all its moves as CSV"
    } else {
        "Load it in Python with `noughts.player`"
    };
    usage!("{learner} is a table, and ONNX holds networks. {instead}; for a file, train mlp or dqn")
}
