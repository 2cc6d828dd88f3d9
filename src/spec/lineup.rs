//! From names to players that are ready, and the board on which they all play.

use std::sync::Arc;

use itertools::Itertools;

use super::{Launch, PlayerSpec, label_of};
use crate::error::{Error, Result, usage};
use crate::game::Board;
use crate::player::{Player, Policy};
use crate::settings::{Call, Calls};
use crate::wording::Setting;

/// Reads each name for `board`, or else for the board that a model brings, or else for the
/// `usual` one. A wrong name is refused at once, and a file that cannot be read fails only its
/// own player.
pub fn specs(
    names: &[impl AsRef<str>],
    board: Option<Board>,
    usual: Board,
) -> Result<(Board, Vec<Result<PlayerSpec>>)> {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    refuse_shared_labels(names.iter().unique().map(|name| label_of(name)))?;
    let bring = |name: &&str| board.is_none().then(|| PlayerSpec::with_its_board(name)).flatten();
    let brought = names.iter().map(bring).collect_vec();
    let board = board.or(common_board(&names, &brought)?).unwrap_or(usual);
    // A large policy takes seconds to read, so it is not read again.
    let parse = |(name, brought): (&&str, Option<(PlayerSpec, Board)>)| match brought {
        Some((spec, own)) if own == board => Ok(Ok(spec)),
        _ => match PlayerSpec::parse(name, Some(board)) {
            Err(wrong @ Error::Usage(_)) => Err(wrong),
            spec => Ok(spec),
        },
    };
    Ok((board, names.iter().zip(brought).map(parse).collect::<Result<_>>()?))
}

/// The board that the players bring. An engine's is only a default, and gives way to a model's.
fn common_board(names: &[&str], brought: &[Option<(PlayerSpec, Board)>]) -> Result<Option<Board>> {
    let of_models = names.iter().zip(brought).filter_map(|(name, brought)| match brought {
        Some((PlayerSpec::Ready(_), board)) => Some((label_of(name), *board)),
        _ => None,
    });
    match of_models.unique_by(|&(_, board)| board).take(2).collect_vec()[..] {
        [] => Ok(brought.iter().flatten().next().map(|&(_, board)| board)),
        [(one, its), (other, theirs)] => Err(usage!(
            "`{one}` is for {its} and `{other}` for {theirs}; if both can play on one of those, \
             name it in {}",
            Setting("board")
        )),
        [(_, board), ..] => Ok(Some(board)),
    }
}

pub fn refuse_shared_labels<'a>(labels: impl Iterator<Item = &'a str>) -> Result<()> {
    match labels.duplicates().next() {
        Some(label) => Err(usage!("two players are called `{label}`; give each its own label")),
        None => Ok(()),
    }
}

/// Starts the players of [`specs`], once all are known to be sound.
pub fn players(
    names: &[impl AsRef<str>],
    board: Option<Board>,
    launch: &Launch,
) -> Result<(Board, Vec<Player>)> {
    let (board, specs) = specs(names, board, Board::default())?;
    let specs: Vec<PlayerSpec> = specs.into_iter().collect::<Result<_>>()?;
    let players =
        names.iter().zip(specs).map(|(name, spec)| spec.start(name.as_ref(), board, launch));
    Ok((board, players.collect::<Result<_>>()?))
}

/// The player that the command line knows by this name, such as `forks`, `mcts:1000`,
/// `zero@400` or `cmd:python3 bot.py`. A program is started, and gets ten seconds for a reply.
pub fn player(name: &str, board: Board) -> Result<Player> {
    player_called(name, board, Call::default())
}

/// Like [`player`], with a say in how a `python:` player is called.
pub fn player_called(name: &str, board: Board, call: Call) -> Result<Player> {
    let launch = Launch { calls: Calls { usual: call, exceptions: None }, ..Launch::default() };
    PlayerSpec::parse(name, Some(board))?.start(name, board, &launch)
}

/// The board that the command line would choose for the player of this name, if it brings one.
pub fn board_of(name: &str) -> Option<Board> {
    PlayerSpec::with_its_board(name).map(|(_, board)| board)
}

/// The policy that the command line knows by this name: `forks`, `rules:win,block`, `perfect`,
/// `mlp`, or the path of a run folder, a model or a policy CSV.
///
/// Players that search or run a program are no policies, and are refused.
pub fn policy(name: &str, board: Board) -> Result<Arc<dyn Policy>> {
    let policy = match PlayerSpec::parse(name, Some(board))? {
        PlayerSpec::Program(..) | PlayerSpec::Submission(..) => None,
        spec => spec.start(name, board, &Launch::default())?.policy().cloned(),
    };
    policy.ok_or_else(|| usage!("`{name}` searches or runs a program, so it is no policy"))
}
