//! Gathers what an experiment's report needs from its run folders.

use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;

use super::plan::{Arm, Plan};
use super::report::{
    ArmRecord, AuditRecord, BoardRecord, ExperimentReport, Reference, RunRecord, shown,
};
use crate::disk::folder::METRICS;
use crate::error::Result;
use crate::formats::metrics;
use crate::game::{Board, Graph, Mark};
use crate::judge::audit::{Hunt, HuntLimits, optimal_share};
use crate::judge::best_response::worst_case_loss;
use crate::judge::compare::{Match, Tournament, against};
use crate::judge::metrics::Metric;
use crate::model::Model;
use crate::player::{Player, PolicyTable, RulePolicy};
use crate::run::saved::is_finished;
use crate::search::Stop;
use crate::solve::Solver;
use crate::train::{RunSettings, default_rivals};
use crate::{parallel, spec};

pub fn gather(plan: &Plan, out: &Path, title: String) -> Result<ExperimentReport> {
    let arms: Vec<ArmRecord> =
        plan.arms.iter().map(|arm| arm_record(arm, out)).collect::<Result<_>>()?;
    let mut boards: Vec<BoardRecord> = Vec::new();
    for board in arms.iter().map(|arm| arm.board).unique() {
        let scripted = scripted_players(board)?;
        let on_board = plan.arms.iter().zip(&arms).filter(|(_, record)| record.board == board);
        let entrants = on_board
            .map(|(arm, record)| (&arm.name, Entrant::new(arm, record, &scripted, out)))
            .collect_vec();
        let best = shown(&arms, board);
        let best = entrants
            .iter()
            .filter(|(name, _)| best.iter().any(|arm| arm.name == **name))
            .map(|(_, entrant)| entrant)
            .collect_vec();

        let mut matches =
            parallel::try_map(&entrants, |(_, entrant)| entrant.against(&scripted))?.concat();
        matches.extend(tournament(board, 1).play(&scripted, |_, _, _| Ok(()))?);
        matches.extend(among(&best, board)?);
        let players = best
            .iter()
            .map(|entrant| &entrant.name)
            .chain(scripted.iter().map(|player| &player.name))
            .cloned()
            .collect();
        boards.push(BoardRecord {
            board,
            references: references(board, &scripted)?,
            matches,
            players,
        });
    }
    let audits = plan.arms.iter().zip(&arms).map(|(arm, record)| audits(arm, record, out));
    Ok(ExperimentReport {
        title,
        has_page: plan.has_page(),
        audits: audits.flatten_ok().collect::<Result<_>>()?,
        arms,
        boards,
    })
}

/// Hunts the model of each finished run, with the run's seed for its dice.
fn audits(arm: &Arm, record: &ArmRecord, out: &Path) -> Result<Vec<AuditRecord>> {
    let limits = HuntLimits { time: Duration::MAX, positions: arm.audits.positions };
    let seeds =
        record.runs.iter().filter(|run| run.metrics.is_some()).map(|run| run.seed).collect_vec();
    let audit = |&simulations: &u32| {
        let hunt = |&seed: &u64| {
            let model = Model::load(out.join(arm.folder(seed)))?;
            let searching = model.searching(simulations).filter(|_| simulations > 0);
            let mut player = searching.unwrap_or_else(|| Player::new("", model));
            player.name = format!("{}@{simulations}", arm.folder(seed).display());
            Ok((seed, Hunt::of(&player, record.board, limits, seed, Stop::never())?))
        };
        let hunts = parallel::try_map(&seeds, hunt)?;
        Ok(AuditRecord { arm: arm.name.clone(), board: record.board, simulations, hunts })
    };
    arm.audits.simulations.iter().map(audit).collect()
}

fn arm_record(arm: &Arm, out: &Path) -> Result<ArmRecord> {
    let settings = arm.settings(0);
    let run = |&seed: &u64| {
        let path = out.join(arm.folder(seed));
        let metrics = is_finished(&path, &settings).then(|| metrics::load(&path.join(METRICS)));
        let metrics = metrics.transpose()?.map(|table| settings.evaluations(&table));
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

fn tournament(board: Board, seed: u64) -> Tournament {
    let games = default_rivals(board).1;
    let is_exact = quick_solver(board).is_some();
    Tournament {
        board,
        games: (!is_exact).then_some(games),
        seed,
        mirror: true,
        openings: Vec::new(),
    }
}

fn scripted_players(board: Board) -> Result<Vec<Player>> {
    let rules = RulePolicy::NAMED.map(|(name, _)| name);
    let searchers = default_rivals(board).0.iter().copied().filter(|name| !rules.contains(name));
    let perfect = Graph::fits(board).then_some("perfect");
    let names: Vec<&str> = rules.into_iter().chain(perfect).chain(searchers).collect();
    // None of them is a program, so none needs time to reply.
    let (_, players) = spec::players(&names, Some(board), Duration::ZERO)?;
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
                add(
                    Metric::Score(rival.to_owned(), seat),
                    against(&table, seat, theirs)?.score(seat),
                );
            }
        }
    }
    Ok(references)
}

/// The models of an arm's finished runs, each read when it is needed.
struct Entrant<'a> {
    name: String,
    folders: Vec<(u64, PathBuf)>,
    board: Board,
    out: &'a Path,
}

impl<'a> Entrant<'a> {
    fn new(arm: &Arm, record: &ArmRecord, scripted: &[Player], out: &'a Path) -> Self {
        // An arm may share its name with a scripted player, as in a study of teachers.
        let clashes = scripted.iter().any(|player| player.name == arm.name);
        let name = if clashes { format!("{} (arm)", arm.name) } else { arm.name.clone() };
        let finished = record.runs.iter().filter(|run| run.metrics.is_some());
        Self {
            name,
            folders: finished.map(|run| (run.seed, arm.folder(run.seed))).collect(),
            board: record.board,
            out,
        }
    }

    fn player(&self, folder: &Path) -> Result<Player> {
        let mut player = Model::load(self.out.join(folder))?.as_measured();
        player.name.clone_from(&self.name);
        Ok(player)
    }

    /// Its results against each scripted player in each seat, averaged over its runs.
    fn against(&self, scripted: &[Player]) -> Result<Vec<Match>> {
        let pairs = (1..=scripted.len()).flat_map(|other| [[0, other], [other, 0]]).collect_vec();
        let play = |(seed, folder): &(u64, PathBuf)| {
            let players = [&[self.player(folder)?], scripted].concat();
            tournament(self.board, *seed)
                .play_pairs(&players, &pairs, Stop::never(), |_, _, _| Ok(()))
        };
        Ok(pooled(parallel::try_map(&self.folders, play)?))
    }
}

/// Each arm against each: their first runs meet, then their second ones, and so on.
fn among(entrants: &[&Entrant<'_>], board: Board) -> Result<Vec<Match>> {
    let rounds = entrants.iter().map(|entrant| entrant.folders.len()).min().unwrap_or(0);
    let play = |round: usize| {
        let players = entrants.iter().map(|entrant| entrant.player(&entrant.folders[round].1));
        tournament(board, round as u64)
            .play(&players.collect::<Result<Vec<_>>>()?, |_, _, _| Ok(()))
    };
    Ok(pooled(parallel::try_map(0..rounds, play)?))
}

/// The mean result of each pair, over tournaments that have the same pairs.
fn pooled(tournaments: Vec<Vec<Match>>) -> Vec<Match> {
    let mean =
        |pair| Match::pooled(&tournaments.iter().map(|matches| &matches[pair]).collect_vec());
    (0..tournaments.first().map_or(0, Vec::len)).map(mean).collect()
}
