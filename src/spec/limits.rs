//! How long a player thinks, as its name says: `400` simulations, `0.5s`, or `400,0.5s` for both.

use std::path::Path;
use std::time::Duration;

use super::system;
use crate::error::{Result, usage};
use crate::search::{Budget, MOST_SIMULATIONS};
use crate::wording::excerpt;

const SECONDS: std::ops::RangeInclusive<f64> = 0.001..=86_400.0;

/// A name without its `@LIMITS`, and those. An `@` in a path or an address starts none.
pub fn split(name: &str) -> (&str, Option<&str>) {
    let is_limit = |text: &str| {
        let number = text.trim_end_matches(['m', 's', 'S']);
        let has_ending =
            text.contains('.') && !number.ends_with(|last: char| last.is_ascii_digit());
        !text.contains(['/', '\\']) && !has_ending
    };
    match name.rsplit_once('@') {
        Some((player, limits)) if is_limit(limits) && !system::exists(Path::new(name)) => {
            (player, Some(limits))
        }
        _ => (name, None),
    }
}

/// Reads the `limits` of the player with this `name`.
pub fn parse(name: &str, limits: &str) -> Result<Budget> {
    let name = excerpt(name);
    let (least, most) = SECONDS.into_inner();
    read(&limits.to_lowercase()).ok_or_else(|| {
        usage!(
            "`{name}` needs 1 to {MOST_SIMULATIONS} simulations or nodes, as in mcts:1000 or \
             zero@400, or {least} to {most} seconds, as in zero@0.5s"
        )
    })
}

fn read(limits: &str) -> Option<Budget> {
    let count =
        |text: &str| text.trim().parse().ok().filter(|n| (1..=MOST_SIMULATIONS).contains(n));
    let time = |text: &str| {
        let in_unit = |unit| text.trim().strip_suffix(unit)?.trim().parse::<f64>().ok();
        let seconds = in_unit("ms").map(|number| number * 0.001).or(in_unit("s"))?;
        SECONDS.contains(&seconds).then(|| Duration::from_secs_f64(seconds))
    };
    let both =
        |first, second| Some(Budget { simulations: count(first)?, ..Budget::time(time(second)?) });
    match limits.split_once(',') {
        None => count(limits).map(Budget::simulations).or(time(limits).map(Budget::time)),
        // `1,5s` is more likely a decimal comma than one simulation.
        Some((first, _)) if first.trim().len() == 1 => None,
        Some((first, second)) => both(first, second).or(both(second, first)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_a_count_a_time_or_both() {
        let read = |name| {
            let budget = parse(name, split(name).1?).ok();
            Some(budget.map(|budget| (budget.simulations, budget.time.as_millis().min(9999))))
        };
        assert_eq!(read("zero@400"), Some(Some((400, 9999))));
        assert_eq!(read("runs/a.b@0.5s"), Some(Some((MOST_SIMULATIONS, 500))));
        assert_eq!(read("zero@400,20MS"), Some(Some((400, 20))));
        for wrong in
            ["zero@0", "zero@0s", "zero@0.5", "zero@1,5s", "zero@10,20", "zero@nans", "zero@"]
        {
            assert_eq!(read(wrong), Some(None), "{wrong}");
        }
        for path in ["me@home/model", "run@2.safetensors"] {
            assert_eq!(read(path), None);
        }
    }
}
