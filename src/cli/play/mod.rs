//! `noughts play`. The game itself is in [`session`]; [`screen`] and [`lines`] only show it.

mod analysis;
mod background;
mod introduction;
mod lines;
mod log;
mod panel;
mod screen;
mod session;
mod status;
mod tiling;
mod view;
mod work;

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::builder::PossibleValue;

use self::log::PlayLog;
use self::session::{HUMAN, Session};
use super::output::{new_seed, say};
use super::saved_game;
use super::shared_flags::{PlayerFlags, parse_mark};
use crate::error::{Result, usage};
use crate::game::{Board, BySeat, Game, Mark};
use crate::model::built_in;
use crate::player::Player;
use crate::spec::{self, Level};
use crate::wording::capitalised;

pub use screen::restore_terminal;

/// For the usual opponent, where that is a search.
const SIMULATIONS: u32 = 50_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Your opponent, such as easy or runs/mlp-1; or a saved game, such as game-1.sgf [default: the strongest that is built in]
    player: Option<String>,

    /// Your mark in the first game; X moves first [default: the one that is to move]
    #[arg(long = "as", value_name = "x|o", value_parser = parse_mark)]
    seat: Option<Mark>,
    /// Start after these moves, such as "h8 i9", or open a saved game. A finished one opens for analysis
    #[arg(long, value_name = "MOVES", conflicts_with = "numpad")]
    position: Option<String>,

    /// Of several saved games, the one with this number [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<String>,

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
        Some(PossibleValue::new(self.name()).help(capitalised(self.about())))
    }
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments {
        player,
        seat,
        position,
        game,
        level,
        numpad,
        log,
        plain,
        seed,
        mut player_flags,
    } = arguments;
    let (player, position) = match player {
        Some(name) if position.is_none() && saved_game::is_a_record(&name) => (None, Some(name)),
        player => (player, position),
    };
    let moves = position.unwrap_or_default();
    let saved = saved_game::load(&moves, game.as_deref(), player_flags.board)?;
    player_flags.board =
        saved.as_ref().map(|saved| saved.game.position().board()).or(player_flags.board);
    let earlier_level =
        saved.iter().flat_map(|saved| &saved.names.0).find_map(|name| Level::named(name));
    let (board, opponent, introduction) =
        opponent(player.as_deref(), level.or(earlier_level), &player_flags)?;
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
    let own_seat = saved.as_ref().and_then(|saved| {
        let mark = Mark::BOTH.into_iter().find(|&mark| saved.names[mark] == HUMAN)?;
        Some(mark.opened_by(saved.opener))
    });
    let declared =
        saved.as_ref().and_then(|saved| Some(saved.ending.outcome()?.opened_by(saved.opener)));
    let names = BySeat::from_fn(|mark| match &saved {
        Some(saved) => saved.names[mark.opened_by(saved.opener)].clone(),
        None => mark.to_string(),
    });
    let given = match saved {
        Some(saved) => saved.game,
        None => board.parse_game(&moves).map_err(|why| usage!("{why}; is --board right?"))?,
    };
    let result = given.outcome().or(declared);
    let (start, usual_seat) = match result {
        // Whoever looks into a game is most likely its loser.
        Some(result) => {
            (Game::new(board), own_seat.or(result.winner().map(Mark::other)).unwrap_or(Mark::X))
        }
        None => (given.clone(), given.position().turn()),
    };
    let seed = seed.unwrap_or_else(new_seed);
    let mut session =
        Session::new(start, opponent.on_every_core(), seat.unwrap_or(usual_seat), seed);
    if result.is_some() {
        session.open_finished(given, declared, names);
    }
    session.introduction = introduction;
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

/// With its board, and who it is in words.
fn opponent(
    name: Option<&str>,
    level: Option<Level>,
    flags: &PlayerFlags,
) -> Result<(Board, Player, String)> {
    let board = flags.board.unwrap_or_default();
    Ok(match (name, level) {
        (Some(name), _) => {
            let (board, player) = flags.player(name)?;
            (board, player, introduction::of_chosen(name))
        }
        (None, Some(level)) => (board, level.player(board)?, introduction::of_chosen(level.name())),
        (None, None) => {
            let name = built_in::strongest(board, SIMULATIONS);
            (board, spec::player(&name, board)?, introduction::of_usual(&name, flags.board))
        }
    })
}
