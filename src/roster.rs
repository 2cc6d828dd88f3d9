//! The one syntax that names a player wherever a command takes one.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::error::{Error, Result, usage};
use crate::game::Board;
use crate::game::graph::Graph;
use crate::import::policy_csv::{self, Numbers};
use crate::judge::Solver;
use crate::player::{Player, Policy, Program, RulePolicy};
use crate::search::{Budget, MOST_SIMULATIONS, Search};
use crate::store::model::{Model, model_file};
use crate::wording::{excerpt, unknown};

/// The trained models inside the binary: name, board and file.
const BUILT_IN: [(&str, &str, &[u8]); 5] = [
    ("mlp", "3x3", include_bytes!("../models/mlp.safetensors")),
    ("qtable", "3x3", include_bytes!("../models/qtable.safetensors")),
    ("zero", "3x3", include_bytes!("../models/zero-3x3.safetensors")),
    ("zero", "6x6k4", include_bytes!("../models/zero-6x6k4.safetensors")),
    ("zero", "8x8", include_bytes!("../models/zero-8x8k5.safetensors")),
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

/// How many seconds a `cmd:` player gets for a reply, unless told otherwise.
pub const DEFAULT_TIMEOUT: f64 = 10.0;

/// The name by which a learner is its own opponent.
pub const SELF: &str = "self";

pub fn is_self(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(SELF)
}

/// A name that has been understood. Files have been read, but no program has been started.
pub enum Spec {
    Ready(Player),
    Perfect,
    Program(String),
}

impl Spec {
    /// Reads a name. If a board is given, the player must be able to play on it.
    pub fn parse(name: &str, board: Option<Board>) -> Result<Self> {
        let name = split_label(name).1;
        let spec = Self::read(name.trim(), board)?;
        match (&spec, board) {
            (Self::Ready(player), Some(board))
                if let Some(own) = player.board()
                    && own != board =>
            {
                Err(wrong_board(name, &own.to_string(), board))
            }
            (Self::Perfect, Some(board)) if !Graph::fits(board) => Err(usage!(
                "`perfect` needs a board of at most 16 cells (4x4), not {board}; try mcts:10000"
            )),
            _ => Ok(spec),
        }
    }

    /// The board of the first of these players that brings one.
    pub fn board_of_any(names: &[impl AsRef<str>]) -> Option<Board> {
        Self::first_with_board(names).map(|(.., board)| board)
    }

    /// The first of these players that brings a board: its name, itself and the board.
    fn first_with_board(names: &[impl AsRef<str>]) -> Option<(&str, Player, Board)> {
        // `zero` stands for a model for each of several boards.
        let is_zero = |name: &&str| {
            split_label(name)
                .1
                .split('@')
                .next()
                .is_some_and(|model| model.eq_ignore_ascii_case("zero"))
        };
        for name in names.iter().map(AsRef::as_ref).filter(|name| !is_zero(name)) {
            // Any error comes again when the name is read for its board.
            if let Ok(Self::Ready(player)) = Self::parse(name, None)
                && let Some(board) = player.board()
            {
                return Some((name, player, board));
            }
        }
        None
    }

    fn read(name: &str, board: Option<Board>) -> Result<Self> {
        let by_rules = |rules| Ok(Self::Ready(Player::new(name, RulePolicy::parse(rules)?)));
        let lowercase = name.to_lowercase();
        if let Some((_, rules)) = RulePolicy::NAMED.iter().find(|(known, _)| *known == lowercase) {
            return by_rules(rules);
        }
        let (prefix, rest) = name.split_once(':').unwrap_or((name, ""));
        match prefix.to_lowercase().as_str() {
            "perfect" if rest.is_empty() => Ok(Self::Perfect),
            _ if prefix == name && Path::new(name).exists() => Self::trained(name, board),
            "greedy" => Ok(Self::Ready(Player::new(
                name,
                policy_csv::load(Path::new(rest), board, Numbers::Values)?,
            ))),
            "cmd" => Ok(Self::Program(rest.to_owned())),
            kind @ ("mcts" | "mcts-sharp") => {
                let mcts = Arc::new(Search::mcts(kind == "mcts-sharp"));
                Ok(Self::Ready(Player::engine(name, mcts, simulations(name, rest)?, None)))
            }
            "rules" if rest.trim().is_empty() => {
                Err(usage!("`rules:` needs a list, as in rules:win,block"))
            }
            "rules" => by_rules(rest),
            _ => Self::trained(name, board),
        }
    }

    fn trained(name: &str, board: Option<Board>) -> Result<Self> {
        let path = Path::new(name);
        let is_table =
            |extension: &str| ["csv", "tsv", "txt"].contains(&extension.to_lowercase().as_str());
        if path.extension().and_then(|extension| extension.to_str()).is_some_and(is_table) {
            return Ok(Self::Ready(Player::new(
                name,
                policy_csv::load(path, board, Numbers::Chances)?,
            )));
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Ok(Self::Ready(Player::new(name, crate::import::card::load(path, board)?)));
        }
        let split = name
            .rsplit_once('@')
            .filter(|(_, count)| !path.exists() && !count.contains(['/', '.']));
        let model = load_model(split.map_or(name, |(source, _)| source), board)?;
        let Some((source, count)) = split else {
            return Ok(Self::Ready(Player::new(name, model)));
        };
        let player = model.searching(simulations(name, count)?.simulations).ok_or_else(|| {
            usage!(
                "only zero models can search; `{source}` is {}, so leave out @{count}",
                model.learner()
            )
        })?;
        Ok(Self::Ready(player))
    }

    pub fn start(self, name: &str, board: Board, timeout: Duration) -> Result<Player> {
        let name = label_of(name);
        Ok(match self {
            Self::Ready(mut player) => {
                name.clone_into(&mut player.name);
                player
            }
            Self::Perfect => Player::new(name, Solver::of(board)?),
            Self::Program(line) => {
                let program = Arc::new(Program::start(&line, board)?);
                Player::engine(name, program, Budget::time(timeout), Some(board))
            }
        })
    }
}

fn simulations(name: &str, count: &str) -> Result<Budget> {
    let count = count.trim().parse().ok().filter(|count| (1..=MOST_SIMULATIONS).contains(count));
    count.map(Budget::simulations).ok_or_else(|| {
        usage!(
            "`{}` needs 1 to {MOST_SIMULATIONS} simulations, as in mcts:1000 or zero@400",
            excerpt(name)
        )
    })
}

fn load_model(source: &str, board: Option<Board>) -> Result<Model> {
    let path = Path::new(source);
    let same_name = || BUILT_IN.iter().filter(|(name, ..)| source.eq_ignore_ascii_case(name));
    let boards: Vec<&str> = same_name().map(|&(_, own, _)| own).collect();
    if let Some((.., bytes)) =
        same_name().find(|(_, own, _)| board.is_none_or(|board| own.parse().ok() == Some(board)))
    {
        return Model::decode(bytes).map_err(|problem| Error::file(path, problem));
    }
    let is_script = path
        .extension()
        .is_some_and(|ending| ["py", "sh", "js", "rb", "exe"].iter().any(|known| ending == *known));
    match board {
        Some(board) if !boards.is_empty() => Err(wrong_board(source, &boards.join(", "), board)),
        _ if is_self(source) => Err(usage!("`self` is only an opponent in training")),
        _ if is_script => Err(usage!(
            "to play a program, write its command after `cmd:`, as in \"cmd:python3 bot.py\""
        )),
        _ if !path.exists() && !source.contains(['/', '\\', '.']) => {
            Err(Error::Usage(unknown("player", source, &SUGGESTIONS)))
        }
        _ => Model::load(path),
    }
}

fn wrong_board(name: &str, own: &str, board: Board) -> Error {
    usage!("`{name}` is for {own}, not {board}; train a model on that board")
}

/// The file that a player's name points to, if it does.
pub fn file_of(name: &str) -> Option<PathBuf> {
    let name = split_label(name).1;
    let name = name.strip_prefix("greedy:").unwrap_or(name);
    let sources =
        [Some(name), name.rsplit_once('@').map(|(source, _)| source)].into_iter().flatten();
    let paths = sources.filter(|source| !SUGGESTIONS.contains(&source.to_lowercase().as_str()));
    paths.map(|source| model_file(Path::new(source))).find(|path| path.is_file())
}

/// The built-in models that stand for a board, the best last. `zero` searches this many
/// simulations, and stands only for boards that have no other.
pub fn trained_players(board: Board, simulations: u32) -> Vec<String> {
    let here = BUILT_IN.iter().rev().filter(|(_, own, _)| own.parse().ok() == Some(board));
    let (searching, plain): (Vec<&str>, _) =
        here.map(|&(name, ..)| name).partition(|&name| name == "zero");
    match plain.is_empty() {
        true => searching.iter().map(|name| format!("{name}@{simulations}")).collect(),
        false => plain.into_iter().map(str::to_owned).collect(),
    }
}

/// Reads each name for `board`, or else for the board that a model brings, or else for 3×3. A
/// wrong name is refused at once, and a file that cannot be read fails only its own player.
pub fn specs(
    names: &[impl AsRef<str>],
    board: Option<Board>,
) -> Result<(Board, Vec<Result<Spec>>)> {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    if let Some(label) = names.iter().unique().map(|name| label_of(name)).duplicates().next() {
        return Err(usage!("two players are called `{label}`; give each its own label"));
    }
    let first = if board.is_none() { Spec::first_with_board(&names) } else { None };
    let board = board.or(first.as_ref().map(|&(.., board)| board)).unwrap_or_default();
    let parse = |&name: &&str| match &first {
        // A large policy takes seconds to read, so it is not read again.
        Some((read, player, _)) if *read == name => Ok(Ok(Spec::Ready(player.clone()))),
        _ => match Spec::parse(name, Some(board)) {
            Err(wrong @ Error::Usage(_)) => Err(wrong),
            spec => Ok(spec),
        },
    };
    Ok((board, names.iter().map(parse).collect::<Result<_>>()?))
}

/// Starts the players of [`specs`], once all are known to be sound.
pub fn players(
    names: &[impl AsRef<str>],
    board: Option<Board>,
    timeout: Duration,
) -> Result<(Board, Vec<Player>)> {
    let (board, specs) = specs(names, board)?;
    let specs: Vec<Spec> = specs.into_iter().collect::<Result<_>>()?;
    let players =
        names.iter().zip(specs).map(|(name, spec)| spec.start(name.as_ref(), board, timeout));
    Ok((board, players.collect::<Result<_>>()?))
}

/// The label and the player of `LABEL=PLAYER`. A name that is a path stays one, since sweeps make
/// folders such as `epsilon=0.1`.
fn split_label(name: &str) -> (Option<&str>, &str) {
    let is_path = || {
        [name, name.rsplit_once('@').map_or(name, |(path, _)| path)]
            .iter()
            .any(|path| Path::new(path).exists())
    };
    match name.split_once('=') {
        Some((label, player))
            if !label.is_empty()
                && !label.contains([':', '/', '\\'])
                && !is_self(label)
                && !is_path() =>
        {
            (Some(label), player)
        }
        _ => (None, name),
    }
}

/// What results call the player of this name.
pub fn label_of(name: &str) -> &str {
    split_label(name).0.unwrap_or(name)
}

/// Like [`players`], for one.
pub fn player_and_board(
    name: &str,
    board: Option<Board>,
    timeout: Duration,
) -> Result<(Board, Player)> {
    players(&[name], board, timeout).map(|(board, mut players)| (board, players.remove(0)))
}

/// The player that the command line knows by this name, such as `forks`, `mcts:1000`,
/// `zero@400` or `cmd:python3 bot.py`. A program is started, and gets ten seconds for a reply.
pub fn player(name: &str, board: Board) -> Result<Player> {
    Spec::parse(name, Some(board))?.start(name, board, Duration::from_secs_f64(DEFAULT_TIMEOUT))
}

/// The policy that the command line knows by this name: `forks`, `rules:win,block`, `perfect`,
/// `mlp`, or the path of a run folder, a model or a policy CSV.
///
/// Players that search or run a program are no policies, and are refused.
pub fn policy(name: &str, board: Board) -> Result<Arc<dyn Policy>> {
    let policy = match Spec::parse(name, Some(board))? {
        Spec::Program(_) => None,
        spec => spec.start(name, board, Duration::ZERO)?.policy().cloned(),
    };
    policy.ok_or_else(|| usage!("`{name}` searches or runs a program, so it is no policy"))
}
