//! Making a [`Board`] of a game's rules, and finding it again by its name.

use std::sync::{Mutex, OnceLock};

use super::BUILT_IN;
use super::conformance::Checker;
use super::fingerprint::fingerprint;
use crate::error::{Result, usage};
use crate::game::geometry::Geometry;
use crate::game::{Board, Graph, Rules};
use crate::parallel::lock;
use crate::wording::{Setting, excerpt};

/// What stands before the path of a game in Python.
pub const PYTHON: &str = "python:";

/// The random games in which every new game is checked.
const GAMES_CHECKED: u64 = 20;

/// Every game that this process has met, the latest last.
static KNOWN: Mutex<Vec<Board>> = Mutex::new(Vec::new());

pub struct OtherGame {
    pub rules: Box<dyn Rules>,
    /// What a config calls it. Unlike its name, this has the whole path of a file.
    pub source: String,
    fingerprint: OnceLock<String>,
}

impl Board {
    /// The board of your own game. From now on its name reads as this board.
    ///
    /// It fails if a few random games show a flaw in the rules. A game that [is small](Rules::is_small)
    /// is listed, and checked in every state.
    pub fn from_rules(rules: impl Rules) -> Result<Self> {
        let name = rules.name().to_owned();
        if name.parse::<Self>().is_ok_and(Self::is_built_in) || name.trim().is_empty() {
            return Err(usage!(
                "a game cannot be called `{}`; choose another name",
                excerpt(&name)
            ));
        }
        Self::register(Box::new(rules), name)
    }

    pub(super) fn register(rules: Box<dyn Rules>, source: String) -> Result<Self> {
        let board = Self::checked(rules, source)?;
        lock(&KNOWN).push(board);
        Ok(board)
    }

    pub(super) fn checked(rules: Box<dyn Rules>, source: String) -> Result<Self> {
        let checker = Checker::new(rules.as_ref())?;
        if !rules.is_small() {
            checker.check_quickly(GAMES_CHECKED)?;
        }
        let symmetries = checker.symmetries;
        let game = OtherGame { rules, source, fingerprint: OnceLock::new() };
        let board = Self::leak(Geometry::of_other(game, symmetries));
        if board.is_small() {
            Graph::of(board)?;
        }
        Ok(board)
    }

    /// The game of this name, if it is one other than k in a row.
    pub(in crate::game) fn of_other(name: &str) -> Option<Result<Self>> {
        static BOARDS: [OnceLock<Board>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let spelled = name.to_lowercase().replace('×', "x");
        if let Some(index) = BUILT_IN.iter().position(|&(known, _)| known == spelled) {
            let (name, rules) = BUILT_IN[index];
            let build = || Self::register(rules(), name.to_owned()).expect("the tests check it");
            return Some(Ok(*BOARDS[index].get_or_init(build)));
        }
        let known = lock(&KNOWN).clone();
        let typed = name.get(PYTHON.len()..).filter(|_| spelled.starts_with(PYTHON));
        let source = typed.map_or(name.to_owned(), |path| format!("{PYTHON}{path}"));
        let by_source = known.iter().rfind(|board| board.source() == source);
        let by_name = known.iter().rfind(|board| board.to_string().eq_ignore_ascii_case(name));
        match by_source.or(by_name) {
            Some(&board) => Some(Ok(board)),
            None if spelled.starts_with(PYTHON) => Some(Err(usage!(
                "`{}` is a game in Python, and a file does not get to start it; give its path in {}",
                excerpt(name),
                Setting("board")
            ))),
            None => None,
        }
    }

    pub(crate) fn is_built_in(self) -> bool {
        self.has_lines() || BUILT_IN.iter().any(|&(name, _)| name == self.source())
    }

    /// What a config calls it: its name, with the whole path of any file.
    pub fn source(self) -> String {
        self.other().map_or_else(|| self.to_string(), |game| game.source.clone())
    }

    /// For a game other than k in a row, a checksum of its rules and its features.
    pub(crate) fn fingerprint(self) -> Option<&'static str> {
        Some(self.other()?.fingerprint.get_or_init(|| fingerprint(self)))
    }

    /// The known game with the rules that a file has recorded, whatever it is called now.
    pub(crate) fn with_fingerprint(name: &str, recorded: &str) -> Result<Self, String> {
        let named = name.parse::<Self>();
        let known = lock(&KNOWN).clone();
        let name = excerpt(name);
        if let Some(&board) = known.iter().rfind(|board| board.fingerprint() == Some(recorded)) {
            return Ok(board);
        }
        let setting = Setting("board");
        let given = known.iter().rfind(|board| board.source().starts_with(PYTHON));
        let problem = if named.is_ok() {
            format!(
                "the rules of {name}, or what a network sees of it, have changed since this model \
                 was trained; put them back, or train again"
            )
        } else if !name.starts_with(PYTHON) {
            format!("it is a model of {name}; open it in the program that has that game")
        } else if let Some(given) = given {
            format!(
                "it is a model of {name}, and {given} has other rules; give the model's own game in \
                 {setting}, or train again"
            )
        } else {
            format!(
                "it is a model of {name}, and reading a model starts no program; give that game's \
                 path in {setting}"
            )
        };
        Err(problem)
    }
}
