//! The one syntax that names a player wherever a command takes one.

mod boards;
mod describe;
mod labels;
mod level;
mod limits;
mod lineup;
#[cfg_attr(not(feature = "system"), path = "no_system.rs")]
mod system;

pub use boards::{board, is_a_python_game};
pub use describe::describe;
pub use labels::{SharedLabels, base_name};
pub use level::Level;
pub use lineup::{board_of, player, player_called, players, policy, refuse_shared_labels, specs};
pub use system::exists;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result, usage};
use crate::game::Board;
use crate::model::{Model, built_in};
use crate::player::Minimax;
use crate::player::Policy;
use crate::player::{HandedIn, Player, RulePolicy};
use crate::search::{Budget, Mcts};
use crate::settings::Calls;
use crate::solve::Solver;
use crate::wording::{Setting, unknown};

/// The names of built-in players, and the forms of the others.
fn known_names() -> Vec<&'static str> {
    let forms = [
        "mcts:N",
        "minimax:DEPTH",
        "rules:A,B",
        "python:PATH",
        "cmd:PROGRAM",
        "gomocup:PROGRAM",
        SELF,
    ];
    let levels = Level::ALL.map(Level::name);
    scripted_players(Board::default()).chain(levels).chain(built_in::names()).chain(forms).collect()
}

/// How many seconds a `cmd:` player gets for a reply, unless told otherwise.
pub const DEFAULT_TIMEOUT: f64 = 10.0;

/// The name by which a learner is its own opponent.
pub const SELF: &str = "self";

/// How long a `gomocup:` player thinks, unless its name says otherwise.
const ENGINE_TIME: &str = "1s";

const PYTHON_PLAYER: &str = "a `python:` player, unlike a `cmd:` one,";

pub fn is_self(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(SELF)
}

/// Whether a player of this name runs someone's code.
pub fn is_program(name: &str) -> bool {
    let kind = split_label(name).1.trim().split_once(':').map(|(kind, _)| kind.to_lowercase());
    matches!(kind.as_deref(), Some("cmd" | "gomocup" | "python"))
}

/// A name that has been understood. Files have been read, but no program has been started.
pub enum PlayerSpec {
    Ready(Player),
    Perfect,
    /// A command line, and the limits of a Gomocup engine.
    Program(String, Option<Budget>),
    Submission(HandedIn),
}

/// How to run the players that are programs.
#[derive(Clone)]
pub struct Launch {
    /// For each reply.
    pub timeout: Duration,
    pub calls: Calls,
}

impl Default for Launch {
    fn default() -> Self {
        Self { timeout: Duration::from_secs_f64(DEFAULT_TIMEOUT), calls: Calls::default() }
    }
}

impl PlayerSpec {
    /// Reads a name. If a board is given, the player must be able to play on it.
    pub fn parse(name: &str, board: Option<Board>) -> Result<Self> {
        let (label, name) = split_label(name);
        if label.is_some_and(|label| is_self(label) || is_self(name)) {
            let why = "it takes no label, and is none";
            return Err(usage!("`self` stands for the learner in training; {why}"));
        }
        let spec = Self::read(name.trim(), board)?;
        let Some(board) = board else { return Ok(spec) };
        match &spec {
            Self::Ready(player) if let Some(own) = player.board().filter(|&own| own != board) => {
                Err(wrong_board(name, &own.to_string(), board))
            }
            Self::Ready(player) => {
                player.check_board(board).map(|()| spec).map_err(|why| usage!("`{name}`: {why}"))
            }
            Self::Perfect if !board.is_small() => Err(usage!(
                "`perfect` needs a board that can be solved, and {board} is too large; try mcts:10000"
            )),
            Self::Submission(_) => board.for_lines(PYTHON_PLAYER).map(|_| spec),
            Self::Program(_, Some(_)) if board.k() != Board::gomoku().k() || !board.is_gomoku() => {
                let setting = Setting("board");
                Err(usage!(
                    "Gomocup engines play five in a row, freestyle, exact or renju, not {board}; make {setting} 15x15"
                ))
            }
            _ => Ok(spec),
        }
    }

    /// A player that brings a board, and that board.
    fn with_its_board(name: &str) -> Option<(Self, Board)> {
        // `zero` stands for a model for each of several boards.
        if limits::split(split_label(name).1).0.eq_ignore_ascii_case("zero") {
            return None;
        }
        // Any error comes again when the name is read for its board.
        let spec = Self::parse(name, None).ok()?;
        let board = match &spec {
            Self::Ready(player) => player.board()?,
            Self::Program(_, Some(_)) => Board::gomoku(),
            _ => return None,
        };
        Some((spec, board))
    }

