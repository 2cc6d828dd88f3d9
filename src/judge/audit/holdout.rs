//! The worst case of a program that rolls its own dice.
//!
//! The best response to sampled answers also exploits their noise, so its value on those answers is
//! too high. Here it meets the program in new games, and only those are counted.

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::exact::{Audit, SeatAudit};
use crate::error::{Error, Result};
use crate::game::{Game, Mark, Node, Outcome};
use crate::judge::best_response::harms;
use crate::judge::compare::Chances;
use crate::judge::tabular_policy::TabularPolicy;
use crate::progress;
use crate::random::Rng;
use crate::solve::Solver;
use crate::stats::wilson;
use crate::wording::excerpt;

const MOST_GAMES: u32 = 2500;
const FEWEST_GAMES: u32 = 10;

/// The time for all the games, if the program is too slow for the most.
const TIME: Duration = Duration::from_secs(8);

/// How far the figures of a program whose answers vary may be off.
#[derive(Serialize)]
pub struct Intervals {
    /// From above it is certain. From below it allows for as many mistakes again as turned up in
    /// the later half of the askings, and three more.
    pub optimal: [usize; 2],
    /// Wilson's 95% intervals, over this many games in each seat that it knows. Each reaches up at
    /// least to the worst case on the sampled answers.
    pub worst_case_loss_x: Option<[f64; 2]>,
    pub worst_case_loss_o: Option<[f64; 2]>,
    pub games: u32,
}

/// Replaces an audit's worst cases with those of real games.
pub fn play_holdout_games(
    tabular_policy: &TabularPolicy<'_>,
    solver: &Solver,
    audit: &mut Audit,
) -> Result<Intervals> {
    let TabularPolicy { player, table, .. } = tabular_policy;
    // Two opponents meet it in each seat.
    let one_of_each = 2 * tabular_policy.cost_of_a_game();
    let games = (TIME.div_duration_f64(one_of_each) as u32).clamp(FEWEST_GAMES, MOST_GAMES);
    let _notice = progress::bar(format!("Playing {}", excerpt(&player.name)), None);
    let test = |seat_audit: &mut SeatAudit, seat: Mark| -> Result<Option<[f64; 2]>> {
        if seat_audit.is_left_out() {
            return Ok(None);
        }
        let is_loss = |outcome| f64::from(outcome == Outcome::Win(seat.other()));
        let to_beat = play(tabular_policy, seat, games, is_loss)?;
        let to_hold = play(tabular_policy, seat, games, |outcome| f64::from(-outcome.score(seat)))?;
        let due = f64::from(solver.due(seat));
        let on_its_answers = seat_audit.worst_case_loss;
        seat_audit.worst_case_loss = to_beat.wins(seat.other());
        seat_audit.exploitability = (due - to_hold.score(seat)).max(0.0);
        // The noise also keeps that opponent a little short of the best, so the games err low.
        let [low, high] = wilson(seat_audit.worst_case_loss, games.into());
        Ok(Some([low, high.max(on_its_answers)]))
    };
    let worst_case_loss_x = test(&mut audit.as_x, Mark::X)?;
    let worst_case_loss_o = test(&mut audit.as_o, Mark::O)?;
    let is_wrong = |node: &&Node| !solver.approves(**node, table.cells(**node));
    let unseen = 3 + tabular_policy.late_news.iter().filter(is_wrong).unique().count();
    let optimal = [audit.optimal.saturating_sub(unseen), audit.optimal];
    Ok(Intervals { optimal, worst_case_loss_x, worst_case_loss_o, games })
}

/// Games of the program in `seat` against the opponent who, by `table`, does it the most `harm`.
fn play(
    TabularPolicy { player, table, tabulator, .. }: &TabularPolicy<'_>,
    seat: Mark,
    games: u32,
    harm: impl Fn(Outcome) -> f64 + Sync,
) -> Result<Chances> {
    let graph = table.graph();
    let harms = harms(table, seat, harm);
    let mut counts = Chances::default();
    let mut rng = Rng::new(0);
    for _ in 0..games {
        let outcome = Game::new(graph.board()).play_out(|position| {
            let node = graph.node(position);
            let worst =
                graph.moves(node).max_by(|a, b| harms[a.1.index()].total_cmp(&harms[b.1.index()]));
            match worst {
                Some((cell, _)) if position.turn() != seat => Ok(cell),
                // A known fault is not provoked again.
                _ if table.cells(node).is_empty() => Err(Error::Failed(String::new())),
                _ => player.choose(position, tabulator.stop, &mut rng),
            }
        });
        match outcome {
            Err(Error::Failed(_)) => counts.add(Outcome::Win(seat.other()), 1.0),
            outcome => counts.add(outcome?, 1.0),
        }
    }
    Ok(counts.normalised())
}
