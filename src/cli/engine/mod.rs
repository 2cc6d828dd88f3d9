//! `noughts engine`: a player behind the Gomocup protocol, for gomoku managers and boards.

mod brain;
mod clock;

use std::ffi::OsString;
use std::io::BufRead;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use self::brain::Brain;
use super::output::{new_seed, say};
use crate::error::{Error, Result};
use crate::parallel::lock;
use crate::search::Stop;

/// An `END` that comes this long after the command in hand calls that off. One that comes sooner
/// is part of a script, and waits its turn.
const AFTERTHOUGHT: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Arguments {
    /// Who plays [default: the built-in model, for as long as the manager allows]
    player: Option<String>,

    /// The seed of the player's choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// Managers start a file called `pbrain-…` with no arguments.
pub fn is_called_as_one(words: &[OsString]) -> bool {
    let [program] = words else { return false };
    let name = Path::new(program).file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase().starts_with("pbrain-")
}

pub fn run(Arguments { player, seed }: Arguments) -> Result<()> {
    static STOP: Stop = Stop::new();
    static BUSY_SINCE: Mutex<Option<Instant>> = Mutex::new(None);
    let busy_since = || lock(&BUSY_SINCE);

    let mut brain = Brain::new(player, seed.unwrap_or_else(new_seed))?;
    let (sender, commands) = channel();
    std::thread::spawn(move || {
        for line in std::io::stdin().lock().split(b'\n').map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line)
                .trim_matches([' ', '\t', '\r', '\u{feff}'])
                .to_owned();
            if line.eq_ignore_ascii_case("END") {
                if busy_since().is_some_and(|since| since.elapsed() > AFTERTHOUGHT) {
                    STOP.request();
                }
                return;
            }
            sender.send(line).ok();
        }
    });
    for command in commands {
        *busy_since() = Some(Instant::now());
        match brain.obey(&command, &STOP) {
            Ok(None) => {}
            Ok(Some(reply)) => say(reply)?,
            Err(Error::Stopped) => break,
            Err(error) => say(format!("ERROR {}", error.to_string().replace('\n', " ")))?,
        }
    }
    Ok(())
}
