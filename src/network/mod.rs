//! Networks that see a position.
//!
//! [`dense`] has what every dense network shares, whichever learner trains it. AlphaZero's two
//! [`policy_value`] networks are [`dense_policy_value`], for one board, and [`patterns`], for gomoku
//! of any size.

pub mod dense;
mod dense_policy_value;
mod inputs;
mod layout;
mod loss;
mod patterns;
mod policy_value;
mod tensors;

pub use inputs::Inputs;
pub use layout::Layout;
pub use patterns::PatternNetwork;
pub use policy_value::{PolicyValueNetwork, Prediction, Sample};
pub use tensors::{Tensor, Tensors};
