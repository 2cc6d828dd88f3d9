//! `noughts play`. The game itself is in [`session`]; [`screen`] and [`lines`] only show it.

mod background;

mod lines;
mod log;
mod panel;
mod screen;
mod session;
mod start;
mod tiling;
mod view;

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::builder::PossibleValue;

use self::log::PlayLog;
use self::session::Session;
use super::output::{new_seed, say};
use super::shared_flags::{PlayerFlags, parse_mark};
use crate::error::{Result, usage};
use crate::game::Mark;
use crate::play::{Level, opponent};

pub use screen::restore_terminal;

#[derive(clap::Args)]
pub struct Arguments {
    /// Your opponent [default: mlp, or on other boards the strongest that starts at once]
    player: Option<String>,

    /// Your mark in the first game; X moves first [default: the one that is to move]
    #[arg(long = "as", value_name = "x|o", value_parser = parse_mark)]
    seat: Option<Mark>,
    /// Start after these moves, such as "h8 i9", or where a saved game left off
    #[arg(long, value_name = "MOVES", conflicts_with = "numpad")]
    position: Option<String>,

    /// Play an opponent that can be beaten
    #[arg(long, conflicts_with = "player", ignore_case = true)]
    level: Option<Level>,

    /// Number the cells like a keypad, with 7 8 9 on top
    #[arg(long)]
    numpad: bool,

    /// Append each finished game to this CSV file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,

    /// Read and print plain lines, as happens anyway in a pipe
    #[arg(long)]
    plain: bool,

    /// The seed of the opponent's choices [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    player_flags: PlayerFlags,
}

impl clap::ValueEnum for Level {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about()))
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { player, seat, position, level, numpad, log, plain, seed, mut player_flags } =
        arguments;
    let moves = position.unwrap_or_default();
    let saved = start::saved(&moves, player_flags.board)?;
    player_flags.board = saved.as_ref().map(|game| game.position().board()).or(player_flags.board);
    let (board, opponent) = match (player, player_flags.board.unwrap_or_default()) {
        (Some(name), _) => player_flags.player(&name)?,
        (None, board) => (board, opponent(level, board)?),
    };
    if numpad
        && ((board.width(), board.height()) != (3, 3)
            || board.has_gravity()
            || board.actions() != 9)
    {
        let moves = match board.move_noun() {
            "cell" => "cells such as b2",
            "column" => "columns",
            _ => "the numbers of moves",
        };
        return Err(usage!("--numpad fits only 3x3; on {board}, type {moves}"));
    }
    let start = saved.map_or_else(|| start::typed(&moves, board), Ok)?;
    if let Some(outcome) = start.outcome() {
        return Err(usage!(
            "that game is over: {outcome}; give --position the moves of an unfinished one"
        ));
    }
    let seat = seat.unwrap_or(start.position().turn());
    let mut session =
        Session::new(start, opponent.on_every_core(), seat, seed.unwrap_or_else(new_seed));
    session.numpad = numpad;
    session.log = log.map(|path| PlayLog::open(&path, board)).transpose()?;
    let is_dumb = std::env::var("TERM").is_ok_and(|terminal| terminal == "dumb");
    if plain || is_dumb || !std::io::stdin().is_terminal() || !std::io::stdout().is_terminal() {
        lines::play(&mut session)?;
    } else {
        screen::play(&mut session)?;
        // The screen is gone now.
        session.moves().map(say).transpose()?;
    }
    say(format!("Final score: {}.", session.score()))
}
