//! The settings that say how a run is judged. None of them changes what it learns.

use crate::game::Board;
use crate::judge::audit::usual_rivals;
use crate::judge::metrics::Thoroughness;
use crate::settings::{Choice, Settings};

const MOST_GAMES: u64 = 1_000_000;

const THOROUGHNESS: &[Choice<Thoroughness>] = &[
    ("throughout", Thoroughness::Throughout, "Every evaluation"),
    ("last", Thoroughness::Last, "Only the last"),
    ("quick", Thoroughness::Quick, "None. Only exact answers that take a moment are given"),
];

#[derive(Clone)]
pub struct JudgingSettings {
    pub rivals: Vec<String>,
    pub eval_every: u64,
    /// Without it, samples are as large as learning has paid for.
    pub eval_games: Option<u64>,
    pub thoroughness: Thoroughness,
}

impl JudgingSettings {
    pub fn declare(board: Board, settings: &mut Settings<'_>) -> Self {
        let help = "A player to be scored against, besides the opponents; repeat it for more";
        let usual = default_rivals(board).iter().map(|&name| name.to_owned()).collect();
        let rivals = settings.value("rivals", usual, help);

        let help = "Games between evaluations; 0 spaces them evenly on a log scale [default: 0]";
        let eval_every = settings.value("eval_every", 0, help);

        let help = "Games in each seat behind a score that has to be sampled [default: as many as \
                    learning has paid for]";
        let eval_games = settings.optional("eval_games", help);
        if let Some(games) = eval_games.filter(|games| !(1..=MOST_GAMES).contains(games)) {
            settings.refuse("eval_games", format!("must be from 1 to {MOST_GAMES}, not {games}"));
        }

        let help = "Which evaluations have the costly parts: sampled games, proofs, searches and the \
                    rating [default: throughout]";
        let thoroughness = settings.choice("judging", Thoroughness::Throughout, THOROUGHNESS, help);
        Self { rivals, eval_every, eval_games, thoroughness }
    }

    /// The most games in each seat behind a score.
    pub fn most_games(&self, board: Board) -> u64 {
        self.eval_games.unwrap_or(match board.area() {
            _ if board.is_small() => 500,
            ..=81 => 40,
            _ => 10,
        })
    }
}

/// Whom to score against on a board.
fn default_rivals(board: Board) -> &'static [&'static str] {
    match board.area() {
        _ if board.is_small() => usual_rivals(board),
        // A learner that has stalled may still beat the weaker search.
        _ if !board.has_lines() => &["random", "mcts:1000", "mcts:10000"],
        ..=81 => &["minimax:2", "forks", "mcts:1000"],
        _ => &["minimax:2", "forks", "mcts:200"],
    }
}
