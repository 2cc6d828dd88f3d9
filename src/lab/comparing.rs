//! A student's own player, audited and set beside the learner and the built-in players.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::form::{MOST_SOLVED_CELLS, can_be_solved_here};
use crate::error::{Result, usage};
use crate::game::{Board, Cell, CellSet, Game, Graph, Mark, Position};
use crate::judge::audit::{DEFAULT_RIVALS, ExactReport};
use crate::judge::compare::{Diff, Tournament};
use crate::judge::review::losing_move;
use crate::judge::tabulation::{Asker, Tabulation};
use crate::model::{Model, built_in};
use crate::player::{Moves, Player, RulePolicy};
use crate::report::audit::verdict;
use crate::report::boards::blame;
use crate::report::cross_table::{CrossTable, score_text};
use crate::report::text::{TextTable, row, table};
use crate::search::Stop;
use crate::wording::{count, excerpt};
use crate::{spec, view};

const NAME: &str = "yours";

/// Takes a position and the mover's mark. Gives what the function returned, as JSON, or what it threw.
pub type Bot = fn(&str, &str) -> Result<String, String>;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entrant {
    Rules(Vec<String>),
    Bot,
}

pub fn report(board: Board, entrant: Entrant, learner: Option<&Model>, bot: Bot) -> Result<Value> {
    if !can_be_solved_here(board) {
        return Err(usage!(
            "the page compares on up to {MOST_SOLVED_CELLS} cells, and {board} has more"
        ));
    }
    let player = match entrant {
        Entrant::Rules(rules) => Player::new(NAME, RulePolicy::parse(&rules.join(","))?),
        Entrant::Bot => Player::from_fn(NAME, move |position| ask(bot, position)),
    };
    let asker = Asker::new(Graph::of(board)?, Stop::never());
    let rivals: Vec<Player> =
        DEFAULT_RIVALS.iter().map(|name| spec::player(name, board)).try_collect()?;
    let answers = asker.tabulate(&player)?;
    let report = ExactReport::of(&answers, &asker.rivals(&rivals)?)?;
    // A function is slow to ask, so from here on its answers stand for it.
    let player =
        if player.is_program() { Player::new(NAME, answers.table.clone()) } else { player.clone() };
    let learner = learner
        .filter(|model| model.header.board == board)
        .map(|model| Player::new("learner", model.clone()));
    let trained = built_in::model("mlp", Some(board)).map(|model| Player::new("mlp", model));
    let scripted: Vec<Player> =
        spec::scripted_players(board).map(|name| spec::player(name, board)).try_collect()?;
    // The best that there is stands in for a learner that has not been trained.
    let players = [player]
        .into_iter()
        .chain(learner)
        .chain(trained)
        .chain(scripted.into_iter().rev())
        .collect_vec();
    let mistakes = report.audit.mistakes.iter().map(|all| row![all.kind, count(all.count)]);
    Ok(json!({
        "shape": view::shape(board),
        "verdict": format!("Your player {}", verdict(report.audit.soundness())),

        "losses": Mark::BOTH.map(|seat| loss(&report, &answers, seat)),
        "mistakes": table(&["mistake", "positions"], mistakes, 1),
        "matches": cross_table(&players, board)?,
        "contrast": view::contrast(&Diff::of([&players[0], &players[1]], &rivals, board, Stop::never())?),
    }))
}

/// The cell or cells that the function returns, counted from 0.
fn ask(bot: Bot, position: &Position) -> Result<Moves> {
    let (picture, last) = (position.to_string(), position.board().area() - 1);
    let fault = |problem: String| {
        usage!("asked about {picture} as {}, your bot {problem}", position.turn())
    };
    let answer = bot(&picture, &position.turn().to_string())
        .map_err(|error| fault(format!("threw {error}")))?;
    let indices = serde_json::from_str(&answer)
        .or_else(|_| serde_json::from_str(&answer).map(|one: usize| vec![one]));
    let indices = indices
        .ok()
        .filter(|all: &Vec<usize>| !all.is_empty() && all.iter().all(|&index| index <= last));
    let indices = indices.ok_or_else(|| {
        fault(format!(
            "returned {}; return a number from 0 to {last}, or an array of them",
            excerpt(&answer)
        ))
    })?;
    let cells: CellSet =
        indices.into_iter().map(|index| position.landing(Cell::from_index(index))).collect();
    let Some(illegal) = (cells - position.legal()).first() else {
        return Ok(Moves::uniform(cells));
    };
    let why = match position.free().contains(illegal) {
        true if position.board().has_gravity() => "has a free cell below it",
        true => "is forbidden",
        false => "is taken",
    };
    Err(fault(format!("returned {}, but board[{}] {why}", excerpt(&answer), illegal.index())))
}

/// With every position of the losing game, and the move that lost it.
fn loss(report: &ExactReport, answers: &Tabulation<'_>, seat: Mark) -> Value {
    let (audit, board) = (report.audit.seat(seat), report.board);
    let mut loss = view::loss(seat, audit, &answers.table);
    let moves = audit.losing_line.as_deref().unwrap_or_default();
    let games = (0..=moves.len()).flat_map(|length| Game::from_moves(board, &moves[..length]));
    loss["positions"] = games.map(|game| view::position(game.position())).collect();
    loss["blame"] = json!(
        losing_move(board, moves, seat)
            .map(|mistake| blame(&mistake, |cell| board.cell_name(cell)))
    );
    loss
}

fn cross_table(players: &[Player], board: Board) -> Result<TextTable> {
    let tournament = Tournament::new(players, board, None, 1);
    let matches = tournament.play(&tournament.all_pairs(true), &mut |_| Ok(()))?;
    let (header, rows) = CrossTable::new(&matches).cells(|pair| score_text(pair, ' '));
    Ok(table(&header, rows, 1))
}
