//! Gathers what an experiment's report needs from its run folders.

use std::path::Path;

use itertools::Itertools;

use super::arm::{Arm, Audits, run_folder};
use super::plan::Plan;
use super::report::{
    ArmRecord, AuditRecord, BoardRecord, ExperimentReport, Reference, RunRecord, shown,
};
use crate::disk::folder::METRICS;
use crate::error::Result;
use crate::formats::metrics;
use crate::game::{Board, Mark};
use crate::judge::Inquiry;
use crate::judge::audit::{Hunt, HuntLimits, optimal_share};
use crate::judge::best_response::worst_case_loss;
use crate::judge::compare::{Match, against};
use crate::judge::metrics::{Evaluation, Metric};
use crate::model::Model;
use crate::player::{Player, PolicyTable};
use crate::run::saved::is_finished;
use crate::solve::Solver;
use crate::spec::SharedLabels;
use crate::train::{RunSettings, default_rivals};
use crate::{parallel, spec};

pub fn gather(plan: &Plan, out: &Path, title: String) -> Result<ExperimentReport> {
    let labels = plan.shared_labels();
    let arms: Vec<_> = plan.arms.iter().map(|arm| arm_record(arm, &labels, out)).try_collect()?;
    let boards = arms.iter().map(|arm| arm.board).unique();
    let boards = boards.map(|board| board_record(&arms, board, out)).collect::<Result<_>>()?;
    let audits = plan.arms.iter().zip(&arms).map(|(arm, record)| audits(&arm.audits, record, out));
    let audits = audits.flatten_ok().collect::<Result<_>>()?;
    Ok(ExperimentReport {
        title,
        has_page: plan.has_page(),
        arms,
        boards,
        audits,
        failures: Vec::new(),
    })
}

/// Every arm of a board against the scripted players, and the best arms against each other.
fn board_record(arms: &[ArmRecord], board: Board, out: &Path) -> Result<BoardRecord> {
    let scripted = scripted_players(board)?;
    // An arm may share its name with a scripted player, as in a study of teachers.
    let name = |arm: &ArmRecord| match scripted.iter().any(|player| player.name == arm.name) {
        true => format!("{} (arm)", arm.name),
        false => arm.name.clone(),
    };
    let player = |arm: &ArmRecord, seed: u64| -> Result<Player> {
        Ok(Model::load(out.join(run_folder(&arm.name, seed)))?.as_measured().renamed(name(arm)))
    };

    let games = quick_solver(board).is_none().then(|| default_rivals(board).1);
    let play = |players: &[Player], seed, pairs: Option<&[_]>| {
        let mut inquiry = Inquiry::on(board);
        inquiry.games = games;
        inquiry.seed = seed;
        let tournament = inquiry.tournament(players)?;
        tournament.play(pairs.unwrap_or(&tournament.all_pairs(true)), &mut |_| Ok(()))
    };

    let pairs = (1..=scripted.len()).flat_map(|other| [[0, other], [other, 0]]).collect_vec();
    let against_scripted = |arm: &ArmRecord| {
        pooled(arm.finished_seeds(), |seed| {
            play(&[&[player(arm, seed)?], &scripted[..]].concat(), seed, Some(&pairs))
        })
    };
    let on_board = arms.iter().filter(|arm| arm.board == board);
    let mut matches = parallel::try_map(on_board, against_scripted)?.concat();
    matches.extend(play(&scripted, 1, None)?);

    // The first runs of the arms meet, then their second ones, and so on.
    let best = shown(arms, board);
    let rounds = best.iter().map(|arm| arm.finished().count()).min().unwrap_or(0);
    matches.extend(pooled((0..rounds as u64).collect(), |round| {
        let players = best.iter().map(|arm| player(arm, arm.finished_seeds()[round as usize]));
        play(&players.collect::<Result<Vec<_>>>()?, round, None)
    })?);

    let players = best.into_iter().map(name).chain(scripted.iter().map(|one| one.name.clone()));
    Ok(BoardRecord {
        board,
        players: players.collect(),
        references: references(board, &scripted)?,
        matches,
    })
}

