//! When a run keeps its model.

use itertools::Itertools;

use crate::error::Result;
use crate::settings::{SettingType, Syntax};

const MOST_SNAPSHOTS: usize = 1000;

/// The numbers of games after which to keep the model.
#[derive(Clone)]
pub enum Snapshots {
    /// 0, 10, 100, 1,000 and so on.
    Tenfold,
    /// In rising order.
    At(Vec<u64>),
}

impl Snapshots {
    pub fn all(&self) -> Vec<u64> {
        match self {
            Self::Tenfold => {
                std::iter::once(0).chain((1..=12).map(|power| 10u64.pow(power))).collect()
            }
            Self::At(games) => games.clone(),
        }
    }

    /// The first that is due at or after this number of games.
    pub fn next_due(&self, games: u64) -> u64 {
        self.all().into_iter().find(|&due| due >= games).unwrap_or(u64::MAX)
    }

    /// The first that was asked for by number, and that a run of this length does not reach.
    pub fn first_after(&self, games: u64) -> Option<u64> {
        let Self::At(listed) = self else { return None };
        listed.iter().copied().find(|&due| due > games)
    }
}

impl SettingType for Snapshots {
    const SYNTAX: Syntax = Syntax::Numbers;

    fn read(value: &toml::Value) -> Result<Self, String> {
        match value.as_str().map(str::to_lowercase).as_deref() {
            Some("tenfold") => return Ok(Self::Tenfold),
            Some("none") => return Ok(Self::At(Vec::new())),
            _ => {}
        }
        let games = Vec::<u64>::read(value).ok().filter(|games| games.len() <= MOST_SNAPSHOTS);
        let wrong = format!("write none, tenfold, or up to {MOST_SNAPSHOTS} numbers of games");
        Ok(Self::At(games.ok_or(wrong)?.into_iter().sorted().dedup().collect()))
    }

    fn write(&self) -> toml::Value {
        match self {
            Self::Tenfold => "tenfold".into(),
            Self::At(games) if games.is_empty() => "none".into(),
            Self::At(games) => games.write(),
        }
    }
}
