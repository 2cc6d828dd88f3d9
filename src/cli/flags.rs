//! The settings of a run and of every learner, as flags.

use std::collections::BTreeMap;

use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use indexmap::IndexMap;
use itertools::Itertools;
use toml::Value;

use crate::learn::ALGORITHMS;
use crate::settings::{Declaration, Entry, Syntax};
use crate::train::command::long_name;
use crate::train::{RunSettings, setup};

const LEARNING: &str = "Learning (each learner's defaults on 3x3 are in brackets)";

/// The settings that were given as flags.
pub struct Flags(pub Vec<Entry>);

impl Args for Flags {
    fn augment_args(command: Command) -> Command {
        let of_run = RunSettings::declarations().into_iter().map(|own| flag(&own).help(own.help));
        let mut takers: IndexMap<&str, Vec<_>> = IndexMap::new();
        for kind in ALGORITHMS {
            for own in kind.declarations() {
                takers.entry(own.key).or_default().push((kind.name, own));
            }
        }
        let of_learners =
            takers.values().map(|all| flag(&all[0].1).help(help(all)).help_heading(LEARNING));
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
fn help(takers: &[(&str, Declaration)]) -> String {
    let mut meanings: IndexMap<&str, IndexMap<String, Vec<&str>>> = IndexMap::new();
    for (learner, Declaration { help, default, .. }) in takers {
        let default = default
            .iter()
            .map(|value| format!(": {}", value.to_string().replace(['"', '[', ']', ' '], "")));
        meanings.entry(help).or_default().entry(default.collect()).or_default().push(learner);
    }
    let line = |(meaning, defaults): (&str, IndexMap<String, Vec<&str>>)| {
        let mut defaults = defaults.iter().map(|(value, learners)| learners.join(", ") + value);
        format!("{meaning} [{}]", defaults.join("; "))
    };
    meanings.into_iter().map(line).join("\n")
}

/// The flag of each setting that this command has one for.
pub fn by_setting(command: &Command) -> BTreeMap<String, String> {
    let named = |flag: &Arg| Some((flag.get_id().to_string(), format!("--{}", flag.get_long()?)));
    command.get_arguments().filter_map(named).collect()
}
