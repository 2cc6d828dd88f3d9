//! The one syntax that names a player wherever a command takes one.

mod limits;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use crate::error::{Error, Result, usage};
use crate::formats::model::model_file;
use crate::formats::policy::Numbers;
use crate::game::{Board, Graph};
use crate::model::{Model, built_in};
use crate::player::{Engine, Player, Policy, RulePolicy};
use crate::program::Program;
use crate::program::gomocup::Gomocup;
use crate::program::plain::Plain;
use crate::search::{Budget, Mcts};
use crate::solve::Solver;
use crate::wording::{Setting, unknown};

const SUGGESTIONS: [&str; 13] = [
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
    "gomocup:PROGRAM",
    "self",
];

/// How many seconds a `cmd:` player gets for a reply, unless told otherwise.
pub const DEFAULT_TIMEOUT: f64 = 10.0;

/// The name by which a learner is its own opponent.
pub const SELF: &str = "self";

/// How long a `gomocup:` player thinks, unless its name says otherwise.
const ENGINE_TIME: Duration = Duration::from_secs(1);

pub fn is_self(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(SELF)
}

/// A name that has been understood. Files have been read, but no program has been started.
pub enum Spec {
    Ready(Player),
    Perfect,
    Program(String),
    Gomocup(String, Budget),
}

impl Spec {
    /// Reads a name. If a board is given, the player must be able to play on it.
    pub fn parse(name: &str, board: Option<Board>) -> Result<Self> {
        let (label, name) = split_label(name);
        if label.is_some_and(is_self) || (label.is_some() && is_self(name)) {
            return Err(usage!(
                "`self` stands for the learner in training; it takes no label, and is none"
            ));
        }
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
            (Self::Gomocup(..), Some(board)) if board.k() != Gomocup::K => Err(usage!(
                "Gomocup engines play five in a row, not {board}; make {} 15x15",
                Setting("board")
            )),
            _ => Ok(spec),
        }
    }

    /// The first of these players that brings a board: its name, itself and the board.
    fn first_with_board<'a>(names: &[&'a str]) -> Option<(&'a str, Self, Board)> {
        // `zero` stands for a model for each of several boards.
        let is_zero =
            |name: &str| limits::split(split_label(name).1).0.eq_ignore_ascii_case("zero");
        names.iter().filter(|name| !is_zero(name)).find_map(|&name| {
            // Any error comes again when the name is read for its board.
            let spec = Self::parse(name, None).ok()?;
            let board = match &spec {
                Self::Ready(player) => player.board()?,
                Self::Gomocup(..) => Board::gomoku(),
                Self::Perfect | Self::Program(_) => return None,
            };
            Some((name, spec, board))
        })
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
                crate::formats::policy::load(Path::new(rest), board, Numbers::Values)?,
            ))),
            "cmd" => Ok(Self::Program(rest.to_owned())),
            "gomocup" => {
                let (line, limits) = limits::split(rest);
                let limits = limits
                    .map_or(Ok(Budget::time(ENGINE_TIME)), |limits| limits::parse(name, limits))?;
                Ok(Self::Gomocup(line.to_owned(), limits))
            }
            kind @ ("mcts" | "mcts-sharp") => {
                let mcts = Arc::new(Mcts::with_playouts(kind == "mcts-sharp"));
                Ok(Self::Ready(Player::engine(name, mcts, limits::parse(name, rest)?, None)))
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
                crate::formats::policy::load(path, board, Numbers::Chances)?,
            )));
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return Ok(Self::Ready(Player::new(name, crate::formats::card::load(path, board)?)));
        }
        let (source, limits) = limits::split(name);
        let model = load_model(source, board)?;
        let Some(limits) = limits else { return Ok(Self::Ready(Player::new(name, model))) };
        let player =
            model.thinking(name.to_owned(), limits::parse(name, limits)?).ok_or_else(|| {
                usage!(
                    "only zero models can search; `{source}` is {}, so leave out @{limits}",
                    model.learner()
                )
            })?;
        Ok(Self::Ready(player))
    }

    pub fn start(self, name: &str, board: Board, timeout: Duration) -> Result<Player> {
        let name = label_of(name);
        let running = |program: Arc<dyn Engine>| {
            Player::engine(name, program, Budget::time(timeout), Some(board))
        };
        Ok(match self {
            Self::Ready(player) => player.renamed(name),
            Self::Perfect => Player::new(name, Solver::of(board)?),
            Self::Program(line) => running(Arc::new(Program::start(&line, board, Plain)?)),
            Self::Gomocup(line, limits) => {
                running(Arc::new(Program::start(&line, board, Gomocup::new(limits))?))
            }
        })
    }
}

