//! Playing full-screen: the terminal, the keys and the mouse.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute};

use super::background::Background;
use super::session::Session;
use super::view::View;
use crate::cli::bars;
use crate::error::{Error, Result};
use crate::game::{Cell, CellSet};
use crate::play::{Cause, Hint};
use crate::player::Thought;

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

/// What is being thought about while the screen takes keys.
#[derive(Default)]
struct Work {
    answer: Option<Background<Thought>>,
    hint: Option<Background<Hint>>,
    inquest: Option<Background<Cause>>,
}

impl Work {
    fn is_idle(&self) -> bool {
        self.answer.is_none() && self.hint.is_none() && self.inquest.is_none()
    }

    /// Starts what is due, calls off what is not, and shows any result that comes within
    /// `wait`. Returns whether one did.
    fn advance(&mut self, view: &mut View, session: &mut Session, wait: Duration) -> Result<bool> {
        let position = session.position();
        let is_due = session.is_opponents_turn();
        self.answer.take_if(|work| work.position != position || !is_due);
        self.hint.take_if(|work| work.position != position || is_due);
        self.inquest.take_if(|work| work.position != position || !session.is_over());
        if std::mem::take(&mut view.wants_hint) && !is_due {
            self.hint = Some(Background::start(position, session.hint_work()));
            view.message = "Looking for a hint…".to_owned();
        }
        if is_due {
            let start = || Background::start(position, session.opponents_work());
            let work = self.answer.get_or_insert_with(start);
            let Some(thought) = work.wait(wait)? else { return Ok(false) };
            view.message.clear();
            session.answer(thought)?;
        } else if let Some(inquest) = session.inquest() {
            let work = self.inquest.get_or_insert_with(|| Background::start(position, inquest));
            let Some(cause) = work.wait(wait)? else { return Ok(false) };
            session.cause = Some(cause);
        } else {
            let hint = self.hint.as_ref().map(|work| work.wait(wait)).transpose()?;
            let Some(hint) = hint.flatten() else { return Ok(false) };
            view.hinted = hint.cells;
            view.message = hint.text(|cell| session.label(cell));
        }
        *self = Self::default();
        Ok(true)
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
        KeyCode::Char('?' | 'h') => view.wants_hint = true,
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
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::crossterm::event::MouseEvent;

    use super::*;
    use crate::game::{Game, Mark};
    use crate::spec;

    /// Draws the screen after each event, as `play` does, and returns the last one.
    fn screen_after(board: &str, size: (u16, u16), events: &[Event]) -> String {
        screen_against("rules:first", board, size, events, Duration::MAX)
    }

    fn screen_against(
        name: &str,
        board: &str,
        (width, height): (u16, u16),
        events: &[Event],
        patience: Duration,
    ) -> String {
        let board = board.parse().unwrap();
        let opponent = spec::player(name, board).unwrap();
        let mut work = Work::default();
        let mut session = Session::new(Game::new(board), opponent, Mark::X, 1);
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut view = View::new(board);
        for event in [&[Event::FocusGained], events].concat() {
            assert!(react(&event, &mut view, &mut session).unwrap());
            work.advance(&mut view, &mut session, patience).unwrap();
            terminal.draw(|frame| view.draw(frame, &session)).unwrap();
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
        let kind = MouseEventKind::Down(MouseButton::Left);
        let modifiers = KeyModifiers::NONE;
        let click = Event::Mouse(MouseEvent { kind, column: 10, row: 11, modifiers });
        let by_digit = screen_after("3x3", (80, 24), &keys("4"));
        assert!(by_digit.contains("rule first") && by_digit.contains("last"));
        assert_eq!(screen_after("3x3", (80, 24), &keys("←\n")), by_digit);
        assert_eq!(screen_after("3x3", (80, 24), &[click]), by_digit);
        assert!(!screen_after("3x3", (80, 24), &keys("4t")).contains("rule first"));
    }

    #[test]
    fn the_largest_board_fits_80_by_24_and_marks_the_winning_line() {
        let screen = screen_after("20x20", (80, 24), &keys("t1\nt2\nt3t4t5"));
        assert_eq!(screen.matches("*X*").count(), 5);
        assert!(["You win!", "20"].iter().all(|text| screen.contains(text)), "{screen}");
        let screen = screen_after("20x20", (80, 24), &keys("q3r3s3"));
        assert!(screen.matches('X').count() > 3 && screen.contains("Esc quit"), "{screen}");
    }

    #[test]
    fn it_shows_the_moves_and_what_is_forbidden_and_takes_a_resignation() {
        let screen = |letters: &str| {
            screen_after("15x15-renju", (80, 24), &keys(&format!("f8g8h6h7{letters}")))
        };
        assert!(screen("").matches('#').count() == 2 && screen("").contains("Moves: f8 a1 g8 b1"));
        assert!(screen("h8").contains("h8 is forbidden, as it makes a double three"));
        assert!(screen("!").contains("You resign") && screen("!").contains("you 0, rules:first 1"));
    }

    #[test]
    fn it_names_every_move_of_a_player_who_moves_twice() {
        let [_, board] = crate::testing::dots_and_boxes();
        let after = |typed: &str, answers: &str| {
            let opponent = spec::player("random", board).unwrap();
            let mut session = Session::new(Game::new(board), opponent, Mark::X, 1);
            for cell in board.parse_moves(&format!("{typed} {answers}")).unwrap() {
                session.play(cell).unwrap();
            }
            let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
            terminal.draw(|frame| View::new(board).draw(frame, &session)).unwrap();
            terminal.backend().to_string()
        };
        assert!(after("1 3 4", "6 2").contains("random played 6, then 2. Your move:"));
        assert!(after("1 3 4 2 6", "").contains("Your move again:"));
    }

    #[test]
    fn a_mistyped_column_plays_nothing() {
        assert!(screen_after("15x15", (80, 24), &keys("p3\n")).contains("`p3` is no cell"));
    }

    #[test]
    fn keys_work_while_the_opponent_thinks() {
        let screen = |letters| {
            screen_against("mcts:10000000", "15x15", (80, 24), &keys(letters), Duration::ZERO)
        };
        assert!(screen("h8").contains("is thinking") && screen("h8c3").contains("still thinking"));
        assert!(screen("h8u").contains("taken back") && !screen("h8u").contains("(X)"));
    }

    #[test]
    fn enter_after_an_accepted_cell_changes_nothing() {
        let screen = |letters| screen_after("3x3", (80, 24), &keys(letters));
        assert_eq!(screen("5\n"), screen("5"));
    }

    #[test]
    fn the_panel_starts_with_the_move_that_was_played_and_shows_its_visits() {
        let screen = screen_against("mcts:300", "9x9", (100, 30), &keys("e5"), Duration::MAX);
        let played = &screen.split_once("It played ").unwrap().1[..2];
        let first_row = screen.split_once("visits").unwrap().1.lines().nth(1).unwrap();
        assert!(first_row.rsplit('│').nth(1).unwrap().trim().starts_with(played), "{screen}");
    }

    #[test]
    fn any_window_size_shows_the_game_or_asks_for_room() {
        for (width, height) in itertools::iproduct!((1..90).step_by(7), (0..30).step_by(3)) {
            let screen = screen_after("3x3", (width, height), &keys("5h"));
            let shows_one = screen.contains("Score") != screen.contains("too small");
            assert!(width < 40 || height < 3 || shows_one);
        }
    }
}
