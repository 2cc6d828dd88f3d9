//! A multi-layer perceptron and its optimiser. Nothing here knows about the game.

mod adam;
mod backprop;
mod network;
mod row;
pub mod softmax;
mod weights;

pub use adam::Adam;
pub use backprop::Backprop;
pub use network::{Layer, Network};
pub use row::Row;
pub use softmax::{higher, highest, softmax};
pub use weights::Weights;
