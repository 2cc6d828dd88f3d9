//! A multi-layer perceptron and its optimiser. Nothing here knows about the game.

mod adam;
mod backprop;
mod network;

pub use adam::Adam;
pub use backprop::Backprop;
pub use network::{Layer, Network};
