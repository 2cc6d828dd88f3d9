//! How a network sees a position, and how it is stored.

pub mod inputs;
pub mod tensors;
