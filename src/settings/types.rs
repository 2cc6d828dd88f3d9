//! The types that a setting can have. Each also reads text, which is all that a flag can give.

use std::path::PathBuf;

use toml::Value;

use crate::game::Board;
use crate::wording::count;

pub trait SettingType: Sized {
    const SYNTAX: Syntax;
    /// The shape of a list of these.
    const LIST: Syntax = Syntax::Names;

    fn read(value: &Value) -> Result<Self, String>;

    fn write(&self) -> Value;
}

/// How a setting is typed.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// On or off.
    Switch,
    /// One value, and what the help calls it.
    One(&'static str),
    /// Numbers with commas between them.
    Numbers,
    /// Any number of names, which may themselves hold commas.
    Names,
}

impl SettingType for f64 {
    const SYNTAX: Syntax = Syntax::One("NUMBER");

    fn read(value: &Value) -> Result<Self, String> {
        let number = value.as_float().or(value.as_integer().map(|whole| whole as Self));
        number.or_else(|| value.as_str()?.trim().parse().ok()).ok_or("it takes a number".into())
    }

    fn write(&self) -> Value {
        Value::Float(*self)
    }
}

/// Also reads `40,000`, as we print it, and `1e4`, as far as a float is exact.
fn whole(value: &Value) -> Option<i64> {
    let is_exact = |number: &f64| number.fract() == 0.0 && number.abs() < (1u64 << 53) as f64;
    let written_out = value.as_integer().or_else(|| with_any_commas(value.as_str()?.trim()));
    written_out.or_else(|| f64::read(value).ok().filter(is_exact).map(|number| number as i64))
}

fn with_any_commas(text: &str) -> Option<i64> {
    let number = text.replace(',', "").parse().ok()?;
    (!text.contains(',') || count(number) == text).then_some(number)
}

macro_rules! whole_number_fields {
    ($($whole:ty),*) => {$(
        impl SettingType for $whole {
            const SYNTAX: Syntax = Syntax::One("N");
            const LIST: Syntax = Syntax::Numbers;

            fn read(value: &Value) -> Result<Self, String> {
                let most = i64::try_from(Self::MAX).unwrap_or(i64::MAX);
                let number = whole(value).and_then(|number| number.try_into().ok());
                number.ok_or_else(|| format!("it takes a whole number from 0 to {most}"))
            }

            fn write(&self) -> Value {
                Value::Integer(*self as i64)
            }
        }
    )*};
}
whole_number_fields!(u32, u64, usize);

impl SettingType for bool {
    const SYNTAX: Syntax = Syntax::Switch;

    fn read(value: &Value) -> Result<Self, String> {
        match value.to_string().trim_matches('"').to_lowercase().as_str() {
            "true" | "t" | "yes" | "y" | "on" | "1" => Ok(true),
            "false" | "f" | "no" | "n" | "off" | "0" => Ok(false),
            _ => Err("it takes true or false".into()),
        }
    }

    fn write(&self) -> Value {
        Value::Boolean(*self)
    }
}

impl SettingType for String {
    const SYNTAX: Syntax = Syntax::One("NAME");

    fn read(value: &Value) -> Result<Self, String> {
        value.as_str().map(str::to_owned).ok_or("it takes text in quotes".into())
    }

    fn write(&self) -> Value {
        self.as_str().into()
    }
}

impl SettingType for PathBuf {
    const SYNTAX: Syntax = Syntax::One("FILE");

    fn read(value: &Value) -> Result<Self, String> {
        String::read(value).map(Self::from)
    }

    fn write(&self) -> Value {
        self.to_string_lossy().as_ref().into()
    }
}

impl SettingType for Board {
    const SYNTAX: Syntax = Syntax::One("BOARD");

    fn read(value: &Value) -> Result<Self, String> {
        String::read(value)?.parse::<Self>().map_err(|error| error.to_string())
    }

    fn write(&self) -> Value {
        self.source().into()
    }
}

impl<T: SettingType> SettingType for Vec<T> {
    const SYNTAX: Syntax = T::LIST;

    /// A single value is a list of one, but the word `none` is an empty list, which a flag cannot spell.
    fn read(value: &Value) -> Result<Self, String> {
        if value.as_str().is_some_and(|word| word.eq_ignore_ascii_case("none")) {
            return Ok(Vec::new());
        }
        if let (Syntax::Numbers, Some(text)) = (T::LIST, value.as_str()) {
            return text.split(',').map(|number| T::read(&number.into())).collect();
        }
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        items.iter().map(T::read).collect()
    }

    fn write(&self) -> Value {
        Value::Array(self.iter().map(T::write).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_group_the_thousands_of_a_number_and_part_the_numbers_of_a_list() {
        assert_eq!(u64::read(&"1,500".into()), Ok(1500));
        assert_eq!(Vec::<u64>::read(&"1,500".into()), Ok(vec![1, 500]));
        for unclear in ["1,5", "0,500", "15,00", ",500"] {
            assert!(u64::read(&unclear.into()).is_err(), "{unclear}");
        }
        assert!(f64::read(&"1,500".into()).is_err());
    }
}
