//! Naming a setting in a message as the user would give it: as a flag, or as a key.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use super::escape::shell_word;

/// A setting that a message is about, by its key. It prints as the user would give it.
pub struct Setting(pub &'static str);

/// The flag of each key, once a command line has said which it has.
pub static FLAGS: OnceLock<BTreeMap<String, String>> = OnceLock::new();

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match FLAGS.get().and_then(|flags| flags.get(self.0)) {
            Some(flag) => f.write_str(flag),
            None => write!(f, "the `{}` setting", self.0),
        }
    }
}

/// Settings and their values as the user would give them: as flags to paste, or else as keys.
pub fn given_as<'a>(settings: impl Iterator<Item = (&'static str, &'a str)>) -> String {
    let one = |(key, value): (&str, &str)| {
        let as_flag = || {
            let flag = FLAGS.get()?.get(key)?;
            let gap = if value.starts_with('-') { '=' } else { ' ' };
            Some(format!("{flag}{gap}{}", shell_word(value)?))
        };
        as_flag().unwrap_or_else(|| format!("{key}={value:?}"))
    };
    settings.map(one).collect::<Vec<_>>().join(" ")
}
