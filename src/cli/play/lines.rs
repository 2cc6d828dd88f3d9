//! Playing by plain lines, for pipes, scripts and screen readers.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;

use itertools::Itertools;

use super::analysis::Jump;
use super::session::{FORBIDDEN, Session};
use crate::cli::output::{self, say};
use crate::disk::text::read_line;
use crate::error::{Error, Result};
use crate::game::Mark;
use crate::judge::review::{Appraisal, Cause};
use crate::report::{appraisal, boards};
use crate::stop::Stop;

/// Anything longer is no move, and is not kept in memory.
const LONGEST_LINE: u64 = 1024;

const ANALYSIS_WORDS: &str = "\
Type a move to try it for either side, or back, next, go N, or turn for the turning point.
`play` plays on from here, `game` returns to the game as it was played, and `done` ends the analysis.";

pub fn play(session: &mut Session) -> Result<()> {
    say(words(session))?;
    if !session.board().has_lines() {
        say(session.board().rule_in_words())?;
    }
    say(&session.introduction)?;
    introduce(session)?;
    loop {
        if session.analysis.is_some() && !analyse(session)? {
            return Ok(());
        }
        while session.is_opponents_turn() {
            let thought = session.opponents_work()(Stop::never())?;
            let cell = session.answer(thought)?;
            let reason =
                session.current.thinking.as_ref().and_then(|(_, thought)| thought.reason.as_ref());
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
            let is_new = session.inquest().is_some();
            hold_inquest(session)?;
            let why =
                session.why().filter(|_| is_new).map(|why| format!(" {why}")).unwrap_or_default();
            say(format!("{why}\nScore: {}.", session.score()))?;
        }
        if !take_turn(session)? {
            return Ok(());
        }
    }
}

fn words(session: &Session) -> String {
    let noun = session.board().move_noun();
    format!(
        "Type a {noun} to play it, h for a hint, u to undo, or q to quit; or moves, save, resign or analyse."
    )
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
            "Rematch with seats swapped? (y/n, or analyse)".to_owned()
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
            "help" => say(words(session))?,
            "resign" if !session.is_over() => return session.resign().map(|()| true),
            "h" | "hint" | "?" => hint(session)?,
            "analyse" | "analyze" | "v" => {
                session.analyse(Jump::To(usize::MAX));
                return Ok(true);
            }
            "game" => {
                session.analyse(Jump::Return).map(say).transpose()?;
                return Ok(true);
            }
            _ if session.is_over() => say("Type y for another game, or n to stop.")?,
            text => match session.read_cell(text).and_then(|cell| session.check(cell)) {
                Ok(cell) => return session.play(cell).map(|()| true),
                Err(problem) => say(format!("{problem}. Try again, or q to quit."))?,
            },
        }
    }
}

/// Runs the analysis board until it is left. Returns whether the person wants to go on.
fn analyse(session: &mut Session) -> Result<bool> {
    say(ANALYSIS_WORDS)?;
    show_analysis(session)?;
    while session.analysis.is_some() {
        let Some(line) = ask("Analysis:")? else { return Ok(false) };
        let step = match line.as_str() {
            "q" | "quit" | "exit" => return Ok(false),
            "back" | "," | "u" => Jump::Back,
            "next" | "." | "" => Jump::Forward,
            "game" => Jump::Return,
            "turn" => {
                hold_inquest(session)?;
                Jump::TurningPoint
            }
            text if let Some(Ok(ply)) = text.strip_prefix("go ").map(|ply| ply.trim().parse()) => {
                Jump::To(ply)
            }
            text => {
                match text {
                    "done" => session.analysis = None,
                    "save" => say(session.save())?,
                    "help" => say(ANALYSIS_WORDS)?,
                    "play" => say(session.play_on())?,
                    "h" | "hint" | "?" => hint(session)?,
                    _ => match session.read_cell(text).and_then(|cell| session.check(cell)) {
                        Ok(cell) => session.play(cell).and_then(|()| show_analysis(session))?,
                        Err(problem) => say(format!("{problem}.\n{ANALYSIS_WORDS}"))?,
                    },
                }
                continue;
            }
        };
        match session.analyse(step) {
            Some(remark) => say(remark)?,
            None => show_analysis(session)?,
        }
    }
    Ok(true)
}

fn show_analysis(session: &mut Session) -> Result<()> {
    let Some(analysis) = &mut session.analysis else { return Ok(()) };
    if let Some(position) = analysis.unappraised() {
        analysis.take_appraisal(Appraisal::of(position, Appraisal::BRIEF, Stop::never())?);
    }
    let Some(analysis) = &session.analysis else { return Ok(()) };
    let drawing = match analysis.appraisal() {
        Some(found) => appraisal::drawing(found, Mark::X),
        None => boards::grid(&session.position(), 3, |_| ".".to_owned()),
    };
    say(format!(
        "\n{}\n\n{}",
        boards::side_by_side(&[drawing]),
        session.analysis_status().unwrap_or_default()
    ))
}

fn hold_inquest(session: &mut Session) -> Result<()> {
    if let Some((game, result)) = session.inquest() {
        if !session.board().is_small() {
            show_now(" Looking for the turning point…")?;
        }
        session.take_cause(Cause::find(game, result, Stop::never())?);
    }
    Ok(())
}

fn hint(session: &Session) -> Result<()> {
    if !session.board().is_small() {
        say("Looking for a hint…")?;
    }
    say(session.hint_work()(Stop::never())?.text(|cell| session.label(cell)))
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
