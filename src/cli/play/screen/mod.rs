//! Playing full-screen: the terminal, the keys and the mouse.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};

use super::analysis::Jump;
use super::session::Session;
use super::view::View;
use super::work::Work;
use crate::cli::bars;
use crate::error::{Error, Result};
use crate::game::{Cell, CellSet};

/// How long the screen waits for a thought before it looks for a key.
const PATIENCE: Duration = Duration::from_millis(30);

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back as it was, if it has been taken. Safe to call from any thread.
pub fn restore_terminal() {
    if IS_FULL_SCREEN.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), event::DisableMouseCapture, cursor::Show).ok();
        ratatui::try_restore().ok();
        bars::release();
    }
}

/// Restores the terminal on every way out, a panic included.
struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        restore_terminal();
    }
}

pub fn play(session: &mut Session) -> Result<()> {
    let failed = Error::io("use", Path::new("the terminal (try --plain)"));
    IS_FULL_SCREEN.store(true, Ordering::SeqCst);
    bars::hold();
    let _guard = Guard;
    let mut terminal = ratatui::try_init().map_err(&failed)?;
    execute!(io::stdout(), event::EnableMouseCapture).map_err(&failed)?;
    let mut view = View::new(session.board());
    let mut work = Work::default();
    loop {
        terminal.draw(|frame| view.draw(frame, session)).map_err(&failed)?;
        if work.advance(&mut view, session, PATIENCE)? {
            continue;
        }
        let has_event = work.is_idle() || event::poll(Duration::ZERO).map_err(&failed)?;
        if has_event && !react(&event::read().map_err(&failed)?, &mut view, session)? {
            return Ok(());
        }
    }
}

/// Returns whether the person wants to go on.
fn react(event: &Event, view: &mut View, session: &mut Session) -> Result<bool> {
    match event {
        Event::Key(key) if key.is_press() => return press(*key, view, session),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            if let Some(cell) = view.cell_at(mouse.column, mouse.row) {
                choose(Ok(cell), view, session)?;
            }
        }
        _ => {}
    }
    Ok(true)
}

fn press(key: KeyEvent, view: &mut View, session: &mut Session) -> Result<bool> {
    let code = match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Ok(false);
        }
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    };
    // A cell is played as soon as it is complete, but people press Enter after it all the same.
    if std::mem::take(&mut view.was_just_typed)
        && matches!(code, KeyCode::Enter | KeyCode::Char(' '))
    {
        return Ok(true);
    }
    view.message.clear();
    let is_analysing = session.analysis.is_some();
    match code {
        // On a wide board some letters are columns, and their commands have other keys too.
        KeyCode::Char(letter) if View::is_a_column(letter, session) => {
            view.typed = letter.to_string()
        }
        KeyCode::Esc if !view.typed.is_empty() => view.typed.clear(),
        KeyCode::Esc | KeyCode::Char('q') => return Ok(false),
        KeyCode::Left => view.move_cursor(session, -1, 0),
        KeyCode::Right => view.move_cursor(session, 1, 0),
        KeyCode::Up => view.move_cursor(session, 0, -1),
        KeyCode::Down => view.move_cursor(session, 0, 1),
        KeyCode::Tab | KeyCode::Char('t') => view.shows_panel = !view.shows_panel,
        KeyCode::Backspace => drop(view.typed.pop()),
        KeyCode::Char('?' | 'h') => view.hint_wanted = Some(session.position()),
        KeyCode::Char('v') if is_analysing => {
            view.hinted = CellSet::EMPTY;
            session.analysis = None;
        }
        KeyCode::Char('v') => analyse(Jump::To(usize::MAX), view, session),
        KeyCode::Char(',' | '<') | KeyCode::PageUp => analyse(Jump::Back, view, session),
        KeyCode::Char('u') if is_analysing => analyse(Jump::Back, view, session),
        KeyCode::Char('.' | '>') | KeyCode::PageDown => analyse(Jump::Forward, view, session),
        KeyCode::Home => analyse(Jump::To(0), view, session),
        KeyCode::End => analyse(Jump::To(usize::MAX), view, session),
        KeyCode::Char('x') => analyse(Jump::TurningPoint, view, session),
        KeyCode::Char('z') => analyse(Jump::Return, view, session),
        KeyCode::Char('y') if is_analysing => view.message = session.play_on(),
        KeyCode::Char('!' | 'r') if is_analysing => {
            view.message = "First press v to close the analysis.".to_owned();
        }
        KeyCode::Char('w') => view.message = session.save(),
        KeyCode::Char('!') => session.resign()?,
        KeyCode::Char('u') => {
            view.hinted = CellSet::EMPTY;
            view.message = session.undo().to_owned();
        }
        KeyCode::Char('r') => {
            view.hinted = CellSet::EMPTY;
            session.rematch();
        }
        KeyCode::Enter | KeyCode::Char(' ') if view.typed.is_empty() => {
            choose(Ok(view.cursor), view, session)?
        }
        KeyCode::Enter | KeyCode::Char(' ') => {
            choose(session.read_cell(&view.typed), view, session)?
        }
        KeyCode::Char(letter @ 'a'..='z') => view.typed = letter.to_string(),
        KeyCode::Char(digit @ '0'..='9') => {
            view.typed.push(digit);
            // `a1` may be the start of `a12`, and then it waits for Enter.
            if session.read_cell(&format!("{}0", view.typed)).is_err() {
                view.was_just_typed = true;
                choose(session.read_cell(&view.typed), view, session)?;
            }
        }
        _ => {}
    }
    Ok(true)
}

fn analyse(step: Jump, view: &mut View, session: &mut Session) {
    view.typed.clear();
    view.hinted = CellSet::EMPTY;
    view.message = session.analyse(step).unwrap_or_default().to_owned();
}

fn choose(cell: Result<Cell>, view: &mut View, session: &mut Session) -> Result<()> {
    view.typed.clear();
    view.message.clear();
    match cell.and_then(|cell| session.check(cell)) {
        Ok(cell) => {
            view.cursor = cell;
            view.hinted = CellSet::EMPTY;
            session.play(cell)?;
        }
        Err(problem) => view.message = format!("{problem}."),
    }
    Ok(())
}

#[cfg(test)]
mod tests;
