//! The one syntax that names a player wherever a command takes one.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result, excerpt, unknown, usage};
use crate::exact::Solver;
use crate::game::Board;
use crate::graph::Graph;
use crate::learn::Model;
use crate::player::search::MOST_SIMULATIONS;
use crate::player::{Mcts, Player, Program, RulePolicy};
use crate::store::model::{self, Header};
use crate::store::{folder, policy_csv};

/// The trained models inside the binary: name, board and file.
const BUILT_IN: [(&str, &str, &[u8]); 5] = [
    ("mlp", "3x3", include_bytes!("../../models/mlp.safetensors")),
    ("qtable", "3x3", include_bytes!("../../models/qtable.safetensors")),
    ("zero", "3x3", include_bytes!("../../models/zero-3x3.safetensors")),
    ("zero", "6x6k4", include_bytes!("../../models/zero-6x6k4.safetensors")),
    ("zero", "8x8", include_bytes!("../../models/zero-8x8k5.safetensors")),
];

const SUGGESTIONS: [&str; 12] = [
    "random",
    "corners",
    "forks",
    "expert",
    "perfect",
    "mlp",
    "qtable",
    "zero",
    "mcts:N",
    "rules:A,B",
    "cmd:PROGRAM",
    "self",
];

/// A player and the name that the user gave it.
#[derive(Clone)]
pub struct Named {
    pub name: String,
    pub player: Player,
}

/// A name that has been understood. Files have been read, but no program has been started.
pub enum Spec {
    /// A player, with its board unless it can play on any.
    Ready(Player, Option<Board>),
    Perfect,
    Program(String),
}

impl Spec {
    /// Reads a name. If a board is given, the player must be able to play on it.
    pub fn parse(name: &str, board: Option<Board>) -> Result<Self> {
        let spec = Self::read(name.trim(), board)?;
        match (&spec, board) {
            (Self::Ready(_, Some(own)), Some(board)) if *own != board => Err(usage!(
                "`{name}` is for {own}, not {board}; `noughts train --board {board}` trains a model for that"
            )),
            (Self::Perfect, Some(board)) if !Graph::fits(board) => Err(usage!(
                "`perfect` needs a board of at most 16 cells (4x4), not {board}; try mcts:10000"
            )),
            _ => Ok(spec),
        }
    }