    fn read(name: &str, board: Option<Board>) -> Result<Self> {
        let rules = RulePolicy::named().find(|(known, _)| name.eq_ignore_ascii_case(known));
        let (prefix, rest) = name.split_once(':').unwrap_or((name, ""));
        let player = match prefix.to_lowercase().as_str() {
            _ if let Some((_, rules)) = rules => Player::new(name, rules),
            "perfect" if rest.is_empty() => return Ok(Self::Perfect),
            _ if prefix == name && system::exists(Path::new(name)) => stored(name, board)?,
            _ if let Some(level) = Level::named(name) => level.player(board.unwrap_or_default())?,
            "greedy" => {
                let (path, stated) = split_reading(rest);
                Player::new(name, system::load_policy(Path::new(path), stated, board, true)?)
            }
            "cmd" => return Ok(Self::Program(rest.to_owned(), None)),
            "python" => {
                let (path, function) = split_function(rest);
                if Path::new(path).is_dir() {
                    return Err(usage!(
                        "`{path}` is a folder, which only audit and compare take; name one file in it"
                    ));
                }
                let function = function.map(str::to_owned);
                let file = HandedIn { path: path.into(), function, own_part: None };
                return Ok(Self::Submission(file));
            }
            "minimax" => {
                let board = board.unwrap_or_default().for_lines("`minimax`")?;
                let depth = rest
                    .trim()
                    .parse()
                    .map_err(|_| usage!("`minimax:` needs a depth, as in minimax:2"))?;
                Player::new(name, Minimax::new(depth, board)?)
            }
            "gomocup" => {
                let (line, limits) = limits::split(rest);
                let limits = limits::parse(name, limits.unwrap_or(ENGINE_TIME))?;
                return Ok(Self::Program(line.to_owned(), Some(limits)));
            }
            kind @ ("mcts" | "mcts-sharp") => {
                let mcts = Arc::new(Mcts::with_playouts(kind == "mcts-sharp"));
                Player::engine(name, mcts, limits::parse(name, rest)?, None)
            }
            "rules" if rest.trim().is_empty() => {
                return Err(usage!("`rules:` needs a list, as in rules:win,block"));
            }
            "rules" => Player::new(name, RulePolicy::parse(rest)?),
            _ => stored(name, board)?,
        };
        Ok(Self::Ready(player))
    }

    pub fn start(self, name: &str, board: Board, launch: &Launch) -> Result<Player> {
        let name = label_of(name);
        let timeout = launch.timeout;
        Ok(match self {
            Self::Ready(player) => player.renamed(name),
            Self::Perfect => Player::new(name, Solver::of(board)?),
            Self::Submission(file) => {
                let script = system::start_submission(
                    name,
                    file,
                    board.for_lines(PYTHON_PLAYER)?,
                    &launch.calls,
                    timeout,
                )?;
                Player::from_script(name, script, board)?
            }
            Self::Program(line, limits) => {
                let program = system::start_program(&line, board, limits)?;
                Player::engine(name, program, Budget::time(timeout), Some(board))
            }
        })
    }
}

