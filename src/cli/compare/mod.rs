//! `noughts compare`

mod entrants;
mod saving;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use self::entrants::Entrants;
use self::saving::Saver;
use super::class;
use super::output::{fail_with, show};
use super::shared_flags::PlayerFlags;
use crate::disk::folder::Folder;
use crate::error::{Result, usage};
use crate::formats::openings;
use crate::game::{Board, Game};
use crate::judge::Inquiry;
use crate::judge::compare::{
    Comparison, MOST_SAMPLED, SequentialMatch, Tournament, random_openings,
};
use crate::model::built_in;
use crate::player::Player;
use crate::progress;
use crate::spec::{self, PlayerSpec, SharedLabels};

const MOST_PLAYERS: usize = 256;
const RANDOM_OPENINGS: u64 = 50;
const RANDOM_OPENINGS_OF_A_TEST: u64 = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The players [default: the built-in ones]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Sample this many games for each ordered pair, even where an exact answer exists
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_SAMPLED))]
    games: Option<u64>,

    /// Play each opening in this file from both seats; a line holds one, such as "h8 i9 h10". `random` draws them.
    #[arg(long, value_name = "FILE|random")]
    openings: Option<PathBuf>,

    /// For two players: play each opening from both seats, until it is clear which is stronger
    #[arg(long, conflicts_with = "out")]
    sequential: bool,

    /// With --sequential, also stop once it is clear that they are less than this far apart
    #[arg(long, value_name = "ELO", requires = "sequential", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=400))]
    margin: u32,

    /// Save a page, the tables, a heat map and any sampled games in a new folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Save the heat map as SVG too
    #[arg(long, requires = "out")]
    svg: bool,

    /// Leave out each player's games against itself
    #[arg(long)]
    no_mirror: bool,

    /// The seed of sampled games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    player_flags: PlayerFlags,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { players: typed, games, seed, no_mirror, player_flags, .. } = arguments;
    let typed = match typed.is_empty() {
        true => built_in_players(player_flags.board.unwrap_or_default()),
        false => typed,
    };
    let (board, named) = class::specs(&typed, &player_flags)?;
    let (names, specs): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    if names.len() > MOST_PLAYERS {
        return Err(usage!(
            "{} players are past the limit of {MOST_PLAYERS}; compare them in groups",
            names.len()
        ));
    } else if no_mirror && names.len() < 2 {
        return Err(usage!("--no-mirror leaves one player nobody to play; name another"));
    } else if arguments.sequential && names.len() != 2 {
        return Err(usage!("--sequential tests two players, not {}", names.len()));
    }
    let specs: Vec<PlayerSpec> = specs.into_iter().collect::<Result<_>>()?;
    let openings = match (&arguments.openings, arguments.sequential) {
        (path, true) => openings_of_a_test(path.as_deref(), board, games, seed)?,
        (Some(path), false) => openings_in(path, board, games, seed)?,
        (None, false) => Vec::new(),
    };
    let folder = arguments
        .out
        .map(|out| Folder::lock_for(&out, &saving::FILES, "choose a new --out"))
        .transpose()?;
    let Entrants { players, mut faults, single_seats } =
        Entrants::start(&names, specs, board, &player_flags.launch())?;

    let mut saver = Saver::new(folder.as_ref(), board);
    let mut inquiry = Inquiry::on(board);
    inquiry.games = games;
    inquiry.seed = seed;
    let tournament = Tournament { openings: &openings, ..inquiry.tournament(&players)? };
    if arguments.sequential {
        // Otherwise a program that never started would be found the weaker.
        fail_with(faults.into_iter())?;
        let found = SequentialMatch::play(&tournament, arguments.margin.into())?;
        show(&found, arguments.json, crate::report::sequential::text)?;
        return fail_with(players.iter().filter_map(Player::complaint));
    }
    let matches =
        tournament.play(&tournament.all_pairs(!no_mirror), &mut |game| saver.add(game))?;
    let pace = |player: &Player| Some((player.name.clone(), player.mean_time()?.as_secs_f64()));
    let seconds_a_move = players.iter().filter_map(pace).collect();
    let mut comparison = Comparison { seconds_a_move, ..Comparison::new(board, matches) };
    for standing in &mut comparison.ranking {
        standing.only_seat = single_seats.get(&standing.player).copied();
    }
    let remark = |(name, seat)| {
        format!(
            "{name} knows only how to be {seat}, so in the other seat it saw the marks swapped."
        )
    };
    let remarks: Vec<String> = single_seats.iter().map(remark).collect();
    faults.extend(players.iter().filter_map(Player::complaint));
    let shared_faults = without_paths(&faults, &names);
    let for_others = [&shared_faults[..], &remarks].concat();
    let saved = saver.save(&comparison, &tournament, &for_others, arguments.svg);
    // The result is worth having even if the disk is full.
    show(&comparison, arguments.json, crate::report::cross_table::text).and(saved)?;
    remarks.iter().for_each(progress::note);
    fail_with(faults.into_iter())
}

/// A fault names its program by the whole command or path, also if it has a label.
fn without_paths(faults: &[String], names: &[String]) -> Vec<String> {
    let programs =
        names.iter().map(|name| spec::split_label(name).1).filter(|name| spec::is_program(name));
    let files = programs.clone().filter_map(|name| name.strip_prefix("python:"));
    let labels = SharedLabels::of(programs.chain(files.map(|file| spec::split_function(file).0)));
    faults.iter().map(|fault| labels.in_text(fault)).collect()
}

fn built_in_players(board: Board) -> Vec<String> {
    let searching = if board.has_lines() { "minimax:2" } else { "mcts:1000" };
    let scripted = spec::scripted_players(board).chain((!board.is_small()).then_some(searching));
    scripted.map(str::to_owned).chain(built_in::trained_players(board, 400)).collect()
}

fn openings_in(path: &Path, board: Board, games: Option<u64>, seed: u64) -> Result<Vec<Game>> {
    if asks_for_random(path) {
        return Ok(random_openings(board, games.unwrap_or(RANDOM_OPENINGS) as usize, seed));
    }
    let openings = openings::load(path, board)?;
    if let Some(games) = games.filter(|&games| games < openings.len() as u64) {
        progress::note(format!(
            "warning: --games plays only the first {games} of the {} openings",
            openings.len()
        ));
    }
    Ok(openings)
}

/// Up to `games` openings, which all differ.
fn openings_of_a_test(
    path: Option<&Path>,
    board: Board,
    games: Option<u64>,
    seed: u64,
) -> Result<Vec<Game>> {
    let most = games.unwrap_or(RANDOM_OPENINGS_OF_A_TEST) as usize;
    let all = match path.filter(|path| !asks_for_random(path)) {
        Some(path) => openings::load(path, board)?,
        None => random_openings(board, most, seed),
    };
    let different = all.into_iter().unique_by(|game| *game.position());
    let openings = different.take(games.map_or(usize::MAX, |_| most)).collect_vec();
    if openings.is_empty() {
        return Err(usage!("{board} is too short a game for openings; leave --sequential out"));
    }
    Ok(openings)
}

fn asks_for_random(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case("random") && !path.is_file()
}
