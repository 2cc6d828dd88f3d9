//! `noughts compare`

use std::path::PathBuf;

use super::output::show;
use super::{PlayerFlags, fail_with};
use crate::disk::folder::MATCHES;
use crate::disk::folder::{Folder, GAMES};
use crate::error::{Result, usage};
use crate::formats::logs::write::LogWriter;
use crate::formats::{matches, openings};
use crate::game::PlayedGame;
use crate::judge::compare::MOST_SAMPLED;
use crate::judge::compare::{Comparison, Tournament};
use crate::model::built_in;
use crate::player::Player;
use crate::plot::heat_map;
use crate::report::cross_table::CrossTable;
use crate::{progress, spec};

const MOST_PLAYERS: usize = 64;

#[derive(clap::Args)]
pub struct Arguments {
    /// The players [default: the built-in ones]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Sample this many games for each ordered pair, even where an exact answer exists
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_SAMPLED))]
    games: Option<u64>,

    /// Play each opening in this file from both seats; a line holds one, such as "h8 i9 h10"
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,

    /// Save the table, a heat map and any sampled games in a new folder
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
    let Arguments { players: mut typed, games, seed, no_mirror, player_flags, .. } = arguments;
    if typed.is_empty() {
        let board = player_flags.board.unwrap_or_default();
        typed.extend(spec::scripted_players(board).map(str::to_owned));
        typed.extend(built_in::trained_players(board, 400));
    }
    if typed.len() > MOST_PLAYERS {
        return Err(usage!(
            "{} players are past the limit of {MOST_PLAYERS}; compare them in groups",
            typed.len()
        ));
    } else if no_mirror && typed.len() < 2 {
        return Err(usage!("--no-mirror leaves one player nobody to play; name another"));
    }
    let (board, players) = player_flags.players(&typed)?;
    let openings =
        arguments.openings.map_or(Ok(Vec::new()), |path| openings::load(&path, board))?;
    if let Some(games) = games.filter(|&games| games < openings.len() as u64) {
        let all = openings.len();
        progress::note(format!(
            "warning: --games plays only the first {games} of the {all} openings"
        ));
    }
    let folder =
        arguments.out.map(|out| Folder::lock_empty(&out, "choose a new --out")).transpose()?;
    // The log is opened by its first game, so that an exact comparison leaves none.
    let (mut log, mut played) = (None, 0);
    let mut witness = |game: PlayedGame<'_>| {
        let Some(folder) = &folder else { return Ok(()) };
        let log = match &mut log {
            Some(log) => log,
            None => log.insert(LogWriter::at(&folder.file(GAMES), 0, board)?),
        };
        played += 1;
        log.write(played, game)
    };
    let tournament =
        Tournament { openings: &openings, ..Tournament::new(&players, board, games, seed) };
    let matches = tournament.play(&tournament.all_pairs(!no_mirror), &mut witness)?;
    log.as_mut().map(LogWriter::sync).transpose()?;
    let comparison = Comparison::new(board, matches);
    if let Some(folder) = &folder {
        matches::save(&folder.file(MATCHES), &comparison.matches)?;
        heat_map::of(&CrossTable::new(&comparison.matches), board)
            .save(&folder.file("matches"), arguments.svg)?;
        progress::note(format!("Files are in {}", folder.path().display()));
    }
    show(&comparison, arguments.json, crate::report::cross_table::text)?;
    fail_with(players.iter().filter_map(Player::complaint))
}
