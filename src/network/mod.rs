//! Networks that see a position. The policy and value networks of `zero` are [`dense`] on small
//! boards, and made of [`patterns`] on large ones.

mod dense;
mod inputs;
mod layout;
mod loss;
mod patterns;
mod policy_value;
mod tensors;

pub use dense::DenseEvaluator;
pub use inputs::Inputs;
pub use layout::{Layout, Storable};
pub use patterns::{PatternEvaluator, PatternNetwork};
pub use policy_value::{PolicyValue, Prediction, Sample};
pub use tensors::{Tensor, Tensors};
