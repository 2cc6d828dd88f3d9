//! The command line: a file for each command.

mod audit;
mod bars;
mod class;
mod compare;
mod consent;
mod diff;
mod distil;
mod engine;
mod experiment;
mod explain;
mod export;
mod flags;
mod games;
mod help;
mod output;
mod play;
mod policy;
mod review;
mod saved_game;
mod shared_flags;
mod signals;
mod train;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::error::{Error, Result};
use crate::game::{Board, Rules};
use crate::progress::{self, FRONT_END};
use crate::wording::FLAGS;

/// Learn tic-tac-toe by play, and judge the result exactly
#[derive(Parser)]
#[command(name = "noughts", version, help_template = help::OVERVIEW, max_term_width = 100)]
enum Command {
    /// Train a learner, and save its model, games and plots
    Train(train::Arguments),
    /// Play a game in the terminal, or analyse one
    Play(play::Arguments),
    /// Play every player against every other
    Compare(compare::Arguments),
    /// Find out whether players can be beaten, and how
    Audit(audit::Arguments),
    /// Show where two players play differently, and whether it matters
    Diff(diff::Arguments),
    /// Turn a player into a short list of rules and their exceptions
    Distil(distil::Arguments),
    /// Print a player's whole policy as CSV
    Policy(policy::Arguments),
    /// Show each move's value in a position, and what players would do
    Explain(explain::Arguments),
    /// Count the results and mistakes in a log, or review one game
    Review(review::Arguments),
    /// Run many seeds and settings, and write one report
    Experiment(experiment::Arguments),
    /// Write a network as an ONNX file, to run it anywhere
    Export(export::Arguments),
    /// Play gomoku under a Gomocup manager or board
    Engine(engine::Arguments),
}

/// Runs the command that the process was called with.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// The whole command line of `noughts`, with your own game as its default board. Call it from `main`.
pub fn command_line(rules: impl Rules) -> ExitCode {
    let board = Board::from_rules(rules);
    exit_code(board.and_then(|board| run_on(Some(board), std::env::args_os().collect()))).into()
}

/// Runs a command line that starts with the program's name, and gives its exit code. It takes over
/// the process's signals, and may end the process.
pub fn run(words: Vec<OsString>) -> u8 {
    exit_code(run_on(None, words))
}

fn run_on(own_game: Option<Board>, mut words: Vec<OsString>) -> Result<()> {
    if engine::is_called_as_one(&words) {
        words.push("engine".into());
    }
    let mut definition = Command::command().mut_subcommands(help::divided);
    if let Some(board) = own_game {
        let as_default = |flag: clap::Arg| flag.default_value(board.source()).help("The game");
        definition = games::with_board_flags(definition, as_default);
    }
    FRONT_END.get_or_init(|| bars::ON_STDERR);
    signals::listen();
    games::load_typed(&definition, &words)?;
    let matches = definition.try_get_matches_from_mut(words).unwrap_or_else(|error| error.exit());
    let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let called = matches.subcommand_name().and_then(|name| definition.find_subcommand(name));
    FLAGS.get_or_init(|| called.map(flags::by_setting).unwrap_or_default());
    match command {
        Command::Train(arguments) => train::run(arguments),
        Command::Compare(arguments) => compare::run(arguments),
        Command::Audit(arguments) => audit::run(arguments),
        Command::Diff(arguments) => diff::run(arguments),
        Command::Distil(arguments) => distil::run(arguments),
        Command::Policy(arguments) => policy::run(arguments),
        Command::Play(arguments) => play::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Review(arguments) => review::run(arguments),
        Command::Experiment(arguments) => experiment::run(arguments),
        Command::Export(arguments) => export::run(arguments),
        Command::Engine(arguments) => engine::run(arguments),
    }
}

fn exit_code(result: Result<()>) -> u8 {
    match result {
        Ok(()) => 0,
        // The reader, such as `head`, has all that it wants.
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            progress::note(format!("error: {error}"));
            if matches!(error, Error::Usage(_)) { 2 } else { 1 }
        }
    }
}
