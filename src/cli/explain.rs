//! `noughts explain`

use itertools::Itertools;

use super::output::show;
use super::saved_game;
use super::shared_flags::{PlayerFlags, Proving, parse_mark};
use crate::error::{Result, usage};
use crate::formats::table::pictures::printed_array;
use crate::game::move_list::words;
use crate::game::{Board, Cell, Mark, Position, board_of};
use crate::judge::Inquiry;
use crate::judge::review::{Explanation, RecordedGame};
use crate::model::built_in;
use crate::player::Player;
use crate::progress;
use crate::spec::{self, PlayerSpec};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Arguments {
    /// A picture such as x../.o./..., an array as Python prints it, the moves so far such as "1 5", or a saved game
    #[arg(allow_hyphen_values = true)]
    position: String,

    /// For a saved game, first the number of a move [default: its end]. Then the players to ask
    /// [default: scripted ones that suit the board, and a trained one]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,

    /// Of several saved games, the one with this number [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<String>,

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

/// A position, with what is known of the game that it is from.
struct Moment {
    position: Position,
    opener: Mark,
    earlier: Vec<Cell>,
    next: Option<Cell>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments {
        position: text,
        players: mut typed,
        game,
        opener,
        seed,
        json,
        proving,
        player_flags,
    } = arguments;
    let saved = saved_game::load(&text, game.as_deref(), player_flags.board)?;
    let number = typed.first().filter(|_| saved.is_some()).and_then(|word| word.parse().ok());
    typed.drain(..usize::from(number.is_some()));
    let board = saved.as_ref().map(|saved| saved.game.position().board()).or(player_flags.board);
    let text =
        printed_array(&text, board).filter(|_| board.is_none_or(Board::has_lines)).unwrap_or(text);
    let (board, specs) = spec::specs(&typed, board, board_of(&text).unwrap_or_default())?;
    let Moment { position, opener, earlier, next } = match saved {
        Some(saved) => before_move(&saved, number)?,
        None => typed_in(&text, board, opener)?,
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
    players.iter().for_each(|player: &Player| player.follow(&earlier));
    let mut inquiry = Inquiry::on(board);
    inquiry.budget = proving.budget;
    inquiry.seed = seed;
    let explanation =
        Explanation { played: next, ..inquiry.explanation(position, opener, &players)? };
    show(&explanation, json, crate::report::explanation::text)
}

/// The position in which the move with this number was made, or else the last.
fn before_move(saved: &RecordedGame, number: Option<usize>) -> Result<Moment> {
    let moves = saved.game.moves();
    let ply = match number {
        None => moves.len(),
        Some(number) if (1..=moves.len()).contains(&number) => number - 1,
        Some(number) => {
            return Err(usage!(
                "that game has {}, so no move {number}",
                counted(moves.len(), "move")
            ));
        }
    };
    let position = Position::after(saved.game.position().board(), &moves[..ply])?;
    Ok(Moment {
        position,
        opener: saved.opener,
        earlier: moves[..ply].to_vec(),
        next: moves.get(ply).copied(),
    })
}

fn typed_in(text: &str, board: Board, opener: Option<Mark>) -> Result<Moment> {
    let text = counted_from_one(text, board).unwrap_or_else(|| text.to_owned());
    let (position, opener) = match opener {
        Some(opener) => (Position::parse_opened_by(&text, board, opener)?, opener),
        None => Position::parse_any(&text, board)?,
    };
    Ok(Moment {
        position,
        opener,
        earlier: board.parse_moves(&text).unwrap_or_default(),
        next: None,
    })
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
