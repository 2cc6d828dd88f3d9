//! The crate's one error type, and help for mistyped names.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Anything that can go wrong. The message names the cause and, where there is one, the fix.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is wrong: an unknown name, an impossible value, an illegal move.
    #[error("{0}")]
    Usage(String),
    /// The system refused to read or write something.
    #[error("cannot {action} {}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// What was tried, such as "read".
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A file does not hold what it should.
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// A sound request could not be carried out: a player misbehaved, or training diverged.
    #[error("{0}")]
    Failed(String),
    /// The work was called off before it had a result.
    #[error("stopped")]
    Stopped,
}

impl Error {
    pub(crate) fn file(path: &Path, problem: impl Display) -> Self {
        Self::File { path: path.to_owned(), problem: problem.to_string() }
    }

    /// For `map_err`: says what was being done to which path.
    pub(crate) fn io<'a>(action: &'static str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }
}

/// Builds an [`Error::Usage`] as `format!` builds a string.
macro_rules! usage {
    ($($text:tt)*) => { $crate::error::Error::Usage(format!($($text)*)) };
}
pub(crate) use usage;

/// Says that `typed` is no known `kind` of thing, with the nearest name or else all of them.
pub(crate) fn unknown(kind: &str, typed: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let lowercase = typed.to_lowercase();
    // The usual measure is blind to one slip in a very short word.
    let is_one_slip = |name| strsim::osa_distance(&lowercase, name) <= 1;
    let likeness = |name| strsim::jaro_winkler(&lowercase, name) + f64::from(is_one_slip(name));
    let nearest = known
        .iter()
        .map(|name| (likeness(name), name))
        .filter(|&(likeness, _)| likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let typed = excerpt(typed);
    match nearest {
        Some((_, name)) => format!("unknown {kind} `{typed}`; did you mean `{name}`?"),
        None => format!("unknown {kind} `{typed}`; choose from {}", known.join(", ")),
    }
}

/// Outside text made fit for a message: short, and unable to steer the terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 80;
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let start: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() { start + "…" } else { start }
}
