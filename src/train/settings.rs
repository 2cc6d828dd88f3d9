//! Everything that defines a run. Each setting is a key of `config.toml` and a flag of `train`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use itertools::Itertools;
use toml::{Table, Value};

use super::judging::JudgingSettings;
use super::logging::Logging;
use super::snapshots::Snapshots;
use crate::game::{Board, Size};
use crate::judge::metrics::{
    Evaluation, JudgingPlan, MetricsTable, WORK_OF_A_NETWORK, WORK_OF_A_TABLE,
};
use crate::learn::{ALGORITHMS, Algorithm, Task, default_algorithm, former_values};
use crate::settings::{Calls, Declaration, LogHints, SettingError, SettingType, Settings};
use crate::spec::{DEFAULT_TIMEOUT, Launch, SELF, SharedLabels};
use crate::spec::{base_name, is_program, is_self, label_of};

pub const TIMEOUTS: RangeInclusive<f64> = 0.001..=86_400.0;

const MOST_GAMES: u64 = 1_000_000_000_000;
const MOST_MINUTES: f64 = 1_000_000.0;
pub const MOST_EVALUATIONS: u64 = 10_000;

/// The keys that have no effect on what is learned.
const OBSERVING_KEYS: [&str; 9] = [
    "snapshots",
    "log",
    "rivals",
    "eval_every",
    "eval_games",
    "judging",
    "timeout",
    "plots",
    "svg",
];

#[derive(Clone)]
pub struct RunSettings {
    pub board: Board,
    pub learner: Algorithm,
    pub opponents: Vec<String>,
    pub games: u64,
    /// Ends the run sooner, if that many pass.
    pub minutes: Option<f64>,
    pub seed: u64,
    /// The name of the model to start from.
    pub init: Option<String>,
    pub from: Option<PathBuf>,
    pub hints: LogHints,
    pub log: Logging,
    pub judging: JudgingSettings,
    timeout: f64,
    calls: Calls,
    pub plots: bool,
    pub svg: bool,
    pub snapshots: Snapshots,
    /// All of the above and the learner's hyperparameters, as `config.toml` holds them.
    values: Table,
    /// The logs that the model to start from has learned from.
    pub earlier_records: Vec<String>,
    pub origin: Origin,
}

/// What set a run up. It is no key, and changes only the run's page.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The keys alone, so a command can repeat it.
    Keys,
    /// A program with players of its own, which no command can name.
    Program,
    /// A study, which has one page for all its runs.
    ExperimentReport,
}

impl RunSettings {
    /// The given values, and for the rest the defaults that suit them. Other keys are left out.
    pub fn new(given: &Table) -> Result<Self, SettingError> {
        let mut settings = Settings::new(given);
        let run = Self::declare_with_learner(&mut settings);
        run.check(&mut settings);
        Ok(Self { values: settings.finish()?, ..run })
    }

    /// The settings of the run and its learner, with the defaults that suit the given values.
    pub fn declarations_for(given: &Table) -> Vec<Declaration> {
        Settings::declared_for(given, |settings| drop(Self::declare_with_learner(settings)))
    }

    fn declare_with_learner(settings: &mut Settings<'_>) -> Self {
        let (run, task) = Self::declare(settings);
        drop((run.learner.declare)(task, settings));
        run
    }

    /// The settings of the run itself, whatever learns in it.
    pub fn declarations() -> Vec<Declaration> {
        Settings::declared_by(|settings| drop(Self::declare(settings)))
    }

