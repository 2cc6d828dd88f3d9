//! The flags that several commands have.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::error::Result;
use crate::game::{Board, Mark};
use crate::judge::Inquiry;
use crate::judge::audit::{DEFAULT_BUDGET, usual_rivals};
use crate::player::Player;
use crate::settings::calls::{CALL_HELP, CALLS_HELP, FORM_HELP, MARKS_HELP};
use crate::settings::{Call, Calls};
use crate::spec::{self, DEFAULT_TIMEOUT, Launch};
use crate::train::TIMEOUTS;

/// The flags of every command that takes players.
#[derive(Args)]
pub struct PlayerFlags {
    /// The game: WxH or WxHkK with any rule such as -renju; ultimate; 4x4x4; or python:FILE [default: the model's own, or 3x3]
    #[arg(long)]
    pub board: Option<Board>,

    /// Seconds that a program gets for each reply, beyond any time that its name allows
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT, value_parser = parse_timeout)]
    pub timeout: f64,

    #[command(flatten)]
    pub calling: CallFlags,
}

/// The flags that say how to call a `python:` player.
#[derive(Args)]
pub struct CallFlags {
    #[arg(long, value_name = "LINE", help = CALL_HELP, help_heading = PYTHON_FILES)]
    #[arg(allow_hyphen_values = true)]
    pub call: Option<String>,

    #[arg(long, value_name = "X,O[,FREE]", help = MARKS_HELP, help_heading = PYTHON_FILES)]
    #[arg(allow_hyphen_values = true)]
    pub marks: Option<String>,

    #[arg(long, value_name = "WORDS", help = FORM_HELP, help_heading = PYTHON_FILES)]
    pub form: Option<String>,

    #[arg(long, value_name = "FILE", help = CALLS_HELP, help_heading = PYTHON_FILES)]
    pub calls: Option<PathBuf>,
}

const PYTHON_FILES: &str = "Python files";

impl CallFlags {
    pub fn calls(&self) -> Calls {
        let usual =
            Call { line: self.call.clone(), marks: self.marks.clone(), form: self.form.clone() };
        Calls { usual, exceptions: self.calls.clone() }
    }
}

impl PlayerFlags {
    pub fn players(&self, names: &[impl AsRef<str>]) -> Result<(Board, Vec<Player>)> {
        spec::players(names, self.board, &self.launch())
    }

    pub fn player(&self, name: &str) -> Result<(Board, Player)> {
        self.players(&[name]).map(|(board, mut players)| (board, players.remove(0)))
    }

    pub fn launch(&self) -> Launch {
        Launch { timeout: Duration::from_secs_f64(self.timeout), calls: self.calling.calls() }
    }
}

/// The flag of every command that proves what it cannot solve.
#[derive(Args)]
pub struct Proving {
    /// Seconds to spend on proofs, on a board that is too large to solve
    #[arg(long, value_name = "SECONDS", value_parser = parse_budget)]
    #[arg(default_value = DEFAULT_BUDGET.as_secs().to_string())]
    pub budget: Duration,
}

/// The flags of every command that weighs play against others.
#[derive(Args)]
pub struct Judging {
    /// A player to be scored against; repeat it for more [default: random, and for k in a row corners and forks]
    #[arg(long = "rival", value_name = "PLAYER")]
    pub rivals: Vec<String>,

    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub player_flags: PlayerFlags,
}

impl Judging {
    /// Starts the rivals.
    pub fn inquiry(&self, board: Board) -> Result<Inquiry<'static>> {
        let named: Vec<&str> = self.rivals.iter().map(String::as_str).collect();
        let names = if named.is_empty() { usual_rivals(board) } else { &named };
        let (_, rivals) = spec::players(names, Some(board), &self.player_flags.launch())?;
        Ok(Inquiry::on(board).with_rivals(rivals))
    }
}

pub fn parse_mark(text: &str) -> Result<Mark, &'static str> {
    match text.to_lowercase().as_str() {
        "x" | "х" => Ok(Mark::X),
        "o" | "0" | "о" => Ok(Mark::O),
        _ => Err("write x or o"),
    }
}

fn parse_timeout(text: &str) -> Result<f64, String> {
    let seconds = text.parse().map_err(|_| "write a number of seconds")?;
    let limits = || format!("it must be from {} to {}", TIMEOUTS.start(), TIMEOUTS.end());
    TIMEOUTS.contains(&seconds).then_some(seconds).ok_or_else(limits)
}

fn parse_budget(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    let budget = seconds.filter(|seconds| (0.0..=1e7).contains(seconds));
    budget.map(Duration::from_secs_f64).ok_or("write a number of seconds, from 0 to 10000000")
}
