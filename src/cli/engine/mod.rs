//! `noughts engine`: a player behind the Gomocup protocol, for gomoku managers and boards.

mod clock;
mod state;

use std::ffi::OsString;
use std::io::BufRead;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use self::state::EngineState;
use super::output::{new_seed, say};
use crate::error::{Error, Result};
use crate::spec::Launch;
use crate::stop::Stop;

/// Once the input has ended, it looks this often whether anyone still reads its replies.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Arguments {
    /// Who plays [default: the built-in model, for as long as the manager allows]
    player: Option<String>,

    /// The seed of the player's choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    calling: super::shared_flags::CallFlags,
}

/// Managers start a file called `pbrain-…` with no arguments.
pub fn is_called_as_one(words: &[OsString]) -> bool {
    let [program] = words else { return false };
    let name = Path::new(program).file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase().starts_with("pbrain-")
}

pub fn run(Arguments { player, seed, calling }: Arguments) -> Result<()> {
    let launch = Launch { calls: calling.calls(), ..Launch::default() };
    let mut state = EngineState::new(player, launch, seed.unwrap_or_else(new_seed))?;
    let (sender, commands) = channel();
    let ended = Arc::new(Stop::new());
    let end = Arc::clone(&ended);
    std::thread::spawn(move || {
        if !read_commands(sender) {
            wait_until_unheard();
        }
        end.request();
    });
    for command in commands {
        match state.obey(&command, &ended) {
            Ok(None) => {}
            Ok(Some(reply)) => say(reply)?,
            Err(Error::Stopped) => break,
            Err(error) => say(format!("ERROR {}", error.to_string().replace('\n', " ")))?,
        }
    }
    Ok(())
}

/// Passes lines on until the input ends. Returns whether it did so with `END`.
fn read_commands(commands: Sender<String>) -> bool {
    for line in std::io::stdin().lock().split(b'\n').map_while(Result::ok) {
        let line =
            String::from_utf8_lossy(&line).trim_matches([' ', '\t', '\r', '\u{feff}']).to_owned();
        if line.eq_ignore_ascii_case("END") {
            return true;
        }
        commands.send(line).ok();
    }
    false
}

/// A script that sends no `END` gets all its answers, for as long as it reads them.
fn wait_until_unheard() {
    // Only writing shows that a pipe is closed.
    loop {
        std::thread::sleep(PATIENCE);
        if say("MESSAGE still thinking").is_err() {
            return;
        }
    }
}
