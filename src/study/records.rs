//! Gathers what an experiment's report needs from its run folders.

use std::path::Path;
use std::time::Duration;

use itertools::Itertools;
use rayon::prelude::*;

use super::plan::{Arm, Plan};
use crate::error::Result;
use crate::game::graph::Graph;
use crate::game::{Board, Mark};
use crate::import;
use crate::judge::evaluation::Metric;
use crate::judge::matches::Match;
use crate::judge::tournament::Tournament;
use crate::judge::{self, Solver};
use crate::player::{Player, PolicyTable, RulePolicy};
use crate::report::study::{ArmRecord, BoardRecord, Reference, RunRecord, Study};
use crate::roster;
use crate::run::on_disk::is_finished;
use crate::run::settings::{Settings, default_rivals};
use crate::store::folder::METRICS;
use crate::store::model::Model;

pub fn gather(plan: &Plan, out: &Path, title: String) -> Result<Study> {
    let arms: Vec<ArmRecord> =
        plan.arms.iter().map(|arm| arm_record(arm, out)).collect::<Result<_>>()?;
    let mut boards: Vec<BoardRecord> = Vec::new();
    for board in arms.iter().map(|arm| arm.board).unique() {
        let (scripted, mut matches) = (scripted_players(board)?, Vec::new());
        for (arm, record) in plan.arms.iter().zip(&arms).filter(|(_, record)| record.board == board)
        {
            matches.extend(against_scripted(arm, &record.runs, &scripted, out)?);
        }
        matches.extend(tournament(board, 1).play(&scripted, |_, _| Ok(()))?);
        boards.push(BoardRecord { board, references: references(board, &scripted)?, matches });
    }
    Ok(Study { title, arms, boards })
}

fn arm_record(arm: &Arm, out: &Path) -> Result<ArmRecord> {
    let settings = arm.settings(0);
    let run = |&seed: &u64| {
        let path = out.join(arm.folder(seed));
        let metrics =
            is_finished(&path, &settings).then(|| import::metrics::load(&path.join(METRICS)));
        let metrics =
            metrics.transpose()?.map(|table| table.evaluations(&settings.scored_against()));
        Ok(RunRecord { seed, metrics })
    };
    let runs = arm.seeds.par_iter().map(run).collect::<Result<_>>()?;
    let Settings { board, learner, games, .. } = settings;
    Ok(ArmRecord { name: arm.name.clone(), board, learner, games, swept: arm.swept.clone(), runs })
}

/// The solver of a board on which exact answers are cheap enough to give for every seed.
fn quick_solver(board: Board) -> Option<Solver> {
    Solver::if_possible(board).filter(|solver| solver.graph().is_quick())
}

fn tournament(board: Board, seed: u64) -> Tournament {
    let games = default_rivals(board).1;
    let is_exact = quick_solver(board).is_some();
    Tournament { board, games: (!is_exact).then_some(games), seed, mirror: true }
}

fn scripted_players(board: Board) -> Result<Vec<Player>> {
    let rules = RulePolicy::NAMED.map(|(name, _)| name);
    let searchers = default_rivals(board).0.iter().copied().filter(|name| !rules.contains(name));
    let perfect = Graph::fits(board).then_some("perfect");
    let names: Vec<&str> = rules.into_iter().chain(perfect).chain(searchers).collect();
    // None of them is a program, so none needs time to reply.
    Ok(roster::players(&names, Some(board), Duration::ZERO)?.1)
}

/// The rule AIs' own values of the metrics that the learning curves show.
fn references(board: Board, scripted: &[Player]) -> Result<Vec<Reference>> {
    let Some(solver) = quick_solver(board) else { return Ok(Vec::new()) };
    let graph = solver.graph();
    let policies = || {
        scripted.iter().filter_map(|player| Some((player.name.as_str(), player.policy()?.as_ref())))
    };
    let mut references = Vec::new();
    for (name, policy) in
        policies().filter(|(name, _)| ["corners", "forks", "expert"].contains(name))
    {
        let mut add =
            |metric, value| references.push(Reference { player: name.to_owned(), metric, value });
        let table = PolicyTable::of(policy, graph)?;
        add(Metric::OptimalShare, judge::optimal_share(&solver, &table));
        for seat in Mark::BOTH {
            add(Metric::WorstCaseLoss(seat), judge::worst_case_loss(&table, seat));
            for (rival, theirs) in policies() {
                add(
                    Metric::Score(rival.to_owned(), seat),
                    judge::against(&table, seat, theirs)?.score(seat),
                );
            }
        }
    }
    Ok(references)
}

/// An arm's results against each scripted player in each seat, averaged over its finished runs.
fn against_scripted(
    arm: &Arm,
    runs: &[RunRecord],
    scripted: &[Player],
    out: &Path,
) -> Result<Vec<Match>> {
    // An arm may share its name with a scripted player, as in a study of teachers.
    let clashes = scripted.iter().any(|player| player.name == arm.name);
    let name = if clashes { format!("{} (arm)", arm.name) } else { arm.name.clone() };
    let play = |run: &RunRecord| -> Result<Vec<Match>> {
        let model = Model::load(out.join(arm.folder(run.seed)))?;
        let mut learned = model.as_measured();
        learned.name.clone_from(&name);
        let players = [&[learned], scripted].concat();
        let pairs: Vec<_> = (1..players.len()).flat_map(|other| [[0, other], [other, 0]]).collect();
        tournament(model.header.board, run.seed).play_pairs(&players, &pairs, |_, _| Ok(()))
    };
    let finished = runs.par_iter().filter(|run| run.metrics.is_some());
    let by_run: Vec<Vec<Match>> = finished.map(play).collect::<Result<_>>()?;
    let mean = |index| Match::pooled(by_run.iter().map(|matches| &matches[index]));
    Ok((0..2 * scripted.len()).filter_map(mean).collect())
}
