//! The lines of text above and below the board of the full screen.

use itertools::Itertools;

use super::session::{FORBIDDEN, Session};
use super::view::View;

pub fn heading(session: &Session) -> String {
    let rule = session.board().rule_in_short();
    match session.analysis {
        Some(_) => format!(" Analysis: try a move for either side · {rule}"),
        None => format!(" You are {} · {rule} · Score: {}", session.seat, session.score()),
    }
}

pub fn text(view: &View, session: &Session) -> String {
    if !view.message.is_empty() {
        view.message.clone()
    } else if view.hint_wanted.is_some() {
        "Looking for a hint…".to_owned()
    } else if let Some(status) = session.analysis_status() {
        format!("{status} {}", view.typed)
    } else if let Some(verdict) = session.verdict() {
        let wait =
            if session.inquest().is_some() { " Looking for the turning point…" } else { "" };
        format!("{verdict}{wait} Press r for a rematch, or v to analyse.")
    } else if session.is_opponents_turn() {
        format!("{} is thinking…", session.opponent_name())
    } else {
        prompt(session) + &view.typed
    }
}

fn prompt(session: &Session) -> String {
    let answers = session.opponents_latest_moves();
    let last = (!answers.is_empty()).then(|| {
        let names = answers.iter().map(|&cell| session.label(cell)).join(", then ");
        format!("{} played {names}. ", session.opponent_name())
    });
    let note = (!session.forbidden().is_empty()).then(|| format!(" ({FORBIDDEN} is forbidden)"));
    format!("{}{}{}: ", last.unwrap_or_default(), session.prompt(), note.unwrap_or_default())
}

/// Who the opponent is, until the person has moved. Then the moves, where the board does not make them plain.
pub fn aside(session: &Session, width: usize) -> String {
    let board = session.board();
    if session.analysis.is_none() && session.has_left_a_game() {
        return "Press z to go back to the game that you left.".to_owned();
    } else if session.analysis.is_none() && !session.has_moved() && !session.is_over() {
        return session.introduction.clone();
    }
    let moves = session.moves().filter(|_| !board.uses_digits() || !board.has_lines());
    latest(&moves.unwrap_or_default(), width)
}

pub fn keys(session: &Session) -> String {
    let board = session.board();
    let cell = match board.move_noun() {
        "cell" if !board.uses_digits() => "c4".to_owned(),
        "column" => format!("1-{}", board.width()),
        _ => format!("1-{}", board.actions()),
    };
    let key = |letter: char, other: &str| {
        if View::is_a_column(letter, session) { other.to_owned() } else { letter.into() }
    };
    let quit = key('q', "Esc");
    if session.analysis.is_some() {
        return format!(
            " , back  . next  x turning point  y play on  z real game  v close  {quit} quit"
        );
    }
    let again = if session.is_over() { "r rematch" } else { "! resign" };
    let hint = key('h', "?");
    let panel = key('t', "Tab");
    format!(
        " {cell} or click  u undo  {hint} hint  v analyse  w save  {again}  {panel} panel  {quit} quit"
    )
}

/// A list of moves, without the earliest if it would be wider.
fn latest(moves: &str, width: usize) -> String {
    match moves.len().checked_sub(width.saturating_sub(10)).filter(|_| moves.len() > width) {
        Some(start) => format!("Moves: … {}", moves[start..].split_once(' ').unwrap_or_default().1),
        None => moves.to_owned(),
    }
}