    fn declare(settings: &mut Settings<'_>) -> (Self, Task) {
        let board = settings.value(
            "board",
            Board::default(),
            "The game: WxH or WxHkK with any rule such as -renju; ultimate; 4x4x4; or python:FILE [default: 3x3]",
        );
        let reads_log = settings.peek::<PathBuf>("from").is_some();
        let named = settings.peek::<Vec<String>>("opponents");
        let names_others = named.map(|names| !names.iter().all(|name| is_self(name)));
        let meets_others = if reads_log { Some(true) } else { names_others };
        let learner = settings.choice(
            "learner",
            default_algorithm(Task { board, meets_others: meets_others == Some(true) }),
            &ALGORITHMS.iter().map(|&kind| (kind.name, kind, kind.about)).collect_vec(),
            "What learns [default: one that suits the board]",
        );
        let has_rule_players = board.has_lines() && board.size() == Size::Tiny;
        let meets_others = meets_others.unwrap_or(has_rule_players && !learner.self_play_only);
        let opponents: &[&str] = match (reads_log, meets_others) {
            (true, _) => &[],
            (false, true) if !board.has_lines() => &["random", SELF],
            (false, true) => &["corners", "forks", "random", SELF],
            (false, false) => &[SELF],
        };
        let is_timed = settings.peek::<f64>("minutes").is_some();
        let names = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
        let run = Self {
            board,
            learner,
            opponents: settings.value(
                "opponents",
                names(opponents),
                "A player to train against, or `self`; repeat it for a mix [default: corners, \
                 forks, random and self; beyond 9 cells and in other games, self]",
            ),
            games: settings.within(
                "games",
                if is_timed { MOST_GAMES } else { (learner.default_games)(board) },
                0..=MOST_GAMES,
                "The number of games to learn from [default: enough for the learner and the board]",
            ),
            minutes: settings
                .optional("minutes", "Train for this long, and record the number of games reached"),
            seed: settings.value("seed", 1, "The seed of every random choice [default: 1]"),
            init: settings.optional(
                "init",
                "Start from this model, whose board and learning settings become the defaults",
            ),
            from: settings.optional(
                "from",
                "Learn from this game log or folder of records alone, and play no games",
            ),
            hints: LogHints::declare(settings),
            log: settings.value(
                "log",
                if reads_log { Logging::NONE } else { Logging::ALL },
                "Which games go into games.csv [default: all]",
            ),
            judging: JudgingSettings::declare(board, settings),
            timeout: settings.within(
                "timeout",
                DEFAULT_TIMEOUT,
                TIMEOUTS,
                "Seconds that a program gets for each reply [default: 10]",
            ),
            calls: Calls::declare(settings),
            plots: settings.value(
                "plots",
                true,
                "Draw the plots, and write the page [default: true]",
            ),
            svg: settings.value("svg", false, "Save the plots as SVG too"),
            snapshots: settings.value(
                "snapshots",
                if board.size() == Size::Tiny {
                    Snapshots::Tenfold
                } else {
                    Snapshots::At(Vec::new())
                },
                "Keep the model after these numbers of games; or `none`, or `tenfold` for 0, 10, \
     100 and so on [default: tenfold up to 9 cells]",
            ),
            values: Table::new(),
            earlier_records: Vec::new(),
            origin: Origin::Keys,
        };
        (run, Task { board, meets_others })
    }

    /// Refuses values that cannot work together.
    fn check(&self, settings: &mut Settings<'_>) {
        if self.minutes.is_some_and(|minutes| !(minutes > 0.0 && minutes <= MOST_MINUTES)) {
            settings.refuse("minutes", format!("must be above 0 and at most {MOST_MINUTES}"));
        }
        if self.minutes.is_none()
            && self.games.checked_div(self.judging.eval_every) > Some(MOST_EVALUATIONS)
        {
            let problem = format!("gives over {MOST_EVALUATIONS} evaluations; raise it");
            settings.refuse("eval_every", problem);
        }
        if self.learner.self_play_only {
            let why = format!("{}, which plays only itself", self.learner.name);
            let is_alone = self.opponents.iter().all(|name| is_self(name));
            settings.require(is_alone, "opponents", format!("must be `self` for {why}"));
        }
        if self.from.is_some() {
            let problem = "cannot go with `from`, which plays no games";
            settings.require(self.opponents.is_empty(), "opponents", problem);
            settings.require(self.log == Logging::NONE, "log", problem);
        } else if self.opponents.is_empty() {
            settings.refuse("opponents", "needs at least one player, or `self`");
        }
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        let mut run = Self { seed, ..self.clone() };
        run.values.insert("seed".to_owned(), seed.write());
        run
    }

    /// The settings that repeat a run which ended after so many games.
    pub fn ended_at(&self, games: u64) -> Self {
        let mut run = Self { games, minutes: None, ..self.clone() };
        run.values.insert("games".to_owned(), games.write());
        run.values.retain(|key, _| key != "minutes");
        run
    }

    pub fn has_page(&self) -> bool {
        self.plots && self.origin != Origin::ExperimentReport
    }

