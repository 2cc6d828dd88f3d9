//! `noughts audit`

use serde::Serialize;
use serde_json::json;

use super::Setup;
use super::output::{say, say_json};
use super::policy::tabulate;
use crate::error::{Result, usage};
use crate::game::{Board, Mark};
use crate::judge::survey::{Survey, policy_of};
use crate::judge::{self, Audit, Example, Solver};
use crate::player::PolicyTable;
use crate::report::boards;
use crate::report::text::{count, percent, signed, table};
use crate::roster;
use crate::search::Stop;

#[derive(clap::Args)]
pub struct Arguments {
    /// The player
    player: String,

    /// A player to be scored against, beside the ceiling; repeat it for more
    #[arg(long = "rival", value_name = "PLAYER", default_values = ["corners", "forks", "random"])]
    rivals: Vec<String>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

/// The player's score against one rival in one seat, beside the best that a flawless player can do.
#[derive(Serialize)]
struct Score {
    against: String,
    seat: Mark,
    score: f64,
    ceiling: f64,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Survey { table: policy, wavers_at } = tabulate(&arguments.player, &arguments.setup)?;
    let board = policy.graph().board();
    let solver = Solver::of(board)?;
    let scores = scores(&arguments, &solver, &policy)?;
    let (audit, exact) = (judge::audit_table(&solver, &policy), wavers_at.is_none());
    if arguments.json {
        return say_json(&json(&arguments.player, board, &audit, &scores, exact));
    }
    let caveat =
        if exact { "" } else { "Not exact, because its answers vary. On the answers seen, " };
    say(format!(
        "{caveat}{} {}",
        arguments.player,
        verdict(audit.optimal, audit.positions, audit.is_unbeatable())
    ))?;
    for seat in Mark::BOTH {
        say(describe_seat(board, &audit, seat))?;
    }
    if !audit.is_flawless() {
        say(describe_mistakes(&audit))?;
    }
    let row = |found: &Score| {
        vec![
            found.against.clone(),
            found.seat.to_string(),
            signed(found.score, 3),
            signed(found.ceiling, 3),
        ]
    };
    let rows = table(&["against", "as", "score", "ceiling"], scores.iter().map(row), 2);
    say(format!("\nScores, beside the most that a flawless player can get\n{rows}"))
}

/// What to say after a player's name.
pub fn verdict(optimal: usize, positions: usize, unbeatable: bool) -> String {
    let judgement = match (optimal == positions, unbeatable) {
        (true, _) => "is flawless and unbeatable",
        (false, true) => "is unbeatable, but not flawless",
        (false, false) => "can be beaten",
    };
    format!("{judgement}: optimal in {} of {} positions.", count(optimal), count(positions))
}

fn scores(arguments: &Arguments, solver: &Solver, policy: &PolicyTable) -> Result<Vec<Score>> {
    let graph = solver.graph();
    let mut scores = Vec::new();
    for rival in
        roster::players(&arguments.rivals, Some(graph.board()), arguments.setup.timeout())?.1
    {
        let inexact = || {
            usage!(
                "--rival {} has no exact policy; `noughts compare` samples its games",
                rival.name
            )
        };
        let theirs = PolicyTable::of(
            policy_of(&rival, graph, &Stop::new())?.ok_or_else(inexact)?.as_ref(),
            graph,
        )?;
        for seat in Mark::BOTH {
            let score = judge::against(policy, seat, &theirs)?.score(seat);
            scores.push(Score {
                against: rival.name.clone(),
                seat,
                score,
                ceiling: judge::ceiling(solver, &theirs, seat),
            });
        }
    }
    Ok(scores)
}

fn describe_seat(board: Board, audit: &Audit, seat: Mark) -> String {
    let found = audit.seat(seat);
    let (loss, exploitability) = (percent(found.worst_case_loss), found.exploitability);
    let figures = format!("worst-case loss {loss}, exploitability {exploitability:.3}");
    let Some(line) = &found.losing_line else {
        return format!("\nAs {seat} it never loses: {figures}.");
    };
    let fate = if found.lost_by_force { "even best play loses" } else { "it can lose" };
    format!(
        "\nAs {seat} {fate}: {figures}. A shortest losing game:\n\n{}",
        boards::game(board, line)
    )
}

fn describe_mistakes(audit: &Audit) -> String {
    let rows = audit.mistakes.iter().map(|found| vec![found.kind.to_string(), count(found.count)]);
    let mut text = format!(
        "\nMistakes, in all positions whether it reaches them or not\n{}",
        table(&["kind", "positions"], rows, 1)
    );
    let sketch = |example: &Example| {
        let Example { position, played, right } = example;
        let (board, mover) = (position.board(), position.turn());
        let mut block = boards::sketch(
            format!("{mover} plays {}", board.cell_name(*played)),
            &position.play(*played),
            *played,
        );
        block.push(format!(
            "right: {}",
            boards::one_of(right.iter().map(|cell| board.cell_name(cell)))
        ));
        block
    };
    for found in audit.mistakes.iter().filter(|found| found.count > 0) {
        let sketches: Vec<_> = found.examples.iter().map(sketch).collect();
        text += &format!("\n\nExamples of {}:\n\n{}", found.kind, boards::side_by_side(&sketches));
    }
    text
}

fn json(
    player: &str,
    board: Board,
    audit: &Audit,
    scores: &[Score],
    exact: bool,
) -> serde_json::Value {
    let [as_x, as_o] = Mark::BOTH.map(|seat| audit.seat(seat)).map(|seat| {
        json!({
            "worst_case_loss": seat.worst_case_loss,
            "exploitability": seat.exploitability,
            "lost_by_force": seat.lost_by_force,
            "losing_line": seat.losing_line,
        })
    });
    let example = |example: &Example| {
        let right: Vec<_> = example.right.iter().collect();
        json!({ "position": example.position.to_string(), "played": example.played, "right": right })
    };
    let mistakes = audit.mistakes.iter().map(|found| {
        let examples: Vec<_> = found.examples.iter().map(example).collect();
        json!({ "kind": found.kind, "count": found.count, "examples": examples })
    });
    json!({
        "player": player,
        "board": board,
        "exact": exact,
        "positions": audit.positions,
        "optimal": audit.optimal,
        "flawless": audit.is_flawless(),
        "unbeatable": audit.is_unbeatable(),
        "as_x": as_x,
        "as_o": as_o,
        "mistakes": mistakes.collect::<Vec<_>>(),
        "scores": scores,
    })
}
