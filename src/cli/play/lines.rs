//! Playing by plain lines, for pipes, scripts and screen readers.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;

use itertools::Itertools;

use super::session::{FORBIDDEN, Session};
use crate::cli::output::{self, say};
use crate::disk::text::read_line;
use crate::error::{Error, Result};
use crate::report::boards;
use crate::stop::Stop;

/// Anything longer is no move, and is not kept in memory.
const LONGEST_LINE: u64 = 1024;

pub fn play(session: &mut Session) -> Result<()> {
    say(format!(
        "Type a {} to play it, h for a hint, u to undo, or q to quit; or moves, save or resign.",
        session.board().move_noun()
    ))?;
    if !session.board().has_lines() {
        say(session.board().rule_in_words())?;
    }
    introduce(session)?;
    loop {
        while session.is_opponents_turn() {
            let thought = session.opponents_work()(Stop::never())?;
            let cell = session.answer(thought)?;
            let reason = session.thinking.as_ref().and_then(|(_, thought)| thought.reason.as_ref());
            let reason = reason.map_or(String::new(), |reason| format!(" ({})", reason.text));
            say(format!("{} plays {}{reason}.", session.opponent_name(), session.label(cell)))?;
        }
        let forbidden = session.forbidden();
        let free = |cell| match forbidden.contains(cell) {
            true => FORBIDDEN.to_owned(),
            false if !session.board().has_lines() && !session.position().legal().contains(cell) => {
                " ".to_owned()
            }
            false if session.board().uses_digits() => session.label(cell),
            false => ".".to_owned(),
        };
        let grid = boards::grid(&session.position(), 3, free);
        say(format!("\n{}\n", boards::side_by_side(&[grid])))?;
        if !forbidden.is_empty() {
            say(format!(
                "{FORBIDDEN} is forbidden to you: {}.",
                forbidden.iter().map(|cell| session.label(cell)).join(" ")
            ))?;
        }
        if let Some(result) = session.verdict() {
            session.moves().map(say).transpose()?;
            // The result is shown at once, since finding its cause may take a moment.
            show_now(&result)?;
            session.cause = session.inquest().map(|work| work(Stop::never())).transpose()?;
            let why = session.why().map(|why| format!(" {why}")).unwrap_or_default();
            say(format!("{why}\nScore: {}.", session.score()))?;
        }
        if !take_turn(session)? {
            return Ok(());
        }
    }
}

fn introduce(session: &Session) -> Result<()> {
    let seat = session.seat;
    let opponent = session.opponent_name();
    let rule = session.board().rule_in_short();
    say(format!("You are {seat} against {opponent}; {rule}."))
}

/// Asks until the position changes. Returns whether the person wants to go on.
fn take_turn(session: &mut Session) -> Result<bool> {
    loop {
        let prompt = if session.is_over() {
            "Rematch with seats swapped? (y/n)".to_owned()
        } else {
            format!("{} ({}):", session.prompt(), session.seat)
        };
        let Some(line) = ask(&prompt)? else { return Ok(false) };
        match line.as_str() {
            "" => {}
            "q" | "quit" | "exit" => return Ok(false),
            "n" | "no" if session.is_over() => return Ok(false),
            "y" | "yes" | "r" | "rematch" if session.is_over() => {
                session.rematch();
                return introduce(session).map(|()| true);
            }
            "u" | "undo" => return say(session.undo()).map(|()| true),
            "moves" => say(session.moves().unwrap_or_else(|| "There is no move yet.".to_owned()))?,
            "save" => say(session.save())?,
            "resign" if !session.is_over() => return session.resign().map(|()| true),
            "h" | "hint" | "?" => {
                say(session.hint_work()(Stop::never())?.text(|cell| session.label(cell)))?
            }
            _ if session.is_over() => say("Type y for another game, or n to stop.")?,
            text => match session.read_cell(text).and_then(|cell| session.check(cell)) {
                Ok(cell) => return session.play(cell).map(|()| true),
                Err(problem) => say(format!("{problem}. Try again, or q to quit."))?,
            },
        }
    }
}

/// Prints the start of a line.
fn show_now(text: &str) -> Result<()> {
    let mut output = io::stdout();
    write!(output, "{text}").and_then(|()| output.flush()).map_err(output::failed)
}

/// The next line in lowercase, or `None` at the end of the input.
fn ask(prompt: &str) -> Result<Option<String>> {
    show_now(&format!("{prompt} "))?;
    let mut input = io::stdin().lock();
    let failed = Error::io("read", Path::new("standard input"));
    let line = read_line(&mut input, LONGEST_LINE).map_err(&failed)?;
    if let Some(Err(_)) = line {
        input.skip_until(b'\n').map_err(&failed)?;
    }
    // A terminal echoes the Enter key; nothing else ends the prompt's line.
    if line.is_none() || !input.is_terminal() {
        say("")?;
    }
    Ok(line.map(|(Ok(line) | Err(line))| line.trim_start_matches('\u{feff}').trim().to_lowercase()))
}
