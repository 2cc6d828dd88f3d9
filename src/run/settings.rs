//! Everything that defines a run. Each field is a flag of `train` and a key of `config.toml`.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::ArgAction;
use clap::builder::BoolishValueParser;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::game::Board;
use crate::game::graph::Graph;
use crate::learn::{Flaw, Kind, Tuning};
use crate::roster::{SELF, is_self};

/// How many seconds a `cmd:` player gets for a reply, unless told otherwise.
pub const DEFAULT_TIMEOUT: f64 = 10.0;

/// The keys that have no effect on what is learned.
const OBSERVING_KEYS: [&str; 7] =
    ["log", "rivals", "eval_every", "eval_games", "timeout", "plots", "svg"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Args)]
pub struct Settings {
    /// The board, as WxH or WxHkK [default: 3x3]
    #[arg(long)]
    pub board: Board,

    /// What learns [default: mlp up to 9 cells, qtable up to 16, zero beyond]
    #[arg(long, ignore_case = true)]
    pub learner: Kind,

    /// A player to train against, or `self`; repeat it for a mix [default: corners, forks, random
    /// and self; beyond 9 cells, and for zero, self]
    #[arg(long = "opponent", value_name = "PLAYER")]
    pub opponents: Vec<String>,

    /// The number of games to learn from [default: enough for the learner and the board]
    #[arg(long, value_name = "N")]
    pub games: u64,

    /// The seed of every random choice [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    pub seed: u64,

    /// Learn from this game log alone, and play no games
    #[arg(long, value_name = "GAMES.csv")]
    pub from: Option<PathBuf>,

    /// The number of the top left cell in that log, if the log cannot tell
    #[arg(long, value_name = "0|1")]
    pub first_cell: Option<u32>,

    /// Which games go into games.csv [default: all]
    #[arg(long, value_name = "all|none|EVERY_NTH")]
    pub log: Logging,

    /// A player to be scored against, besides the opponents; repeat it for more
    #[arg(long = "rival", value_name = "PLAYER")]
    pub rivals: Vec<String>,

    /// Games between evaluations; 0 spaces them evenly on a log scale [default: 0]
    #[arg(long, value_name = "N")]
    pub eval_every: u64,

    /// Games in each seat behind a score that has to be sampled
    #[arg(long, value_name = "N")]
    pub eval_games: u64,

    /// Seconds that a `cmd:` player gets for each reply [default: 10]
    #[arg(long, value_name = "SECONDS")]
    pub timeout: f64,

    /// Draw the plots [default: true]
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_name = "BOOL", value_parser = BoolishValueParser::new())]
    pub plots: bool,

    /// Save the plots as SVG too
    #[arg(long, action = ArgAction::Set, num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_name = "BOOL", value_parser = BoolishValueParser::new())]
    pub svg: bool,

    #[command(flatten)]
    #[serde(flatten)]
    pub tuning: Tuning,
}

impl Default for Settings {
    fn default() -> Self {
        Self::defaults(Board::default(), None, None)
    }
}

impl Settings {
    /// The settings that suit a board, given the learner if it is chosen, and whether it is known
    /// to meet players other than itself.
    pub fn defaults(board: Board, learner: Option<Kind>, meets_others: Option<bool>) -> Self {
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let area = board.area();
        let meets_others = meets_others.unwrap_or(area <= 9 && learner != Some(Kind::Zero));
        let learner = learner.unwrap_or(match area {
            ..=9 => Kind::Mlp,
            _ if Graph::fits(board) => Kind::Qtable,
            _ if meets_others => Kind::Mlp,
            _ => Kind::Zero,
        });
        let (rivals, eval_games): (&[&str], _) = match area {
            _ if Graph::fits(board) => (&["corners", "forks", "random"], 500),
            ..=81 => (&["forks", "mcts:1000"], 40),
            _ => (&["forks", "mcts:200"], 10),
        };
        Self {
            board,
            learner,
            opponents: names(if meets_others {
                &["corners", "forks", "random", SELF]
            } else {
                &[SELF]
            }),
            games: match (learner, area) {
                (Kind::Qtable, ..=9) => 100_000,
                (Kind::Qtable, ..=12) => 200_000,
                (Kind::Qtable, _) => 3_000_000,
                (Kind::Mlp, _) => 40_000,
                (Kind::Zero, ..=9) => 5_000,
                (Kind::Zero, _) => 10_000,
            },
            seed: 1,
            from: None,
            first_cell: None,
            log: Logging::ALL,
            rivals: names(rivals),
            eval_every: 0,
            eval_games,
            timeout: DEFAULT_TIMEOUT,
            plots: true,
            svg: false,
            tuning: learner.defaults(board, meets_others),
        }
    }

