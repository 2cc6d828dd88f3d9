//! Progress bars on standard error, and messages that do not tear them.

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::parallel::lock;
use crate::progress::{self, Bar, FrontEnd};

pub const ON_STDERR: FrontEnd = FrontEnd { bar, note };
const MOST_HELD: usize = 100;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
/// The latest messages, while they are held back.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Holds messages back while something else has the whole screen.
pub fn hold() {
    *lock(&HELD) = Some(Vec::new());
}

/// Prints the messages that were held back.
pub fn release() {
    let messages = lock(&HELD).take();
    messages.into_iter().flatten().for_each(note);
}

fn note(message: String) {
    if let Some(held) = lock(&HELD).as_mut() {
        held.push(message);
        held.drain(..held.len().saturating_sub(MOST_HELD));
        return;
    }
    BARS.suspend(|| progress::to_stderr(message));
}

fn bar(label: String, length: Option<u64>) -> Box<dyn Bar> {
    let gauge =
        if length.is_some() { "{bar:24} {human_pos}/{human_len} {eta}" } else { "{spinner}" };
    let style = ProgressStyle::with_template(&["{prefix}", gauge, "{wide_msg}"].join(" "));
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    let bar = bar.with_style(style.expect("the template is valid")).with_prefix(label);
    let bar = BARS.add(bar.with_finish(ProgressFinish::AndClear));
    if length.is_none() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    Box::new(bar)
}

impl Bar for ProgressBar {
    fn inc(&self, steps: u64) {
        self.inc(steps);
    }

    fn set_position(&self, steps: u64) {
        self.set_position(steps);
    }

    fn set_message(&self, message: String) {
        self.set_message(message);
    }
}
