//! The shape of a network, and how it is shown a position.

use super::inputs::Inputs;
use crate::game::{Board, Canonical, Position};
use crate::nn::DenseNetwork;
use crate::settings::Settings;

const MOST_PARAMETERS: usize = 5_000_000;
const MOST_HIDDEN_LAYERS: usize = 8;
const WIDEST_LAYER: usize = 4096;
const USUAL_BLOCKS: usize = 1;
const MOST_BLOCKS: usize = 8;

#[derive(Clone)]
pub struct Layout {
    pub board: Board,
    pub inputs: Inputs,
    hidden: Vec<usize>,
    outputs: usize,
    /// Whether rotations and reflections of a position count as one.
    pub symmetry: bool,
    /// With patterns, the residual blocks before the dense head.
    pub blocks: usize,
    /// With patterns, whether the head sees the highest of the cells' values as well as their sum.
    pub max_pooling: bool,
}

impl Layout {
    /// A layout with two `hidden` layers of these widths.
    pub fn new(board: Board, inputs: Inputs, hidden: [usize; 2], outputs: usize) -> Self {
        Self {
            board,
            inputs,
            hidden: hidden.into(),
            outputs,
            symmetry: false,
            blocks: 0,
            max_pooling: false,
        }
    }

    /// Declares this layout as the default, and returns the chosen one.
    pub fn declare(mut self, settings: &mut Settings<'_>) -> Self {
        let help = "How the network sees a position";
        let inputs = settings.choice("inputs", self.inputs, Inputs::CHOICES, help);
        // Only zero can train on patterns, and it has made them the default if they were asked for.
        let is_expected = inputs != Inputs::Patterns || self.inputs == Inputs::Patterns;
        settings.require(is_expected, "inputs", "can be `patterns` only for zero");
        match inputs.fit(self.board) {
            Ok(()) => self.inputs = inputs,
            Err(why) => settings.refuse("inputs", format!("does not fit: {why}")),
        }

        if self.inputs == Inputs::Patterns {
            let help = "With patterns: residual blocks, in each of which a cell hears from those around it";
            self.blocks = settings.within("blocks", USUAL_BLOCKS, 0..=MOST_BLOCKS, help);
            let help = "With patterns: the head sees the highest of the cells' values, and not only their sum";
            self.max_pooling = settings.value("max_pooling", self.max_pooling, help);
        }

        self.hidden = settings.value("hidden", self.hidden, "Widths of the hidden layers");
        let fits = self.hidden.len() <= MOST_HIDDEN_LAYERS
            && self.hidden.iter().all(|width| (1..=WIDEST_LAYER).contains(width));
        let limit =
            format!("takes at most {MOST_HIDDEN_LAYERS} layers, each 1 to {WIDEST_LAYER} wide");
        settings.require(fits, "hidden", limit);
        let count = DenseNetwork::parameter_count(&self.widths());
        let limit = format!("gives {count} parameters, and the limit is {MOST_PARAMETERS}");
        settings.require(count <= MOST_PARAMETERS, "hidden", limit);
        self
    }

    /// The width of each dense layer, from input to output.
    pub fn widths(&self) -> Vec<usize> {
        let poolings = if self.max_pooling { 2 } else { 1 };
        [&[poolings * self.inputs.size(self.board)], &self.hidden[..], &[self.outputs]].concat()
    }

    /// The position in the orientation in which the network sees it.
    pub fn canonical(&self, position: &Position) -> Canonical {
        Canonical::new(position, self.symmetry)
    }

    /// A network's outputs for a position, which is not turned first.
    pub fn outputs(&self, network: &DenseNetwork, position: &Position) -> Vec<f32> {
        network.outputs(self.inputs.of(position))
    }
}
