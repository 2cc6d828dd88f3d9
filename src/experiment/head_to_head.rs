//! The games that a study's saved models play for its report: against each other, and where the answers
//! are exact and quick, against the scripted players too.

use std::path::Path;

use itertools::Itertools;

use super::arm::run_folder;
use super::plan::Plan;
use super::report::{ArmRecord, BoardRecord, Reference, shown};
use crate::error::Result;
use crate::game::{Board, Game, Mark, Size};
use crate::judge::audit::optimal_share;
use crate::judge::best_response::worst_case_loss;
use crate::judge::compare::{Match, Tournament, against, random_openings};
use crate::judge::metrics::{Metric, Thoroughness};
use crate::model::Model;
use crate::player::{Player, PolicyTable};
use crate::solve::Solver;
use crate::stop::Stop;
use crate::{parallel, spec};

/// On a larger board, each pair of runs plays from so many openings in each seat.
const OPENINGS: usize = 20;

pub fn on(board: Board, arms: &[ArmRecord], plan: &Plan, out: &Path) -> Result<BoardRecord> {
    let solver = (board.size() <= Size::Quick).then(|| Solver::of(board)).transpose()?;
    let scripted = solver.map_or(Ok(Vec::new()), scripted_players)?;
    // An arm may share its name with a scripted player, as in a study of teachers.
    let told_apart = |name: &str| match scripted.iter().any(|player| player.name == name) {
        true => format!("{name} (arm)"),
        false => name.to_owned(),
    };
    let player = |arm: &ArmRecord, seed: u64| -> Result<Player> {
        let model = Model::load(out.join(run_folder(&arm.folder, seed)))?;
        let searching = model.as_it_trained().filter(|_| arm.searches);
        Ok(searching.unwrap_or_else(|| Player::new("", model)).renamed(told_apart(&arm.name)))
    };

    let mut matches = Vec::new();
    if solver.is_some() {
        let pairs = (1..=scripted.len()).flat_map(|other| [[0, other], [other, 0]]).collect_vec();
        let against_scripted = |arm: &ArmRecord| {
            pooled(arm.finished_seeds(), |seed| {
                let players = [&[player(arm, seed)?], &scripted[..]].concat();
                tournament(&players, board, seed, &[]).play(&pairs, &mut |_| Ok(()))
            })
        };
        let on_board = arms.iter().filter(|arm| arm.board == board);
        matches = parallel::try_map(on_board, against_scripted)?.concat();
        matches.extend(all_against_all(&tournament(&scripted, board, 1, &[]))?);
    }

    // The first runs of the arms meet, then their second ones, and so on.
    let best = shown(arms, board);
    let mut settings = plan.arms.iter().map(|arm| &arm.settings).filter(|own| own.board == board);
    let may_sample = settings.any(|own| own.judging.thoroughness != Thoroughness::Quick);
    let has_openings = solver.is_none();
    let rounds = best.iter().map(|arm| arm.finished().count()).min();
    let rounds = rounds.filter(|_| may_sample || !has_openings).unwrap_or(0);
    matches.extend(pooled((0..rounds as u64).collect(), |round| {
        let players = best.iter().map(|arm| player(arm, arm.finished_seeds()[round as usize]));
        let players: Vec<Player> = players.try_collect()?;
        let openings =
            if has_openings { random_openings(board, OPENINGS, round) } else { Vec::new() };
        all_against_all(&tournament(&players, board, round, &openings))
    })?);

    let names = best.iter().map(|arm| (told_apart(&arm.name), told_apart(&arm.label())));
    let labels = names.chain(scripted.iter().map(|one| (one.name.clone(), one.name.clone())));
    let labels = labels.collect_vec();
    let label = |name: &str| Some(labels.iter().find(|(own, _)| own == name)?.1.clone());
    let labelled =
        |one: &Match| Some(Match { x: label(&one.x)?, o: label(&one.o)?, ..one.clone() });
    Ok(BoardRecord {
        board,
        references: solver.map_or(Ok(Vec::new()), |solver| references(solver, &scripted))?,
        shown_matches: matches.iter().filter(|_| !best.is_empty()).filter_map(labelled).collect(),
        players: labels.into_iter().map(|(_, label)| label).collect(),
        matches,
        has_openings,
    })
}

fn tournament<'a>(
    players: &'a [Player],
    board: Board,
    seed: u64,
    openings: &'a [Game],
) -> Tournament<'a> {
    Tournament { players, board, games: None, seed, openings, stop: Stop::never() }
}

/// From random openings, a player's games against itself would only show which openings are lopsided.
fn all_against_all(tournament: &Tournament<'_>) -> Result<Vec<Match>> {
    let with_itself = tournament.openings.is_empty();
    tournament.play(&tournament.all_pairs(with_itself), &mut |_| Ok(()))
}

/// Every run meets them, so their answers are worked out once.
fn scripted_players(solver: Solver) -> Result<Vec<Player>> {
    let board = solver.graph().board();
    let tabulated = |name| {
        let policy = spec::policy(name, board)?;
        Ok(Player::new(name, PolicyTable::of(policy.as_ref(), solver.graph())?))
    };
    spec::scripted_players(board).map(tabulated).collect()
}

/// The rule AIs' own values of the metrics that the learning curves show.
fn references(solver: Solver, scripted: &[Player]) -> Result<Vec<Reference>> {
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