    /// The board of the first of these players that brings one.
    pub fn board_of_any(names: &[impl AsRef<str>]) -> Result<Option<Board>> {
        // `zero` stands for a model for each of several boards.
        let is_zero = |name: &&str| {
            name.split('@').next().is_some_and(|model| model.eq_ignore_ascii_case("zero"))
        };
        for name in names.iter().map(AsRef::as_ref).filter(|name| !is_zero(name)) {
            if let Self::Ready(_, Some(board)) = Self::parse(name, None)? {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    fn read(name: &str, board: Option<Board>) -> Result<Self> {
        let anywhere = |player| Ok(Self::Ready(player, None));
        let lowercase = name.to_lowercase();
        if let Some((_, rules)) = RulePolicy::NAMED.iter().find(|(known, _)| *known == lowercase) {
            return anywhere(Player::from_policy(RulePolicy::parse(rules)?));
        }
        let (prefix, rest) = name.split_once(':').unwrap_or((name, ""));
        match prefix.to_lowercase().as_str() {
            "perfect" if rest.is_empty() => Ok(Self::Perfect),
            _ if prefix == name && Path::new(name).exists() => Self::trained(name, board),
            "cmd" => Ok(Self::Program(rest.to_owned())),
            kind @ ("mcts" | "mcts-sharp") => {
                let mcts = Mcts { simulations: simulations(name, rest)?, is_sharp: kind != "mcts" };
                anywhere(Player::Search(Arc::new(mcts)))
            }
            "rules" if rest.trim().is_empty() => {
                Err(usage!("`rules:` needs a list, as in rules:win,block"))
            }
            "rules" => anywhere(Player::from_policy(RulePolicy::parse(rest)?)),
            _ => Self::trained(name, board),
        }
    }

    fn trained(name: &str, board: Option<Board>) -> Result<Self> {
        let path = Path::new(name);
        let is_table =
            |extension: &str| ["csv", "tsv", "txt"].contains(&extension.to_lowercase().as_str());
        if path.extension().and_then(|extension| extension.to_str()).is_some_and(is_table) {
            let policy = policy_csv::load(path, board)?;
            let board = policy.graph().board();
            return Ok(Self::Ready(Player::from_policy(policy), Some(board)));
        }
        let split = name
            .rsplit_once('@')
            .filter(|(_, count)| !path.exists() && !count.contains(['/', '.']));
        let (header, model) = load_model(split.map_or(name, |(source, _)| source), board)?;
        let player = match split {
            None => Player::Policy(model),
            Some((source, count)) => {
                Player::Search(model.searching(simulations(name, count)?).ok_or_else(|| {
                    usage!(
                        "only zero models can search; `{source}` is {}, so leave out @{count}",
                        header.learner.name()
                    )
                })?)
            }
        };
        Ok(Self::Ready(player, Some(header.board)))
    }

    fn start(self, board: Board, timeout: Duration) -> Result<Player> {
        Ok(match self {
            Self::Ready(player, _) => player,
            Self::Perfect => Player::from_policy(Solver::of(board)?),
            Self::Program(line) => {
                Player::Program(Arc::new(Program::start(&line, board, timeout)?))
            }
        })
    }
}

fn simulations(name: &str, count: &str) -> Result<u32> {
    let count = count.trim().parse().ok().filter(|count| (1..=MOST_SIMULATIONS).contains(count));
    count.ok_or_else(|| {
        usage!(
            "`{}` needs 1 to {MOST_SIMULATIONS} simulations, as in mcts:1000 or zero@400",
            excerpt(name)
        )
    })
}

fn load_model(source: &str, board: Option<Board>) -> Result<(Header, Arc<dyn Model>)> {
    let path = Path::new(source);
    let same_name = || BUILT_IN.iter().filter(|(name, ..)| source.eq_ignore_ascii_case(name));
    let for_board = same_name().find(|(_, own, _)| own.parse().ok() == board);
    if let Some((.., bytes)) = for_board.or(same_name().next()) {
        return model::decode(bytes).map_err(|problem| Error::file(path, problem));
    }
    if !path.exists() && !source.contains(['/', '\\', '.']) {
        return Err(Error::Usage(unknown("player", source, &SUGGESTIONS)));
    }
    model::load(&if path.is_dir() { path.join(folder::MODEL) } else { path.to_owned() })
}

/// Whether a built-in model of this name plays on `board`.
pub fn is_built_in(name: &str, board: Board) -> bool {
    BUILT_IN.iter().any(|&(known, own, _)| known == name && own.parse().ok() == Some(board))
}

/// Starts players on `board`, or else on the board that a model brings, or else on 3×3.
pub fn players(
    names: &[impl AsRef<str>],
    board: Option<Board>,
    timeout: Duration,
) -> Result<(Board, Vec<Named>)> {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    let board =
        if board.is_none() { Spec::board_of_any(&names)? } else { board }.unwrap_or_default();
    // All names are checked before any program starts.
    let specs: Vec<Spec> =
        names.iter().map(|name| Spec::parse(name, Some(board))).collect::<Result<_>>()?;
    let start = |(name, spec): (&str, Spec)| {
        Ok(Named { name: name.to_owned(), player: spec.start(board, timeout)? })
    };
    Ok((board, names.into_iter().zip(specs).map(start).collect::<Result<_>>()?))
}

/// Like [`players`], for one.
pub fn player(name: &str, board: Option<Board>, timeout: Duration) -> Result<(Board, Named)> {
    players(&[name], board, timeout).map(|(board, mut players)| (board, players.remove(0)))
}
