//! Which of a run's games go into its log.

use toml::Value;

use crate::settings::{SettingType, Syntax};

/// Log every so many games; 0 logs none.
#[derive(Clone, Copy, PartialEq)]
pub struct Logging(u32);

impl Logging {
    pub const ALL: Self = Self(1);
    pub const NONE: Self = Self(0);

    /// Whether to log the game with this number, counted from 1.
    pub fn includes(self, number: u64) -> bool {
        self == Self::ALL || number.is_multiple_of(self.0.into())
    }
}

impl SettingType for Logging {
    const SYNTAX: Syntax = Syntax::One("all|none|EVERY_NTH");

    fn read(value: &Value) -> Result<Self, String> {
        match value.as_str().map(str::to_lowercase).as_deref() {
            Some("all") => Ok(Self::ALL),
            Some("none") => Ok(Self::NONE),
            _ => match u32::read(value) {
                Ok(every @ 1..) => Ok(Self(every)),
                _ => Err("write all, none, or a number N from 1 up to log every Nth game".into()),
            },
        }
    }

    fn write(&self) -> Value {
        match *self {
            Self::ALL => "all".into(),
            Self::NONE => "none".into(),
            Self(every) => every.into(),
        }
    }
}
