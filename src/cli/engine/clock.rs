//! The limits that a manager sets with `INFO`, as the budget of one move.

use std::time::Duration;

use crate::error::{Result, usage};
use crate::game::Rule;
use crate::search::Budget;
use crate::wording::excerpt;

/// A move takes at most this part of what is left for the game.
const MOVES_TO_COME: u32 = 20;

/// Kept back from a move's time for the pipes and the scheduler, beside a fiftieth of it.
const MARGIN: Duration = Duration::from_millis(8);

/// What the program needs beside the graph of its search.
const FIXED_BYTES: u64 = 30 << 20;

/// 0 means no limit, except for `turn`, where it means at once.
#[derive(Default)]
pub struct ManagerLimits {
    turn: Option<Duration>,
    game: Duration,
    left: Option<Duration>,
    bytes: u64,
    nodes: u64,
    rule: Option<String>,
}

impl ManagerLimits {
    /// Takes a key and its value. The protocol has others ignored.
    pub fn note(&mut self, info: &str) {
        let (key, value) = info.split_once(char::is_whitespace).unwrap_or_default();
        let key = key.to_lowercase();
        if key == "rule" {
            self.rule = Some(value.trim().to_owned());
        }
        let Ok(value) = value.trim().parse::<i64>().map(|value| value.max(0).unsigned_abs()) else {
            return;
        };
        let time = Duration::from_millis(value);
        match key.as_str() {
            "timeout_turn" => self.turn = Some(time),
            "timeout_match" => {
                self.game = time;
                self.new_game();
            }
            "time_left" => self.left = Some(time),
            "max_memory" => self.bytes = value,
            "max_node" => self.nodes = value,

            _ => {}
        }
    }

    pub fn new_game(&mut self) {
        self.left = Some(self.game).filter(|game| !game.is_zero());
    }

    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    pub fn rule(&self) -> Result<Rule> {
        let known = "only 0 (freestyle), 1 (exactly five) and 4 (renju) are";
        let rule = self.rule.as_deref().unwrap_or("0");
        (rule.parse().ok().and_then(Rule::from_gomocup))
            .ok_or_else(|| usage!("rule {} is not supported; {known}", excerpt(rule)))
    }

    pub fn for_a_move(&self) -> Budget {
        let turn = self.turn.unwrap_or(Duration::from_secs(1));
        let time = turn.min(self.left.map_or(Duration::MAX, |left| left / MOVES_TO_COME));
        let mut budget = Budget::time((time - time / 50).saturating_sub(MARGIN));
        if self.nodes > 0 {
            budget.simulations = self.nodes.min(budget.simulations.into()) as u32;
        }
        if self.bytes > 0 {
            budget.bytes = self.bytes.saturating_sub(FIXED_BYTES).min(budget.bytes as u64) as usize;
        }
        budget
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::MOST_SIMULATIONS;

    fn budget(infos: &[&str]) -> (u128, u32) {
        let mut limits = ManagerLimits::default();
        infos.iter().for_each(|info| limits.note(info));
        (limits.for_a_move().time.as_millis(), limits.for_a_move().simulations)
    }

    #[test]
    fn a_move_keeps_to_the_tightest_limit() {
        assert_eq!(budget(&["timeout_turn 5000", "timeout_match 0"]), (4892, MOST_SIMULATIONS));
        assert_eq!(budget(&["timeout_turn 5000", "timeout_match 20000"]).0, 972);
        assert_eq!(budget(&["timeout_match 20000", "TIME_LEFT 2000"]).0, 90);
        assert_eq!(budget(&["time_left -5"]).0, 0);
        assert_eq!(budget(&["timeout_turn 0", "max_memory 83886080"]), (0, MOST_SIMULATIONS));
        assert_eq!(budget(&["max_memory 83886080", "max_node 50", "folder C:\\x"]).1, 50);
    }

    #[test]
    fn a_game_never_runs_out_of_time() {
        let mut limits = ManagerLimits::default();
        limits.note("timeout_match 3000");
        (0..113).for_each(|_| limits.spend(limits.for_a_move().time + Duration::from_millis(1)));
        assert!(limits.left > Some(Duration::from_millis(100)));
    }
}