/// Hunts the model of each finished run, with the run's seed for its dice.
fn audits(wanted: &Audits, arm: &ArmRecord, out: &Path) -> Result<Vec<AuditRecord>> {
    let audit = |&simulations: &u32| {
        let hunt = |seed: u64| {
            let folder = run_folder(&arm.name, seed);
            let model = Model::load(out.join(&folder))?;
            let searching = model.searching(simulations).filter(|_| simulations > 0);
            let player = searching.unwrap_or_else(|| Player::new("", model));
            let player = player.renamed(format!("{}@{simulations}", folder.display()));
            let limits = HuntLimits::positions(wanted.positions, seed);
            Ok((seed, Hunt::of(&player, arm.board, limits)?))
        };
        let hunts = parallel::try_map(arm.finished_seeds(), hunt)?;
        Ok(AuditRecord { arm: arm.name.clone(), board: arm.board, simulations, hunts })
    };
    wanted.simulations.iter().map(audit).collect()
}

fn arm_record(arm: &Arm, labels: &SharedLabels, out: &Path) -> Result<ArmRecord> {
    let settings = arm.settings(0);
    let run = |&seed: &u64| {
        let path = out.join(run_folder(&arm.name, seed));
        let metrics = is_finished(&path, &settings).then(|| metrics::load(&path.join(METRICS)));
        let metrics = metrics.transpose()?.map(|table| settings.evaluations(&table));
        let shared = |one: Evaluation| one.renamed(|name| labels.get(name));
        let metrics = metrics.map(|all| all.into_iter().map(shared).collect());
        Ok(RunRecord { seed, metrics })
    };
    let runs = parallel::try_map(&arm.seeds, run)?;
    let RunSettings { board, learner, games, .. } = settings;
    Ok(ArmRecord { name: arm.name.clone(), board, learner, games, swept: arm.swept.clone(), runs })
}

/// The solver of a board on which exact answers are cheap enough to give for every seed.
fn quick_solver(board: Board) -> Option<Solver> {
    Solver::of(board).ok().filter(|solver| solver.graph().is_quick())
}

fn scripted_players(board: Board) -> Result<Vec<Player>> {
    let names = spec::scripted_players(board).chain(default_rivals(board).0.iter().copied());
    let names = names.unique().collect_vec();
    // None of them is a program, so none needs time to reply.
    let (_, players) = spec::players(&names, Some(board), &spec::Launch::default())?;
    let Some(solver) = quick_solver(board) else { return Ok(players) };
    // Every run meets them, so their answers are worked out once.
    let tabulated = |player: Player| match player.policy() {
        Some(policy) => {
            Ok(Player::new(&player.name, PolicyTable::of(policy.as_ref(), solver.graph())?))
        }
        None => Ok(player),
    };
    players.into_iter().map(tabulated).collect()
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
        add(Metric::OptimalShare, optimal_share(&solver, &table));
        for seat in Mark::BOTH {
            add(Metric::WorstCaseLoss(seat), worst_case_loss(&table, seat));
            for (rival, theirs) in policies() {
                let score = against(&table, seat, theirs)?.score(seat);
                add(Metric::Score(rival.to_owned(), seat), score);
            }
        }
    }
    Ok(references)
}

/// The mean result of each pair, over a tournament for each seed.
fn pooled(seeds: Vec<u64>, play: impl Fn(u64) -> Result<Vec<Match>> + Sync) -> Result<Vec<Match>> {
    let tournaments = parallel::try_map(seeds, play)?;
    let mean =
        |pair| Match::pooled(&tournaments.iter().map(|matches| &matches[pair]).collect_vec());
    Ok((0..tournaments.first().map_or(0, Vec::len)).map(mean).collect())
}
