//! Ctrl-C and `kill`: a run saves its work and stops, and anything else tidies up and exits.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::player::stop_all_programs;
use crate::progress;
use crate::search::Stop;

static STOP: Stop = Stop::new();
static SOMEONE_IS_WATCHING: AtomicBool = AtomicBool::new(false);

/// A flag that the first signal sets in place of ending the process. A second one still ends it.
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
        use signal_hook::consts::{SIGINT, SIGTERM};
        if let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) {
            std::thread::spawn(move || signals.forever().for_each(|_| on_signal()));
        }
    }
    #[cfg(not(unix))]
    ctrlc::set_handler(on_signal).ok();
}

fn on_signal() {
    if SOMEONE_IS_WATCHING.load(SeqCst) && !STOP.is_requested() {
        return STOP.request();
    }
    stop_all_programs();
    super::play::restore_terminal();
    progress::note("\nStopped.");
    std::process::exit(1);
}
