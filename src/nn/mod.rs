//! A dense neural network, backpropagation and the optimisers. Nothing here knows about the game.

mod adam;
mod backprop;
mod dense;
mod matrix;
mod muon;
mod softmax;
mod vector;
mod weights;

pub use adam::{Adam, MatrixStep};
pub use backprop::Backprop;
pub use dense::{DenseNetwork, Layer, SparseInput};
pub use matrix::Matrix;
pub use softmax::{higher, highest, normalise, safe_ln, softmax};
pub use vector::Vector;
pub use weights::{Gradient, Weights};
