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

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::crossterm::event::MouseEvent;

    use super::*;
    use crate::game::Mark;
    use crate::random::stream;
    use crate::roster;

    /// Draws the screen after each event, as `play` does, and returns the last one.
    fn screen_after(board: &str, (width, height): (u16, u16), events: &[Event]) -> String {
        let (board, opponent) =
            roster::player_and_board("rules:first", board.parse().ok(), Default::default())
                .unwrap();
        let mut series = Series::new(board, opponent, Mark::X, false, None, stream(1, 0));
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let (mut view, mut tiling) = (View::new(board), None);
        for event in [&[Event::FocusGained], events].concat() {
            assert!(react(&event, &mut view, &mut series, tiling).unwrap());
            if series.is_opponents_turn() {
                series.answer().unwrap();
            }
            terminal.draw(|frame| tiling = view.draw(frame, &series)).unwrap();
        }
        terminal.backend().to_string()
    }

    fn keys(letters: &str) -> Vec<Event> {
        let code = |letter| match letter {
            '←' => KeyCode::Left,
            '\n' => KeyCode::Enter,
            letter => KeyCode::Char(letter),
        };
        letters.chars().map(|letter| Event::Key(code(letter).into())).collect()
    }

    #[test]
    fn digits_arrows_and_clicks_make_the_same_move() {
        let (kind, modifiers) = (MouseEventKind::Down(MouseButton::Left), KeyModifiers::NONE);
        let click = Event::Mouse(MouseEvent { kind, column: 10, row: 11, modifiers });
        let by_digit = screen_after("3x3", (80, 24), &keys("4"));
        assert!(by_digit.contains("rule first") && by_digit.contains("last"));
        assert_eq!(screen_after("3x3", (80, 24), &keys("←\n")), by_digit);
        assert_eq!(screen_after("3x3", (80, 24), &[click]), by_digit);
        assert!(!screen_after("3x3", (80, 24), &keys("4t")).contains("rule first"));
    }

    #[test]
    fn the_largest_board_fits_80_by_24_and_marks_the_winning_line() {
        let screen = screen_after("15x15", (80, 24), &keys("o1\no2o3o4o5"));
        assert_eq!(screen.matches("*X*").count(), 5);
        assert!(
            screen.contains("You win!") && screen.contains("thinking") && screen.contains("15")
        );
    }

    #[test]
    fn any_window_size_shows_the_game_or_asks_for_room() {
        for (width, height) in (1..90)
            .step_by(7)
            .flat_map(|width| (0..30).step_by(3).map(move |height| (width, height)))
        {
            let screen = screen_after("3x3", (width, height), &keys("5h"));
            assert!(
                width < 40
                    || height < 3
                    || screen.contains("Score") != screen.contains("too small")
            );
        }
    }
}
