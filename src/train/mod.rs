//! One training run, where learning meets judging: its [`settings`], its [`setup`],
//! and the one [`training_loop`].

mod builder;
pub mod command;
mod init;
mod judging;
mod logging;
mod logs;
mod settings;
pub mod setup;
mod snapshots;
mod source;
mod trainable;
mod training_loop;

pub use builder::{Trained, Training, Watcher};
pub use logging::Logging;
pub use settings::{Origin, RunSettings, TIMEOUTS};
pub use setup::Setup;
pub use snapshots::Snapshots;
pub use source::LEARNER;
pub use trainable::{start_learner, untrained_learner};
pub use training_loop::{Observer, Run};
