//! Messages and progress bars. The library only reports them, and a [`FrontEnd`] may show them.

use std::io::Write;
use std::sync::OnceLock;
use std::time::Duration;

use crate::wording::printable;

/// The progress of some work. It disappears when dropped.
pub trait Bar: Send + Sync {
    fn inc(&self, _steps: u64) {}
    fn set_position(&self, _steps: u64) {}
    fn set_message(&self, _message: String) {}
}

struct Hidden;

impl Bar for Hidden {}

/// With none, there are no bars, and messages go to standard error.
pub struct FrontEnd {
    /// Makes a bar from its label and, if that is known, its length.
    pub bar: fn(String, Option<u64>) -> Box<dyn Bar>,
    pub note: fn(String),
}

pub static FRONT_END: OnceLock<FrontEnd> = OnceLock::new();

/// A bar of `length` steps or, with `None`, a sign of life.
pub fn bar(label: impl AsRef<str>, length: impl Into<Option<u64>>) -> Box<dyn Bar> {
    match FRONT_END.get() {
        Some(front_end) => (front_end.bar)(printable(label.as_ref()), length.into()),
        None => Box::new(Hidden),
    }
}

/// Like [`bar`], but hidden if the work, at `step_time` a step, is over in a blink.
pub fn bar_if_slow(label: &str, length: usize, step_time: Duration) -> Box<dyn Bar> {
    let is_slow = step_time.mul_f64(length as f64) > Duration::from_millis(200);
    if is_slow { bar(label, length as u64) } else { Box::new(Hidden) }
}

pub fn note(message: impl std::fmt::Display) {
    let message = printable(&message.to_string());
    match FRONT_END.get() {
        Some(front_end) => (front_end.note)(message),
        None => to_stderr(message),
    }
}

pub fn to_stderr(message: String) {
    // With standard error gone there is nobody left to tell.
    writeln!(std::io::stderr(), "{message}").ok();
}