/// The built-in model of this name, or the model at this path, ready to play on any `board` given.
pub fn load_model(source: &str, board: Option<Board>) -> Result<Model> {
    let model = built_in::model(source, board).map_or_else(|| load_other(source, board), Ok)?;
    let (Some(board), boards) = (board, model.boards()) else { return Ok(model) };
    model.on(board).ok_or_else(|| wrong_board(source, &boards, board))
}

fn load_other(source: &str, board: Option<Board>) -> Result<Model> {
    let (path, boards) = (Path::new(source), built_in::boards_of(source));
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
    let source = Some(limits::split(name).0)
        .filter(|source| !SUGGESTIONS.contains(&source.to_lowercase().as_str()));
    source.map(|source| model_file(Path::new(source))).filter(|path| path.is_file())
}

/// Reads each name for `board`, or else for the board that a model brings, or else for the
/// `usual` one. A wrong name is refused at once, and a file that cannot be read fails only its
/// own player.
pub fn specs(
    names: &[impl AsRef<str>],
    board: Option<Board>,
    usual: Board,
) -> Result<(Board, Vec<Result<Spec>>)> {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    if let Some(label) = names.iter().unique().map(|name| label_of(name)).duplicates().next() {
        return Err(usage!("two players are called `{label}`; give each its own label"));
    }
    let mut first = if board.is_none() { Spec::first_with_board(&names) } else { None };
    let board = board.or(first.as_ref().map(|&(.., board)| board)).unwrap_or(usual);
    // A large policy takes seconds to read, so it is not read again.
    let parse = |&name: &&str| match first.take_if(|(read, ..)| *read == name) {
        Some((_, spec, _)) => Ok(Ok(spec)),
        None => match Spec::parse(name, Some(board)) {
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
    let (board, specs) = specs(names, board, Board::default())?;
    Ok((board, start_all(names, specs, board, timeout)?))
}

pub fn start_all(
    names: &[impl AsRef<str>],
    specs: Vec<Result<Spec>>,
    board: Board,
    timeout: Duration,
) -> Result<Vec<Player>> {
    let specs: Vec<Spec> = specs.into_iter().collect::<Result<_>>()?;
    names.iter().zip(specs).map(|(name, spec)| spec.start(name.as_ref(), board, timeout)).collect()
}

/// The label and the player of `LABEL=PLAYER`. A name that is a path stays one, since sweeps make
/// folders such as `epsilon=0.1`.
fn split_label(name: &str) -> (Option<&str>, &str) {
    let is_path = || Path::new(limits::split(name).0).exists();
    match name.split_once('=') {
        Some((label, player))
            if !label.is_empty() && !label.contains([':', '/', '\\']) && !is_path() =>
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

/// The board that the command line would choose for the player of this name, if it brings one.
pub fn board_of(name: &str) -> Option<Board> {
    Spec::first_with_board(&[name]).map(|(.., board)| board)
}

/// The policy that the command line knows by this name: `forks`, `rules:win,block`, `perfect`,
/// `mlp`, or the path of a run folder, a model or a policy CSV.
///
/// Players that search or run a program are no policies, and are refused.
pub fn policy(name: &str, board: Board) -> Result<Arc<dyn Policy>> {
    let policy = match Spec::parse(name, Some(board))? {
        Spec::Program(_) | Spec::Gomocup(..) => None,
        spec => spec.start(name, board, Duration::ZERO)?.policy().cloned(),
    };
    policy.ok_or_else(|| usage!("`{name}` searches or runs a program, so it is no policy"))
}
