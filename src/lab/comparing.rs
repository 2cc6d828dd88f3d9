//! A student's own player, audited and set beside the learner and the built-in players.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::bot::{Bot, JavaScript};
use super::form::{MOST_SOLVED_CELLS, can_be_solved_here};
use super::lesson;
use crate::error::{Error, Result, usage};
use crate::game::{Board, Mark};
use crate::judge::Inquiry;
use crate::judge::audit::{ExactReport, usual_rivals};
use crate::judge::tabular_policy::TabularPolicy;
use crate::model::{Model, built_in};
use crate::player::{Player, RulePolicy};
use crate::report::audit::headline;
use crate::report::cross_table::{CrossTable, score_text};
use crate::report::text::{TextTable, row, table};
use crate::report::{glossary, view};
use crate::spec;
use crate::wording::count;

const NAME: &str = "yours";

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entrant {
    Rules(Vec<String>),
    Bot,
}

pub fn report(board: Board, entrant: Entrant, learner: Option<&Model>, bot: Bot) -> Result<Value> {
    board.for_lines("comparing your own player")?;
    if !can_be_solved_here(board) {
        return Err(usage!(
            "the page compares on up to {MOST_SOLVED_CELLS} cells, and {board} has more"
        ));
    }
    let player = match entrant {
        Entrant::Rules(rules) => Player::new(NAME, RulePolicy::parse(&rules.join(","))?),
        Entrant::Bot => Player::from_script(NAME, Box::new(JavaScript::new(bot)), board)?,
    };
    let rivals = usual_rivals(board).iter().map(|name| spec::player(name, board)).try_collect()?;
    let inquiry = Inquiry::on(board).with_rivals(rivals);
    // A function is slow to ask, so from here on its answers stand for it.
    let (report, answers) = inquiry.auditor()?.audit_exactly(&player)?;
    if let Some(fault) = report.error {
        return Err(Error::Failed(fault));
    }
    let learner = learner
        .filter(|model| model.header.board == board)
        .map(|model| Player::new("learner", model.clone()));
    let trained = built_in::model("mlp", Some(board)).map(|model| Player::new("mlp", model));
    let scripted: Vec<Player> =
        spec::scripted_players(board).map(|name| spec::player(name, board)).try_collect()?;
    // The best that there is stands in for a learner that has not been trained.
    let players = [answers.stand_in()]
        .into_iter()
        .chain(learner)
        .chain(trained)
        .chain(scripted.into_iter().rev())
        .collect_vec();
    let mistakes = report.audit.mistakes.iter().map(|all| row![all.kind, count(all.count)]);
    let diff = inquiry.differences_from(&answers, &players[1])?;
    let verdict = headline("Your player", &report);
    let kinds = report.audit.mistakes.iter().map(|all| all.kind).join(" ");
    Ok(json!({
        "board": board,
        "shape": view::shape(board),
        "terms": glossary::notes(&format!("{verdict} {kinds}")),
        "rivals": glossary::notes(&players.iter().map(Player::name).join(" ")),
        "verdict": verdict,
        "exact": report.exact,
        "losses": Mark::BOTH.map(|seat| loss(&report, &answers, seat)),
        "mistakes": table(&["mistake", "positions"], mistakes, 1),
        "matches": cross_table(&players, &inquiry)?,
        "contrast": view::contrast(&diff),
    }))
}

/// With the lesson in how to bring it about.
fn loss(report: &ExactReport, answers: &TabularPolicy<'_>, seat: Mark) -> Value {
    let is_sampled = report.intervals.is_some();
    let mut loss = view::loss(seat, report.audit.seat(seat), is_sampled);
    loss["deadEnd"] = json!(match is_sampled {
        true => "From here, none of its sampled answers loses.",
        false => "From here it cannot be beaten.",
    });
    loss["turns"] = lesson::turns(&answers.table, seat);
    loss
}

fn cross_table(players: &[Player], inquiry: &Inquiry<'_>) -> Result<TextTable> {
    let tournament = inquiry.tournament(players)?;
    let matches = tournament.play(&tournament.all_pairs(true), &mut |_| Ok(()))?;
    let (header, rows) = CrossTable::new(&matches).cells(|pair| score_text(pair, ' '));
    Ok(table(&header, rows, 1))
}
