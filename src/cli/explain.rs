//! `noughts explain`

use itertools::Itertools;

use super::output::show;
use super::shared_flags::{PlayerFlags, Proving, parse_mark};
use crate::error::Result;
use crate::formats::table::pictures::printed_array;
use crate::game::move_list::words;
use crate::game::{Board, Mark, Position, board_of};
use crate::judge::Inquiry;
use crate::model::built_in;
use crate::player::Player;
use crate::progress;
use crate::spec::{self, PlayerSpec};

#[derive(clap::Args)]
pub struct Arguments {
    /// A picture such as x../.o./..., an array as Python prints it, or the moves so far such as "1 5"
    #[arg(allow_hyphen_values = true)]
    position: String,

    /// The players to ask [default: scripted ones that suit the board, and a trained one]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Who moved first [default: X, unless the picture shows that O did]
    #[arg(long, value_name = "x|o", value_parser = parse_mark)]
    opener: Option<Mark>,

    /// The seed of players that search
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    proving: Proving,

    #[command(flatten)]
    player_flags: PlayerFlags,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { position: text, players: typed, opener, seed, json, proving, player_flags } =
        arguments;
    let has_lines = player_flags.board.is_none_or(Board::has_lines);
    let text = printed_array(&text, player_flags.board).filter(|_| has_lines).unwrap_or(text);
    let (board, specs) =
        spec::specs(&typed, player_flags.board, board_of(&text).unwrap_or_default())?;
    let text = counted_from_one(&text, board).unwrap_or(text);
    let (position, opener) = match opener {
        Some(opener) => (Position::parse_opened_by(&text, board, opener)?, opener),
        None => Position::parse_any(&text, board)?,
    };
    let players = if typed.is_empty() {
        let strong = built_in::strongest(board, 5000);
        let scripted: &[&str] = match board.is_small() {
            _ if !board.has_lines() => &[],
            true => &["corners", "forks"],
            false => &["minimax:2"],
        };
        spec::players(&[scripted, &[&strong]].concat(), Some(board), &player_flags.launch())?.1
    } else {
        let start = |(name, spec): (&String, Result<PlayerSpec>)| {
            spec?.start(name, board, &player_flags.launch())
        };
        typed.iter().zip(specs).map(start).collect::<Result<_>>()?
    };
    let moves = board.parse_moves(&text).unwrap_or_default();
    players.iter().for_each(|player: &Player| player.follow(&moves));
    let mut inquiry = Inquiry::on(board);
    inquiry.budget = proving.budget;
    inquiry.seed = seed;
    let explanation = inquiry.explanation(position, opener, &players)?;
    show(&explanation, json, crate::report::explanation::text)
}

/// A list of moves in which a 0 shows that they count from there, with each one higher.
fn counted_from_one(text: &str, board: Board) -> Option<String> {
    let numbers: Vec<u16> = words(text).map(str::parse::<u16>).try_collect().ok()?;
    let moves = numbers.iter().map(|number| u32::from(*number) + 1).join(" ");
    // Pairs of a row and a column have a 0 too.
    let is_flat = text.matches('[').count() <= 1 && !text.contains('(');
    let is_from_zero =
        is_flat && numbers.contains(&0) && Position::parse_any(&moves, board).is_ok();
    is_from_zero.then(|| {
        progress::note(format!("These moves count from 0. From 1, as here, they are {moves}."));
        moves
    })
}