    pub fn launch(&self) -> Launch {
        Launch { timeout: Duration::from_secs_f64(self.timeout), calls: self.calls.clone() }
    }

    /// The players that evaluations score the learner against.
    pub fn scored_against(&self) -> Vec<&str> {
        let names = self.opponents.iter().chain(&self.judging.rivals).map(String::as_str);
        names.filter(|name| !is_self(name)).unique().collect()
    }

    /// Each entry of `opponents`, by its label and with one spelling for `self`.
    pub fn opponent_names(&self) -> impl Iterator<Item = &str> {
        self.opponents.iter().map(|name| if is_self(name) { SELF } else { label_of(name) })
    }

    /// The evaluations that a table of this run's metrics holds.
    pub fn evaluations(&self, table: &MetricsTable) -> Vec<Evaluation> {
        let rivals = self.scored_against().into_iter().map(label_of).collect_vec();
        let mut metrics = table.evaluations(&self.opponent_names().unique().collect_vec(), &rivals);

        // On a large board, earlier releases scored a learner only with its search, and did not say so.
        let Some(simulations) = self.simulations().filter(|_| !self.board.is_small()) else {
            return metrics;
        };
        for older in metrics.iter_mut().filter(|evaluation| evaluation.searching.is_none()) {
            let scores = std::mem::take(&mut older.scores);
            older.searching =
                Some(Box::new(Evaluation { scores, ..Evaluation::of_a_search(simulations) }));
        }
        metrics
    }

    /// Those of each move, if the learner searches.
    pub fn simulations(&self) -> Option<u32> {
        u32::read(self.values.get("simulations")?).ok()
    }

    pub fn has_a_network(&self) -> bool {
        self.values.contains_key("hidden")
    }

    pub fn judging_plan(&self) -> JudgingPlan {
        let without_search = if self.has_a_network() { WORK_OF_A_NETWORK } else { WORK_OF_A_TABLE };
        JudgingPlan {
            thoroughness: self.judging.thoroughness,
            is_unlimited: self.judging.eval_games.is_some(),
            work_of_a_game: self.simulations().map_or(without_search, f64::from),
        }
    }

    pub fn values(&self) -> &Table {
        &self.values
    }

    /// The code that the run would start, with the key of the setting that asks for each piece.
    pub fn programs(&self) -> Vec<(&'static str, String)> {
        let named = [("opponents", &self.opponents), ("rivals", &self.judging.rivals)];
        let names =
            named.iter().flat_map(|&(key, names)| names.iter().map(move |name| (key, name)));
        let programs = names.filter(|(_, name)| is_program(name));
        let mut programs = programs.map(|(key, name)| (key, name.clone())).collect_vec();
        if !programs.is_empty() {
            programs.extend(self.calls.usual.line.clone().map(|line| ("call", line)));
            let file = self.calls.exceptions.iter();
            programs.extend(file.map(|path| ("calls", format!("the lines in {}", path.display()))));
        }
        programs
    }

    /// For the names that its results give its opponents and rivals.
    pub fn shared_labels(&self) -> SharedLabels {
        SharedLabels::of(self.scored_against().into_iter().map(label_of))
    }

    /// The settings as others may see them: with labels for players, and base names for files.
    pub fn shared_values(&self) -> Table {
        let labels = self.shared_labels();
        let shared = |key: &str, value: &Value| match (key, value) {
            ("opponents" | "rivals", Value::Array(names)) => {
                let names = names.iter().filter_map(Value::as_str);
                names.map(|name| labels.get(label_of(name))).collect_vec().into()
            }
            ("board", _) => self.board.to_string().into(),
            ("init" | "from", Value::String(path)) => base_name(path).into(),
            _ => value.clone(),
        };
        let kept = self.values.iter().filter(|(key, _)| !Calls::KEYS.contains(&key.as_str()));
        kept.map(|(key, value)| (key.clone(), shared(key, value))).collect()
    }

    /// The settings that decided what was learned, for a model's header. Former values are left out, so
    /// that older versions can open any model that they could have trained.
    pub fn for_model(&self) -> Table {
        let mut values = self.shared_values();
        let former = former_values(&values);
        values
            .retain(|key, value| !OBSERVING_KEYS.contains(&key) && former.get(key) != Some(value));
        values
    }
}
