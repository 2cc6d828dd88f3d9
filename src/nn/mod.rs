//! A multi-layer perceptron and its optimiser. Nothing here knows about the game.

mod adam;
mod backprop;
mod network;
mod row;
mod weights;

pub use adam::Adam;
pub use backprop::Backprop;
pub use network::{Layer, Network};
pub use row::Row;
pub use weights::Weights;
