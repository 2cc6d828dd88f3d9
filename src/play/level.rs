//! Opponents that can be beaten, and the one that a board has by default.

use crate::error::Result;
use crate::game::{Board, Position};
use crate::model::{Model, built_in};
use crate::player::{Moves, Player, Policy, Reason};
use crate::spec;

#[derive(Clone, Copy)]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Easy => "Plays anywhere. On a large board, plays by hunch and overlooks things",
            Self::Medium => {
                "Sees one move ahead, but has no plan. On a large board, plays the network's first choice"
            }
            Self::Hard => {
                "Knows a little more, but can be trapped. On a large board, searches a little"
            }
        }
    }
}

pub fn opponent(level: Option<Level>, board: Board) -> Result<Player> {
    let Some(level) = level else {
        return spec::player(&built_in::strongest(board, 50_000), board);
    };
    let one_of = |names: [&str; 3]| spec::player(names[level as usize], board);
    let [plain, planning] = if !board.has_lines() {
        ["mcts-sharp:10", "mcts-sharp:100"]
    } else if !board.line_wins() {
        ["rules:avoid", "minimax:2"]
    } else if board.has_gravity() {
        ["rules:win,block", "rules:win,block,safe"]
    } else {
        ["rules:win,block", "corners"]
    };
    if board.is_small() {
        return one_of(["random", plain, planning]);
    }
    let Ok(model) = spec::load_model("zero", Some(board)) else {
        return one_of([plain, "mcts-sharp:1000", "mcts-sharp:10000"]);
    };
    Ok(match level {
        Level::Easy => Player::new("easy", Careless(model)),
        Level::Medium => Player::new("zero", model),
        Level::Hard => model.searching(200).expect("every zero model can search"),
    })
}

/// Draws its move by a network's probabilities, made more even.
struct Careless(Model);

impl Policy for Careless {
    fn moves(&self, position: &Position) -> Moves {
        const TEMPERATURE: f64 = 1.6;
        let probabilities = self.0.reason(position).unwrap_or_default().probabilities;
        let weight = |probability| libm::pow(probability, 1.0 / TEMPERATURE);
        let weights = probabilities.iter().map(|&(cell, probability)| (cell, weight(probability)));
        Moves::weighted(weights).unwrap_or_else(|_| self.0.moves(position))
    }

    fn reason(&self, _: &Position) -> Option<Reason> {
        Some(Reason::new("a hunch"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mark;
    use crate::judge::compare::sample;

    #[test]
    fn each_level_beats_the_one_below_even_as_o() {
        let board = Board::gomoku();
        let levels = [Level::Easy, Level::Medium, Level::Hard]
            .map(|level| opponent(Some(level), board).unwrap());
        let ladder = [&[spec::player("forks", board).unwrap()], &levels[..]].concat();
        for [weaker, stronger] in ladder.array_windows() {
            let score = sample(weaker, stronger, board, 30, 1).unwrap().chances.score(Mark::O);
            assert!(score > 0.3, "{} scores {score}", stronger.name());
        }
    }

    #[test]
    fn on_the_harder_games_each_level_beats_the_one_below() {
        for name in ["ultimate", "4x4x4"] {
            let board: Board = name.parse().unwrap();
            let levels = Level::ALL.map(|level| opponent(Some(level), board).unwrap());
            let ladder = [&[spec::player("random", board).unwrap()], &levels[..]].concat();
            for [weaker, stronger] in ladder.array_windows() {
                let as_x = sample(stronger, weaker, board, 40, 1).unwrap().chances.score(Mark::X);
                let as_o = sample(weaker, stronger, board, 40, 1).unwrap().chances.score(Mark::O);
                assert!(
                    as_x + as_o > 0.5,
                    "{} scores {as_x} and {as_o} on {name}",
                    stronger.name()
                );
            }
        }
    }

    #[test]
    fn under_the_other_rules_each_level_errs_less_and_the_hardest_can_be_beaten() {
        for name in ["3x3-misere", "4x4-gravity"] {
            let board: Board = name.parse().unwrap();
            let audit = |level| {
                crate::audit(
                    opponent(Some(level), board).unwrap().policy().unwrap().as_ref(),
                    board,
                )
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
