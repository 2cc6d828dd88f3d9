//! Messages and progress bars on standard error. Bars draw only on a terminal, and only for the command line.

use std::collections::VecDeque;
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::wording::printable;

static BARS: LazyLock<MultiProgress> =
    LazyLock::new(|| MultiProgress::with_draw_target(ProgressDrawTarget::hidden()));

const MOST_HELD: usize = 100;

/// Phrases in messages, and what to print in their place.
static REWORDINGS: OnceLock<Vec<(String, String)>> = OnceLock::new();

/// Shows bars from here on, and rewords messages. A program that uses the library gets neither.
pub fn show(rewordings: Vec<(String, String)>) {
    BARS.set_draw_target(ProgressDrawTarget::stderr());
    REWORDINGS.get_or_init(|| rewordings);
}

/// A bar of `length` steps that clears itself when dropped.
pub fn bar(label: impl Into<String>, length: u64) -> ProgressBar {
    let template = "{prefix} {bar:24} {human_pos}/{human_len} {eta} {wide_msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
    BARS.add(
        bar.with_style(style)
            .with_prefix(printable(&label.into()))
            .with_finish(ProgressFinish::AndClear),
    )
}

/// Like [`bar`], but hidden if the work, at `step_time` a step, is over in a blink.
pub fn bar_if_slow(label: impl Into<String>, length: usize, step_time: Duration) -> ProgressBar {
    let slow = step_time.mul_f64(length as f64) > Duration::from_millis(200);
    if slow { bar(label, length as u64) } else { ProgressBar::hidden() }
}

/// A sign of life for work of unknown length. It clears itself when dropped.
pub fn spinner(label: impl Into<String>) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {spinner} {wide_msg}")
        .expect("the template is valid");
    let spinner = bar(label, 0).with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// The latest messages, while they are held back.
fn held() -> MutexGuard<'static, Option<VecDeque<String>>> {
    static HELD: Mutex<Option<VecDeque<String>>> = Mutex::new(None);
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds messages back while something else has the whole screen.
pub fn hold() {
    *held() = Some(VecDeque::new());
}

/// Prints the messages that were held back.
pub fn release() {
    let messages = held().take();
    messages.into_iter().flatten().for_each(note);
}

/// Prints a message on standard error without tearing the bars.
pub fn note(message: impl std::fmt::Display) {
    use std::io::Write;
    let reword = |text: String, (phrase, instead): &(String, String)| text.replace(phrase, instead);
    let message =
        printable(&REWORDINGS.get().into_iter().flatten().fold(message.to_string(), reword));
    if let Some(held) = held().as_mut() {
        held.push_back(message);
        return held.drain(..held.len().saturating_sub(MOST_HELD)).for_each(drop);
    }
    // With standard error gone there is nobody left to tell.
    BARS.suspend(|| writeln!(std::io::stderr(), "{message}")).ok();
}
