//! How long a player thinks, as its name says: `400` simulations, `0.5s`, or `400,0.5s` for both.

use std::time::Duration;

use crate::error::{Result, usage};
use crate::search::{Budget, MOST_SIMULATIONS};
use crate::wording::excerpt;

const SECONDS: std::ops::RangeInclusive<f64> = 0.001..=86_400.0;

/// A name without its `@LIMITS`, and those. An `@` in a path or an address starts none.
pub fn split(name: &str) -> (&str, Option<&str>) {
    let is_limit = |text: &str| {
        !text.contains(['/', '\\'])
            && (!text.contains('.')
                || text
                    .trim_end_matches(['m', 's', 'S'])
                    .ends_with(|last: char| last.is_ascii_digit()))
    };
    match name.rsplit_once('@') {
        Some((player, limits)) if is_limit(limits) && !std::path::Path::new(name).exists() => {
            (player, Some(limits))
        }
        _ => (name, None),
    }
}

/// Reads the `limits` of the player with this `name`.
pub fn parse(name: &str, limits: &str) -> Result<Budget> {
    let (mut simulations, mut time) = (None, None);
    let mut add = |limit: &str| {
        let in_unit =
            |unit, seconds| Some(limit.strip_suffix(unit)?.trim().parse::<f64>().ok()? * seconds);
        let is_new = match in_unit("ms", 0.001).or(in_unit("s", 1.0)) {
            Some(seconds) => time
                .replace(Duration::from_secs_f64(SECONDS.contains(&seconds).then_some(seconds)?))
                .is_none(),
            None => simulations
                .replace(limit.parse().ok().filter(|count| (1..=MOST_SIMULATIONS).contains(count))?)
                .is_none(),
        };
        is_new.then_some(())
    };
    // `1,5s` is more likely a decimal comma than one simulation.
    let is_ambiguous = limits.split_once(',').is_some_and(|(first, _)| first.trim().len() == 1);
    if is_ambiguous
        || limits.to_lowercase().split(',').try_for_each(|limit| add(limit.trim())).is_none()
    {
        return Err(usage!(
            "`{}` needs 1 to {MOST_SIMULATIONS} simulations or nodes, as in mcts:1000 or zero@400, or {} to {} seconds, as in zero@0.5s",
            excerpt(name),
            SECONDS.start(),
            SECONDS.end()
        ));
    }
    Ok(Budget {
        simulations: simulations.unwrap_or(MOST_SIMULATIONS),
        time: time.unwrap_or(Duration::MAX),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_a_count_a_time_or_both() {
        let read = |name| {
            split(name).1.map(|limits| {
                parse(name, limits)
                    .ok()
                    .map(|budget| (budget.simulations, budget.time.as_millis().min(9999)))
            })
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