/// The path and any function of `PATH:FUNCTION`. The colon of a Windows drive starts no name.
pub fn split_function(text: &str) -> (&str, Option<&str>) {
    let is_name = |word: &str| {
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    match text.rsplit_once(':') {
        Some((path, function)) if is_name(function) && !system::exists(Path::new(text)) => {
            (path, Some(function))
        }
        _ => (text, None),
    }
}

/// The path of a table, and what is stated after it, as in `q.json:opens=o,first=0`.
fn split_reading(text: &str) -> (&str, &str) {
    let is_stated = |words: &str| words.contains('=') && !words.contains(['/', '\\']);
    let parts = text.rsplit_once(':').filter(|(_, words)| is_stated(words));
    parts.filter(|_| !system::exists(Path::new(text))).unwrap_or((text, ""))
}

/// A table, a card or a model.
fn stored(name: &str, board: Option<Board>) -> Result<Player> {
    let (path, stated) = split_reading(name);
    if has_ending(path, &["csv", "tsv", "txt", "json", "jsonl", "pkl", "pickle", "p"]) {
        return Ok(Player::new(name, system::load_policy(Path::new(path), stated, board, false)?));
    } else if has_ending(name, &["toml"]) {
        return Ok(Player::new(name, system::load_card(Path::new(name), board)?));
    }
    let (source, limits) = limits::split(name);
    if let Some(limits) = limits.filter(|_| is_scripted(source)) {
        return Err(usage!("only zero models can search, so leave out @{limits}"));
    }
    let model = load_model(source, board)?;
    let Some(limits) = limits else { return Ok(Player::new(name, model)) };
    model.thinking(name.to_owned(), limits::parse(name, limits)?).ok_or_else(|| {
        let learner = model.learner();
        usage!("only zero models can search; `{source}` is {learner}, so leave out @{limits}")
    })
}

fn has_ending(path: &str, endings: &[&str]) -> bool {
    let own = Path::new(path).extension().unwrap_or_default();
    endings.iter().any(|ending| own.eq_ignore_ascii_case(ending))
}

/// The built-in model of this name, or the model at this path, ready to play on any `board` given.
pub fn load_model(source: &str, board: Option<Board>) -> Result<Model> {
    let model = built_in::model(source, board).map_or_else(|| load_other(source, board), Ok)?;
    let Some(board) = board else { return Ok(model) };
    let boards = model.boards();
    model.on(board).ok_or_else(|| wrong_board(source, &boards, board))
}

fn load_other(source: &str, board: Option<Board>) -> Result<Model> {
    let boards = built_in::boards_of(source);
    match board {
        Some(board) if !boards.is_empty() => Err(wrong_board(source, &boards.join(", "), board)),
        _ if is_scripted(source) => Err(usage!(
            "`{source}` has learned nothing, so it is no model; give a run folder or a model such as mlp"
        )),
        _ if is_self(source) => Err(usage!("`self` is only an opponent in training")),
        _ if has_ending(source, &["py", "ipynb"]) => Err(usage!(
            "to play a Python file, write python:{source}, or \"cmd:python3 {source}\" if it reads positions"
        )),
        _ if has_ending(source, &["sh", "js", "rb", "exe"]) => Err(usage!(
            "to play a program, write its command after `cmd:`, as in \"cmd:python3 bot.py\""
        )),
        _ if !system::exists(Path::new(source)) && !source.contains(['/', '\\', '.']) => {
            Err(Error::Usage(unknown("player", source, &known_names())))
        }
        _ => system::load_model(Path::new(source)),
    }
}

fn is_scripted(name: &str) -> bool {
    let is_known = |known: &str| name.eq_ignore_ascii_case(known);
    (scripted_players(Board::default()).any(is_known) || Level::named(name).is_some())
        && !system::exists(Path::new(name))
}

fn wrong_board(name: &str, own: &str, board: Board) -> Error {
    usage!("`{name}` is for {own}, not {board}; train a model on that board")
}

/// The path that a player's name would point to, unless it is the name of a built-in player.
pub fn path_of(name: &str) -> Option<&Path> {
    let name = split_label(name).1;
    let source = limits::split(split_reading(name.strip_prefix("greedy:").unwrap_or(name)).0).0;
    (!known_names().contains(&source.to_lowercase().as_str())).then(|| Path::new(source))
}

/// The names of those of the rule players and `perfect` that can play on a board.
pub fn scripted_players(board: Board) -> impl Iterator<Item = &'static str> {
    let fitting = RulePolicy::named().filter(move |(_, rules)| rules.check_board(board).is_ok());
    fitting.map(|(name, _)| name).chain(board.is_small().then_some("perfect"))
}

/// The label and the player of `LABEL=PLAYER`. A name that is a path stays one, since sweeps make
/// folders such as `epsilon=0.1`.
pub fn split_label(name: &str) -> (Option<&str>, &str) {
    let is_path = || system::exists(Path::new(limits::split(name).0));
    match name.split_once('=') {
        Some((label, player))
            if !label.is_empty() && !label.contains([':', '/', '\\']) && !is_path() =>
        {
            (Some(label), player)
        }
        _ => (None, name),
    }
}

/// The model of a name such as `zero@100`, if the name asks for a search.
pub fn without_search(name: &str) -> Option<&str> {
    let (model, limits) = limits::split(name);
    limits.map(|_| model)
}

/// What results call the player of this name.
pub fn label_of(name: &str) -> &str {
    split_label(name).0.unwrap_or(name)
}
