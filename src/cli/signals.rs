//! Ctrl-C, `kill` and a closed terminal: a run saves its work and stops, and anything else tidies
//! up and exits.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use crate::program::process::stop_all_programs;
use crate::progress;
use crate::stop::Stop;

/// Signals this close together are one. `timeout` signals a process and then its whole group.
const ECHO: Duration = Duration::from_secs(1);

static STOP: Stop = Stop::new();
static SOMEONE_IS_WATCHING: AtomicBool = AtomicBool::new(false);

/// What the first signal requests in place of ending the process. A second one still ends it.
pub fn stop_flag() -> &'static Stop {
    SOMEONE_IS_WATCHING.store(true, SeqCst);
    &STOP
}

/// From here on the first signal ends the process again.
pub fn stop_watching() {
    SOMEONE_IS_WATCHING.store(false, SeqCst);
}

/// If listening fails, signals keep their usual effect, which a run also survives.
pub fn listen() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let hangup = (!ignores_hangups()).then_some(SIGHUP);
        let wanted = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup);
        if let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) {
            std::thread::spawn(move || signals.forever().for_each(|_| on_signal()));
        }
    }
    #[cfg(not(unix))]
    ctrlc::set_handler(on_signal).ok();
}

/// Whether the process was started by `nohup`. A child inherits that, so a shell that hangs up on itself tells.
/// Asking the system directly would take `unsafe`.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|ended| ended.success())
}

fn on_signal() {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    if SOMEONE_IS_WATCHING.load(SeqCst) && !STOP.is_requested() {
        FIRST.get_or_init(Instant::now);
        STOP.request();
        return progress::note("Saving and stopping. Another Ctrl-C stops at once.");
    }
    if FIRST.get().is_some_and(|first| first.elapsed() < ECHO) {
        return;
    }
    stop_all_programs();
    super::play::restore_terminal();
    progress::note("\nStopped.");
    std::process::exit(1);
}
