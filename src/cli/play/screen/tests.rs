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
        while work.advance(&mut view, &mut session, patience).unwrap() {}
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
    let screen =
        |letters: &str| screen_after("15x15-renju", (80, 24), &keys(&format!("f8g8h6h7{letters}")));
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

#[test]
fn a_lost_game_is_analysed_replayed_and_found_again() {
    // The opponent takes 1, 2 and 3.
    let screen = |more: &str| screen_after("3x3", (80, 24), &keys(&format!("594{more}")));
    let says = |more: &str, words: &[&str]| {
        let screen = screen(more);
        assert!(words.iter().all(|words| screen.contains(words)), "{screen}");
    };
    says("", &["The turning point was move 5, X at 4", "v to analyse"]);
    says("v", &["After 6 of 6 moves", "O wins"]);
    says("v,,,", &["After 3 of 6 moves. O played 2 (loss) next"]);
    says("x", &["After 4 of 6 moves. The turning point was move 5", "win", "loss"]);
    says("x3", &["A variation from move 5. O to move."]);
    says("x36", &["A variation from move 5. X to move."]);
    says("x36z.", &["After 5 of 6 moves"]);
    says("xy37", &["You win!", "you 1, rules:first 1"]);
    says("x3y", &["You are X", "rules:first played 4", "Press z"]);
    says("x3y8z", &["Your unfinished game is now a variation"]);
    says("x3y8zy7", &["You win!"]);
    says("x3y8zz", &["After 4 of 6 moves"]);
    for way_back in ["z", "vz"] {
        says(&format!("xy37{way_back}"), &["After 4 of 6 moves"]);
        says(&format!("xy37{way_back}v"), &["rules:first wins", "you 1, rules:first 1"]);
    }
    assert_eq!(screen("x3v").lines().nth(19), screen("").lines().nth(19));
}

#[test]
fn a_hint_shows_that_it_is_working() {
    let mut session = Session::new(
        Game::new(Default::default()),
        spec::player("random", Default::default()).unwrap(),
        Mark::X,
        1,
    );
    let mut view = View::new(session.board());
    react(&keys("h")[0], &mut view, &mut session).unwrap();
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| view.draw(frame, &session)).unwrap();
    assert!(terminal.backend().to_string().contains("Looking for a hint"));
}
