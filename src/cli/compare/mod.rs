//! `noughts compare`

mod entrants;
mod saving;

use std::path::{Path, PathBuf};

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
use crate::judge::compare::{Comparison, MOST_SAMPLED, Tournament, random_openings};
use crate::model::built_in;
use crate::player::Player;
use crate::progress;
use crate::spec::{self, PlayerSpec, SharedLabels};

const MOST_PLAYERS: usize = 256;
const RANDOM_OPENINGS: u64 = 50;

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
    }
    let specs: Vec<PlayerSpec> = specs.into_iter().collect::<Result<_>>()?;
    let openings =
        arguments.openings.map_or(Ok(Vec::new()), |path| openings_in(&path, board, games, seed))?;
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
    if path.as_os_str().eq_ignore_ascii_case("random") && !path.is_file() {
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
