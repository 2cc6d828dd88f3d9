//! Files and folders, used so that nothing is lost.

pub mod atomic;
pub mod folder;
pub mod text;
