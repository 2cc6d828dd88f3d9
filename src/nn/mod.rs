//! A multi-layer perceptron and its optimiser. Nothing here knows about the game.

mod adam;
mod backprop;
mod dense;
pub mod softmax;
mod vector;
mod weights;

pub use adam::Adam;
pub use backprop::Backprop;
pub use dense::{DenseNetwork, Layer};
pub use softmax::{higher, highest, softmax};
pub use vector::Vector;
pub use weights::Weights;
