//! `easy`, `medium` and `hard`: a ladder of players that can be beaten, on any board.

use std::sync::Arc;

use super::{load_model, player};
use crate::error::Result;
use crate::game::{Board, Position};
use crate::player::{Moves, Player, Policy, Reason};

/// How far `easy` and `medium` stray from a network's judgement.
const EASY_TEMPERATURE: f64 = 5.0;
const MEDIUM_TEMPERATURE: f64 = 1.8;
/// In four in a row X's wins are so plain that a network must stray further to miss them.
const FOUR_IN_A_ROW_FACTOR: f64 = 2.0;
const HARD_SIMULATIONS: u32 = 50;

#[derive(Clone, Copy)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    /// What to say after its name.
    pub fn about(self) -> &'static str {
        match self {
            Self::Easy => "overlooks a lot",
            Self::Medium => "plays sensibly, but makes no plans",
            Self::Hard => "is the strongest level, but can be trapped",
        }
    }

    pub fn player(self, board: Board) -> Result<Player> {
        let zero = (!board.is_small()).then(|| load_model("zero", Some(board)).ok()).flatten();
        let Some(zero) = zero else {
            return Ok(player(self.stand_in(board), board)?.renamed(self.name()));
        };
        let search = zero.learned.search.as_ref().expect("every zero model can search");
        let factor = if board.is_gomoku() && board.k() == 4 { FOUR_IN_A_ROW_FACTOR } else { 1.0 };
        let hunch = |temperature| {
            Player::new(self.name(), Hunch { priors: Arc::clone(&search.priors), temperature })
        };
        Ok(match self {
            Self::Easy => hunch(factor * EASY_TEMPERATURE),
            Self::Medium => hunch(factor * MEDIUM_TEMPERATURE),
            Self::Hard => {
                zero.searching(HARD_SIMULATIONS).expect("it can search").renamed(self.name())
            }
        })
    }

    /// Who plays for it where no network does.
    fn stand_in(self, board: Board) -> &'static str {
        let [plain, planning] = if !board.has_lines() {
            ["mcts-sharp:10", "mcts-sharp:100"]
        } else if !board.line_wins() {
            ["rules:avoid", "minimax:2"]
        } else if board.has_gravity() {
            ["rules:win,block", "rules:win,block,safe"]
        } else {
            ["rules:win,block", "corners"]
        };
        let ladder = match board.is_small() {
            true => ["random", plain, planning],
            false => [plain, "mcts-sharp:1000", "mcts-sharp:10000"],
        };
        ladder[self as usize]
    }
}

/// Takes a win in one move. Else it draws its move by a network's priors, made more even.
struct Hunch {
    priors: Arc<dyn Policy>,
    temperature: f64,
}

impl Policy for Hunch {
    fn moves(&self, position: &Position) -> Moves {
        if let Some(wins) = (position.winning_cells(position.turn()) & position.legal()).non_empty()
        {
            return Moves::uniform(wins);
        }
        let priors = self.priors.moves(position);
        let weights =
            priors.iter().map(|(cell, prior)| (cell, libm::pow(prior, 1.0 / self.temperature)));
        Moves::weighted(weights).unwrap_or(priors)
    }

    fn reason(&self, _: &Position) -> Option<Reason> {
        Some(Reason::new("it had a hunch"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mark;
    use crate::judge::compare::sample;

    fn score(one: &Player, other: &Player, board: Board) -> f64 {
        let as_x = sample(one, other, board, 40, 1).unwrap().chances.score(Mark::X);
        let as_o = sample(other, one, board, 40, 1).unwrap().chances.score(Mark::O);
        f64::midpoint(as_x, as_o)
    }

    #[test]
    fn each_level_beats_the_one_below_and_an_amateur_beats_the_easiest() {
        for name in ["connect-four", "6x6k4", "15x15", "15x15-renju", "ultimate", "4x4x4"] {
            let board: Board = name.parse().unwrap();
            let levels = Level::ALL.map(|level| level.player(board).unwrap());
            let ladder = [&[player("random", board).unwrap()], &levels[..]].concat();
            for [weaker, stronger] in ladder.array_windows() {
                let score = score(stronger, weaker, board);
                assert!(score > 0.25, "{} scores {score} on {name}", stronger.name());
            }
            if board.has_lines() {
                let score = score(&player("minimax:2", board).unwrap(), &levels[0], board);
                assert!(score >= 0.5, "minimax:2 scores {score} on {name}");
            }
        }
    }

    #[test]
    fn under_the_other_rules_each_level_errs_less_and_the_hardest_can_be_beaten() {
        for name in ["3x3-misere", "4x4-gravity"] {
            let board: Board = name.parse().unwrap();
            let audit = |level: Level| {
                crate::audit(level.player(board).unwrap().policy().unwrap().as_ref(), board)
                    .unwrap()
            };
            let audits = Level::ALL.map(audit);
            assert!(
                audits.is_sorted_by(|a, b| a.optimal < b.optimal) && !audits[2].is_unbeatable(),
                "{name}"
            );
        }
    }
}
