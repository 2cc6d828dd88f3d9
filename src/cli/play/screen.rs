//! Playing full-screen: the terminal, the keys and the mouse.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};

use super::series::Series;
use super::view::{Tiling, View};
use crate::error::{Error, Result};
use crate::game::{Cell, CellSet};

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back as it was, if it has been taken. Safe to call from any thread.
pub fn restore_terminal() {
    if IS_FULL_SCREEN.swap(false, Ordering::SeqCst) {
        execute!(io::stdout(), event::DisableMouseCapture, cursor::Show).ok();
        ratatui::try_restore().ok();
    }
}

/// Restores the terminal on every way out, a panic included.
struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        restore_terminal();
    }
}

pub fn play(series: &mut Series) -> Result<()> {
    let failed = Error::io("use", Path::new("the terminal (try --plain)"));
    IS_FULL_SCREEN.store(true, Ordering::SeqCst);
    let _guard = Guard;
    let mut terminal = ratatui::try_init().map_err(&failed)?;
    execute!(io::stdout(), event::EnableMouseCapture).map_err(&failed)?;
    let mut view = View::new(series.board());
    loop {
        let mut tiling = None;
        terminal.draw(|frame| tiling = view.draw(frame, series)).map_err(&failed)?;
        if series.is_opponents_turn() {
            series.answer()?;
        } else if !react(&event::read().map_err(&failed)?, &mut view, series, tiling)? {
            return Ok(());
        }
    }
}

/// Returns whether the person wants to go on.
fn react(
    event: &Event,
    view: &mut View,
    series: &mut Series,
    tiling: Option<Tiling>,
) -> Result<bool> {
    match event {
        Event::Key(key) if key.is_press() => return press(*key, view, series),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            if let Some(cell) = tiling.and_then(|tiling| tiling.cell_at(mouse.column, mouse.row)) {
                choose(Ok(cell), view, series)?;
            }
        }
        _ => {}
    }
    Ok(true)
}

fn press(key: KeyEvent, view: &mut View, series: &mut Series) -> Result<bool> {
    let board = series.board();
    let code = match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Ok(false);
        }
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    };
    view.message.clear();
    match code {
        KeyCode::Esc if !view.typed.is_empty() => view.typed.clear(),
        KeyCode::Esc | KeyCode::Char('q') => return Ok(false),
        KeyCode::Left => view.move_cursor(board, -1, 0),
        KeyCode::Right => view.move_cursor(board, 1, 0),
        KeyCode::Up => view.move_cursor(board, 0, -1),
        KeyCode::Down => view.move_cursor(board, 0, 1),
        KeyCode::Tab | KeyCode::Char('t') => view.shows_panel = !view.shows_panel,
        KeyCode::Backspace => drop(view.typed.pop()),
        KeyCode::Char('u') => {
            view.hinted = CellSet::EMPTY;
            view.message = series.undo().to_owned();
        }
        KeyCode::Char('r') => {
            view.hinted = CellSet::EMPTY;
            series.rematch();
        }
        // On wide boards `h` is a column.
        KeyCode::Char(key) if key == '?' || key == View::hint_key(board) => {
            (view.hinted, view.message) = series.hint()
        }
        KeyCode::Enter | KeyCode::Char(' ') if view.typed.is_empty() => {
            choose(Ok(view.cursor), view, series)?
        }
        KeyCode::Enter | KeyCode::Char(' ') => choose(series.read_cell(&view.typed), view, series)?,
        KeyCode::Char(letter @ 'a'..='o') => view.typed = letter.to_string(),
        KeyCode::Char(digit @ '0'..='9') => {
            view.typed.push(digit);
            // `a1` may be the start of `a12`, and then it waits for Enter.
            if series.read_cell(&format!("{}0", view.typed)).is_err() {
                choose(series.read_cell(&view.typed), view, series)?;
            }
        }
        _ => {}
    }
    Ok(true)
}

fn choose(cell: Result<Cell>, view: &mut View, series: &mut Series) -> Result<()> {
    view.typed.clear();
    view.message.clear();
    match cell.and_then(|cell| series.check(cell)) {
        Ok(cell) => {
            (view.cursor, view.hinted) = (cell, CellSet::EMPTY);
            series.play(cell)?;
        }
        Err(problem) => view.message = format!("{problem}."),
    }
    Ok(())
}
