//! One training run, where learning meets judging: its [`settings`], its [`setup`],
//! and the one [`training_loop`].

mod builder;
pub mod command;
mod logging;
mod logs;
mod settings;
pub mod setup;
mod snapshots;
mod source;
mod trainable;
mod training_loop;

pub use builder::{Trained, Training};
pub use logging::Logging;
pub use settings::{Origin, RunSettings, TIMEOUTS, default_rivals};
pub use setup::Setup;
pub use snapshots::Snapshots;
pub use source::LEARNER;
pub use trainable::start_learner;
pub use training_loop::{Observer, Run};
