//! The settings of a run and of every learner, as flags.

use std::collections::BTreeMap;

use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use itertools::Itertools;
use toml::Value;

use crate::learn::LEARNERS;
use crate::run::command::long_name;
use crate::settings::{Declaration, Entry, Syntax};
use crate::train::{RunSettings, setup};

const LEARNING: &str = "Learning (each learner's defaults on 3x3 are in brackets)";

/// The settings that were given as flags.
pub struct Flags(pub Vec<Entry>);

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        let of_run = RunSettings::declarations()
            .into_iter()
            .map(|declaration| flag(&declaration).help(declaration.help));
        let all = LEARNERS.iter().flat_map(|kind| {
            kind.declarations().into_iter().map(|declaration| (kind.name, declaration))
        });
        let all = all.collect_vec();
        let of_learners =
            all.iter().unique_by(|(_, declaration)| declaration.key).map(|(_, first)| {
                let takers = all
                    .iter()
                    .filter(|(_, declaration)| declaration.key == first.key)
                    .collect_vec();
                flag(first).help(help(&takers)).help_heading(LEARNING)
            });
        command.args(of_run).args(of_learners)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Flags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let entry = |&key: &&str| {
            let mut words =
                matches.get_many::<String>(key)?.map(|word| word.as_str().into()).collect_vec();
            let value = if words.len() == 1 { words.remove(0) } else { Value::Array(words) };
            Some(Entry { key: key.to_owned(), value, origin: format!("--{}", long_name(key)) })
        };
        Ok(Self(setup::keys().iter().filter_map(entry).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn flag(declaration: &Declaration) -> Arg {
    let flag = Arg::new(declaration.key).long(long_name(declaration.key));
    let choices =
        declaration.choices.iter().map(|&(name, help)| PossibleValue::new(name).help(help));
    match declaration.syntax {
        _ if choices.len() > 0 => {
            flag.value_name("NAME").value_parser(choices.collect_vec()).ignore_case(true)
        }
        Syntax::One(name) => flag.value_name(name).allow_negative_numbers(true),
        Syntax::Switch => flag.value_name("BOOL").num_args(0..=1).default_missing_value("true"),
        Syntax::Numbers => flag.value_name("N,N").action(ArgAction::Append).value_delimiter(','),
        Syntax::Names => flag.value_name("PLAYER").action(ArgAction::Append),
    }
}

/// A line for each meaning that a key has, with the learners that give it that meaning.
fn help(takers: &[&(&str, Declaration)]) -> String {
    let default = |declaration: &Declaration| {
        declaration
            .default
            .iter()
            .map(|value| value.to_string().replace(['"', '[', ']', ' '], ""))
            .join("")
    };
    let line = |meaning: &str| {
        let alike = || takers.iter().filter(|(_, declaration)| declaration.help == meaning);
        let with_default = |value: String| {
            let mut names = alike()
                .filter(|(_, declaration)| default(declaration) == value)
                .map(|(name, _)| name);
            if value.is_empty() {
                names.join(", ")
            } else {
                format!("{}: {value}", names.join(", "))
            }
        };
        let mut defaults =
            alike().map(|(_, declaration)| default(declaration)).unique().map(with_default);
        format!("{meaning} [{}]", defaults.join("; "))
    };
    takers.iter().map(|(_, declaration)| declaration.help).unique().map(line).join("\n")
}

/// The flag of each setting that this command has one for.
pub fn by_setting(command: &Command) -> BTreeMap<String, String> {
    let named = |flag: &Arg| Some((flag.get_id().to_string(), format!("--{}", flag.get_long()?)));
    command.get_arguments().filter_map(named).collect()
}