    /// Refuses values that cannot work, alone or together.
    pub fn check(&self) -> Result<(), Flaw> {
        self.learner.check(self.board, &self.tuning)?;
        Flaw::unless_within("games", self.games, 0, 1_000_000_000_000)?;
        Flaw::unless_within("first_cell", self.first_cell.unwrap_or(0), 0, 1)?;
        Flaw::unless_within("eval_games", self.eval_games, 1, 1_000_000)?;
        check_timeout(self.timeout)?;
        let few_evaluations =
            self.games.checked_div(self.eval_every).is_none_or(|count| count <= 10_000);
        Flaw::unless(few_evaluations, "eval_every", "gives over 10000 evaluations; raise it")?;
        let is_zero = self.learner == Kind::Zero;
        if self.from.is_some() {
            Flaw::unless(
                !is_zero,
                "from",
                "needs qtable or mlp: zero learns from its own searches",
            )?;
            Flaw::unless(
                self.opponents.is_empty(),
                "opponents",
                "cannot go with `from`, which plays no games",
            )?;
            return Flaw::unless(
                self.log == Logging::NONE,
                "log",
                "cannot go with `from`, which plays no games",
            );
        }
        Flaw::unless(
            !self.opponents.is_empty(),
            "opponents",
            "needs at least one player, or `self`",
        )?;
        let meets_others = self.opponents.iter().any(|name| !is_self(name));
        Flaw::unless(
            !(is_zero && meets_others),
            "opponents",
            "must be `self` for zero; mlp can train against others",
        )
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_secs_f64(self.timeout)
    }

    /// The players that evaluations score the learner against.
    pub fn scored_against(&self) -> Vec<&str> {
        let names = self.opponents.iter().chain(&self.rivals).map(String::as_str);
        names.filter(|name| !is_self(name)).unique().collect()
    }

    pub fn to_table(&self) -> toml::Table {
        toml::Table::try_from(self).expect("checked settings always serialise")
    }

    /// The settings that decided what was learned, for a model's header.
    pub fn for_model(&self) -> serde_json::Value {
        let mut table = self.to_table();
        table.retain(|key, _| !OBSERVING_KEYS.contains(&key));
        serde_json::to_value(table).expect("checked settings always serialise")
    }
}

pub fn check_timeout(seconds: f64) -> Result<(), Flaw> {
    Flaw::unless_within("timeout", seconds, 0.001, 86_400.0)
}

/// Log every so many games; 0 logs none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "toml::Value", try_from = "toml::Value")]
pub struct Logging(u32);

impl Logging {
    pub const ALL: Self = Self(1);
    pub const NONE: Self = Self(0);

    /// Whether to log the game with this number, counted from 1.
    pub fn includes(self, number: u64) -> bool {
        self == Self::ALL || number.is_multiple_of(self.0.into())
    }
}

impl FromStr for Logging {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "all" => Ok(Self::ALL),
            "none" => Ok(Self::NONE),
            number => {
                let every = number.parse().ok().filter(|&every| every > 0);
                every
                    .map(Self)
                    .ok_or("write all, none, or a number N from 1 up to log every Nth game")
            }
        }
    }
}

impl From<Logging> for toml::Value {
    fn from(logging: Logging) -> Self {
        match logging {
            Logging::ALL => "all".into(),
            Logging::NONE => "none".into(),
            Logging(every) => every.into(),
        }
    }
}

impl TryFrom<toml::Value> for Logging {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}
